// Modular arithmetic on whole vectors.
//
// `t` is the lanes' suffix, and `ring` is one of:
//   word  any q < 2^14, unsigned, with Harvey's lazy butterflies
//   kem   ML-KEM's, signed
//   dsa   ML-DSA's, signed
//
// p0 governs. z6 is scratch, z28 and z29 are a constant factor, z30 is q, and z31 is 2 q.

.macro constants t, q, value, ratio
    dup     z28.\t, \value
    dup     z29.\t, \ratio
    dup     z30.\t, \q
    add     z31.\t, z30.\t, z30.\t
.endm

// Shoup's product of x and value, into value; ratio is lost. It lies in [0, 2 q) for `word`, and
// otherwise in (-q / 4, 5 q / 4).
.macro shoup ring, t, x, value, ratio
    .ifc \ring, word
    umulh   \ratio, p0/m, \ratio, \x
    .else
    smulh   \ratio, p0/m, \ratio, \x
    .endif
    mul     \value, p0/m, \value, \x
    mls     \value, p0/m, \ratio, z30.\t
.endm

// The same product with the constant factor, in place.
.macro scale ring, t, x
    mov     z6.d, z29.d
    .ifc \ring, word
    umulh   z6.\t, p0/m, z6.\t, \x
    .else
    smulh   z6.\t, p0/m, z6.\t, \x
    .endif
    mul     \x, p0/m, \x, z28.\t
    mls     \x, p0/m, z6.\t, z30.\t
.endm

// From [0, 2 bound) to [0, bound).
.macro below t, x, bound
    sub     z6.\t, \x, \bound
    umin    \x, p0/m, \x, z6.\t
.endm

// To [0, q), from the range of a product.
.macro canonical ring, t, x
    .ifnc \ring, word
    add     z6.\t, \x, z30.\t
    umin    \x, p0/m, \x, z6.\t
    .endif
    below   \t, \x, z30.\t
.endm

// Cooley and Tukey's. For `word`, values are below 4 q.
.macro butterfly_forward ring, t, low, high, value, ratio
    shoup   \ring, \t, \high, \value, \ratio
    .ifc \ring, word
    below   \t, \low, z31.\t
    add     \high, \low, z31.\t
    sub     \high, \high, \value
    .else
    sub     \high, \low, \value
    .endif
    add     \low, \low, \value
.endm

// Gentleman and Sande's. For `word`, values are below 2 q.
.macro butterfly_inverse ring, t, low, high, value, ratio
    sub     z6.\t, \low, \high
    add     \low, \low, \high
    .ifc \ring, word
    add     z6.\t, z6.\t, z31.\t
    .endif
    shoup   \ring, \t, z6.\t, \value, \ratio
    mov     \high, p0/m, \value
    .ifc \ring, word
    below   \t, \low, z31.\t
    .endif
.endm

// ML-KEM's sums fit 16 bits for only two inverse layers. Its constant factor is 1.
.macro tame ring, t, sum
    .ifc \ring, kem
    scale   \ring, \t, \sum
    .endif
.endm

// After the last layer. ML-DSA leaves its transform unreduced.
.macro finish_forward ring, t, low, high
    .irp x, \low, \high
    .ifc \ring, word
    below   \t, \x, z31.\t
    .endif
    tame    \ring, \t, \x
    .ifnc \ring, dsa
    canonical \ring, \t, \x
    .endif
    .endr
.endm

// The constant factor is 1 / n, which the last twiddle includes. ML-KEM's products have paid it.
.macro finish_inverse ring, t, low, high
    .ifnc \ring, kem
    scale   \ring, \t, \low
    canonical \ring, \t, \low
    canonical \ring, \t, \high
    .endif
.endm

.macro forget_arithmetic
    .irp name, constants, shoup, scale, below, canonical, butterfly_forward, butterfly_inverse, tame, finish_forward, finish_inverse, forget_arithmetic
    .purgem \name
    .endr
.endm

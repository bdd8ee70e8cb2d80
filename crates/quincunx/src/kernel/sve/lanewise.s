// Products in the NTT domain, and rejection sampling. `mod.rs` names each function's arguments.

// Montgomery's product, whose 1 / 2^16 the constant factor undoes.
.macro word_products accumulate
    constants h, w4, w5, w6
    dup     z27.h, w7
    mov     x9, #0
    whilelo p0.h, xzr, x3
1:  ld1h    {z0.h}, p0/z, [x1, x9, lsl #1]
    ld1h    {z1.h}, p0/z, [x2, x9, lsl #1]
    movprfx z2, z0
    mul     z2.h, p0/m, z2.h, z1.h
    mul     z2.h, p0/m, z2.h, z27.h
    umulh   z2.h, p0/m, z2.h, z30.h
    umulh   z0.h, p0/m, z0.h, z1.h
    add     z0.h, z0.h, z30.h
    sub     z0.h, z0.h, z2.h
    scale   word, h, z0.h
    canonical word, h, z0.h
    .if \accumulate
    ld1h    {z1.h}, p0/z, [x0, x9, lsl #1]
    add     z0.h, z0.h, z1.h
    below   h, z0.h, z30.h
    .endif
    st1h    {z0.h}, p0, [x0, x9, lsl #1]
    inch    x9
    whilelo p0.h, x9, x3
    b.first 1b
    ret
.endm

// Adds the dot product of each pair in (z2, z3) with that in z4.
.macro add_pairs sum
    asr     z5.s, z4.s, #16
    sxth    z4.s, p0/m, z4.s
    mla     \sum, p0/m, z2.s, z4.s
    mla     \sum, p0/m, z3.s, z5.s
.endm

// ML-KEM's inner product. A 32-bit lane holds a pair of coefficients, and sums are reduced once.
.macro kem_products accumulate
    constants h, w4, w5, w6
    dup     z27.h, w7
    ptrue   p0.b
    mov     x9, #0
    mov     x10, #128
    whilelo p1.s, xzr, x10
1:  mov     z0.s, #0
    mov     z1.s, #0
    add     x11, x1, x9, lsl #2
    add     x12, x2, x9, lsl #2
    ands    x13, x3, x3
    b.eq    3f
2:  ld1w    {z2.s}, p1/z, [x11]
    asr     z3.s, z2.s, #16
    sxth    z2.s, p0/m, z2.s
    ld1w    {z4.s}, p1/z, [x12]
    add_pairs z0.s
    ld1w    {z4.s}, p1/z, [x12, x10, lsl #2]
    add_pairs z1.s
    add     x11, x11, #512
    add     x12, x12, #1024
    subs    x13, x13, #1
    b.ne    2b
3:  trn1    z2.h, z0.h, z1.h
    trn2    z0.h, z0.h, z1.h
    mul     z2.h, p0/m, z2.h, z27.h
    smulh   z2.h, p0/m, z2.h, z30.h
    sub     z0.h, z0.h, z2.h
    .if \accumulate
    scale   kem, h, z0.h
    canonical kem, h, z0.h
    ld1w    {z1.s}, p1/z, [x0, x9, lsl #2]
    add     z0.h, z0.h, z1.h
    below   h, z0.h, z30.h
    .endif
    st1w    {z0.s}, p1, [x0, x9, lsl #2]
    incw    x9
    whilelo p1.s, x9, x10
    b.first 1b
    ret
.endm

// Each 32-bit lane takes one candidate of `nibbles` half-bytes, and `compact` keeps those below q.
.macro rejection nibbles, mask, e, s
    ptrue   p0.b
    dup     z30.s, w4
    // z2 picks each lane's four bytes, and z1 drops the half-byte before its candidate.
    index   z1.s, #0, #\nibbles
    lsr     z2.s, z1.s, #1
    mov     z3.b, #1
    mul     z2.s, p0/m, z2.s, z3.s
    index   z3.b, #0, #1
    and     z3.b, z3.b, #3
    add     z2.b, z2.b, z3.b
    and     z1.s, z1.s, #1
    lsl     z1.s, z1.s, #2
    mov     x9, #0
    mov     x12, #0
    mov     x13, #0
    mov     x15, #256
    whilelo p2.s, xzr, x3
1:  whilelo p1.b, x9, x2
    ld1b    {z0.b}, p1/z, [x1, x9]
    tbl     z0.b, {z0.b}, z2.b
    lsr     z0.s, p0/m, z0.s, z1.s
    and     z0.s, z0.s, #\mask
    cmplo   p2.s, p2/z, z0.s, z30.s
    compact z0.s, p2, z0.s
    whilelo p1.s, x13, x15
    st1\e   {z0.s}, p1, [x0, x13, lsl #\s]
    incp    x13, p2.s
    incd    x9, all, mul #\nibbles
    incw    x12
    whilelo p2.s, x12, x3
    b.first 1b
    mov     x0, x13
    ret
.endm

.macro forget_lanewise
    .irp name, word_products, add_pairs, kem_products, rejection, forget_lanewise
    .purgem \name
    .endr
.endm

// The NTT at any vector length, in Pease's constant geometry.
//
// Every forward layer joins coefficients j and j + n / 2, and interleaves the results at 2 j and
// 2 j + 1. So no layer is narrow, and the result is in the usual bit-reversed order. The inverse
// undoes each layer.
//
// `e` is the lanes' suffix in loads and stores, and `s` is log2 of their bytes.
// x1 is the source, x7 the target, x2 this layer's twiddles, x3 is n, and x8 the layers left.

// `\op` is ld or st. Vector `z`, from lane x9 of the part at `base`.
.macro part op, t, e, s, z, base
    .ifc \op, ld
    ld1\e   {\z\().\t}, p0/z, [\base, x9, lsl #\s]
    .else
    st1\e   {\z\().\t}, p0, [\base, x9, lsl #\s]
    .endif
.endm

// The target becomes the source. x0 is the exclusive or of the two buffers.
.macro next_pass layers, s
    add     x2, x2, x3, lsl #(\s + \layers - 1)
    mov     x1, x7
    eor     x7, x7, x0
.endm

.macro single_pass way, ring, t, e, s
    lsr     x15, x3, #1
    .ifc \way, forward
    add     x11, x1, x15, lsl #\s
    .else
    add     x11, x7, x15, lsl #\s
    .endif
    mov     x9, #0
    whilelo p0.\t, xzr, x15
9:  lsl     x16, x9, #1
    ld2\e   {z4.\t, z5.\t}, p0/z, [x2, x16, lsl #\s]
    .ifc \way, forward
    part    ld, \t, \e, \s, z0, x1
    part    ld, \t, \e, \s, z1, x11
    butterfly_forward \ring, \t, z0.\t, z1.\t, z4.\t, z5.\t
    st2\e   {z0.\t, z1.\t}, p0, [x7, x16, lsl #\s]
    .else
    ld2\e   {z0.\t, z1.\t}, p0/z, [x1, x16, lsl #\s]
    butterfly_inverse \ring, \t, z0.\t, z1.\t, z4.\t, z5.\t
    part    st, \t, \e, \s, z0, x7
    part    st, \t, \e, \s, z1, x11
    .endif
    inc\e   x9
    whilelo p0.\t, x9, x15
    b.first 9b
.endm

.macro quarters op, t, e, s, first
    part    \op, \t, \e, \s, z0, \first
    part    \op, \t, \e, \s, z1, x11
    part    \op, \t, \e, \s, z2, x12
    part    \op, \t, \e, \s, z3, x13
.endm

// Of two layers, the wider has one twiddle for both its butterflies, and the narrower has two.
.macro wider way, ring, t, e, s, table
    ld2\e   {z4.\t, z5.\t}, p0/z, [\table, x16, lsl #\s]
    butterfly_\way \ring, \t, z0.\t, z2.\t, z4.\t, z5.\t
    ld2\e   {z4.\t, z5.\t}, p0/z, [\table, x16, lsl #\s]
    butterfly_\way \ring, \t, z1.\t, z3.\t, z4.\t, z5.\t
.endm

.macro narrower way, ring, t, e, s, table
    ld4\e   {z16.\t - z19.\t}, p0/z, [\table, x17, lsl #\s]
    butterfly_\way \ring, \t, z0.\t, z1.\t, z16.\t, z17.\t
    butterfly_\way \ring, \t, z2.\t, z3.\t, z18.\t, z19.\t
.endm

// Two layers, or with `whole` at 0 only the wider one's butterflies. x15 is n / 4.
.macro double_pass way, ring, t, e, s, whole, last
    .ifc \way, forward
    add     x11, x1, x15, lsl #\s
    .else
    add     x11, x7, x15, lsl #\s
    .endif
    add     x12, x11, x15, lsl #\s
    add     x13, x12, x15, lsl #\s
    add     x14, x2, x3, lsl #\s
    mov     x9, #0
    whilelo p0.\t, xzr, x15
9:  lsl     x16, x9, #1
    lsl     x17, x9, #2
    .ifc \way, forward
    quarters ld, \t, \e, \s, x1
    wider   forward, \ring, \t, \e, \s, x2
    .if \whole
    narrower forward, \ring, \t, \e, \s, x14
    .endif
    .if \last
    finish_forward \ring, \t, z0.\t, z1.\t
    finish_forward \ring, \t, z2.\t, z3.\t
    .endif
    st4\e   {z0.\t - z3.\t}, p0, [x7, x17, lsl #\s]
    .else
    ld4\e   {z0.\t - z3.\t}, p0/z, [x1, x17, lsl #\s]
    .if \whole
    narrower inverse, \ring, \t, \e, \s, x2
    tame    \ring, \t, z0.\t
    tame    \ring, \t, z2.\t
    .endif
    wider   inverse, \ring, \t, \e, \s, x14
    .if \last
    finish_inverse \ring, \t, z0.\t, z2.\t
    finish_inverse \ring, \t, z1.\t, z3.\t
    .endif
    quarters st, \t, \e, \s, x7
    .endif
    inc\e   x9
    whilelo p0.\t, x9, x15
    b.first 9b
.endm

.macro interleave op, t
    \op\()1 z2.\t, z0.\t, z1.\t
    \op\()2 z1.\t, z0.\t, z1.\t
    mov     z0.d, z2.d
.endm

// When two vectors hold the polynomial, a quarter would leave lanes idle, and memory is not needed.
.macro in_registers way, ring, t, e, whole
    ptrue   p0.\t
    .ifc \way, forward
    ld1\e   {z0.\t}, p0/z, [x1]
    ld1\e   {z1.\t}, p0/z, [x1, #1, mul vl]
    .else
    ld2\e   {z0.\t, z1.\t}, p0/z, [x1]
    .if !\whole
    interleave uzp, \t
    addvl   x2, x2, #2
    .endif
    .endif
    .if !\whole
    sub     x8, x8, #1
    .endif
    b       8f
9:
    .ifc \way, forward
    interleave zip, \t
    .else
    tame    \ring, \t, z0.\t
    interleave uzp, \t
    .endif
    addvl   x2, x2, #2
8:  ld2\e   {z4.\t, z5.\t}, p0/z, [x2]
    butterfly_\way \ring, \t, z0.\t, z1.\t, z4.\t, z5.\t
    subs    x8, x8, #1
    b.ne    9b
    finish_\way \ring, \t, z0.\t, z1.\t
    .ifc \way, forward
    .if !\whole
    interleave zip, \t
    .endif
    st2\e   {z0.\t, z1.\t}, p0, [x0]
    .else
    st1\e   {z0.\t}, p0, [x0]
    st1\e   {z1.\t}, p0, [x0, #1, mul vl]
    .endif
.endm

// A whole function of `transforms!` in `mod.rs`. With `whole` at 0 the narrowest layer has no butterflies, as in ML-KEM.
.macro transform way, ring, t, e, s, whole
    constants \t, w4, w5, w6
    rbit    x8, x3
    clz     x8, x8
    cnt\e   x9, all, mul #2
    cmp     x9, x3
    b.ne    1f
    in_registers \way, \ring, \t, \e, \whole
    ret
1:  eor     x0, x0, x7
    .ifc \ring, word
    // So many single layers make the number of passes even, and the last one writes the output.
    neg     x4, x8
    ands    x4, x4, #3
    b.eq    3f
    sub     x8, x8, x4
2:  single_pass \way, \ring, \t, \e, \s
    next_pass 1, \s
    subs    x4, x4, #1
    b.ne    2b
    .endif
3:  lsr     x15, x3, #2
    .ifc \way\whole, inverse0
    double_pass \way, \ring, \t, \e, \s, 0, 0
    next_pass 2, \s
    sub     x8, x8, #2
    .endif
    subs    x8, x8, #2
    b.eq    5f
4:  double_pass \way, \ring, \t, \e, \s, 1, 0
    next_pass 2, \s
    subs    x8, x8, #2
    b.ne    4b
5:
    .ifc \way, forward
    double_pass \way, \ring, \t, \e, \s, \whole, 1
    .else
    double_pass \way, \ring, \t, \e, \s, 1, 1
    .endif
    ret
.endm

.macro forget_ntt
    .irp name, part, next_pass, single_pass, quarters, wider, narrower, double_pass, interleave, in_registers, transform, forget_ntt
    .purgem \name
    .endr
.endm

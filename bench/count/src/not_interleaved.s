// x0: 256 residues modulo 7681, transformed in place.
// x1: for each of the 255 groups of butterflies, its twiddle w and floor(w 2^16 / q).
// Harvey's butterflies keep values below 4 q. A vector holds one group at most.
.arch_extension sve
.p2align 2

// Subtracts \bound from the lanes of z0 that reach it.
.macro baseline_reduce bound
    sub z2.h, z0.h, \bound
    umin z0.h, p0/m, z0.h, z2.h
.endm

.global forward_not_interleaved
forward_not_interleaved:
    ptrue p1.h
    mov w2, #7681
    dup z6.h, w2                    // q
    add z7.h, z6.h, z6.h            // 2 q
    add x6, x0, #512
    mov x2, #128                    // the butterflies in a group
1:  mov x3, x0                      // each layer
2:  ld1rh z4.h, p1/z, [x1]          // each group, with its halves at x3 and x4
    ld1rh z5.h, p1/z, [x1, #2]
    add x1, x1, #4
    add x4, x3, x2, lsl #1
    mov x5, #0
    whilelo p0.h, x5, x2
3:  ld1h z0.h, p0/z, [x3, x5, lsl #1]
    ld1h z1.h, p0/z, [x4, x5, lsl #1]
    baseline_reduce z7.h
    movprfx z2, z1
    umulh z2.h, p0/m, z2.h, z5.h
    mul z1.h, p0/m, z1.h, z4.h
    mls z1.h, p0/m, z2.h, z6.h      // below 2 q
    add z2.h, z0.h, z1.h
    add z0.h, z0.h, z7.h
    sub z0.h, z0.h, z1.h
    st1h z2.h, p0, [x3, x5, lsl #1]
    st1h z0.h, p0, [x4, x5, lsl #1]
    inch x5
    whilelo p0.h, x5, x2
    b.first 3b
    add x3, x4, x2, lsl #1
    cmp x3, x6
    b.lo 2b
    lsr x2, x2, #1
    cbnz x2, 1b

    mov x5, #256
    whilelo p0.h, x2, x5
4:  ld1h z0.h, p0/z, [x0, x2, lsl #1]
    baseline_reduce z7.h
    baseline_reduce z6.h
    st1h z0.h, p0, [x0, x2, lsl #1]
    inch x2
    whilelo p0.h, x2, x5
    b.first 4b
    ret

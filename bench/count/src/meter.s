.arch_extension sve
.p2align 2

// 2 + 249 * 4 + 2 instructions, with a loop and a nested call.
.global run_1000_instructions
run_1000_instructions:
    mov x9, x30
    mov x10, #249
1:  bl 2f
    subs x10, x10, #1
    b.ne 1b
    mov x30, x9
2:  ret

.global sve_bytes
sve_bytes:
    cntb x0
    ret

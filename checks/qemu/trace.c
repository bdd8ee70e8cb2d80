/* A plugin for qemu 10.2 that records the trace of an aarch64 program and hands it back to it.
 *
 * The guest's side is src/trace/aarch64.rs. A step is one translated block, which ends at the next
 * branch, with a digest of the addresses that it touched and the operands that it divided. */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The qemu package has no headers, so this is what we use of its interface and of GLib's. */
typedef struct { void *data; unsigned len; } Array;
typedef struct { void *handle; const char *name, *feature; } Register;
typedef void Callback(unsigned cpu, void *data);
enum { NO_REGISTERS = 0, READS_REGISTERS = 1, LOADS_AND_STORES = 3 };

Array *g_byte_array_new(void);
Array *g_byte_array_set_size(Array *, unsigned);
Array *qemu_plugin_get_registers(void);
int qemu_plugin_read_register(void *handle, Array *into);
bool qemu_plugin_write_memory_vaddr(uint64_t address, Array *bytes);
uint64_t qemu_plugin_tb_vaddr(const void *block);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
size_t qemu_plugin_insn_data(const void *instruction, void *into, size_t len);
void qemu_plugin_register_vcpu_init_cb(uint64_t id, void (*)(uint64_t, unsigned));
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, Callback *, int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(void *instruction, Callback *, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(
    void *instruction, void (*)(unsigned, uint32_t, uint64_t, void *), int flags, int kinds, void *data);
void qemu_plugin_register_vcpu_syscall_cb(
    uint64_t id, void (*)(uint64_t, unsigned, int64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                          uint64_t, uint64_t, uint64_t, uint64_t));

int qemu_plugin_version = 5;

/* The guest's requests are system calls that Linux does not have. */
enum { START = 0x7100, STOP, FETCH };

typedef struct { uint64_t instruction, digest; } Step;

static Step *steps;
static size_t step_count, capacity;
static unsigned traced_cpu = -1;
static void *general_registers[32];
static Array *register_bytes;

static void require(bool holds, const char *failure) {
    if (!holds) {
        fprintf(stderr, "trace plugin: %s\n", failure);
        abort();
    }
}

/* A bijection of the digest for each value, so a single difference always shows. */
static void absorb(uint64_t value) {
    uint64_t *digest = &steps[step_count - 1].digest;
    uint64_t product = (*digest + value + 1) * 0xd6e8feb86659fd93;
    *digest = product ^ product >> 32;
}

static void on_block(unsigned cpu, void *address) {
    if (cpu != traced_cpu) return;
    if (step_count == capacity) {
        capacity = 2 * capacity + 4096;
        steps = realloc(steps, capacity * sizeof *steps);
        require(steps, "out of memory");
    }
    steps[step_count++] = (Step){(uintptr_t)address, 0};
}

/* An SVE access reports each active element, so this sees its predicate and a gather's indices. */
static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *site) {
    (void)kind;
    if (cpu != traced_cpu) return;
    absorb((uintptr_t)site);
    absorb(address);
}

/* `operand` is a register's number, plus LOW_HALF if the instruction reads only 32 bits of it. */
enum { LOW_HALF = 32 };

static void on_operand(unsigned cpu, void *operand) {
    if (cpu != traced_cpu) return;
    g_byte_array_set_size(register_bytes, 0);
    int len = qemu_plugin_read_register(general_registers[(uintptr_t)operand % 32], register_bytes);
    require(len == 8, "cannot read a register");
    uint64_t value = 0;
    memcpy(&value, register_bytes->data, (uintptr_t)operand & LOW_HALF ? 4 : 8);
    absorb(value);
}

static void watch_operand(void *instruction, uintptr_t operand) {
    qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_operand, READS_REGISTERS, (void *)operand);
}

/* Divisions, and the instructions whose addresses qemu does not report. */
static void watch_operands(void *instruction) {
    uint32_t word;
    qemu_plugin_insn_data(instruction, &word, sizeof word);
    unsigned rt = word & 31, rn = word >> 5 & 31, rm = word >> 16 & 31;
    if ((word & 0x7fe0f800) == 0x1ac00800) { /* udiv, sdiv */
        unsigned width = word >> 31 ? 0 : LOW_HALF;
        watch_operand(instruction, rn + width);
        watch_operand(instruction, rm + width);
    } else if ((word & 0xffe00c00) == 0xf8a00800) { /* prfm with an index */
        watch_operand(instruction, rn);
        watch_operand(instruction, rm + (word >> 13 & 1 ? 0 : LOW_HALF));
    } else if ((word & 0xffc00000) == 0xf9800000 || (word & 0xffe00c00) == 0xf8800000) { /* prfm, prfum */
        watch_operand(instruction, rn);
    } else if ((word & 0xffffffe0) == 0xd50b7420) { /* dc zva */
        watch_operand(instruction, rt);
    }
}

static void on_translation(uint64_t id, void *block) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, (void *)qemu_plugin_tb_vaddr(block));
    for (size_t index = 0; index < qemu_plugin_tb_n_insns(block); index++) {
        void *instruction = qemu_plugin_tb_get_insn(block, index);
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, LOADS_AND_STORES, (void *)index);
        watch_operands(instruction);
    }
}

static void write_to_guest(uint64_t address, void *bytes, size_t len) {
    require(len <= UINT32_MAX, "a trace is longer than 4 GiB");
    require(qemu_plugin_write_memory_vaddr(address, &(Array){bytes, len}), "cannot write to the guest");
}

static void on_system_call(uint64_t id, unsigned cpu, int64_t number, uint64_t address, uint64_t a2,
                           uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6, uint64_t a7, uint64_t a8) {
    (void)id, (void)a2, (void)a3, (void)a4, (void)a5, (void)a6, (void)a7, (void)a8;
    if (number == START) {
        step_count = 0;
        traced_cpu = cpu;
    } else if (number == STOP) {
        traced_cpu = -1;
        write_to_guest(address, &step_count, sizeof step_count);
    } else if (number == FETCH) {
        write_to_guest(address, steps, step_count * sizeof *steps);
    }
}

/* The list starts with x0 to x30 and sp, in the order of their numbers. */
static void on_new_cpu(uint64_t id, unsigned cpu) {
    (void)id;
    if (cpu != 0) return;
    Array *list = qemu_plugin_get_registers();
    Register *registers = list->data;
    require(list->len >= 32 && !strcmp(registers[0].name, "x0") && !strcmp(registers[31].name, "sp"),
            "expected the registers of aarch64");
    for (int number = 0; number < 32; number++) general_registers[number] = registers[number].handle;
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    register_bytes = g_byte_array_new();
    qemu_plugin_register_vcpu_init_cb(id, on_new_cpu);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}

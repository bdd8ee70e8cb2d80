/* A qemu plugin that counts the aarch64 instructions of a call, from entry to return.
 *
 * The guest, which has one thread, brackets the call with two markers (see src/meter.rs). At the
 * second, this prints `count CALLS INSTRUCTIONS`. With `trace=on`, each instruction's encoding
 * comes first, as `word HEX`. */

// QEMU fixes the parameters of its callbacks.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 1 of the interface, for which Debian ships no header. */
int qemu_plugin_version = 1;
struct tb;
struct insn;
typedef void on_execution(unsigned cpu, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, struct tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct tb *, on_execution *, int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(struct insn *, on_execution *, int flags, void *data);
size_t qemu_plugin_tb_n_insns(const struct tb *);
uint64_t qemu_plugin_tb_vaddr(const struct tb *);
struct insn *qemu_plugin_tb_get_insn(const struct tb *, size_t index);
const void *qemu_plugin_insn_data(const struct insn *);

/* `eor xzr, x1, x2` and `eor xzr, x3, x4`, which no compiler emits. */
static const uint32_t OPEN = 0xca02003f, CLOSE = 0xca04007f;

/* Straight-line code: a call ends one block, and its return starts another. */
struct block {
    uint64_t address;
    size_t length;
    uint32_t words[];
};

static enum { IDLE, BETWEEN_MARKERS, IN_CALL } state;
static uint64_t return_address, calls, instructions;
static bool tracing;

static bool is_call(uint32_t word) {
    bool bl = word >> 26 == 0x25, blr = (word & 0xfffffc1f) == 0xd63f0000;
    return bl || blr;
}

static void on_open(unsigned cpu, void *data) {
    state = BETWEEN_MARKERS;
    calls = instructions = 0;
}

static void on_close(unsigned cpu, void *data) {
    state = IDLE;
    printf("count %" PRIu64 " %" PRIu64 "\n", calls, instructions);
    fflush(stdout);
}

static void on_call(unsigned cpu, void *next_address) {
    if (state == BETWEEN_MARKERS) {
        state = IN_CALL;
        return_address = (uintptr_t)next_address;
        calls++;
    }
}

static void on_block(unsigned cpu, void *data) {
    const struct block *block = data;
    if (state != IN_CALL)
        return;
    if (block->address == return_address) {
        state = BETWEEN_MARKERS;
        return;
    }
    instructions += block->length;
    for (size_t i = 0; tracing && i < block->length; i++)
        printf("word %08" PRIx32 "\n", block->words[i]);
}

static void on_translation(uint64_t id, struct tb *tb) {
    size_t length = qemu_plugin_tb_n_insns(tb);
    /* Never freed: qemu does not say when it drops one block. */
    struct block *block = malloc(sizeof *block + length * sizeof *block->words);
    if (!block)
        abort();
    block->address = qemu_plugin_tb_vaddr(tb);
    block->length = length;
    qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, 0, block);
    for (size_t i = 0; i < length; i++) {
        struct insn *insn = qemu_plugin_tb_get_insn(tb, i);
        memcpy(&block->words[i], qemu_plugin_insn_data(insn), sizeof *block->words);
        uint32_t word = block->words[i];
        on_execution *action =
            word == OPEN ? on_open : word == CLOSE ? on_close : is_call(word) ? on_call : NULL;
        void *next_address = (void *)(uintptr_t)(block->address + 4 * (i + 1));
        if (action)
            qemu_plugin_register_vcpu_insn_exec_cb(insn, action, 0, next_address);
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    tracing = argc == 1 && strcmp(argv[0], "trace=on") == 0;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}

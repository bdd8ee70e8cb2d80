//! Steps through an operation, stride by stride, from a `SIGTRAP` handler.
//!
//! Staying in one process spares the context switches and system calls of ptrace, which makes
//! tracing affordable even under an emulator.

use std::arch::asm;
use std::cell::RefCell;
use std::ffi::{c_int, c_void};
use std::io;

use anyhow::{Context, Result};
use iced_x86::Register;
use rustc_hash::FxHashMap;

use super::breakpoint;
use super::registers::Registers;
use super::stride::{Advance, Stride};
use crate::heap;
use crate::probe::Operation;

/// The length of the `call rsi` that starts a trace.
const CALL_LEN: u64 = 2;

/// All that an observer of timing could learn from one stride.
#[derive(PartialEq)]
pub struct Step {
    pub instruction: u64,
    pub stack: u64,
    digest: u64,
}

#[derive(Default)]
struct Recorder {
    strides: FxHashMap<u64, Stride>,
    steps: Vec<Step>,
}

thread_local! {
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

pub fn install() -> Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the `SA_SIGINFO` signature.
    let status = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_trap as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_NODEFER;
        libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut())
    };
    if status != 0 {
        return Err(io::Error::last_os_error()).context("cannot handle SIGTRAP");
    }
    Ok(())
}

// Never inlined, so that all traces start and end at the same addresses.
#[inline(never)]
pub fn trace(operation: Operation) -> Vec<Step> {
    // SAFETY: the entry gets its own context and cannot unwind. The handler that `install` set up
    // changes nothing that the code can see.
    unsafe {
        asm!("int3", "call rsi", in("rsi") operation.entry, in("rdi") operation.context, clobber_abi("C"));
    }
    RECORDER.with_borrow_mut(|recorder| std::mem::take(&mut recorder.steps))
}

// The breakpoint goes first and comes back last, since the handler shares code such as `memcpy`.
// It may allocate: the traced code uses the arena, so it is never inside the system allocator.
extern "C" fn on_trap(_signal: c_int, _info: *mut libc::siginfo_t, context: *mut c_void) {
    let hit = breakpoint::remove();
    // SAFETY: this is the context that Linux passed to an `SA_SIGINFO` handler.
    let mut registers = unsafe { Registers::of_signal(context.cast()) };
    let address = hit.unwrap_or(registers.next_instruction());
    let next_stop = heap::with_arena(false, || {
        RECORDER.with_borrow_mut(|recorder| recorder.record(address, &mut registers))
    });
    if let Some(address) = next_stop {
        // SAFETY: `record` prepared this instruction, and the breakpoint was removed above.
        unsafe { breakpoint::place(address) };
    }
}

impl Recorder {
    /// Records strides up to one that the CPU must run, and returns where it needs a breakpoint.
    fn record(&mut self, mut address: u64, registers: &mut Registers) -> Option<u64> {
        loop {
            let stride = self.strides.entry(address).or_insert_with(|| {
                // SAFETY: the CPU is about to run the instruction there.
                let stride = unsafe { Stride::at(address) };
                if let Advance::RunTo(end) = stride.advance {
                    breakpoint::prepare(end);
                }
                stride
            });
            let stack = registers.general(Register::RSP);
            let has_returned = self
                .steps
                .first()
                .is_some_and(|call| address == call.instruction + CALL_LEN);
            let digest = if has_returned {
                0
            } else {
                stride.digest(registers)
            };
            self.steps.push(Step {
                instruction: address,
                stack,
                digest,
            });
            match stride.advance {
                _ if has_returned => {
                    registers.resume_at(address, false);
                    return None;
                }
                Advance::Jump {
                    condition,
                    taken,
                    not_taken,
                } => {
                    address = if registers.satisfy(condition) {
                        taken
                    } else {
                        not_taken
                    };
                }
                Advance::SingleStep => {
                    registers.resume_at(address, true);
                    return None;
                }
                Advance::RunTo(end) => {
                    registers.resume_at(address, false);
                    return Some(end);
                }
            }
        }
    }
}

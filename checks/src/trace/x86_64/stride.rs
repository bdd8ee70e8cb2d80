//! Groups instructions into strides, so that the tracer stops far less often and misses nothing.
//!
//! A stride is straight-line code that computes none of the registers on which its own timing
//! depends. Their values at its start therefore fix all its addresses, masks and divisions.

use std::hash::Hasher;

use iced_x86::{
    ConditionCode, Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory,
    OpAccess, OpKind, Register,
};
use rustc_hash::FxHasher;

use super::registers::Registers;
use crate::operands::{divides, repeats, timing_registers};

const LONGEST_INSTRUCTION: usize = 15;

/// How to get past a stride.
#[derive(Clone, Copy)]
pub enum Advance {
    RunTo(u64),
    /// A lone direct jump, which the tracer takes itself.
    Jump {
        condition: ConditionCode,
        taken: u64,
        not_taken: u64,
    },
    /// A lone call, return or indirect jump.
    SingleStep,
}

pub struct Stride {
    pub advance: Advance,
    registers: Vec<Register>,
    /// Its first instruction, if that divides by a value in memory.
    memory_division: Option<Instruction>,
}

impl Stride {
    /// # Safety
    /// `start` must be the address of an instruction in this process.
    pub unsafe fn at(start: u64) -> Self {
        let mut factory = InstructionInfoFactory::new();
        let mut stride = Self {
            advance: Advance::RunTo(start),
            registers: Vec::new(),
            memory_division: None,
        };
        let mut written = Vec::new();
        while let Advance::RunTo(address) = stride.advance {
            // SAFETY: the caller's promise, and straight-line code leads from there to here.
            let instruction = unsafe { decode(address) };
            let info = factory.info(&instruction);
            let needed = timing_registers(&instruction, info);
            let advance = advance_past(&instruction);
            let divides_by_memory =
                divides(&instruction) && instruction.op0_kind() == OpKind::Memory;
            let is_straight = matches!(advance, Advance::RunTo(_));
            let is_known = !divides_by_memory
                && !needed
                    .iter()
                    .any(|register| written.contains(&register.full_register()));
            if address != start && !(is_straight && is_known) {
                break;
            }

            stride.advance = advance;
            stride.registers.extend(needed);
            if divides_by_memory {
                stride.memory_division = Some(instruction);
            }
            // Pushes and pops move the stack pointer by constants.
            let is_push_or_pop = instruction.stack_pointer_increment() != 0;
            for used in info.used_registers() {
                let is_read_only = matches!(used.access(), OpAccess::Read | OpAccess::CondRead);
                if !(is_read_only || is_push_or_pop && used.register() == Register::RSP) {
                    written.push(used.register().full_register());
                }
            }
            // How far a repeated comparison got shows only in the count that it leaves.
            if repeats(&instruction) {
                assert!(
                    instruction.rflags_modified() == 0,
                    "cannot trace a repeated comparison"
                );
            }
        }
        stride.registers.sort();
        stride.registers.dedup();
        stride
    }

    /// Digests all that the stride's timing depends on, given the registers at its start.
    pub fn digest(&self, registers: &Registers) -> u64 {
        let mut hasher = FxHasher::default();
        for &register in &self.registers {
            registers.hash(register, &mut hasher);
        }
        if let Some(division) = &self.memory_division {
            let address = division.virtual_address(0, 0, |register, _, _| match register {
                Register::FS | Register::GS => None,
                _ if register.is_segment_register() => Some(0),
                _ => Some(registers.general(register)),
            });
            let divisor = address.expect("the divisor is not thread-local") as *const u8;
            // SAFETY: the CPU is about to read the same bytes.
            hasher.write(unsafe {
                std::slice::from_raw_parts(divisor, division.memory_size().size())
            });
        }
        hasher.finish()
    }
}

fn advance_past(instruction: &Instruction) -> Advance {
    if instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near() {
        Advance::Jump {
            condition: instruction.condition_code(),
            taken: instruction.near_branch_target(),
            not_taken: instruction.next_ip(),
        }
    } else if instruction.flow_control() == FlowControl::Next {
        Advance::RunTo(instruction.next_ip())
    } else {
        Advance::SingleStep
    }
}

/// # Safety
/// `address` must be that of an instruction in this process.
unsafe fn decode(address: u64) -> Instruction {
    // SAFETY: the caller's promise; more code, or data, is mapped after any function.
    let code = unsafe { std::slice::from_raw_parts(address as *const u8, LONGEST_INSTRUCTION) };
    let instruction = Decoder::with_ip(64, code, address, DecoderOptions::NONE).decode();
    assert!(!instruction.is_invalid(), "cannot decode {code:02x?}");
    instruction
}

//! Finds the divisions and the references in x86-64 code.

use anyhow::{Result, ensure};
use iced_x86::{Decoder, DecoderOptions, OpKind};

use super::graph::Code;
use crate::executable::{Executable, Function};
use crate::operands::divides;

/// The widest back end that has functions of its own name.
pub const WIDEST: &str = "avx512";

pub fn read(executable: &Executable, start: u64, function: &Function) -> Result<Code> {
    let mut code = Code {
        first_division: None,
        references: Vec::new(),
    };
    for instruction in Decoder::with_ip(64, &function.code, start, DecoderOptions::NONE) {
        let address = instruction.ip();
        ensure!(
            !instruction.is_invalid(),
            "cannot decode {}",
            executable.describe(address)
        );
        if divides(&instruction) {
            code.first_division.get_or_insert(address);
        }
        if instruction.op0_kind() == OpKind::NearBranch64 {
            code.references.push(instruction.near_branch_target());
        } else if instruction.is_ip_rel_memory_operand() {
            let target = instruction.ip_rel_memory_address();
            let is_slot = executable.offset_table.contains(&target);
            let pointee = executable.pointers.get(&target).filter(|_| is_slot);
            code.references.push(*pointee.unwrap_or(&target));
        }
    }
    Ok(code)
}

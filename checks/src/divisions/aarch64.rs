//! Finds the divisions and the references in aarch64 code.

use anyhow::{Result, ensure};

use super::graph::Code;
use crate::executable::{Executable, Function};

/// The widest back end that has functions of its own name.
pub const WIDEST: &str = "neon";

pub fn read(executable: &Executable, start: u64, function: &Function) -> Result<Code> {
    ensure!(
        !executable.references.is_empty(),
        "the executable has no relocations for its code; expected a link with --emit-relocs"
    );
    let end = start + function.code.len() as u64;
    let relocated = executable.references.range(start..end);
    let mut code = Code {
        first_division: None,
        references: relocated.map(|(_, &target)| target).collect(),
    };
    for (address, &bytes) in (start..).step_by(4).zip(function.code.as_chunks().0) {
        let word = u32::from_le_bytes(bytes);
        if divides(word) {
            code.first_division.get_or_insert(address);
        }
        // `b` and `bl` need no relocation within one section.
        if word & 0x7c00_0000 == 0x1400_0000 {
            let offset = (word << 6).cast_signed() >> 4;
            code.references
                .push(address.wrapping_add_signed(offset.into()));
        }
    }
    Ok(code)
}

/// `udiv` and `sdiv` on general registers; those and their reversed forms on SVE vectors.
fn divides(word: u32) -> bool {
    word & 0x7fe0_f800 == 0x1ac0_0800 || word & 0xff3c_e000 == 0x0414_0000
}

//! What LLVM makes of an executed trace: which extensions it needs, and its modelled cycles.

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::guest::Run;
use crate::tools;

/// The cores that are modelled, with the length of their SVE vectors.
pub const CORES: [(&str, usize); 3] = [("neoverse-v2", 128), ("neoverse-v1", 256), ("a64fx", 512)];

/// How many calls in a row the cycles are a mean of.
const CALLS: u64 = 4;

/// `sqrdmulh z0.h, z0.h, z0.h`.
const AN_SVE2_INSTRUCTION: u32 = 0x0460_7400;

/// Fails unless all that the `sve` runs executed is Armv8.0-A or the first SVE.
pub fn check_without_sve2(runs: &[Run]) -> Result<()> {
    ensure!(
        disassemble(&[AN_SVE2_INSTRUCTION], "+sve2").is_ok()
            && disassemble(&[AN_SVE2_INSTRUCTION], "+sve").is_err(),
        "llvm-mc-19 is missing, or does not tell SVE2 from SVE"
    );
    for run in runs.iter().filter(|run| run.setup.sve_bits().is_some()) {
        for op in &run.ops {
            disassemble(&op.trace, "+sve")
                .with_context(|| format!("{} on {} needs more than SVE", op.name, run.setup))?;
        }
    }
    Ok(())
}

/// The cycles that llvm-mca gives `core` for one pass through `trace`.
pub fn cycles(trace: &[u32], core: &str) -> Result<u64> {
    // llvm-mca charges a call 100 cycles for its callee, which a trace already holds.
    let assembly = disassemble(trace, "+sve,+rdm")?
        .replace("\tbl\t", "\tb\t")
        .replace("\tblr\t", "\tbr\t")
        .replace("\tret\n", "\tbr\tx30\n");
    let assembly: String = assembly.lines().map(split_write_back).collect();
    let options = format!(
        "-mtriple=aarch64 -mcpu={core} -iterations={CALLS} -instruction-info=0 -resource-pressure=0"
    );
    let summary = filter("llvm-mca-19", &options, &assembly)?;
    let total = summary
        .lines()
        .find_map(|line| line.strip_prefix("Total Cycles:"));
    let total: u64 = total.context("llvm-mca printed no total")?.trim().parse()?;
    Ok(total.div_ceil(CALLS))
}

/// Makes the address update of a load or store an `add`. llvm-mca has it wait for the stored value,
/// which would run the turns of a loop one after another.
fn split_write_back(line: &str) -> String {
    let split = || {
        let (access, address) = line.rsplit_once(", [")?;
        let (base, step) = match address.strip_suffix("]!") {
            Some(inner) => inner.split_once(", ")?,
            None => address.split_once("], ")?,
        };
        Some(format!(
            "{access}, [{base}]\n\tadd\t{base}, {base}, {step}\n"
        ))
    };
    split().unwrap_or_else(|| format!("{line}\n"))
}

fn disassemble(trace: &[u32], extensions: &str) -> Result<String> {
    ensure!(!trace.is_empty(), "no instructions were recorded");
    let bytes = trace.iter().flat_map(|word| word.to_le_bytes());
    let listing: String = bytes.map(|byte| format!("{byte:#04x}\n")).collect();
    let options = format!("--disassemble -triple=aarch64 -mattr={extensions}");
    filter("llvm-mc-19", &options, &listing)
}

/// A warning is an error: that is how both tools report an instruction that they skip.
fn filter(program: &str, options: &str, input: &str) -> Result<String> {
    tools::ensure_program(program, "llvm-19")?;
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let output = Command::new(program)
        .args(options.split(' '))
        .stdin(file)
        .output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() && complaints.is_empty(),
        "`{program} {options}` failed: {}",
        complaints.lines().take(3).collect::<Vec<_>>().join("\n")
    );
    Ok(String::from_utf8(output.stdout)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_address_updates_are_split() {
        for line in ["str q0, [x1], #16", "str q0, [x1, #16]!"] {
            assert_eq!(split_write_back(line), "str q0, [x1]\n\tadd\tx1, x1, #16\n");
        }
        for line in ["str q0, [x1, #16]", "ld1 { v0.s }[1], [x0]", "ret"] {
            assert_eq!(split_write_back(line), format!("{line}\n"));
        }
    }
}

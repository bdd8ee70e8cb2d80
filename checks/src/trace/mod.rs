//! Steps through an operation once per secret, and compares the traces.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
mod arch;

use anyhow::Result;

use crate::check::{Check, Verdict};
use crate::executable::Executable;
use crate::probe::RUNS;
use crate::replay;
use crate::subjects::Subject;
use arch::Step;

const SAMPLED_RUNS: usize = 3;

pub struct Tracer {
    executable: Executable,
    runs: usize,
}

impl Tracer {
    pub fn new(full: bool) -> Result<Self> {
        arch::install()?;
        Ok(Self {
            executable: Executable::current()?,
            runs: if full { RUNS } else { SAMPLED_RUNS },
        })
    }

    fn first_difference(&self, expected: &[Step], actual: &[Step]) -> Option<String> {
        // All traces start and end at one call, so neither is a prefix of the other.
        let index = expected.iter().zip(actual).position(|(a, b)| a != b)?;
        let (what, culprit) = if expected[index].instruction == actual[index].instruction {
            ("an address, a memory mask or a division's operand", index)
        } else {
            ("a branch", index - 1)
        };
        let place = self.executable.describe(self.address(&expected[culprit]));
        // For a leak in `memcmp` and its like, the caller is what matters.
        let caller = expected[..=culprit]
            .iter()
            .rev()
            .map(|step| self.address(step))
            .find(|&address| self.executable.function_at(address).is_some())
            .map(|address| self.executable.describe(address))
            .filter(|caller| *caller != place)
            .map_or(String::new(), |caller| format!(", called from {caller}"));
        Some(format!(
            "{what} differs at step {culprit}, in {place}{caller}"
        ))
    }

    fn address(&self, step: &Step) -> u64 {
        self.executable.file_address(step.instruction)
    }
}

impl Check for Tracer {
    fn examine(&mut self, subject: &Subject) -> Verdict {
        let mut first: Option<Vec<Step>> = None;
        let differences = replay::each_run(subject, self.runs, |operation| {
            let trace = arch::trace(operation);
            match &first {
                Some(expected) => return self.first_difference(expected, &trace),
                None => first = Some(trace),
            }
            None
        });
        if let Some(difference) = differences.into_iter().flatten().next() {
            return Verdict::Leak(difference);
        }
        let trace = first.expect("there is at least one run");
        let extent = arch::extent(&trace, &self.executable);
        Verdict::Clean(format!("{} runs of {extent}", self.runs))
    }
}

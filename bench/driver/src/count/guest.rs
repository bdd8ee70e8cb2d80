//! Building `bench/count` and its QEMU plugin, running them, and reading what they print.

use std::mem;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::suites::{Setup, Suite};
use crate::{arm, paths, shell};

/// The length of the function that the guest counts first.
const CALIBRATION: u64 = 1000;

pub struct Guest {
    program: PathBuf,
    plugin: PathBuf,
    signatures: u16,
}

/// What one suite gave on one setup.
pub struct Run {
    pub setup: Setup,
    pub ops: Vec<Op>,
    /// Labelled digests of outputs.
    pub results: Vec<(String, String)>,
}

pub struct Op {
    pub name: String,
    counts: Vec<u64>,
    /// The encodings that its first call executed, if the suite is traced.
    pub trace: Vec<u32>,
}

impl Guest {
    pub fn build(with_peer: bool, signatures: u16) -> Result<Self> {
        let folder = paths::root().join("bench/count");
        let target = folder.join("target");
        let mut cargo = arm::cargo("build --release --locked")?;
        cargo.current_dir(&folder).env("CARGO_TARGET_DIR", &target);
        if with_peer {
            // Otherwise its generator harvests timing jitter, which would be counted against it.
            cargo.env("AWS_LC_SYS_NO_JITTER_ENTROPY", "1");
            cargo.args(["--features", "aws-lc-rs"]);
        }
        shell::run(&mut cargo)?;

        let plugin = target.join("plugin.so");
        arm::build_plugin(&folder.join("plugin.c"), &plugin)?;
        let program = target.join(arm::TARGET).join("release/quincunx-count");
        Ok(Self {
            program,
            plugin,
            signatures,
        })
    }

    pub fn run(&self, suite: &Suite, setup: Setup) -> Result<Run> {
        let cpu = match setup.sve_bits() {
            Some(bits) => format!("{},sve-default-vector-length={}", setup.cpu, bits / 8),
            None => setup.cpu.into(),
        };
        let trace = if suite.is_traced { "on" } else { "off" };
        // The peer's results are checked on `portable`: vectors are slower to emulate.
        let backend = if setup.is_peer() {
            "portable"
        } else {
            setup.implementation
        };
        let mut qemu = arm::qemu(&cpu, &self.program);
        qemu.args([
            suite.name,
            setup.implementation,
            &self.signatures.to_string(),
        ])
        .env(
            "QEMU_PLUGIN",
            format!("{},trace={trace}", self.plugin.display()),
        )
        .env("QUINCUNX_BACKEND", backend);
        let run = shell::capture(&mut qemu).and_then(|output| Run::parse(setup, &output));
        run.with_context(|| format!("cannot count {} on {setup}", suite.name))
    }
}

impl Run {
    fn parse(setup: Setup, output: &str) -> Result<Self> {
        let mut run = Self {
            setup,
            ops: Vec::new(),
            results: Vec::new(),
        };
        let (mut bits, mut open, mut trace) = (0, None, Vec::new());
        for line in output.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["bits", found] => bits = found.parse()?,
                ["op", name] => open = Some(name),
                ["word", hex] => trace.push(u32::from_str_radix(hex, 16)?),
                ["count", calls, count] => {
                    let name = open.take().context("a count has no name")?;
                    ensure!(calls == "1", "{name} made {calls} calls; expected one");
                    run.record(name, count.parse()?, mem::take(&mut trace));
                }
                ["result", label, digest] => run.results.push((label.into(), digest.into())),
                _ => bail!("the guest printed `{line}`, which is no record"),
            }
        }
        ensure!(bits == setup.bits, "the vectors had {bits} bits");
        let calibration = run.mean("calibration").unwrap_or(0);
        ensure!(
            calibration == CALIBRATION,
            "the plugin counted {calibration} instructions in a function of {CALIBRATION}"
        );
        run.ops.retain(|op| op.name != "calibration");
        Ok(run)
    }

    fn record(&mut self, name: &str, count: u64, trace: Vec<u32>) {
        match self.ops.iter_mut().find(|op| op.name == name) {
            Some(op) => op.counts.push(count),
            None => self.ops.push(Op {
                name: name.into(),
                counts: vec![count],
                trace,
            }),
        }
    }

    pub fn op(&self, name: &str) -> Option<&Op> {
        self.ops.iter().find(|op| op.name == name)
    }

    pub fn mean(&self, name: &str) -> Option<u64> {
        self.op(name).map(Op::mean)
    }
}

impl Op {
    /// Rounded up.
    pub fn mean(&self) -> u64 {
        self.counts
            .iter()
            .sum::<u64>()
            .div_ceil(self.counts.len() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::suites::NEON;

    const GOOD: &str = "bits 128\nop calibration\ncount 1 1000\n\
        op sign\nword d65f03c0\ncount 1 10\nop sign\ncount 1 21\nresult sign 7\n";

    #[test]
    fn calls_of_one_name_are_averaged() {
        let run = Run::parse(NEON, GOOD).unwrap();
        assert_eq!((run.ops.len(), run.mean("sign")), (1, Some(16)));
        assert_eq!(run.ops[0].trace, [0xd65f_03c0]);
        assert_eq!(run.results, [("sign".into(), "7".into())]);
    }

    #[test]
    fn a_run_that_measured_something_else_is_refused() {
        for (good, bad, cause) in [
            ("bits 128", "bits 512", "had 512 bits"),
            ("1 1000", "1 999", "counted 999"),
            ("count 1 21", "count 2 21", "made 2 calls"),
        ] {
            let error = Run::parse(NEON, &GOOD.replace(good, bad)).err().unwrap();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

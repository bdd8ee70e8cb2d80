//! What is counted, on which emulated CPUs, and the figures that it stands against.

use std::fmt;

pub const PAPER_NTT: &str = "q7681";
pub const BASELINE_NTT: &str = "q7681-not-interleaved";
const PEER: &str = "aws-lc-rs";

/// A row of Table 4.2 in Hoang, "Optimization of the NTT function on ARMv8-A SVE".
pub struct PaperCounts {
    pub bits: usize,
    pub not_interleaved: u64,
    pub interleaved: u64,
}

pub const PAPER: [PaperCounts; 5] = [
    PaperCounts::new(128, 13028, 5355),
    PaperCounts::new(256, 11940, 2904),
    PaperCounts::new(512, 11532, 1577),
    PaperCounts::new(1024, 11396, 952),
    PaperCounts::new(2048, 11362, 602),
];

impl PaperCounts {
    const fn new(bits: usize, not_interleaved: u64, interleaved: u64) -> Self {
        Self {
            bits,
            not_interleaved,
            interleaved,
        }
    }

    pub fn our_limit(&self) -> u64 {
        self.interleaved / 3
    }
}

/// A back end or a peer, on one of QEMU's CPUs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setup {
    pub implementation: &'static str,
    pub cpu: &'static str,
    pub bits: usize,
}

/// It has NEON, without SHA3 or SVE.
const N1: &str = "neoverse-n1";
/// It has every extension.
const MAX: &str = "max";
/// It has SVE at 128, 256 and 512 bits, without SVE2 or SHA3.
const A64FX: &str = "a64fx";

impl Setup {
    const fn fixed(implementation: &'static str, cpu: &'static str) -> Self {
        Self {
            implementation,
            cpu,
            bits: 128,
        }
    }

    const fn sve(cpu: &'static str, bits: usize) -> Self {
        Self {
            implementation: "sve",
            cpu,
            bits,
        }
    }

    pub fn is_peer(self) -> bool {
        self.implementation == PEER
    }

    pub fn sve_bits(self) -> Option<usize> {
        (self.implementation == "sve").then_some(self.bits)
    }

    /// Its name in JSON, which has no field for the CPU.
    pub fn backend(self) -> String {
        match (self.implementation, self.cpu) {
            (name @ ("neon" | PEER), N1) => format!("{name}-no-sha3"),
            (name, _) => name.into(),
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.sve_bits() {
            Some(bits) => write!(f, "sve {bits}"),
            None => f.write_str(&self.backend()),
        }
    }
}

const PORTABLE: Setup = Setup::fixed("portable", N1);
pub const NEON: Setup = Setup::fixed("neon", MAX);
const NEON_NO_SHA3: Setup = Setup::fixed("neon", N1);

/// A CPU without SVE2 wherever QEMU has one of that length.
const EACH_LENGTH: &[Setup] = &[
    Setup::sve(A64FX, 128),
    Setup::sve(A64FX, 256),
    Setup::sve(MAX, 384),
    Setup::sve(A64FX, 512),
    Setup::sve(MAX, 1024),
    Setup::sve(MAX, 2048),
];

const FOR_KERNELS: &[&[Setup]] = &[&[PORTABLE, NEON], EACH_LENGTH];

const FOR_OPERATIONS: &[&[Setup]] = &[&[
    PORTABLE,
    NEON_NO_SHA3,
    NEON,
    Setup::sve(MAX, 128),
    Setup::sve(MAX, 256),
    Setup::sve(MAX, 512),
    Setup::fixed(PEER, N1),
    Setup::fixed(PEER, MAX),
]];

/// One of the suites in `bench/count`.
pub struct Suite {
    pub name: &'static str,
    setups: &'static [&'static [Setup]],
    /// Whether its instructions are recorded, for LLVM.
    pub is_traced: bool,
}

impl Suite {
    const fn traced(name: &'static str) -> Self {
        Self {
            name,
            setups: FOR_KERNELS,
            is_traced: true,
        }
    }

    const fn untraced(name: &'static str, setups: &'static [&'static [Setup]]) -> Self {
        Self {
            name,
            setups,
            is_traced: false,
        }
    }

    pub fn setups(&self) -> impl Iterator<Item = Setup> {
        self.setups.iter().copied().flatten().copied()
    }
}

pub static SUITES: [Suite; 8] = [
    Suite::traced(PAPER_NTT),
    Suite::untraced(BASELINE_NTT, &[EACH_LENGTH]),
    Suite::traced("q3329"),
    Suite::traced("q8380417"),
    Suite::untraced(
        "keccak",
        &[&[PORTABLE, NEON_NO_SHA3, NEON, Setup::sve(MAX, 512)]],
    ),
    Suite::untraced("ml-kem-768", FOR_OPERATIONS),
    Suite::untraced("ml-dsa-65", FOR_OPERATIONS),
    Suite::untraced(
        "x25519",
        &[&[
            NEON_NO_SHA3,
            NEON,
            Setup::fixed(PEER, N1),
            Setup::fixed(PEER, MAX),
        ]],
    ),
];

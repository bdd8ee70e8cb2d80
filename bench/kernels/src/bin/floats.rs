//! Measures whether the latency of floating-point instructions depends on their operands, for
//! docs/checks.md. Each figure is a class of operands' time over that of the first class.

#[cfg(not(target_arch = "x86_64"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("this program times x86-64 instructions; expected an x86-64 CPU")
}

#[cfg(target_arch = "x86_64")]
fn main() -> anyhow::Result<()> {
    x86::report()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::f64::consts::{E, LN_2, PI};
    use std::time::{Duration, Instant};

    const CLASSES: [(&str, f64, f64); 8] = [
        ("dense", PI, E),
        ("far apart", LN_2 * 1e100, PI * 1e-100),
        ("equal", PI, PI),
        ("opposite", PI, -PI),
        ("integers", 12289.0, 3.0),
        ("powers of 2", 4.0, 2.0),
        ("zero", 0.0, E),
        ("subnormal", PI * 1e-310, E),
    ];
    const CHAIN: usize = 10_000;
    /// The fastest of this many interleaved chains is one that nothing disturbed.
    const ROUNDS: usize = 300;

    type Chain = fn(f64, f64) -> Duration;

    /// A chain of `$op` on registers `$r`. Each link's first operand is `a`, made to wait for the
    /// link before by an AND with zero and an OR.
    macro_rules! chain {
        ($op:literal, $r:literal) => {
            chain!($op, $r, $r)
        };
        ($op:literal, $r:literal, $loaded:literal) => {
            (concat!($op, " ", $r), |a: f64, b: f64| {
                let start = Instant::now();
                // SAFETY: `report` checks for the instructions. They read `a` and `b`, and write
                // only registers that are declared as clobbered.
                unsafe {
                    asm!(
                        concat!("vbroadcastsd ", $loaded, "1, qword ptr [rsi]"),
                        concat!("vbroadcastsd ", $loaded, "2, qword ptr [rdi]"),
                        "vxorpd xmm3, xmm3, xmm3",
                        "2:",
                        concat!("vandpd ", $r, "0, ", $r, "0, ", $r, "3"),
                        concat!("vorpd ", $r, "0, ", $r, "0, ", $r, "1"),
                        concat!($op, " ", $r, "0, ", $r, "0, ", $r, "2"),
                        "dec rcx", "jnz 2b", "vzeroupper",
                        in("rsi") &a, in("rdi") &b, in("rcx") CHAIN,
                        clobber_abi("C"),
                    );
                }
                start.elapsed()
            })
        };
    }

    pub fn report() -> anyhow::Result<()> {
        anyhow::ensure!(is_x86_feature_detected!("avx"), "expected a CPU with AVX");
        let mut chains: Vec<(&str, Chain)> = vec![
            chain!("vaddsd", "xmm", "ymm"),
            chain!("vmulsd", "xmm", "ymm"),
            chain!("vdivsd", "xmm", "ymm"),
            chain!("vaddpd", "ymm"),
            chain!("vmulpd", "ymm"),
            chain!("vdivpd", "ymm"),
        ];
        if is_x86_feature_detected!("avx512dq") {
            let wide: [(&str, Chain); 3] = [
                chain!("vaddpd", "zmm"),
                chain!("vmulpd", "zmm"),
                chain!("vdivpd", "zmm"),
            ];
            chains.extend(wide);
        } else {
            println!("skipped the 512-bit instructions: this CPU lacks them");
        }
        let titles = CLASSES.map(|(title, ..)| format!("{title:>12}"));
        println!("{:10}{}", "", titles.concat());
        for (name, chain) in chains {
            let mut best = [Duration::MAX; CLASSES.len()];
            for _ in 0..ROUNDS {
                for (best, (_, a, b)) in best.iter_mut().zip(CLASSES) {
                    *best = chain(a, b).min(*best);
                }
            }
            let ratios = best.map(|time| format!("{:12.3}", time.div_duration_f64(best[0])));
            println!("{name:10}{}", ratios.concat());
        }
        Ok(())
    }
}

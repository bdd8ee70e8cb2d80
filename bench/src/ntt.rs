//! tfhe-ntt's transforms.

use anyhow::{Context, Result};
use quincunx_timing::Suite;
use quincunx_timing::ntt::{Transform, suites};
use tfhe_ntt::prime::largest_prime_in_arithmetic_progression64;
use tfhe_ntt::{prime32, prime64};

use crate::Entry;

const NARROW: [Suite; 3] = suites::<Narrow>();
const WIDE: [Suite; 3] = suites::<Wide>();

/// The 30-bit prime takes its 32-bit plan.
pub const ENTRIES: &[Entry] = &[Entry {
    peer: "tfhe-ntt",
    runs_here: || true,
    suites: &[
        Suite { ..NARROW[0] },
        Suite { ..WIDE[1] },
        Suite { ..WIDE[2] },
    ],
}];

macro_rules! transform {
    ($name:ident, $plan:ty, $word:ty) => {
        struct $name {
            plan: $plan,
            /// Longer than the element, so that the element can start on a cache line, as ours do.
            memory: Vec<$word>,
        }

        impl $name {
            fn parts(&mut self) -> (&$plan, &mut [$word]) {
                let start = self.memory.as_ptr().align_offset(64);
                (
                    &self.plan,
                    &mut self.memory[start..][..self.plan.ntt_size()],
                )
            }
        }

        impl Transform for $name {
            fn new(n: usize, bits: u32) -> Result<Self> {
                let (step, limit) = (2 * n as u64, 1 << bits);
                let q = largest_prime_in_arithmetic_progression64(step, 1, limit / 2, limit);
                let plan = <$plan>::try_new(n, q.context("no such prime")? as $word);
                Ok(Self {
                    plan: plan.context("no such plan")?,
                    memory: vec![0; n + 64],
                })
            }

            fn forward(&mut self) -> Result<()> {
                let (plan, element) = self.parts();
                plan.fwd(element);
                Ok(())
            }

            fn inverse(&mut self) -> Result<()> {
                let (plan, element) = self.parts();
                plan.inv(element);
                plan.normalize(element);
                Ok(())
            }

            fn product(&mut self, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
                let [a, mut b] = [a, b].map(|x| Vec::from_iter(x.iter().map(|&x| x as $word)));
                self.parts().1.copy_from_slice(&a);
                self.forward()?;
                let (plan, element) = self.parts();
                let a = element.to_vec();
                plan.fwd(&mut b);
                element.fill(0);
                plan.mul_accumulate(element, &a, &b);
                self.inverse()?;
                Ok(self.parts().1.iter().map(|&x| x.into()).collect())
            }
        }
    };
}

transform!(Narrow, prime32::Plan, u32);
transform!(Wide, prime64::Plan, u64);

//! Looks for secrets that an operation leaves in its dead stack, freed heap or vector registers.
//!
//! Two runs have the same public values and different secrets, so whatever differs in their dead
//! memory derives from a secret. That covers every intermediate value without naming any.
//! The saved registers also show whether it computed on a subnormal number, which would be slow.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod arch;
pub mod copies;

use rustc_hash::FxHashSet;

use crate::check::{Check, Verdict};
use crate::probe::Operation;
use crate::subjects::{Secrets, Subject};
use crate::{heap, replay};
use arch::VectorState;

const STACK_LEN: usize = 1 << 20;
const PAINT: u8 = 0xa5;
/// Residue is a window of this many bytes in which more than half differ: random bytes and small
/// coefficients both do, and one spilled general register does not.
const WINDOW: usize = 16;

pub struct Residue;

struct Remains {
    stack: Vec<u8>,
    freed: Vec<u8>,
    registers: Vec<u8>,
    met_subnormal: bool,
    /// The returned value itself, without the heap blocks that it owns: a move copies no more.
    returned: Vec<u8>,
}

impl Check for Residue {
    fn examine(&mut self, subject: &Subject) -> Verdict {
        let mut stack = vec![0; STACK_LEN];
        let mut run = |count| replay::each_run(subject, count, |call| remains(call, &mut stack));
        if subject.secrets == Secrets::Named {
            return copies::search(&run(1)[0]);
        }
        let runs = run(2);
        let (first, second) = (&runs[0], &runs[1]);
        let returned = differing_windows(&first.returned, &second.returned)
            .map(|(_, pair)| pair)
            .collect();

        let depth = touched_depth(&first.stack).max(touched_depth(&second.stack));
        let touched = STACK_LEN - depth - WINDOW..STACK_LEN;
        let on_stack = residue(
            &first.stack[touched.clone()],
            &second.stack[touched],
            &returned,
        );
        if let (Some(deepest), Some(shallowest)) = (on_stack.first(), on_stack.last()) {
            return Verdict::Leak(format!(
                "secrets remain on the stack, {} to {} bytes below the caller, of {depth} touched",
                depth - shallowest,
                depth + WINDOW - deepest,
            ));
        }
        if !residue(&first.freed, &second.freed, &FxHashSet::default()).is_empty() {
            return Verdict::Leak("secrets remain in a freed heap block".into());
        }
        if let Some(offset) = residue(&first.registers, &second.registers, &returned).first() {
            return Verdict::Leak(format!(
                "secrets remain in the vector registers, at byte {offset} of their saved state"
            ));
        }
        if runs.iter().any(|run| run.met_subnormal) {
            return Verdict::Leak("a floating-point operand was subnormal".into());
        }
        clean(depth, first)
    }
}

fn clean(depth: usize, remains: &Remains) -> Verdict {
    let freed = remains.freed.len();
    Verdict::Clean(format!(
        "{depth} bytes of stack with the wipe, {freed} of freed heap"
    ))
}

fn touched_depth(stack: &[u8]) -> usize {
    let windows = stack.as_chunks::<WINDOW>().0.iter();
    let untouched = windows.take_while(|window| **window == [PAINT; WINDOW]);
    let depth = STACK_LEN - WINDOW * untouched.count();
    assert!(
        depth < STACK_LEN / 2,
        "the operation needs a larger painted stack"
    );
    depth
}

/// The same window in two runs.
type Pair<'a> = (&'a [u8], &'a [u8]);

fn differing_windows<'a>(
    first: &'a [u8],
    second: &'a [u8],
) -> impl Iterator<Item = (usize, Pair<'a>)> {
    first
        .windows(WINDOW)
        .zip(second.windows(WINDOW))
        .enumerate()
        .filter(|(_, (a, b))| a != b)
}

/// The offsets of residue, leaving out copies of the returned value: a move may make those.
fn residue(first: &[u8], second: &[u8], returned: &FxHashSet<Pair>) -> Vec<usize> {
    let mut unexplained = second.to_vec();
    for (offset, pair) in differing_windows(first, second) {
        if returned.contains(&pair) {
            unexplained[offset..offset + WINDOW].copy_from_slice(pair.0);
        }
    }
    differing_windows(first, &unexplained)
        .filter(|(_, (a, b))| a.iter().zip(*b).filter(|(x, y)| x != y).count() > WINDOW / 2)
        .map(|(offset, _)| offset)
        .collect()
}

fn remains(operation: Operation, stack: &mut [u8]) -> Remains {
    let result = operation.result;
    stack.fill(PAINT);
    let mut registers = VectorState::initial();
    let top = stack
        .as_mut_ptr_range()
        .end
        .map_addr(|address| address & !15);
    let freed = heap::freed_by(|| {
        // SAFETY: the stack is aligned, and many times deeper than any operation needs.
        unsafe { arch::call_on(top, &mut registers, operation) };
        // Buffers that the library keeps for reuse are as dead as freed ones.
        quincunx::ring::free_scratch();
    });
    // SAFETY: the result is live until `observe` returns. It was written behind an `asm!` block,
    // so the compiler cannot take its padding to be uninitialised.
    let returned = unsafe { &*result }.to_vec();
    Remains {
        stack: stack.to_vec(),
        freed,
        registers: registers.bytes().to_vec(),
        met_subnormal: registers.met_subnormal(),
        returned,
    }
}

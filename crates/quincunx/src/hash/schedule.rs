//! Fills Keccak's lanes with independent hashes.
//!
//! A vector permutes all its lanes in about the time of one, so the cost of a set of hashes is
//! the number of *steps*. Each step goes to the hashes with the most work left, which finishes the
//! set in the fewest steps there can be. Only lengths decide the order, and those are public.

use super::job::Cursor;
use super::{Job, Sponge};
use crate::kernel::keccak::{Kernels, MAX_LANES, STATE_LEN};
use arrayvec::ArrayVec;

/// One bit per hash.
type Set = u64;

/// Hashes with this many steps left, or more, rank alike.
const LONG: usize = 15;
/// Added to the rank of a hash that goes before the riders.
const URGENT: usize = LONG + 1;

/// Up to 64 hashes to run together.
pub struct Schedule<'s> {
    slots: ArrayVec<Slot<'s>, { Set::BITS as usize }>,
    /// The unfinished slots of each rank.
    ranks: [Set; 2 * URGENT],
    /// One bit per rank that has members.
    occupied: u32,
    /// The slots that `run` still waits for.
    due: Set,
    /// The slots that have only squeezing left, so that each step lowers their rank by one.
    squeezing: Set,
}

struct Slot<'s> {
    buffer: &'s mut [u8],
    cursor: &'s mut Cursor,
    /// What is left to absorb.
    input: &'s [u8],
    /// `URGENT` or 0.
    priority: usize,
}

impl Slot<'_> {
    /// Does all that comes before the next permutation. Returns how many are left: exactly, or at
    /// least `LONG`.
    #[inline(always)]
    fn prepare(&mut self) -> usize {
        if self.cursor.padded {
            self.cursor.wanted.into()
        } else {
            self.absorb()
        }
    }

    fn absorb(&mut self) -> usize {
        self.input = &self.input[self.cursor.absorb(self.buffer, self.input)..];
        let (function, wanted) = (self.cursor.function, usize::from(self.cursor.wanted));
        if wanted == 0 {
            // More input will follow, so a permutation can wait until some needs the room.
            function.blocks(self.input.len() + function.rate() - 1)
        } else if self.cursor.position == function.rate() {
            1 + function.blocks(self.input.len()) + wanted
        } else {
            self.cursor.pad(self.buffer);
            wanted
        }
    }

    /// Moves on by one permutation, which the caller must apply to the window that it gets.
    #[inline(always)]
    fn window(&mut self) -> &mut [u8] {
        let cursor = &mut *self.cursor;
        let (rate, squeezed) = (cursor.function.rate(), usize::from(cursor.squeezed));
        cursor.position = 0;
        cursor.squeezed += u8::from(cursor.padded);
        cursor.wanted -= u8::from(cursor.padded);
        &mut self.buffer[squeezed.saturating_sub(1) * rate..squeezed * rate + STATE_LEN]
    }
}

impl<'s> Schedule<'s> {
    #[inline]
    pub fn new() -> Self {
        Self {
            slots: ArrayVec::new(),
            ranks: [0; 2 * URGENT],
            occupied: 0,
            due: 0,
            squeezing: 0,
        }
    }

    /// Adds jobs that must be finished when `run` returns.
    #[inline]
    pub fn finish<const SIZE: usize>(&mut self, jobs: &'s mut [Job<'_, SIZE>]) -> &mut Self {
        self.add_jobs(jobs, URGENT, true)
    }

    /// Adds jobs that rank with those that must finish, although `run` does not wait for them. It is
    /// for a long chain, which would fall behind as a rider.
    #[cfg(feature = "ml-dsa-pure")]
    #[inline]
    pub fn hurry<const SIZE: usize>(&mut self, jobs: &'s mut [Job<'_, SIZE>]) -> &mut Self {
        self.add_jobs(jobs, URGENT, false)
    }

    /// Adds jobs that advance only in lanes that would be idle. A later schedule finishes them.
    #[inline]
    pub fn ride<const SIZE: usize>(&mut self, jobs: &'s mut [Job<'_, SIZE>]) -> &mut Self {
        self.add_jobs(jobs, 0, false)
    }

    /// Adds `sponge.absorb(input)`, for a hash whose input is still being computed.
    pub fn absorb(&mut self, sponge: &'s mut Sponge, input: &'s [u8]) -> &mut Self {
        let Sponge { state, cursor } = sponge;
        self.add(
            Slot {
                buffer: state,
                cursor,
                input,
                priority: URGENT,
            },
            true,
        );
        self
    }

    /// Runs until all that must finish has finished.
    #[inline]
    pub fn run(&mut self) {
        self.run_on(Kernels::selected());
    }

    /// `run` on a given back end. Returns the number of steps.
    pub fn run_on(&mut self, keccak: &Kernels) -> usize {
        let lanes = keccak.lanes();
        let mut steps = 0;
        while self.due != 0 {
            let chosen = self.take_highest(lanes);
            let mut windows: [&mut [u8]; MAX_LANES] = Default::default();
            let (mut slots, mut next, mut count) = (self.slots.iter_mut(), 0, 0);
            for index in members(chosen) {
                windows[count] = slots
                    .nth(index - next)
                    .expect("a member is a slot")
                    .window();
                (next, count) = (index + 1, count + 1);
            }
            keccak.permute(&mut windows[..count]);
            for index in members(chosen & !self.squeezing) {
                self.rank(index);
            }
            steps += 1;
        }
        #[cfg(test)]
        super::STEPS.set(super::STEPS.get() + steps);
        steps
    }

    #[inline]
    fn add_jobs<const SIZE: usize>(
        &mut self,
        jobs: &'s mut [Job<'_, SIZE>],
        priority: usize,
        is_due: bool,
    ) -> &mut Self {
        for Job {
            buffer,
            cursor,
            input,
        } in jobs
        {
            if cursor.wanted > 0 {
                let input = &input.unwrap_or_default()[cursor.read..];
                self.add(
                    Slot {
                        buffer,
                        cursor,
                        input,
                        priority,
                    },
                    is_due,
                );
            }
        }
        self
    }

    #[inline(always)]
    fn add(&mut self, slot: Slot<'s>, is_due: bool) {
        let index = self.slots.len();
        self.slots.push(slot);
        self.due |= Set::from(is_due) << index;
        self.rank(index);
    }

    #[inline(always)]
    fn rank(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        let steps = slot.prepare();
        self.squeezing |= Set::from(slot.cursor.padded && steps <= LONG) << index;
        let rank = slot.priority + steps.min(LONG);
        self.enter(1 << index, rank);
    }

    /// Gives `slots` a rank, unless that rank has no step left.
    #[inline(always)]
    fn enter(&mut self, slots: Set, rank: usize) {
        if rank.is_multiple_of(URGENT) {
            self.due &= !slots;
        } else {
            self.ranks[rank % (2 * URGENT)] |= slots;
            self.occupied |= u32::from(slots != 0) << rank;
        }
    }

    /// Picks up to `count` slots from the highest ranks, for one step. Those that are squeezing move
    /// down a rank together; the others are left with none.
    #[inline(always)]
    fn take_highest(&mut self, mut count: usize) -> Set {
        let (mut chosen, mut unvisited) = (0, self.occupied);
        while count > 0 && unvisited != 0 {
            let rank = unvisited.ilog2() as usize;
            unvisited ^= 1 << rank;
            let waiting = self.ranks[rank] & !chosen;
            let mut left = waiting;
            while count > 0 && left != 0 {
                left &= left - 1;
                count -= 1;
            }
            let taken = waiting ^ left;
            chosen |= taken;
            self.ranks[rank] ^= taken;
            self.occupied ^= u32::from(self.ranks[rank] == 0) << rank;
            self.enter(taken & self.squeezing, rank - 1);
        }
        chosen
    }
}

/// The members of `set`, in ascending order.
fn members(mut set: Set) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

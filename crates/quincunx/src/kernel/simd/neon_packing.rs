//! [`Packing`] on NEON, where a table look-up moves bytes and each lane shifts by its own count.

use super::lane_sets::BYTE_ORDERS;
use super::neon::{cast, on_both};
use super::{Neon, Packing, Plain, Vector, bit_layout};
use core::arch::aarch64::*;

impl Packing for Neon {
    #[inline(always)]
    fn unpack16<const D: usize>(bytes: &[u8], index: usize) -> Self {
        // The two bytes from the one in which the field starts.
        let sources = &const { table!(i => (i / 2 * D / 8 + i % 2) as u8) };
        let shifts: &[i16; 16] = &const { table!(lane => -((lane * D % 8) as i16)) };
        let (words, shifts) = (
            gather(bytes, 2 * D * index, D, sources),
            Self::load(shifts, 0),
        );
        let mut fields = on_both!(words, shifts => vshlq_u16(words, shifts));
        if D == 11 || D > 12 {
            // Only at these widths can a field reach into a third byte.
            let sources = &const { table!(i => (i / 2 * D / 8 + 2) as u8) };
            let (third, lifts) = (
                gather(bytes, 2 * D * index, D, sources),
                shifts.add16(Self::splat16(16)),
            );
            fields = fields.or(on_both!(third, lifts => vshlq_u16(third, lifts)));
        }
        fields.and(Self::splat16((1 << D) - 1))
    }

    #[inline(always)]
    fn pack16<const D: usize>(self, bytes: &mut [u8], index: usize) {
        if D == 1 {
            let set = Self::splat16(0).below16(self) as u16;
            return bytes[2 * index..][..2].copy_from_slice(&set.to_le_bytes());
        }
        let odd = self.shift_right_unsigned32(16).shift_left32(D as u32);
        self.and(Self::splat32((1 << D) - 1))
            .or(odd)
            .pack32::<D>(bytes, index);
    }

    #[inline(always)]
    fn unpack32<const D: usize>(bytes: &[u8], index: usize) -> Self {
        let sources = &const { table!(i => (i / 4 * D / 8 + i % 4) as u8) };
        let shifts: &[i32; 8] = &const { table!(lane => -((lane * D % 8) as i32)) };
        let (words, shifts) = (
            gather(bytes, D * index, D / 2, sources),
            Self::load(shifts, 0),
        );
        on_both!(words, shifts => vshlq_u32(words, shifts)).and(Self::splat32((1 << D) - 1))
    }

    #[inline(always)]
    fn pack32<const HALF: usize>(self, bytes: &mut [u8], index: usize) {
        let (lanes, [first, second]) = (self, const { bit_layout::word_shifts(HALF) });
        let lifts = Self::splat64(first as u64);
        let met = on_both!(lanes, lifts => vshlq_u32(lanes, lifts));
        let words = met.shift_right_each64(Self::load(&[first, second, first, second], 0));
        let sources: &[u8; 32] = &const { table!(i => bit_layout::source(HALF, i % 16) % 16) };
        let mut packed = words.pick_bytes(Self::load(sources, 0));
        if HALF % 2 == 1 {
            let shared: &[u8; 32] = &const { table!(i => bit_layout::shared_source(HALF, i % 16)) };
            packed = packed.or(words.pick_bytes(Self::load(shared, 0)));
        }
        store_register::<HALF>(bytes, 2 * HALF * index, packed.0);
        store_register::<HALF>(bytes, 2 * HALF * index + HALF, packed.1);
    }

    #[inline(always)]
    fn below16(self, bound: Self) -> u32 {
        const BITS: [u16; 16] = table!(lane => 1 << lane);
        let lanes = self;
        let bits = on_both!(lanes, bound => vcltq_s16(lanes, bound)).and(Self::load(&BITS, 0));
        // SAFETY: registers only.
        unsafe { vaddlvq_u16(cast(vorrq_u8(bits.0, bits.1))) }
    }

    #[inline(always)]
    fn compact16<T: Plain>(self, set: u32, out: &mut [T]) {
        const { assert!(size_of::<T>() == 2) };
        let (first, second) = (usize::from(set as u8), usize::from((set >> 8) as u8));
        self.compact(
            [&BYTE_ORDERS[first], &BYTE_ORDERS[second]],
            SIZES[first],
            out,
        );
    }

    #[inline(always)]
    fn below32(self, bound: Self) -> u32 {
        const BITS: [u32; 8] = table!(lane => 1 << lane);
        let lanes = self;
        let bits = on_both!(lanes, bound => vcltq_s32(lanes, bound)).and(Self::load(&BITS, 0));
        // SAFETY: registers only.
        unsafe { vaddvq_u32(cast(vorrq_u8(bits.0, bits.1))) }
    }

    #[inline(always)]
    fn compact32<T: Plain>(self, set: u32, out: &mut [T]) {
        const { assert!(size_of::<T>() == 4) };
        let (first, second) = (set as usize & 15, set as usize >> 4 & 15);
        self.compact(
            [&WORD_ORDERS[first], &WORD_ORDERS[second]],
            SIZES[first],
            out,
        );
    }

    #[inline(always)]
    fn members(set: u32) -> usize {
        usize::from(SIZES[usize::from(set as u8)])
            + usize::from(SIZES[usize::from((set >> 8) as u8)])
    }
}

impl Neon {
    /// Shuffles each register, and stores the second `kept` lanes after the first. Those are at
    /// most a register's.
    #[inline(always)]
    fn compact<T: Plain>(self, orders: [&[u8; 16]; 2], kept: u8, out: &mut [T]) {
        let out = out[..Self::BYTES / size_of::<T>()].as_mut_ptr();
        // SAFETY: each order is 16 bytes. The two stores of 16 bytes start at byte 0 and at no more
        // than 16, so they stay inside the 32 bytes of `out`.
        unsafe {
            vst1q_u8(out.cast(), vqtbl1q_u8(self.0, vld1q_u8(orders[0].as_ptr())));
            vst1q_u8(
                out.add(kept.into()).cast(),
                vqtbl1q_u8(self.1, vld1q_u8(orders[1].as_ptr())),
            );
        }
    }
}

/// Byte `i` is `bytes[start + sources[i]]`, or zero past the end of a string of 16 bytes or more.
/// Each register's sources lie within 16 bytes: from 0, and from `second`.
#[inline(always)]
fn gather(bytes: &[u8], start: usize, second: usize, sources: &[u8; 32]) -> Neon {
    let last = bytes.len() - 16;
    // One load serves both registers if it can. Near the end, it starts early.
    let second = if sources[31] < 16 { 0 } else { second };
    let (low, high) = (start.min(last), (start + second).min(last));
    let sources = Neon::load(sources, 0);
    // SAFETY: each load is from a slice of 16 bytes.
    let (loaded, offsets) = unsafe {
        (
            Neon(
                vld1q_u8(bytes[low..][..16].as_ptr()),
                vld1q_u8(bytes[high..][..16].as_ptr()),
            ),
            Neon(
                vdupq_n_u8((start - low) as u8),
                vdupq_n_u8(start.wrapping_sub(high) as u8),
            ),
        )
    };
    on_both!(loaded, sources, offsets => vqtbl1q_u8(loaded, vaddq_u8(sources, offsets)))
}

/// Stores the first `D` bytes of `register`, and the rest too where there is room.
#[inline(always)]
fn store_register<const D: usize>(bytes: &mut [u8], start: usize, register: uint8x16_t) {
    // SAFETY: both types are 16 plain bytes.
    let register: [u8; 16] = unsafe { core::mem::transmute(register) };
    match bytes.get_mut(start..start + 16) {
        Some(room) => room.copy_from_slice(&register),
        None => bytes[start..][..D].copy_from_slice(&register[..D]),
    }
}

/// The size of each set of eight lanes. Arm counts bits only in its vector registers.
static SIZES: [u8; 256] = table!(set => set.count_ones() as u8);

/// For each set of four 32-bit lanes, the bytes of its members in order.
static WORD_ORDERS: [[u8; 16]; 16] =
    table!(set => table!(i => 2 * BYTE_ORDERS[set][i / 4 * 2] + i as u8 % 4));

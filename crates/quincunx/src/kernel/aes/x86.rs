//! Counter mode on AES-NI and VAES: one, two or four blocks to a register.

use super::{Batch, Engine, Generate, RoundKeys};
use crate::kernel::cpu::{Backend, Isa, has_aes, has_vector_aes};
use crate::kernel::ct::opaque_word;
use core::arch::x86_64::*;
use core::mem::transmute;

pub fn engines(backend: Backend) -> impl Iterator<Item = Engine> {
    let usable = match backend.isa() {
        Isa::Portable => 0,
        _ if !has_aes() => 0,
        _ if !has_vector_aes() => 1,
        Isa::Avx2 => 2,
        Isa::Avx512 => 3,
    };
    let widths: &[Generate] = &[on_128_bits, on_256_bits, on_512_bits];
    widths[..usable]
        .iter()
        .map(|&generate| Engine { expand, generate })
}

/// FIPS 197, Algorithm 2, four words at a time.
#[target_feature(enable = "avx2,aes")]
fn expand(keys: &mut RoundKeys) {
    let (mut older, mut newer) = (load(&keys[0]), load(&keys[1]));
    for (i, key) in keys.iter_mut().enumerate().skip(2) {
        // The last word goes into every column, rotated in even rounds. ShiftRows then changes
        // nothing, so a last round is SubWord and the addition of the round constant.
        let (last_word, constant) = match i % 2 {
            0 => (0x0c0f_0e0d, 1 << (i / 2 - 1)),
            _ => (0x0f0e_0d0c, 0),
        };
        let spread = _mm_shuffle_epi8(newer, _mm_set1_epi32(last_word));
        let substituted = _mm_aesenclast_si128(spread, _mm_set1_epi32(constant));
        let pairs = _mm_xor_si128(older, _mm_slli_si128::<4>(older));
        let prefixes = _mm_xor_si128(pairs, _mm_slli_si128::<8>(pairs));
        (older, newer) = (newer, _mm_xor_si128(prefixes, substituted));
        // SAFETY: both types are 16 plain bytes.
        *key = unsafe { transmute::<__m128i, [u8; 16]>(newer) };
    }
}

#[inline(always)]
fn load(block: &[u8; 16]) -> __m128i {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(*block) }
}

/// Declares `Engine::generate` for registers of `$blocks` blocks, from that width's intrinsics.
macro_rules! counter_mode {
    ($name:ident, $features:literal, $register:ty, $blocks:literal,
     $repeat:path, $add:ident, $shuffle:ident, $xor:ident, $round:ident, $last_round:ident) => {
        #[target_feature(enable = $features)]
        fn $name(keys: &RoundKeys, nonce: u64, first: u64, out: &mut [Batch]) {
            type Bytes = [u8; 16 * $blocks];
    const OFFSETS: [u128; $blocks] = table!(i => i as u128);
    const REVERSED: [u8; 16] = table!(i => 15 - i as u8);

            // SAFETY: both types are one register of plain bytes.
            let offsets = unsafe { transmute::<[u128; $blocks], $register>(OFFSETS) };
            let mut counters = $add($repeat(_mm_set_epi64x(nonce as i64, first as i64)), offsets);
            let (step, reversed) = (
                $repeat(_mm_set_epi64x(0, $blocks)),
                $repeat(load(&REVERSED)),
            );

            // Hidden. With the rounds unrolled, the optimiser runs each register's 14 in a row.
            let middle_keys = &keys[1..opaque_word(14) as usize];

            let registers: &mut [Bytes] = out.as_flattened_mut().as_chunks_mut().0;
            for group in registers.as_chunks_mut::<8>().0 {
                let mut state = [$repeat(load(&keys[0])); 8];
                for blocks in &mut state {
                    *blocks = $xor(*blocks, $shuffle(counters, reversed));
                    counters = $add(counters, step);
                }
                for key in middle_keys {
                    let key = $repeat(load(key));
                    for blocks in &mut state {
                        *blocks = $round(*blocks, key);
                    }
                }
                let key = $repeat(load(&keys[14]));
                for (bytes, blocks) in group.iter_mut().zip(state) {
                    // SAFETY: as for the offsets.
                    *bytes = unsafe { transmute::<$register, Bytes>($last_round(blocks, key)) };
                }
            }
        }
    };
}

counter_mode! {
    on_128_bits, "avx2,aes", __m128i, 1, core::convert::identity,
    _mm_add_epi64, _mm_shuffle_epi8, _mm_xor_si128, _mm_aesenc_si128, _mm_aesenclast_si128
}
counter_mode! {
    on_256_bits, "avx2,vaes", __m256i, 2, _mm256_broadcastsi128_si256,
    _mm256_add_epi64, _mm256_shuffle_epi8, _mm256_xor_si256, _mm256_aesenc_epi128, _mm256_aesenclast_epi128
}
counter_mode! {
    on_512_bits, "avx512f,avx512bw,vaes", __m512i, 4, _mm512_broadcast_i32x4,
    _mm512_add_epi64, _mm512_shuffle_epi8, _mm512_xor_si512, _mm512_aesenc_epi128, _mm512_aesenclast_epi128
}

//! Counter mode on Arm's AES instructions.

use super::{Batch, Engine, RoundKeys};
use crate::kernel::cpu::{Backend, Isa, has_aes};
use core::arch::aarch64::*;
use core::mem::transmute;

pub fn engines(backend: Backend) -> impl Iterator<Item = Engine> {
    let usable = backend.isa() != Isa::Portable && has_aes();
    usable.then_some(Engine { expand, generate }).into_iter()
}

/// FIPS 197, Algorithm 2, four words at a time.
#[target_feature(enable = "aes")]
fn expand(keys: &mut RoundKeys) {
    let (mut older, mut newer, zero) = (load(&keys[0]), load(&keys[1]), vdupq_n_u8(0));
    let repeat = |word: u32| vreinterpretq_u8_u32(vdupq_n_u32(word));
    for (i, key) in keys.iter_mut().enumerate().skip(2) {
        // The last word goes into every column, rotated in even rounds. ShiftRows then changes
        // nothing, so `aese` with a zero key is SubWord.
        let (last_word, constant) = match i % 2 {
            0 => (0x0c0f_0e0d, 1 << (i / 2 - 1)),
            _ => (0x0f0e_0d0c, 0),
        };
        let substituted = vaeseq_u8(vqtbl1q_u8(newer, repeat(last_word)), zero);
        let pairs = veorq_u8(older, vextq_u8::<12>(zero, older));
        let prefixes = veorq_u8(pairs, vextq_u8::<8>(zero, pairs));
        (older, newer) = (
            newer,
            veorq_u8(veorq_u8(prefixes, repeat(constant)), substituted),
        );
        *key = bytes(newer);
    }
}

#[target_feature(enable = "aes")]
fn generate(keys: &RoundKeys, nonce: u64, first: u64, out: &mut [Batch]) {
    let mut counter = vcombine_u64(vcreate_u64(nonce), vcreate_u64(first));
    let step = vcombine_u64(vcreate_u64(0), vcreate_u64(1));
    let blocks: &mut [[u8; 16]] = out.as_flattened_mut().as_chunks_mut().0;
    for group in blocks.as_chunks_mut::<8>().0 {
        let mut state = [vdupq_n_u8(0); 8];
        for block in &mut state {
            *block = vrev64q_u8(vreinterpretq_u8_u64(counter));
            counter = vaddq_u64(counter, step);
        }
        // `aese` adds the key first, so each round takes the key of the one before.
        for key in &keys[..13] {
            for block in &mut state {
                *block = vaesmcq_u8(vaeseq_u8(*block, load(key)));
            }
        }
        for (out, block) in group.iter_mut().zip(state) {
            *out = bytes(veorq_u8(vaeseq_u8(block, load(&keys[13])), load(&keys[14])));
        }
    }
}

#[inline(always)]
fn load(block: &[u8; 16]) -> uint8x16_t {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(*block) }
}

#[inline(always)]
fn bytes(block: uint8x16_t) -> [u8; 16] {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(block) }
}

//! The hash, and the elements made from random or expanded words.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use sha2::{Digest, Sha512};

/// The first half of SHA-512 of `prefix` and then the parts.
pub fn hash(prefix: u8, parts: &[&[u8]]) -> [u8; 32] {
    let digest = Sha512::digest([&[prefix][..], &parts.concat()].concat());
    std::array::from_fn(|i| digest[i])
}

/// `count` little-endian words from one call of `random`.
pub fn words(count: usize, mut random: impl FnMut(&mut [u8])) -> Vec<u32> {
    let mut bytes = vec![0; 4 * count];
    random(&mut bytes);
    let (words, _) = bytes.as_chunks();
    words.iter().copied().map(u32::from_le_bytes).collect()
}

/// `count` words of AES-256 in counter mode, from a counter of zero.
pub fn expand(key: &[u8; 32], count: usize) -> Vec<u32> {
    let cipher = Aes256::new(key.into());
    words(count, |bytes| {
        for (counter, chunk) in (0u128..).zip(bytes.chunks_mut(16)) {
            let mut block = counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    })
}

/// A small element, from the low 30 bits of each word.
pub fn small(words: &[u32]) -> Vec<i32> {
    let coefficient = |word: &u32| ((word % (1 << 30) * 3) >> 30) as i32 - 1;
    words.iter().map(coefficient).collect()
}

/// A short element of weight `w`. Each word's low two bits hold c + 1, and sorting shuffles them.
pub fn short(words: &[u32], w: usize) -> Vec<i32> {
    let tag = |(i, word): (usize, &u32)| if i < w { word & !1 } else { (word & !3) | 1 };
    let mut tagged: Vec<u32> = words.iter().enumerate().map(tag).collect();
    tagged.sort_unstable();
    tagged.iter().map(|word| (word & 3) as i32 - 1).collect()
}

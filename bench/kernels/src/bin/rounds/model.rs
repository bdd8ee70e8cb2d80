//! Algorithm 4 as printed, on weights alone: an AND with a random string keeps each set bit with
//! probability one half, wherever that bit is.

use quincunx::Rng;

/// How often the outer loop runs for one string.
pub fn rounds(length: usize, weight: usize, step_9: bool, rng: &mut Rng) -> u32 {
    let (mut set, mut rounds) = (0, 0);
    while set < weight {
        // The candidate's bits outside A, and those inside it, which step 9 clears.
        let mut new = halve(length - set, rng);
        let mut old = if step_9 { 0 } else { halve(set, rng) };
        loop {
            (new, old) = (halve(new, rng), halve(old, rng));
            if new + old <= weight - set {
                break;
            }
        }
        set += new;
        rounds += 1;
    }
    rounds
}

/// The weight of `count` random bits.
fn halve(count: usize, rng: &mut Rng) -> usize {
    if count == 0 {
        return 0;
    }
    let mut bytes = vec![0; 8 * count.div_ceil(64)];
    rng.fill_bytes(&mut bytes);
    let mut words = bytes.as_chunks().0.iter().map(|&w| u64::from_le_bytes(w));
    let partial = words.next().unwrap_or(0) >> (count.next_multiple_of(64) - count);
    (partial.count_ones() + words.map(u64::count_ones).sum::<u32>()) as usize
}

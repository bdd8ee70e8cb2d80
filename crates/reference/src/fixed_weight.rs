//! Drucker and Gueron's four ways to a string of fixed weight, a position at a time.
//!
//! Each returns `length` values: `negatives` of -1, `weight - negatives` of 1, and zeros.

/// The next byte of a random stream.
pub type Stream<'a> = &'a mut dyn FnMut() -> u8;

/// `length` bits, from whole bytes.
fn random_bits(length: usize, stream: Stream) -> Vec<bool> {
    let bytes: Vec<u8> = (0..length.div_ceil(8)).map(|_| stream()).collect();
    (0..length)
        .map(|i| bytes[i / 8] >> (i % 8) & 1 == 1)
        .collect()
}

/// Uniform in `[0, bound)`, from the low bits of 16-bit words.
pub fn random_below(bound: usize, stream: Stream) -> usize {
    loop {
        let word = usize::from(u16::from_le_bytes([stream(), stream()]));
        if word % bound.next_power_of_two() < bound {
            return word % bound.next_power_of_two();
        }
    }
}

/// The values before they are mixed: zeros, ones, and then minus ones.
pub fn in_order(length: usize, weight: usize, negatives: usize) -> Vec<i8> {
    [
        vec![0; length - weight],
        vec![1; weight - negatives],
        vec![-1; negatives],
    ]
    .concat()
}

fn count(bits: &[bool]) -> usize {
    bits.iter().filter(|&&bit| bit).count()
}

fn and(a: &[bool], b: &[bool]) -> Vec<bool> {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

fn and_not(a: &[bool], b: &[bool]) -> Vec<bool> {
    a.iter().zip(b).map(|(a, b)| a & !b).collect()
}

/// Algorithm 6 among the positions in `allowed`, with each round resuming from the last one's pool.
/// Above half of them, it draws the complement.
fn choose(allowed: &[bool], weight: usize, stream: Stream) -> Vec<bool> {
    if 2 * weight > count(allowed) {
        return and_not(allowed, &choose(allowed, count(allowed) - weight, stream));
    }
    let (mut chosen, mut pool) = (vec![false; allowed.len()], allowed.to_vec());
    while count(&chosen) < weight {
        let missing = weight - count(&chosen);
        let mut part = pool.clone();
        while count(&part) > missing {
            pool = part;
            let block = random_bits(allowed.len(), stream);
            let (inside, outside) = (and(&pool, &block), and_not(&pool, &block));
            part = match (count(&inside) <= missing, count(&outside) <= missing) {
                (true, true) if count(&outside) > count(&inside) => outside,
                (true, _) => inside,
                (false, _) => outside,
            };
        }
        chosen = chosen.iter().zip(&part).map(|(a, b)| a | b).collect();
        pool = and_not(&pool, &part);
    }
    chosen
}

/// RepeatedAND, once for the support and once inside it (section 5).
pub fn repeated_and(length: usize, weight: usize, negatives: usize, stream: Stream) -> Vec<i8> {
    let support = choose(&vec![true; length], weight, stream);
    let negative = choose(&support, negatives, stream);
    (0..length)
        .map(|i| i8::from(support[i]) - 2 * i8::from(negative[i]))
        .collect()
}

/// The bytes of each key in [`sorting`].
pub fn key_len(length: usize) -> usize {
    if length <= 1024 { 4 } else { 8 }
}

/// Algorithm 3, with a value in a key's two low bits. Keys of 64 bits are signed.
pub fn sorting(length: usize, weight: usize, negatives: usize, stream: Stream) -> Vec<i8> {
    let mut keyed = Vec::new();
    for value in in_order(length, weight, negatives).into_iter().rev() {
        let mut key = [0; 8];
        key[..key_len(length)].fill_with(&mut *stream);
        keyed.push((i64::from_le_bytes(key) >> 2, value & 3, value));
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, _, value)| value).collect()
}

/// Algorithm 2.
pub fn rejection(length: usize, weight: usize, negatives: usize, stream: Stream) -> Vec<i8> {
    let (mut values, mut set) = (vec![0; length], 0);
    while set < weight {
        let j = random_below(length, stream);
        if values[j] == 0 {
            values[j] = if set < negatives { -1 } else { 1 };
            set += 1;
        }
    }
    values
}

/// Algorithm 1, corrected to draw from `[0, i]`. Swaps among the leading zeros are left out.
pub fn shuffle(length: usize, weight: usize, negatives: usize, stream: Stream) -> Vec<i8> {
    let mut values = in_order(length, weight, negatives);
    for i in length - weight..length {
        values.swap(i, random_below(i + 1, stream));
    }
    values
}

/// Algorithm 1 as printed, which is biased.
pub fn shuffle_as_printed(
    length: usize,
    weight: usize,
    negatives: usize,
    stream: Stream,
) -> Vec<i8> {
    let mut values = in_order(length, weight, negatives);
    for i in 0..length {
        values.swap(i, random_below(length, stream));
    }
    values
}

/// Algorithm 5: negates the values at which a random string is set.
pub fn randomise_signs(values: &mut [i8], stream: Stream) {
    let negative = random_bits(values.len(), stream);
    for (value, negative) in values.iter_mut().zip(negative) {
        *value *= if negative { -1 } else { 1 };
    }
}

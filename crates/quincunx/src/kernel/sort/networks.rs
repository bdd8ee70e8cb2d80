//! Networks small enough for registers, built at compile time.

/// The pairs of places to compare, in order. The lesser key goes to the first place.
pub struct Network {
    pub pairs: [(usize, usize); 64],
    pub len: usize,
}

impl Network {
    const EMPTY: Self = Self {
        pairs: [(0, 0); 64],
        len: 0,
    };

    /// Sorts any `size` keys.
    pub const fn sorter(size: usize) -> Self {
        let mut network = Self::EMPTY;
        network.sort(0, size);
        network
    }

    /// Sorts `size` keys that are bitonic: some rotation of them rises and then falls.
    pub const fn cleaner(size: usize) -> Self {
        let mut network = Self::EMPTY;
        network.clean(0, size);
        network
    }

    /// Sorts `size` keys whose two halves are sorted.
    pub const fn merger(size: usize) -> Self {
        let (mut network, half, mut i) = (Self::EMPTY, size / 2, 0);
        while i < half {
            network.push(i, size - 1 - i);
            i += 1;
        }
        network.clean(0, half);
        network.clean(half, half);
        network
    }

    const fn push(&mut self, low: usize, high: usize) {
        self.pairs[self.len] = (low, high);
        self.len += 1;
    }

    /// Comparing its halves splits a bitonic sequence of any even size into a low and a high one.
    const fn clean(&mut self, start: usize, size: usize) {
        if size % 2 == 1 {
            return self.sort(start, size);
        }
        let (half, mut i) = (size / 2, start);
        while i < start + half {
            self.push(i, i + half);
            i += 1;
        }
        self.clean(start, half);
        self.clean(start + half, half);
    }

    /// Batcher's merge exchange, as in `portable.rs`.
    const fn sort(&mut self, start: usize, size: usize) {
        let top = size.next_power_of_two() / 2;
        let mut run = top;
        while run > 0 {
            let (mut reach, mut distance, mut phase) = (2 * top, run, 0);
            while distance > 0 {
                let mut i = 0;
                while i + distance < size {
                    if i & run == phase {
                        self.push(start + i, start + i + distance);
                    }
                    i += 1;
                }
                reach /= 2;
                (distance, phase) = (reach - run, run);
            }
            run /= 2;
        }
    }
}

//! Closed intervals of integers.

use num_bigint::BigInt;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Interval {
    pub low: BigInt,
    pub high: BigInt,
}

impl Interval {
    pub fn new(low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        let (low, high) = (low.into(), high.into());
        assert!(low <= high, "an interval is empty");
        Self { low, high }
    }

    pub fn point(value: &BigInt) -> Self {
        Self::new(value.clone(), value.clone())
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn times(&self, other: &Self) -> Self {
        let ends = [&self.low, &self.high].map(|end| [end * &other.low, end * &other.high]);
        let [[a, b], [c, d]] = ends;
        let mut ends = [a, b, c, d];
        ends.sort();
        let [low, _, _, high] = ends;
        Self { low, high }
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// Where `x / 2^bits` lies, rounded down.
    pub fn floor(&self, bits: u32) -> Self {
        Self::new(&self.low >> bits, &self.high >> bits)
    }

    /// Where `x / 2^bits` lies, if it is whole.
    pub fn divided(self, bits: u32) -> Self {
        Self::new(-(-self.low >> bits), self.high >> bits)
    }
}

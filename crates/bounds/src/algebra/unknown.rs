//! An unknown that can be copied, as the kernels' numbers are. Its polynomial stays with the thread.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::atoms::Atoms;
use super::interval::Interval;
use super::polynomial::{ONE, Polynomial};
use crate::kernel::simd::Plain;
use crate::kernel::simd::model::Number;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Unknown {
    Exact(i128),
    Stored(usize),
}

thread_local! {
    static ATOMS: RefCell<Atoms> = RefCell::new(Atoms::new());
    static STORED: RefCell<Vec<Polynomial>> = const { RefCell::new(Vec::new()) };
    /// The two sides of each exclusive or.
    static SIDES: RefCell<HashMap<Polynomial, [Unknown; 2]>> = RefCell::default();
}

pub fn with_atoms<R>(work: impl FnOnce(&mut Atoms) -> R) -> R {
    ATOMS.with_borrow_mut(work)
}

impl Unknown {
    /// Any value of `range`.
    pub fn within(range: Range<i128>) -> Self {
        Self::input(range, None)
    }

    /// Any value of `range` that has the residue of a polynomial in other inputs.
    pub fn congruent(range: Range<i128>, residue: Polynomial) -> Self {
        Self::input(range, Some(residue))
    }

    fn input(range: Range<i128>, residue: Option<Polynomial>) -> Self {
        Self::make(|atoms| atoms.input(Interval::new(range.start, range.end - 1), residue))
    }

    fn make(polynomial: impl FnOnce(&mut Atoms) -> Polynomial) -> Self {
        let polynomial = with_atoms(polynomial);
        if polynomial.degree() == 0 {
            return Self::Exact(narrow(&polynomial.coefficient(ONE)));
        }
        STORED.with_borrow_mut(|stored| {
            stored.push(polynomial);
            Self::Stored(stored.len() - 1)
        })
    }

    pub fn polynomial(self) -> Polynomial {
        match self {
            Self::Exact(value) => Polynomial::constant(value),
            Self::Stored(index) => STORED.with_borrow(|stored| stored[index].clone()),
        }
    }

    pub fn range(self) -> Range<i128> {
        let Interval { low, high } = with_atoms(|atoms| atoms.range(&self.polynomial()));
        narrow(&low)..narrow(&high) + 1
    }

    pub fn is_in(self, bounds: &Range<i128>) -> bool {
        if let Self::Exact(value) = self {
            return bounds.contains(&value);
        }
        let range = self.range();
        bounds.start <= range.start && range.end <= bounds.end
    }

    /// `a`, if `self` is `a ^ side`. A selection by a mask ends so.
    fn undoing(self, side: Self) -> Option<Self> {
        let [a, b] = SIDES.with_borrow(|sides| sides.get(&self.polynomial()).copied())?;
        let is_side = |x: Self| x.polynomial() == side.polynomial();
        is_side(b).then_some(a).or(is_side(a).then_some(b))
    }

    /// Any value that has no more bits than one of the two, in two's complement.
    fn any_bits(self, other: Self) -> Self {
        let ends = [self.range(), other.range()].map(|range| [range.start, range.end - 1]);
        let ends = ends.as_flattened();
        let bits = ends.iter().fold(0, |bits, &end| bits | end.max(!end));
        let limit = (bits as u128 + 1).next_power_of_two() as i128;
        let is_signed = ends.iter().any(|&end| end < 0);
        Self::within(if is_signed { -limit } else { 0 }..limit)
    }
}

fn narrow(value: &num_bigint::BigInt) -> i128 {
    value.try_into().expect("a number has under 128 bits")
}

impl Number for Unknown {
    fn exact(value: i128) -> Self {
        Self::Exact(value)
    }

    fn known(self) -> Option<i128> {
        match self {
            Self::Exact(value) => Some(value),
            Self::Stored(_) => None,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Self::Exact(a + b),
            (Self::Exact(0), x) | (x, Self::Exact(0)) => x,
            _ => Self::make(|atoms| atoms.sum(&self.polynomial(), &other.polynomial())),
        }
    }

    fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Self::Exact(a * b),
            _ => Self::make(|atoms| atoms.product(&self.polynomial(), &other.polynomial())),
        }
    }

    fn floor(self, bits: u32) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value >> bits),
            _ if bits == 0 => self,
            _ => Self::make(|atoms| atoms.floor(&self.polynomial(), bits)),
        }
    }

    fn and(self, other: Self) -> Self {
        if let (Self::Exact(a), Self::Exact(b)) = (self, other) {
            return Self::Exact(a & b);
        }
        let orders = [(self, other), (other, self)];
        if let Some((mask, x)) = orders.iter().find(|(mask, _)| mask.is_in(&(-1..1))) {
            return x.times(mask.times(Self::Exact(-1)));
        }
        for (mask, x) in orders {
            match mask {
                Self::Exact(mask @ 1..) if mask & (mask + 1) == 0 => {
                    return x.unsigned(mask.count_ones());
                }
                _ if mask.range().start >= 0 && x.known().is_none() => {
                    return Self::within(0..mask.range().end);
                }
                _ => {}
            }
        }
        self.any_bits(other)
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Self::Exact(a | b),
            (Self::Exact(0), x) | (x, Self::Exact(0)) => x,
            (Self::Exact(1), mask) | (mask, Self::Exact(1)) if mask.is_in(&(-1..1)) => {
                mask.shifted(1).plus(Self::Exact(1))
            }
            _ => self.any_bits(other),
        }
    }

    fn xor(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Self::Exact(a ^ b),
            (Self::Exact(0), x) | (x, Self::Exact(0)) => x,
            (Self::Exact(-1), x) | (x, Self::Exact(-1)) => Self::Exact(-1).minus(x),
            _ => self
                .undoing(other)
                .or(other.undoing(self))
                .unwrap_or_else(|| {
                    let result = self.any_bits(other);
                    SIDES.with_borrow_mut(|sides| sides.insert(result.polynomial(), [self, other]));
                    result
                }),
        }
    }

    fn expect_in(self, bounds: Range<i128>) {
        assert!(
            self.is_in(&bounds),
            "a value is out of bounds: it lies in {:?}; expected {bounds:?}",
            self.range()
        );
    }

    /// A sum must fit its lane, or be the low halves that a Montgomery reduction cancels. Known sums
    /// are exempt: they make masks from a scalar's bits.
    fn check_sum(self, bits: u32) {
        let fits = self.known().is_some()
            || self.is_in(&(-1 << (bits - 1)..1 << (bits - 1)))
            || bits == 64 && self.is_in(&(0..1 << 64))
            || with_atoms(|atoms| atoms.low_bits(&self.polynomial(), bits))
                == Polynomial::default();
        assert!(
            fits,
            "a lane of {bits} bits wraps: it lies in {:?}",
            self.range()
        );
    }

    fn width<T: Plain>() -> u32 {
        T::WIDTH
    }

    fn read<T: Plain>(element: &T) -> Self {
        element.unknown()
    }

    fn write<T: Plain>(self, element: &mut T) {
        *element = T::holding(self);
    }

    /// Bytes may be any.
    fn field(_: &[u8], bits: usize, _: usize) -> Self {
        Self::within(0..1 << bits)
    }

    fn write_field(self, _: &mut [u8], _: usize, _: usize) {}
}

//! A field that proves each operation where it is called.
//!
//! An operation runs on fresh unknowns with its operands' ranges, and must give the right residue in
//! every lane. Its result then stands for anything within the bound that the field states.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use num_bigint::BigInt;

use super::field::Field;
use super::ifma::Ifma;
use super::radix25::{Radix25, width};
use super::scalar_radix51::Radix51;
use super::word::Word;
use crate::algebra::{Polynomial, Residues, Unknown};
use crate::int::{Int, U64};
use crate::kernel::simd::model::{Model, Number};

/// What `Field::from_radix51` takes.
pub const NEARLY_51_BITS: i128 = (1 << 51) + (1 << 18);

/// A word whose lanes can be read and set.
pub trait Lanes: Word {
    fn get(self, lane: usize) -> Unknown;
    fn of(lane: impl FnMut(usize) -> Unknown) -> Self;
}

impl Lanes for U64 {
    fn get(self, _: usize) -> Unknown {
        self.value()
    }

    fn of(mut lane: impl FnMut(usize) -> Unknown) -> Self {
        Int(lane(0))
    }
}

impl<const BYTES: usize> Lanes for Model<Unknown, BYTES> {
    fn get(self, lane: usize) -> Unknown {
        self.lane(64, lane).unsigned(64)
    }

    fn of(lane: impl FnMut(usize) -> Unknown) -> Self {
        Self::build(64, lane)
    }
}

/// The bounds that a field's own file states.
pub trait Stated: Field<Word: Lanes> {
    /// Each limb of a product is below this.
    const PRODUCT: i128;
    /// Limb `i` of a carried value is below this.
    fn tight(i: usize) -> i128;
}

impl Stated for Radix51 {
    const PRODUCT: i128 = (1 << 51) + (1 << 25);
    fn tight(_: usize) -> i128 {
        1 << 54
    }
}

impl<W: Lanes, const INLINE: bool> Stated for Radix25<W, INLINE> {
    const PRODUCT: i128 = 1 << 59;
    fn tight(i: usize) -> i128 {
        (1 << width(i)) + (1 << 18)
    }
}

impl<const BYTES: usize> Stated for Ifma<Model<Unknown, BYTES>> {
    const PRODUCT: i128 = 1 << 59;
    fn tight(_: usize) -> i128 {
        NEARLY_51_BITS
    }
}

/// The range of each lane of each limb.
type Ranges = Vec<Vec<Range<i128>>>;

fn ranges<W: Lanes>(limbs: &[W]) -> Ranges {
    let lanes = |limb: &W| Vec::from_iter((0..W::LANES).map(|lane| limb.get(lane).range()));
    Vec::from_iter(limbs.iter().map(lanes))
}

pub fn limbs<F: Field>(value: &F) -> Vec<F::Word> {
    Vec::from_iter((0..F::LIMBS).map(|i| value.limb(i)))
}

/// Any value whose limb `i` has `range(i, lane)` in each lane.
pub fn any<F: Stated>(range: impl Fn(usize, usize) -> Range<i128>) -> F {
    let mut value = F::splat(&super::radix51::Radix51::ZERO);
    for i in 0..F::LIMBS {
        value.set_limb(i, Lanes::of(|lane| Unknown::within(range(i, lane))));
    }
    value
}

#[track_caller]
fn claim_below<W: Lanes>(limbs: &[W], bound: impl Fn(usize) -> i128) {
    for (i, limb) in limbs.iter().enumerate() {
        for lane in 0..W::LANES {
            limb.get(lane).expect_in(0..bound(i));
        }
    }
}

/// Claims that each lane of `result` is `expected(lane, value)` modulo p, where `value(n, lane)` is
/// that of operand `n`.
#[track_caller]
pub fn claim_residue<W: Lanes>(
    name: &str,
    result: &[W],
    operands: &[Vec<W>],
    expected: impl Fn(&dyn Fn(usize, usize) -> Polynomial, usize) -> Polynomial,
) {
    let p = (BigInt::from(1) << 255) - 19;
    let residues = RefCell::new(Residues::new(BigInt::clone(&p)));
    let value = |limbs: &[W], lane| {
        let weight = |i: usize| BigInt::from(1) << (255 * i).div_ceil(limbs.len());
        let terms = limbs.iter().enumerate();
        terms.fold(Polynomial::default(), |sum, (i, limb)| {
            sum.plus(weight(i), &residues.borrow_mut().of(limb.get(lane)))
        })
    };
    for lane in 0..W::LANES {
        let expected = expected(&|n, lane| value(&operands[n], lane), lane);
        let is_right = value(result, lane).modulo(&p) == expected.modulo(&p);
        assert!(is_right, "the residue of {name} is wrong in lane {lane}");
    }
}

/// A field, the name of an operation, and its operands.
type Call = (&'static str, String, Vec<Ranges>);

thread_local! {
    /// The ranges that each call has been proved to give.
    static PROVED: RefCell<HashMap<Call, Ranges>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub struct Checked<F>(F);

impl<F: Stated> Checked<F> {
    #[track_caller]
    fn prove<const N: usize>(
        name: &str,
        operands: [&Self; N],
        operation: impl Fn([F; N]) -> F,
        expected: impl Fn([Polynomial; N], usize) -> Polynomial,
    ) -> Self {
        let given = operands.map(|operand| ranges(&limbs(operand)));
        let key = (type_name::<F>(), name.to_owned(), given.to_vec());
        let found = match PROVED.with_borrow(|proved| proved.get(&key).cloned()) {
            Some(found) => found,
            None => {
                let fresh: [F; N] = given.map(|given| any(|i, lane| given[i][lane].clone()));
                let result = limbs(&operation(fresh));
                claim_residue(
                    name,
                    &result,
                    &fresh.each_ref().map(limbs),
                    |value, lane| expected(std::array::from_fn(|n| value(n, lane)), lane),
                );
                PROVED.with_borrow_mut(|proved| proved.insert(key, ranges(&result)));
                ranges(&result)
            }
        };
        Self(any(|i, lane| found[i][lane].clone()))
    }

    /// Claims a bound, and forgets all else.
    #[track_caller]
    fn widened(self, bound: impl Fn(usize) -> i128) -> Self {
        claim_below(&limbs(&self), &bound);
        Self(any(|i, _| 0..bound(i)))
    }
}

impl<F: Stated> Field for Checked<F> {
    type Word = F::Word;
    const LIMBS: usize = F::LIMBS;

    /// The invariant of both ladders: each coordinate is within a product's bound. The first visit
    /// shows that it holds at the start, and each later one that a step from anywhere keeps it.
    #[track_caller]
    fn at_loop_head(&mut self) {
        *self = self.widened(|_| F::PRODUCT);
    }

    fn limb(&self, i: usize) -> F::Word {
        self.0.limb(i)
    }

    fn set_limb(&mut self, i: usize, limb: F::Word) {
        self.0.set_limb(i, limb);
    }

    fn bias(i: usize) -> u64 {
        F::bias(i)
    }

    /// The proof's own point, or entry of the table, stands for every one.
    fn from_radix51(given: [F::Word; 5]) -> Self {
        claim_below(&given, |_| NEARLY_51_BITS);
        let wide = given.map(|_| Lanes::of(|_| Unknown::within(0..NEARLY_51_BITS)));
        let value = F::from_radix51(wide);
        claim_residue(
            "from_radix51",
            &limbs(&value),
            &[wide.into()],
            |value, lane| value(0, lane),
        );
        claim_below(&limbs(&value), F::tight);
        Self(value)
    }

    /// The proof ends here, since what takes the limbs holds numbers.
    fn to_radix51(&self) -> [F::Word; 5] {
        let wide = self.0.to_radix51();
        claim_residue("to_radix51", &wide, &[limbs(self)], |value, lane| {
            value(0, lane)
        });
        claim_below(&wide, |_| 1 << 54);
        [Word::splat(0); 5]
    }

    /// Either one, whatever the mask.
    fn select(_: F::Word, a: &Self, b: &Self) -> Self {
        for (mask, chosen) in [(u64::MAX, 0), (0, 1)] {
            let select = |[a, b]: [F; 2]| F::select(Word::splat(mask), &a, &b);
            Self::prove(&format!("select by {mask}"), [a, b], select, |both, _| {
                both[chosen].clone()
            });
        }
        let [a, b] = [a, b].map(|value| ranges(&limbs(value)));
        Self(any(|i, lane| {
            let (a, b) = (&a[i][lane], &b[i][lane]);
            a.start.min(b.start)..a.end.max(b.end)
        }))
    }

    #[track_caller]
    fn add(&self, other: &Self) -> Self {
        Self::prove(
            "add",
            [self, other],
            |[a, b]| a.add(&b),
            |[a, b], _| a.plus(1, &b),
        )
    }

    #[track_caller]
    fn sub(&self, other: &Self) -> Self {
        Self::prove(
            "sub",
            [self, other],
            |[a, b]| a.sub(&b),
            |[a, b], _| a.plus(-1, &b),
        )
    }

    #[track_caller]
    fn carry(&self) -> Self {
        Self::prove("carry", [self], |[a]| a.carry(), |[a], _| a).widened(F::tight)
    }

    #[track_caller]
    fn mul(&self, other: &Self) -> Self {
        Self::prove(
            "mul",
            [self, other],
            |[a, b]| a.mul(&b),
            |[a, b], _| a.times(&b),
        )
        .widened(|_| F::PRODUCT)
    }

    #[track_caller]
    fn square(&self) -> Self {
        Self::prove("square", [self], |[a]| a.square(), |[a], _| a.times(&a))
            .widened(|_| F::PRODUCT)
    }

    #[track_caller]
    fn mul_small(&self, small: F::Word) -> Self {
        let name = format!("mul_small by {:?}", ranges(&[small]));
        let expected = |[a]: [Polynomial; 1], lane| a.times(&small.get(lane).polynomial());
        Self::prove(&name, [self], |[a]| a.mul_small(small), expected).widened(|_| F::PRODUCT)
    }
}

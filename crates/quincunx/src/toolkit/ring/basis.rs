//! How a ring stores coefficients, the primes that it transforms over, and the way between.
//!
//! Coefficients lie in *planes*: a row of lanes for each friendly factor of `q`, or one for a `q` below
//! 2^62. Any other `q` has none, and its coefficients are consecutive words. A transformed element is
//! one row for each prime.

use super::automorphism::Slots;
use super::radix::{Limbs, MixedRadix, places};
use super::wide::{self, Number, Weight, WideModulus};
use super::{Method, Natural, primes::descending_primes};
use crate::kernel::residues::{Factor, Line, Modulus, Plan, Width};
use crate::support::once::Once;
use alloc::{sync::Arc, vec::Vec};
use bytemuck::{cast_slice, cast_slice_mut};
use core::ops::Range;

/// Auxiliary primes have room for the sum of twice this many exact products.
pub const HEADROOM: u64 = 1 << 8;

pub struct Basis {
    pub q: Vec<u64>,
    /// `floor(q / 2)`.
    half: Vec<u64>,
    /// In ascending order of their primes.
    pub plans: Vec<Arc<Plan>>,
    pub radix: MixedRadix,
    pub planes: Vec<Modulus>,
    /// For a coefficient's words, unless it has just one plane.
    pub limbs: Option<Limbs>,
    pub auxiliary: Option<Auxiliary>,
    pub slots: Once<Slots>,
    /// The bytes in a lane, of a plane and of a transform alike.
    pub lane_bytes: usize,
    pub row_lines: usize,
}

pub struct Auxiliary {
    pub q: WideModulus,
    /// If `q` has a plane: each prime again, at a width that takes in a coefficient.
    loaders: Vec<Modulus>,
    /// The value of each digit's place, modulo `q`.
    places: Places,
    /// Half the product of the primes, modulo `q`.
    offset: Number,
}

enum Places {
    Word(Vec<Factor>),
    Wide(Vec<Weight>),
}

impl Basis {
    /// For `q`, the product of these friendly primes, in ascending order.
    pub fn of_factors(n: usize, q: &Natural, factors: &[u64], known: &[Arc<Plan>]) -> Self {
        // All rows have lanes of one size.
        let least = if factors.len() > 1 {
            Width::Bits52
        } else {
            Width::Bits16
        };
        let mut basis = Self::new(n, q.words(), factors, least, known);
        basis.planes.clone_from(&basis.radix.primes);
        basis.limbs = (factors.len() > 1).then(|| Limbs::new(&basis.planes, basis.q.len(), false));
        basis
    }

    pub fn auxiliary(n: usize, q: WideModulus) -> Self {
        let own = if let [word] = *q.q() {
            Width::of(word)
        } else {
            None
        };
        let width = if own.is_some_and(|own| own <= Width::Bits32) {
            Width::Bits32
        } else {
            Width::Bits52
        };
        // One bit for the sign, and one because a product of b bits is only at least 2^(b - 1).
        let needed = 2 * q.bits() + (n.ilog2() + (2 * HEADROOM).ilog2()) as usize + 2;
        let (mut primes, mut product) = (Vec::new(), Natural::from(1));
        for prime in descending_primes(n, width as u32 - 2) {
            if product.bits() >= needed {
                break;
            }
            primes.insert(0, prime);
            product = product.mul_add(prime, 0);
        }
        let mut basis = Self::new(n, q.q(), &primes, width, &[]);
        basis
            .planes
            .extend(own.map(|own| Modulus::new(q.q()[0], own.max(width))));
        basis.limbs = own
            .is_none()
            .then(|| Limbs::new(basis.primes(), q.words(), false));

        let (mut weights, mut place): (Vec<Weight>, Number) = (Vec::new(), [0; _]);
        place[0] = 1;
        for &prime in &primes {
            weights.push(q.weight(&place).0);
            q.combine(
                &mut place[..q.words()],
                [prime],
                &weights[weights.len() - 1..],
            );
        }
        let mut offset: Number = [0; _];
        q.combine(
            &mut offset[..q.words()],
            primes.iter().map(|prime| prime / 2),
            &weights,
        );
        let (loaders, places) = match basis.planes.first() {
            Some(word) => (
                primes
                    .iter()
                    .map(|&prime| Modulus::new(prime, word.width))
                    .collect(),
                Places::Word(
                    places(basis.primes(), word)
                        .into_iter()
                        .map(|place| word.factor(place))
                        .collect(),
                ),
            ),
            None => (Vec::new(), Places::Wide(weights)),
        };
        basis.auxiliary = Some(Auxiliary {
            q,
            loaders,
            places,
            offset,
        });
        basis
    }

    fn new(n: usize, q: &[u64], primes: &[u64], least: Width, known: &[Arc<Plan>]) -> Self {
        let plan = |&prime: &u64| {
            let width = Width::of(prime).expect("the prime is friendly").max(least);
            let same = known
                .iter()
                .find(|plan| (plan.modulus.q, plan.modulus.width) == (prime, width));
            same.cloned()
                .unwrap_or_else(|| Arc::new(Plan::new(n, prime, width)))
        };
        let plans: Vec<_> = primes.iter().map(plan).collect();
        // A plan of a small degree has a narrower back end than these.
        let moduli = plans
            .iter()
            .map(|plan| Modulus::new(plan.modulus.q, plan.modulus.width));
        let above = q[1..].iter().chain(&[0]);
        Self {
            q: q.to_vec(),
            half: q
                .iter()
                .zip(above)
                .map(|(word, above)| word >> 1 | above << 63)
                .collect(),
            radix: MixedRadix::new(moduli.collect()),
            planes: Vec::new(),
            limbs: None,
            auxiliary: None,
            slots: Once::new(),
            lane_bytes: plans[0].modulus.width.bytes(),
            row_lines: plans[0].lines(),
            plans,
        }
    }

    pub fn method(&self) -> Method {
        match self.primes() {
            primes if self.auxiliary.is_some() => Method::Auxiliary {
                primes: primes.len(),
            },
            [prime] => Method::Ntt {
                bits: prime.width as u32,
            },
            primes => Method::Residues {
                primes: primes.len(),
            },
        }
    }

    #[inline]
    pub fn primes(&self) -> &[Modulus] {
        &self.radix.primes
    }

    /// `q`, for a ring of auxiliary primes.
    pub fn wide(&self) -> &WideModulus {
        &self.auxiliary.as_ref().expect("the primes are auxiliary").q
    }

    /// Moves a coefficient into `(-q / 2, q / 2]`, in two's complement. Returns its sign as a mask.
    #[inline]
    pub fn center(&self, words: &mut [u64]) -> u64 {
        let negative = wide::mask(wide::is_less(&self.half, words));
        wide::subtract(words, &self.q, negative);
        negative
    }

    /// The bytes that a coefficient takes in each plane, or in its words.
    #[inline]
    pub fn step(&self) -> usize {
        if self.planes.is_empty() {
            8 * self.q.len()
        } else {
            self.lane_bytes
        }
    }

    /// The lines that hold `len` lanes.
    #[inline]
    pub fn lines_of(&self, len: usize) -> usize {
        (len * self.lane_bytes).div_ceil(size_of::<Line>())
    }

    /// The lines in a transformed element.
    #[inline]
    pub fn transformed_lines(&self) -> usize {
        self.plans.len() * self.row_lines
    }

    /// Each prime's plan, with the place of its row.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (&Plan, Range<usize>)> {
        let place = |i| i * self.row_lines..(i + 1) * self.row_lines;
        self.plans
            .iter()
            .enumerate()
            .map(move |(i, plan)| (&**plan, place(i)))
    }

    /// Transforms `len` coefficients, whose planes are `stride` lines apart.
    #[inline]
    pub fn forward(&self, rows: &mut [Line], coefficients: &[Line], stride: usize, len: usize) {
        let is_auxiliary = self.auxiliary.is_some();
        if is_auxiliary {
            rows[..self.transformed_lines()].fill(Line::default());
            self.spread(rows, self.row_lines, coefficients, len);
        }
        for (i, (plan, place)) in self.rows().enumerate() {
            let input = (!is_auxiliary).then(|| &coefficients[i * stride..][..self.row_lines]);
            plan.forward(&mut rows[place], input);
        }
    }

    /// Adds `len` coefficients to the rows of the auxiliary primes.
    pub fn spread(&self, rows: &mut [Line], stride: usize, coefficients: &[Line], len: usize) {
        if let Some(limbs) = &self.limbs {
            return limbs.add(self.primes(), rows, stride, cast_slice(coefficients), len);
        }
        for (i, loader) in self
            .auxiliary
            .iter()
            .flat_map(|primes| &primes.loaders)
            .enumerate()
        {
            loader.add_scaled(
                &mut rows[i * stride..][..self.lines_of(len)],
                coefficients,
                loader.one,
            );
        }
    }

    /// The inverse of `forward`, for friendly primes.
    #[inline]
    pub fn inverse(&self, coefficients: &mut [Line], stride: usize, rows: &[Line]) {
        for (i, (plan, place)) in self.rows().enumerate() {
            plan.inverse(
                &mut coefficients[i * stride..][..self.row_lines],
                Some(&rows[place]),
            );
        }
    }

    /// Reduces the `len` signed integers that the auxiliary primes' rows stand for, and overwrites those.
    pub fn join(&self, coefficients: &mut [Line], rows: &mut [Line], stride: usize, len: usize) {
        let auxiliary = self.auxiliary.as_ref().expect("the primes are auxiliary");
        let (lines, count) = (self.lines_of(len), self.plans.len());
        self.radix.to_digits(rows, stride, lines, true);
        match &auxiliary.places {
            Places::Word(places) => {
                let (word, out) = (&self.planes[0], &mut coefficients[..lines]);
                word.scale(
                    out,
                    Factor::default(),
                    word.difference(0, auxiliary.offset[0]),
                );
                for (i, &place) in places[..count].iter().enumerate() {
                    word.add_scaled(out, &rows[i * stride..], place);
                }
            }
            Places::Wide(places) => {
                let (digits, q) = (cast_slice::<_, u64>(rows), &auxiliary.q);
                for j in 0..len {
                    let out = &mut cast_slice_mut(coefficients)[j * q.words()..][..q.words()];
                    q.combine(out, (0..count).map(|i| digits[8 * i * stride + j]), places);
                    q.subtract(out, &auxiliary.offset, !0);
                }
            }
        }
    }
}

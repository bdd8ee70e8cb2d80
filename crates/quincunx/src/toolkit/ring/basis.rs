//! The primes that a ring transforms over, and the way from coefficients to residues and back.
//!
//! Coefficients are always stored as numbers in `[0, q)`: one row of lanes if `q < 2^62`, and
//! otherwise as consecutive words. A transformed element is one row for each prime.

use super::rows::Rows;
use super::wide::{Number, Weight, WideModulus};
use super::{Method, Natural, primes::descending_primes};
use crate::kernel::residues::{Factor, Line, Modulus, Plan, Width};
use alloc::vec::Vec;
use bytemuck::{cast_slice, cast_slice_mut};

/// Auxiliary primes have room for the sum of twice this many exact products.
pub const HEADROOM: u64 = 1 << 8;

pub struct Basis {
    /// In ascending order of their primes.
    pub plans: Vec<Plan>,
    pub is_auxiliary: bool,
    /// `q`, if it fits a lane.
    pub word: Option<Modulus>,
    /// Each prime again, at a width that takes in a coefficient.
    loaders: Vec<Modulus>,
    /// If `q` fits no lane: the place of each limb of a coefficient, modulo each prime.
    limb_places: Vec<Vec<Factor>>,
    /// For each prime, what Garner's method multiplies the earlier digits by, and then its residue.
    garner: Vec<Vec<Factor>>,
    /// The value of each digit's place, modulo `q`.
    places: Places,
    /// Half the product of the auxiliary primes, modulo `q`.
    offset: Number,
    n: usize,
    pub row_lines: usize,
    pub coefficient_lines: usize,
}

enum Places {
    Word(Modulus, Vec<Factor>),
    Wide(Vec<Weight>),
}

/// The width of `q`, if it fits a lane.
fn width_of(q: &WideModulus) -> Option<Width> {
    if let [word] = *q.q() {
        Width::of(word)
    } else {
        None
    }
}

impl Basis {
    /// For `q`, the product of these friendly primes, in ascending order.
    pub fn of_factors(n: usize, q: &WideModulus, factors: Vec<u64>) -> Self {
        // All rows have lanes of one size.
        let least = width_of(q).map_or(Width::Bits52, |width| width.min(Width::Bits52));
        Self::new(n, q, &factors, least, false)
    }

    pub fn auxiliary(n: usize, q: &WideModulus) -> Self {
        let narrow = width_of(q).is_some_and(|width| width <= Width::Bits32);
        let width = if narrow { Width::Bits32 } else { Width::Bits52 };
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
        Self::new(n, q, &primes, width, true)
    }

    fn new(n: usize, q: &WideModulus, primes: &[u64], least: Width, is_auxiliary: bool) -> Self {
        let width = |modulus: u64| Width::of(modulus).map(|width| width.max(least));
        let plan = |&prime: &u64| Plan::new(n, prime, width(prime).expect("the prime is friendly"));
        let plans: Vec<_> = primes.iter().map(plan).collect();
        let word = width_of(q).map(|width| Modulus::new(q.q()[0], width.max(least)));
        let loader = |word: Modulus| {
            primes
                .iter()
                .map(move |&prime| Modulus::new(prime, word.width))
        };

        let mut weights = Vec::<Weight>::new();
        let mut place: Number = [0; _];
        place[0] = 1;
        for &prime in primes {
            weights.push(q.weight(&place).0);
            q.combine(
                &mut place[..q.words()],
                [prime],
                &weights[weights.len() - 1..],
            );
        }
        let mut offset: Number = [0; _];
        if is_auxiliary {
            // Every digit of (P - 1) / 2 is half of its prime.
            q.combine(
                &mut offset[..q.words()],
                primes.iter().map(|prime| prime / 2),
                &weights,
            );
        }
        let row_lines = plans[0].lines();
        Self {
            garner: (0..plans.len())
                .map(|i| garner_factors(&plans[i].modulus, &primes[..i]))
                .collect(),
            places: match word {
                Some(word) => Places::Word(
                    word,
                    weights
                        .iter()
                        .map(|weight| word.factor(weight.value()[0]))
                        .collect(),
                ),
                None => Places::Wide(weights),
            },
            loaders: word.into_iter().flat_map(loader).collect(),
            limb_places: word.map_or_else(|| limb_places(&plans, q.bits()), |_| Vec::new()),
            coefficient_lines: word.map_or((n * q.words()).div_ceil(8), |_| row_lines),
            plans,
            is_auxiliary,
            word,
            offset,
            n,
            row_lines,
        }
    }

    pub fn method(&self) -> Method {
        match &self.plans[..] {
            plans if self.is_auxiliary => Method::Auxiliary {
                primes: plans.len(),
            },
            [plan] => Method::Ntt {
                bits: plan.modulus.width as u32,
            },
            plans => Method::Residues {
                primes: plans.len(),
            },
        }
    }

    /// The plan, if `q` is its prime: then coefficients are already residues.
    #[inline]
    pub fn direct(&self) -> Option<&Plan> {
        self.plans
            .first()
            .filter(|_| self.plans.len() == 1 && !self.is_auxiliary)
    }

    /// The lines in a transformed element.
    pub fn transformed_lines(&self) -> usize {
        self.plans.len() * self.row_lines
    }

    /// Each prime's plan, with the place of its row.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (&Plan, core::ops::Range<usize>)> {
        self.plans
            .iter()
            .enumerate()
            .map(|(i, plan)| (plan, i * self.row_lines..(i + 1) * self.row_lines))
    }

    #[inline]
    pub fn forward(&self, q: &WideModulus, rows: &mut [Line], coefficients: &[Line]) {
        if let Some(plan) = self.direct() {
            return plan.forward(rows, Some(coefficients));
        }
        rows.fill(Line::default());
        if self.word.is_none() {
            self.add_wide(q.words(), rows, cast_slice(coefficients));
        }
        for (i, (plan, place)) in self.rows().enumerate() {
            let row = &mut rows[place];
            if let Some(loader) = self.loaders.get(i) {
                loader.add_scaled(row, coefficients, loader.one);
            }
            plan.forward(row, None);
        }
    }

    /// Adds coefficients of `width` words to every prime's row, one limb of them all at a time.
    fn add_wide(&self, width: usize, rows: &mut [Line], words: &[u64]) {
        let (bits, mut limbs) = (limb_bits(&self.plans), Rows::scratch(self.row_lines));
        for (i, places) in self.limb_places.iter().enumerate() {
            let (word, shift) = (i * bits / 64, i * bits % 64);
            for (j, limb) in limbs.lanes_mut::<u64>()[..self.n].iter_mut().enumerate() {
                *limb = words[j * width + word] >> shift & u64::MAX >> (64 - bits);
            }
            for ((plan, row), &place) in self.rows().zip(places) {
                plan.modulus.add_scaled(&mut rows[row], &limbs, place);
            }
        }
    }

    /// The inverse of `forward`, unless the ring is `direct`. It overwrites `rows`.
    pub fn inverse(&self, q: &WideModulus, coefficients: &mut [Line], rows: &mut [Line]) {
        // Garner's method turns the residues into digits whose places are 1, p0, p0 p1 and so on.
        for ((plan, place), factors) in self.rows().zip(&self.garner) {
            let (digits, row) = rows[..place.end].split_at_mut(place.start);
            let (modulus, own) = (&plan.modulus, factors[factors.len() - 1]);
            plan.inverse(row, None);
            // An exact product may be negative, so half the primes' product is added to it.
            let offset = if self.is_auxiliary {
                modulus.times(modulus.q / 2, own)
            } else {
                0
            };
            modulus.scale(row, own, offset);
            for ((_, place), &factor) in self.rows().zip(&factors[..factors.len() - 1]) {
                modulus.add_scaled(row, &digits[place], factor);
            }
        }
        match &self.places {
            Places::Word(word, places) => {
                word.scale(
                    coefficients,
                    Factor::default(),
                    word.difference(0, self.offset[0]),
                );
                for ((_, place), &factor) in self.rows().zip(places) {
                    word.add_scaled(coefficients, &rows[place], factor);
                }
            }
            Places::Wide(places) => {
                let (digits, width) = (cast_slice::<_, u64>(rows), q.words());
                for j in 0..self.n {
                    let out = &mut cast_slice_mut(coefficients)[j * width..][..width];
                    q.combine(
                        out,
                        (0..places.len()).map(|i| digits[8 * i * self.row_lines + j]),
                        places,
                    );
                    q.subtract(out, &self.offset, !0);
                }
            }
        }
    }
}

/// The widest limb that divides a word and fits the lanes of every prime.
fn limb_bits(plans: &[Plan]) -> usize {
    let is_full = |plan: &Plan| plan.modulus.width == Width::Bits64;
    if plans.iter().all(is_full) { 64 } else { 32 }
}

fn limb_places(plans: &[Plan], q_bits: usize) -> Vec<Vec<Factor>> {
    let bits = limb_bits(plans);
    let place = |q: &Modulus, limb: usize| q.factor(q.power(2, (limb * bits) as u64));
    (0..)
        .take_while(|limb| limb * bits < q_bits)
        .map(|limb| Vec::from_iter(plans.iter().map(|plan| place(&plan.modulus, limb))))
        .collect()
}

/// With `P_j` the product of the first `j` primes: `-P_j / P_i` for each `j < i`, then `1 / P_i`.
fn garner_factors(modulus: &Modulus, earlier: &[u64]) -> Vec<Factor> {
    let mut places = alloc::vec![1];
    for (j, &prime) in earlier.iter().enumerate() {
        places.push(modulus.product(places[j], prime));
    }
    let inverse = modulus.power(places[earlier.len()], modulus.q - 2);
    let negated = places[..earlier.len()]
        .iter()
        .map(|&place| modulus.product(place, modulus.q - inverse));
    negated
        .chain([inverse])
        .map(|value| modulus.factor(value))
        .collect()
}

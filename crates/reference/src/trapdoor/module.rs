//! Micciancio and Peikert's sampler of any rank, with tags and extensions, on plain integer matrices.
//!
//! It takes no FFT, and factors the whole covariance at once. q is a prime below 2^31.

use super::{Draws, ETA, Sampler, Secret};

/// An error to plant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The perturbation's top is independent of the rest.
    NoTermBetweenTopAndLow,
    /// Only pairs of rows of T are correlated, as if it were `d` trapdoors of rank 1.
    NoTermBetweenPairs,
    DiagonalCovariance,
    TagLeftOut,
    TagNotInverted,
    /// A delegated trapdoor keeps its parent's s.
    ParentsWidth,
    SharedPerturbation,
}

/// Rows of integers.
#[derive(Clone)]
pub struct Dense(Vec<Vec<i64>>);

impl Dense {
    /// What a matrix of polynomials modulo x^n + 1 does to coefficients. Its own go row by row.
    pub fn new(coefficients: &[i64], rows: usize, n: usize) -> Self {
        let row = |polynomials: &[i64], i: usize| {
            let entry = |f: &[i64], j: usize| if j <= i { f[i - j] } else { -f[n + i - j] };
            polynomials
                .chunks(n)
                .flat_map(|f| (0..n).map(move |j| entry(f, j)))
                .collect()
        };
        let rows = coefficients.chunks(coefficients.len() / rows);
        Self(
            rows.flat_map(|polynomials| (0..n).map(move |i| row(polynomials, i)))
                .collect(),
        )
    }

    fn times(&self, x: &[i64]) -> Vec<i128> {
        let entry = |row: &Vec<i64>| {
            row.iter()
                .zip(x)
                .map(|(&a, &x)| i128::from(a) * i128::from(x))
                .sum()
        };
        self.0.iter().map(entry).collect()
    }

    fn times_modulo(&self, x: &[i64], q: i64) -> Vec<i64> {
        self.times(x)
            .iter()
            .map(|y| y.rem_euclid(q.into()) as i64)
            .collect()
    }

    /// The x with `self x = y`, by elimination.
    fn solve(&self, y: &[i64], q: i64) -> Vec<i64> {
        let mut rows = Vec::from_iter(
            self.0
                .iter()
                .zip(y)
                .map(|(row, &y)| [&row[..], &[y]].concat()),
        );
        for j in 0..y.len() {
            let pivot = (j..y.len())
                .find(|&i| rows[i][j] % q != 0)
                .expect("it is invertible");
            rows.swap(j, pivot);
            // Fermat's theorem.
            let power = |power: i64, bit: u32| {
                power * power % q * [1, rows[j][j]][(q - 2) as usize >> bit & 1] % q
            };
            let inverse = (0..31).rev().fold(1, power);
            let pivot = Vec::from_iter(rows[j].iter().map(|x| x * inverse % q));
            for row in &mut rows {
                *row = Vec::from_iter(row.iter().zip(&pivot).map(|(x, p)| (x - row[j] * p) % q));
            }
            rows[j] = pivot;
        }
        rows.iter().map(|row| row[y.len()].rem_euclid(q)).collect()
    }
}

/// \[A0 | H G - A0 T | B\].
pub struct Module {
    pub sampler: Sampler,
    pub mistake: Option<Mistake>,
    pub secret: Secret,
    pub sigma: f64,
    pub tag: Option<Dense>,
    pub extension: Option<Dense>,
    a0: Dense,
    t: Dense,
}

impl Module {
    /// At the least s that T fits. `t` has T's coefficients, row by row.
    pub fn new(sampler: Sampler, a0: Dense, t: &[i64], n: usize) -> Self {
        let rows = a0.0[0].len() / n;
        let secret = Secret::new(t, rows, n);
        let sigma = secret.least_sigma(sampler.alpha()).ceil();
        Self {
            sampler,
            mistake: None,
            secret,
            sigma,
            tag: None,
            extension: None,
            a0,
            t: Dense::new(t, rows, n),
        }
    }

    /// The rows and columns of T, as integers.
    fn shape(&self) -> (usize, usize) {
        (self.t.0.len(), self.t.0[0].len())
    }

    /// `A0 (x_top - T x_low) + H G x_low + B x_B`.
    pub fn apply(&self, x: &[i64]) -> Vec<i64> {
        let (q, n, (rows, columns)) = (self.sampler.q, self.secret.n, self.shape());
        let (low, rest) = x[rows..].split_at(columns);
        let top = Vec::from_iter(
            x.iter()
                .zip(self.t.times_modulo(low, q))
                .map(|(x, y)| x - y),
        );
        let powers = |row: &[i64], j: usize| {
            row.chunks(n)
                .rfold(0, |sum, digit| (sum * self.sampler.base + digit[j]) % q)
        };
        let g = Vec::from_iter(
            low.chunks(self.sampler.k() * n)
                .flat_map(|row| (0..n).map(move |j| powers(row, j))),
        );
        let mut terms = vec![self.a0.times_modulo(&top, q)];
        terms.extend(self.extension.iter().map(|b| b.times_modulo(rest, q)));
        terms.push(
            self.tag
                .as_ref()
                .map_or(g.clone(), |h| h.times_modulo(&g, q)),
        );
        (0..g.len())
            .map(|i| terms.iter().map(|term| term[i]).sum::<i64>().rem_euclid(q))
            .collect()
    }

    /// The lower triangular L with `L Lᵀ = (s² - η²) I - α² [T; I] [T; I]ᵀ`. A negative pivot counts as zero.
    pub fn root(&self) -> Vec<Vec<f64>> {
        let (n, (rows, columns)) = (self.secret.n, self.shape());
        let unit = |i: usize| Vec::from_iter((0..columns).map(|j| i64::from(i == j)));
        let r = Dense(
            self.t
                .0
                .iter()
                .cloned()
                .chain((0..columns).map(unit))
                .collect(),
        );
        let is_dropped = |i: usize, j: usize| match self.mistake {
            Some(Mistake::NoTermBetweenTopAndLow) => (i < rows) != (j < rows),
            Some(Mistake::NoTermBetweenPairs) => i < rows && i / (2 * n) != j / (2 * n),
            Some(Mistake::DiagonalCovariance) => i != j,
            _ => false,
        };
        let mut root: Vec<Vec<f64>> = Vec::new();
        for (i, r_i) in r.0.iter().enumerate() {
            let mut row: Vec<f64> = Vec::new();
            for (j, &product) in r.times(r_i)[..=i].iter().enumerate() {
                let entry = if is_dropped(i, j) {
                    0.0
                } else {
                    -self.sampler.alpha().powi(2) * product as f64
                };
                let rest = entry - super::scores::dot(&row, root.get(j).unwrap_or(&row));
                row.push(match root.get(j) {
                    None => (rest + self.sigma * self.sigma - ETA * ETA).max(0.0).sqrt(),
                    Some(above) if above[j] == 0.0 => 0.0,
                    Some(above) => rest / above[j],
                });
            }
            root.push(row);
        }
        root
    }

    /// A preimage of each column.
    pub fn preimages(
        &self,
        targets: &[Vec<i64>],
        root: &[Vec<f64>],
        draws: &mut Draws,
    ) -> Vec<Vec<i64>> {
        let mut p = Vec::new();
        let sample = |u: &Vec<i64>| {
            if p.is_empty() || self.mistake != Some(Mistake::SharedPerturbation) {
                let normals = Vec::from_iter(root.iter().map(|_| draws.normal()));
                p = root
                    .iter()
                    .map(|row| draws.integer(ETA, super::scores::dot(row, &normals)))
                    .collect();
                let added = self.extension.as_ref().map_or(0, |b| b.0[0].len());
                p.extend((0..added).map(|_| draws.integer(self.sigma, 0.0)));
            }
            self.complete(&p, u, draws)
        };
        targets.iter().map(sample).collect()
    }

    /// `x = p + (T t; t; 0)`, where `t = SampleG(H⁻¹ (u - A p))`.
    fn complete(&self, p: &[i64], u: &[i64], draws: &mut Draws) -> Vec<i64> {
        let (q, n, k) = (self.sampler.q, self.secret.n, self.sampler.k());
        let v = Vec::from_iter(
            u.iter()
                .zip(self.apply(p))
                .map(|(u, image)| (u - image).rem_euclid(q)),
        );
        let v = match (&self.tag, self.mistake) {
            (None, _) | (_, Some(Mistake::TagLeftOut)) => v,
            (Some(h), Some(Mistake::TagNotInverted)) => h.times_modulo(&v, q),
            (Some(h), _) => h.solve(&v, q),
        };
        let digits = Vec::from_iter(v.iter().map(|&v| self.sampler.sample_gadget(v, draws)));
        let t = Vec::from_iter(
            digits
                .chunks(n)
                .flat_map(|row| (0..k).flat_map(move |i| row.iter().map(move |t| t[i]))),
        );
        let step = self
            .t
            .times(&t)
            .into_iter()
            .map(|x| x as i64)
            .chain(t.iter().copied());
        p.iter()
            .zip(step.chain(std::iter::repeat(0)))
            .map(|(p, step)| p + step)
            .collect()
    }

    /// The trapdoor of \[A | B\], where `targets` are the columns of G - B.
    pub fn delegate(&self, targets: &[Vec<i64>], draws: &mut Draws) -> Self {
        let (n, columns) = (self.secret.n, self.preimages(targets, &self.root(), draws));
        let len = columns[0].len();
        let rows =
            (0..len / n).flat_map(|row| columns.iter().flat_map(move |x| &x[row * n..][..n]));
        let images = Vec::from_iter(
            (0..len).map(|j| self.apply(&Vec::from_iter((0..len).map(|i| i64::from(i == j))))),
        );
        let a = Dense(
            (0..self.a0.0.len())
                .map(|i| images.iter().map(|image| image[i]).collect())
                .collect(),
        );
        let mut child = Self::new(self.sampler, a, &Vec::from_iter(rows.copied()), n);
        if self.mistake == Some(Mistake::ParentsWidth) {
            child.sigma = self.sigma;
        }
        child
    }
}

//! Whether samples are spherical, and independent of T.

use super::Secret;
use super::fourier::{Values, inverse};

/// Named statistics. For a correct sampler, each is the largest size among some standard normals.
#[derive(Debug)]
pub struct Scores(pub Vec<(&'static str, f64)>);

impl Scores {
    const THRESHOLD: f64 = 6.0;

    /// Whether all are within the threshold.
    pub fn pass(&self) -> bool {
        self.0.iter().all(|&(_, score)| score <= Self::THRESHOLD)
    }

    /// Whether any is past the threshold. NaN neither passes nor fails.
    pub fn fail(&self) -> bool {
        self.0.iter().any(|&(_, score)| score > Self::THRESHOLD)
    }
}

/// Judges centred preimages of fresh uniform targets, each with a polynomial for every row and column of
/// T, or more.
pub fn preimage_scores(preimages: &[Vec<i64>], secret: &Secret, sigma: f64) -> Scores {
    let (n, x) = (secret.n, normalised(preimages, sigma));
    let top = secret.rows.len() * n;
    // A leak of T shows in T* x_top.
    let y: Vec<_> = x.iter().map(|x| secret.adjoint_times(&x[..top])).collect();
    let both = || x.iter().zip(&y);

    let of_row = |row: &Vec<Values>| gram(&Vec::from_iter(row.iter().flat_map(|f| inverse(f))), n);
    let of_rows = Vec::from_iter(secret.rows.iter().map(of_row));
    let gram_of_y = |i: usize| n as f64 * of_rows.iter().map(|gram| gram[i]).sum::<f64>();
    let sums = both().map(|(x, y)| {
        x.chunks(n)
            .chain(y.chunks(n))
            .map(|f| f.iter().sum())
            .collect()
    });
    Scores(vec![
        ("mean", mean_score(sums, |_| 0.0)),
        ("blocks", identity_score(&x, n)),
        (
            "cross",
            mean_score(both().map(|(x, y)| vec![dot(y, &x[top..])]), |_| 0.0),
        ),
        ("gram", mean_score(y.iter().map(|y| gram(y, n)), gram_of_y)),
        ("sphere", sphere_score(&x, top)),
    ])
}

/// Judges the two columns of each of many preimages: as [`preimage_scores`] does, and for independence.
pub fn column_scores(pairs: &[[Vec<i64>; 2]], secret: &Secret, sigma: f64) -> Scores {
    let mut scores = preimage_scores(pairs.as_flattened(), secret, sigma);
    let products = pairs
        .iter()
        .map(|pair| normalised(pair, sigma))
        .map(|x| vec![dot(&x[0], &x[1])]);
    scores
        .0
        .push(("between columns", mean_score(products, |_| 0.0)));
    scores
}

/// Judges outputs of SampleG, each `k` integers.
pub fn gadget_scores(samples: &[Vec<i64>], alpha: f64) -> Scores {
    let t = normalised(samples, alpha);
    Scores(vec![
        ("mean", mean_score(t.iter().cloned(), |_| 0.0)),
        ("covariance", identity_score(&t, 1)),
    ])
}

fn normalised(samples: &[Vec<i64>], sigma: f64) -> Vec<Vec<f64>> {
    samples
        .iter()
        .map(|x| x.iter().map(|&c| c as f64 / sigma).collect())
        .collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The inner product of each pair of runs of `n` coefficients.
fn gram(x: &[f64], n: usize) -> Vec<f64> {
    x.chunks(n)
        .flat_map(|a| x.chunks(n).map(move |b| dot(a, b)))
        .collect()
}

/// How far the mean of `gram` is from `n I`.
fn identity_score(samples: &[Vec<f64>], n: usize) -> f64 {
    let size = samples[0].len() / n;
    mean_score(samples.iter().map(|x| gram(x, n)), |i| {
        if i / size == i % size { n as f64 } else { 0.0 }
    })
}

/// The largest t-statistic among the columns.
pub fn mean_score(rows: impl Iterator<Item = Vec<f64>>, expected: impl Fn(usize) -> f64) -> f64 {
    let (mut moments, mut count) = (Vec::new(), 0.0);
    for row in rows {
        moments.resize(row.len(), (0.0, 0.0));
        for (i, (sum, squares)) in moments.iter_mut().enumerate() {
            let error = row[i] - expected(i);
            *sum += error;
            *squares += error * error;
        }
        count += 1.0;
    }
    let scores = moments
        .iter()
        .map(|(sum, squares)| (sum / (squares - sum * sum / count).sqrt()).abs());
    scores.max_by(f64::total_cmp).expect("there are samples")
}

/// The U-statistic of `|covariance - I|²` on the first `d` coordinates: the sum, over pairs of
/// different samples, of the inner product of their `x x* - I`.
pub fn sphere_score(samples: &[Vec<f64>], d: usize) -> f64 {
    let (mut total, mut with_itself) = (vec![0.0; d * d], 0.0);
    for x in samples.iter().map(|x| &x[..d]) {
        for (i, row) in total.chunks_mut(d).enumerate() {
            row.iter_mut()
                .zip(x)
                .for_each(|(entry, other)| *entry += x[i] * other);
            row[i] -= 1.0;
        }
        with_itself += dot(x, x) * (dot(x, x) - 2.0) + d as f64;
    }
    let (count, d) = (samples.len() as f64, d as f64);
    ((dot(&total, &total) - with_itself) / 2.0 / (count * (count - 1.0) * d * (d + 1.0)).sqrt())
        .abs()
}

//! Whether samples are spherical, and independent of T.

use super::Secret;
use super::fourier::inverse;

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

/// Judges centred preimages of fresh uniform targets, each `k + 2` polynomials or more.
pub fn preimage_scores(preimages: &[Vec<i64>], secret: &Secret, sigma: f64) -> Scores {
    let (n, x) = (secret.n, normalised(preimages, sigma));
    // A leak of T shows in T* x_top.
    let y: Vec<_> = x
        .iter()
        .map(|x| secret.adjoint_times(&x[..2 * n]))
        .collect();
    let both = || x.iter().zip(&y);

    let [of_e, of_r] = secret
        .rows
        .each_ref()
        .map(|row| gram(&row.iter().flat_map(|f| inverse(f)).collect::<Vec<_>>(), n));
    let gram_of_y: Vec<_> = of_e
        .iter()
        .zip(of_r)
        .map(|(e, r)| n as f64 * (e + r))
        .collect();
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
            mean_score(both().map(|(x, y)| vec![dot(y, &x[2 * n..])]), |_| 0.0),
        ),
        (
            "gram",
            mean_score(y.iter().map(|y| gram(y, n)), |i| gram_of_y[i]),
        ),
        ("sphere", sphere_score(&x, 2 * n)),
    ])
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

//! Whether signatures are spherical with deviation σ, as seen by one who holds the basis.

use super::Signer;
use super::basis::spectrum;
use crate::trapdoor::Scores;
use crate::trapdoor::fourier::{Values, adjoint, inner_product};
use crate::trapdoor::scores::{dot, mean_score, sphere_score};

/// Enough signatures to show an error of 1% in the widths, or of 0.02 in the centres.
pub const SCORED_SIGNATURES: usize = 600;
/// How many consecutive Gram-Schmidt directions have their whole covariance judged.
const NEIGHBOURS: usize = 64;

/// Judges vectors `s₁ ‖ s₂` that were made with the basis of `signer`.
pub fn signature_scores(signer: &Signer, vectors: &[Vec<i64>]) -> Scores {
    let sigma = signer.parameters.sigma;
    // Independent standard normals, if the signatures are right.
    let along = |s: &Vec<i64>| Vec::from_iter(signer.project(s).iter().map(|p| p.0 / sigma));
    let y: Vec<_> = vectors.iter().map(along).collect();
    let norms = signer.gram_schmidt_norms();
    let (count, size) = (y.len(), norms.len());

    let mean_norm = norms.iter().sum::<f64>() / size as f64;
    let trend = |y: &[f64]| {
        let terms = y
            .iter()
            .zip(&norms)
            .map(|(y, norm)| y * y * (norm - mean_norm));
        terms.sum()
    };
    let centred = |statistic: &dyn Fn(&[f64]) -> f64| {
        mean_score(y.iter().map(|y| vec![statistic(y)]), |_| 0.0)
    };
    let widths = (0..size).map(|i| chi_square_score(y.iter().map(|y| y[i] * y[i]).sum(), count));
    let neighbours = (0..size).step_by(NEIGHBOURS).map(|start| {
        let block = y.iter().map(|y| y[start..][..NEIGHBOURS].to_vec());
        sphere_score(&Vec::from_iter(block), NEIGHBOURS)
    });
    Scores(vec![
        (
            "deviation",
            chi_square_score(y.iter().map(|y| dot(y, y)).sum(), count * size),
        ),
        ("each width", largest(widths)),
        ("width against norm", centred(&trend)),
        ("centre", centred(&|y| y.iter().sum())),
        ("each centre", mean_score(y.iter().cloned(), |_| 0.0)),
        ("neighbours", largest(neighbours)),
        ("basis", basis_score(signer, vectors)),
    ])
}

fn largest(scores: impl Iterator<Item = f64>) -> f64 {
    scores.max_by(f64::total_cmp).expect("there are directions")
}

/// Wilson and Hilferty's normal approximation, for a sum of squared standard normals.
fn chi_square_score(sum: f64, terms: usize) -> f64 {
    let variance = 2.0 / (9.0 * terms as f64);
    ((sum / terms as f64).cbrt() - 1.0 + variance).abs() / variance.sqrt()
}

/// Compares the Gram matrix of `s B*` with that of B. It spans the halves of the tree, which no
/// run of neighbours does.
fn basis_score(signer: &Signer, vectors: &[Vec<i64>]) -> f64 {
    let (n, sigma) = (signer.parameters.n, signer.parameters.sigma);
    let hermitian = |a: &[Values], b: &[Values]| {
        inner_product(a, &Vec::from_iter(b.iter().map(|f| adjoint(f))))
    };
    let gram = |rows: [&[Values]; 2]| {
        let entry = |(i, j): (usize, usize)| {
            hermitian(rows[i], rows[j])
                .iter()
                .map(|c| c.re)
                .sum::<f64>()
        };
        [(0, 0), (0, 1), (1, 1)].map(entry).to_vec()
    };
    let expected = gram([&signer.rows[0], &signer.rows[1]]);
    let observed = vectors.iter().map(|s| {
        let s = [spectrum(&s[..n]), spectrum(&s[n..])];
        let [first, second] = signer.rows.each_ref().map(|row| [hermitian(&s, row)]);
        gram([&first, &second])
    });
    mean_score(observed, |i| n as f64 * sigma * sigma * expected[i])
}

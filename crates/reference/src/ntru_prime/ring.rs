//! Arithmetic in (Z/m)\[x\]/(x^p − x − 1), for m = q and m = 3.
//!
//! An element is its p coefficients, lowest first. Results lie between ±(m − 1)/2.

/// The representative of `x` modulo an odd `m` that is nearest to zero.
pub fn centre(x: i32, m: i32) -> i32 {
    (x + m / 2).rem_euclid(m) - m / 2
}

/// `factor` times `a`, modulo `m`. A factor of 1 only reduces.
pub fn scale(a: &[i32], factor: i32, m: i32) -> Vec<i32> {
    a.iter().map(|&x| centre(x * factor, m)).collect()
}

/// The product modulo `m`.
pub fn multiply(a: &[i32], b: &[i32], m: i32) -> Vec<i32> {
    let p = a.len();
    assert_eq!(b.len(), p);
    let mut product = vec![0i64; 2 * p];
    for (i, &x) in a.iter().enumerate() {
        for (sum, &y) in product[i..].iter_mut().zip(b) {
            *sum += i64::from(x) * i64::from(y);
        }
    }
    // x^p = x + 1.
    for i in (p..2 * p - 1).rev() {
        product[i - p] += product[i];
        product[i - p + 1] += product[i];
    }
    let reduce = |&x: &i64| centre((x % i64::from(m)) as i32, m);
    product[..p].iter().map(reduce).collect()
}

/// The inverse modulo a prime `m`, if there is one, by Euclid's algorithm.
pub fn invert(a: &[i32], m: i32) -> Option<Vec<i32>> {
    let p = a.len();
    let mut modulus = vec![0; p + 1];
    (modulus[0], modulus[1], modulus[p]) = (-1, -1, 1);
    // Each pair is a remainder, and the multiplier of `a` that gives it.
    let mut high = (modulus, Vec::new());
    let mut low = (trimmed(scale(a, 1, m)), vec![1]);
    while let Some(&lead) = low.0.last() {
        let lead_inverse = invert_scalar(lead, m);
        while high.0.len() >= low.0.len() {
            let shift = high.0.len() - low.0.len();
            let factor = centre(high.0[high.0.len() - 1] * lead_inverse, m);
            high.0 = subtract_multiple(high.0, &low.0, factor, shift, m);
            high.1 = subtract_multiple(high.1, &low.1, factor, shift, m);
        }
        std::mem::swap(&mut high, &mut low);
    }
    let (divisor, mut multiplier) = high;
    multiplier.resize(p, 0);
    (divisor.len() == 1).then(|| scale(&multiplier, invert_scalar(divisor[0], m), m))
}

/// a − factor·x^shift·b, for polynomials with no leading zeros.
fn subtract_multiple(mut a: Vec<i32>, b: &[i32], factor: i32, shift: usize, m: i32) -> Vec<i32> {
    a.resize(a.len().max(b.len() + shift), 0);
    for (x, &y) in a[shift..].iter_mut().zip(b) {
        *x = (*x - factor * y) % m;
    }
    trimmed(a)
}

fn trimmed(mut a: Vec<i32>) -> Vec<i32> {
    while a.last() == Some(&0) {
        a.pop();
    }
    a
}

/// The inverse of a non-zero `x` modulo a prime `m`: x^(m − 2).
pub fn invert_scalar(x: i32, m: i32) -> i32 {
    let mut power = 1;
    for bit in (0..=(m - 2).ilog2()).rev() {
        power = power * power % m;
        if ((m - 2) >> bit) & 1 == 1 {
            power = power * x % m;
        }
    }
    centre(power, m)
}

/// Round: each coefficient goes to the nearest multiple of 3.
pub fn round(a: &[i32]) -> Vec<i32> {
    a.iter().map(|&x| x - centre(x, 3)).collect()
}

/// The number of non-zero coefficients.
pub fn weight(a: &[i32]) -> usize {
    a.iter().filter(|&&x| x != 0).count()
}

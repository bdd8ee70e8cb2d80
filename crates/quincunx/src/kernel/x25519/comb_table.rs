//! The comb's 64 points, which take 7.5 KiB. The compiler derives them.

use super::field::{P, Rows};
use super::radix51::Radix51;

pub const BLOCKS: usize = 8;
pub const ENTRIES: usize = 8;

/// RFC 7748, section 4.1: -121665 / 121666.
const D: Radix51 = product(
    &difference(&Radix51::ZERO, &Radix51::small(121665)),
    &Radix51::small(121666).slow_inverse(),
);
pub const TWO_D: Radix51 = sum(&D, &D);

/// The base point, from the same section: y is 4 / 5.
const BASE: Point = {
    let x = Radix51::from_words([
        0xc9562d608f25d51a,
        0x692cc7609525a7b2,
        0xc0a4e231fdd6dc5c,
        0x216936d3cd6e53fe,
    ]);
    let y = product(&Radix51::small(4), &Radix51::small(5).slow_inverse());
    [x, y, Radix51::ONE, product(&x, &y)]
};

/// Lane `block` of entry `e` is 2^(32 block) (2^24 ± 2^16 ± 2^8 ± 1) times the base point, where
/// the bits of `e` are the signs. It is stored as (y + x) / 2, (y - x) / 2 and d x y.
pub static TABLE: [[Rows; 3]; ENTRIES] = {
    const COUNT: usize = BLOCKS * ENTRIES;
    // One inversion serves all: `before[i]` is the product of the earlier denominators.
    let mut before = [Radix51::ONE; COUNT + 1];
    let mut i = 0;
    while i < COUNT {
        let [_, _, z, _] = &POINTS[i];
        before[i + 1] = product(&before[i], &sum(z, z));
        i += 1;
    }
    let mut inverse = before[COUNT].slow_inverse();
    let mut table = [[Rows::ZERO; 3]; ENTRIES];
    while i > 0 {
        i -= 1;
        let [x, y, z, t] = &POINTS[i];
        let over_two_z = product(&inverse, &before[i]);
        inverse = product(&inverse, &sum(z, z));
        let dxy = product(&product(t, &TWO_D), &over_two_z).canonical();
        // So p - d x y needs no borrow.
        assert!(dxy.0[0] <= P[0]);
        let (entry, block) = (&mut table[i % ENTRIES], i / ENTRIES);
        entry[0].set_lane(block, &product(&sum(y, x), &over_two_z));
        entry[1].set_lane(block, &product(&difference(y, x), &over_two_z));
        entry[2].set_lane(block, &dxy);
    }
    table
};

/// X, Y, Z and T.
type Point = [Radix51; 4];

/// The entries, block by block.
const POINTS: [Point; BLOCKS * ENTRIES] = {
    let mut points = [BASE; _];
    // 2^bit times the base point.
    let (mut power, mut bit) = (BASE, 0);
    let mut teeth = [BASE; 4];
    while bit <= 248 {
        if bit % 8 == 0 {
            teeth[bit / 8 % 4] = power;
        }
        if bit % 32 == 24 {
            // Each tooth doubles the number of entries so far.
            let first = bit / 32 * ENTRIES;
            points[first] = teeth[3];
            let mut entry = 1;
            while entry < ENTRIES {
                let tooth = entry.ilog2() as usize;
                let ([x, y, z, t], twin) = (teeth[tooth], first + entry - (1 << tooth));
                let negative = [
                    difference(&Radix51::ZERO, &x),
                    y,
                    z,
                    difference(&Radix51::ZERO, &t),
                ];
                points[first + entry] = add(&points[twin], &teeth[tooth]);
                points[twin] = add(&points[twin], &negative);
                entry += 1;
            }
        }
        power = add(&power, &power);
        bit += 1;
    }
    points
};

/// RFC 8032, section 5.1.4. It also doubles.
const fn add([x1, y1, z1, t1]: &Point, [x2, y2, z2, t2]: &Point) -> Point {
    let a = product(&difference(y1, x1), &difference(y2, x2));
    let b = product(&sum(y1, x1), &sum(y2, x2));
    let c = product(&product(t1, &TWO_D), t2);
    let d = product(&sum(z1, z1), z2);
    let (e, f, g, h) = (
        difference(&b, &a),
        difference(&d, &c),
        sum(&d, &c),
        sum(&b, &a),
    );
    [
        product(&e, &f),
        product(&g, &h),
        product(&f, &g),
        product(&e, &h),
    ]
}

const fn sum(a: &Radix51, b: &Radix51) -> Radix51 {
    Radix51::carry_each(table!(i => a.0[i] + b.0[i]))
}

const fn difference(a: &Radix51, b: &Radix51) -> Radix51 {
    Radix51::carry_each(table!(i => a.0[i] + 2 * P[i] - b.0[i]))
}

const fn product(a: &Radix51, b: &Radix51) -> Radix51 {
    a.slow_product(b)
}

//! Every width that the scheme packs.

use super::*;

/// The bits in a field, and Algorithm 17's b: h, w₁ twice, t₁, s twice, t₀ and z twice.
const LAYOUTS: [(usize, Option<i32>); 9] = [
    (1, None),
    (4, None),
    (6, None),
    (10, None),
    (3, Some(2)),
    (4, Some(4)),
    (13, Some(1 << 12)),
    (18, Some(1 << 17)),
    (20, Some(1 << 19)),
];

#[test]
fn every_layout_packs_and_unpacks() {
    for (width, b) in LAYOUTS {
        let largest = (1 << width) - 1;
        for fields in inputs(0, largest) {
            let bytes = spec::simple_bit_pack(&[fields], largest);
            let poly = b.map_or(fields, |b| spec::bit_unpack(&bytes, largest - b, b)[0]);
            for kernels in tables() {
                let mut buffer = vec![0xa5; bytes.len() + 128];
                kernels.pack(&mut buffer[64..][..bytes.len()], &Poly(poly), b);
                assert_eq!(
                    buffer,
                    [&[0xa5; 64][..], &bytes, &[0xa5; 64]].concat(),
                    "{width} bits"
                );
                // h and w₁ are never unpacked.
                if width != 1 && width != 6 {
                    let mut out = Poly(STALE);
                    kernels.unpack(&mut out, &bytes, b);
                    assert_eq!(out.0, poly, "{width} bits");
                }
            }
        }
    }
}

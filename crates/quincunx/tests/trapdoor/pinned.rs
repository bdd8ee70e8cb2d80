//! Digests of this library's own output. They show that every back end agrees, and that nothing has drifted.

use super::support::seeded;
use quincunx::trapdoor::{Noise, Parameters};
use quincunx::{Poly, Ring, Trapdoor};

fn digest(elements: &[Poly]) -> String {
    hex::encode(
        &reference::sha3::sha3_256(&elements.iter().flat_map(Poly::to_bytes).collect::<Vec<_>>())
            [..16],
    )
}

#[test]
fn keys_and_preimages() {
    let cases = [
        (256, 134_215_681, Parameters::new(8)),
        (
            64,
            1_000_003,
            Parameters::new(10).with_noise(Noise::Binomial { eta: 4 }),
        ),
        (
            128,
            (1 << 61) - 1,
            Parameters::new(1 << 16).with_noise(Noise::Gaussian { sigma: 100.0 }),
        ),
    ];
    let digests = cases.map(|(n, q, parameters)| {
        let (ring, rng) = (Ring::new(n, q).unwrap(), &mut seeded(1));
        let trapdoor = Trapdoor::generate(&ring, &parameters, rng).unwrap();
        [
            trapdoor.public_row().elements(),
            trapdoor.preimage(&ring.uniform(rng), rng).unwrap(),
        ]
        .map(|elements| digest(&elements))
    });
    assert_eq!(
        digests,
        [
            [
                "cc252ee2a03459a254f2835feef403c5",
                "e5538bfa1a0343d3d78d6d9e1c33e85a"
            ],
            [
                "57d43fc18bcdf92b13ea1c04da69be68",
                "07374c4ac56629b320055869f88d95bc"
            ],
            [
                "a3afb72b514c67670f2413c4b404f08f",
                "961ede5e494d17956efd6775243f15b6"
            ]
        ]
    );
}

//! The stored ring elements, trapdoors and public rows.

use quincunx::trapdoor::PublicRow;
use quincunx::{Poly, Rng, Trapdoor};

use super::{Folder, RINGS, TRAPDOORS, ring};

#[test]
fn each_ring_element_gives_its_square() {
    for (name, degree, modulus) in RINGS {
        let count = Folder::check(name, |folder| {
            let bytes = folder.read("element");
            let element = ring(degree, modulus).poly_from_bytes(&bytes).unwrap();
            assert_eq!(element.to_bytes(), bytes);
            assert_eq!(
                (&element * &element).unwrap().to_bytes(),
                folder.read("square")
            );
        });
        assert_eq!(count, 2);
    }
}

#[test]
fn each_trapdoor_samples_preimages_under_its_row() {
    for name in TRAPDOORS {
        let count = Folder::check(name, |folder| {
            let trapdoor = Trapdoor::from_bytes(&folder.read("trapdoor")).unwrap();
            let row = PublicRow::from_bytes(&folder.read("public-row")).unwrap();
            assert!(trapdoor.to_bytes()[..] == folder.read("trapdoor"));
            assert!(row.to_bytes() == folder.read("public-row"));
            assert_eq!(trapdoor.public_row(), &row);

            let element = |bytes: &[u8]| row.ring().poly_from_bytes(bytes).unwrap();
            let (target, stored) = (element(&folder.read("target")), folder.read("preimage"));
            let stored: Vec<Poly> = stored
                .chunks(row.ring().encoded_len())
                .map(element)
                .collect();
            let fresh = trapdoor.preimage(&target, &mut Rng::from_seed(&[1; 32]));
            for x in [stored, fresh.unwrap()] {
                assert_eq!(row.apply(&x).unwrap(), target);
                assert!(x.iter().all(|x| x.max_norm().to_f64() < 7.0 * row.sigma()));
            }
        });
        assert_eq!(count, 4);
    }
}

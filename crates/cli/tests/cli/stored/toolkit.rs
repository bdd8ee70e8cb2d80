//! The stored ring elements, trapdoors and public rows.

use quincunx::trapdoor::{Options, PublicRow};
use quincunx::{NtruTrapdoor, Poly, Rng, Trapdoor};

use super::{Folder, MODULES, NTRU, RINGS, TRAPDOORS, ring};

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
            let (trapdoor, row) = open(folder);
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

#[test]
fn each_module_and_the_ntru_trapdoor_sample_preimages() {
    let rng = &mut Rng::from_seed(&[1; 32]);
    for name in MODULES {
        let count = Folder::check(name, |folder| {
            let (trapdoor, row) = open(folder);
            let x = trapdoor
                .preimage_matrix(row.matrix(), &Options::new(), rng)
                .unwrap();
            assert_eq!(&(row.matrix() * &x).unwrap(), row.matrix());
            assert!(x.max_norm().to_f64() < 7.0 * row.sigma());
        });
        assert_eq!(count, 2);
    }
    Folder::check(NTRU, |folder| {
        let trapdoor = NtruTrapdoor::from_bytes(&folder.read("trapdoor")).unwrap();
        assert!(trapdoor.to_bytes()[..] == folder.read("trapdoor"));
        let h = trapdoor.ring().poly_from_bytes(&folder.read("h")).unwrap();
        let [s1, s2] = trapdoor.preimage(&h, rng).unwrap();
        assert_eq!((s2 * &h + s1).unwrap(), h);
    });
}

fn open(folder: &Folder) -> (Trapdoor, PublicRow) {
    let trapdoor = Trapdoor::from_bytes(&folder.read("trapdoor")).unwrap();
    let row = PublicRow::from_bytes(&folder.read("public-row")).unwrap();
    assert!(trapdoor.to_bytes()[..] == folder.read("trapdoor"));
    assert!(row.to_bytes() == folder.read("public-row"));
    assert_eq!(trapdoor.public_row(), &row);
    (trapdoor, row)
}

//! The files in `tests/stored`, which every release must open and use.

mod encryption;
mod keys;
mod toolkit;
mod write;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use quincunx::ring::Natural;
use quincunx::{Algorithm, Ring};

const CONTEXT: &str = "stored";
const IDENTITY: &str = "alice@example.com";

/// Fields that end inside a byte, that fill a word, and that span several.
const RINGS: [(&str, usize, &str); 3] = [
    ("ring-13-bits", 4, "7681"),
    ("ring-64-bits", 8, "18446744073709551616"),
    (
        "ring-130-bits",
        8,
        "1361129467683753853853498429727072845819",
    ),
];

/// Each way to give the modulus, and each width of T's coefficients.
const TRAPDOORS: [&str; 3] = ["trapdoor-prime", "trapdoor-factors", "trapdoor-wide"];

/// Version 2 of the trapdoors' encodings: a module at degree 1, and a delegated trapdoor.
const MODULES: [&str; 2] = ["trapdoor-module", "trapdoor-delegated"];
const NTRU: &str = "trapdoor-ntru";
const ENCRYPTION: &str = "encryption";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")
}

fn ring(degree: usize, modulus: &str) -> Ring {
    Ring::with_modulus(degree, &modulus.parse::<Natural>().unwrap()).unwrap()
}

fn names_in(path: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    (entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())).collect()
}

/// Remembers which of its files no check has read.
struct Folder {
    path: PathBuf,
    unread: RefCell<BTreeSet<String>>,
}

impl Folder {
    /// Returns the number of files, all of which `check` must read.
    fn check(name: &str, check: impl FnOnce(&Self)) -> usize {
        println!("in {name}");
        let path = root().join(name);
        let names = names_in(&path);
        let (count, unread) = (names.len(), names.into());
        let folder = Self { path, unread };
        check(&folder);
        assert_eq!(folder.unread.take(), BTreeSet::new(), "unused in {name}");
        count
    }

    fn read(&self, name: &str) -> Vec<u8> {
        self.unread.borrow_mut().remove(name);
        fs::read(self.path.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn read_if_there(&self, name: &str) -> Option<Vec<u8>> {
        self.path.join(name).exists().then(|| self.read(name))
    }
}

#[test]
fn the_folders_are_those_of_every_algorithm_and_of_the_toolkit() {
    let algorithms = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    let expected = (algorithms
        .chain(TRAPDOORS)
        .chain(MODULES)
        .chain([NTRU, ENCRYPTION])
        .chain(RINGS.map(|ring| ring.0)))
    .chain([".gitattributes", "README.md", "message", "passphrase"]);
    assert_eq!(names_in(&root()), expected.map(String::from).collect());
}

//! Which parts of the proof have passed, and on what, so that a later run can skip them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use xtask_support::cpu;

use crate::{paths, shell};

/// The files that a part's outcome depends on.
#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    Everything,
    /// All but the docs, the benchmarks, the fuzz targets and the prover.
    Product,
}

impl Reads {
    fn includes(self, file: &str) -> bool {
        let folders = ["docs/", "bench/", "fuzz/", "crates/bounds/"];
        let is_aside =
            file.ends_with(".md") || folders.iter().any(|folder| file.starts_with(folder));
        self == Self::Everything || !is_aside
    }

    /// A digest of those files as they are now, of the compiler, of the CPU's back ends and of the
    /// variables that change what a task does.
    pub fn digest(self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        for file in paths::sources("")?
            .iter()
            .filter(|file| self.includes(file))
        {
            (file, fs::read(paths::root().join(file))?).hash(&mut hasher);
        }
        let mut settings = Vec::from_iter(env::vars_os());
        settings.retain(|(name, _)| {
            let name = name.to_string_lossy();
            name.starts_with("QUINCUNX_") || name.ends_with("RUSTFLAGS")
        });
        settings.sort();
        let compiler = shell::capture(&mut shell::command("rustc -vV"))?;
        (settings, compiler, cpu::backends()).hash(&mut hasher);
        Ok(hasher.finish())
    }
}

/// A folder with each part's log, and a file for each that passed.
pub struct Record(pub PathBuf);

impl Record {
    pub fn file(&self, part: &str, extension: &str) -> PathBuf {
        let words = Vec::from_iter(part.split(' ').filter(|word| !word.starts_with("--")));
        self.0.join(format!("{}.{extension}", words.join("-")))
    }

    /// How many seconds `part` took, if it passed on `digest`.
    pub fn seconds(&self, part: &str, digest: u64) -> Option<u64> {
        let text = fs::read_to_string(self.file(part, "passed")).ok()?;
        text.strip_prefix(&format!("{digest:x} "))?
            .trim()
            .parse()
            .ok()
    }

    pub fn note_pass(&self, part: &str, digest: u64, seconds: u64) -> Result<()> {
        let file = self.file(part, "passed");
        fs::write(&file, format!("{digest:x} {seconds}\n"))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

#[test]
fn a_pass_counts_for_its_own_part_and_digest_only() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record(folder.path().into());
    record.note_pass("test --full c", 0xab, 7).unwrap();
    assert_eq!(record.seconds("test --full c", 0xab), Some(7));
    assert_eq!(record.seconds("test --full c", 0xa), None);
    assert_eq!(record.seconds("test --full arm", 0xab), None);
}

#[test]
fn code_and_manifests_are_of_the_product_and_prose_is_not() {
    let files = [
        "Cargo.lock",
        "checks/src/main.rs",
        "README.md",
        "docs/speed.svg",
    ];
    let included = files.map(|file| Reads::Product.includes(file));
    assert_eq!(included, [true, true, false, false]);
}

//! Which parts of the proof have passed, and on what, so that a later run can skip them.

use std::collections::BTreeSet;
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
    /// All but the docs, the benchmarks and the fuzz targets.
    Product,
    /// Those and the README, both as they are and as they were last committed.
    Packages,
}

impl Reads {
    fn includes(self, file: &str) -> bool {
        let folders = ["docs/", "bench/", "fuzz/"];
        // The stopwatch is a member of the main workspace.
        let is_apart = folders.iter().any(|folder| file.starts_with(folder))
            && !file.starts_with("bench/stopwatch/");
        let is_aside = file.ends_with(".md") || is_apart;
        match self {
            Self::Everything => true,
            Self::Product => !is_aside,
            Self::Packages => !is_aside || file == "README.md",
        }
    }

    /// A digest of those files, of the vectors' names and sizes, of the compiler, of the CPU's back
    /// ends and of the variables that change what a task does.
    pub fn digest(self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        for file in paths::sources("")?
            .iter()
            .filter(|file| self.includes(file))
        {
            (file, fs::read(paths::root().join(file))?).hash(&mut hasher);
        }
        if self == Self::Packages {
            let tree =
                shell::capture(shell::command("git ls-tree -r HEAD").current_dir(paths::root()))?;
            let is_read = |line: &&str| {
                line.split_once('\t')
                    .is_some_and(|(_, file)| self.includes(file))
            };
            tree.lines()
                .filter(is_read)
                .for_each(|line| line.hash(&mut hasher));
        }
        // Without the folder this lists nothing, and the parts that need it say so.
        let mut find = shell::command("find -L");
        let vectors = find
            .arg(paths::vectors())
            .args(["-type", "f", "-printf", "%P %s\n"])
            .output()?
            .stdout;
        BTreeSet::from_iter(vectors.split(|&byte| byte == b'\n')).hash(&mut hasher);
        let mut settings = Vec::from_iter(env::vars_os());
        settings.retain(|(name, _)| {
            let name = name.to_string_lossy();
            name.starts_with("QUINCUNX_")
                || name.starts_with("CARGO_PROFILE_")
                || name.ends_with("RUSTFLAGS")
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

    /// Its log is about to be replaced.
    pub fn forget(&self, part: &str) -> Result<()> {
        Ok(fs::write(self.file(part, "passed"), "")?)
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

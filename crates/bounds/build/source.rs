//! A shipped file, on its way into the prover. Lines keep their numbers, so errors name real ones.

use std::path::Path;
use std::{env, fs};

const KERNELS: &str = "../quincunx/src/kernel";

#[derive(Clone)]
pub struct Source {
    name: &'static str,
    text: String,
}

impl Source {
    pub fn read(name: &'static str) -> Self {
        let path = Path::new(KERNELS).join(name);
        println!("cargo::rerun-if-changed={}", path.display());
        let text = fs::read_to_string(&path).expect("the library is beside this crate");
        // `include!` takes no inner comment, and forced inlining would only slow the build.
        let text = text
            .replace("//!", "//")
            .replace("#[inline(always)]", "#[inline]");
        Self { name, text }
    }

    /// Replaces each `old`, of which there must be one at least.
    pub fn with(mut self, old: &str, new: &str) -> Self {
        assert!(self.text.contains(old), "{} has no {old:?}", self.name);
        self.text = self.text.replace(old, new);
        self
    }

    /// Leaves out the items that begin with `starts`, with their comments and attributes.
    pub fn without(mut self, starts: &[&str]) -> Self {
        let mut lines = Vec::from_iter(self.text.lines());
        for start in starts {
            let found = lines.iter().position(|line| line.starts_with(start));
            let first = found.unwrap_or_else(|| panic!("{} has no item {start:?}", self.name));
            let is_last = |line: &&str| !line.starts_with(' ') && line.ends_with(['}', ';']);
            let last = first + lines[first..].iter().position(is_last).expect("items end");
            let is_attached = |line: &&&str| line.starts_with("///") || line.starts_with("#[");
            let attached = lines[..first].iter().rev().take_while(is_attached).count();
            lines[first - attached..=last].fill("");
        }
        self.text = lines.join("\n");
        self
    }

    /// The place of the line break before `start`.
    fn line(&self, start: &str) -> usize {
        let at = self.text.find(&format!("\n{start}"));
        at.unwrap_or_else(|| panic!("{} has no line {start:?}", self.name))
    }

    /// Leaves out the lines before the one that begins with `start`.
    pub fn from(mut self, start: &str) -> Self {
        let at = self.line(start);
        let blank = "\n".repeat(self.text[..at].matches('\n').count());
        self.text.replace_range(..at, &blank);
        self
    }

    /// Replaces all from the line that begins with `start` by `ending`.
    pub fn until(mut self, start: &str, ending: &str) -> Self {
        let at = self.line(start);
        self.text.replace_range(at + 1.., ending);
        self
    }

    /// Lets scalar code compile where `i16` and the like name `Int`s: casts become calls.
    pub fn on_unknowns(mut self) -> Self {
        for name in ["i16", "u16", "i32", "u32", "i64", "u64", "u128"] {
            let cast = format!(" as {name}");
            for (at, _) in self.text.match_indices(&cast) {
                // A method binds tighter than a sign does, and a cast does not.
                let is_in_name = |c: char| c.is_alphanumeric() || "_.".contains(c);
                let before = self.text[..at].trim_end_matches(is_in_name);
                assert!(
                    !before.ends_with(['-', '!']),
                    "{} casts after a sign",
                    self.name
                );
            }
            self.text = self.text.replace(&cast, &format!(".cast::<{name}>()"));
        }
        self.text = self.text.replace("[0; ", "[Int::ZERO; ");
        self
    }

    /// Lets the proofs call its functions.
    pub fn opened(self) -> Self {
        self.with("\nfn ", "\npub fn ")
    }

    pub fn write(self) {
        let name = self.name;
        self.write_as(name);
    }

    pub fn write_as(self, name: &str) {
        let path = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join(name);
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(&path, self.text))
            .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }
}

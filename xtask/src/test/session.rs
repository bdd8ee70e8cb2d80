//! What the steps of one run share: the tests' settings, and the list of what was skipped.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::paths;

#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    /// Emulated tests run a sample.
    Quick,
    /// The longest tests run too, emulators get all of NIST's cases, and nothing may be skipped.
    Full,
}

pub struct Session {
    pub thoroughness: Thoroughness,
    strict: bool,
    skipped: Vec<String>,
    /// The copy of the vectors that sampled tests read.
    sampled_vectors: Option<TempDir>,
    background: Vec<JoinHandle<Result<()>>>,
}

impl Session {
    pub fn new(thoroughness: Thoroughness) -> Self {
        let strict = thoroughness == Thoroughness::Full
            || env::var_os("QUINCUNX_STRICT").is_some_and(|value| value == "1")
            || env::var_os("CI").is_some();
        Self {
            thoroughness,
            strict,
            skipped: Vec::new(),
            sampled_vectors: None,
            background: Vec::new(),
        }
    }

    /// The environment of a test that runs on this CPU.
    pub fn native_variables(&self) -> Vec<(&'static str, OsString)> {
        let full = (self.thoroughness == Thoroughness::Full).then_some("QUINCUNX_TEST_FULL");
        self.variables(full, &paths::vectors())
    }

    /// The environment of a test that takes every vector, but leaves out the longest runs.
    pub fn ordinary_variables(&self) -> Vec<(&'static str, OsString)> {
        self.variables(None, &paths::vectors())
    }

    /// The environment of a test that runs a sample. Reading the whole files would be most of its work.
    pub fn sample_variables(&mut self) -> Result<Vec<(&'static str, OsString)>> {
        if self.sampled_vectors.is_none() && vectors_are_present().is_ok() {
            let folder = tempfile::tempdir()?;
            testdata::write_sample(&paths::vectors(), folder.path())
                .context("cannot make a sample of the vectors")?;
            self.sampled_vectors = Some(folder);
        }
        let folder = self.sampled_vectors.as_ref().map(TempDir::path);
        Ok(self.variables(
            Some("QUINCUNX_TEST_SAMPLE"),
            folder.unwrap_or(&paths::vectors()),
        ))
    }

    pub fn emulator_timeout(&self) -> Duration {
        Duration::from_secs(match self.thoroughness {
            Thoroughness::Quick => 45 * 60,
            Thoroughness::Full => 4 * 3600,
        })
    }

    fn variables(
        &self,
        effort: Option<&'static str>,
        vectors: &Path,
    ) -> Vec<(&'static str, OsString)> {
        let switches = effort
            .into_iter()
            .chain(self.strict.then_some("QUINCUNX_STRICT"));
        let mut variables: Vec<_> = switches.map(|name| (name, "1".into())).collect();
        variables.push(("QUINCUNX_VECTORS", vectors.into()));
        variables
    }

    /// The outcome of the set-up for `what`. If it failed, `what` is skipped, or a strict run fails.
    pub fn need<T>(&mut self, what: &str, set_up: Result<T>) -> Result<Option<T>> {
        match set_up {
            Err(error) if !self.strict => {
                self.note_skipped(what, &error);
                Ok(None)
            }
            outcome => outcome
                .map(Some)
                .with_context(|| format!("a strict run may not skip {what}")),
        }
    }

    /// Says that `what` is skipped, now and at the end of the run.
    pub fn note_skipped(&mut self, what: &str, cause: &anyhow::Error) {
        let notice = format!("SKIPPED {what}: {cause:#}");
        eprintln!("{notice}");
        self.skipped.push(notice);
    }

    /// Lets a long emulator run go on beside the later steps.
    pub fn in_background(&mut self, work: impl FnOnce() -> Result<()> + Send + 'static) {
        self.background.push(thread::spawn(work));
    }

    /// Waits for all that runs in the background, even after a failure, and reports on the run.
    pub fn finish(mut self, outcome: Result<()>) -> Result<()> {
        let join = |work: JoinHandle<Result<()>>| work.join().expect("an emulator run panicked");
        let outcomes: Vec<_> = self.background.drain(..).map(join).collect();
        outcome.and(outcomes.into_iter().collect::<Result<()>>())?;
        eprintln!("\nEvery test that ran passed.");
        for notice in &self.skipped {
            eprintln!("{notice}");
        }
        Ok(())
    }
}

pub fn vectors_are_present() -> Result<()> {
    let folder = paths::vectors();
    ensure!(
        folder.is_dir(),
        "there is no folder {} (set QUINCUNX_VECTORS)",
        folder.display()
    );
    Ok(())
}

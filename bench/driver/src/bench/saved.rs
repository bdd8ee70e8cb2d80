//! A run's raw figures, as a file from which every table and the chart can be made again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::times::Times;

#[derive(Default)]
pub struct Run {
    pub cpu: String,
    /// Why some back end or peer has no figures.
    pub absences: Vec<String>,
    pub times: Times,
}

impl Run {
    pub fn on_this_cpu() -> Self {
        Self {
            cpu: cpu_model().unwrap_or_else(|| "An unknown CPU".into()),
            ..Self::default()
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let run =
            json!({"cpu": self.cpu, "absences": self.absences, "times": self.times.to_json()});
        fs::write(path, format!("{run}\n"))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// The runs saved at `paths`, as one. A figure that several have gets all their rounds.
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let mut merged = Self::default();
        for path in paths {
            (merged.add(path)).with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(merged)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let mut run: Value = serde_json::from_str(&fs::read_to_string(path)?)?;
        let cpu = run["cpu"].as_str().context("expected a field `cpu`")?;
        ensure!(
            self.cpu.is_empty() || self.cpu == cpu,
            "it is from {cpu:?}; expected {:?}, like the runs before it",
            self.cpu
        );
        self.cpu = cpu.into();
        self.note(serde_json::from_value(run["absences"].take())?);
        self.times.add_json(run["times"].take())
    }

    pub fn note(&mut self, absences: Vec<String>) {
        self.absences.extend(absences);
        self.absences.sort();
        self.absences.dedup();
    }
}

fn cpu_model() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

#[test]
fn runs_of_one_cpu_merge_and_those_of_another_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [("a", 10.0), ("a", 30.0), ("b", 5.0)].map(|(cpu, ns)| {
        let (cpu, path) = (cpu.into(), folder.path().join(format!("{ns}")));
        let (absences, mut times) = (vec!["none".into()], Times::default());
        times.record(("avx2", "n", "op"), "default", ns as u64, vec![ns]);
        Run {
            cpu,
            absences,
            times,
        }
        .save(&path)
        .unwrap();
        path
    });
    let merged = Run::load(&runs[..2]).unwrap();
    assert_eq!(merged.times.ns("avx2", "n", "op"), Some(20.0));
    assert_eq!(merged.absences, ["none"]);
    assert!(Run::load(&runs).is_err());
}

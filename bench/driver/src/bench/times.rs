//! The times of all rounds, and their medians.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::scheme::{Peer, counterpart};

/// Our back ends, the fastest of each architecture first.
pub const BACKENDS: [&str; 5] = ["avx512", "avx2", "sve", "neon", "portable"];

/// Each build's nanoseconds, a value per round.
type Builds = BTreeMap<String, Vec<f64>>;

/// One figure of one back end or peer.
struct Series {
    who: String,
    name: String,
    op: String,
    builds: Builds,
}

/// Every figure, in the order in which it first came.
#[derive(Default)]
pub struct Times(Vec<Series>);

impl Times {
    /// Adds the JSON `lines` of one run.
    pub fn record(&mut self, who: &str, build: &str, lines: &str) -> Result<()> {
        for line in lines.lines() {
            let (name, op, ns) = parse(line)
                .with_context(|| format!("expected a name, an op and a positive ns in `{line}`"))?;
            self.rounds_of(who, build, &name, &op).push(ns);
        }
        Ok(())
    }

    /// One round of each `(who, name, op, ns)`.
    #[cfg(test)]
    pub fn of(figures: &[(&str, &str, &str, f64)]) -> Self {
        let mut times = Self::default();
        for &(who, name, op, ns) in figures {
            times.rounds_of(who, "default", name, op).push(ns);
        }
        times
    }

    fn rounds_of(&mut self, who: &str, build: &str, name: &str, op: &str) -> &mut Vec<f64> {
        let index = self.position(who, name, op).unwrap_or_else(|| {
            self.0.push(Series {
                who: who.into(),
                name: name.into(),
                op: op.into(),
                builds: Builds::new(),
            });
            self.0.len() - 1
        });
        self.0[index].builds.entry(build.into()).or_default()
    }

    pub fn to_json(&self) -> Value {
        let entry = |series: &Series| json!([series.who, series.name, series.op, series.builds]);
        self.0.iter().map(entry).collect()
    }

    pub fn add_json(&mut self, json: Value) -> Result<()> {
        let entries: Vec<(String, String, String, Builds)> = serde_json::from_value(json)?;
        for (who, name, op, builds) in entries {
            for (build, rounds) in builds {
                let is_sound = rounds.iter().all(|&ns| ns > 0.0);
                ensure!(is_sound, "expected positive times for {name} {op}");
                self.rounds_of(&who, &build, &name, &op).extend(rounds);
            }
        }
        Ok(())
    }

    /// Whether `who` has any figure.
    pub fn has(&self, who: &str) -> bool {
        self.0.iter().any(|series| series.who == who)
    }

    /// The fastest of our back ends that has figures.
    pub fn best_backend(&self) -> &'static str {
        let best = BACKENDS.into_iter().find(|who| self.has(who));
        best.unwrap_or("portable")
    }

    /// The time of `peer` over that of `backend`.
    pub fn speed_up(&self, backend: &str, peer: Peer, name: &str, op: &str) -> Option<f64> {
        Some(self.ns(peer.name, name, counterpart(op))? / self.ns(backend, name, op)?)
    }

    /// The median, over the rounds, of the first's time over the second's.
    pub fn paired_ratio(&self, pair: [&str; 2], name: &str, op: &str) -> Option<f64> {
        let [a, b] = pair.map(|who| self.0[self.position(who, name, op)?].builds.values().next());
        median(a?.iter().zip(b?).map(|(a, b)| a / b).collect())
    }

    /// The fewest and the most rounds that any figure has.
    pub fn rounds(&self) -> Option<(usize, usize)> {
        let counts = || self.0.iter().flat_map(|x| x.builds.values().map(Vec::len));
        counts().min().zip(counts().max())
    }

    /// The median time of the faster build.
    pub fn ns(&self, who: &str, name: &str, op: &str) -> Option<f64> {
        let builds = self.0[self.position(who, name, op)?].builds.values();
        builds
            .filter_map(|rounds| median(rounds.clone()))
            .reduce(f64::min)
    }

    /// The names that our fastest back end timed.
    pub fn names(&self) -> Vec<&str> {
        let (mut names, backend) = (Vec::new(), self.best_backend());
        for series in self.0.iter().filter(|series| series.who == backend) {
            if !names.contains(&&series.name[..]) {
                names.push(&series.name[..]);
            }
        }
        names
    }

    /// The operations that `who` timed under `name`.
    pub fn ops(&self, who: &str, name: &str) -> Vec<&str> {
        let wanted = |series: &&Series| series.who == who && series.name == name;
        self.0
            .iter()
            .filter(wanted)
            .map(|series| &series.op[..])
            .collect()
    }

    /// By what fraction a typical figure's slowest round exceeds its fastest.
    pub fn spread(&self) -> Option<f64> {
        let all = self.0.iter().flat_map(|series| series.builds.values());
        let spreads = all.filter(|rounds| rounds.len() > 1).filter_map(|rounds| {
            let extreme = |pick: fn(f64, f64) -> f64| rounds.iter().copied().reduce(pick);
            Some(extreme(f64::max)? / extreme(f64::min)? - 1.0)
        });
        median(spreads.collect())
    }

    fn position(&self, who: &str, name: &str, op: &str) -> Option<usize> {
        self.0
            .iter()
            .position(|series| series.who == who && series.name == name && series.op == op)
    }
}

fn parse(line: &str) -> Option<(String, String, f64)> {
    let figure: Value = serde_json::from_str(line).ok()?;
    let text = |field: &str| figure[field].as_str().map(String::from);
    let ns = figure["ns"].as_f64().filter(|&ns| ns > 0.0)?;
    Some((text("name")?, text("op")?, ns))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_the_median_of_the_faster_build() {
        let mut times = Times::default();
        for (build, rounds) in [("default", [1, 50, 60, 70]), ("native", [900, 30, 10, 20])] {
            for ns in rounds {
                let line = format!(r#"{{"name":"a","op":"b","ns":{ns}}}"#);
                times.record("peer", build, &line).unwrap();
            }
        }
        assert_eq!(times.ns("peer", "a", "b"), Some(25.0));
        assert_eq!(times.ns("other", "a", "b"), None);
        assert!(times.record("peer", "native", r#"{"name":"a"}"#).is_err());
    }
}

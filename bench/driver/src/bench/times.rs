//! The times of all turns, their medians and their ratios.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::ratio::{Ratio, quantile};
use super::scheme::{Peer, counterpart};

/// Our back ends, the fastest of each architecture first.
pub const BACKENDS: [&str; 5] = ["avx512", "avx2", "sve", "neon", "portable"];

/// A back end or peer, a name and an operation.
pub type Figure<'a> = (&'a str, &'a str, &'a str);

/// The nanoseconds of each turn, by the moment at which the heat began. Two sides have a moment
/// in common only if they took turns with each other.
type Rounds = BTreeMap<u64, Vec<f64>>;
type Builds = BTreeMap<String, Rounds>;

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
    /// One turn of each `(who, name, op, ns)`, all in one heat.
    #[cfg(test)]
    pub fn of(figures: &[(&str, &str, &str, f64)]) -> Self {
        let mut times = Self::default();
        for &(who, name, op, ns) in figures {
            times.record((who, name, op), "default", 0, vec![ns]);
        }
        times
    }

    /// Adds a side's `turns` in the heat that began at `stamp`.
    pub fn record(&mut self, (who, name, op): Figure, build: &str, stamp: u64, turns: Vec<f64>) {
        let index = self.position((who, name, op)).unwrap_or_else(|| {
            self.0.push(Series {
                who: who.into(),
                name: name.into(),
                op: op.into(),
                builds: Builds::new(),
            });
            self.0.len() - 1
        });
        let rounds = self.0[index].builds.entry(build.into()).or_default();
        rounds.insert(stamp, turns);
    }

    pub fn to_json(&self) -> Value {
        let entry = |series: &Series| json!([series.who, series.name, series.op, series.builds]);
        self.0.iter().map(entry).collect()
    }

    pub fn add_json(&mut self, json: Value) -> Result<()> {
        let entries: Vec<(String, String, String, Builds)> = serde_json::from_value(json)?;
        for (who, name, op, builds) in entries {
            for (build, rounds) in builds {
                for (stamp, turns) in rounds {
                    let is_sound = !turns.is_empty() && turns.iter().all(|&ns| ns > 0.0);
                    ensure!(is_sound, "expected positive times for {name} {op}");
                    self.record((&who, &name, &op), &build, stamp, turns);
                }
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
    pub fn speed_up(&self, backend: &str, peer: Peer, name: &str, op: &str) -> Option<Ratio> {
        self.ratio((peer.name, name, counterpart(op)), (backend, name, op))
    }

    /// The time of a single call over that of an item of a batch.
    pub fn batch_gain(&self, backend: &str, name: &str, op: &str) -> Option<Ratio> {
        self.ratio((backend, name, op), (backend, name, &format!("{op}-batch")))
    }

    /// The first's time over the second's, lap by lap, each in its faster build.
    pub fn ratio(&self, over: Figure, under: Figure) -> Option<Ratio> {
        paired(self.faster_build(over)?.1, self.faster_build(under)?.1)
    }

    /// For each build of each figure, its ratio to the side whose name ends in `suffix` too.
    pub fn twins<'a>(&'a self, suffix: &str) -> impl Iterator<Item = (Figure<'a>, &'a str, Ratio)> {
        self.0.iter().flat_map(move |x| {
            let twin = self.position((&format!("{}{suffix}", x.who), &x.name, &x.op));
            x.builds.iter().filter_map(move |(build, rounds)| {
                let ratio = paired(rounds, self.0[twin?].builds.get(build)?)?;
                Some(((&*x.who, &*x.name, &*x.op), &**build, ratio))
            })
        })
    }

    /// The fewest and the most rounds that any figure has.
    pub fn rounds(&self) -> Option<(usize, usize)> {
        let counts = || {
            self.0
                .iter()
                .flat_map(|x| x.builds.values().map(Rounds::len))
        };
        counts().min().zip(counts().max())
    }

    /// The median time of the faster build.
    pub fn ns(&self, who: &str, name: &str, op: &str) -> Option<f64> {
        Some(self.faster_build((who, name, op))?.0)
    }

    fn faster_build(&self, figure: Figure) -> Option<(f64, &Rounds)> {
        let builds = self.0[self.position(figure)?].builds.values();
        let timed = builds.filter_map(|rounds| {
            let mut turns = Vec::from_iter(rounds.values().flatten().copied());
            Some((quantile(&mut turns, 0.5)?, rounds))
        });
        timed.min_by(|a, b| a.0.total_cmp(&b.0))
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

    fn position(&self, (who, name, op): Figure) -> Option<usize> {
        self.0
            .iter()
            .position(|series| series.who == who && series.name == name && series.op == op)
    }
}

fn paired(over: &Rounds, under: &Rounds) -> Option<Ratio> {
    let shared = over.iter().filter_map(|(stamp, turns)| {
        Some(turns.iter().copied().zip(under.get(stamp)?.iter().copied()))
    });
    Ratio::of(shared.flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEER: Figure = ("peer", "a", "b");
    const OURS: Figure = ("avx2", "a", "b");

    #[test]
    fn a_time_and_a_ratio_are_those_of_the_faster_build() {
        let mut times = Times::default();
        times.record(PEER, "default", 0, vec![1.0, 50.0, 60.0, 70.0]);
        times.record(PEER, "native", 0, vec![900.0, 30.0, 10.0, 20.0]);
        times.record(OURS, "default", 0, vec![10.0, 15.0, 5.0, 10.0]);
        assert_eq!(times.ns("peer", "a", "b"), Some(25.0));
        assert_eq!(times.ns("other", "a", "b"), None);
        assert_eq!(times.ratio(PEER, OURS).unwrap().median, 2.0);
    }

    #[test]
    fn only_the_turns_of_one_heat_are_paired() {
        let mut times = Times::default();
        times.record(PEER, "default", 1, vec![90.0, 90.0]);
        times.record(OURS, "default", 2, vec![1.0, 1.0]);
        assert_eq!(times.ratio(PEER, OURS), None);
        times.record(PEER, "default", 3, vec![30.0]);
        times.record(OURS, "default", 3, vec![10.0]);
        assert_eq!(times.ratio(PEER, OURS).unwrap().median, 3.0);
    }
}

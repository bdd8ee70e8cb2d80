//! What a scheme declares: its names and its peers.

use super::times::Times;

/// A scheme's part of the benchmark.
pub struct Scheme {
    pub title: &'static str,
    /// The names that `program` prints. A final `*` stands for any ending.
    pub names: &'static [&'static str],
    pub program: Program,
    pub rivals: &'static [Rival],
}

impl Scheme {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| match own.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == *own,
        })
    }

    /// What `program` must be asked for, to time those of its names that start with `prefix`.
    pub fn chosen_by(&self, prefix: &str) -> Vec<String> {
        let mut names = Vec::from_iter(self.names.iter().map(|own| own.trim_end_matches('*')));
        names.retain(|name| name.starts_with(prefix));
        if names.is_empty() && self.has(prefix) {
            names.push(prefix);
        }
        names.into_iter().map(String::from).collect()
    }

    /// Those of its names that have figures.
    pub fn timed<'a>(&self, times: &'a Times) -> Vec<&'a str> {
        let names = times.names().into_iter();
        names.filter(|name| self.has(name)).collect()
    }
}

/// What times our side.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// `quincunx speed`.
    Speed,
    /// The same, and again on two threads of the fastest back end.
    SpeedWithThreads,
    /// `bench/kernels`. A prefix of `scheme` chooses these figures too.
    Kernels { scheme: &'static str },
    /// `bench/tls`.
    Tls,
    /// OpenSSL with our provider, on the fastest back end.
    Provider,
}

/// A peer, as one scheme uses it.
#[derive(Clone, Copy)]
pub struct Rival {
    pub peer: Peer,
    /// Where its work differs from ours.
    pub differences: &'static str,
}

/// Another implementation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer {
    pub name: &'static str,
    /// Its name in the docs.
    pub title: &'static str,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The script `bench/peers/NAME/run`, which builds the peer for this CPU.
    Script,
    /// A crate that `bench/` always builds.
    Crate,
    /// A crate behind the feature of the peer's name in `bench/`.
    SlowCrate,
    /// The same, with no build for this CPU: it compiles its vector code with flags of its own.
    SlowCrateBuiltOnce,
    /// A crate in `bench/tls`.
    Tls,
    /// The command that `bench/openssl.py` runs.
    OpenSsl,
    /// A package that `bindings/python/examples/benchmark.py` or `bench/rings.py` times.
    Python,
}

/// The peer's operation that ours is compared with. No peer has batches, so an item of a batch
/// stands against a one-shot call.
pub fn counterpart(op: &str) -> &str {
    op.strip_suffix("-batch").unwrap_or(op)
}

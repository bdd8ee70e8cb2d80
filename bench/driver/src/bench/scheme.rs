//! What a scheme declares: its names, its peers and its targets.

/// A scheme's part of the benchmark.
pub struct Scheme {
    pub title: &'static str,
    /// The names that `program` prints.
    pub names: &'static [&'static str],
    pub program: Program,
    pub rivals: &'static [Rival],
    pub targets: &'static [Target],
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
}

/// A peer, as one scheme uses it.
pub struct Rival {
    pub peer: Peer,
    /// Where its work differs from ours.
    pub differences: &'static str,
}

/// The least speed-ups of one back end over one peer, for each of the scheme's names.
pub struct Target {
    pub backend: &'static str,
    pub peer: Peer,
    pub speed_ups: &'static [(&'static str, f64)],
}

/// The least speed-up of `backend` over `peer` at one figure, if it has a target.
pub fn target(backend: &str, peer: Peer, name: &str, op: &str) -> Option<f64> {
    let scheme = super::SCHEMES.iter().find(|x| x.names.contains(&name))?;
    let mut targets = scheme.targets.iter();
    let target =
        targets.find(|target| target.backend == backend && target.peer.name == peer.name)?;
    Some(target.speed_ups.iter().find(|entry| entry.0 == op)?.1)
}

/// The same targets for both vector back ends.
pub const fn on_vectors(peer: Peer, speed_ups: &'static [(&'static str, f64)]) -> [Target; 2] {
    [
        Target {
            backend: "avx512",
            peer,
            speed_ups,
        },
        Target {
            backend: "avx2",
            peer,
            speed_ups,
        },
    ]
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
    /// A script of the peer's name in `../shared/peers`, which builds itself for this CPU.
    Script,
    /// A crate that `bench/` always builds.
    Crate,
    /// A crate behind the feature of the peer's name in `bench/`.
    SlowCrate,
    /// The same, with no build for this CPU: it compiles its vector code with flags of its own.
    SlowCrateBuiltOnce,
}

/// The peer's operation that ours is compared with. No peer has batches, so an item of a batch
/// stands against a one-shot call.
pub fn counterpart(op: &str) -> &str {
    op.strip_suffix("-batch").unwrap_or(op)
}

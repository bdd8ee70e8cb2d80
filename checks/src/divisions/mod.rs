//! Scans the machine code that secret operations can reach for integer divisions.
//!
//! Nothing has to run for its code to be scanned, so one scan covers all back ends.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod arch;
mod graph;

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, ensure};

use crate::check::{Check, Verdict};
use crate::executable::Executable;
use crate::probe::Probe;
use crate::subjects::Subject;
use arch::WIDEST;
use graph::Graph;

/// Never-inlined functions that divide public values only, each with the reason.
const PUBLIC_DIVISIONS: &[(&str, &str)] = &[(
    "quincunx_checks::planted::look_alikes::divide_public",
    "it divides fixed bytes, to show that this list works",
)];

/// The compiler's routines for 128-bit operands, which leak with or without a `div` inside.
const DIVISION_ROUTINES: &[&str] = &[
    "__udivti3",
    "__umodti3",
    "__udivmodti4",
    "__divti3",
    "__modti3",
    "__divmodti4",
];

/// The scan stops where an operation has already failed: behind these lie the backtrace printer, and
/// the printer of a number that stands in place of a JSON string.
const FAILURE_PATHS: &[&str] = &[
    "core::panicking::",
    "std::panicking::",
    "alloc::alloc::handle_alloc_error",
    "<serde_json::error::Error as serde_core::de::Error>::invalid_",
];

/// The scan stops at rayon's scheduling, which divides counts of tasks and threads. No task is
/// inlined there: each runs in the frame of a wiping scope, which is scanned as a library function.
const SCHEDULER: &[&str] = &["rayon::", "rayon_core::"];

/// It also stops at the crate that encrypts key files, which divides lengths and public costs.
const ENCRYPTION: &str = "pkcs5::";

pub struct DivisionScan {
    executable: Executable,
    graph: Graph,
}

impl DivisionScan {
    pub fn new() -> Result<Self> {
        let executable = Executable::current()?;
        let graph = Graph::of(&executable)?;
        let scan = Self { executable, graph };
        for (name, reason) in PUBLIC_DIVISIONS {
            let mut instances = scan.functions_named(|candidate| candidate == *name);
            ensure!(
                instances.any(|function| scan.division_in(function).is_some()),
                "{name} is allowed to divide, but is inlined, gone, or free of divisions"
            );
            println!("allowed {name}: {reason}");
        }
        Ok(scan)
    }

    fn functions_named(&self, matches: impl Fn(&str) -> bool) -> impl Iterator<Item = u64> {
        let functions = self.executable.functions.iter();
        functions
            .filter(move |(_, function)| matches(&function.name))
            .map(|(&start, _)| start)
    }

    fn name(&self, node: u64) -> &str {
        self.executable
            .functions
            .get(&node)
            .map_or("a table", |function| &function.name)
    }

    fn is_division_routine(&self, node: u64) -> bool {
        DIVISION_ROUTINES.contains(&self.name(node))
    }

    /// The address of a division in `function`, or its start if it calls a division routine.
    fn division_in(&self, function: u64) -> Option<u64> {
        let mut callees = self.graph.successors(function);
        let calls_routine = callees.any(|callee| self.is_division_routine(callee));
        self.graph
            .first_division(function)
            .or(calls_routine.then_some(function))
    }

    fn scan(&self, roots: impl IntoIterator<Item = u64>) -> Verdict {
        let mut reached_from: BTreeMap<u64, Option<u64>> =
            roots.into_iter().map(|root| (root, None)).collect();
        let mut queue: VecDeque<u64> = reached_from.keys().copied().collect();
        let mut leaks = Vec::new();
        while let Some(node) = queue.pop_front() {
            let name = self.name(node);
            if self.is_division_routine(node)
                || FAILURE_PATHS.iter().any(|path| name.starts_with(path))
                || name.starts_with(ENCRYPTION)
                || SCHEDULER.iter().any(|path| name.starts_with(path))
            {
                continue;
            }
            let allowed = PUBLIC_DIVISIONS.iter().any(|(public, _)| *public == name);
            if let Some(address) = self.division_in(node).filter(|_| !allowed) {
                let callers =
                    std::iter::successors(reached_from[&node], |caller| reached_from[caller]);
                let route: String = callers
                    .map(|caller| format!("\n        from {}", self.name(caller)))
                    .collect();
                leaks.push(format!(
                    "a division in {}{route}",
                    self.executable.describe(address)
                ));
            }
            for next in self.graph.successors(node) {
                reached_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(node)
                });
            }
        }
        if !leaks.is_empty() {
            return Verdict::Leak(leaks.join("\n      "));
        }
        let functions = reached_from
            .keys()
            .filter(|node| self.executable.functions.contains_key(node));
        let names: Vec<&str> = functions.map(|&function| self.name(function)).collect();
        let widest = names.iter().filter(|name| name.contains(WIDEST)).count();
        Verdict::Clean(format!(
            "{} functions, {widest} of them for {WIDEST}",
            names.len()
        ))
    }
}

impl Check for DivisionScan {
    fn examine(&mut self, subject: &Subject) -> Verdict {
        let mut entry = 0;
        Probe::drive(&*subject.body, 0, &mut |operation| {
            entry = self
                .executable
                .file_address(operation.entry as usize as u64);
            operation.call();
        });
        self.scan([entry])
    }

    /// Covers any kernel whose pointer reaches its caller by a route that the graph lacks.
    fn examine_remainder(&mut self) -> Option<Verdict> {
        Some(self.scan(self.functions_named(|name| name.contains("quincunx::"))))
    }
}

//! What each function and each table of pointers refers to.
//!
//! Taking a function's address counts as calling it, and touching a table counts as calling all
//! that it points to.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;

use super::arch;
use crate::executable::Executable;

/// What the scan needs to know of one function's instructions.
pub struct Code {
    pub first_division: Option<u64>,
    /// The addresses that it calls, jumps to, reads or takes.
    pub references: Vec<u64>,
}

/// Nodes are the addresses of functions and of tables.
#[derive(Default)]
pub struct Graph {
    edges: BTreeMap<u64, BTreeSet<u64>>,
    first_divisions: BTreeMap<u64, u64>,
}

impl Graph {
    pub fn of(executable: &Executable) -> Result<Self> {
        let mut graph = Self::default();
        let mut data = BTreeSet::new();
        let mut node_at = |address: u64| match executable.function_at(address) {
            Some((start, _)) => start,
            None => {
                data.insert(address);
                address
            }
        };

        for (&start, function) in &executable.functions {
            let code = arch::read(executable, start, function)?;
            graph
                .first_divisions
                .extend(code.first_division.map(|address| (start, address)));
            graph.edges.insert(
                start,
                code.references.into_iter().map(&mut node_at).collect(),
            );
        }

        let pointers: BTreeMap<u64, u64> = executable
            .pointers
            .iter()
            .map(|(&place, &target)| (place, node_at(target)))
            .collect();
        for &address in &data {
            let targets = pointers.range(extent(address, &data, executable));
            graph
                .edges
                .insert(address, targets.map(|(_, &target)| target).collect());
        }
        Ok(graph)
    }

    pub fn successors(&self, node: u64) -> impl Iterator<Item = u64> {
        self.edges.get(&node).into_iter().flatten().copied()
    }

    /// The address of the first integer division in `function`.
    pub fn first_division(&self, function: u64) -> Option<u64> {
        self.first_divisions.get(&function).copied()
    }
}

/// The table that `address` is in: a named static, or else all up to the next datum in use.
fn extent(address: u64, data: &BTreeSet<u64>, executable: &Executable) -> Range<u64> {
    if executable.offset_table.contains(&address) {
        return address..address + 8;
    }
    let named = executable
        .statics
        .iter()
        .find(|extent| extent.contains(&address));
    let next = data.range(address + 1..).next().copied();
    // On Arm the code refers to what a slot holds, so no slot is a datum that would end the table.
    let slots = Some(executable.offset_table.start).filter(|&start| start > address);
    let end = next.into_iter().chain(slots).min();
    named.cloned().unwrap_or(address..end.unwrap_or(u64::MAX))
}

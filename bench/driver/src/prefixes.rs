//! Choosing names by their starts.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

/// What `prefixes` choose among `all`, which is everything if there is no prefix.
pub fn choose(kind: &str, all: &[&str], prefixes: &[String]) -> Result<Vec<String>> {
    choose_by(kind, all, prefixes, |prefix| {
        let chosen = all.iter().filter(|name| name.starts_with(prefix));
        chosen.map(|&name| name.into()).collect()
    })
}

pub fn choose_by(
    kind: &str,
    all: &[&str],
    prefixes: &[String],
    chosen_by: impl Fn(&str) -> Vec<String>,
) -> Result<Vec<String>> {
    if prefixes.is_empty() {
        return Ok(chosen_by(""));
    }
    let mut chosen = BTreeSet::new();
    for prefix in prefixes {
        let names = chosen_by(&prefix.to_ascii_lowercase());
        ensure!(
            !names.is_empty(),
            "no {kind} starts with {prefix:?}; expected the start of one of {all:?}"
        );
        chosen.extend(names);
    }
    Ok(Vec::from_iter(chosen))
}

//! Tests that the library's imports point down the table of layers in `docs/architecture.md`.

use std::collections::BTreeMap;

use crate::paths;

const SOURCE: &str = "crates/quincunx/src";
/// The one `Error` serves every layer, and has a variant that wraps the key files' own.
const EXCEPTION: &str = "error.rs imports keyfile";

/// The row of each folder or file of the table, from the top.
fn layers() -> BTreeMap<String, usize> {
    let page = paths::read("docs/architecture.md").unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Layer"));
    let mut layers = BTreeMap::new();
    for (row, line) in table.take_while(|line| !line.is_empty()).enumerate() {
        let names = line.split('|').nth(1).unwrap().split('`').skip(1);
        layers.extend(names.step_by(2).map(|name| (word(name).into(), row)));
    }
    layers
}

/// The folder or file behind each name that `lib.rs` re-exports.
fn aliases(root: &str) -> BTreeMap<&str, &str> {
    let mut aliases = BTreeMap::new();
    for rest in root.split("\npub use ").skip(1) {
        let statement = rest.split(';').next().unwrap();
        let names = statement.split(|c| !is_in_word(c));
        aliases.extend(names.map(|name| (name, word(statement))));
    }
    aliases
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word(text: &str) -> &str {
    text.split(|c| !is_in_word(c)).next().unwrap()
}

/// The names that `source` takes from the crate's root, outside comments and its tests.
fn imports(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.lines().map(|line| line.split("//").next().unwrap());
    let mut names = Vec::new();
    for rest in String::from_iter(code).split("crate::").skip(1) {
        names.push(word(rest).to_owned());
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && matches!(c, '{' | ',') {
                names.push(word(rest[at + 1..].trim_start()).into());
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn imports_are_found_in_paths_and_groups_but_not_in_comments() {
    let source = "// crate::no\nuse crate::{A, b::{c, d},\n e};\nfn f() { $crate::g::h(); }";
    assert_eq!(imports(source), ["A", "b", "e", "g"]);
}

#[test]
fn imports_point_down() {
    let (layers, root) = (layers(), paths::read(format!("{SOURCE}/lib.rs")).unwrap());
    let aliases = aliases(&root);
    let (mut seen, mut faults) = (0, Vec::new());
    for file in paths::sources("rs").unwrap() {
        let Some(inner) = file.strip_prefix(&format!("{SOURCE}/")) else {
            continue;
        };
        if inner == "lib.rs" || inner.contains("tests") {
            continue;
        }
        let Some(row) = layers.get(word(inner)) else {
            faults.push(format!("{inner} is in no layer"));
            continue;
        };
        for name in imports(&paths::read(&file).unwrap()) {
            seen += 1;
            let module = aliases.get(&name[..]).copied().unwrap_or(&name);
            // A name that no row has comes from the glob of the list of sets.
            if layers.get(module).unwrap_or(&layers["schemes"]) < row {
                faults.push(format!("{inner} imports {name}"));
            }
        }
    }
    faults.dedup();
    faults.retain(|fault| fault != EXCEPTION);
    assert!(seen > 100, "only {seen} imports were found");
    assert!(faults.is_empty(), "{faults:#?}");
}

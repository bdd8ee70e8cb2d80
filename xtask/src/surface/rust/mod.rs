//! A crate's features and public items, from rustdoc's JSON.
//!
//! That format changes between releases, so the oldest supported Rust always writes it.

mod fold;
mod items;
mod names;
mod types;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{manifests, oldest_rust, paths, shell};
use names::Crate;

const FORMAT: u64 = 53;

pub fn list(package: &str) -> Result<String> {
    let mut rustdoc = oldest_rust::cargo(&format!(
        "rustdoc --quiet --locked --lib --all-features --package {package} \
         -- -Z unstable-options --output-format json"
    ))?;
    // Naming the crate leaves its dependencies as the step `features` builds them.
    let name = package.replace('-', "_");
    shell::run(rustdoc.env("RUSTC_BOOTSTRAP", &name))?;
    let json: Value =
        serde_json::from_str(&paths::read(format!("target/oldest/doc/{name}.json"))?)?;
    ensure!(
        json["format_version"] == FORMAT,
        "rustdoc wrote format {}; expected {FORMAT}, which xtask/src/surface/rust reads",
        json["format_version"]
    );
    let krate = Crate::new(&json);
    let modules = krate.modules().map(|module| items::module(&krate, module));
    Ok(features(package)? + &fold::alike(modules.collect()))
}

fn features(name: &str) -> Result<String> {
    let packages = manifests::packages()?;
    let package = packages.iter().find(|package| package.name == name);
    let package = package.with_context(|| format!("the workspace has no package {name}"))?;
    let mut listing = format!("crate {name}\n");
    for (feature, implied) in &package.features {
        let mut own = Vec::from_iter(implied.iter().map(String::as_str));
        own.retain(|implied| package.features.contains_key(*implied));
        own.sort_unstable();
        listing += &format!("    feature {feature} = [{}]\n", own.join(", "));
    }
    Ok(listing)
}

/// The name and the contents of the variant that `value` holds, in serde's usual encoding.
fn variant(value: &Value) -> (&str, &Value) {
    let entry = value.as_object().and_then(|object| object.iter().next());
    entry.map_or((text(value), &Value::Null), |(name, inner)| (name, inner))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn each(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// `word` if `flag` is set.
fn word_if(flag: &Value, word: &'static str) -> &'static str {
    if flag == true { word } else { "" }
}

/// The `parts` between `open` and `close`, or nothing if there are none.
fn joined(open: &str, parts: impl Iterator<Item = String>, between: &str, close: &str) -> String {
    let parts = Vec::from_iter(parts);
    match parts.is_empty() {
        true => String::new(),
        false => format!("{open}{}{close}", parts.join(between)),
    }
}

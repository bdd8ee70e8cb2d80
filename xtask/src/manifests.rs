//! What the manifests of the root's workspace declare.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{self, cargo};

pub struct Package {
    pub name: String,
    /// Each feature, and what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
}

pub fn packages() -> Result<Vec<Package>> {
    let text = shell::capture(&mut cargo("metadata --no-deps --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&text)?;
    let listed = metadata["packages"].as_array();
    let package = |package: &Value| {
        Ok(Package {
            name: serde_json::from_value(package["name"].clone())?,
            features: serde_json::from_value(package["features"].clone())?,
        })
    };
    let listed = listed.context("cargo listed no packages")?;
    listed.iter().map(package).collect()
}

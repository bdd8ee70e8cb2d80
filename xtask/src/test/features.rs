//! Checks that features build alone, on the oldest supported Rust.

use anyhow::Result;

use super::{Session, Thoroughness};
use crate::{manifests, oldest_rust, shell};

/// Without `std`, the traits and encrypted keys have code only beside a scheme.
const OVER_SCHEMES: &str = "ml-kem,ml-dsa,encrypted-keys,kem-0_3,signature-3";

/// What a quick run takes. Each has code under conditions that the others leave out.
const SAMPLED: [&str; 6] = ["", "ml-kem", "ml-dsa-pure", "ring", "keyfile", "default"];

pub fn check(session: &mut Session) -> Result<()> {
    let what = format!("the builds on Rust {}", oldest_rust::VERSION);
    if session.need(&what, oldest_rust::cargo(""))?.is_none() {
        return Ok(());
    }
    if session.thoroughness == Thoroughness::Quick {
        return (SAMPLED.iter().chain([&OVER_SCHEMES]))
            .try_for_each(|features| check_alone("quincunx", features));
    }
    for package in manifests::packages()? {
        if !package.features.is_empty() {
            let features = package.features.keys().map(String::as_str);
            (features.chain([""])).try_for_each(|feature| check_alone(&package.name, feature))?;
        }
    }
    check_alone("quincunx", OVER_SCHEMES)?;
    shell::run(&mut oldest_rust::cargo(
        "check --locked --workspace --all-features",
    )?)
}

fn check_alone(package: &str, features: &str) -> Result<()> {
    shell::run(&mut oldest_rust::cargo(&format!(
        "check --quiet --locked --package {package} --no-default-features --features={features}"
    ))?)
}

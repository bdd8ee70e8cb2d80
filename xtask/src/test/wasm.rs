//! The library as WebAssembly.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::artifacts::{self, AS_JSON};
use super::{Session, Thoroughness, session};
use crate::shell;
use crate::{arm, paths, tools};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn test(session: &mut Session) -> Result<()> {
    let set_up = session::vectors_are_present()
        .and_then(|()| cargo("").map(drop))
        .and_then(|()| tools::ensure_program("node", "nodejs"));
    if session.need("the WebAssembly tests", set_up)?.is_none() {
        return Ok(());
    }
    if session.thoroughness == Thoroughness::Full {
        let features = "--no-default-features --features std,all-schemes,keyfile";
        shell::run(&mut cargo(&format!("check --package quincunx {features}"))?)?;
    }
    shell::run(
        Command::new("node")
            .arg(paths::root().join("crates/wasm-test/known_answers.mjs"))
            .arg(build_module(session.thoroughness)?)
            .arg(paths::vectors()),
    )
}

fn cargo(arguments: &str) -> Result<Command> {
    arm::cargo_for(TARGET, arguments)
}

fn build_module(thoroughness: Thoroughness) -> Result<PathBuf> {
    let profile = match thoroughness {
        Thoroughness::Quick => "--config profile.dev.package.quincunx.opt-level=1",
        Thoroughness::Full => "--release",
    };
    let build = format!("build --package quincunx-wasm-test {profile} {AS_JSON}");
    artifacts::messages(&mut cargo(&build)?)?
        .iter()
        .filter_map(|message| message["filenames"][0].as_str())
        .find(|name| name.ends_with(".wasm"))
        .map(PathBuf::from)
        .context("cargo built no WebAssembly module")
}

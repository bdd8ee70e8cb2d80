//! The Python package, each time in a new virtual environment.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::run_in;
use crate::test::python;
use crate::{paths, shell};

const EXCHANGE: &str = "
import sys
import quincunx as qx

assert qx.__file__.startswith(sys.prefix), qx.__file__
key = qx.MLKEM768PrivateKey.generate()
public = qx.MLKEM768PublicKey.from_public_bytes(key.public_key().public_bytes_raw())
secret, ciphertext = public.encapsulate()
assert len(secret) == 32 and key.decapsulate(ciphertext) == secret
";

/// Builds the source distribution, and from that the wheel, so that both are tested.
pub fn from_package(scratch: &Path) -> Result<()> {
    let tools = environment(scratch, "tools")?;
    pip(scratch, &tools, "install", "maturin>=1.9.4,<2")?;
    let mut maturin = Command::new(tools.join("maturin"));
    maturin.args(["sdist", "--out"]).arg(scratch.join("sdist"));
    shell::run(maturin.current_dir(paths::root()))?;
    let sdist = only_file(&scratch.join("sdist"))?;
    pip(scratch, &tools, "wheel --no-deps --wheel-dir=wheel", sdist)?;
    use_package(scratch, "from-wheel", only_file(&scratch.join("wheel"))?)
}

pub fn from_git(scratch: &Path, url: &str) -> Result<()> {
    use_package(scratch, "from-git", format!("git+{url}"))
}

fn use_package(scratch: &Path, name: &str, requirement: impl AsRef<OsStr>) -> Result<()> {
    let bin = environment(scratch, name)?;
    pip(scratch, &bin, "install --no-compile", requirement)?;
    run_in(
        scratch,
        Command::new(bin.join("python")).args(["-I", "-c", EXCHANGE]),
    )
}

/// The `bin` folder of a new virtual environment.
fn environment(scratch: &Path, name: &str) -> Result<PathBuf> {
    run_in(
        scratch,
        Command::new(python::base_interpreter()?).args(["-m", "venv", name]),
    )?;
    Ok(scratch.join(name).join("bin"))
}

fn pip(scratch: &Path, bin: &Path, action: &str, what: impl AsRef<OsStr>) -> Result<()> {
    let mut pip = Command::new(bin.join("pip"));
    // Without a cache, an unoptimised wheel cannot be handed to a later `pip install`.
    pip.args(["--quiet", "--no-cache-dir"]);
    pip.args(action.split(' ')).arg(what);
    run_in(scratch, pip.env("MATURIN_PEP517_ARGS", "--profile dev"))
}

fn only_file(folder: &Path) -> Result<PathBuf> {
    let entry = fs::read_dir(folder)?.next();
    Ok(entry
        .with_context(|| format!("nothing was built in {}", folder.display()))??
        .path())
}

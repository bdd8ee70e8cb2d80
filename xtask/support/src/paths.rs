//! Where the tasks find and keep things.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("xtask/support is a folder of the repository")
}

/// The text of a file, whose `path` is from the root.
pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = root().join(path);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// The sorted paths, from the root, of the repository's files with `extension`, or with any.
pub fn sources(extension: &str) -> Result<Vec<String>> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root().join(&folder))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_hidden = name.starts_with('.') && !matches!(&name[..], ".cargo" | ".ci");
            if is_hidden || matches!(&name[..], "target" | "corpus" | "__pycache__") {
                continue;
            } else if entry.path().is_dir() {
                folders.push(format!("{folder}{name}/"));
            } else if extension.is_empty() || name.ends_with(&format!(".{extension}")) {
                files.push(format!("{folder}{name}"));
            }
        }
    }
    files.sort();
    Ok(files)
}

/// A folder for downloaded tools, which outlives `cargo clean` and is shared between clones.
pub fn cache() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .unwrap_or_else(|| root().join("target"));
    let folder = base.join("quincunx");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// The cache folder `name`, filled by `fill` unless an earlier run finished doing so.
///
/// Concurrent callers wait for the first one.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = cache()?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let folder = cache.join(name);
    let finished = folder.join(".finished");
    if !finished.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fill(&folder)?;
        File::create(finished)?;
    }
    Ok(folder)
}

/// The published test vectors, which are kept beside the repository and may be absent.
pub fn vectors() -> PathBuf {
    let chosen = env::var_os("QUINCUNX_VECTORS").and_then(|path| std::path::absolute(path).ok());
    chosen.unwrap_or_else(|| root().join("../shared/vectors"))
}

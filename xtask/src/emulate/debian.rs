//! Downloads from one Debian release, whichever the host runs, with no need for root.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{shell, tools};

const SOURCES: &str = "\
Types: deb deb-src
URIs: http://deb.debian.org/debian
Suites: trixie
Components: main
Targets: Packages Sources
Signed-By: /usr/share/keyrings/debian-archive-keyring.gpg
";

/// A temporary folder with package lists of its own, into which packages are unpacked.
pub struct Archive {
    folder: TempDir,
    architecture: &'static str,
}

impl Archive {
    pub fn open(architecture: &'static str) -> Result<Self> {
        tools::ensure_packages(&["debian-archive-keyring", "xz-utils"])?;
        let archive = Self {
            folder: tempfile::tempdir()?,
            architecture,
        };
        fs::create_dir_all(archive.folder().join("lists/partial"))?;
        let sources = format!("{SOURCES}Architectures: {architecture}\n");
        fs::write(archive.folder().join("debian.sources"), sources)?;
        shell::capture(archive.apt("apt-get").args(["--error-on=any", "update"]))?;
        Ok(archive)
    }

    /// The package that `metapackage` stands for.
    pub fn resolve(&self, metapackage: &str) -> Result<String> {
        let listing = shell::capture(self.apt("apt-cache").args(["depends", metapackage]))?;
        let package = listing
            .lines()
            .find_map(|line| line.strip_prefix("  Depends: "));
        Ok(package
            .with_context(|| format!("{metapackage} has no dependency"))?
            .into())
    }

    /// Unpacks `package`, and returns its file that matches the glob `pattern`.
    pub fn file(&self, package: &str, pattern: &str) -> Result<PathBuf> {
        self.unpack(package, self.folder())?;
        self.find(pattern)
    }

    pub fn unpack(&self, package: &str, root: &Path) -> Result<()> {
        shell::capture(self.apt("apt-get").args(["download", package]))?;
        let download = self.find(&format!("*/{package}_*.deb"))?;
        shell::capture(Command::new("dpkg-deb").arg("-x").arg(download).arg(root))?;
        Ok(())
    }

    /// Unpacks the upstream source of `package`, and returns its folder.
    pub fn source(&self, package: &str) -> Result<PathBuf> {
        shell::capture(self.apt("apt-get").args(["source", "--tar-only", package]))?;
        let folder = self.folder().join(package);
        fs::create_dir(&folder)?;
        let tarball = self.find(&format!("*/{package}_*.orig.tar.*"))?;
        let mut tar = shell::command("tar --strip-components=1 -xf");
        shell::capture(tar.arg(tarball).current_dir(&folder))?;
        Ok(folder)
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn apt(&self, program: &str) -> Command {
        let folder = self.folder().display();
        let mut command = Command::new(program);
        if program == "apt-get" {
            command.arg("-qq");
        }
        for option in [
            format!("Dir::Etc::SourceList={folder}/debian.sources"),
            format!("APT::Architecture={}", self.architecture),
            "Dir::Etc::SourceParts=-".into(),
            format!("Dir::State::Lists={folder}/lists"),
            "Dir::State::Status=/dev/null".into(),
            format!("Dir::Cache={folder}"),
        ] {
            command.args(["-o", &option]);
        }
        command.current_dir(self.folder());
        command
    }

    fn find(&self, pattern: &str) -> Result<PathBuf> {
        let mut find = Command::new("find");
        let found = shell::capture(find.arg(self.folder()).args(["-path", pattern]))?;
        let first = found.lines().next().map(PathBuf::from);
        first.with_context(|| format!("the downloaded packages hold no {pattern}"))
    }
}

//! Builds the emulator and fetches the guest's kernel and shell, once.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};

use super::debian::Archive;
use crate::{paths, shell, tools};

const CORRECTIONS: &str = include_str!("corrections.sed");
const CONFIGURE_FLAGS: &str = "--quiet --with-nogui --enable-x86-64 --enable-cpu-level=6 \
    --enable-avx --enable-evex --enable-vmx=2 --enable-cet --enable-protection-keys \
    --enable-all-optimizations --disable-plugins --disable-docbook --disable-readline \
    --disable-cdrom --disable-show-ips";

pub const BOCHS: &str = "bochs";
/// The kernel as an ELF file: decompressing it in the emulator would be slow.
pub const VMLINUX: &str = "vmlinux";
pub const BUSYBOX: &str = "busybox";

/// The folder of the cache that holds those three files.
pub fn install() -> Result<PathBuf> {
    tools::ensure_x86_64_linux()?;
    let mut recipe = DefaultHasher::new();
    (CORRECTIONS, CONFIGURE_FLAGS).hash(&mut recipe);
    paths::cached(&format!("emulator-{:016x}", recipe.finish()), |folder| {
        eprintln!(
            "Building Bochs in {}. This takes a few minutes, once.",
            folder.display()
        );
        fs::create_dir_all(folder)?;
        shell::timed("building Bochs", || fill(folder))
    })
}

fn fill(folder: &Path) -> Result<()> {
    let archive = Archive::open("amd64")?;
    let busybox = archive.file("busybox-static", "*/bin/busybox")?;
    fs::copy(busybox, folder.join(BUSYBOX))?;
    let kernel = archive.resolve("linux-image-cloud-amd64")?;
    let bz_image = fs::read(archive.file(&kernel, "*/boot/vmlinuz-*")?)?;
    decompress_kernel(&bz_image, &folder.join(VMLINUX))?;
    fs::copy(build_bochs(&archive.source("bochs")?)?, folder.join(BOCHS))?;
    Ok(())
}

fn build_bochs(source: &Path) -> Result<PathBuf> {
    tools::ensure_program("g++", "g++")?;
    tools::ensure_program("make", "make")?;
    fs::write(source.join("corrections.sed"), CORRECTIONS)?;
    // g++ opens this where the precompiled header below cannot stand in.
    fs::write(source.join("cpu/bochs.h"), "#include \"../bochs.h\"\n")?;
    let jobs = thread::available_parallelism()?;
    // Most of the work would be parsing cpu.h for each file. g++ takes the precompiled header only
    // for files that define the macro, as those that go on to include cpu.h do.
    let script = format!(
        "sed -i -f corrections.sed cpu/avx/*.cc cpu/load.cc
         ./configure {CONFIGURE_FLAGS} CXXFLAGS='-O1 -w' CFLAGS=-O1
         printf '#include \"%s\"\\n' ../bochs.h cpu.h >cpu/prelude.h
         g++ -O1 -w -D_FILE_OFFSET_BITS=64 -D_LARGE_FILES -DNEED_CPU_REG_SHORTCUTS=1 \
             -I. -Iinstrument/stubs -x c++-header cpu/prelude.h -o cpu/bochs.h.gch
         make --silent --jobs={jobs} bochs"
    );
    shell::capture(shell::command("sh -ec").arg(script).current_dir(source))?;
    Ok(source.join("bochs"))
}

fn decompress_kernel(bz_image: &[u8], vmlinux: &Path) -> Result<()> {
    let payload = compressed_payload(bz_image).context("the kernel image is truncated")?;
    let compressed = tempfile::NamedTempFile::new()?;
    fs::write(&compressed, payload)?;
    tools::ensure_program("zstd", "zstd")?;
    let mut zstd = shell::command("zstd -dc");
    zstd.stdin(compressed.reopen()?);
    shell::run(zstd.stdout(File::create(vmlinux)?))
}

/// Follows the setup header of the x86 Linux boot protocol.
fn compressed_payload(bz_image: &[u8]) -> Option<&[u8]> {
    let field = |at: usize| Some(u32::from_le_bytes(*bz_image.get(at..)?.first_chunk()?) as usize);
    let setup_sectors = usize::from(*bz_image.get(0x1f1)?);
    let start = (setup_sectors + 1) * 512 + field(0x248)?;
    // The last four bytes are the decompressed size, not part of the stream.
    bz_image.get(start..start + field(0x24c)? - 4)
}

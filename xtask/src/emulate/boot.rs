//! Lays out the guest's memory so that it starts in the kernel, with no BIOS or boot loader.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::LittleEndian as LE;
use object::elf::{FileHeader64, NoteType, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::shell;

const MIB: u64 = 1 << 20;
pub const MEMORY_MIB: u64 = 512;
/// Where `ram.bin` is loaded: below the kernel, which is linked at 16 MiB.
pub const IMAGE_START: u64 = 12 * MIB;
const MODULE_LIST: u64 = IMAGE_START + 0x100;
const MEMORY_MAP: u64 = IMAGE_START + 0x200;
const COMMAND_LINE: u64 = IMAGE_START + 0x300;

/// Writes `ram.bin` and `rom.bin` into `folder`.
pub fn write_images(
    folder: &Path,
    vmlinux: &[u8],
    initramfs: &[u8],
    command_line: &str,
) -> Result<()> {
    let ram = File::create(folder.join("ram.bin"))?;
    let store = |address: u64, bytes: &[u8]| ram.write_all_at(bytes, address - IMAGE_START);

    let mut kernel_end = 0;
    for segment in FileHeader64::<LE>::parse(vmlinux)?.program_headers(LE, vmlinux)? {
        if segment.p_type(LE) == PT_LOAD {
            let bytes = segment.data(LE, vmlinux).ok();
            store(segment.p_paddr(LE), bytes.context("truncated kernel")?)?;
            kernel_end = kernel_end.max(segment.p_paddr(LE) + segment.p_memsz(LE));
        }
    }

    let initramfs_start = kernel_end.next_multiple_of(2 * MIB);
    let initramfs_len = initramfs.len() as u64;
    // It is in memory twice while the kernel unpacks it.
    let limit_mib = MEMORY_MIB / 3;
    ensure!(
        initramfs_len <= limit_mib * MIB,
        "the guest's files take {} MiB; at most {limit_mib} MiB fit",
        initramfs_len / MIB
    );
    store(initramfs_start, initramfs)?;

    // Xen's hvm_start_info, hvm_modlist_entry and hvm_memmap_table_entry, as 64-bit words.
    const MAGIC_AND_VERSION: u64 = 0x336e_c578 | 1 << 32;
    const ONE_MODULE: u64 = 1 << 32;
    const NO_ACPI: u64 = 0;
    const RAM: u64 = 1;
    let memory_map = [[0, 636 << 10, RAM], [MIB, (MEMORY_MIB - 1) * MIB, RAM]];
    let start_info = [
        MAGIC_AND_VERSION,
        ONE_MODULE,
        MODULE_LIST,
        COMMAND_LINE,
        NO_ACPI,
        MEMORY_MAP,
        memory_map.len() as u64,
    ];
    store(IMAGE_START, &words(&start_info))?;
    store(MODULE_LIST, &words(&[initramfs_start, initramfs_len]))?;
    store(MEMORY_MAP, &words(memory_map.as_flattened()))?;
    store(COMMAND_LINE, command_line.as_bytes())?;

    assemble_firmware(folder, initramfs_start + initramfs_len, pvh_entry(vmlinux)?)
}

fn words(values: &[u64]) -> Vec<u8> {
    values.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn pvh_entry(vmlinux: &[u8]) -> Result<u32> {
    const XEN_ELFNOTE_PHYS32_ENTRY: NoteType = NoteType(18);
    for segment in FileHeader64::<LE>::parse(vmlinux)?.program_headers(LE, vmlinux)? {
        for note in segment.notes(LE, vmlinux)?.into_iter().flatten() {
            let note = note?;
            if note.name() == b"Xen"
                && note.n_type(LE) == XEN_ELFNOTE_PHYS32_ENTRY
                && let Some(address) = note.desc().first_chunk()
            {
                return Ok(u32::from_le_bytes(*address));
            }
        }
    }
    anyhow::bail!("the kernel has no PVH entry point")
}

fn assemble_firmware(folder: &Path, image_end: u64, kernel_entry: u32) -> Result<()> {
    fs::write(folder.join("rom.s"), include_str!("firmware.s"))?;
    let assemble = format!(
        "as --defsym=IMAGE_START={IMAGE_START} --defsym=IMAGE_END={image_end} \
         --defsym=KERNEL_ENTRY={kernel_entry} -o rom.o rom.s"
    );
    for step in [&assemble, "objcopy -O binary -j .text rom.o rom.bin"] {
        shell::capture(shell::command(step).current_dir(folder))?;
    }
    Ok(())
}

//! Configures and runs Bochs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use super::boot::{IMAGE_START, MEMORY_MIB};

/// The guest's clock counts instructions, at this nominal rate.
const INSTRUCTIONS_PER_SECOND: u64 = 100_000_000;

pub fn kernel_command_line() -> String {
    [
        "console=ttyS0,115200 quiet",
        // Rebooting, by a triple fault, ends the emulator.
        "reboot=triple panic=-1",
        // No firmware describes or sets up these devices.
        "acpi=off pci=off nolapic nosmp i8042.noaux i8042.nokbd",
        &format!(
            "tsc_early_khz={} tsc=reliable",
            INSTRUCTIONS_PER_SECOND / 1000
        ),
        // Bochs copies faster by quadwords than by `rep movsb`. And from a compacted save it restores no
        // MXCSR for a thread whose vector registers are zero, which then gets another thread's mode.
        "clearcpuid=erms,fsrm,xsaves,xsavec",
        // Work that only slows the boot.
        "mitigations=off cryptomgr.notests init_on_alloc=0 audit=0 lsm=capability",
        "initcall_blacklist=trace_eval_init,tracer_init_tracefs,cubictcp_register,\
         jent_mod_init,load_system_certificate_list,bpf_tcp_ca_kfunc_init",
    ]
    .join(" ")
}

fn configuration() -> String {
    format!(
        "cpu: model=tigerlake, ips={INSTRUCTIONS_PER_SECOND}, reset_on_triple_fault=0
memory: guest={MEMORY_MIB}, host={MEMORY_MIB}
romimage: file=rom.bin
vgaromimage: file=vga.bin
optramimage1: file=ram.bin, address={IMAGE_START:#x}
clock: sync=none, time0=utc
com1: enabled=1, mode=file, dev=console.txt
com2: enabled=1, mode=file, dev=output.txt
display_library: nogui
panic: action=fatal
error: action=ignore
info: action=ignore
"
    )
}

/// Boots the images in `folder`, copying the programs' output to ours as it comes.
///
/// Returns what the guest's console and Bochs itself printed.
pub fn run(bochs: &Path, folder: &Path, timeout: Duration) -> Result<String> {
    fs::write(folder.join("bochsrc"), configuration())?;
    // Bochs insists on a video ROM, which nothing here runs: a signature, a length and a checksum.
    let mut video_rom = [0; 512];
    video_rom[..3].copy_from_slice(&[0x55, 0xaa, 1]);
    fs::write(folder.join("vga.bin"), video_rom)?;
    File::create(folder.join("console.txt"))?;
    File::create(folder.join("output.txt"))?;
    let mut serial_port = File::open(folder.join("output.txt"))?;
    let log = File::create(folder.join("bochs.txt"))?;

    // `timeout` ends Bochs even if this process is killed first.
    let mut bochs = Command::new("timeout")
        .args(["--foreground", "--signal=KILL"])
        .arg(timeout.as_secs().to_string())
        .arg(bochs)
        .args(["-q", "-f", "bochsrc"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log)
        .spawn()?;
    let status = loop {
        let status = bochs.try_wait()?;
        io::copy(&mut serial_port, &mut io::stdout())?;
        io::stdout().flush()?;
        match status {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(50)),
        }
    };

    let logs = [
        fs::read(folder.join("bochs.txt"))?,
        fs::read(folder.join("console.txt"))?,
    ];
    let logs = String::from_utf8_lossy(&logs.concat()).into_owned();
    const KILLED: i32 = 128 + 9;
    if status.code() == Some(KILLED) {
        bail!("the emulator did not finish in {timeout:?}:\n{logs}");
    }
    Ok(logs)
}

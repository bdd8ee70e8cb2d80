//! Marks secrets as undefined, so that valgrind reports any branch or address that depends on one.

use std::arch::asm;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::ct::set_declassify_hook;

use crate::check::{Check, Verdict};
use crate::declassified;
use crate::probe::{Operation, Probe, RUNS};
use crate::subjects::Subject;

// Client request numbers, from valgrind.h and memcheck.h.
const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
const GET_VBITS: usize = 0x4d43_0008;

pub struct Memcheck(());

impl Memcheck {
    pub fn new() -> Result<Self> {
        ensure!(is_running(), "this check must run under valgrind");
        set_declassify_hook(|start, len| {
            declassified::note();
            request(MAKE_MEM_DEFINED, [start.expose_provenance(), len, 0]);
        });
        Ok(Self(()))
    }
}

impl Check for Memcheck {
    fn examine(&mut self, subject: &Subject) -> Verdict {
        let before = request(COUNT_ERRORS, [0; 3]);
        for run in 0..RUNS {
            Probe::drive(&*subject.body, run, &mut Operation::call);
        }
        match request(COUNT_ERRORS, [0; 3]) - before {
            0 => Verdict::Clean(format!("{RUNS} runs")),
            errors => Verdict::Leak(format!("{errors} errors, located in valgrind's log")),
        }
    }
}

pub fn is_running() -> bool {
    request(RUNNING_ON_VALGRIND, [0; 3]) != 0
}

pub fn mark_secret(bytes: &mut [u8]) {
    request(
        MAKE_MEM_UNDEFINED,
        [bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0],
    );
}

/// Whether valgrind is running and holds any of `bytes` to be independent of all secrets.
pub fn has_public_byte(bytes: &[u8]) -> bool {
    let mut undefined_bits = vec![0xff_u8; bytes.len()];
    let destination = undefined_bits.as_mut_ptr().expose_provenance();
    request(
        GET_VBITS,
        [bytes.as_ptr().expose_provenance(), destination, bytes.len()],
    );
    undefined_bits.contains(&0)
}

/// Makes a client request. Without valgrind it does nothing and returns 0.
fn request(number: usize, [first, second, third]: [usize; 3]) -> usize {
    let block = [number, first, second, third, 0, 0];
    let mut answer = 0;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to 128 bits, so a real CPU changes only its flags. Valgrind
    // writes only `rdx` and the buffer of a `GET_VBITS` request.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") block.as_ptr(),
            inout("rdx") answer,
            options(nostack),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the rotations add up to 128 bits, so a real CPU changes nothing. Valgrind writes only
    // `x3` and the buffer of a `GET_VBITS` request.
    unsafe {
        asm!(
            "ror x12, x12, 3", "ror x12, x12, 13", "ror x12, x12, 51", "ror x12, x12, 61",
            "orr x10, x10, x10",
            in("x4") block.as_ptr(),
            inout("x3") answer,
            options(nostack),
        );
    }
    answer
}

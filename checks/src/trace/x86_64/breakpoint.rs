//! One breakpoint in this process's own code.

use std::cell::Cell;
use std::io;

const INT3: u8 = 0xcc;
const PAGE_LEN: u64 = 4096;

thread_local! {
    /// Where the breakpoint is, and the byte that it replaced.
    static PLACED: Cell<Option<(u64, u8)>> = const { Cell::new(None) };
}

/// Makes the code at `address` writable, in this process's private copy.
pub fn prepare(address: u64) {
    let page = (address & !(PAGE_LEN - 1)) as *mut libc::c_void;
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    // SAFETY: it only adds permissions.
    let status = unsafe { libc::mprotect(page, PAGE_LEN as usize, access) };
    assert!(
        status == 0,
        "cannot make code writable: {}",
        io::Error::last_os_error()
    );
}

/// # Safety
/// `address` must be a prepared instruction, and the breakpoint must not be placed already.
#[inline(always)]
pub unsafe fn place(address: u64) {
    let byte = address as *mut u8;
    // SAFETY: the caller's promise.
    unsafe {
        PLACED.set(Some((address, byte.read_volatile())));
        byte.write_volatile(INT3);
    }
}

/// Removes the breakpoint, if it is placed, and returns its address.
#[inline(always)]
pub fn remove() -> Option<u64> {
    let (address, original) = PLACED.take()?;
    // SAFETY: `place` wrote to the same byte.
    unsafe { (address as *mut u8).write_volatile(original) };
    Some(address)
}

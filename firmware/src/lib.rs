//! What the programs share. Their inputs and outputs are files of the emulator's host.

#![no_std]

pub mod files;
pub mod kem;
mod stack;

pub use stack::measured;

/// Stops the emulator, with success.
pub fn exit() -> ! {
    semihosting::process::exit(0)
}

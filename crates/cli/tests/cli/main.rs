//! The `quincunx` command, run as a user runs it.

mod commands;
mod encrypted;
mod falcon;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod long_messages;
mod manual;
mod ntru_prime;
mod openssl;
#[cfg(unix)]
mod outputs;
#[cfg(target_os = "linux")]
mod prompt;
mod signatures;
mod stored;
mod support;
mod trapdoor_schemes;
mod x_wing;

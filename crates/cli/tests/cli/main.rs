//! The `quincunx` command, run as a user runs it.

mod as_handed_over;
mod commands;
#[cfg(target_os = "linux")]
mod descriptors;
mod encrypt;
mod encrypted;
mod falcon;
#[cfg(target_os = "linux")]
mod faults;
mod go;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod long_messages;
mod manual;
#[cfg(unix)]
mod messages;
mod ntru_prime;
mod openssl;
#[cfg(unix)]
mod outputs;
#[cfg(target_os = "linux")]
mod prompt;
#[cfg(target_os = "linux")]
mod races;
mod signatures;
mod stored;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod trapdoor_schemes;
mod x_wing;

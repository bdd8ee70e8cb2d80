//! The `quincunx` command, run as a user runs it.

mod commands;
mod falcon;
#[cfg(target_os = "linux")]
mod long_messages;
mod ntru_prime;
mod openssl;
#[cfg(unix)]
mod outputs;
mod signatures;
mod support;
mod trapdoor_schemes;

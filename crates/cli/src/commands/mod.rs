//! One module per subcommand, each with its `Args` and `run`.

pub mod completions;
pub mod convert;
pub mod decap;
pub mod decrypt;
pub mod encap;
pub mod encrypt;
mod file_keys;
pub mod ibe;
pub mod inspect;
mod key_input;
pub mod keygen;
pub mod man;
mod mu;
mod options;
mod passphrase;
pub mod pubkey;
pub mod sign;
pub mod verify;

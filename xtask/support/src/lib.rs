//! What xtask shares with `bench/driver`.

pub mod arm;
pub mod cpu;
pub mod paths;
pub mod shell;
pub mod tools;

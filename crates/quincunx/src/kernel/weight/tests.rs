//! The contract, on every back end that this CPU runs.

//! The library's ways into the engine. The user builds a [`suite`], and a driver runs it: as a test
//! or a [`search`], as a fuzz target (`libfuzzer`), or as a benchmark (`criterion`).
//!
//! Solvers run in the user's own process, so much of this folder is about surviving a solver that
//! hangs or crashes. `supervised.rs` is the place to start reading that part.

mod answer;
mod arbitrary;
mod conversion;
#[cfg(feature = "bench")]
mod criterion;
pub(crate) mod failure;
pub mod fuzz;
mod isolate;
mod journal;
pub(crate) mod libfuzzer;
mod oracle;
mod over_filtering;
mod pass;
#[cfg(feature = "proptest")]
mod proptest;
mod regressions;
mod relation;
pub(crate) mod search;
pub(crate) mod settings;
pub(crate) mod slowest;
mod snapshot;
mod start;
mod stop;
pub(crate) mod suite;
mod suite_core;
mod suite_oracle;
mod supervised;
pub(crate) mod tolerance;

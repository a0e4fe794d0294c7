//! Fuzzing, differential testing and benchmarks for grid solvers: for two judge problems,
//! [`minesweeper`] and [`omok`], and for [`Grids`] of your own.
//!
//! A [`Suite`] holds the solvers that must agree. It is written once and serves all three jobs:
//!
//! ```
//! # fn fewest_clicks(rows: &[String]) -> usize {
//! #     gridfuzz::minesweeper::solve(&gridfuzz::minesweeper::parse(rows.join("\n")).unwrap()[0]).total()
//! # }
//! let suite = gridfuzz::Suite::minesweeper().solver("mine", |board| fewest_clicks(&board.to_rows()));
//! suite.test();
//! ```
//!
//! [`Search`] does the same with a chosen seed and size, and returns what it finds. [`fuzz_suite!`]
//! makes the suite a cargo-fuzz target. With the feature `bench`, `suite.bench(&mut criterion)` times
//! it. Both built-in boards also implement `Arbitrary` for the `arbitrary` and `quickcheck` crates.

// The library alone uses only most of the shared code, and the commands use the rest. So dead code
// is reported only in builds that have the commands, as the default build does.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod bits;
mod canvas;
#[cfg(feature = "cli")]
mod cli;
mod drivers;
mod engine;
#[cfg(feature = "cli")]
mod files;
mod format;
mod grid;
#[cfg(feature = "infer")]
mod infer;
mod input;
mod jobs;
mod problems;
#[cfg(feature = "cli")]
mod program_task;
mod report;
mod rules;
mod simd;
mod subjects;
mod task;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod wording;

/// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use drivers::failure::Failure;
pub use drivers::fuzz;
pub use drivers::search::{Search, test_minesweeper, test_omok};
pub use drivers::slowest::Slowest;
pub use drivers::suite::Suite;
pub use drivers::tolerance::Approximate;
pub use engine::problem::Board;
pub use format::description::statement::DescriptionError;
pub use format::error::ReadError;
pub use grid::cells::Grid;
pub use grid::model::Grids;
pub use grid::record::Record;
pub use problems::solver::Solver;
pub use problems::{minesweeper, omok};
#[cfg(feature = "bench")]
pub use report::speed::Timings;

/// For [`fuzz_suite!`] and our own fuzz targets, and no part of the library's interface.
#[doc(hidden)]
pub mod libfuzzer {
    pub use crate::drivers::libfuzzer::entry::{Text, cross, mutate, start, test};
    pub use crate::drivers::libfuzzer::parsers::*;
}

/// Compiles and runs the Rust examples of the README and of two manual pages.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/inputs.md")]
#[doc = include_str!("../docs/suites.md")]
struct Readme;

//! Fuzzing and differential testing for two judge problems: [`minesweeper`] and [`omok`].
//!
//! To test a solver of your own against the reference, with shrinking:
//!
//! ```
//! # fn fewest_clicks(rows: &[String]) -> usize {
//! #     gridfuzz::minesweeper::solve(&gridfuzz::minesweeper::parse(rows.join("\n")).unwrap()[0]).total()
//! # }
//! gridfuzz::test_minesweeper(|board| fewest_clicks(&board.to_rows()));
//! ```
//!
//! [`Search`] does the same with a chosen seed and size, and returns what it finds. Both kinds of
//! board implement `Arbitrary` for the `arbitrary` and `quickcheck` crates, for properties and fuzz
//! targets of your own.

// Much of the harness has only the command line for a caller.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

pub mod fuzz;
pub mod minesweeper;
pub mod omok;

mod bits;
#[cfg(feature = "cli")]
mod cli;
mod drivers;
mod entropy;
mod harness;
mod picture;
mod problem;
#[cfg(all(feature = "cli", unix))]
mod program;
mod search;
mod shrink;
mod simd;
mod solver;
#[cfg(test)]
mod tests;
mod text;

/// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use search::{Failure, Search, test_minesweeper, test_omok};
pub use solver::Solver;
pub use text::ReadError;

/// Compiles and runs the README's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

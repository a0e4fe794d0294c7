//! The two built-in problems, minesweeper and omok. Each has a folder with its board, solvers,
//! generators, input and output formats, and catalogue of deliberate mistakes.
//!
//! Both implement the trait in `built_in.rs`, and the commands find them through `registry.rs`.

pub(crate) mod answers;
pub(crate) mod built_in;
mod lookalikes;
pub mod minesweeper;
pub mod omok;
pub(crate) mod online_judge;
#[cfg(feature = "cli")]
pub(crate) mod registry;
pub(crate) mod solver;

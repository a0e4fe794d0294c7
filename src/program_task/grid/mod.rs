//! The problem `grid`: any problem that is known only by its input format and a reference program.
//!
//! [`setup`] makes the task from what the user has [`given`]. [`describe`] finds the tree that its
//! inputs are made from, and [`problem`] makes them. The [`gate`] keeps illegal ones from every program.

mod advice;
mod allowance;
mod checker;
pub(crate) mod checker_style;
pub(crate) mod comparison;
pub(crate) mod decimals;
pub(crate) mod describe;
mod function;
mod gate;
mod generator;
mod given;
mod input;
pub(crate) mod known;
mod learn;
mod mutants;
mod official;
pub(crate) mod options;
mod outputs;
mod overrides;
pub(crate) mod package;
mod problem;
mod reach;
mod reference;
mod references;
mod remembered;
mod returned;
pub(crate) mod setup;
mod shrink;
mod sizes;
mod stored;
#[cfg(test)]
mod tests;
mod tool_error;
pub(crate) mod tool_source;
mod validator;

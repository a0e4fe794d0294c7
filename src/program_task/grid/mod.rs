//! The problem `grid`, as in `gridfuzz check grid`: any problem that is not built in, and so is
//! known only by its input format and a reference program.
//!
//! The command line fills in [`options`], and [`setup`] makes the task from them. On the way,
//! [`given`] reads the user's files, and [`describe`] reads or guesses the input format. During the
//! search, [`problem`] makes the inputs, [`gate`] keeps illegal ones from every program, and
//! [`outputs`] or [`returned`] judges the answers.
//!
//! Throughout this folder, the *tree* is the parsed description of the input format, and a *tool*
//! is a validator, a generator or a checker. In a comparison, `right` is the expected output and
//! `given` is the output being judged.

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

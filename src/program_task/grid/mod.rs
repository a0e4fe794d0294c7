//! The problem `grid`: any grid problem, known only by its input format and a reference program.
//!
//! [`setup`] makes the task from samples or a description. With a validator, a generator or stored
//! tests, not every input need fit a description, so [`text_setup`] makes a task whose inputs are
//! plain [`text`].

mod advice;
mod breakdown;
mod checker;
pub(crate) mod checker_style;
pub(crate) mod comparison;
pub(crate) mod decimals;
mod gate;
mod generator;
mod learn_lengths;
mod learn_numbers;
mod learn_sizes;
mod learn_values;
mod official;
pub(crate) mod options;
mod outputs;
pub(crate) mod package;
mod reference;
mod samples;
pub(crate) mod setup;
mod sizes;
mod stored;
mod study;
mod text;
pub(crate) mod text_setup;
pub(crate) mod tool_source;
mod validator;

//! Tasks whose subjects are users' programs, which are built and run as an online judge would.
//!
//! A [`task::ProgramTask`] comes from a [`built_in`] problem at one online judge, or from any other
//! [`grid`] problem's sample and reference. [`check`] and [`bench`](mod@bench) run those jobs on it.

pub(crate) mod bench;
pub(crate) mod built_in;
pub(crate) mod causes;
pub(crate) mod check;
mod confirm;
pub(crate) mod grid;
mod habits;
pub(crate) mod options;
mod panel;
pub(crate) mod saved;
pub(crate) mod task;

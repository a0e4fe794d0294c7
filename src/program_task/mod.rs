//! Tasks whose subjects are users' programs, which are built and run as an online judge would.
//!
//! A [`task::ProgramTask`] is made for a [`built_in`] problem, or from the sample and reference of
//! any other [`grid`] problem. [`check`] and [`bench`](mod@bench) wrap the general jobs of those
//! names in `jobs/` with the steps that only programs need.

pub(crate) mod bench;
pub(crate) mod built_in;
pub(crate) mod causes;
pub(crate) mod check;
mod confirm;
mod cross_check;
pub(crate) mod grid;
pub(crate) mod options;
mod reruns;
pub(crate) mod saved;
pub(crate) mod task;

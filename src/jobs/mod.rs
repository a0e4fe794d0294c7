//! The jobs that can be done on a [`Task`](crate::task::Task). Each returns a typed result and prints
//! nothing, so that the library and the commands can share it. `basis`, `inputs`, `schedule` and
//! `stopwatch` are no jobs, but parts that the jobs use.

pub(crate) mod basis;
pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod generate;
pub(crate) mod inputs;
mod schedule;
pub(crate) mod slowest;
pub(crate) mod stopwatch;

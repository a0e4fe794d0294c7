//! Builds a user's program in a temporary folder, and runs it under limits. This is no sandbox.
//!
//! Start at [`runner`], which `program_task/` calls. A source file is read into a [`build`], and
//! one of the [`languages`] compiles it and returns a [`recipe`], the commands that run it. Then
//! [`launch`] starts a process, and [`verdict`] names the fault if the run fails. [`subject`] wraps
//! all this for the engine, and [`tool`] does so for a problem's validator, checker or generator.

mod adapt;
pub(crate) mod build;
pub(crate) mod cache;
mod compiler;
mod crash_site;
pub(crate) mod derived_limit;
pub(crate) mod error;
pub(crate) mod harness;
pub(crate) mod languages;
mod launch;
pub(crate) mod limits;
pub(crate) mod process;
mod recipe;
mod run_folder;
pub(crate) mod runner;
mod runtime_report;
pub(crate) mod subject;
#[cfg(test)]
mod tests;
pub(crate) mod tool;
pub(crate) mod transcript;
mod trial;
mod verdict;

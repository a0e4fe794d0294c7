//! The two kinds of *subject*, or solver under test: a Rust [`function`], and a user's program,
//! which runs as a process. Both implement the `Subject` trait, through which the engine runs them.

pub(crate) mod function;
#[cfg(feature = "cli")]
pub(crate) mod program;

//! Rust functions as subjects under test. They run in the user's own process, so most of this
//! folder deals with a *lost call*: one that hangs, crashes or fills the memory, and so never
//! returns.
//!
//! `subject` wraps the function. `supervise` runs a search on its own thread and records each call,
//! `watch` notices that a call is lost, `loss` names the ways, and `platform` has the system calls.

pub(crate) mod loss;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
pub(crate) mod platform;
pub(crate) mod subject;
pub(crate) mod supervise;
pub(crate) mod watch;

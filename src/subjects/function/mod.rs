//! A Rust function as a subject, and what keeps a search alive when a call of one never comes back.

pub(crate) mod loss;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
pub(crate) mod platform;
pub(crate) mod subject;
pub(crate) mod supervise;
pub(crate) mod watch;

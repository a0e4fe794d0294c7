//! Starts a child process, watches it under limits, and always ends it with its process group, or its
//! job on Windows. Each operating system's own code is in one file.

pub(crate) mod ending;
pub(super) mod host;
pub(crate) mod interrupt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub(crate) mod system;
pub(super) mod watch;

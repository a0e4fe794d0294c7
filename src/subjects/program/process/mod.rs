//! Starts a child process, such as a user's program or a compiler, and watches it under limits. It
//! is always ended together with its process group, or its job object on Windows.
//!
//! Start at `watch.rs`. The module `system` is `unix.rs` or `windows.rs`, with the same items.

pub(crate) mod ending;
pub(super) mod host;
pub(crate) mod interrupt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub(crate) mod system;
pub(super) mod watch;

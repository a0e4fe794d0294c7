//! Catches Ctrl-C and the other signals that ask gridfuzz to stop.
//!
//! The handlers only set a flag. A command such as `check` can then report what it has found so
//! far, and stop its child processes, which are in other process groups and do not get the signal.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::system;

/// The number of the last signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Installs the handlers. From then on, the caller must poll [`is_requested`] in order to stop.
pub(crate) fn listen() -> io::Result<()> {
    let register =
        |signal: i32| signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
    system::interrupts().into_iter().try_for_each(|signal| register(signal).map(drop))
}

/// The signal that has come, if one has.
pub(crate) fn signal() -> Option<u8> {
    Some(SIGNAL.load(Relaxed) as u8).filter(|&signal| signal > 0)
}

/// Whether the user has asked gridfuzz to stop, as with Ctrl-C.
pub(crate) fn is_requested() -> bool {
    signal().is_some()
}

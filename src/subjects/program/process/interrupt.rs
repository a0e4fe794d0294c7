//! Ctrl-C and the other signals that ask us to stop.
//!
//! They only set a flag. A command can then stop its child processes, which the signals do not
//! reach, and can report what it has found so far.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::system;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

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

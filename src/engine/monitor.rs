//! The `Monitor` trait, through which a long job reports its progress and learns that the user
//! wants it to stop.

use super::subject::FaultKind;

/// The command line shows a progress line and listens for Ctrl-C. The library uses [`Silent`].
pub(crate) trait Monitor: Sync {
    /// Once this is true, the work ends with what it has found so far.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Announces the next step, in words such as "building Main.java".
    fn begin(&self, _step: &str) {}

    /// Reports how many boards the current step has tested.
    fn tested(&self, _boards: u64) {}

    /// Reports that testing has paused while a failing input is shrunk.
    fn shrinking(&self, _kind: FaultKind) {}

    /// Passes on something that the user should know, but that does not stop the work.
    fn note(&self, _note: &str) {}
}

/// Shows nothing, and never interrupts.
pub(crate) struct Silent;

impl Monitor for Silent {}

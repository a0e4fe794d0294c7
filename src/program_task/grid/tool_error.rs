//! Remembers the first time that a validator or a generator broke down, as by a timeout.
//!
//! These tools run while boards are made or shrunk, where the engine has no way to end the job with
//! an error. So the error is kept here, and the [gate](super::gate) reports it on the next input.

use std::sync::{Arc, OnceLock};

use crate::engine::subject::CannotTest;

/// All clones share one error. Once it is set, no validator or generator is run again.
#[derive(Clone, Default)]
pub(super) struct FirstToolError(Arc<OnceLock<CannotTest>>);

impl FirstToolError {
    /// Fails with the kept error, if there is one.
    pub fn check(&self) -> Result<(), CannotTest> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }

    /// Runs `work` unless a tool has already failed. If `work` fails, its error is kept.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T, CannotTest>) -> Result<T, CannotTest> {
        self.check()?;
        work().map_err(|error| self.0.get_or_init(|| error).clone())
    }
}

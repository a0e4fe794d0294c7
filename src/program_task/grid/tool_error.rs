//! Carries the failure of a validator or a generator to where it can end the job.

use std::sync::{Arc, OnceLock};

use crate::engine::subject::CannotTest;

/// Making or shrinking a board cannot fail a job. So the first failure of a tool is kept here, no
/// tool is run after it, and the [gate](super::gate) reports it on the next input.
#[derive(Clone, Default)]
pub(super) struct FirstToolError(Arc<OnceLock<CannotTest>>);

impl FirstToolError {
    pub fn check(&self) -> Result<(), CannotTest> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }

    /// Does the work unless a tool has failed, and keeps its failure.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T, CannotTest>) -> Result<T, CannotTest> {
        self.check()?;
        work().map_err(|error| self.0.get_or_init(|| error).clone())
    }
}

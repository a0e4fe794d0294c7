//! Runs a panel over many boards, up to the first that fails.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::coverage::Coverage;
use super::finding::{Finding, Origin};
use super::mix::Source;
use super::panel::{Fault, Panel};
use super::workers::in_order;
use crate::problem::Problem;
use crate::shrink::Effort;

/// How long to go on. The first limit reached ends the run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    /// Whether work may start on this board. The first always may, so that no run is empty.
    pub fn allows(&self, index: u64, elapsed: Duration) -> bool {
        let has_time = || index == 0 || self.time.is_none_or(|time| elapsed < time);
        self.cases.is_none_or(|cases| index < cases) && has_time()
    }
}

/// The boards run so far, and the first that failed, not yet shrunk.
pub(crate) struct Campaign<P: Problem> {
    pub coverage: Coverage,
    failure: Option<(Origin, P::Board, Fault)>,
}

impl<P: Problem> Campaign<P> {
    pub fn new() -> Self {
        Self { coverage: Coverage::new::<P>(), failure: None }
    }

    /// Runs a source's boards. `progress` hears how many are done.
    pub fn run<S: Source<P>>(
        panel: &Panel<P>,
        source: &S,
        budget: Budget,
        jobs: usize,
        progress: impl Fn(u64) + Sync,
    ) -> Self {
        let started = Instant::now();
        let run_batch = |number: u64| {
            let (first, mut batch) = (number * S::BATCH, Self::new());
            let end = (first + S::BATCH).min(budget.cases.unwrap_or(u64::MAX));
            let indices = (first..end)
                .take_while(|&index| index > first || budget.allows(first, started.elapsed()));
            for (shape, board) in indices.map_while(|index| source.board(index)) {
                batch.add(panel, shape, board);
                if batch.has_failed() {
                    break;
                }
            }
            (batch.coverage.boards > 0).then_some(batch)
        };
        let mut whole = Self::new();
        in_order(jobs, run_batch, |batch| {
            whole.coverage.merge(&batch.coverage);
            progress(whole.coverage.boards);
            whole.failure = batch.failure;
            let Some((origin, ..)) = &mut whole.failure else { return ControlFlow::Continue(()) };
            origin.case = whole.coverage.boards;
            ControlFlow::Break(())
        });
        whole
    }

    /// Runs one more board, unless one has failed.
    pub fn add(&mut self, panel: &Panel<P>, shape: &'static str, board: P::Board) {
        if !self.has_failed() {
            let (answer, fault) = panel.examine(&board);
            self.coverage.count::<P>(shape, &board, answer.as_ref());
            self.failure =
                fault.map(|fault| (Origin { case: self.coverage.boards, shape }, board, fault));
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Shrinks the failure, if there is one.
    pub fn finding(&self, panel: &Panel<P>, effort: Effort) -> Option<Finding<P>> {
        let (origin, board, fault) = self.failure.clone()?;
        Some(panel.investigate(board, fault, origin, effort))
    }
}

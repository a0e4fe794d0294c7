//! The job `diff`: compares all subjects with the reference, and stops at the first finding.
//!
//! It is the simple form of `check`. It serves `gridfuzz diff`, a `Suite`'s searches, and the check
//! of answers before a benchmark.

use std::time::Duration;

use super::inputs::Inputs;
use crate::engine::campaign::Plan;
use crate::engine::coverage::Coverage;
use crate::engine::finding::Finding;
use crate::engine::monitor::{Monitor, Silent};
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::subject::CannotTest;
use crate::task::Task;

/// Enumerated boards are tiny, so a thread takes many at once.
const ENUMERATED_BATCH: u64 = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Diff<'a> {
    /// Without a time, the job ends when the inputs do.
    pub time: Option<Duration>,
    pub threads: usize,
    /// How many inputs a thread takes at once.
    pub batch: u64,
    /// The budget for shrinking a failing input. With `None`, the input is reported as it is.
    pub shrinking: Option<Shrinking>,
    pub monitor: &'a dyn Monitor,
}

/// The result of the job: what was tested, and the finding if there was one.
pub(crate) struct Diffed<B> {
    pub coverage: Coverage,
    pub finding: Option<Finding<B>>,
}

impl Diff<'_> {
    /// These settings suit subjects that are functions, whose runs are cheap enough to shrink
    /// thoroughly.
    pub const SHRINKING: Self =
        Self { shrinking: Some(Shrinking::THOROUGH), batch: 16, ..Self::WITHOUT_SHRINKING };
    pub const WITHOUT_SHRINKING: Self =
        Self { time: None, threads: 1, batch: 1, shrinking: None, monitor: &Silent };

    /// Runs the task's stored inputs and then, if they all pass, `inputs`.
    pub fn run<B: Board, A>(
        &self,
        task: &Task<B, A>,
        inputs: &Inputs<B>,
    ) -> Result<Diffed<B>, CannotTest> {
        let plan = Plan { monitor: self.monitor, ..Plan::simple(self.shrinking) };
        let mut outcome = task.campaign(&task.stored, plan)?.complete()?;
        if outcome.findings.is_empty() {
            let is_enumerated = matches!(inputs, Inputs::Enumerated(_));
            let batch = if is_enumerated { ENUMERATED_BATCH } else { self.batch };
            let plan = Plan { time: self.time, threads: self.threads, batch, ..plan };
            outcome = task.campaign(&*inputs.source(task), plan)?.complete()?;
            outcome.require_valid_inputs(task.reference.name())?;
        }
        Ok(Diffed { coverage: outcome.coverage, finding: outcome.findings.pop() })
    }
}

impl<B: Board> Diffed<B> {
    pub fn nothing_yet<A>(task: &Task<B, A>) -> Self {
        Self { coverage: Coverage::new(&*task.problem), finding: None }
    }

    /// Goes on with more boards, unless there is a finding already. This lets a caller hand over a
    /// large file piece by piece.
    pub fn add_boards<A>(
        &mut self,
        diff: &Diff,
        task: &Task<B, A>,
        boards: Vec<B>,
    ) -> Result<(), CannotTest> {
        if self.finding.is_none() {
            let later = diff.run(task, &Inputs::each_of(boards))?;
            self.finding = later.finding;
            if let Some(finding) = &mut self.finding {
                finding.origin.case += self.coverage.boards;
            }
            self.coverage.merge(&later.coverage);
        }
        Ok(())
    }
}

//! The parallel half of the search loop. Each thread takes a batch of consecutive inputs from the
//! source, and runs the subjects on them. `record.rs` then adds the results to the outcome.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use super::{Attempt, Campaign};
use crate::engine::coverage::Coverage;
use crate::engine::input::Input;
use crate::engine::judge::Judgement;
use crate::engine::problem::Board;
use crate::engine::reduce::FailedRun;
use crate::engine::subject::{CannotTest, Cost, Purpose, Request};
use crate::engine::variety::COUNTED_INPUTS;

/// The inputs that one thread has judged, in order.
pub(super) struct Batch<B> {
    pub coverage: Coverage,
    pub inputs: Vec<Judged<B>>,
}

/// What became of one input.
pub(super) enum Judged<B> {
    Valid(Runs<B>),
    /// The reference declined the input, perhaps with a reason.
    Invalid(Option<String>),
    /// This subject passed with its shortcuts and failed without them, and then passed in a third
    /// run. Its earlier results cannot be trusted either, so the campaign has to start again.
    MisledBy(usize),
    /// The time ran out before every subject had run, and none had failed.
    Unfinished,
}

/// What the subjects did on one valid input.
pub(super) struct Runs<B> {
    pub input: Input<B>,
    /// The reference's answer in words. It is kept only for the first `COUNTED_INPUTS` inputs.
    pub answer: Option<String>,
    /// The index and the cost of each subject that ran, other than the reference.
    pub costs: Vec<(usize, Cost)>,
    pub failures: Vec<FailedRun>,
    /// The index of each subject that could not be run, with the reason.
    pub errors: Vec<(usize, CannotTest)>,
    /// A subject whose shortcuts hid a failure on this input. That failure is in `failures`.
    pub misleading: Option<usize>,
}

impl<B: Board, A> Campaign<'_, B, A> {
    /// Judges the batch with this number, up to its first failure. Returns `None` once the campaign
    /// is over.
    pub(super) fn judge_batch(
        &self,
        number: u64,
        attempt: &Attempt,
    ) -> Result<Option<Batch<B>>, CannotTest> {
        let is_cancelled = || attempt.clock.has_ended() || self.plan.monitor.is_interrupted();
        if is_cancelled() || !self.has_time_for(number, attempt) {
            return Ok(None);
        }
        let request = Request { purpose: Purpose::Search, is_cancelled: &is_cancelled };
        let mut batch = Batch { coverage: Coverage::new(self.problem), inputs: Vec::new() };
        for input_number in number * self.plan.batch..(number + 1) * self.plan.batch {
            let Some(input) = self.source.input(input_number)? else { break };
            let judged = self.judge_input(input, request, attempt)?;
            let mut has_failed = false;
            if let Judged::Valid(Runs { input, answer, failures, .. }) = &judged {
                if let Some(answer) = answer {
                    batch.coverage.answers.count(answer, &input.boards);
                }
                for (board, origin) in input.boards.iter().zip(&input.origins) {
                    batch.coverage.count(self.problem, origin.shape, board);
                }
                has_failed = !failures.is_empty();
            }
            batch.inputs.push(judged);
            if has_failed {
                break;
            }
        }
        Ok((!batch.inputs.is_empty() && !is_cancelled()).then_some(batch))
    }

    /// Whether the batch with this number may run. The plan's minimums run even if the time is up.
    fn has_time_for(&self, batch: u64, attempt: &Attempt) -> bool {
        batch < self.plan.least_batches
            || attempt.boards.load(Relaxed) < self.plan.least_boards
            || attempt.clock.has_time()
    }

    fn judge_input(
        &self,
        input: Input<B>,
        request: Request,
        attempt: &Attempt,
    ) -> Result<Judged<B>, CannotTest> {
        let without_shortcuts = Request { purpose: Purpose::Confirm, ..request };
        // Slow subjects get one input in each batch. The clock is then checked before each
        // subject's run, so that the campaign overruns its budget by one run at most.
        let is_unfinished = Cell::new(false);
        // The judge asks this before each run. A skipped run marks the input as unfinished, unless
        // it is only the sanitized build's, which never sees every input.
        let is_asked = |subject: usize| {
            if attempt.is_retired(subject) {
                return false;
            }
            let may_run = self.plan.batch > 1
                || self.plan.time.is_none()
                || self.has_time_for(input.number, attempt);
            if !may_run && !self.judge.subjects[subject].is_second_build() {
                is_unfinished.set(true);
            }
            may_run
        };
        let mut judgement = self.judge.judge(&input, request, is_asked)?;
        if judgement.is_invalid() {
            return Ok(Judged::Invalid(judgement.reference().explanation.clone()));
        }
        if is_unfinished.get() && judgement.faults.is_empty() && judgement.errors.is_empty() {
            return Ok(Judged::Unfinished);
        }
        let misleading = self.audit(&input, &judgement, without_shortcuts, attempt)?;
        if let Some(subject) = misleading {
            // Judge this input again at once. If the campaign started again instead, the time might
            // run out before it came back to this input, and the failure would be lost.
            self.judge.subjects[subject].drop_shortcuts();
            judgement = self.judge.judge(&input, request, |other| !attempt.is_retired(other))?;
            if !judgement.blames(subject) {
                return Ok(Judged::MisledBy(subject));
            }
        }
        // Before a subject is blamed, rerun the reference (subject 0) alone and without shortcuts.
        // It may then find the input invalid.
        if self.judge.subjects[0].takes_shortcuts() && !judgement.faults.is_empty() {
            let exact = self.judge.judge(&input, without_shortcuts, |_| false)?;
            if exact.is_invalid() {
                return Ok(Judged::Invalid(exact.reference().explanation.clone()));
            }
        }
        let ran = judgement.replies[1..].iter().filter(|(_, reply)| !reply.has_declined());
        let costs = ran.map(|(subject, reply)| (*subject, reply.cost)).collect();
        let answer = match judgement.reference().comparable_answers() {
            Some(answers) if input.number < COUNTED_INPUTS => {
                Some(self.judge.oracle.show(answers, 0).in_words)
            }
            _ => None,
        };
        let errors = std::mem::take(&mut judgement.errors);
        let failures = FailedRun::all_in(self.judge, judgement);
        Ok(Judged::Valid(Runs { input, answer, costs, failures, errors, misleading }))
    }

    /// Spot-checks the subjects that passed with shortcuts, by running them again without. Every
    /// failure is confirmed that way, but a shortcut could also hide a failure. Returns the index
    /// of a subject that fails the check.
    fn audit(
        &self,
        input: &Input<B>,
        judgement: &Judgement<A>,
        without_shortcuts: Request,
        attempt: &Attempt,
    ) -> Result<Option<usize>, CannotTest> {
        // Three early inputs are checked, and after those one in every 2,000. Which ones does not
        // matter.
        let is_due = matches!(input.number, 0 | 3 | 12) || input.number % 2000 == 199;
        let is_audited = |subject: usize| {
            self.judge.subjects[subject].takes_shortcuts()
                && !attempt.is_retired(subject)
                && !judgement.blames(subject)
        };
        // Only programs take shortcuts, and each of their batches is one input. The extra run must
        // fit the budget as the next input would.
        let has_time = || self.has_time_for(input.number + 1, attempt);
        if !is_due || !has_time() || !(1..self.judge.subjects.len()).any(is_audited) {
            return Ok(None);
        }
        let audit = self.judge.judge(input, without_shortcuts, is_audited)?;
        Ok(audit.faults.first().map(|(fault, _)| fault.subject))
    }
}

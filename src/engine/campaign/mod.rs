//! The search loop. One run of it is a *campaign*, which a job starts through `Task::campaign`.
//!
//! Threads take numbered batches of inputs from a source, and judge them in parallel (`batch.rs`).
//! The results are then recorded in the order of the inputs (`record.rs`), so that the outcome does
//! not depend on the number of threads. Each new fault is shrunk, and reported once.
//!
//! A subject's shortcut, such as a reused process, may turn out to give false results. The campaign
//! is then said to be *misled*. It turns that subject's shortcuts off, and starts again from the
//! first input. Each such pass over the inputs is an *attempt*.

mod batch;
mod record;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Clock;
use super::coverage::Coverage;
use super::finding::{Excuse, Fault};
use super::judge::Judge;
use super::monitor::{Monitor, Silent};
use super::outcome::Outcome;
use super::problem::{Board, Problem};
use super::reduce::Shrinking;
use super::source::Source;
use super::subject::CannotTest;
use super::workers::in_order;

/// How much further [`AfterFinding::LookBriefly`] looks. It stops at whichever comes first.
const BRIEF_LOOK_BOARDS: u64 = 1000;
const BRIEF_LOOK_TIME: Duration = Duration::from_millis(1500);
/// After this many invalid inputs, a campaign gives up unless enough others were valid.
const INVALID_INPUTS_TO_GIVE_UP: u64 = 200;

/// How a campaign runs, and when it ends.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// The time budget. Without one, the campaign ends when the source runs out of inputs.
    pub time: Option<Duration>,
    /// At least this many batches run, even if the time is already up.
    pub least_batches: u64,
    /// Batches also keep running after the time is up, until this many valid boards have been
    /// tested.
    pub least_boards: u64,
    pub threads: usize,
    /// How many inputs a thread takes at once. A batch ends at its first failure, so a size over 1
    /// needs [`AfterFinding::Stop`].
    pub batch: u64,
    pub after_finding: AfterFinding,
    /// Without a budget for shrinking, a failing input is reported as it is.
    pub shrinking: Option<Shrinking>,
    /// The faults that an earlier campaign has reported. They are not reported again.
    pub known_faults: &'a [Fault],
    pub monitor: &'a dyn Monitor,
}

impl Plan<'_> {
    /// Runs on this thread, and stops at the first finding.
    pub const fn simple(shrinking: Option<Shrinking>) -> Self {
        Self {
            time: None,
            least_batches: 1,
            least_boards: 0,
            threads: 1,
            batch: 1,
            after_finding: AfterFinding::Stop,
            shrinking,
            known_faults: &[],
            monitor: &Silent,
        }
    }
}

/// What a campaign does once it has a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterFinding {
    Stop,
    /// Once every subject has a finding, go on a little in case it has other kinds of fault.
    LookBriefly,
    /// Carry on until the time or the inputs run out.
    GoOn,
}

pub(crate) struct Campaign<'a, B, A> {
    pub problem: &'a dyn Problem<B>,
    pub judge: &'a Judge<'a, B, A>,
    pub source: &'a dyn Source<B>,
    pub plan: Plan<'a>,
}

/// Why an attempt ended early.
enum Halt {
    /// The reference, the source or a tool could not do its work.
    Failed(CannotTest),
    /// The shortcuts of the subject with this index gave a false result.
    MisledBy(usize),
}

impl From<CannotTest> for Halt {
    fn from(error: CannotTest) -> Self {
        Self::Failed(error)
    }
}

/// What the threads share while they go through the source once.
struct Attempt<'a> {
    clock: &'a Clock,
    /// For each subject, whether it is *retired*, which means that it gets no more inputs. That
    /// happens when it cannot be run, or when it breaks a limit on time, memory or output, since
    /// every further input could use up that limit again.
    is_retired: Vec<AtomicBool>,
    /// The valid boards that have been recorded so far.
    boards: AtomicU64,
}

impl Attempt<'_> {
    fn is_retired(&self, subject: usize) -> bool {
        self.is_retired[subject].load(Relaxed)
    }
}

impl<B: Board, A> Campaign<'_, B, A> {
    pub fn run(&self) -> Result<Outcome<B>, CannotTest> {
        let clock = Clock::start(self.plan.time);
        let mut misleading = Vec::new();
        let mut outcome = loop {
            match self.attempt(&clock) {
                Ok(outcome) => break outcome,
                Err(Halt::Failed(error)) => return Err(error),
                // None of this subject's earlier passes can be trusted either, so start again.
                Err(Halt::MisledBy(subject)) => {
                    self.judge.subjects[subject].drop_shortcuts();
                    misleading.push(subject);
                    clock.reopen();
                }
            }
        };
        for subject in misleading {
            outcome.records[subject].has_dropped_shortcuts = true;
        }
        outcome.time = clock.elapsed();
        Ok(outcome)
    }

    /// Goes through the source once, from its first input.
    fn attempt(&self, clock: &Clock) -> Result<Outcome<B>, Halt> {
        let subjects = self.judge.subjects.len();
        let is_retired = (0..subjects).map(|_| AtomicBool::new(false)).collect();
        let attempt = Attempt { clock, is_retired, boards: AtomicU64::new(0) };
        let mut outcome = Outcome::new(Coverage::new(self.problem), subjects);
        outcome.faults = self.plan.known_faults.to_vec();
        self.retire_at_limits(&outcome.faults, &attempt);
        let mut halt = None;
        let judge_batch = |number| self.judge_batch(number, &attempt).transpose();
        in_order(self.plan.threads, judge_batch, |batch| {
            let recorded = batch.map_err(Halt::from).and_then(|batch| {
                outcome.coverage.merge(&batch.coverage);
                let record = |judged| self.record(judged, &mut outcome, &attempt);
                batch.inputs.into_iter().try_for_each(record)
            });
            halt = recorded.err();
            attempt.boards.store(outcome.coverage.boards, Relaxed);
            self.plan.monitor.tested(outcome.coverage.boards);
            if halt.is_none() && self.should_continue(&outcome, &attempt) {
                return ControlFlow::Continue(());
            }
            attempt.clock.end_now();
            ControlFlow::Break(())
        });
        outcome.coverage.rejected = self.source.rejected();
        match halt {
            None => Ok(outcome),
            // What was found before the reference or a tool failed still stands.
            Some(Halt::Failed(error)) if !outcome.findings.is_empty() => {
                Ok(outcome.ended_by(&error))
            }
            Some(halt) => Err(halt),
        }
    }

    /// Retires each subject that these faults show to have broken a limit on time, memory or
    /// output.
    fn retire_at_limits(&self, faults: &[Fault], attempt: &Attempt) {
        for fault in faults.iter().filter(|fault| fault.kind.is_costly()) {
            self.retire(fault.subject, attempt);
        }
    }

    fn retire(&self, subject: usize, attempt: &Attempt) {
        for build in self.judge.builds_of(subject) {
            attempt.is_retired[build].store(true, Relaxed);
        }
    }

    /// Decides, after each batch, whether to take another. It also starts the countdown of
    /// `AfterFinding::LookBriefly`.
    fn should_continue(&self, outcome: &Outcome<B>, attempt: &Attempt) -> bool {
        // The subjects under test are all but subject 0, which is the reference.
        let tested = || 1..self.judge.subjects.len();
        let has_finding = |subject| {
            let builds = self.judge.builds_of(subject);
            // Faults of spacing or rounding do not count. A command-line flag can forgive them, and
            // the user then wants to know what else is wrong.
            let is_slight =
                |fault: &Fault| matches!(fault.excuse, Some(Excuse::Spacing | Excuse::Rounding));
            outcome.faults.iter().any(|fault| builds.contains(&fault.subject) && !is_slight(fault))
        };
        match self.plan.after_finding {
            AfterFinding::Stop if !outcome.findings.is_empty() => return false,
            AfterFinding::LookBriefly if tested().all(has_finding) => {
                let last_board = outcome.coverage.boards + BRIEF_LOOK_BOARDS;
                attempt.clock.end_within(last_board, BRIEF_LOOK_TIME);
            }
            _ => {}
        }
        let is_hopeless =
            outcome.invalid.count >= INVALID_INPUTS_TO_GIVE_UP && outcome.is_mostly_invalid();
        let all_are_retired =
            !tested().is_empty() && tested().all(|subject| attempt.is_retired(subject));
        !is_hopeless && !all_are_retired && !attempt.clock.is_past(outcome.coverage.boards)
    }
}

//! The search loop. It judges a source's inputs in order, and reports each fault once.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Clock;
use super::coverage::Coverage;
use super::finding::{Excuse, Fault, Finding};
use super::input::Input;
use super::judge::{Judge, Judgement};
use super::monitor::{Monitor, Silent};
use super::outcome::Outcome;
use super::problem::{Board, Problem};
use super::reduce::{FailedRun, Reduced, Reducer, Shrinking};
use super::source::Source;
use super::subject::{CannotTest, Cost, FaultKind, Purpose, Request};
use super::variety::COUNTED_INPUTS;
use super::workers::in_order;

/// How much further [`AfterFinding::LookBriefly`] looks. It stops at whichever comes first.
const BRIEF_LOOK_BOARDS: u64 = 1000;
const BRIEF_LOOK_TIME: Duration = Duration::from_millis(1500);
/// After this many invalid inputs, a campaign gives up unless enough others were valid.
const INVALID_INPUTS_TO_GIVE_UP: u64 = 200;
/// One mistake may crash a program in many places, and each takes time to shrink and to read.
const MOST_SITES: usize = 3;

/// How a campaign runs, and when it ends.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// Without a time, the campaign ends when the source does.
    pub time: Option<Duration>,
    /// At least this many batches run, even if the time is already up.
    pub least_batches: u64,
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
            threads: 1,
            batch: 1,
            after_finding: AfterFinding::Stop,
            shrinking,
            known_faults: &[],
            monitor: &Silent,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterFinding {
    Stop,
    /// Once every subject has a finding, go on a little in case it has other kinds of fault.
    LookBriefly,
    GoOn,
}

pub(crate) struct Campaign<'a, B, A> {
    pub problem: &'a dyn Problem<B>,
    pub judge: &'a Judge<'a, B, A>,
    pub source: &'a dyn Source<B>,
    pub plan: Plan<'a>,
}

/// The inputs that one thread has judged, in order.
struct Batch<B> {
    coverage: Coverage,
    inputs: Vec<Judged<B>>,
}

enum Judged<B> {
    Valid(Runs<B>),
    /// The reference declined the input, perhaps with a reason.
    Invalid(Option<String>),
    /// This subject passed by a shortcut, and then failed without it.
    MisledBy(usize),
    /// The time ran out before every subject had run, and none had failed.
    Unfinished,
}

/// What the subjects did on one valid input.
struct Runs<B> {
    input: Input<B>,
    /// The reference's answer in words, if it is to be counted.
    answer: Option<String>,
    /// The index and the cost of each subject that ran, other than the reference.
    costs: Vec<(usize, Cost)>,
    failures: Vec<FailedRun>,
    errors: Vec<(usize, CannotTest)>,
    /// A subject that failed only once it had dropped its shortcuts.
    misleading: Option<usize>,
}

/// Why an attempt ended early.
enum Halt {
    Failed(CannotTest),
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
    /// A subject that has hit a limit gets no more inputs, since each could cost as much again.
    is_retired: Vec<AtomicBool>,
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
            outcome.records[subject].was_misled = true;
        }
        outcome.time = clock.elapsed();
        Ok(outcome)
    }

    fn attempt(&self, clock: &Clock) -> Result<Outcome<B>, Halt> {
        let subjects = self.judge.subjects.len();
        let attempt =
            Attempt { clock, is_retired: (0..subjects).map(|_| AtomicBool::new(false)).collect() };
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
            self.plan.monitor.tested(outcome.coverage.boards);
            if halt.is_none() && self.goes_on(&outcome, &attempt) {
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

    /// Judges a batch up to its first failure. Gives nothing once the campaign is over.
    fn judge_batch(&self, number: u64, attempt: &Attempt) -> Result<Option<Batch<B>>, CannotTest> {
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

    fn has_time_for(&self, batch: u64, attempt: &Attempt) -> bool {
        batch < self.plan.least_batches || attempt.clock.has_time()
    }

    fn judge_input(
        &self,
        input: Input<B>,
        request: Request,
        attempt: &Attempt,
    ) -> Result<Judged<B>, CannotTest> {
        let exactly = Request { purpose: Purpose::Confirm, ..request };
        // With costly runs, which come one to a batch, the budget is kept to within one run.
        let is_unfinished = Cell::new(false);
        let is_asked = |subject: usize| {
            if attempt.is_retired(subject) {
                return false;
            }
            let is_due = self.plan.batch > 1
                || self.plan.time.is_none()
                || self.has_time_for(input.number, attempt);
            if !is_due && !self.judge.subjects[subject].is_second_build() {
                is_unfinished.set(true);
            }
            is_due
        };
        let mut judgement = self.judge.judge(&input, request, is_asked)?;
        if judgement.is_invalid() {
            return Ok(Judged::Invalid(judgement.reference().explanation.clone()));
        }
        if is_unfinished.get() && judgement.faults.is_empty() && judgement.errors.is_empty() {
            return Ok(Judged::Unfinished);
        }
        let misleading = self.audit(&input, &judgement, exactly, attempt)?;
        if let Some(subject) = misleading {
            // If it began again, the time might run out before it came back to this input.
            self.judge.subjects[subject].drop_shortcuts();
            judgement = self.judge.judge(&input, request, |other| !attempt.is_retired(other))?;
            if !judgement.blames(subject) {
                return Ok(Judged::MisledBy(subject));
            }
        }
        // Without its shortcuts the reference may find the input invalid, and then no one is blamed.
        if self.judge.subjects[0].takes_shortcuts() && !judgement.faults.is_empty() {
            let exact = self.judge.judge(&input, exactly, |_| false)?;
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

    /// Every failure is confirmed without shortcuts, but a shortcut could also hide one. So a few
    /// passes, early ones above all, are rerun too. Gives a subject that then fails.
    fn audit(
        &self,
        input: &Input<B>,
        judgement: &Judgement<A>,
        exactly: Request,
        attempt: &Attempt,
    ) -> Result<Option<usize>, CannotTest> {
        let is_due = matches!(input.number, 0 | 3 | 12) || input.number % 2000 == 199;
        let is_audited = |subject: usize| {
            self.judge.subjects[subject].takes_shortcuts()
                && !attempt.is_retired(subject)
                && !judgement.blames(subject)
        };
        let has_time = || self.has_time_for(input.number + 1, attempt);
        if !is_due || !has_time() || !(1..self.judge.subjects.len()).any(is_audited) {
            return Ok(None);
        }
        let audit = self.judge.judge(input, exactly, is_audited)?;
        Ok(audit.faults.first().map(|(fault, _)| fault.subject))
    }

    /// Adds one input to the outcome, and shrinks it if it shows a new fault.
    fn record(
        &self,
        judged: Judged<B>,
        outcome: &mut Outcome<B>,
        attempt: &Attempt,
    ) -> Result<(), Halt> {
        let Runs { input, costs, failures, errors, misleading, .. } = match judged {
            Judged::Valid(runs) => runs,
            Judged::MisledBy(subject) => return Err(Halt::MisledBy(subject)),
            Judged::Unfinished => return Ok(()),
            Judged::Invalid(reason) => {
                outcome.invalid.count += 1;
                outcome.invalid.first_reason = outcome.invalid.first_reason.take().or(reason);
                return Ok(());
            }
        };
        outcome.inputs += 1;
        if let Some(subject) = misleading {
            outcome.records[subject].was_misled = true;
        }
        for (subject, error) in errors {
            self.retire(subject, attempt);
            outcome.records[subject].error.get_or_insert(error);
        }
        for &(subject, cost) in costs.iter().filter(|(subject, _)| !attempt.is_retired(*subject)) {
            let record = &mut outcome.records[subject];
            record.runs += 1;
            record.peak_bytes = record.peak_bytes.max(cost.peak_bytes);
            let is_slowest = record.slowest.as_ref().is_none_or(|(time, _)| cost.time > *time);
            if is_slowest && failures.iter().all(|failure| failure.fault.subject != subject) {
                record.slowest = Some((cost.time, input.clone()));
            }
        }
        if let Some(&(_, cost)) = costs.first() {
            self.source.learn(&input, cost);
        }
        for failure in failures {
            let fault = failure.fault;
            let is_done =
                self.plan.after_finding == AfterFinding::Stop && !outcome.findings.is_empty();
            // An earlier finding on an input that is unlike the samples may be a false alarm. So it
            // is replaced if the same fault shows on an input that is like them.
            let gives_way = |earlier: &Finding<B>| {
                earlier.fault == fault
                    && earlier
                        .original
                        .as_ref()
                        .is_some_and(|first| !self.problem.are_regular(first))
                    && self.problem.are_regular(&input.boards)
            };
            let is_known =
                is_covered(fault, &outcome.faults) && !outcome.findings.iter().any(gives_way);
            if is_done || is_known || attempt.is_retired(fault.subject) {
                continue;
            }
            let error = Cell::new(None);
            match self.reduce(&input, failure, attempt, &error)? {
                Some(finding) => {
                    // Shrinking may have come upon a worse fault.
                    for fault in [fault, finding.fault] {
                        if !outcome.faults.contains(&fault) {
                            outcome.faults.push(fault);
                        }
                    }
                    outcome.findings.retain(|old| old.fault != fault && old.fault != finding.fault);
                    add_finding(finding, &mut outcome.findings);
                }
                None => outcome.records[fault.subject].passing_timeouts += 1,
            }
            if let Some(error) = error.take() {
                return Err(error.into());
            }
        }
        self.retire_at_limits(&outcome.faults, attempt);
        Ok(())
    }

    fn retire_at_limits(&self, faults: &[Fault], attempt: &Attempt) {
        for fault in faults.iter().filter(|fault| fault.kind.is_costly()) {
            self.retire(fault.subject, attempt);
        }
    }

    /// Gives nothing for a timeout that does not happen again, since a busy machine can cause one.
    fn reduce(
        &self,
        input: &Input<B>,
        failure: FailedRun,
        attempt: &Attempt,
        error: &Cell<Option<CannotTest>>,
    ) -> Result<Option<Finding<B>>, Halt> {
        let Fault { subject, kind, .. } = failure.fault;
        self.plan.monitor.shrinking(kind);
        let reducer = Reducer {
            problem: self.problem,
            judge: self.judge,
            shrinking: self.plan.shrinking,
            is_interrupted: &|| self.plan.monitor.is_interrupted(),
            error,
        };
        match attempt.clock.paused(|| reducer.reduce(input, failure))? {
            Reduced::Confirmed(finding) => Ok(Some(finding)),
            Reduced::NotRepeated(_) if self.judge.subjects[subject].takes_shortcuts() => {
                Err(Halt::MisledBy(subject))
            }
            Reduced::NotRepeated(_) if kind == FaultKind::Timeout => Ok(None),
            Reduced::NotRepeated(finding) => Ok(Some(finding)),
        }
    }

    fn retire(&self, subject: usize, attempt: &Attempt) {
        for build in self.judge.builds_of(subject) {
            attempt.is_retired[build].store(true, Relaxed);
        }
    }

    fn goes_on(&self, outcome: &Outcome<B>, attempt: &Attempt) -> bool {
        let tested = || 1..self.judge.subjects.len();
        let has_finding = |subject| {
            let builds = self.judge.builds_of(subject);
            // A flag would forgive these, and the user then wants to know what else is wrong.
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

/// Whether a fault would add nothing to those that are known.
fn is_covered(fault: Fault, known: &[Fault]) -> bool {
    let sites = known.iter().filter(|other| other.site.is_some() && other.is_of_same_kind(fault));
    sites.count() >= MOST_SITES
        || known.iter().any(|other| *other == fault || other.is_worse_than(fault))
}

/// Wrong values in a wrong format, on the same input, are reported as one finding.
fn add_finding<B: Eq>(finding: Finding<B>, findings: &mut Vec<Finding<B>>) {
    let is_twin = |earlier: &Finding<B>| {
        let kinds = [earlier.fault.kind, finding.fault.kind];
        earlier.fault.subject == finding.fault.subject
            && earlier.boards == finding.boards
            && kinds.contains(&FaultKind::WrongAnswer)
            && kinds.contains(&FaultKind::Format)
    };
    match findings.iter_mut().find(|earlier| is_twin(earlier)) {
        Some(earlier) => {
            earlier.fault.kind = FaultKind::WrongAnswer;
            earlier.remarks.push("Its output is also not in the judge's format.".into());
        }
        None => findings.push(finding),
    }
}

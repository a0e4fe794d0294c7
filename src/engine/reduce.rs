//! Turns a failed run into a finding, for `campaign/record.rs`.
//!
//! The input is first shrunk with the subjects' shortcuts on (reused processes, for example), which
//! is quick. The result is then *confirmed*: run again without shortcuts, as an online judge would
//! run it. If it passes then, larger inputs from the shrinker's *trail* are tried. The trail is a
//! list of the failing inputs that shrinking went through.

use std::cell::{Cell, LazyCell};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::finding::{Fault, Finding, ShownReply};
use super::input::{Input, InputShrinker};
use super::judge::{Judge, Judgement};
use super::picture::MOST_DRAWN_CELLS;
use super::problem::{Board, Problem};
use super::shrink::{Effort, Shrink, Shrunk, shrink};
use super::stall::Stall;
use super::subject::{CannotTest, FaultKind, Purpose, Request};

/// The remark on a finding whose fault could not be reproduced.
pub(crate) const NOT_REPEATED: &str = "The failure did not happen again on this input, so the \
    result varies from run to run. Look for random numbers, the order of a hash set, a variable that \
    is never set, or a run that comes close to a limit.";
/// A fault that does not show again gets this many more runs, since it may come only now and then.
const RETRIES: usize = 8;
/// A hint is worth at most this many further runs.
const MOST_CASES_RUN_ALONE: usize = 10;

/// The budget for shrinking one finding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shrinking {
    /// The total size of all the inputs that are tried.
    pub cells: usize,
    pub time: Option<Duration>,
    /// This is true for programs, whose runs are slow. A finding is then confirmed without the
    /// other tested subjects, and shrinking ends once it stops making progress.
    pub are_runs_costly: bool,
}

impl Shrinking {
    /// The budget for functions. It has no time, so it gives the same result on every run.
    pub const THOROUGH: Self = Self { cells: 150_000_000, time: None, are_runs_costly: false };
}

/// A fault, as one run showed it.
pub(super) struct FailedRun {
    pub fault: Fault,
    /// The index of the case that shows the fault.
    focus: usize,
    replies: Arc<Vec<ShownReply>>,
}

impl FailedRun {
    /// One `FailedRun` for each fault in the judgement.
    pub fn all_in<B: Clone, A>(judge: &Judge<B, A>, judgement: Judgement<A>) -> Vec<Self> {
        let faults = judgement.faults.clone();
        let Some(&(_, focus)) = faults.first() else { return Vec::new() };
        let replies = Arc::new(judge.show(judgement, focus));
        let failed_run = |(fault, focus)| Self { fault, focus, replies: replies.clone() };
        faults.into_iter().map(failed_run).collect()
    }
}

pub(super) struct Reducer<'a, B, A> {
    pub problem: &'a dyn Problem<B>,
    pub judge: &'a Judge<'a, B, A>,
    pub shrinking: Option<Shrinking>,
    pub is_interrupted: &'a dyn Fn() -> bool,
    /// Receives the error if a tool fails during shrinking. That ends the shrinking, and the
    /// smallest failing input so far is still reported.
    pub error: &'a Cell<Option<CannotTest>>,
}

pub(super) enum Reduced<B> {
    /// The fault happened again, or the user interrupted before that could be tried.
    Confirmed(Finding<B>),
    /// The fault did not happen again, so this is the finding as it was first seen.
    NotRepeated(Finding<B>),
}

/// An input, and a run without shortcuts that failed on it.
type Confirmed<B> = (Input<B>, FailedRun);

impl<B: Board, A> Reducer<'_, B, A> {
    /// Shrinks and confirms a fault. `first` is the run in which `input` first failed.
    pub fn reduce(&self, input: &Input<B>, first: FailedRun) -> Result<Reduced<B>, CannotTest> {
        let fault = first.fault;
        let shrinker = InputShrinker(self.problem);
        let deadline = self.shrinking.and_then(|budget| Instant::now().checked_add(budget.time?));
        let mut shrunk = self.shrink(input.clone(), fault, Purpose::Shrink(fault.kind), deadline);
        let mut confirmed = self.confirm_smallest(&shrunk, fault)?;
        // If the smallest input fails only with shortcuts, shrink again without them from the last
        // one that was confirmed. That is slow, so it is skipped if it could gain little on an input
        // that is too large to draw anyway.
        if let Some((larger, _)) = &confirmed
            && larger.boards != shrunk.smallest.boards
        {
            let cells = shrinker.cells(larger);
            if cells > MOST_DRAWN_CELLS && cells < 2 * shrinker.cells(&shrunk.smallest) {
                shrunk.cut_short = true;
            } else {
                shrunk = self.shrink(larger.clone(), fault, Purpose::Confirm, deadline);
                if !shrunk.trail.is_empty() {
                    confirmed = self.confirm_smallest(&shrunk, fault)?.or(confirmed);
                }
            }
        }
        if confirmed.is_none() {
            confirmed = self.retry(input, fault)?.map(|failed_run| (input.clone(), failed_run));
        }
        let has_recurred = confirmed.is_some();
        let (smallest, failed_run) = confirmed.unwrap_or((input.clone(), first));
        let fault = failed_run.fault;
        let mut finding = Finding {
            fault,
            origin: smallest.origins[failed_run.focus],
            original: self.shrinking.map(|_| input.boards.clone()),
            focus: failed_run.focus,
            replies: Arc::unwrap_or_clone(failed_run.replies),
            cut_short: shrunk.cut_short,
            remarks: Vec::new(),
            boards: smallest.boards.clone(),
        };
        if has_recurred {
            finding.remarks.extend(self.remark_on_cases(&smallest, fault, finding.focus)?);
        } else if !(self.is_interrupted)() {
            finding.remarks.push(NOT_REPEATED.into());
            return Ok(Reduced::NotRepeated(finding));
        }
        Ok(Reduced::Confirmed(finding))
    }

    fn shrink(
        &self,
        input: Input<B>,
        fault: Fault,
        purpose: Purpose,
        deadline: Option<Instant>,
    ) -> Shrunk<Input<B>> {
        let Some(budget) = self.shrinking else {
            return Shrunk { smallest: input, trail: Vec::new(), cut_short: false };
        };
        let shrinker = InputShrinker(self.problem);
        let time = if budget.are_runs_costly { budget.time } else { None };
        let mut stall = Stall::watch(fault.kind, time, shrinker.cells(&input), Instant::now());
        let request = Request { purpose, is_cancelled: self.is_interrupted };
        // On some inputs the oracle cannot be trusted, as when a checker rejects the reference's
        // own answer. A wrong answer must not shrink to such an input, unless it began on one.
        let first = input.clone();
        let was_in_doubt = LazyCell::new(|| {
            let judgement = self.judge.judge(&first, request, |_| false);
            judgement.is_ok_and(|judgement| self.is_in_doubt(&first, &judgement))
        });
        shrink(&shrinker, input, Effort { cells: budget.cells, deadline }, |input| {
            if stall.is_stalled(Instant::now()) || (self.is_interrupted)() {
                return ControlFlow::Break(());
            }
            let fails = match self.judge.judge(input, request, |subject| subject == fault.subject) {
                Ok(judgement) if judgement.find(fault).is_none() => false,
                Ok(judgement) => {
                    fault.kind != FaultKind::WrongAnswer
                        || !self.is_in_doubt(input, &judgement)
                        || *was_in_doubt
                }
                Err(error) => {
                    self.error.set(Some(error));
                    return ControlFlow::Break(());
                }
            };
            stall.count_try(fails.then(|| shrinker.cells(input)), Instant::now());
            ControlFlow::Continue(fails)
        })
    }

    /// Whether the oracle has a reason not to call any answer to this input wrong, or fails when
    /// asked.
    fn is_in_doubt(&self, input: &Input<B>, judgement: &Judgement<A>) -> bool {
        let right = judgement.reference().comparable_answers();
        right
            .is_some_and(|right| !matches!(self.judge.oracle.doubt(&input.boards, right), Ok(None)))
    }

    /// Looks for a small input that also fails without shortcuts. It tries the smallest, and then
    /// goes 1, 3, 7 and so on steps back along the trail, since each try may cost a whole time
    /// limit.
    fn confirm_smallest(
        &self,
        shrunk: &Shrunk<Input<B>>,
        fault: Fault,
    ) -> Result<Option<Confirmed<B>>, CannotTest> {
        let mut back = 0;
        loop {
            // With `back` at 0 the index is past the trail's end, which selects the smallest input.
            let input = shrunk.trail.get(shrunk.trail.len() - back).unwrap_or(&shrunk.smallest);
            if let Some(failed_run) = self.confirm(input, fault)? {
                return Ok(Some((input.clone(), failed_run)));
            }
            if back == shrunk.trail.len() {
                return Ok(None);
            }
            back = (2 * back + 1).min(shrunk.trail.len());
        }
    }

    /// Runs the input without shortcuts. Returns the failed run if the fault shows again.
    fn confirm(&self, input: &Input<B>, fault: Fault) -> Result<Option<FailedRun>, CannotTest> {
        let asks_all = self.shrinking.is_some_and(|budget| !budget.are_runs_costly);
        let request = Request { purpose: Purpose::Confirm, is_cancelled: self.is_interrupted };
        // When the stack is only just too small, one run overflows and the next does not. So a
        // stack overflow has to show three times in a row.
        let times = if fault.kind == FaultKind::StackOverflow { 3 } else { 1 };
        let mut last = None;
        for _ in 0..times {
            let judgement =
                self.judge.judge(input, request, |at| asks_all || at == fault.subject)?;
            let Some((fault, focus)) = judgement.find(fault) else { return Ok(None) };
            let replies = Arc::new(self.judge.show(judgement, focus));
            last = Some(FailedRun { fault, focus, replies });
        }
        Ok(last)
    }

    /// Reruns the original input a few times, for a fault that was not confirmed. Any fault of the
    /// same kind counts, since the place of a crash may vary too. Broken limits are not retried.
    fn retry(&self, input: &Input<B>, fault: Fault) -> Result<Option<FailedRun>, CannotTest> {
        if fault.kind.is_costly() || fault.kind == FaultKind::StackOverflow {
            return Ok(None);
        }
        let request = Request { purpose: Purpose::Confirm, is_cancelled: self.is_interrupted };
        for _ in 0..RETRIES {
            let judgement = self.judge.judge(input, request, |subject| subject == fault.subject)?;
            let mut failed_runs = FailedRun::all_in(self.judge, judgement).into_iter();
            if let Some(failed_run) = failed_runs.find(|run| run.fault.is_of_same_kind(fault)) {
                return Ok(Some(failed_run));
            }
        }
        Ok(None)
    }

    /// Runs the failing case alone, and returns a hint if it then passes. A case that fails only
    /// after other cases points to state that the program does not reset.
    fn remark_on_cases(
        &self,
        input: &Input<B>,
        fault: Fault,
        focus: usize,
    ) -> Result<Option<String>, CannotTest> {
        // `focus` is also 0 for a fault that names no case, such as a crash. Any case may then be the
        // failing one, so each must pass alone.
        let suspects = if focus > 0 { focus..focus + 1 } else { 0..input.boards.len() };
        if input.boards.len() == 1
            || suspects.len() > MOST_CASES_RUN_ALONE
            || fault.kind.is_costly()
        {
            return Ok(None);
        }
        for case in suspects.clone() {
            let alone = Input::of_one(input.boards[case].clone(), input.origins[case].shape);
            if self.confirm(&alone, fault)?.is_some() || (self.is_interrupted)() {
                return Ok(None);
            }
        }
        let advice = "look for a variable or an array that is not reset between cases";
        Ok(Some(format!("Case {} passes alone: {advice}.", suspects.end)))
    }
}

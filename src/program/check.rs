//! Runs a program over many inputs, and reports each kind of failure once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::cause::{self, Observation};
use super::clock::Clock;
use super::inputs::{Input, Inputs};
use super::judge::Trial;
use super::process::Patience;
use super::reduce::reduce;
use super::runner::Mode;
use super::{Error, Runner};
use crate::harness::campaign::Budget;
use crate::harness::coverage::Coverage;
use crate::harness::finding::{Finding, Kind};
use crate::harness::workers::in_order;
use crate::problem::{Mistake, Problem};
use crate::shrink::Shrink;

/// After a finding, a run with no budget of the user's looks this much further for other kinds.
const GRACE: (u64, Duration) = (1000, Duration::from_millis(1500));

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub budget: Budget,
    /// Whether to stop soon after a finding, rather than spend the whole budget.
    pub is_hasty: bool,
    pub jobs: usize,
    /// For each finding.
    pub shrinking: Duration,
}

pub(crate) struct Outcome<P: Problem> {
    pub coverage: Coverage,
    pub inputs: u64,
    /// The inputs that also ran under the sanitizers.
    pub sanitized: u64,
    pub findings: Vec<Finding<P>>,
    /// The catalogued mistakes that act as the program did on every input.
    pub likely_causes: Vec<&'static Mistake<P>>,
    pub notes: Vec<String>,
}

/// What a run is doing, for a progress display.
pub(crate) enum Activity {
    Testing { boards: u64 },
    Shrinking(Kind),
}

struct Tested<P: Problem> {
    input: Input<P>,
    coverage: Coverage,
    plain: Trial<P>,
    sanitized: Option<Trial<P>>,
}

struct Check<'a, P: Problem> {
    runner: &'a Runner<'a>,
    inputs: &'a Inputs<P>,
    plan: Plan,
    sanitizers_work: AtomicBool,
}

/// Gives a program that opens a file its input there, unless it does without as it would at the
/// judge: the call may be guarded. Gives the notes that apply.
pub(crate) fn settle_input_file<P: Problem>(runner: &mut Runner) -> Result<Vec<String>, Error> {
    let notes = &runner.program.input_notes;
    if notes.is_empty() {
        return Ok(Vec::new());
    }
    // Unlike the first input, it has an answer that reading nothing would not give.
    let input = Inputs::<P>::generated(0, None).nth(1, u64::MAX);
    let trial = Trial::hold(runner, Mode::Fresh, &input, Patience::of(Duration::from_secs(1)))?;
    runner.offers_input_file = trial.values != Some(input.answers());
    let unneeded = "names a file, but works without it, so it runs as at the judge";
    Ok(if runner.offers_input_file { notes.clone() } else { vec![unneeded.into()] })
}

pub(crate) fn check<P: Problem>(
    runner: &Runner,
    inputs: &Inputs<P>,
    plan: Plan,
    progress: &(dyn Fn(Activity) + Sync),
) -> Result<Outcome<P>, Error> {
    let sanitizers_work = AtomicBool::new(runner.program.sanitized.is_some());
    let check = Check { runner, inputs, plan, sanitizers_work };
    match check.run(progress) {
        // Then no earlier warm result can be trusted either.
        Err(reason @ Error::WarmRunsDiffer) => {
            runner.go_cold();
            let mut outcome = check.run(progress)?;
            outcome.notes.push(format!("{reason}, so the check began again with new processes"));
            Ok(outcome)
        }
        result => result,
    }
}

impl<P: Problem> Check<'_, P> {
    fn run(&self, progress: &(dyn Fn(Activity) + Sync)) -> Result<Outcome<P>, Error> {
        let clock = Clock::start(self.plan.budget);
        let mut outcome = Outcome {
            coverage: Coverage::new::<P>(),
            inputs: 0,
            sanitized: 0,
            findings: Vec::new(),
            likely_causes: Vec::new(),
            notes: Vec::new(),
        };
        let (mut observations, mut error) = (Vec::new(), None);
        let test = |number| {
            let span = self.inputs.span(number);
            let tested =
                (!span.is_empty() && clock.allows(span.start)).then(|| self.test(number, &clock));
            tested.filter(|tested| !matches!(tested, Err(Error::Moot)))
        };
        in_order(self.plan.jobs, test, |tested| {
            let taken = tested.and_then(|tested| {
                observations.push(Observation::of(&tested.plain));
                self.take(tested, &mut outcome, &clock, progress)
            });
            error = taken.err();
            progress(Activity::Testing { boards: outcome.coverage.boards });
            // Going on after one of these could cost a whole limit for every input.
            if error.is_some() || outcome.findings.iter().any(|finding| finding.kind.is_costly()) {
                clock.end_within(0, Duration::ZERO);
                return ControlFlow::Break(());
            }
            if self.plan.is_hasty && !outcome.findings.is_empty() {
                clock.end_within(outcome.coverage.boards + GRACE.0, GRACE.1);
            }
            if clock.is_past(outcome.coverage.boards) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        error.map_or(Ok(()), Err)?;

        if self.runner.program.sanitized.is_some() && !self.sanitizers_work.load(Relaxed) {
            outcome.notes.push(
                "the sanitized build does not run here, so undefined behaviour goes unseen".into(),
            );
        }
        let boards = |number| self.inputs.nth(number, outcome.coverage.boards).boards;
        outcome.likely_causes =
            cause::likely(&outcome.findings, &observations, outcome.coverage.boards, boards);
        Ok(outcome)
    }

    fn test(&self, number: u64, clock: &Clock) -> Result<Tested<P>, Error> {
        let input = self.inputs.nth(number, self.plan.budget.cases.unwrap_or(u64::MAX));
        let patience = Patience {
            time: self.runner.limits.time_for(input.cells()),
            is_moot: &|| clock.has_ended(),
        };
        let plain = Trial::hold(self.runner, Mode::Quick, &input, patience)?;

        // A failure is confirmed later. A pass is, now and then, here.
        let is_audited = matches!(number, 0 | 3 | 12) || number % 2000 == 199;
        if is_audited && self.runner.is_warm() && plain.kinds.is_empty() {
            let fresh = Trial::hold(self.runner, Mode::Fresh, &input, patience)?;
            if !fresh.kinds.is_empty() {
                return Err(Error::WarmRunsDiffer);
            }
        }

        // A sanitized run costs about ten plain ones.
        let mut sanitized = None;
        if self.sanitizers_work.load(Relaxed) && (number < 128 || number.is_multiple_of(8)) {
            // Undefined behaviour can be what makes it hang, and then shows at once.
            let share = if plain.kinds == [Kind::Timeout] { 16 } else { 1 };
            let patience = Patience { time: patience.time / share, ..patience };
            let trial =
                Trial::hold(self.runner, Mode::Sanitized { names_lines: false }, &input, patience)?;
            if number == 0 && plain.ended_well() && !trial.ended_well() && trial.kinds.is_empty() {
                self.sanitizers_work.store(false, Relaxed);
            }
            sanitized = Some(trial);
        }

        let mut coverage = Coverage::new::<P>();
        for (board, origin) in input.boards.iter().zip(&input.origins) {
            coverage.count::<P>(origin.shape, board, Some(&P::solve(board)));
        }
        Ok(Tested { input, coverage, plain, sanitized })
    }

    fn take(
        &self,
        tested: Tested<P>,
        outcome: &mut Outcome<P>,
        clock: &Clock,
        progress: &dyn Fn(Activity),
    ) -> Result<(), Error> {
        outcome.coverage.merge(&tested.coverage);
        outcome.inputs += 1;
        outcome.sanitized += u64::from(tested.sanitized.is_some());
        let time = matches!(self.inputs, Inputs::Generated { .. }).then_some(self.plan.shrinking);
        let trials = std::iter::once(&tested.plain).chain(&tested.sanitized);
        for (trial, kind) in
            trials.flat_map(|trial| trial.kinds.iter().map(move |&kind| (trial, kind)))
        {
            if outcome.findings.iter().any(|finding| finding.kind == kind) {
                continue;
            }
            progress(Activity::Shrinking(kind));
            match clock.paused(|| reduce(self.runner, &tested.input, trial, kind, time))? {
                Some(finding) => outcome.findings.push(finding),
                None => outcome.notes.push(format!(
                    "the input with board {} timed out once, but not again: the machine may be busy",
                    tested.input.origins[0].case
                )),
            }
        }
        Ok(())
    }
}

//! The job `check`: gives each subject a verdict of its own. `program_task/check.rs` calls it.
//!
//! All subjects first run on the task's *stored* inputs (samples, tests and earlier findings), and
//! then on the same *new*, generated ones. Each subject that passes goes on alone to the searches
//! in `further.rs`, for boards with rare answers and for its slowest input.

mod checked;
mod further;

use std::time::Duration;

pub(crate) use self::checked::Checked;
use self::checked::{StoredOutcomes, result_for_subject};
use self::further::FurtherSearches;
use super::basis::{Asked, ENOUGH_BOARDS};
use super::inputs::{Generated, Inputs};
use crate::engine::campaign::{AfterFinding, Plan};
use crate::engine::coverage::Coverage;
use crate::engine::finding::Fault;
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::outcome::Outcome;
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::source::Source;
use crate::engine::subject::CannotTest;
use crate::task::Task;

/// The default time for each subject. With a second for compiling, a check takes about ten.
const DEFAULT_TIME: Duration = Duration::from_secs(9);
/// Without `--time`, a check runs at least this many inputs, even if the first few
/// already hold [`ENOUGH_BOARDS`].
const LEAST_INPUTS: u64 = 20;
/// The time is divided by this, and one part is kept for the searches in `further.rs`.
const FURTHER_DIVISOR: u32 = 3;

pub(crate) struct Check<'a, B> {
    /// With `Inputs::Given`, only those inputs run, and a failing one is not shrunk.
    pub inputs: Inputs<B>,
    /// With neither a time nor a number of boards, a check takes [`DEFAULT_TIME`] for each subject,
    /// and ends soon after a finding.
    pub time: Option<Duration>,
    pub threads: usize,
    /// The most time for shrinking each finding.
    pub shrink_time: Duration,
    pub monitor: &'a dyn Monitor,
}

impl<B: Board> Check<'_, B> {
    /// Gives one result for each subject. A *second build*, which is the same program compiled with
    /// sanitizers, is a subject of the task too, but its findings go into the first build's result.
    pub fn run<A>(&self, task: &Task<B, A>) -> Result<Vec<Checked<B>>, CannotTest> {
        let is_first_build = |&subject: &usize| !task.subjects[subject].is_second_build();
        let subjects: Vec<_> = (0..task.subjects.len()).filter(is_first_build).collect();
        if subjects.is_empty() {
            return Ok(Vec::new());
        }
        let count = subjects.len() as u32;
        let (mut time, after_finding) = match (&self.inputs, self.time) {
            (Inputs::Generated(Generated { boards: None, .. }), None) => {
                (Some(DEFAULT_TIME * count), AfterFinding::LookBriefly)
            }
            (Inputs::Generated(_), time) => (time, AfterFinding::GoOn),
            _ => (None, AfterFinding::GoOn),
        };
        // The seed and each subject's time for the further searches. There are none with `--shape`
        // or `--cases`, since the user then wants those boards and no others.
        let mut further_searches = None;
        if let Inputs::Generated(Generated { seed, shape: None, boards: None }) = self.inputs
            && let Some(time) = &mut time
        {
            further_searches = Some((seed, *time / FURTHER_DIVISOR / count));
            *time -= *time / FURTHER_DIVISOR;
        }

        let mut stored = self.run_stored(task);
        self.monitor.begin("testing");
        let known_faults = stored.last().map_or(&[][..], |(_, outcome)| &outcome.faults);
        // Without `--time`, demand a minimum, so that a slow program is not passed on a few boards.
        // A batch is one input here.
        let (least_batches, least_boards) =
            if self.time.is_none() { (LEAST_INPUTS, ENOUGH_BOARDS) } else { (1, 0) };
        let plan =
            Plan { time, least_batches, least_boards, after_finding, known_faults, ..self.plan() };
        let mut outcome = campaign(task, &*self.inputs.source(task), plan, &stored);
        // An error that ended the search fails the whole job, unless there are findings to report.
        if let Some(error) = outcome.failure() {
            let mut all = stored.iter().map(|(_, earlier)| earlier).chain([&outcome]);
            if all.all(|outcome| outcome.findings.is_empty()) {
                return Err(error.clone());
            }
        } else if !self.monitor.is_interrupted() {
            outcome.require_valid_inputs(task.reference.name())?;
        }
        let has_failed = |subject: usize, is_wanted: fn(&Fault) -> bool, faults: &[Fault]| {
            // The judge counts the reference as subject 0, and `task.subjects` leaves it out.
            let builds = task.judge().builds_of(subject + 1);
            faults.iter().any(|fault| builds.contains(&fault.subject) && is_wanted(fault))
        };
        let has_ended_early = after_finding == AfterFinding::LookBriefly
            && subjects.iter().all(|&subject| has_failed(subject, |_| true, &outcome.faults));
        let mut results = Vec::new();
        let mut spent = outcome.time;
        for subject in subjects {
            let mut checked = result_for_subject(task, subject, &mut stored, &mut outcome);
            checked.was_cut_short = has_ended_early
                || has_failed(subject, |fault| fault.kind.is_costly(), &outcome.faults);
            if let Some((seed, mut further_time)) = further_searches
                && checked.has_passed()
                && !self.monitor.is_interrupted()
            {
                let alone = task.with_subjects(vec![task.subjects[subject].clone()]);
                // Share what is left of `--time` among this subject and those after it.
                if let Some(budget) = self.time {
                    let share = budget.saturating_sub(spent) / (count - results.len() as u32);
                    further_time = further_time.min(share);
                }
                let searched = FurtherSearches {
                    task: &alone,
                    plan: self.plan(),
                    seed,
                    budget: self.time,
                    spent: &mut spent,
                    checked: &mut checked,
                }
                .run(further_time);
                checked.record.error = checked.record.error.take().or(searched.err());
            }
            results.push(checked);
        }
        Ok(results)
    }

    /// What `--cases` and `--shape` ask for, or `None` if the boards are not generated.
    pub fn asked(&self) -> Option<Asked> {
        let Inputs::Generated(Generated { shape, boards, .. }) = self.inputs else { return None };
        Some(Asked { boards, is_one_shape: shape.is_some() })
    }

    /// Runs every stored input, however long that takes, unless the inputs are all given.
    fn run_stored<A>(&self, task: &Task<B, A>) -> StoredOutcomes<B> {
        let mut outcomes = StoredOutcomes::new();
        if matches!(self.inputs, Inputs::Given(_)) {
            return outcomes;
        }
        // Group the inputs by origin, such as `sample`, and by whether they keep the rules. A
        // sample may break them, for example by its size, and only a valid input can be shrunk.
        let kind = |input: &Input<B>| {
            let is_valid =
                input.boards.iter().all(|board| task.problem.broken_rule(board).is_none());
            (input.origins[0].shape, is_valid)
        };
        for inputs in task.stored.chunk_by(|one, next| kind(one) == kind(next)) {
            let (origin, is_valid) = kind(&inputs[0]);
            self.monitor.begin(&format!("running the {origin} inputs"));
            let plan = Plan {
                after_finding: AfterFinding::GoOn,
                shrinking: if is_valid { self.plan().shrinking } else { None },
                known_faults: outcomes.last().map_or(&[], |(_, outcome)| &outcome.faults),
                ..self.plan()
            };
            let mut outcome = campaign(task, &inputs.to_vec(), plan, &outcomes);
            // A known fault is not reported twice. But an input that is unlike the samples may be
            // illegal, so forget its fault, and let a later input show the same fault again.
            for finding in &outcome.findings {
                if !task.problem.are_regular(&finding.boards) {
                    outcome.faults.retain(|&fault| fault != finding.fault);
                }
            }
            outcomes.push((origin, outcome));
        }
        outcomes
    }

    fn plan(&self) -> Plan<'_> {
        let shrinking =
            Shrinking { cells: usize::MAX, time: Some(self.shrink_time), are_runs_costly: true };
        let shrinking = (!matches!(self.inputs, Inputs::Given(_))).then_some(shrinking);
        Plan { threads: self.threads, monitor: self.monitor, ..Plan::simple(shrinking) }
    }
}

/// Runs the search loop, unless an error has ended an `earlier` run of it. An error is returned
/// inside the outcome, not as `Err`, so that the caller keeps the earlier findings.
fn campaign<B: Board, A>(
    task: &Task<B, A>,
    source: &dyn Source<B>,
    plan: Plan,
    earlier: &StoredOutcomes<B>,
) -> Outcome<B> {
    let failure = earlier.last().and_then(|(_, outcome)| outcome.failure().cloned());
    failure.map_or_else(|| task.campaign(source, plan), Err).unwrap_or_else(|error| {
        Outcome::new(Coverage::new(&*task.problem), task.subjects.len() + 1).ended_by(&error)
    })
}

//! The job `check`: gives each subject a verdict of its own. All get the task's stored inputs and
//! then the same new ones. Each that passes them then gets boards with rare answers, if one answer
//! is usual, and is searched for its slowest input.

use std::time::Duration;

use super::basis::{Asked, Basis, ENOUGH_BOARDS};
use super::inputs::{Generated, Inputs};
use super::slowest::climb;
use crate::engine::campaign::{AfterFinding, Plan};
use crate::engine::coverage::Coverage;
use crate::engine::finding::{Fault, Finding};
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::outcome::{Outcome, Record};
use crate::engine::problem::{Board, LARGEST_STATED};
use crate::engine::rare::RareAnswers;
use crate::engine::reduce::Shrinking;
use crate::engine::source::{MOST_INPUT_CELLS, Source, allowed_together, given};
use crate::engine::subject::CannotTest;
use crate::engine::variety::Variety;
use crate::task::Task;

/// A check takes this long for each subject. With a second for compiling, that makes about ten.
const DEFAULT_TIME: Duration = Duration::from_secs(9);
/// Unless the user sets a time, it runs this many inputs, even if the first few hold enough boards.
const LEAST_INPUTS: u64 = 20;
/// The search for a slowest input gets this fraction of the time.
const CLIMBING_SHARE: u32 = 3;
/// So many stored boards start the search for rare answers.
const MOST_SAMPLES_TO_MUTATE: usize = 20;
/// The last input holds as many copies of the slowest board as take about this long. If a full
/// input might break the time limit, it is filled completely, to find that out.
const LAST_INPUT_TIME: Duration = Duration::from_millis(500);
/// That input is the one run that may outlast the user's time. It is left out if another run has
/// already done so by more than this.
const SMALL_OVERRUN: Duration = Duration::from_secs(1);

pub(crate) struct Check<'a, B> {
    /// Given inputs are run as they are, and not shrunk.
    pub inputs: Inputs<B>,
    /// With neither a time nor a number of boards, a check takes [`DEFAULT_TIME`] for each subject,
    /// and ends soon after a finding.
    pub time: Option<Duration>,
    pub threads: usize,
    /// The most time for shrinking each finding.
    pub shrink_time: Duration,
    pub monitor: &'a dyn Monitor,
}

/// What a check has learned about one subject.
pub(crate) struct Checked<B> {
    /// The new boards that all subjects were given.
    pub coverage: Coverage,
    pub basis: Basis,
    pub findings: Vec<Finding<B>>,
    pub record: Record<B>,
    /// How many stored inputs were compared first, by where they came from.
    pub stored_inputs: Vec<(&'static str, u64)>,
    /// How many of the new inputs it ran on, and how many its second build did.
    pub inputs: u64,
    pub second_build_inputs: u64,
    /// How many more inputs were run in search of rare answers and of the slowest.
    pub climbed_inputs: u64,
    /// Whether a finding kept it from some of the new inputs.
    pub was_cut_short: bool,
    /// What was left out because the time that the user set had run out.
    pub no_time_for: Option<&'static str>,
}

/// An outcome for each group of stored inputs, paired with the name of their origin, such as
/// `sample`.
type StoredOutcomes<B> = Vec<(&'static str, Outcome<B>)>;

impl<B> Checked<B> {
    pub fn has_passed(&self) -> bool {
        self.findings.is_empty() && self.record.error.is_none()
    }

    /// A later finding takes the place of an earlier one with the same fault. One with an excuse
    /// gives way to a wrong answer that has none, and comes after any other.
    fn add_findings(&mut self, later: impl Iterator<Item = Finding<B>>) {
        for finding in later {
            self.findings.retain(|earlier| earlier.fault != finding.fault);
            self.findings.push(finding);
        }
        let faults: Vec<_> = self.findings.iter().map(|finding| finding.fault).collect();
        self.findings
            .retain(|finding| !faults.iter().any(|other| other.is_worse_than(finding.fault)));
        self.findings.sort_by_key(|finding| finding.fault.excuse.is_some());
    }

    /// Adds the outcome of a climb. Its boards are numbered after those that were already tested.
    fn add_climb(&mut self, mut outcome: Outcome<B>) {
        self.basis.add(&outcome);
        for mut finding in outcome.findings {
            finding.origin.case += self.coverage.boards + self.climbed_inputs;
            self.findings.push(finding);
        }
        self.climbed_inputs += outcome.inputs;
        self.record.add(outcome.records.remove(1));
    }
}

impl<B: Board> Check<'_, B> {
    /// Gives one result for each subject that is not a second build.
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
        // Whoever names a shape or a number of boards wants those boards and no others.
        let mut climbing = None;
        if let Inputs::Generated(Generated { seed, shape: None, boards: None }) = self.inputs
            && let Some(time) = &mut time
        {
            climbing = Some((seed, *time / CLIMBING_SHARE / count));
            *time -= *time / CLIMBING_SHARE;
        }

        let mut stored = self.run_stored(task);
        self.monitor.begin("testing");
        let known_faults = stored.last().map_or(&[][..], |(_, outcome)| &outcome.faults);
        // Unless the user sets a time, neither a slow program nor a busy machine weakens a pass.
        let (least_batches, least_boards) =
            if self.time.is_none() { (LEAST_INPUTS, ENOUGH_BOARDS) } else { (1, 0) };
        let plan =
            Plan { time, least_batches, least_boards, after_finding, known_faults, ..self.plan() };
        let mut outcome = campaign(task, &*self.inputs.source(task), plan, &stored);
        if let Some(error) = outcome.failure() {
            let mut all = stored.iter().map(|(_, earlier)| earlier).chain([&outcome]);
            if all.all(|outcome| outcome.findings.is_empty()) {
                return Err(error.clone());
            }
        } else if !self.monitor.is_interrupted() {
            outcome.require_valid_inputs(task.reference.name())?;
        }
        let has_failed = |subject: usize, is_wanted: fn(&Fault) -> bool, faults: &[Fault]| {
            let builds = task.judge().builds_of(subject + 1);
            faults.iter().any(|fault| builds.contains(&fault.subject) && is_wanted(fault))
        };
        let has_ended_early = after_finding == AfterFinding::LookBriefly
            && subjects.iter().all(|&subject| has_failed(subject, |_| true, &outcome.faults));
        let mut results = Vec::new();
        let mut spent = outcome.time;
        for subject in subjects {
            let mut checked = take_share(task, subject, &mut stored, &mut outcome);
            checked.was_cut_short = has_ended_early
                || has_failed(subject, |fault| fault.kind.is_costly(), &outcome.faults);
            if let Some((seed, mut time)) = climbing
                && checked.has_passed()
                && !self.monitor.is_interrupted()
            {
                let alone = task.with_subjects(vec![task.subjects[subject].clone()]);
                if let Some(budget) = self.time {
                    time = time.min(budget.saturating_sub(spent) / (count - results.len() as u32));
                }
                let searched = self
                    .look_for_rare_answers(&alone, seed, time, &mut checked)
                    .and_then(|taken| {
                        spent += taken;
                        // Only a time that the user has set must do for both searches.
                        let time = self.time.map_or(time, |_| time.saturating_sub(taken));
                        self.look_for_slowest(&alone, seed, time, &mut spent, &mut checked)
                    });
                checked.record.error = checked.record.error.take().or(searched.err());
            }
            results.push(checked);
        }
        Ok(results)
    }

    /// What the user has asked of the boards, unless they are all given.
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
        // A sample may break the rules, for example by its size. Only a valid input can be shrunk.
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
            // A finding on an input that may be invalid must not hide a later one of its kind.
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

    /// Does nothing unless most boards have had one answer. Gives the time that it took.
    fn look_for_rare_answers<A>(
        &self,
        task: &Task<B, A>,
        seed: u64,
        time: Duration,
        checked: &mut Checked<B>,
    ) -> Result<Duration, CannotTest> {
        let Some(usual) = checked.basis.answers.usual().filter(|_| !time.is_zero()) else {
            return Ok(Duration::ZERO);
        };
        self.monitor.begin(&format!("looking for answers other than `{usual}`"));
        let stored = task.stored.iter().flat_map(|input| &input.boards);
        let legal = stored.filter(|board| task.problem.broken_rule(board).is_none());
        let samples = legal.take(MOST_SAMPLES_TO_MUTATE).cloned().collect();
        let source = RareAnswers::new(&*task.problem, seed, samples, usual);
        let time = Some(if self.time.is_some() { time / 2 } else { time });
        let mut outcome = task.campaign(&source, Plan { time, ..self.plan() })?;
        // A sample and its mirror images must not make up for an answer that never varied.
        outcome.coverage.answers = Variety::default();
        let taken = outcome.time;
        checked.add_climb(outcome);
        Ok(taken)
    }

    /// Climbs on single boards, and then sends the slowest as often as one input can hold it. The
    /// time that this takes is added to `spent`.
    fn look_for_slowest<A>(
        &self,
        task: &Task<B, A>,
        seed: u64,
        mut time: Duration,
        spent: &mut Duration,
        checked: &mut Checked<B>,
    ) -> Result<(), CannotTest> {
        if !checked.has_passed() {
            return Ok(());
        }
        // The first of these is run however little time is left. The others count against it.
        for (index, board) in task.problem.largest_stated().into_iter().enumerate() {
            if index > 0 && time.is_zero() {
                break;
            }
            self.monitor.begin("trying the largest size, on which the reference is slow");
            let outcome = task.campaign(&given([vec![board]], LARGEST_STATED), self.plan())?;
            if index > 0 {
                time = time.saturating_sub(outcome.time);
                *spent += outcome.time;
            }
            checked.add_climb(outcome);
            if !checked.has_passed() {
                return Ok(());
            }
        }
        if time.is_zero() {
            checked.no_time_for = Some("the search for a slowest input");
            return Ok(());
        }
        let outcome = climb(task, seed, Plan { time: Some(time), ..self.plan() })?.outcome;
        *spent += outcome.time;
        let slowest = outcome.records[1].slowest.clone();
        checked.add_climb(outcome);
        let (Some((time_each, input)), true) = (slowest, checked.has_passed()) else {
            return Ok(());
        };
        let board = &input.boards[0];
        let cells = task.problem.cells(board);
        let most = task.most_cases.min((MOST_INPUT_CELLS / cells.max(1)) as u64) as u32;
        let limit = task.subjects[0].time_limit(cells * most as usize);
        let may_break_limit = limit.is_some_and(|limit| time_each * most > limit / 2);
        let affordable = LAST_INPUT_TIME.div_duration_f64(time_each) as u32;
        let copies = if may_break_limit { most } else { affordable.min(most) };
        if copies > 1 && self.time.is_some_and(|budget| *spent > budget + SMALL_OVERRUN) {
            checked.no_time_for = Some("an input with as many slow cases as the judge may send");
        } else if copies > 1 && !self.monitor.is_interrupted() {
            if may_break_limit {
                self.monitor.begin("timing an input with as many slow cases as the judge may send");
            }
            let mut boards = vec![board.clone(); copies as usize];
            boards.truncate(allowed_together(&*task.problem, &boards));
            let last = given([boards], "climbed");
            let outcome = task.campaign(&last, self.plan())?;
            *spent += outcome.time;
            checked.add_climb(outcome);
        }
        Ok(())
    }
}

/// Runs a campaign, unless a failure has ended an earlier one. A failure goes into the outcome, so
/// that it loses no earlier finding.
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

/// Takes what concerns one of the task's subjects out of the outcomes.
fn take_share<B: Board, A>(
    task: &Task<B, A>,
    subject: usize,
    stored: &mut StoredOutcomes<B>,
    new: &mut Outcome<B>,
) -> Checked<B> {
    // The judge counts the reference as subject 0.
    let builds = task.judge().builds_of(subject + 1);
    let is_own = |finding: &mut Finding<B>| builds.contains(&finding.fault.subject);
    let records = &new.records[builds.clone()];
    let mut checked = Checked {
        coverage: new.coverage.clone(),
        basis: Basis::default(),
        findings: Vec::new(),
        record: records[0].clone(),
        stored_inputs: Vec::new(),
        inputs: records[0].runs,
        second_build_inputs: records.get(1).map_or(0, |record| record.runs),
        climbed_inputs: 0,
        was_cut_short: false,
        no_time_for: None,
    };
    // An error in either build has kept both from the remaining inputs.
    checked.record.error = records.iter().find_map(|record| record.error.clone());
    checked.basis.add(new);
    for (origin, outcome) in stored {
        let record = &outcome.records[builds.start];
        match checked.stored_inputs.iter_mut().find(|(earlier, _)| earlier == origin) {
            Some((_, count)) => *count += record.runs,
            None => checked.stored_inputs.push((origin, record.runs)),
        }
        checked.record.add(record.clone());
        checked.basis.left_out.add(&outcome.invalid);
        checked.add_findings(outcome.findings.extract_if(.., is_own));
    }
    checked.add_findings(new.findings.extract_if(.., is_own));
    checked
}

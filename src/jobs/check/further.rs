//! The last part of a check. A subject that has passed the inputs shared by all subjects gets:
//!
//! 1. boards with rare answers, if most boards so far had the same one, such as `-1`;
//! 2. boards of the largest stated size, if a slow reference kept the earlier boards smaller;
//! 3. a search for its slowest board, and then one input that repeats that board as many cases.

use std::time::Duration;

use super::checked::Checked;
use crate::engine::campaign::Plan;
use crate::engine::outcome::Outcome;
use crate::engine::problem::{Board, LARGEST_STATED};
use crate::engine::rare::RareAnswers;
use crate::engine::source::{MOST_INPUT_CELLS, allowed_together, given};
use crate::engine::subject::CannotTest;
use crate::engine::variety::AnswerCounts;
use crate::jobs::slowest::climb;
use crate::task::Task;

/// The search for rare answers starts from at most this many stored boards.
const MOST_SAMPLES_TO_MUTATE: usize = 20;
/// The last input holds as many copies of the slowest board as take about this long. If the most
/// copies allowed might break the time limit, it holds that many instead, to find out.
const LAST_INPUT_TIME: Duration = Duration::from_millis(500);
/// The last input may run past `--time`, but is skipped if the check is already this far past it.
const SMALL_OVERRUN: Duration = Duration::from_secs(1);

pub(super) struct FurtherSearches<'a, 'task, B, A> {
    /// A task whose only subject is the one to test further.
    pub task: &'a Task<'task, B, A>,
    pub plan: Plan<'a>,
    pub seed: u64,
    /// The user's `--time` for the whole check. `spent` is how much of it is gone.
    pub budget: Option<Duration>,
    pub spent: &'a mut Duration,
    pub checked: &'a mut Checked<B>,
}

impl<B: Board, A> FurtherSearches<'_, '_, B, A> {
    /// Runs the searches. Those for rare answers and for slow boards each get `time`, unless the
    /// user gave `--time`, in which case they share it.
    pub fn run(mut self, mut time: Duration) -> Result<(), CannotTest> {
        if self.budget.is_some() {
            time = time.saturating_sub(self.look_for_rare_answers(time / 2)?);
        } else {
            self.look_for_rare_answers(time)?;
        }
        // The first of these boards always runs, and its time is not counted. The others use
        // `time`.
        for (index, board) in self.task.problem.largest_stated().into_iter().enumerate() {
            if !self.checked.has_passed() || (index > 0 && time.is_zero()) {
                break;
            }
            self.plan.monitor.begin("trying the largest size, on which the reference is slow");
            let outcome = self.task.campaign(&given([vec![board]], LARGEST_STATED), self.plan)?;
            if index == 0 {
                self.checked.add_search(outcome);
            } else {
                time = time.saturating_sub(self.add(outcome));
            }
        }
        if self.checked.has_passed() { self.look_for_slowest(time) } else { Ok(()) }
    }

    /// Records a search's outcome and adds its time to `spent`. Returns that time.
    fn add(&mut self, outcome: Outcome<B>) -> Duration {
        let taken = outcome.time;
        *self.spent += taken;
        self.checked.add_search(outcome);
        taken
    }

    /// Does nothing unless most boards have had one answer. Gives the time that it took.
    fn look_for_rare_answers(&mut self, time: Duration) -> Result<Duration, CannotTest> {
        let usual = match self.checked.basis.answers.usual() {
            Some(usual) if !time.is_zero() => usual,
            _ => return Ok(Duration::ZERO),
        };
        self.plan.monitor.begin(&format!("looking for answers other than `{usual}`"));
        let problem = &*self.task.problem;
        let stored = self.task.stored.iter().flat_map(|input| &input.boards);
        let legal = stored.filter(|board| problem.broken_rule(board).is_none());
        let samples = legal.take(MOST_SAMPLES_TO_MUTATE).cloned().collect();
        let source = RareAnswers::new(problem, self.seed, samples, usual);
        let mut outcome = self.task.campaign(&source, Plan { time: Some(time), ..self.plan })?;
        // Forget these answers. They may come only from the samples and slight changes to them, and
        // would hide from `Basis` that the generated boards all had the same answer.
        outcome.coverage.answers = AnswerCounts::default();
        Ok(self.add(outcome))
    }

    /// Searches for the slowest single board by hill climbing, and then runs many copies of it.
    fn look_for_slowest(&mut self, time: Duration) -> Result<(), CannotTest> {
        if time.is_zero() {
            self.checked.no_time_for = Some("the search for a slowest input");
            return Ok(());
        }
        let outcome = climb(self.task, self.seed, Plan { time: Some(time), ..self.plan })?.outcome;
        let slowest = outcome.records[1].slowest.clone(); // Record 0 is the reference's.
        self.add(outcome);
        match slowest {
            Some((time_each, input)) if self.checked.has_passed() => {
                self.repeat(&input.boards[0], time_each)
            }
            _ => Ok(()),
        }
    }

    /// Runs one input whose cases are all copies of `board`. One copy takes `time_each`.
    fn repeat(&mut self, board: &B, time_each: Duration) -> Result<(), CannotTest> {
        let (task, monitor) = (self.task, self.plan.monitor);
        let cells = task.problem.cells(board);
        let most = task.most_cases.min((MOST_INPUT_CELLS / cells.max(1)) as u64) as u32;
        let limit = task.subjects[0].time_limit(cells * most as usize);
        let may_break_limit = limit.is_some_and(|limit| time_each * most > limit / 2);
        let affordable = LAST_INPUT_TIME.div_duration_f64(time_each) as u32;
        let copies = if may_break_limit { most } else { affordable.min(most) };
        if copies > 1 && self.budget.is_some_and(|budget| *self.spent > budget + SMALL_OVERRUN) {
            self.checked.no_time_for = Some("timing one input that repeats its slowest case");
        } else if copies > 1 && !monitor.is_interrupted() {
            if may_break_limit {
                monitor.begin("timing one input that repeats the slowest case as often as allowed");
            }
            let mut boards = vec![board.clone(); copies as usize];
            boards.truncate(allowed_together(&*task.problem, &boards));
            self.add(task.campaign(&given([boards], "climbed"), self.plan)?);
        }
        Ok(())
    }
}

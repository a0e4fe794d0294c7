//! Runs a job on a user's functions for `Search` and `Suite::test`, so that the failing board is
//! reported even if a call is *lost*: it hangs, crashes or fills the memory.
//!
//! The job runs on a thread of its own, and a lost call stops only that thread. The board is then
//! shrunk in a [`Snapshot`], a fork of this process from before the job began. Without a snapshot,
//! as on Windows, shrinking goes on in this process, on a new thread after each lost call.

use std::sync::Arc;
use std::time::Duration;

use super::failure::Reporter;
use super::isolate::{self, watched};
use super::journal::{Entry, Journal};
use super::regressions::SAVED;
use super::snapshot::{Shrinker, Snapshot};
use super::stop::{Stop, fault_outside_solvers};
use super::suite_core::SuiteTask;
use crate::engine::coverage::Coverage;
use crate::engine::finding::Finding;
use crate::engine::input::Input;
use crate::engine::monitor::Silent;
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::subject::{CannotTest, Purpose};
use crate::jobs::diff::{Diff, Diffed};
use crate::jobs::inputs::Inputs;
use crate::jobs::slowest::{self, SlowestBoard};
use crate::subjects::function::loss::Loss;
use crate::subjects::function::supervise::{Allowance, Callee, LostCall, Supervisor};
use crate::subjects::function::watch::STACK_BYTES;
use crate::task::Task;

/// Without a snapshot, shrinking stops after this many lost calls. Each leaves a thread behind, and
/// either keeps that thread's stack or has taken a wait for the time limit.
const MOST_LOST_CALLS: usize = 12;

/// Why one thread's part of a job ended early.
enum Halt<B> {
    /// The result is final.
    Stopped(Stop<B>),
    /// A solver was lost, and its board is yet to be shrunk.
    Lost(LostCall<B>),
}

/// The settings for running a suite's jobs: how to report, the limits of a call, and the budget for
/// shrinking (`None` reports a failing board as it is).
pub(super) struct Supervised<B> {
    pub reporter: Reporter<B>,
    pub allowance: Allowance,
    pub shrinking: Option<Shrinking>,
}

/// The two means of recovering the board of a lost call. The journal is a file that holds the
/// current board, in case the whole process dies.
struct SafetyNet<B> {
    snapshot: Option<Snapshot<B>>,
    journal: Option<Arc<Journal>>,
}

impl<B: Board> Supervised<B> {
    /// Runs the job `diff`, on the task's stored inputs and then on these.
    pub fn diff(
        &self,
        task: SuiteTask<'static, B>,
        inputs: Inputs<B>,
    ) -> Result<Coverage, Stop<B>> {
        let mut net = self.safety_net(&task, &inputs);
        // Only `Suite::test` has a folder to save in. A failed test shows all that its solvers
        // printed, which shrinking would multiply. So a test shrinks in the snapshot, whose output
        // is discarded.
        let shrinks_in_snapshot = net.snapshot.is_some() && self.reporter.folder.is_some();
        let shrinking = if shrinks_in_snapshot { None } else { self.shrinking };
        let mut diffed = self.attempt(&task, inputs, shrinking, &[], &net);
        let task = Task { stored: Vec::new(), ..task };
        if let (true, Some(snapshot), Ok(Diffed { finding: Some(finding), .. })) =
            (shrinks_in_snapshot, &net.snapshot, &diffed)
        {
            if let Some(failure) = snapshot.shrink(finding) {
                return Err(Stop::Failed(failure));
            }
            // The snapshot could not reproduce the failure, so shrink in this process after all.
            // If the failure does not recur here either, the first finding stands.
            let input =
                Input { number: 0, boards: finding.boards.clone(), origins: vec![finding.origin] };
            match self.attempt(&task, Inputs::Given(vec![input]), self.shrinking, &[], &net) {
                Ok(Diffed { finding: None, .. }) => {}
                shrunk => diffed = shrunk,
            }
        }
        match diffed {
            Ok(diffed) => self.verdict(diffed),
            Err(Halt::Stopped(stop)) => Err(stop),
            Err(Halt::Lost(lost)) => {
                net.snapshot = None;
                let finding = self.shrink_on_new_threads(&task, lost, &net)?;
                Err(Stop::Failed(self.reporter.failure_without_input(finding)))
            }
        }
    }

    /// As [`Self::diff`], for functions that borrow from the caller. Their thread must not outlive
    /// this call, so a lost call is printed and ends the process. The exception is a hang that no
    /// snapshot has confirmed: it is printed, and the search waits in case the call returns.
    pub fn diff_borrowing(
        &self,
        task: &SuiteTask<B>,
        inputs: &Inputs<B>,
    ) -> Result<Coverage, Stop<B>> {
        let net = self.safety_net(task, inputs);
        let job = |supervisor: &Supervisor<B>| {
            let diff = Diff { shrinking: self.shrinking, ..Diff::SHRINKING };
            diff.run(&watched(task, supervisor), inputs)
        };
        let examine = |lost: LostCall<B>| match self.examine(task, lost, net.snapshot.as_ref()) {
            None => {}
            Some(Halt::Stopped(stop)) => stop.end_process(),
            Some(Halt::Lost(lost)) if lost.loss == Loss::Hang => self.unshrunk(task, lost).print(),
            Some(Halt::Lost(lost)) => self.unshrunk(task, lost).end_process(),
        };
        self.verdict(self.supervisor(&net, inputs).run_scoped(job, examine)?)
    }

    /// Runs the job `slowest`. A lost call ends it, and that call's board is the result.
    pub fn slowest(
        &self,
        task: SuiteTask<'static, B>,
        seed: u64,
        time: Duration,
    ) -> Result<Option<SlowestBoard<B>>, Stop<B>> {
        let shared = task.clone();
        let job = move |supervisor: &Supervisor<B>| {
            slowest::run(&watched(&shared, supervisor), seed, time, &Silent)
        };
        let supervisor = Supervisor::new(task.problem.clone(), self.allowance);
        match supervisor.run(STACK_BYTES, job, |lost| self.examine(&task, lost, None)) {
            Ok(slowest) => Ok(slowest?),
            Err(Halt::Stopped(stop)) => Err(stop),
            Err(Halt::Lost(LostCall { call, loss, .. })) => Ok(Some(SlowestBoard {
                board: call.input.boards[0].clone(),
                output: None,
                time: call.limits.time,
                typical_time: None,
                failure: Some(loss.kind()),
            })),
        }
    }

    /// Does work that calls the suite's rules and relations but no solver, such as loading saved
    /// boards. A hang or a crash in that code becomes an error that names it.
    pub fn run_watched<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, CannotTest> + Send + 'static,
    ) -> Result<T, CannotTest> {
        let examine = |lost: LostCall<B>| {
            let cause = fault_outside_solvers(&lost)?;
            if lost.is_fatal {
                Stop::<B>::CannotTest(cause).end_process();
            }
            Some(cause)
        };
        let supervisor = Supervisor::new(self.reporter.suite.problem.clone(), self.allowance);
        supervisor.run(STACK_BYTES, |_| work(), examine)?
    }

    fn verdict(&self, diffed: Diffed<B>) -> Result<Coverage, Stop<B>> {
        match diffed.finding {
            Some(finding) => Err(Stop::Failed(self.reporter.failure(finding))),
            None => Ok(diffed.coverage),
        }
    }

    /// Takes a snapshot and opens a journal, where that is possible. Without shrinking it does
    /// neither: that is `Suite::test_on`, whose caller has the board already.
    fn safety_net(&self, task: &SuiteTask<B>, inputs: &Inputs<B>) -> SafetyNet<B> {
        let Some(shrinking) = self.shrinking else {
            return SafetyNet { snapshot: None, journal: None };
        };
        let journal = Journal::anonymous().ok();
        let snapshot = Snapshot::take(&Shrinker {
            task: &Task { stored: Vec::new(), ..task.clone() },
            reporter: &self.reporter,
            allowance: self.allowance,
            shrinking,
            journal: journal.as_ref().map(|journal| (journal, inputs)),
            is_process_new: false,
        });
        // With no snapshot to read it, a journal is of use only if it stays among the saved boards.
        let journal = match (&snapshot, &self.reporter.folder) {
            (Some(_), _) => journal,
            (None, folder) => folder.as_ref().and_then(|folder| Journal::in_folder(folder).ok()),
        };
        SafetyNet { snapshot, journal: journal.map(Arc::new) }
    }

    /// Makes a supervisor that writes each input to the journal before a solver gets it.
    fn supervisor(&self, net: &SafetyNet<B>, inputs: &Inputs<B>) -> Supervisor<B> {
        let suite = &self.reporter.suite;
        let mut supervisor = Supervisor::new(suite.problem.clone(), self.allowance);
        // A thread that is left behind must not keep the journal from being removed.
        let journal = net.journal.as_ref().map(Arc::downgrade).unwrap_or_default();
        let (format, has_snapshot) = (suite.format.clone(), net.snapshot.is_some());
        // A snapshot can generate a board again from its number, if it has one of these shapes.
        let is_generated = matches!(inputs, Inputs::Generated(_) | Inputs::WithExamples(..));
        let shapes = if has_snapshot && is_generated { suite.problem.shapes() } else { Vec::new() };
        // Writing every board that the shrinker tries would slow it by a quarter. If no board is to
        // be saved, the journal may as well keep the board that failed first.
        let skips_shrink_steps = has_snapshot && self.reporter.folder.is_none();
        supervisor.on_input = Box::new(move |input, purpose| {
            if skips_shrink_steps && matches!(purpose, Purpose::Shrink(_)) {
                return;
            }
            let Some(journal) = journal.upgrade() else { return };
            let origin = input.origins[0].shape;
            let can_regenerate =
                purpose == Purpose::Search && shapes.iter().any(|shape| shape.name == origin);
            let entry = match origin {
                _ if can_regenerate => Entry::Number(input.number),
                // This board is saved already, so a journal that stays behind need not hold it.
                SAVED if !has_snapshot => Entry::Text(String::new()),
                _ => Entry::Text(format.write(&input.boards)),
            };
            journal.write(entry).ok();
        });
        supervisor
    }

    /// Runs the job `diff` on one new thread. The `lost_calls` of earlier attempts are not made
    /// again, but fail at once.
    fn attempt(
        &self,
        task: &SuiteTask<'static, B>,
        inputs: Inputs<B>,
        shrinking: Option<Shrinking>,
        lost_calls: &[LostCall<B>],
        net: &SafetyNet<B>,
    ) -> Result<Diffed<B>, Halt<B>> {
        let mut supervisor = self.supervisor(net, &inputs);
        supervisor.lost_calls = lost_calls.to_vec();
        let shared = task.clone();
        let job = move |supervisor: &Supervisor<B>| {
            Diff { shrinking, ..Diff::SHRINKING }.run(&watched(&shared, supervisor), &inputs)
        };
        let examine = |lost| self.examine(task, lost, net.snapshot.as_ref());
        supervisor.run(STACK_BYTES, job, examine)?.map_err(|cause| Halt::Stopped(cause.into()))
    }

    /// Decides what a lost call means. Returns `None` for a false alarm, and the job then goes on.
    /// If the loss is fatal to the process, this prints the report and exits.
    fn examine(
        &self,
        task: &SuiteTask<B>,
        lost: LostCall<B>,
        snapshot: Option<&Snapshot<B>>,
    ) -> Option<Halt<B>> {
        let is_fatal = lost.is_fatal;
        let shrunk = || snapshot?.shrink_loss(&lost.call.input, lost.survived.as_deref());
        let stop = if let Some(cause) = fault_outside_solvers(&lost) {
            cause.into()
        } else if let Some(failure) = shrunk() {
            Stop::Failed(failure)
        } else if snapshot.is_some() && lost.loss == Loss::Memory {
            // The solver keeps within the limit in the snapshot, so another thread took the memory.
            return None;
        } else if is_fatal {
            self.unshrunk(task, lost)
        } else {
            return Some(Halt::Lost(lost));
        };
        if is_fatal {
            stop.end_process();
        }
        Some(Halt::Stopped(stop))
    }

    /// Reports a lost call on its board as it is, without calling any solver again.
    fn unshrunk(&self, task: &SuiteTask<B>, lost: LostCall<B>) -> Stop<B> {
        let Callee::Solver(index) = lost.call.callee else { unreachable!("only solvers are lost") };
        let finding = isolate::unshrunk(task, task.judge().subjects[index].name(), &lost);
        Stop::Failed(self.reporter.failure_without_input(finding))
    }

    /// Shrinks the board of a lost call without a snapshot. Whenever the shrinker loses another
    /// call, its thread is abandoned, and a new thread starts shrinking from that call's board.
    fn shrink_on_new_threads(
        &self,
        task: &SuiteTask<'static, B>,
        first: LostCall<B>,
        net: &SafetyNet<B>,
    ) -> Result<Finding<B>, Stop<B>> {
        let original = first.call.input.clone();
        let full_limits =
            |input: &Input<B>| self.allowance.for_cells(task.problem.cells(&input.boards[0]));
        let mut input = original.clone();
        let mut lost_calls = vec![first];
        let mut is_confirming = false;
        loop {
            // Decide whether to stop shrinking, which a budget of 0 cells does. One call that
            // filled the memory is enough, because its memory is never freed.
            let is_spent = is_confirming
                || lost_calls.len() >= MOST_LOST_CALLS
                || lost_calls.iter().any(|lost| lost.loss == Loss::Memory);
            let shrinking = (self.shrinking)
                .map(|budget| if is_spent { Shrinking { cells: 0, ..budget } } else { budget });
            let inputs = Inputs::Given(vec![Input::clone(&input)]);
            match self.attempt(task, inputs, shrinking, &lost_calls, net) {
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Lost(lost)) => {
                    input = lost.call.input.clone();
                    lost_calls.push(lost);
                }
                // Some calls were lost under the shorter limits that shrinking uses. Forget those
                // and run the board again, since it must also fail under the full limits.
                Ok(_)
                    if lost_calls
                        .iter()
                        .any(|lost| lost.call.limits != full_limits(&lost.call.input)) =>
                {
                    lost_calls.retain(|lost| lost.call.limits == full_limits(&lost.call.input));
                    is_confirming = true;
                }
                // The shrunk board passes under the full limits, so go back to the original.
                Ok(Diffed { finding: None, .. }) => {
                    assert!(!Arc::ptr_eq(&input, &original), "a recorded call fails");
                    input = original.clone();
                }
                Ok(Diffed { finding: Some(mut finding), .. }) => {
                    finding.original = self.shrinking.map(|_| original.boards.clone());
                    return Ok(finding);
                }
            }
        }
    }
}

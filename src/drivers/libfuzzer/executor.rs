//! Runs the solvers on a fuzzed board for `target.rs`, and shrinks and reports the board if one
//! fails.
//!
//! Another thread watches for a *lost call*: one that hangs, crashes or fills the memory, and so
//! never returns. That thread prints the report and aborts, so that libFuzzer saves the input.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{process, thread};

use super::flags::Flags;
use super::threads::{OnLargeStack, start_watching};
use crate::drivers::failure::{Failure, Reporter};
use crate::drivers::isolate::{self, finding_on, watched};
use crate::drivers::snapshot::{Shrinker, Snapshot};
use crate::drivers::stop::{Stop, fault_outside_solvers};
use crate::drivers::suite_core::{SuiteCore, SuiteTask, or_panic};
use crate::drivers::{regressions, settings};
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::subject::{CannotTest, Purpose, Request};
use crate::subjects::function::loss::Loss;
use crate::subjects::function::platform::exit_at_once;
use crate::subjects::function::supervise::{Allowance, Call, Callee, LostCall, Supervisor};
use crate::subjects::function::watch::STACK_BYTES;

/// Instrumented code is many times slower, so a fuzzer shrinks with less effort than a test does.
const SHRINKING: Shrinking =
    Shrinking { cells: 1_000_000, time: Some(Duration::from_secs(60)), ..Shrinking::THOROUGH };
/// For the same reason, a call gets this many times the default time limit.
const SLOWNESS: u32 = 4;
/// Larger boards run on a thread with a large stack, since a right solver may recurse through them
/// more deeply than the main thread allows.
const MOST_CELLS_ON_THE_MAIN_STACK: usize = 10_000;
/// How long libFuzzer or a sanitizer gets to describe a crash, and to end the process.
const TIME_TO_DESCRIBE: Duration = Duration::from_secs(20);
/// What a report gives as the shape of a board that came from the fuzzer.
const SHAPE: &str = "fuzzed";

thread_local! {
    /// Whether this thread has our signal handlers yet.
    static HAS_HANDLERS: Cell<bool> = const { Cell::new(false) };
}

pub(super) struct Executor<B> {
    harness: Arc<Harness<B>>,
    on_large_stack: OnLargeStack<B, Option<Failure<B>>>,
}

/// What the threads of a fuzz target share.
pub(super) struct Harness<B> {
    task: SuiteTask<'static, B>,
    /// The task with a cheaper version of each solver, such as one that skips most large boards. Only
    /// a board on which it finds a fault goes to the real solvers.
    quick_task: SuiteTask<'static, B>,
    reporter: Reporter<B>,
    supervisor: Arc<Supervisor<B>>,
    allowance: Allowance,
    /// A copy of this process from before any solver ran, which shrinks the board of a lost call.
    snapshot: OnceLock<Option<Snapshot<B>>>,
    is_minimising: bool,
    /// Whether the solvers are running in `smallest_failing`, and not on an input of libFuzzer's.
    is_shrinking_for_tmin: AtomicBool,
}

impl<B: Board> Executor<B> {
    pub fn start(harness: Arc<Harness<B>>) -> Self {
        let Harness { task, reporter, allowance, .. } = &*harness;
        let shrinker = Shrinker {
            task,
            reporter,
            allowance: *allowance,
            shrinking: SHRINKING,
            journal: None,
            is_process_new: true,
        };
        harness.snapshot.get_or_init(|| Snapshot::take(&shrinker));
        let shared = harness.clone();
        Self { harness, on_large_stack: OnLargeStack::start(move |board| shared.examine(board)) }
    }

    /// The shrunk failure, if the board has one. A lost call ends the process.
    pub fn examine(&self, board: &B) -> Option<Failure<B>> {
        match self.harness.task.problem.cells(board) {
            ..=MOST_CELLS_ON_THE_MAIN_STACK => self.harness.examine(board.clone()),
            _ => self.on_large_stack.call(board.clone()),
        }
    }

    /// Shrinks a failing board for `cargo fuzz tmin`, even if a solver hangs or crashes on it. If a
    /// call is lost in this process and not in the snapshot, the process exits with status 0, so
    /// that libFuzzer keeps the input that it has.
    pub fn smallest_failing(&self, board: &B) -> Option<B> {
        self.harness.is_shrinking_for_tmin.store(true, Relaxed);
        let input = Input::of_one(board.clone(), SHAPE);
        let failure = self.harness.shrink_loss(&input).or_else(|| self.examine(board));
        self.harness.is_shrinking_for_tmin.store(false, Relaxed);
        failure.map(|failure| *failure.board)
    }
}

impl<B: Board> Harness<B> {
    /// Starts the watching thread, so that from now on even a hang in a rule such as `such_that` is
    /// reported. Findings are saved in the crate at `root`.
    #[track_caller]
    pub fn start(suite: &SuiteCore<B>, root: &Path, flags: &Flags) -> Arc<Self> {
        let task = suite.task_to_test();
        let mut quick_task = task.clone();
        if !flags.is_replaying() {
            let subjects =
                std::iter::once(&mut quick_task.reference).chain(&mut quick_task.subjects);
            for (subject, stand_in) in subjects.zip(&suite.stand_ins) {
                *subject = stand_in.clone().shared();
            }
        }
        let folder = suite.saves_findings.then(|| regressions::failures_folder(root, &suite.name));
        let allowance = Allowance { slowness: SLOWNESS, ..settings::allowance() };
        let harness = Arc::new(Self {
            task,
            quick_task,
            reporter: Reporter { folder, ..Reporter::new(suite) },
            supervisor: Arc::new(Supervisor::new(suite.problem.clone(), allowance)),
            allowance,
            snapshot: OnceLock::new(),
            is_minimising: flags.is_minimising(),
            is_shrinking_for_tmin: false.into(),
        });
        harness.supervisor.watch_other_code();
        let shared = harness.clone();
        start_watching(harness.supervisor.watch.clone(), move |loss| shared.end_after(loss));
        harness
    }

    /// Runs the quick task on the board. Only if that fails does it run the real solvers, and
    /// shrink.
    fn examine(&self, board: B) -> Option<Failure<B>> {
        // libFuzzer installs its signal handlers after `start`, and only for signals that have
        // none. So ours are installed at the first input, on top of libFuzzer's.
        if !HAS_HANDLERS.replace(true) {
            self.supervisor.enter(STACK_BYTES);
        }
        let input = Arc::new(Input::of_one(board, SHAPE));
        let limits = self.supervisor.limits(&input);
        let call = Call { callee: Callee::Solvers, input: input.clone(), limits };
        let judge =
            || self.quick_task.judge().judge(&input, Request::to(Purpose::Search), |_| true);
        if self.supervisor.during(call, judge).is_ok_and(|judgement| judgement.faults.is_empty()) {
            return None;
        }
        shrunk_failure(&watched(&self.task, &self.supervisor), &self.reporter, &input.boards[0])
    }

    fn shrink_loss(&self, input: &Input<B>) -> Option<Failure<B>> {
        self.snapshot.get()?.as_ref()?.shrink_loss(input, None)
    }

    /// Reports a lost call, and ends the process in a way that makes libFuzzer save its input.
    fn end_after(&self, loss: Loss) -> ! {
        let watch = &self.supervisor.watch;
        // A solver that hangs might otherwise fill the memory while we report it.
        let _throttle = loss.is_running().then(|| watch.slow_down());
        if self.is_shrinking_for_tmin.load(Relaxed) {
            // libFuzzer has no input now, and would save an empty file as the smaller one.
            exit_at_once(0);
        }
        if !self.is_minimising {
            self.report(&self.supervisor.lost_call(loss)).print();
        }
        if matches!(loss, Loss::BadAddress | Loss::BadInstruction | Loss::Abort) {
            // Let the signal go on to libFuzzer or a sanitizer, which can say where the crash was.
            watch.release();
            thread::sleep(TIME_TO_DESCRIBE);
        }
        process::abort()
    }

    fn report(&self, lost: &LostCall<B>) -> Stop<B> {
        if let Some(cause) = fault_outside_solvers(lost) {
            return cause.into();
        }
        if let Some(failure) = self.shrink_loss(&lost.call.input) {
            return Stop::Failed(failure);
        }
        // There is a snapshot, but it could not reproduce the loss.
        if self.snapshot.get().is_some_and(Option::is_some) {
            let (loss, board) = (lost.in_words(), &lost.call.input.boards[0]);
            return Stop::CannotTest(CannotTest(format!(
                "a solver, a property or the checker {loss}, but no solver does so when it is run alone \
                 on this board, in a new process with a large stack. Look for the cause in the \
                 properties and the checker, in deep recursion, or in data that a solver keeps between \
                 calls:{board:?}"
            )));
        }
        let finding = isolate::unshrunk(&self.task, "a solver", lost);
        Stop::Failed(self.reporter.failure_without_input(finding))
    }
}

/// Runs all the task's solvers on the board, and shrinks it if one fails.
pub(in crate::drivers) fn shrunk_failure<B: Board>(
    task: &SuiteTask<B>,
    reporter: &Reporter<B>,
    board: &B,
) -> Option<Failure<B>> {
    let input = Input::of_one(board.clone(), SHAPE);
    Some(reporter.failure(or_panic(finding_on(task, input, Some(SHRINKING)))?))
}

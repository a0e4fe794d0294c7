//! The body of `Search::slowest`, which looks for the board on which one solver takes longest, and
//! its result, [`Slowest`]. The search itself is the job in `jobs/slowest.rs`.

use std::fmt::{self, Debug, Display, Formatter};
use std::sync::Arc;
use std::time::Duration;

use super::supervised::Supervised;
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::subject::{CannotTest, FaultKind, Reply, Request, Subject};
use crate::jobs::inputs::Inputs;
use crate::report::slowest::SlowestReport;
use crate::task::Task;

/// What [`Search::slowest`](crate::Search::slowest) found. It prints as a report, with the board drawn.
pub struct Slowest<B> {
    board: B,
    time: Duration,
    report: String,
}

impl<B> Slowest<B> {
    /// The slowest board that was found.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The solver's time on it, which is the least of several runs. If the solver exceeded the time
    /// limit, it is that limit.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// Searches for the board on which the named solver is slowest. `supervised` runs the jobs so that
/// they survive a hang or a crash. This panics if the solver fails other than by timeout.
#[track_caller]
pub(super) fn search<B: Board>(
    mut supervised: Supervised<B>,
    name: &str,
    seed: u64,
    time: Duration,
) -> Slowest<B> {
    // Keep only the named solver, and drop everything that would check its answers.
    let suite = &mut supervised.reporter.suite;
    suite.solvers = vec![suite.solvers[suite.solver_named(name)].clone()];
    suite.oracle.checker = None;
    suite.oracle.properties.clear();
    suite.oracle.relations.clear();
    let task = suite.task();
    // A suite's only solver is its task's reference, so it must be made a subject to be timed.
    let timed = Task {
        reference: Arc::new(NoReference),
        ..task.with_subjects(vec![task.reference.clone()])
    };
    let slowest = match supervised.slowest(timed, seed, time) {
        Ok(slowest) => slowest.expect("a search always runs its first board"),
        Err(stop) => panic!("{}", stop.into_failure()),
    };
    let report = SlowestReport::new(&task, name, &slowest).to_string();
    // The solver crashed. Run the board through `diff` for a shrunk report, and fall back on the
    // plain report if the crash does not recur.
    if slowest.failure.is_some_and(|kind| kind != FaultKind::Timeout) {
        match supervised.diff(task, Inputs::each_of([slowest.board])) {
            Ok(_) => panic!("{report}"),
            Err(stop) => panic!("{}", stop.into_failure()),
        }
    }
    Slowest { board: slowest.board, time: slowest.time, report }
}

/// Accepts every input and gives no answer. A suite's real reference may be a brute force, which
/// would take all of the search's time on boards of the largest size.
struct NoReference;

impl<B, A> Subject<B, A> for NoReference {
    fn name(&self) -> &str {
        "no reference"
    }

    fn run(&self, _: &Input<B>, _: Request) -> Result<Reply<A>, CannotTest> {
        Ok(Reply::answered(Vec::new()))
    }
}

impl<B> Display for Slowest<B> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.report)
    }
}

/// Prints the same report as [`Display`], but starts it on a new line.
impl<B> Debug for Slowest<B> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

//! Shrinks the board of a *lost call*: a call of a solver that hangs, crashes or fills the memory.
//!
//! This runs inside the snapshot (see `snapshot.rs`). Each solver is wrapped so that a call is made
//! in a forked child, and the child's death becomes an ordinary failed reply. The engine's usual
//! shrinker then does the rest. A few helpers here also serve `supervised.rs` and the fuzz targets.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use crate::engine::finding::Finding;
use crate::engine::input::Input;
use crate::engine::lock::lock;
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};
use crate::jobs::diff::Diff;
use crate::jobs::inputs::Inputs;
use crate::subjects::function::loss::Loss;
use crate::subjects::function::platform::in_child;
use crate::subjects::function::supervise::{LostCall, SHRINKING_SHARE, Supervisor};
use crate::task::{SharedSubject, Task};

/// A board counts as failing only if it exceeds the limit on time, memory or stack by this factor.
/// Otherwise shrinking would end at the very edge of the limit, where a replay could pass.
pub(super) const MARGIN: f64 = 1.125;

/// The control experiment that shows a hang to be real. A forked process has no other threads, so a
/// solver that hands its work to a thread pool would hang there on every board. A hang therefore
/// counts only if the solver returns, in a fork, on some other board.
pub(super) enum Control<B> {
    /// No solver had run when the copy was made, so there is no pool.
    NotNeeded,
    /// A board on which the solver returned in the original process.
    Survived(Input<B>),
    /// No such board is known, so the solver must return on some board during shrinking.
    Unknown,
}

/// Finds the smallest board on which the solver hangs or crashes in the same way. Gives `None` if this
/// input does not fail again.
pub(super) fn smallest_loss<B: Board, A>(
    task: &Task<B, A>,
    supervisor: &Supervisor<B>,
    shrinking: Shrinking,
    input: Input<B>,
    control: Control<B>,
) -> Option<Finding<B>> {
    let (first_loss, confirmed, has_returned) = Default::default();
    let search = LossSearch { supervisor, control, first_loss, confirmed, has_returned };
    let task = map_subjects(task, |index, subject| {
        Arc::new(Isolated {
            index,
            subject: supervisor.watched(index, subject.clone()),
            bare: subject,
            search: &search,
        })
    });
    let mut finding = finding_on(&task, input, Some(shrinking)).ok()??;
    let loss = search.confirmed_loss(finding.fault.subject, &finding.boards)?;
    // The kind so far was only a label: see the end of `Isolated::run`.
    finding.fault.kind = loss.kind();
    let is_doubtful =
        matches!(search.control, Control::Unknown) && !search.has_returned.load(Relaxed);
    if loss == Loss::Hang && is_doubtful { None } else { Some(finding) }
}

/// Makes a finding of a lost call without calling any solver again. `name` is the solver's name.
pub(super) fn unshrunk<B: Board, A>(
    task: &Task<B, A>,
    name: &str,
    lost: &LostCall<B>,
) -> Finding<B> {
    let reference = Arc::new(Recorded { name, lost });
    let task = Task { reference, subjects: Vec::new(), stored: Vec::new(), ..task.clone() };
    let finding = finding_on(&task, Input::clone(&lost.call.input), None).ok().flatten();
    finding.expect("a subject that always fails gives a finding")
}

/// Runs the job `diff` on one input.
pub(super) fn finding_on<B: Board, A>(
    task: &Task<B, A>,
    input: Input<B>,
    shrinking: Option<Shrinking>,
) -> Result<Option<Finding<B>>, CannotTest> {
    Ok(Diff { shrinking, ..Diff::WITHOUT_SHRINKING }
        .run(task, &Inputs::Given(vec![input]))?
        .finding)
}

/// Takes the place of a solver, and replies to any input with the recorded loss.
struct Recorded<'a, B> {
    name: &'a str,
    lost: &'a LostCall<B>,
}

impl<B: Board, A> Subject<B, A> for Recorded<'_, B> {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&self, _: &Input<B>, _: Request) -> Result<Reply<A>, CannotTest> {
        Ok(Reply::failed(self.lost.loss.kind(), self.lost.in_words()))
    }
}

/// The same task, with every call of a subject under the supervisor's watch.
pub(super) fn watched<'a, B: Board, A: 'a>(
    task: &Task<'a, B, A>,
    supervisor: &'a Supervisor<B>,
) -> Task<'a, B, A> {
    map_subjects(task, |index, subject| supervisor.watched(index, subject))
}

/// The same task with each subject replaced. The reference has the index 0.
fn map_subjects<'a, B: Board, A: 'a>(
    task: &Task<'a, B, A>,
    replace: impl Fn(usize, SharedSubject<'a, B, A>) -> SharedSubject<'a, B, A>,
) -> Task<'a, B, A> {
    let subjects =
        (1..).zip(&task.subjects).map(|(index, subject)| replace(index, subject.clone()));
    Task {
        reference: replace(0, task.reference.clone()),
        subjects: subjects.collect(),
        ..task.clone()
    }
}

/// The state that all [`Isolated`] solvers share while one board is shrunk.
struct LossSearch<'a, B> {
    supervisor: &'a Supervisor<B>,
    control: Control<B>,
    /// Whether the solver in `first_loss` has returned on any board since.
    has_returned: AtomicBool,
    /// The index of the solver that was lost first, and how. Only such losses of it are shrunk.
    first_loss: OnceLock<(usize, Loss)>,
    /// The calls that were lost even under the full limits, as the solver's index, the boards and
    /// the loss. They are cached because each may have taken seconds.
    confirmed: Mutex<Vec<(usize, Vec<B>, Loss)>>,
}

impl<B: Board> LossSearch<'_, B> {
    fn confirmed_loss(&self, solver: usize, boards: &[B]) -> Option<Loss> {
        let confirmed = lock(&self.confirmed);
        let found = confirmed.iter().find(|call| call.0 == solver && call.1 == boards);
        found.map(|&(.., loss)| loss)
    }
}

/// A solver whose calls are made in a forked child.
struct Isolated<'a, B, A> {
    index: usize,
    /// The subject under the supervisor's watch, for calls in this process.
    subject: SharedSubject<'a, B, A>,
    /// The same subject without that wrapper, for calls in a child.
    bare: SharedSubject<'a, B, A>,
    search: &'a LossSearch<'a, B>,
}

impl<B: Board, A> Isolated<'_, B, A> {
    /// Makes the call in a child, with its limits multiplied by `share`. Gives `None` if it
    /// returns.
    fn loss_on(&self, input: &Input<B>, share: f64) -> Result<Option<Loss>, CannotTest> {
        let supervisor = self.search.supervisor;
        let call = || drop(self.bare.run(input, Request::to(Purpose::Search)));
        let loss =
            in_child(|| supervisor.watch.during(supervisor.limits(input).scaled_by(share), call));
        loss.map_err(|error| CannotTest(error.to_string()))
    }

    fn confirmed_loss_on(&self, input: &Input<B>) -> Result<Option<Loss>, CannotTest> {
        if let known @ Some(_) = self.search.confirmed_loss(self.index, &input.boards) {
            return Ok(known);
        }
        let loss = self.loss_on(input, MARGIN)?;
        let mut confirmed = lock(&self.search.confirmed);
        confirmed.extend(loss.map(|loss| (self.index, input.boards.clone(), loss)));
        Ok(loss)
    }
}

impl<B: Board, A> Subject<B, A> for Isolated<'_, B, A> {
    fn name(&self) -> &str {
        self.subject.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        let first_loss = self.search.first_loss.get().copied();
        let loss = match (request.purpose, first_loss) {
            // The first loss and the final board are tested under the full limits.
            (Purpose::Confirm, _) | (_, None) => self.confirmed_loss_on(input)?,
            // While shrinking, the other solvers are not run.
            (_, Some((solver, _))) if solver != self.index => None,
            // An endless loop would use up the whole limit on each try, so it gets only a part.
            (_, Some((_, loss))) if loss.may_be_runaway() => {
                self.loss_on(input, SHRINKING_SHARE)?
            }
            _ => self.loss_on(input, MARGIN)?,
        };
        let Some(loss) = loss else {
            if first_loss.is_some_and(|(solver, _)| solver == self.index) {
                self.search.has_returned.store(true, Relaxed);
            }
            // A child cannot hand back an answer. Only the report needs one, and the child has just
            // shown that the call is safe to repeat here.
            return match request.purpose {
                Purpose::Confirm => self.subject.run(input, request),
                _ => Ok(Reply::answered(Vec::new())),
            };
        };
        // If the solver also hangs on a board that it survived before, the fork is to blame.
        if let (None, Control::Survived(survived)) = (first_loss, &self.search.control)
            && loss == Loss::Hang
            && self.loss_on(survived, MARGIN)?.is_some()
        {
            return Ok(Reply::answered(Vec::new()));
        }
        let &(_, sought) = self.search.first_loss.get_or_init(|| (self.index, loss));
        // The shrinker accepts only boards that fail with the same `FaultKind`, but that type
        // groups losses differently. So two kinds serve as mere labels here: `Timeout` for the loss
        // that is being shrunk, and `MemoryLimit` for any other.
        let is_sought = loss == sought || (loss.may_be_runaway() && sought.may_be_runaway());
        let kind = if is_sought { FaultKind::Timeout } else { FaultKind::MemoryLimit };
        Ok(Reply::failed(kind, loss.in_words(self.search.supervisor.limits(input))))
    }
}

//! Shrinks a board on which a solver is lost, with each call in a child process of its own.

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

/// Shrinking ends at the very edge of a limit, where a replay could succeed. So a board must exceed the
/// limits on time, memory and stack by this factor.
pub(super) const MARGIN: f64 = 1.125;

/// A copy of a process has no other threads. A solver that hands its work to a pool of them would hang
/// there on every board, so a hang counts only if the solver returns there on some other board.
pub(super) enum Control<B> {
    /// No solver had run when the copy was made, so there is no pool.
    NotNeeded,
    /// A board that the solver came back from in the process itself.
    Survived(Input<B>),
    /// There is no such board, so one must turn up during shrinking.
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
    let (first, confirmed, has_come_back) = Default::default();
    let hunt = Hunt { supervisor, control, first, confirmed, has_come_back };
    let task = map_subjects(task, |index, subject| {
        Arc::new(Isolated {
            index,
            subject: supervisor.watched(index, subject.clone()),
            bare: subject,
            hunt: &hunt,
        })
    });
    let mut finding = finding_on(&task, input, Some(shrinking)).ok()??;
    let loss = hunt.confirmed_loss(finding.fault.subject, &finding.boards)?;
    finding.fault.kind = loss.kind();
    let is_doubtful = matches!(hunt.control, Control::Unknown) && !hunt.has_come_back.load(Relaxed);
    if loss == Loss::Hang && is_doubtful { None } else { Some(finding) }
}

/// A lost call as a finding, for which no other call is made. `name` is that of the solver.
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

/// What the isolated subjects share.
struct Hunt<'a, B> {
    supervisor: &'a Supervisor<B>,
    control: Control<B>,
    /// Whether a call has returned, of the solver that was lost first.
    has_come_back: AtomicBool,
    /// The solver that was lost first, and how. Only its losses of that sort are shrunk.
    first: OnceLock<(usize, Loss)>,
    /// The calls that were lost even under the full limits. Each may have taken seconds.
    confirmed: Mutex<Vec<(usize, Vec<B>, Loss)>>,
}

impl<B: Board> Hunt<'_, B> {
    fn confirmed_loss(&self, solver: usize, boards: &[B]) -> Option<Loss> {
        let confirmed = lock(&self.confirmed);
        let found = confirmed.iter().find(|call| call.0 == solver && call.1 == boards);
        found.map(|&(.., loss)| loss)
    }
}

struct Isolated<'a, B, A> {
    index: usize,
    /// The subject under the supervisor's watch, for calls in this process.
    subject: SharedSubject<'a, B, A>,
    bare: SharedSubject<'a, B, A>,
    hunt: &'a Hunt<'a, B>,
}

impl<B: Board, A> Isolated<'_, B, A> {
    /// Makes the call in a child, with this share of its limits.
    fn loss_on(&self, input: &Input<B>, share: f64) -> Result<Option<Loss>, CannotTest> {
        let supervisor = self.hunt.supervisor;
        let call = || drop(self.bare.run(input, Request::to(Purpose::Search)));
        let loss =
            in_child(|| supervisor.watch.during(supervisor.limits(input).times(share), call));
        loss.map_err(|error| CannotTest(error.to_string()))
    }

    fn confirmed_loss_on(&self, input: &Input<B>) -> Result<Option<Loss>, CannotTest> {
        if let known @ Some(_) = self.hunt.confirmed_loss(self.index, &input.boards) {
            return Ok(known);
        }
        let loss = self.loss_on(input, MARGIN)?;
        let mut confirmed = lock(&self.hunt.confirmed);
        confirmed.extend(loss.map(|loss| (self.index, input.boards.clone(), loss)));
        Ok(loss)
    }
}

impl<B: Board, A> Subject<B, A> for Isolated<'_, B, A> {
    fn name(&self) -> &str {
        self.subject.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        let first = self.hunt.first.get().copied();
        let loss = match (request.purpose, first) {
            (Purpose::Confirm, _) | (_, None) => self.confirmed_loss_on(input)?,
            (_, Some((solver, _))) if solver != self.index => None,
            (_, Some((_, loss))) if loss.may_be_runaway() => {
                self.loss_on(input, SHRINKING_SHARE)?
            }
            _ => self.loss_on(input, MARGIN)?,
        };
        let Some(loss) = loss else {
            if first.is_some_and(|(solver, _)| solver == self.index) {
                self.hunt.has_come_back.store(true, Relaxed);
            }
            // A child cannot hand back an answer. Only the report needs one, and the call is safe.
            return match request.purpose {
                Purpose::Confirm => self.subject.run(input, request),
                _ => Ok(Reply::answered(Vec::new())),
            };
        };
        if let (None, Control::Survived(survived)) = (first, &self.hunt.control)
            && loss == Loss::Hang
            && self.loss_on(survived, MARGIN)?.is_some()
        {
            return Ok(Reply::answered(Vec::new()));
        }
        let &(_, sought) = self.hunt.first.get_or_init(|| (self.index, loss));
        // The engine keeps a fault's kind while it shrinks, so two kinds serve as mere labels: a
        // timeout for the loss that is being shrunk, and the memory limit for any other.
        let is_sought = loss == sought || (loss.may_be_runaway() && sought.may_be_runaway());
        let kind = if is_sought { FaultKind::Timeout } else { FaultKind::MemoryLimit };
        Ok(Reply::failed(kind, loss.in_words(self.hunt.supervisor.limits(input))))
    }
}

//! The *snapshot*: a fork of this process, made before any solver ran, which shrinks failing boards
//! on request. Tests and fuzz targets use it to shrink a *lost call*, one that hangs or crashes.
//!
//! A lost call may leave behind a broken heap, a lock that is never released, or no free memory.
//! The copy has none of that. It forks a child for each request, so a further loss does no harm,
//! and what the solvers print there is discarded. If the original process dies without warning, the
//! copy outlives it, and reports the board in the journal (see `journal.rs`).
//!
//! [`Snapshot`] is the original process's end of the connection, and [`Shrinker`] runs in the copy.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use super::failure::{Failure, Reporter};
use super::isolate::{Control, MARGIN, finding_on, smallest_loss, watched};
use super::journal::{Entry, Journal};
use super::settings;
use super::suite_core::SuiteTask;
use crate::engine::finding::Finding;
use crate::engine::guard::guarded;
use crate::engine::input::{Input, Origin};
use crate::engine::lock::lock;
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::jobs::inputs::Inputs;
use crate::subjects::function::platform::{self, Process, in_child};
use crate::subjects::function::supervise::{Allowance, Supervisor};
use crate::subjects::function::watch::{STACK_BYTES, TICK};

/// The first field of a request: a call was lost on the board, or it failed in an ordinary way.
const WAS_LOST: &str = "lost";
const HAS_FAILED: &str = "failed";

pub(super) struct Snapshot<B> {
    /// Declared first, and so dropped first. The copy must be killed before the pipes close, or it
    /// would take that for the death of this process.
    _process: Process,
    link: Mutex<Link>,
    format: Arc<dyn InputFormat<B>>,
}

/// What the copy needs in order to shrink and report a board.
pub(super) struct Shrinker<'a, 't, B> {
    pub task: &'a SuiteTask<'t, B>,
    pub reporter: &'a Reporter<B>,
    pub allowance: Allowance,
    pub shrinking: Shrinking,
    /// The journal, and the inputs whose numbers it may hold.
    pub journal: Option<(&'a Journal, &'a Inputs<B>)>,
    /// Whether the user's code has had no chance to start threads of its own.
    pub is_process_new: bool,
}

impl<B: Board> Snapshot<B> {
    /// Forks the copy. Returns `None` if forking is unsupported or forbidden, or if it fails.
    pub fn take(shrinker: &Shrinker<B>) -> Option<Self> {
        if !settings::may_fork() {
            return None;
        }
        // Make sure that our panic hook is installed. If another thread were installing it during
        // the fork, the copy would wait for that thread for ever.
        guarded(|| {}).ok();
        let stack_bytes = (STACK_BYTES as f64 * MARGIN) as usize;
        let fork = || {
            let problem = shrinker.task.problem.clone();
            let supervisor = Arc::new(Supervisor::new(problem, shrinker.allowance));
            supervisor.enter(stack_bytes);
            let stderr = platform::unlocked_stderr()?;
            let mut keep = vec![&stderr];
            keep.extend(shrinker.journal.map(|(journal, _)| &journal.file));
            let watch = supervisor.watch.clone();
            platform::snapshot(&keep, (Box::new(move || watch.tick()), TICK), |from, to| {
                shrinker.serve(&supervisor, Link { from, to }, &stderr);
            })
        };
        // The copy runs on the stack of the thread that forks, so that thread needs a large stack.
        let (process, from, to) = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, fork);
            thread.ok()?.join().ok()?.ok()
        })?;
        let format = shrinker.task.format.clone();
        Some(Self { _process: process, link: Mutex::new(Link { from, to }), format })
    }

    /// Shrinks and reports an input on which a call may be lost. Returns `None` if no call is lost
    /// in the copy. `survived` is an earlier input on which the solvers returned: see [`Control`].
    pub fn shrink_loss(&self, input: &Input<B>, survived: Option<&Input<B>>) -> Option<Failure<B>> {
        let survived = survived.map(|input| self.format.write(&input.boards));
        self.ask(WAS_LOST, &input.boards, input.origins[0], &survived.unwrap_or_default())
    }

    /// Shrinks and reports an ordinary finding, such as a wrong answer. Returns `None` unless the
    /// copy fails in exactly the same way.
    pub fn shrink(&self, finding: &Finding<B>) -> Option<Failure<B>> {
        self.ask(HAS_FAILED, &finding.boards, finding.origin, &symptom(finding))
    }

    /// Sends a request to the copy, and waits for the reply. `detail` is the text of the survived
    /// input for [`WAS_LOST`], and the [`symptom`] for [`HAS_FAILED`]. An empty reply gives `None`.
    fn ask(&self, job: &str, boards: &[B], origin: Origin, detail: &str) -> Option<Failure<B>> {
        let mut link = lock(&self.link);
        let Origin { case, shape } = origin;
        link.send(&[job, &self.format.write(boards), &case.to_string(), shape, detail]).ok()?;
        let [board, solver, report] = link.receive().ok()?.try_into().ok()?;
        let board =
            self.format.read_all(&mut Lines::new(board.as_bytes())).ok()?.into_iter().next()?;
        Some(Failure { board: Box::new(board), case, solver, report })
    }
}

/// Says which solver failed and how, so that the copy can check that it sees the same failure.
fn symptom<B>(finding: &Finding<B>) -> String {
    let reply = finding.failing_reply();
    format!("{} {} {}", reply.subject, finding.fault.kind.name(), reply.in_words())
}

impl<B: Board> Shrinker<'_, '_, B> {
    /// The copy's main loop. Each request is answered in a child, so the copy stays as it was.
    fn serve(&self, supervisor: &Supervisor<B>, mut link: Link, mut stderr: &File) {
        while let Ok(request) = link.receive() {
            let answer = || {
                let Some(failure) = self.answer(supervisor, &request) else {
                    return drop(link.send(&[]));
                };
                let board = self.task.format.write(std::slice::from_ref(failure.board()));
                link.send(&[&board, &failure.solver, &failure.report]).ok();
            };
            if !matches!(in_child(answer), Ok(None)) {
                link.send(&[]).ok();
            }
        }
        // The pipe has closed, so the original process has died. Report the journal's board if it
        // fails here too. If some other thread killed the process, the board passes, and nothing is
        // printed.
        let Some((journal, inputs)) = self.journal else { return };
        let mut report_last_board = || {
            let input = match journal.read().ok()? {
                Entry::Number(number) => inputs.source(self.task).input(number).ok()??,
                Entry::Text(text) => self.input(&text, Origin { case: 1, shape: "unfinished" })?,
            };
            // If no call is lost on this board, it may have an ordinary failure that was being
            // shrunk when the process died. That failure is reported as it is.
            let unshrunk = || Some(self.reporter.failure(self.find(supervisor, &input, None)?));
            let failure = self.shrink_loss(supervisor, input.clone(), None).or_else(unshrunk)?;
            writeln!(stderr, "\n{failure}").ok()
        };
        in_child(|| _ = report_last_board()).ok();
    }

    fn answer(&self, supervisor: &Supervisor<B>, request: &[String]) -> Option<Failure<B>> {
        let [job, text, case, shape, detail] = request else { return None };
        let origin = Origin { case: case.parse().ok()?, shape: shape.clone().leak() };
        let input = self.input(text, origin)?;
        if job == WAS_LOST {
            return self.shrink_loss(supervisor, input, self.input(detail, origin));
        }
        if symptom(&self.find(supervisor, &input, None)?) != *detail {
            return None;
        }
        Some(self.reporter.failure(self.find(supervisor, &input, Some(self.shrinking))?))
    }

    fn find(
        &self,
        supervisor: &Supervisor<B>,
        input: &Input<B>,
        shrinking: Option<Shrinking>,
    ) -> Option<Finding<B>> {
        finding_on(&watched(self.task, supervisor), input.clone(), shrinking).ok()?
    }

    fn shrink_loss(
        &self,
        supervisor: &Supervisor<B>,
        input: Input<B>,
        survived: Option<Input<B>>,
    ) -> Option<Failure<B>> {
        let control = match survived {
            _ if self.is_process_new => Control::NotNeeded,
            Some(survived) => Control::Survived(survived),
            None => Control::Unknown,
        };
        let finding = smallest_loss(self.task, supervisor, self.shrinking, input, control)?;
        // Showing the input runs the user's conversion, which may be where the call was lost. So
        // try it in a child first.
        let trial_of_showing = in_child(|| drop(self.reporter.shown_input(&finding.boards[0])));
        Some(match trial_of_showing {
            Ok(None) => self.reporter.failure(finding),
            _ => self.reporter.failure_without_input(finding),
        })
    }

    fn input(&self, text: &str, origin: Origin) -> Option<Input<B>> {
        let boards = self.task.format.read_all(&mut Lines::new(text.as_bytes())).ok()?;
        let board = self.task.problem.normalized(boards.into_iter().next()?);
        Some(Input { number: 0, boards: vec![board], origins: vec![origin] })
    }
}

/// The pipes between the process and its copy. A message is a list of strings, sent as their
/// number, and then the length and the bytes of each.
struct Link {
    from: PipeReader,
    to: PipeWriter,
}

impl Link {
    fn send(&mut self, fields: &[&str]) -> io::Result<()> {
        self.to.write_all(&fields.len().to_ne_bytes())?;
        fields.iter().try_for_each(|field| {
            self.to.write_all(&field.len().to_ne_bytes())?;
            self.to.write_all(field.as_bytes())
        })
    }

    fn receive(&mut self) -> io::Result<Vec<String>> {
        let mut fields = vec![String::new(); self.number()?];
        for field in &mut fields {
            let length = self.number()?;
            (&mut self.from).take(length as u64).read_to_string(field)?;
        }
        Ok(fields)
    }

    fn number(&mut self) -> io::Result<usize> {
        let mut bytes = [0; size_of::<usize>()];
        self.from.read_exact(&mut bytes)?;
        Ok(usize::from_ne_bytes(bytes))
    }
}

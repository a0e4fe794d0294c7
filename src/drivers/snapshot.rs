//! A copy of the process from before any solver ran, which shrinks failing boards on request.
//!
//! A solver that is lost may leave behind a broken heap, a lock that is taken, or no free memory. The
//! copy has none of that, its children can be lost at no cost, and what they print goes nowhere. If
//! the process ends without warning, the copy outlives it, and reports the board in the journal.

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

/// The first field of a request says what the board did.
const WAS_LOST: &str = "lost";
const HAS_FAILED: &str = "failed";

pub(super) struct Snapshot<B> {
    /// It comes first, so that the copy is ended before it sees the pipes close.
    _process: Process,
    link: Mutex<Link>,
    format: Arc<dyn InputFormat<B>>,
}

/// What the copy works with.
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
    /// Gives nothing where a process cannot be copied, or must not be.
    pub fn take(shrinker: &Shrinker<B>) -> Option<Self> {
        if !settings::may_fork() {
            return None;
        }
        // Another thread could be in the middle of setting our panic hook, and would never finish.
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
        // The copy lives on the stack of the thread that makes it.
        let (process, from, to) = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, fork);
            thread.ok()?.join().ok()?.ok()
        })?;
        let format = shrinker.task.format.clone();
        Some(Self { _process: process, link: Mutex::new(Link { from, to }), format })
    }

    /// Shrinks and reports an input on which a solver may be lost, unless none is lost in the copy.
    /// The solvers have `survived` another input.
    pub fn shrink_loss(&self, input: &Input<B>, survived: Option<&Input<B>>) -> Option<Failure<B>> {
        let survived = survived.map(|input| self.format.write(&input.boards));
        self.ask(WAS_LOST, &input.boards, input.origins[0], &survived.unwrap_or_default())
    }

    /// Shrinks and reports any other finding, unless the copy does not fail in just the same way.
    pub fn shrink(&self, finding: &Finding<B>) -> Option<Failure<B>> {
        self.ask(HAS_FAILED, &finding.boards, finding.origin, &symptom(finding))
    }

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

fn symptom<B>(finding: &Finding<B>) -> String {
    let reply = finding.failing_reply();
    format!("{} {} {}", reply.subject, finding.fault.kind.name(), reply.in_words())
}

impl<B: Board> Shrinker<'_, '_, B> {
    /// Each request goes to a child, so the copy stays as it was.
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
        // The process has ended. If that was another thread's doing, this board passes.
        let Some((journal, inputs)) = self.journal else { return };
        let mut last_words = || {
            let input = match journal.read().ok()? {
                Entry::Number(number) => inputs.source(self.task).input(number).ok()??,
                Entry::Text(text) => self.input(&text, Origin { case: 1, shape: "unfinished" })?,
            };
            // If no call is lost on this board, the process may have ended while it was being shrunk.
            let unshrunk = || Some(self.reporter.failure(self.find(supervisor, &input, None)?));
            let failure = self.shrink_loss(supervisor, input.clone(), None).or_else(unshrunk)?;
            writeln!(stderr, "\n{failure}").ok()
        };
        in_child(|| _ = last_words()).ok();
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
        // The call may have been lost in the conversion, which showing the input would run again.
        let can_show = in_child(|| drop(self.reporter.shown_input(&finding.boards[0])));
        Some(match can_show {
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

/// Carries messages both ways. A message is its number of fields, and then each with its length.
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

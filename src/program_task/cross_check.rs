//! A reference that is cross-checked by the other right solutions in a problem's folder.
//!
//! A validator may lack a rule of the statement, and so let an illegal input through. If right
//! solutions disagree on an input, it is most likely illegal, so it is skipped and no program is
//! blamed. The other solutions are built and run only once a program under test has failed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::task::ProgramTask;
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};
use crate::subjects::program::build::Conventions;
use crate::subjects::program::languages::Language;
use crate::subjects::program::limits::Limits;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::{Program, Protocol, Role};
use crate::task::Task;

pub(super) struct CrossCheckedReference<B, A> {
    task: Task<'static, B, A>,
    protocol: Arc<Protocol<B, A>>,
    /// A small valid input that another solution must get right before it is trusted.
    probe: Input<B>,
    conventions: Conventions,
    limits: Limits,
    sources: Vec<PathBuf>,
    /// The programs built from `sources`, on first use.
    others: OnceLock<Vec<Program<B, A>>>,
}

impl<B: Board, A> CrossCheckedReference<B, A> {
    pub fn of(task: &ProgramTask<B, A>) -> Self {
        Self {
            task: task.task.clone(),
            protocol: task.protocol.clone(),
            probe: given([task.probe.clone()], "probe").remove(0),
            conventions: task.conventions.clone(),
            limits: task.limits.of(None),
            sources: task.package_rules.other_solutions.clone(),
            others: OnceLock::new(),
        }
    }

    /// Builds another solution. Gives `None` if it cannot be built here, or gets the probe wrong.
    fn start(&self, source: &Path) -> Option<Program<B, A>> {
        let runner = Runner::build(
            source,
            Language::of(source).ok()?,
            self.conventions.clone(),
            self.limits,
        );
        let program = Program::new(&Arc::new(runner.ok()?), &self.protocol, Role::Plain);
        let request = Request::to(Purpose::Confirm);
        let right = self.task.reference.run(&self.probe, request).ok()?.answers?;
        let given = program.run(&self.probe, request).ok()?.answers?;
        let wrong = self.task.oracle.first_wrong(&self.probe.boards, &right, &given).ok()?;
        wrong.is_none().then_some(program)
    }
}

impl<B: Board, A> Subject<B, A> for CrossCheckedReference<B, A> {
    fn name(&self) -> &str {
        self.task.reference.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        self.task.reference.run(input, request)
    }

    fn second_opinion(
        &self,
        input: &Input<B>,
        right: &[A],
        request: Request,
    ) -> Result<Option<String>, CannotTest> {
        // The problem's own samples and tests are taken to be legal.
        if self.task.stored.iter().any(|stored| stored.boards == input.boards) {
            return Ok(None);
        }
        let start_all = || self.sources.iter().filter_map(|source| self.start(source)).collect();
        for other in self.others.get_or_init(start_all) {
            let reply = other.run(input, Request { purpose: Purpose::Search, ..request })?;
            // Another answer or a crash counts as disagreement. Hitting a limit does not.
            let disagrees = match &reply.answers {
                Some(given) => self.task.oracle.first_wrong(&input.boards, right, given)?.is_some(),
                None => reply.fault == Some(FaultKind::Crash),
            };
            if disagrees {
                let name = other.name();
                return Ok(Some(format!(
                    "the right solution {name} disagrees with it, so the input may be illegal"
                )));
            }
        }
        Ok(None)
    }

    fn takes_shortcuts(&self) -> bool {
        self.task.reference.takes_shortcuts()
    }

    fn drop_shortcuts(&self) {
        self.task.reference.drop_shortcuts();
    }
}

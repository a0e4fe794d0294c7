//! `gridfuzz bench`: times the user's programs or, if none are named, the built-in solvers. The
//! measuring is done by `jobs/bench.rs`, and the printing by `report.rs`.

mod report;

use anyhow::{Result, bail};

use super::arguments::{self, ProblemName, Selection};
use super::console::Console;
use super::lookup;
use super::status::Status;
use super::tasks::{self, TaskCommand};
use crate::engine::problem::Board;
use crate::jobs::bench::Bench;
use crate::problems::answers::AnyAnswer;
use crate::problems::built_in::BuiltIn;
use crate::problems::registry::each_built_in;
use crate::program_task::bench;
use crate::program_task::task::ProgramTask;
use crate::subjects::program::process::interrupt;

/// Given source files, `bench` times those programs.
impl TaskCommand for arguments::Bench {
    const NEEDS_REFERENCE: bool = true;

    fn problem(&self) -> (ProblemName, &Selection) {
        (self.problem, &self.selection)
    }

    fn prints_json(&self) -> bool {
        self.json
    }

    fn run<B: Board, A: 'static>(
        &self,
        task: &ProgramTask<B, A>,
        _description: Option<&str>,
    ) -> Result<Status> {
        let sources = tasks::source_files(&self.source, &self.selection)?;
        let monitor = start(self)?;
        let (prechecks, benchmark) =
            bench::run(task, &sources, self.settings.options(), job(self, &monitor))?;
        // This clears the line of progress, before the report is printed.
        drop(monitor);
        report::print(self, &task.task, benchmark, sources.into_iter().zip(prechecks).collect())
    }
}

/// Given no source files, `bench` times the built-in solvers.
pub(super) fn of_solvers(arguments: &arguments::Bench) -> Result<Status> {
    let ProblemName::BuiltIn(problem) = arguments.problem else {
        bail!("the problem `grid` has no built-in solvers: name the programs to compare")
    };
    each_built_in!(compare_solvers)[problem.index](arguments)
}

fn compare_solvers<P: BuiltIn>(arguments: &arguments::Bench) -> Result<Status> {
    let task = tasks::of_built_in::<P>(&arguments.selection)?.task;
    let mut solvers = Vec::new();
    for name in &arguments.solver {
        solvers.extend(lookup::solver::<P>(Some(name))?);
    }
    if solvers.is_empty() {
        solvers.extend(P::solvers());
    }
    let subjects = solvers.into_iter().map(|solver| AnyAnswer::by_solver(solver).shared());
    let task = task.with_subjects(subjects.collect());
    let benchmark = job(arguments, &start(arguments)?).run(&task)?;
    report::print(arguments, &task, benchmark, Vec::new())
}

/// Starts to listen for Ctrl-C, and shows the progress line until the result is dropped.
fn start(arguments: &arguments::Bench) -> Result<Console> {
    interrupt::listen()?;
    Ok(Console::new(arguments.problem.name(), None, Some(arguments.time)))
}

fn job<'a>(arguments: &arguments::Bench, monitor: &'a Console) -> Bench<'a> {
    Bench { seed: arguments.seed, time: arguments.time, finds_slowest: arguments.worst, monitor }
}

//! Builds the task that the flags of `check`, `bench` and `gen` describe, and hands it to the
//! command. The types of boards and answers differ from problem to problem, so the task cannot be
//! returned. Instead, each command implements `TaskCommand`, whose `run` is generic.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::arguments::{ProblemName, Selection};
use super::console::Console;
use super::status::Status;
use super::{guess, lookup};
use crate::engine::monitor::Silent;
use crate::engine::problem::Board;
use crate::files::files_in;
use crate::problems::built_in::BuiltIn;
use crate::problems::registry::each_built_in;
use crate::program_task::grid::options::Needs;
use crate::program_task::task::ProgramTask;
use crate::program_task::{built_in, grid};
use crate::report::store::write_new;
use crate::subjects::program::languages::Language;
use crate::subjects::program::process::interrupt;
use crate::wording::printable_path;

const MOST_PROGRAMS: usize = 200;

/// A command that works on a task of any problem.
pub(super) trait TaskCommand {
    /// Whether the command judges programs, and so needs right answers. Only `gen` does not.
    const NEEDS_REFERENCE: bool;

    fn problem(&self) -> (ProblemName, &Selection);

    fn prints_json(&self) -> bool;

    /// Which inputs the command will run, so that no time goes into preparing others.
    fn needs(&self) -> Needs {
        Needs::New
    }

    /// `description` is the input format of the problem `grid`.
    fn run<B: Board, A: 'static>(
        &self,
        task: &ProgramTask<B, A>,
        description: Option<&str>,
    ) -> Result<Status>;
}

pub(super) fn run<C: TaskCommand>(command: &C) -> Result<Status> {
    match command.problem().0 {
        ProblemName::BuiltIn(problem) => each_built_in!(on_built_in)[problem.index](command),
        ProblemName::Grid => on_grid(command),
    }
}

fn on_built_in<P: BuiltIn>(command: &impl TaskCommand) -> Result<Status> {
    command.run(&of_built_in::<P>(command.problem().1)?, None)
}

pub(super) fn of_built_in<P: BuiltIn>(selection: &Selection) -> Result<built_in::TaskOf<P>> {
    if let Some(flag) = selection.flag_for_grid() {
        bail!(
            "{flag} is for the problem `grid`. Leave it out, or write `grid` in place of `{}`",
            P::NAME
        );
    }
    built_in::new(lookup::judge::<P>(selection.judge.as_deref())?, selection.sides())
}

/// Sets up the problem `grid` from the flags, shows any guessed format, and runs the command.
fn on_grid<C: TaskCommand>(command: &C) -> Result<Status> {
    let selection = command.problem().1;
    ensure!(selection.judge.is_none(), lookup::GRID_HAS_NO_JUDGE);
    let monitor = Console::new("grid", None, None);
    let mut options = selection.grid_options(&monitor)?;
    options.needs = command.needs();
    // `gen` must write the same inputs for a seed, however fast the reference is.
    options.must_be_reproducible = !C::NEEDS_REFERENCE;
    // Only a checker or a problem's folder can tell us that an input has just one right answer.
    let may_have_several_answers =
        options.lacks_checker || (options.checker.is_none() && selection.package.is_none());
    options.allows_other_sample_answers = may_have_several_answers && !C::NEEDS_REFERENCE;
    // A missing reference is an error, except in two cases. With no inputs either, the set-up
    // reports that instead. And `check` can compare with the stored answers of samples or tests.
    let has_inputs =
        options.has_tools_or_tests() || !options.samples.is_empty() || options.format.is_some();
    let runs_stored =
        options.has_tools_or_tests() && options.needs != Needs::New && options.has_stored_answers();
    ensure!(
        options.reference.is_some() || !C::NEEDS_REFERENCE || !has_inputs || runs_stored,
        grid::setup::NEEDS_REFERENCE
    );
    interrupt::listen()?;
    grid::package::prepare::prepare(&mut options, &monitor)?;
    let grid = grid::setup::new(&options, &monitor)?;
    drop(monitor);
    let description = grid.description.as_deref();
    if let Some(file) = &selection.save_format {
        let cannot = || format!("cannot write {}", printable_path(file));
        let description = description.context("--save-format: no format could be guessed")?;
        write_new(file, description).with_context(cannot)?;
    }
    if let Some(description) = description
        && selection.format.is_none()
    {
        guess::announce(description, command.prints_json())?;
    }
    command.run(&grid.task, description)
}

/// The source files among these paths and in these folders. A folder may also hold the reference and
/// the problem's tools, which are left out.
pub(super) fn source_files(paths: &[PathBuf], selection: &Selection) -> Result<Vec<PathBuf>> {
    let helpers = selection.grid_options(&Silent)?.sources();
    let helpers: Vec<_> = helpers.iter().flat_map(|path| path.canonicalize()).collect();
    let is_wanted = |file: &Path| {
        Language::of(file).is_ok() && !file.canonicalize().is_ok_and(|file| helpers.contains(&file))
    };
    let what = if helpers.is_empty() {
        "source file"
    } else {
        "source file other than the reference and the tools"
    };
    let mut files = Vec::new();
    for path in paths {
        files.extend(files_in(path, what, &is_wanted)?);
    }
    if selection.package.is_some() {
        files = files.iter().map(|file| grid::package::submission_of(file).into()).collect();
        files.dedup();
    }
    let found = files.len();
    ensure!(found <= MOST_PROGRAMS, "expected at most {MOST_PROGRAMS} programs, found {found}");
    Ok(files)
}

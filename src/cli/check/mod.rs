//! `gridfuzz check`: builds the user's programs, has `program_task/check.rs` test them, and prints
//! the results. `cli/tasks.rs` has built the task by then.
//!
//! Each program gets a `ProgramResult` (`result.rs`), which `text.rs` or `json.rs` prints.

pub(super) mod json;
mod replay;
mod result;
mod text;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::arguments::{self, ProblemName, Selection};
use super::console::{self, Console};
use super::lookup;
use super::status::{INTERRUPTED, Status};
use super::tasks::{TaskCommand, source_files};
use crate::engine::monitor::Monitor;
use crate::engine::problem::Board;
use crate::files::inputs_in;
use crate::jobs::check::Check;
use crate::jobs::inputs::Inputs;
use crate::program_task::grid::options::Needs;
use crate::program_task::task::ProgramTask;
use crate::program_task::{check, saved};
use crate::report::store;
use crate::subjects::program::languages::Language;
use crate::subjects::program::process::interrupt;
use crate::subjects::program::runner::Runner;
use crate::wording::printable_path;
use result::ProgramResult;

impl TaskCommand for arguments::Check {
    const NEEDS_REFERENCE: bool = true;

    fn problem(&self) -> (ProblemName, &Selection) {
        (self.problem, &self.selection)
    }

    fn prints_json(&self) -> bool {
        self.run.json
    }

    fn needs(&self) -> Needs {
        if self.input.is_empty() { Needs::StoredAndNew } else { Needs::OnlyGiven }
    }

    fn run<B: Board, A: 'static>(
        &self,
        task: &ProgramTask<B, A>,
        description: Option<&str>,
    ) -> Result<Status> {
        let run = &self.run;
        let (sources, input_files) = sources_and_inputs(self)?;
        let mut inputs = Inputs::Generated(lookup::generated(&task.task, &run.boards, run.cases)?);
        if !input_files.is_empty() {
            let read = |file: &PathBuf| task.read_input(file, &Console::without_progress());
            inputs = Inputs::given(input_files.iter().map(read).collect::<Result<Vec<_>>>()?);
        } else if !task.makes_inputs {
            inputs = Inputs::Given(task.task.stored.clone());
        }
        // Find out now, and not after a long search, that no finding could be saved.
        if run.out.is_file() {
            let flag = || format!("--out {}", printable_path(&run.out));
            store::make_folder(&run.out).with_context(flag)?;
        }
        interrupt::listen()?;

        let monitor = Console::new(&task.task.name, run.cases, run.time);
        // Several programs get a table, in which one that fails to build is just a row. For a
        // single program, that failure is the error of the whole command.
        let is_table = sources.len() > 1 || self.source.iter().any(|source| source.is_dir());
        let mut built = build_all(task, &sources, self, &monitor);
        if !is_table {
            built = vec![Ok(built.remove(0)?)];
        }
        let runners: Vec<_> = built.iter().flatten().cloned().collect();
        if !input_files.is_empty() {
            // The inputs of `--input` run in new processes, exactly as at the judge.
            runners.iter().for_each(|runner| runner.go_cold());
            task.task.reference.drop_shortcuts();
        }
        let mut saved = Vec::new();
        if input_files.is_empty() && task.makes_inputs {
            saved = saved::load(task, &run.out, &monitor);
        }
        let (time, threads, shrink_time) = (run.time, run.jobs(), self.shrink_time);
        let job = Check { inputs, time, threads, shrink_time, monitor: &monitor };
        let mut checked = check::run(task, &runners, saved, &job)?.into_iter();
        // Dropping the monitor, which the job borrows, clears the progress line.
        drop(job);
        drop(monitor);

        // `checked` has results only for the programs that were built, in the same order.
        let mut results = Vec::new();
        for (index, built) in built.into_iter().enumerate() {
            let source = sources.get(index).map(PathBuf::as_path);
            let replay = |saved| replay::arguments(self, source, description, saved);
            results.push(match built.map(|_| checked.next().expect("each runner has a result")) {
                Ok(program) => ProgramResult::new(task, self, source, program, replay),
                Err(error) => ProgramResult::of_error(source, &error),
            });
        }
        let mut printed_errors = HashSet::new();
        for result in &results {
            result.notes.iter().for_each(|note| console::note(format!("{}: {note}", result.name)));
            // An interruption is left out here, because `main` reports it once for all programs.
            if let Some(error) = &result.error
                && error != INTERRUPTED
                && printed_errors.insert(error)
            {
                console::error(error);
            }
        }
        if run.json {
            json::print(self, &results, description, is_table)?;
        } else if !interrupt::is_requested()
            || results.iter().any(|result| !result.failures.is_empty())
        {
            text::print(self, &results, is_table)?;
        }
        Ok(results.iter().map(ProgramResult::status).max().unwrap_or(Status::NothingFound))
    }
}

/// Returns the source files and the input files. A shell expands `--input *.in` to
/// `--input a.in b.in`, where `b.in` is parsed as a source. Such strays are moved to the inputs.
fn sources_and_inputs(arguments: &arguments::Check) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let is_stray_input = |file: &PathBuf| {
        !arguments.input.is_empty()
            && file.is_file()
            && Language::of(file).is_err()
            && arguments.settings.language.is_none()
    };
    let (mut strays, mut sources): (Vec<_>, Vec<_>) =
        arguments.source.iter().cloned().partition(is_stray_input);
    if sources.is_empty() {
        sources = std::mem::take(&mut strays);
    }
    let mut inputs = Vec::new();
    for path in &arguments.input {
        inputs.extend(inputs_in(path)?);
    }
    inputs.extend(strays);
    Ok((source_files(&sources, &arguments.selection)?, inputs))
}

/// Gives one result for each source file, or one for the command after `--`.
fn build_all<B: Board, A: 'static>(
    task: &ProgramTask<B, A>,
    sources: &[PathBuf],
    arguments: &arguments::Check,
    monitor: &dyn Monitor,
) -> Vec<Result<Arc<Runner>>> {
    let options = arguments.settings.options();
    if sources.is_empty() {
        let runner = task.command(arguments.command.clone(), options);
        return vec![runner.map(Arc::new).map_err(Into::into)];
    }
    let build = |source: &PathBuf| {
        monitor.begin(&format!("building {}", printable_path(source)));
        task.build(source, options).map(Arc::new)
    };
    sources.iter().map(build).collect()
}

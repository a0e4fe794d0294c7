//! The command line. Each command turns its flags into a task, calls a job, and prints the result.
//!
//! `arguments/` declares the flags, and each command has a file or folder of its own. `check`,
//! `bench` and `gen` all get their task from `tasks.rs`.

mod arguments;
mod bench;
mod check;
mod console;
mod diff;
mod findings;
mod generate;
mod guess;
mod list;
mod lookup;
mod show;
mod solve;
mod status;
mod tasks;

use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use clap::Parser;
use serde_json::{Value, json};

use crate::problems::registry::each_built_in;
use crate::subjects::program::process::interrupt;
use crate::subjects::program::runner::forbid_warm_runs;
use arguments::{Arguments, Command};
use status::Status;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // Start the clock for the elapsed time that reports show.
    LazyLock::force(&console::STARTED);
    let command = Arguments::parse().command;
    let (error, code) = match (run(&command), interrupt::signal()) {
        // By the shells' convention, a signal gives the exit status 128 plus its number.
        (_, Some(signal)) => (anyhow!(status::INTERRUPTED), 128 + signal),
        (Err(error), None) => (error, Status::Incomplete.code()),
        (Ok(status), None) => return ExitCode::from(status.code()),
    };
    console::error(&error);
    if let Some(json) = error_as_json(&command, &error) {
        // If this fails too, standard error has the cause already.
        let _ = console::print_json(&json);
    }
    ExitCode::from(code)
}

/// Under `--json`, even a job that could not be done prints one value.
fn error_as_json(command: &Command, error: &anyhow::Error) -> Option<Value> {
    let object = |problem: Option<&str>, seed: u64| json!({ "problem": problem, "seed": seed, "error": format!("{error:#}") });
    match command {
        Command::Check(check) if check.run.json => Some(check::json::of_error(check, error)),
        Command::Bench(bench) if bench.json => Some(object(Some(bench.problem.name()), bench.seed)),
        Command::Diff(diff) if diff.run.json => {
            Some(object(diff.problem.map(|problem| problem.name), diff.run.boards.seed))
        }
        _ => None,
    }
}

fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Check(arguments) => {
            if arguments.cold {
                forbid_warm_runs();
            }
            tasks::run(arguments)
        }
        Command::Bench(arguments) if arguments.source.is_empty() => bench::of_solvers(arguments),
        Command::Bench(arguments) => tasks::run(arguments),
        Command::Gen(arguments) => tasks::run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        // `each_built_in!(f)` is the array `[f::<Minesweeper>, f::<Omok>]`.
        Command::Solve(arguments) => each_built_in!(solve::run)[arguments.problem.index](arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::List(arguments) => list::run(arguments),
    }
}

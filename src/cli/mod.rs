//! The command line: arguments and presentation.

mod arguments;
#[cfg(unix)]
mod check;
mod console;
mod diff;
mod generate;
mod list;
mod lookup;
mod reading;
mod report;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use arguments::{Arguments, Command};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ProblemName {
    /// SWEA 1868: the fewest clicks that clear a board
    Minesweeper,
    /// BOJ 2615: exactly five stones in a line
    Omok,
}

/// Calls a function that is generic over the problem, for the one that was named.
macro_rules! for_problem {
    ($name:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $name {
            $crate::cli::ProblemName::Minesweeper => $($function)::+::<$crate::minesweeper::Minesweeper>($($argument),*),
            $crate::cli::ProblemName::Omok => $($function)::+::<$crate::omok::Omok>($($argument),*),
        }
    };
}
use for_problem;

/// How a command that could do its job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    NothingFound = 0,
    Found = 1,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Solve(arguments) => for_problem!(arguments.problem, solve::run(&arguments)),
        #[cfg(unix)]
        Command::Check(arguments) => for_problem!(arguments.problem, check::run(&arguments)),
        #[cfg(not(unix))]
        Command::Check(_) => {
            Err(anyhow::anyhow!("`check` needs Linux or macOS; on Windows, use WSL"))
        }
        Command::Gen(arguments) => for_problem!(arguments.problem, generate::run(&arguments)),
        Command::Show(arguments) => for_problem!(arguments.problem, show::run(&arguments)),
        Command::List(arguments) => list::run(&arguments),
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            console::error(&error);
            #[cfg(unix)]
            if let Some(&crate::program::Error::Interrupted { signal }) = error.downcast_ref() {
                return ExitCode::from(128 + signal as u8);
            }
            ExitCode::from(2)
        }
    }
}

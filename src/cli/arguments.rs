//! The commands and their flags. The doc comments here are the `--help` text.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::ProblemName;
use crate::harness::campaign::Budget;

/// Fuzzing and differential testing for minesweeper (SWEA 1868) and omok (BOJ 2615)
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "Examples:
  gridfuzz check omok Main.java       find the smallest input that breaks your program
  gridfuzz diff                       compare all solvers on generated boards
  gridfuzz solve omok board.txt       print the judge's answer
  gridfuzz show minesweeper input.txt draw the board, and why the answer is what it is

Exit status: 0 nothing found, 1 a failure found, 2 the job could not be done.")]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Check(Check),
    Diff(Diff),
    Solve(Solve),
    Show(Show),
    Gen(Gen),
    List(List),
}

/// Test your own program as the judge would run it, and shrink what fails
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz check omok Main.java
  gridfuzz check minesweeper solution.cpp --time 60 --stack-limit 1
  gridfuzz check omok -- node omok.js

The default budget is about 10 seconds, and less once something is found.
This is no sandbox: the program runs with all your rights.")]
pub(super) struct Check {
    pub problem: ProblemName,
    /// A .java, .c, .cpp, .py or .rs file, as it is
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Or any command that reads standard input
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Run on this input only, to replay a finding
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub run: Run,
    /// Start a new process for every input, even for Java and Python
    #[arg(long)]
    pub cold: bool,
    /// The most time to spend on shrinking each finding
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub shrink_time: Duration,
    /// For each input [default: 2, and 1 more for every 90,000 cells]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Resident memory, or for Java the heap [default: 512]
    #[arg(long, value_name = "MB", value_parser = megabytes, help_heading = "Limits")]
    pub memory_limit: Option<u64>,
    /// The stack [default: 8, and for Java 1]
    #[arg(long, value_name = "MB", value_parser = megabytes, help_heading = "Limits")]
    pub stack_limit: Option<u64>,
    /// Standard output, for each input [default: 1]
    #[arg(long, value_name = "MB", value_parser = megabytes, help_heading = "Limits")]
    pub output_limit: Option<u64>,
}

/// Run all solvers on the same boards, and compare their answers
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz diff                                   both problems, for about 5 seconds
  gridfuzz diff omok --with-mistake overline-wins see the harness catch a wrong solver
  gridfuzz diff minesweeper input.txt             on the boards of a file
  gridfuzz diff --exhaustive                      on every small board")]
pub(super) struct Diff {
    /// Both, if none is named
    pub problem: Option<ProblemName>,
    /// Inputs to use instead of generated boards
    #[arg(value_name = "FILE", conflicts_with_all = ["shape", "exhaustive", "cases", "time"])]
    pub files: Vec<PathBuf>,
    /// Add a catalogued wrong solver (see `list`)
    #[arg(long, value_name = "NAME")]
    pub with_mistake: Option<String>,
    /// Enumerate small boards instead of sampling
    #[arg(long, conflicts_with = "shape")]
    pub exhaustive: bool,
    #[command(flatten)]
    pub run: Run,
}

/// Print the judge's output for an input
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz solve minesweeper input.txt
  gridfuzz solve omok --solver reference < board.txt")]
pub(super) struct Solve {
    pub problem: ProblemName,
    /// Standard input, if it is `-` or missing
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    /// The solver (see `list`) [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub solver: Option<String>,
    /// Answer wrongly, as this catalogued mistake does
    #[arg(long, value_name = "NAME", conflicts_with = "solver")]
    pub with_mistake: Option<String>,
}

/// Draw a board, and why its answer is what it is
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz show omok board.txt
  gridfuzz show minesweeper input.txt --case 3 --svg case3.svg")]
pub(super) struct Show {
    pub problem: ProblemName,
    /// Standard input, if it is `-` or missing
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    /// Only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = count)]
    pub case: Option<u64>,
    /// Draw into a new SVG file instead
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

/// Write valid judge inputs with their answers, as NAME.in and NAME.out
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz gen omok --out cases
  gridfuzz gen minesweeper --out big --shape largest --cases 40 --per-file 20")]
pub(super) struct Gen {
    pub problem: ProblemName,
    /// The folder for the files. Nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count)]
    pub cases: u64,
    /// The boards in each file: for minesweeper up to 20
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = count)]
    pub per_file: u64,
    #[command(flatten)]
    pub boards: Boards,
}

/// List the solvers, board shapes and catalogued mistakes
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz list omok
  gridfuzz list --json")]
pub(super) struct List {
    /// Both, if none is named
    pub problem: Option<ProblemName>,
    /// Print the names as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Boards {
    /// The same seed and count give the same boards [default: random]
    #[arg(long, value_name = "N", default_value_t = random_seed(), hide_default_value = true)]
    pub seed: u64,
    /// Only boards of this shape (see `list`)
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
}

#[derive(Args)]
pub(super) struct Run {
    #[command(flatten)]
    pub boards: Boards,
    /// Stop after this many boards
    #[arg(long, value_name = "N", value_parser = count)]
    pub cases: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Parallel workers [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder for findings. Nothing in it is overwritten
    #[arg(long, value_name = "DIR", default_value = "gridfuzz-findings")]
    pub out: PathBuf,
    /// Print one JSON value instead of the report
    #[arg(long)]
    pub json: bool,
}

impl Run {
    pub fn has_budget(&self) -> bool {
        self.cases.is_some() || self.time.is_some()
    }

    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        Budget { cases: self.cases, time: if self.has_budget() { self.time } else { default_time } }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }
}

/// Short enough to type.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "expected a whole number from 1 up".into())
}

fn number_up_to_a_million(text: &str, least: f64, unit: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=1e6).contains(number));
    number.ok_or_else(|| format!("expected a number of {unit} from {least} to 1000000"))
}

fn seconds(text: &str) -> Result<Duration, String> {
    number_up_to_a_million(text, 0.001, "seconds").map(Duration::from_secs_f64)
}

/// In bytes.
fn megabytes(text: &str) -> Result<u64, String> {
    number_up_to_a_million(text, 0.125, "megabytes")
        .map(|megabytes| (megabytes * f64::from(1 << 20)) as u64)
}

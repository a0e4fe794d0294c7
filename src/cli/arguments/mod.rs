//! The commands and their flags, declared for clap. The doc comments on the commands and on their
//! fields are the `--help` text. The flags that choose the problem are in `selection.rs`.

mod selection;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::problems::registry::{self, Registered};
use crate::program_task::options::ProgramOptions;
use crate::subjects::program::languages::LANGUAGES;
pub(super) use selection::Selection;
use values::{count, megabytes, random_seed, seconds};

/// Fuzzing, differential testing and benchmarks for minesweeper (SWEA 1868), omok (BOJ 2615) and
/// other grid problems
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "Examples:
  gridfuzz check omok Main.java       find the smallest input that breaks your program
  gridfuzz diff                       compare all solvers on generated boards
  gridfuzz bench minesweeper a.c b.py compare the speed of programs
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
    Bench(Bench),
    Solve(Solve),
    Show(Show),
    Gen(Gen),
    List(List),
}

/// The `PROBLEM` argument: a built-in problem, or `grid` for one that the user describes.
#[derive(Clone, Copy)]
pub(super) enum ProblemName {
    BuiltIn(Registered),
    Grid,
}

impl ProblemName {
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(problem) => problem.name,
            Self::Grid => "grid",
        }
    }
}

impl ValueEnum for Registered {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Registered>> = LazyLock::new(|| registry::all().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}

impl ValueEnum for ProblemName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<ProblemName>> = LazyLock::new(|| {
            registry::all().map(ProblemName::BuiltIn).chain([ProblemName::Grid]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::BuiltIn(problem) => problem.to_possible_value(),
            Self::Grid => Some(PossibleValue::new("grid").help("Any other grid problem")),
        }
    }
}

/// Test your own programs as the judge would run them, and shrink what fails
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz check omok Main.java
  gridfuzz check minesweeper solution.cpp --time 60 --stack-limit 1
  gridfuzz check omok our-solutions/
  gridfuzz check grid Mine.java --reference Theirs.cpp --sample sample.txt --max-side 50
  gridfuzz check grid Mine.java --problem testcase/boj/2178
  gridfuzz check omok -- ruby omok.rb

The default budget is about 10 seconds for each program, and less once something is found.
This is no sandbox: the programs run with all your rights.")]
pub(super) struct Check {
    pub problem: ProblemName,
    /// Source files (.java, .c, .cpp, .py, .rs, .js, .kt, .go), or folders of them
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Vec<PathBuf>,
    /// In place of source files, any command that reads standard input
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Run on this input only, to replay a finding. It may be a folder, and may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    pub input: Vec<PathBuf>,
    #[command(flatten)]
    pub run: RunFlags,
    /// Start a new process for every run of a program or a tool
    #[arg(long)]
    pub cold: bool,
    /// The most time to spend on shrinking each finding
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub shrink_time: Duration,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

/// Compare the speed of the built-in solvers, or of your programs
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz bench omok                         the built-in solvers
  gridfuzz bench minesweeper a.cpp b.java     programs: time, memory and growth
  gridfuzz bench minesweeper a.cpp --worst    search for the input that it is slowest on")]
pub(super) struct Bench {
    pub problem: ProblemName,
    /// Source files, or folders of them [default: the built-in solvers]
    pub source: Vec<PathBuf>,
    /// Search for the valid input that each is slowest on, and save it
    #[arg(long)]
    pub worst: bool,
    /// Only this built-in solver. It may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "source")]
    pub solver: Vec<String>,
    /// The same seed gives the same boards [default: random]
    #[arg(long, value_name = "N", env = "GRIDFUZZ_SEED")]
    #[arg(default_value_t = random_seed(), hide_default_value = true)]
    pub seed: u64,
    /// About how long to measure
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub time: Duration,
    /// The folder for slowest inputs. Nothing in it is overwritten
    #[arg(long, value_name = "DIR", default_value = "gridfuzz-findings")]
    pub out: PathBuf,
    /// Also draw the times in a new SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Print one JSON value instead of the report
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

/// How programs are built and run.
#[derive(Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct Settings {
    /// The language, if the file's extension does not imply it, such as pypy
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.name)))]
    pub language: Option<String>,
    /// More flags for the compiler, such as "-std=c++20 -DLOCAL". They win over the usual ones
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    pub compiler_flags: Option<String>,
    /// The time for each input [default: 2, and 1 more for every 90,000 cells; for bench 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory, or for Java the heap [default: 512]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    pub memory_limit: Option<u64>,
    /// The size of the stack [default: 8, and for Java 1]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    pub stack_limit: Option<u64>,
    /// The size of the output for each input [default: 1, and for `grid` 64]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    pub output_limit: Option<u64>,
}

impl Settings {
    pub fn options(&self) -> ProgramOptions<'_> {
        ProgramOptions {
            compiler_flags: self.compiler_flags.as_deref().unwrap_or_default(),
            language: LANGUAGES.iter().find(|known| Some(known.name) == self.language.as_deref()),
            time_limit: self.time_limit,
            memory_bytes: self.memory_limit,
            stack_bytes: self.stack_limit,
            output_bytes: self.output_limit,
        }
    }
}

/// Run all solvers on the same boards, and compare their answers
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz diff                                   both problems, for about 5 seconds
  gridfuzz diff omok --with-mistake overline-wins see gridfuzz catch a wrong solver
  gridfuzz diff minesweeper input.txt             on the boards of a file
  gridfuzz diff --exhaustive                      on every small board")]
pub(super) struct Diff {
    /// The problem [default: both]
    pub problem: Option<Registered>,
    /// Inputs to use instead of generated boards
    #[arg(value_name = "FILE", conflicts_with_all = ["shape", "exhaustive", "cases", "time"])]
    pub files: Vec<PathBuf>,
    /// Add a catalogued wrong solver (see `list`)
    #[arg(long, value_name = "NAME")]
    pub with_mistake: Option<String>,
    /// Try every small board, instead of random ones
    #[arg(long, conflicts_with = "shape")]
    pub exhaustive: bool,
    #[command(flatten)]
    pub run: RunFlags,
}

/// Print the judge's output for an input
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz solve minesweeper input.txt
  gridfuzz solve omok --solver reference < board.txt")]
pub(super) struct Solve {
    pub problem: Registered,
    /// The input file, or `-` for standard input [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    /// The solver (see `list`) [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub solver: Option<String>,
    /// Another judge's format: swea or kickstart; boj, poj or jungol
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Answer wrongly, as this catalogued mistake does
    #[arg(long, value_name = "NAME", conflicts_with = "solver")]
    pub with_mistake: Option<String>,
}

/// Draw a board, and why its answer is what it is
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz show omok board.txt
  gridfuzz show grid finding.in --sample sample.txt
  gridfuzz show minesweeper input.txt --case 3 --svg case3.svg")]
pub(super) struct Show {
    pub problem: ProblemName,
    /// The input file, or `-` for standard input [default: the sample, or else standard input]
    pub file: Option<PathBuf>,
    /// Only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = count)]
    pub case: Option<u64>,
    /// Another judge's format: swea or kickstart; boj, poj or jungol
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// For `grid`: a description of the input [default: the file is a bare grid]
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// For `grid`: an input to guess the format from. It may be repeated. Drawing needs no limits or rules
    #[arg(long, value_name = "FILE")]
    pub sample: Vec<PathBuf>,
    /// Draw into a new SVG file instead
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

/// Write valid judge inputs with their answers, as NAME.in and NAME.out
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz gen omok --out cases
  gridfuzz gen minesweeper --out big --shape largest --cases 40 --per-file 20
  gridfuzz gen grid --sample sample.txt --reference right.py --max-side 30 --out cases")]
pub(super) struct Gen {
    pub problem: ProblemName,
    /// The folder for the files. Nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count)]
    pub cases: u64,
    /// The boards in each file: up to as many as the judge sends
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = count)]
    pub per_file: u64,
    #[command(flatten)]
    pub boards: Boards,
    #[command(flatten)]
    pub selection: Selection,
}

/// List the solvers, board shapes and catalogued mistakes
#[derive(Args)]
#[command(after_help = "Examples:
  gridfuzz list omok
  gridfuzz list --json")]
pub(super) struct List {
    /// The problem [default: both, and the shapes and formats of the problem `grid`]
    pub problem: Option<Registered>,
    /// Print the names as JSON
    #[arg(long)]
    pub json: bool,
}

// The flags that choose the generated boards, for `check`, `diff` and `gen`.
#[derive(Args)]
pub(super) struct Boards {
    /// The same seed and count give the same boards [default: random]
    #[arg(long, value_name = "N", env = "GRIDFUZZ_SEED")]
    #[arg(default_value_t = random_seed(), hide_default_value = true)]
    pub seed: u64,
    /// Only boards of this shape (see `list`)
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
}

// The flags that `check` and `diff` share.
#[derive(Args)]
pub(super) struct RunFlags {
    #[command(flatten)]
    pub boards: Boards,
    /// Stop after this many boards
    #[arg(long, value_name = "N", value_parser = count)]
    pub cases: Option<u64>,
    /// Stop searching after this long. Building and shrinking take their own time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Parallel workers [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder for findings. Nothing in it is overwritten
    #[arg(long, value_name = "DIR", default_value = "gridfuzz-findings")]
    pub out: PathBuf,
    /// Also list the inputs' shapes and classes, and how they were run and compared
    #[arg(short, long, conflicts_with = "json")]
    pub verbose: bool,
    /// Print one JSON value instead of the report
    #[arg(long)]
    pub json: bool,
}

impl RunFlags {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }
}

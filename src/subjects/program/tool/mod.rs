//! Builds and runs a problem's *tools* for `program_task/`: a validator says whether an input is
//! legal, a checker whether an answer is right, and a generator prints inputs.
//!
//! A tool is trusted, and is not under test. So it is built without sanitizers, and the files that
//! it opens are not redirected. Unlike a solver, it takes command-line arguments.

mod fingerprint;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fmt, fs};

use memchr::memmem;

use super::error::Error;
use super::languages::Language;
use super::launch::Mode;
use super::limits::Limits;
use super::process::ending::{Ending, Run};
use super::process::system::name_of_killer;
use super::run_folder::RunFolder;
use super::runner::Runner;
use super::runtime_report::RuntimeReport;
use super::verdict::{PANIC_STATUS, fault};
use crate::engine::subject::FaultKind;
use crate::format::decode::decode;
use crate::wording::printable;

const LIMITS: Limits = Limits {
    time: None,
    memory_bytes: 1 << 30,
    stack_bytes: Some(256 << 20),
    output_bytes: 64 << 20,
};
/// The macros that a C or C++ tool is compiled with. Baekjoon Online Judge defines `BOJ`. Without
/// `FOR_LINUX`, the library testlib.h demands CRLF line ends on Windows.
const MACROS: &[&str] = &["BOJ", "FOR_LINUX"];
const GO_PANIC_STATUS: i32 = 2;

/// One argument on a tool's command line.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Argument<'a> {
    Word(&'a str),
    /// The path of a file, which is made for the run.
    File {
        name: &'a str,
        contents: &'a str,
    },
    /// The path of an empty folder, which is made for the run. The path ends with a separator, as
    /// the Kattis judge's checkers require.
    Folder {
        name: &'a str,
    },
}

/// How a tool's run ended. Tools give verdicts by exit status, so a crash must be told from those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToolEnding {
    /// The tool chose this exit status itself.
    Exited(i32),
    FailedAssertion,
    /// Any other uncaught exception, or a panic.
    UncaughtException,
    /// It was killed by this signal, or on Windows by this exception.
    Killed(i32),
    Timeout(Duration),
    /// It ran out of stack or memory, or printed too much.
    OverLimit(FaultKind),
}

/// Writes the rest of a sentence that starts with the tool, such as "The checker ...".
impl fmt::Display for ToolEnding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(out, "exited with status {status}"),
            Self::FailedAssertion => write!(out, "failed an assertion"),
            Self::UncaughtException => write!(out, "died of an uncaught exception"),
            Self::Killed(code) => write!(out, "was killed by {}", name_of_killer(code)),
            Self::Timeout(limit) => write!(out, "did not end within {limit:?}"),
            Self::OverLimit(FaultKind::StackOverflow) => write!(out, "ran out of stack"),
            Self::OverLimit(FaultKind::OutputLimit) => write!(out, "printed too much"),
            Self::OverLimit(_) => write!(out, "ran out of memory"),
        }
    }
}

/// A finished run of a tool.
pub(crate) struct ToolRun {
    pub ending: ToolEnding,
    pub stdout: String,
    /// Standard error, rewritten to name the user's source file and not our copy.
    pub stderr: String,
    /// The temporary folder that contains the run's [`Argument::Folder`], if it had one.
    kept_folder: Option<RunFolder>,
}

impl ToolRun {
    /// The line in which the tool says why it rejected or failed. It is safe to print, and may be empty.
    pub fn message(&self) -> String {
        message(&self.stderr, &self.stdout)
    }

    /// Takes a file that the tool wrote in an [`Argument::Folder`], such as
    /// `feedback/judgemessage.txt`. The text is empty if there is no such file.
    pub fn take_file(&self, name: &str) -> Result<String, Error> {
        let Some(folder) = &self.kept_folder else { return Ok(String::new()) };
        Ok(decode(&folder.take(name, LIMITS.output_bytes)?).0.into_owned())
    }
}

impl Runner {
    /// Builds a tool. C and C++ headers and Python modules are looked for beside the source, and
    /// then in `include_folders`. Several builds may run at once.
    pub fn build_tool(source: &Path, include_folders: &[PathBuf]) -> Result<Self, Error> {
        let language = Language::of(source)?;
        let mut build = language.open(source, LIMITS)?;
        build.is_tool = true;
        build.conventions.macros = MACROS;
        for folder in include_folders {
            build.include_folders.push(std::path::absolute(folder)?);
        }
        Self::compile(build, language)
    }

    /// Runs a tool in a new process.
    pub fn run_tool(
        &self,
        arguments: &[Argument],
        stdin: &str,
        time: Duration,
    ) -> Result<ToolRun, Error> {
        self.run_tool_in(Mode::Fresh, arguments, stdin, time)
    }

    /// Runs a tool *warm* if it can: in a process that is reused between runs, which is faster.
    pub fn run_tool_quickly(
        &self,
        arguments: &[Argument],
        stdin: &str,
        time: Duration,
    ) -> Result<ToolRun, Error> {
        self.run_tool_in(Mode::Quick, arguments, stdin, time)
    }

    /// Runs a tool warm, but repeats each failure in a new process, and a few successes too. If the
    /// two disagree, the tool never runs warm again.
    pub fn run_tool_confirmed(
        &self,
        arguments: &[Argument],
        stdin: &str,
        time: Duration,
        is_success: impl Fn(&ToolRun) -> bool,
    ) -> Result<ToolRun, Error> {
        let was_warm = self.is_warm();
        let quick = self.run_tool_quickly(arguments, stdin, time)?;
        let number = self.confirmable_runs.fetch_add(1, Relaxed);
        // Repeat a few early runs and then one in 2000, in case warm runs succeed wrongly.
        let is_audited = matches!(number, 1 | 3 | 12) || number % 2000 == 199;
        if !was_warm || (!is_audited && is_success(&quick)) {
            return Ok(quick);
        }
        let fresh = self.run_tool(arguments, stdin, time)?;
        if is_success(&fresh) != is_success(&quick) {
            self.go_cold();
        }
        Ok(fresh)
    }

    fn run_tool_in(
        &self,
        mode: Mode,
        arguments: &[Argument],
        stdin: &str,
        time: Duration,
    ) -> Result<ToolRun, Error> {
        // The working folder is reused as soon as this run ends. So a tool that writes files for
        // its caller gets another folder, which lasts as long as the `ToolRun`.
        let has_folder =
            arguments.iter().any(|argument| matches!(argument, Argument::Folder { .. }));
        let kept_folder = has_folder.then(|| self.new_folder()).transpose()?;
        let prepare = |working: &RunFolder| {
            let folder = kept_folder.as_ref().unwrap_or(working);
            arguments.iter().map(|argument| argument.prepare(folder)).collect()
        };
        let result = self.run_with(mode, &prepare, stdin, time, &|| false)?;
        let (run, report) = result.ok_or(Error::Interrupted)?;
        Ok(ToolRun {
            ending: self.tool_ending(&run, &report),
            stdout: decode(&run.stdout).0.into_owned(),
            stderr: self.in_users_terms(&run.stderr),
            kept_folder,
        })
    }

    /// Tells a crash from a verdict. The exit status is not enough: runtimes end a crashed program
    /// with a status that checkers also use, such as 1 or 2, or even 0 if a second thread died.
    fn tool_ending(&self, run: &Run, report: &RuntimeReport) -> ToolEnding {
        let kind = fault(run, report.death, &self.recipe, &self.limits).or(report.death);
        match (run.ending, kind) {
            (Ending::OutOfTime(limit), _) => ToolEnding::Timeout(limit),
            (_, Some(kind)) if kind != FaultKind::Crash => ToolEnding::OverLimit(kind),
            _ if report.has_failed_assertion => ToolEnding::FailedAssertion,
            _ if report.death.is_some() => ToolEnding::UncaughtException,
            _ => ending_by_stderr(run),
        }
    }
}

/// Picks the line of a tool's output that says why it failed. Python's traceback ends with the
/// cause, and most other messages begin with it.
pub(crate) fn message(stderr: &str, stdout: &str) -> String {
    let text = if stderr.trim().is_empty() { stdout } else { stderr };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let message = if text.contains("Traceback (most recent call last)") {
        // A bare `assert` has no words of its own, so its source is shown.
        let last = lines.next_back().unwrap_or_default();
        match lines.rfind(|line| line.starts_with("assert")) {
            Some(assertion) if last == "AssertionError" => assertion.into(),
            _ => last.into(),
        }
    } else {
        // The first line of a panic, or of an exception in C++, gives only the place or the type.
        let is_heading = text.contains(" panicked at ") || text.contains("terminate called");
        // Node prints the failing source line first, and `Error: ..` just above its stack trace.
        let has_node_stack = text.contains("\n    at ");
        let first =
            lines.clone().position(|line| has_node_stack && line.contains("Error")).unwrap_or(0);
        lines.skip(first).take(1 + usize::from(is_heading)).collect::<Vec<_>>().join(" ")
    };
    printable(&message, 300)
}

impl Argument<'_> {
    /// Makes the file or folder, if there is one. Returns the word for the command line.
    fn prepare(&self, folder: &RunFolder) -> Result<OsString, Error> {
        match *self {
            Self::Word(word) => Ok(word.into()),
            Self::File { name, contents } => {
                folder.write(name, contents)?;
                Ok(folder.join(name).into())
            }
            Self::Folder { name } => {
                fs::create_dir(folder.join(name))?;
                let mut path = folder.join(name).into_os_string();
                path.push(MAIN_SEPARATOR_STR);
                Ok(path)
            }
        }
    }
}

/// C, C++, Rust and Go announce an exception or a failed assertion only on standard error.
fn ending_by_stderr(run: &Run) -> ToolEnding {
    let says = |words: &str| memmem::find(&run.stderr, words.as_bytes()).is_some();
    let has_aborted = run.ending.is_abort();
    match run.ending {
        _ if has_aborted && says("Assertion ") => ToolEnding::FailedAssertion,
        _ if has_aborted && (says("terminate called") || says("uncaught exception")) => {
            ToolEnding::UncaughtException
        }
        Ending::Exited(PANIC_STATUS) if says("\nassertion ") => ToolEnding::FailedAssertion,
        Ending::Exited(PANIC_STATUS) if says(" panicked at ") => ToolEnding::UncaughtException,
        Ending::Exited(GO_PANIC_STATUS) if says("\ngoroutine ") => ToolEnding::UncaughtException,
        Ending::Exited(status) => ToolEnding::Exited(status),
        Ending::Killed { code, .. } => ToolEnding::Killed(code),
        Ending::OutOfTime(limit) => ToolEnding::Timeout(limit),
        Ending::OverMemory => ToolEnding::OverLimit(FaultKind::MemoryLimit),
        Ending::OverOutput => ToolEnding::OverLimit(FaultKind::OutputLimit),
    }
}

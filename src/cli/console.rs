//! All output of the commands. Results go to standard output. Notes, errors and progress go to
//! standard error, so that a script can read the results alone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::status::INTERRUPTED;
use crate::engine::monitor::Monitor;
use crate::engine::subject::FaultKind;
use crate::subjects::program::process::interrupt;
use crate::wording::{padded, with_commas};

/// Once a job is this far past its time budget, the progress line explains why it is still running.
const OVERTIME: Duration = Duration::from_secs(2);
/// Where no line can be redrawn, as in an IDE's console or a log, progress is printed this often.
const PLAIN_PROGRESS_PERIOD: Duration = Duration::from_secs(15);

/// When the command began. The time in a report counts from here, as the user's wait does.
pub(super) static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static HAS_PRINTED_JSON: AtomicBool = AtomicBool::new(false);

/// Writes a result, without its colours unless a terminal wants them.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader, such as `head`, has closed the pipe because it has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// A command prints one JSON value, so only the first call has an effect. After Ctrl-C, each result
/// gets an `error` field, so that it is not taken for a complete one.
pub(super) fn print_json(value: &Value) -> Result<()> {
    if HAS_PRINTED_JSON.swap(true, Relaxed) {
        return Ok(());
    }
    let mut value = value.clone();
    if interrupt::is_requested() {
        match &mut value {
            Value::Array(results) => {
                for result in results {
                    result["error"] = INTERRUPTED.into();
                }
            }
            result => result["error"] = INTERRUPTED.into(),
        }
    }
    // serde_json leaves these control characters raw, and a terminal might obey them. They can come
    // from a tested program's output.
    let escaped = |character: char| match character {
        '\u{7f}'..='\u{9f}' => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    };
    print(&(serde_json::to_string_pretty(&value)? + "\n").chars().map(escaped).collect::<String>())
}

pub(super) fn note(note: impl Display) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "note: {note}");
}

pub(super) fn error(error: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error:#}");
}

/// The line that sums up a run, in green if `is_good` and otherwise in red.
pub(super) fn conclusion(problem: &str, is_good: bool, verdict: &str, details: &str) -> String {
    let style = if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{problem}: {verdict}{style:#} {details}\n")
}

pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = std::iter::once(heading.map(String::from)).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].width()).fold(0, usize::max)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| padded(cell, width));
        format!("  {}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Shows a job's progress, and tells the job of Ctrl-C. The progress line is wiped
/// when this is dropped.
pub(super) struct Console {
    bar: ProgressBar,
    /// The current step, such as "testing". It is kept to restore the message after shrinking.
    step: Mutex<String>,
    /// Dropping this sender ends the thread that prints progress where there is no terminal.
    _printer: Option<Sender<()>>,
}

impl Console {
    /// `total` is the number of boards, and `budget` the time, if they are known.
    pub fn new(label: &str, total: Option<u64>, budget: Option<Duration>) -> Self {
        let count = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let done = with_commas(state.pos());
            let _ = match total {
                _ if state.pos() == 0 => Ok(()),
                Some(total) => write!(out, "{done} of {} boards, ", with_commas(total)),
                None => write!(out, "{done} boards, "),
            };
        };
        let overtime = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            if budget.is_some_and(|budget| state.elapsed() > budget + OVERTIME) {
                let _ = out.write_str("(time is up; finishing the work in progress) ");
            }
        };
        let style = ProgressStyle::with_template(
            "{spinner} {prefix}: {count}{elapsed} {overtime}{wide_msg}",
        );
        let style = style.expect("the template is valid");
        let bar = ProgressBar::no_length()
            .with_style(style.with_key("count", count).with_key("overtime", overtime))
            .with_prefix(label.to_owned())
            .with_finish(ProgressFinish::AndClear);
        let mut printer = None;
        if bar.is_hidden() {
            printer = Some(print_progress(bar.clone(), PLAIN_PROGRESS_PERIOD, io::stderr()));
        } else {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar, step: Mutex::default(), _printer: printer }
    }

    pub fn without_progress() -> Self {
        Self { bar: ProgressBar::hidden(), step: Mutex::default(), _printer: None }
    }

    fn step(&self) -> MutexGuard<'_, String> {
        self.step.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Prints what the bar would show, once in each period, until the result is dropped.
fn print_progress(
    bar: ProgressBar,
    period: Duration,
    mut out: impl Write + Send + 'static,
) -> Sender<()> {
    let (keep_alive, dropped) = mpsc::channel();
    // If the system refuses a thread, the job runs all the same.
    let _ = thread::Builder::new().spawn(move || {
        while dropped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
            let mut parts = vec![format!("{} s", STARTED.elapsed().as_secs()), bar.message()];
            if bar.position() > 0 {
                parts.push(format!("{} boards", with_commas(bar.position())));
            }
            parts.retain(|part| !part.is_empty());
            let _ = writeln!(out, "progress: {}", parts.join(", "));
        }
    });
    keep_alive
}

impl Monitor for Console {
    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn begin(&self, step: &str) {
        *self.step() = step.into();
        self.tested(0);
    }

    fn tested(&self, boards: u64) {
        self.bar.set_position(boards);
        if self.bar.message() != *self.step() {
            self.bar.set_message(self.step().clone());
        }
    }

    fn shrinking(&self, kind: FaultKind) {
        self.bar.set_message(format!("shrinking a finding: {}", kind.in_words()));
    }

    fn note(&self, text: &str) {
        self.bar.suspend(|| note(text));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn without_a_terminal_progress_comes_in_lines_until_the_job_ends() {
        let console = Console::without_progress();
        console.begin("testing");
        console.tested(1234);
        let (reader, writer) = io::pipe().unwrap();
        let printer = print_progress(console.bar.clone(), Duration::from_millis(1), writer);
        let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
        let line = lines.next().unwrap();
        assert!(line.starts_with("progress: ") && line.ends_with(" s, testing, 1,234 boards"));
        drop(printer);
        lines.for_each(drop);
    }
}

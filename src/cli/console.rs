//! Results go to standard output. Notes, errors and progress go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::printable;

/// Writes a result, without its colours unless a terminal wants them.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(super) fn print_json(value: &serde_json::Value) -> Result<()> {
    // JSON lets some control characters through, and a program's output may hold them.
    let escaped = |character: char| match character {
        '\u{7f}'..='\u{9f}' => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    };
    print(&format!("{value:#}\n").chars().map(escaped).collect::<String>())
}

pub(super) fn note(note: impl Display) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "note: {note}");
}

pub(super) fn error(error: &anyhow::Error) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error:#}");
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), 1000)
}

/// A count of boards, drawn only on a terminal and wiped when it is dropped.
pub(super) fn progress(label: &str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{spinner} {prefix}: {human_pos} of {human_len} boards, {elapsed} {msg}",
        None => "{spinner} {prefix}: {human_pos} boards, {elapsed} {msg}",
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar =
        ProgressBar::new(total.unwrap_or(u64::MAX)).with_style(style).with_prefix(label.to_owned());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

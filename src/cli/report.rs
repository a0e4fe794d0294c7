//! The end of a `diff` or a `check`: findings saved, and the run told in text and in JSON.

use std::ffi::OsString;
use std::path::Path;

use anstyle::AnsiColor;
use serde_json::{Value, json};

use super::Status;
use super::arguments::Run;
use super::console::{self, shown};
use crate::harness::coverage::Coverage;
use crate::harness::finding::Finding;
use crate::harness::store;
use crate::problem::Problem;
use crate::text::printable;

pub(super) struct Report {
    pub text: String,
    pub json: Value,
    pub status: Status,
}

impl Report {
    /// Saves the findings. `replay` gives the arguments that run a saved input again.
    pub fn new<P: Problem>(
        run: &Run,
        coverage: &Coverage,
        findings: &[Finding<P>],
        replay: impl Fn(&Path) -> Vec<OsString>,
    ) -> Self {
        let (mut text, mut failures) = (String::new(), Vec::new());
        for finding in findings {
            let (input, output) = (finding.input(), finding.output());
            let mut failure = json!({
                "kind": finding.kind.name(),
                "case": finding.origin.case,
                "input": input,
                "expected": finding.expected,
                "actual": finding.actual,
                "shape": finding.origin.shape,
                "shrinking_cut_short": finding.cut_short,
            });
            text += &format!("{finding:#}\n");
            let name =
                format!("{}-{}-{}", P::NAME, finding.kind.name(), store::fingerprint(&input));
            match store::save(&run.out, &name, &input, output.as_deref()) {
                Ok(path) => {
                    let (command, answer) = (
                        command_line(replay(&path)),
                        if output.is_some() { " and .out" } else { "" },
                    );
                    text += &format!("Saved:  {}{answer}\nReplay: {command}\n\n", shown(&path));
                    (failure["saved"], failure["replay"]) =
                        (path.to_string_lossy().into(), command.into());
                }
                // The finding matters more than its file.
                Err(error) => {
                    console::note(format_args!(
                        "cannot save the finding in {}: {error}",
                        shown(&run.out)
                    ));
                    text += &format!("The input, which could not be saved:\n{input}\n");
                }
            }
            failures.push(failure);
        }
        let json = json!({
            "problem": P::NAME,
            "seed": run.boards.seed,
            "cases": coverage.boards,
            "failures": failures,
            "shapes": Value::from_iter(coverage.shapes.iter().copied()),
            "classes": Value::from_iter(coverage.classes.iter().copied()),
        });
        Self {
            text,
            json,
            status: if findings.is_empty() { Status::NothingFound } else { Status::Found },
        }
    }

    /// Adds the line that sums up the run.
    pub fn conclude<P: Problem>(&mut self, verdict: &str, details: &str) {
        let colour = if self.status == Status::Found { AnsiColor::Red } else { AnsiColor::Green };
        let style = colour.on_default().bold();
        self.text += &format!("{style}{}: {verdict}{style:#} {details}\n", P::NAME);
    }
}

/// As a shell would take it, starting with this program as it was called.
fn command_line(arguments: Vec<OsString>) -> String {
    let program = std::env::args_os().next().unwrap_or_else(|| "gridfuzz".into());
    let quoted = |word: OsString| {
        let word = word.to_string_lossy();
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=+:@".contains(letter);
        if !word.is_empty() && word.chars().all(is_plain) {
            return word.into_owned();
        }
        let lines: Vec<_> = word.split('\n').map(|line| printable(line, usize::MAX)).collect();
        shlex::try_quote(&lines.join("\n")).unwrap_or_default().into_owned()
    };
    std::iter::once(program).chain(arguments).map(quoted).collect::<Vec<_>>().join(" ")
}

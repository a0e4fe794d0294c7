//! `Report`: a finding as text, ready to be printed, saved or put into JSON. The commands and the
//! library both use it. It prints the verdict, the smallest input, the answers, a drawing of the
//! board, and where the input came from, as in the README's first example.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::evidence::{answers_by_name, outputs_side_by_side};
use super::irregularities::Irregularities;
use super::store::fingerprint;
use crate::bits;
use crate::engine::finding::{Finding, ShownAnswer, ShownReply};
use crate::engine::guard::guarded;
use crate::engine::picture::{MOST_DRAWN_CELLS, Picture, Point};
use crate::engine::problem::Problem;
use crate::engine::source::GIVEN;
use crate::engine::subject::FaultKind;
use crate::task::Task;
use crate::wording::{printable, with_commas};

const MOST_DRAWN_COLUMNS: usize = 100;
const MOST_DRAWN_BOARDS: usize = 3;
/// A report quotes an input only up to this size. A longer one would flood the terminal.
pub(crate) const MOST_QUOTED_BYTES: usize = 2000;
/// JSON holds only this much of a program's output.
const MOST_ACTUAL_BYTES: usize = 4096;

pub(crate) struct Report {
    problem: String,
    pub kind: FaultKind,
    /// The number of the board that failed first. `shape` is the generator that made it.
    pub case: u64,
    pub shape: &'static str,
    /// If this is false, `shape` names no generator but another origin, such as `sample`.
    is_generated: bool,
    /// Whether shrinking found anything simpler.
    has_changed: bool,
    /// The smallest failing input, as text.
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub shrinking_cut_short: bool,
    /// The size of that input in words, and its size before shrinking if it was shrunk.
    pub size: String,
    pub shrunk_from: Option<String>,
    /// The kinds of board that the failing one belongs to, such as "one row".
    pub classes: Vec<&'static str>,
    /// How the input differs from all the samples, which may make it illegal.
    pub irregularities: Irregularities,
    /// What each subject answered and how its run ended, as lines that are safe to print.
    pub evidence: String,
    pub remarks: Vec<String>,
    /// The right output, if there is one.
    pub output: Option<String>,
    drawings: Vec<Drawing>,
}

struct Drawing {
    /// The title is empty if the input has only one case.
    title: String,
    picture: Option<Picture>,
}

impl Report {
    /// What the files of a saved finding are called. The same input always gets the same name.
    pub fn file_stem(&self) -> String {
        format!("{}-{}", self.kind.name(), fingerprint(&self.input))
    }

    pub fn new<B: PartialEq, A>(task: &Task<B, A>, finding: &Finding<B>) -> Self {
        let problem = &*task.problem;
        let right = &finding.replies[0];
        let wrong = finding.failing_reply();
        let output = |reply: &ShownReply| reply.answer.as_ref()?.output.clone();
        let right_output = output(right);
        let wrong_output = output(wrong);
        // For a program, show what it printed. For a function, show the answers in the judge's
        // output format, unless they differ only in a detail which that format leaves out.
        let (expected, actual) = match (&wrong.printed, right_output.clone(), wrong_output) {
            (Some(printed), right, _) => {
                let head = &printed.output[..printed.output.floor_char_boundary(MOST_ACTUAL_BYTES)];
                (right.unwrap_or_default(), head.into())
            }
            (None, Some(right), Some(wrong)) if right != wrong => (right, wrong),
            (None, Some(right), None) => (right, wrong.in_words()),
            _ => (right.in_words(), wrong.in_words()),
        };
        let evidence = match &wrong.printed {
            Some(printed) => outputs_side_by_side(&expected, printed, wrong),
            None => answers_by_name(&finding.replies, wrong),
        };
        // If the wrong answer names a cell, as in omok, the drawing marks that cell.
        let differs = |answer: &&ShownAnswer| answer.output != right_output;
        let claim = wrong.answer.as_ref().filter(differs).and_then(|answer| answer.claimed_point);
        let names = problem.classes();
        let classes = guarded(|| problem.classify(&finding.boards[finding.focus]));
        Self {
            problem: task.name.clone(),
            kind: finding.fault.kind,
            case: finding.origin.case,
            input: task.format.write(&finding.boards),
            expected,
            actual,
            shape: finding.origin.shape,
            is_generated: problem.shapes().iter().any(|shape| shape.name == finding.origin.shape),
            has_changed: finding.original.as_ref() != Some(&finding.boards),
            shrinking_cut_short: finding.cut_short,
            size: summary(problem, &finding.boards),
            shrunk_from: finding.original.as_ref().map(|boards| summary(problem, boards)),
            classes: bits::ones(classes.unwrap_or(0)).map(|class| names[class]).collect(),
            irregularities: Irregularities::of(problem, finding),
            evidence,
            remarks: finding.remarks.clone(),
            output: right_output,
            drawings: drawings(problem, finding, claim),
        }
    }
}

/// The size of an input in words.
pub(crate) fn summary<B>(problem: &dyn Problem<B>, boards: &[B]) -> String {
    match boards {
        [board] => problem.summary(board),
        _ => format!("{} cases", boards.len()),
    }
}

/// Draws the board, unless it is too large for a terminal. `claim` is the cell that a wrong answer names.
pub(crate) fn small_picture<B>(
    problem: &dyn Problem<B>,
    board: &B,
    claim: Option<Point>,
) -> Option<Picture> {
    if problem.cells(board) > MOST_DRAWN_CELLS {
        return None;
    }
    // The drawing may ask the reference, which may be the one that panics.
    let picture = guarded(|| problem.draw(board, claim)).ok()?;
    (picture.text_width() <= MOST_DRAWN_COLUMNS).then_some(picture)
}

/// Draws up to `MOST_DRAWN_BOARDS` cases: the one at fault, those before it, and then later ones.
fn drawings<B>(
    problem: &dyn Problem<B>,
    finding: &Finding<B>,
    claim: Option<Point>,
) -> Vec<Drawing> {
    let first = (finding.focus + 1).saturating_sub(MOST_DRAWN_BOARDS);
    let count = finding.boards.len();
    let drawing = |(index, board): (usize, &B)| {
        let title = (count > 1)
            .then(|| format!("Case {} of {count}: {}", index + 1, problem.summary(board)));
        let picture =
            small_picture(problem, board, if index == finding.focus { claim } else { None });
        Drawing { title: title.unwrap_or_default(), picture }
    };
    finding.boards.iter().enumerate().skip(first).take(MOST_DRAWN_BOARDS).map(drawing).collect()
}

/// For the terminal. The alternate form, `{:#}`, is in colour.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write_verdict_and_input(f)?;
        write!(f, "\n{}", self.evidence)?;
        for remark in &self.remarks {
            writeln!(f, "{remark}")?;
        }
        self.write_drawings(f)?;
        writeln!(f)?;
        self.write_history(f)
    }
}

impl Report {
    fn write_verdict_and_input(&self, f: &mut Formatter) -> fmt::Result {
        let alarm = if f.alternate() { AnsiColor::Red.on_default().bold() } else { Style::new() };
        let problem = printable(&self.problem, 200);
        let is_quoted = self.input.len() <= MOST_QUOTED_BYTES;
        let which = if is_quoted { "this input" } else { "an input that is too long to show" };
        let kind = self.kind.in_words();
        writeln!(f, "{alarm}{problem}: {kind}{alarm:#} on {which} ({})", self.size)?;
        if is_quoted {
            writeln!(f)?;
            for line in self.input.lines() {
                writeln!(f, "{}", printable(line, usize::MAX))?;
            }
        }
        self.irregularities.fmt(f)
    }

    fn write_drawings(&self, f: &mut Formatter) -> fmt::Result {
        for Drawing { title, picture } in &self.drawings {
            // An input that is no grid has an empty picture.
            if picture.as_ref().is_some_and(|picture| picture.cells.is_empty()) {
                continue;
            }
            writeln!(f)?;
            if !title.is_empty() {
                writeln!(f, "{title}")?;
            }
            match picture {
                Some(picture) => picture.fmt(f)?,
                None => writeln!(
                    f,
                    "The board is not drawn here. `gridfuzz show --svg` draws larger ones."
                )?,
            }
        }
        Ok(())
    }

    /// Says where the input came from, and how it was shrunk.
    fn write_history(&self, f: &mut Formatter) -> fmt::Result {
        let (case, shape) = (with_commas(self.case), self.shape);
        match (self.is_generated, shape) {
            (true, _) => write!(f, "Found on board {case} (shape: {shape})")?,
            (false, GIVEN) => write!(f, "Found on board {case} of those that you gave")?,
            (false, _) => write!(f, "Found on board {case} ({shape})")?,
        }
        let shrunk_from = if self.has_changed { self.shrunk_from.as_ref() } else { None };
        match shrunk_from {
            None => writeln!(f, ".")?,
            Some(original) if *original == self.size => writeln!(f, ", and then made simpler.")?,
            Some(original) => writeln!(f, ", and shrunk from {original}.")?,
        }
        if self.shrinking_cut_short {
            writeln!(f, "Shrinking was cut short, so a smaller input may fail too.")?;
        }
        Ok(())
    }
}

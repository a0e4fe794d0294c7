//! A shrunk failure, and its report.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::guard::guarded;
use crate::problem::Problem;
use crate::shrink::Shrink;
use crate::text::grouped;

/// A larger board is summarised, since no one would read it.
pub(crate) const MOST_DRAWN_CELLS: usize = 32 * 32;
const MOST_DRAWN_COLUMNS: usize = 100;
const MOST_DRAWN_BOARDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    WrongAnswer,
    Format,
    Crash,
    StackOverflow,
    Timeout,
    MemoryLimit,
    OutputLimit,
    UndefinedBehaviour,
}

impl Kind {
    /// Whether each such failure uses up a whole limit of time, memory or output.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit | Self::OutputLimit)
    }

    /// The name in JSON and in file names.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Format => "format",
            Self::Crash => "crash",
            Self::StackOverflow => "stack-overflow",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::UndefinedBehaviour => "undefined-behaviour",
        }
    }
}

/// The board on which a failure first showed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// Its number in the run, from 1.
    pub case: u64,
    pub shape: &'static str,
}

pub(crate) struct Finding<P: Problem> {
    pub kind: Kind,
    pub origin: Origin,
    /// The size of the input before shrinking, in words, unless it was not to be shrunk.
    pub original: Option<String>,
    /// The cases of the shrunk input.
    pub boards: Vec<P::Board>,
    /// The right answers, if the judge's rules give any.
    pub answers: Option<Vec<P::Verdict>>,
    /// Which of the boards is answered wrongly, and with what.
    pub focus: usize,
    pub claim: Option<P::Verdict>,
    pub expected: String,
    pub actual: String,
    /// Who said what, as lines that are safe to print.
    pub evidence: String,
    /// Whether shrinking ran out of its budget.
    pub cut_short: bool,
}

impl<P: Problem> Finding<P> {
    pub fn input(&self) -> String {
        P::write_input(&self.boards)
    }

    pub fn output(&self) -> Option<String> {
        self.answers.as_deref().map(P::write_output)
    }

    fn write_board(&self, f: &mut Formatter, index: usize) -> fmt::Result {
        let board = &self.boards[index];
        if self.boards.len() > 1 {
            writeln!(f, "Case {} of {}: {}", index + 1, self.boards.len(), P::summary(board))?;
        }
        let claim = self.claim.filter(|_| index == self.focus);
        // The drawing may ask the reference, which may be the one that panics.
        let drawn =
            (board.cells() <= MOST_DRAWN_CELLS).then(|| guarded(|| P::draw(board, claim)).ok());
        match drawn.flatten().filter(|picture| picture.text_width() <= MOST_DRAWN_COLUMNS) {
            Some(picture) => picture.fmt(f)?,
            None => {
                writeln!(f, "The board is not drawn here. `gridfuzz show --svg` draws any size.")?
            }
        }
        writeln!(f)
    }
}

/// The size of an input in words.
pub(crate) fn summary<P: Problem>(boards: &[P::Board]) -> String {
    match boards {
        [board] => P::summary(board),
        _ => format!("{} cases", boards.len()),
    }
}

/// The report. The alternate form, `{:#}`, is in colour.
impl<P: Problem> Display for Finding<P> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let alarm = if f.alternate() { AnsiColor::Red.on_default().bold() } else { Style::new() };
        let (kind, Origin { case, shape }) = (self.kind.name().replace('-', " "), self.origin);
        writeln!(f, "{alarm}{}: {kind}{alarm:#} on board {} ({shape})", P::NAME, grouped(case))?;
        let size = summary::<P>(&self.boards);
        match &self.original {
            None => writeln!(f, "The input: {size}.")?,
            Some(original) if *original == size => {
                writeln!(f, "The smallest input found: {size}.")?
            }
            Some(original) => {
                writeln!(f, "The smallest input found: {size} (shrunk from {original}).")?
            }
        }
        if self.cut_short {
            writeln!(f, "Shrinking ran out of its budget, so a smaller input may exist.")?;
        }
        writeln!(f)?;
        let first = (self.focus + 1).saturating_sub(MOST_DRAWN_BOARDS);
        let mut shown = (first..self.boards.len()).take(MOST_DRAWN_BOARDS);
        shown.try_for_each(|index| self.write_board(f, index))?;
        f.write_str(&self.evidence)
    }
}

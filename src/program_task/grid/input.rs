//! The board type of the problem `grid`, and its conversion to and from the text that programs read.
//!
//! A board is normally one case, parsed by the tree (the description of the format). A sample, a
//! test or a generator's output that the tree cannot reproduce is kept whole as raw text.

use std::collections::HashSet;
use std::sync::Arc;

use crate::engine::source::MOST_INPUT_CELLS;
use crate::format::error::ReadError;
use crate::format::input::{InputFormat, Receiver};
use crate::format::line::Line;
use crate::format::lines::Lines;
use crate::format::reader::Reader;
use crate::input::tree::Tree;
use crate::input::value::Value;
use crate::wording::with_commas;

/// A larger stored input is kept as text, which takes far less memory than its cases.
const MOST_PARSED_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GridInput {
    /// One parsed case, with a value for each slot of the tree.
    Case(Vec<Value>),
    /// A whole input that the tree cannot read, or would write in another way. It is run as it is.
    Verbatim(Arc<str>),
}

impl GridInput {
    pub fn case(&self) -> Option<&[Value]> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }
}

#[derive(Clone, Default)]
pub(super) struct GridFormat {
    /// It is `None` if the format is not known. Every input is then raw text.
    pub tree: Option<Tree>,
    /// Whether a file that the tree cannot read is taken as it is. Otherwise it is an error.
    pub takes_any_text: bool,
}

impl GridFormat {
    /// Reads the cases of a text. Writing them again may give other spacing or another order.
    pub fn parse(&self, text: &str) -> Result<Vec<Vec<Value>>, ReadError> {
        let tree =
            self.tree.as_ref().ok_or_else(|| ReadError::new(1, 1, "the format is not known"))?;
        let (mut cases, mut cells) = (Vec::new(), 0);
        Reader::new(&mut Lines::new(text.as_bytes())).read(tree, &mut |case| {
            // A short text can stand for huge grids, if the format lists only the marked cells.
            cells += tree.cells(&case);
            if cells > MOST_INPUT_CELLS && !cases.is_empty() {
                let most = with_commas(MOST_INPUT_CELLS as u64);
                return Err(format!("expected at most {most} cells in one input").into());
            }
            cases.push(case);
            Ok(())
        })?;
        Ok(cases)
    }

    /// The cases of a text, if writing them gives back exactly that text. Otherwise, one `Verbatim`
    /// board.
    pub fn boards_of(&self, text: &str) -> Vec<GridInput> {
        let cases = if text.len() <= MOST_PARSED_BYTES { self.parse(text).ok() } else { None };
        let boards = cases.map(|cases| cases.into_iter().map(GridInput::Case).collect());
        boards
            .filter(|boards: &Vec<_>| self.write(boards) == text)
            .unwrap_or_else(|| vec![GridInput::Verbatim(text.into())])
    }
}

impl InputFormat<GridInput> for GridFormat {
    /// Reads an input file. Unless `takes_any_text` is set, stray spaces and separators such as
    /// commas are corrected. But extra blank lines and the order of listed cells are kept, since a
    /// program may depend on them.
    fn read(&self, lines: &mut Lines, each: Receiver<GridInput>) -> Result<(), ReadError> {
        let text = lines.rest()?;
        if text.is_empty() {
            return Err(lines.ended("an input"));
        }
        let has_arguments = self.tree.as_ref().is_some_and(Tree::has_arguments);
        let boards = if self.takes_any_text && !has_arguments {
            self.boards_of(&text)
        } else {
            let boards: Vec<_> = self.parse(&text)?.into_iter().map(GridInput::Case).collect();
            let own = if has_arguments { None } else { text_to_keep(text, &self.write(&boards)) };
            own.map_or(boards, |text| vec![GridInput::Verbatim(text.into())])
        };
        boards.into_iter().try_for_each(each).map_err(|refusal| ReadError::new(1, 1, refusal.cause))
    }

    fn write(&self, boards: &[GridInput]) -> String {
        match (boards, &self.tree) {
            ([GridInput::Verbatim(text), ..], _) => text.to_string(),
            (_, Some(tree)) => {
                tree.write(&boards.iter().filter_map(GridInput::case).collect::<Vec<_>>())
            }
            (_, None) => String::new(),
        }
    }
}

/// Compares a file's `text` with what the tree has `written` for the same cases. If a program might
/// notice the difference, gives the text to run in place of `written`.
fn text_to_keep(text: String, written: &str) -> Option<String> {
    let blank_lines =
        |text: &str| text.trim().lines().filter(|line| line.trim().is_empty()).count();
    if blank_lines(&text) > blank_lines(written) {
        Some(text)
    } else {
        reordered_text(&text, written)
    }
}

/// The text with its separators corrected, if it has the lines of `written` in another order.
fn reordered_text(text: &str, written: &str) -> Option<String> {
    let mut ours: Vec<_> = written.trim_end().lines().collect();
    let known: HashSet<_> = ours.iter().copied().collect();
    // A line that matches already is not split, since spaces and commas may be the cells of a row.
    let mend = |line| match known.get(line) {
        Some(line) => line.to_string(),
        None => Line::tokens_of(line).collect::<Vec<_>>().join(" "),
    };
    let mut own: Vec<_> =
        text.trim_end().lines().skip_while(|line| line.is_empty()).map(mend).collect();
    let mended = (own != ours).then(|| own.join("\n") + "\n")?;
    own.sort_unstable();
    ours.sort_unstable();
    (own == ours).then_some(mended)
}

//! One case of the problem `grid`, and how whole inputs are read and written.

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
    pub tree: Option<Tree>,
    /// Whether a file that the tree cannot read is taken as it is. Otherwise it is an error.
    pub takes_any_text: bool,
}

impl GridFormat {
    /// The cases that the tree reads, whatever it would write for them.
    pub fn parse(&self, text: &str) -> Result<Vec<Vec<Value>>, ReadError> {
        let tree =
            self.tree.as_ref().ok_or_else(|| ReadError::new(1, 1, "the format is not known"))?;
        let (mut cases, mut cells) = (Vec::new(), 0);
        Reader::new(&mut Lines::new(text.as_bytes())).read(tree, &mut |case| {
            // A few listed cells can state a huge grid.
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

    /// Boards that are written as exactly this text.
    pub fn boards_of(&self, text: &str) -> Vec<GridInput> {
        let cases = if text.len() <= MOST_PARSED_BYTES { self.parse(text).ok() } else { None };
        let boards = cases.map(|cases| cases.into_iter().map(GridInput::Case).collect());
        boards
            .filter(|boards: &Vec<_>| self.write(boards) == text)
            .unwrap_or_else(|| vec![GridInput::Verbatim(text.into())])
    }
}

impl InputFormat<GridInput> for GridFormat {
    /// Other separators and stray spaces are mended. A program may depend on blank lines, and on the
    /// order of listed cells. So a text stays as it is if the tree would write those differently.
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
            let own = if has_arguments { None } else { as_its_own(text, &self.write(&boards)) };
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

/// The text to run in place of `written`, if the two differ in a way that a program may notice.
fn as_its_own(text: String, written: &str) -> Option<String> {
    let blank_lines =
        |text: &str| text.trim().lines().filter(|line| line.trim().is_empty()).count();
    if blank_lines(&text) > blank_lines(written) {
        Some(text)
    } else {
        in_its_own_order(&text, written)
    }
}

/// The text with its separators mended, if it has the lines of `written` in another order.
fn in_its_own_order(text: &str, written: &str) -> Option<String> {
    let mut ours: Vec<_> = written.trim_end().lines().collect();
    let known: HashSet<_> = ours.iter().copied().collect();
    // A row of a packed grid may have spaces and commas for cells, so it is never split.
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

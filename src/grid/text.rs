//! Reads and writes a suite's grids as text, as when a finding is saved and replayed.
//!
//! There are two forms. The full form follows the description's `input` line. The *bare* form is the
//! rows alone, and is written for builder-made grids with no extras. It can still be read after the
//! suite gains extras, so that old findings keep working.

use std::sync::Arc;

use super::cells::Grid;
use super::model::Grids;
use crate::engine::entropy::Seeded;
use crate::format::error::ReadError;
use crate::format::input::{InputFormat, Receiver};
use crate::format::lines::Lines;
use crate::format::reader::Reader;
use crate::input::tree::Tree;
use crate::input::value::{LAYERS, Value, size_of};

impl InputFormat<Grid> for Grids {
    fn read(&self, lines: &mut Lines, each: Receiver<Grid>) -> Result<(), ReadError> {
        let bare = match &self.bare {
            Some(bare) if self.saves_rows_alone() || !self.starts_with_size(lines)? => bare,
            _ => {
                return Reader::new(lines)
                    .read(&self.tree, &mut |case| each(Grid::of_case(&self.tree, case)));
            }
        };
        Reader::new(lines).read(bare, &mut |mut case| {
            case[LAYERS] = 1.into();
            each(self.with_plainest_extras(bare, case))
        })
    }

    fn write(&self, grids: &[Grid]) -> String {
        let tree = match &self.bare {
            Some(bare) if self.saves_rows_alone() => bare,
            _ => &self.tree,
        };
        let case = |grid: &Grid| {
            grid.to_case(tree).expect("a grid has the extras that its description names")
        };
        let cases: Vec<_> = grids.iter().map(case).collect();
        tree.write(&cases)
    }
}

impl Grids {
    /// Whether grids are written in the bare form. That cannot show an empty grid's size, or where a
    /// case ends.
    fn saves_rows_alone(&self) -> bool {
        self.tree.is_bare() && !self.tree.may_be_empty() && *self.tree.cases.count.end() == 1
    }

    /// Whether the text is in the full form, whose first line is the size or the number of cases. The
    /// line is put back for the reader.
    fn starts_with_size(&self, lines: &mut Lines) -> Result<bool, ReadError> {
        let Some(first) = lines.next_such_that(|line| !line.text().is_empty())? else {
            return Ok(true);
        };
        let numbers: Option<Vec<u64>> = first.tokens().map(|token| token.parse().ok()).collect();
        lines.put_back(first);
        let expected =
            if self.tree.cases.is_counted { 1 } else { self.tree.case.layouts[0][0].len() };
        Ok(numbers.is_some_and(|numbers| numbers.len() == expected))
    }

    /// A grid that was saved before its suite had extras gets the plainest ones, so that it can still
    /// be replayed.
    fn with_plainest_extras(&self, bare: &Arc<Tree>, cells: Vec<Value>) -> Grid {
        if self.tree.is_bare() {
            return Grid::of_case(&self.tree, cells);
        }
        let mut case = cells.clone();
        case.resize(self.tree.case.width(), Value::Unset);
        // If its size had to change, it breaks a rule, and the caller will say so.
        let fitted = self.tree.fit(case, &mut Seeded::new(0)).ok();
        let unchanged = fitted.filter(|case| size_of(case) == size_of(&cells));
        unchanged.map_or_else(|| Grid::of_case(bare, cells), |case| Grid::of_case(&self.tree, case))
    }
}

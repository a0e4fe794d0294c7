//! The part of [`Reader`] that reads one grid: row by row, or as a list of points (`cells listed`).

use std::collections::BTreeSet;

use super::split::{has_data, has_value};
use super::{Reader, TOO_MANY_LISTED_CELLS};
use crate::canvas::Canvas;
use crate::canvas::rules::MOST_CELLS;
use crate::format::error::ReadError;
use crate::format::partial::PartialBlock;
use crate::input::tree::{GridPart, Style};
use crate::wording::{pluralized, with_commas};

impl Reader<'_, '_> {
    /// Reads `grid_part`, which is the part in `slot`. If the input has not stated the width,
    /// the first row sets it. If it has not stated the height, the grid goes on to the next blank
    /// line, or with `is_last` to the end of the input.
    pub(super) fn read_grid(
        &mut self,
        partial: &mut PartialBlock,
        slot: usize,
        grid_part: &GridPart,
        is_last: bool,
    ) -> Result<Canvas<i64>, ReadError> {
        let part = &partial.block.parts[slot];
        let within = if part.is_hidden { String::new() } else { format!(" in `{}`", part.name) };
        let values = &grid_part.rules.values;
        let depth = grid_part.depth(&partial.values, partial.scope);
        let height = partial.amount(grid_part.rows).map(|height| height.saturating_mul(depth));
        let mut width = partial.amount(grid_part.columns);
        let too_large = || format!("a size of at most {} cells", with_commas(MOST_CELLS as u64));
        if let Some((height, width)) = height.zip(width) {
            if height.saturating_mul(width.max(1)) > MOST_CELLS {
                return Err(ReadError::new(
                    self.last_line.max(1),
                    1,
                    format!("expected {}", too_large()),
                ));
            } else if let Style::Listed { is_column_first, origin, .. } = grid_part.style {
                return self.read_listed((height, width), is_column_first, origin);
            } else if width == 0 {
                return Ok(Canvas::filled((height, 0), 0));
            }
        }
        let mut grid = Canvas::default();
        while height.is_none_or(|height| grid.height < height) {
            let line =
                match (self.lines.next_such_that(|line| has_data(line, Some(values)))?, height) {
                    (None, Some(height)) => {
                        return Err(self
                            .lines
                            .ended(&format!("row {} of {height}{within}", grid.height + 1)));
                    }
                    (None, None) if grid.height == 0 => {
                        return Err(self.lines.ended(&format!("a row{within}")));
                    }
                    (None, None) => break,
                    (Some(line), None) if grid.height > 0 && self.ends_before(&line, is_last) => {
                        self.lines.put_back(line);
                        break;
                    }
                    (Some(line), _) => line,
                };
            self.last_line = line.number;
            let mut row =
                self.row(&line, &values.spelling, Some(values), grid_part.style == Style::Packed);
            // An editor may have taken the spaces off the end of a row.
            if let (Some(row), Some(width), true) = (&mut row, width, has_value(values, ' ')) {
                row.resize(width.max(row.len()), ' ' as i64);
            }
            let Some(row) = row.filter(|row| *width.get_or_insert(row.len()) == row.len()) else {
                let noun = if values.are_letters() { "cell" } else { values.spelling.noun() };
                let amount = width.map_or(format!("{noun}s"), |width| pluralized(width, noun));
                return Err(line.unexpected(&format!("a row of {amount}{within}")));
            };
            grid.cells.extend(row);
            grid.height += 1;
            if grid.cells.len() > MOST_CELLS {
                return Err(line.unexpected(&too_large()));
            }
        }
        grid.width = width.unwrap_or(0);
        partial.set_if_unknown(grid_part.rows, grid.height / depth);
        partial.set_if_unknown(grid_part.columns, grid.width);
        Ok(grid)
    }

    /// Reads the coordinates of the cells that are 1, a line each. They count from `origin`.
    fn read_listed(
        &mut self,
        (height, width): (usize, usize),
        is_column_first: bool,
        origin: i64,
    ) -> Result<Canvas<i64>, ReadError> {
        let mut ones = BTreeSet::new();
        for point in 1..=self.listed_count {
            let line = self.next(None)?;
            let line = line.ok_or_else(|| {
                self.lines.ended(&format!("point {point} of {}", self.listed_count))
            })?;
            let pair: Option<Vec<i64>> = line.tokens().map(|token| token.parse().ok()).collect();
            let pair = pair
                .filter(|pair| pair.len() == 2)
                .ok_or_else(|| line.unexpected("2 whole numbers"))?;
            let [row, column] = [is_column_first, !is_column_first]
                .map(|is_second| pair[usize::from(is_second)].wrapping_sub(origin) as usize);
            if row >= height || column >= width || !ones.insert(row * width + column) {
                return Err(line.unexpected(&format!(
                    "a point that is inside the {height}x{width} grid and was not listed before"
                )));
            }
        }
        let left = self.most_listed_cells.checked_sub(height * width);
        self.most_listed_cells =
            left.ok_or_else(|| ReadError::new(self.last_line, 1, TOO_MANY_LISTED_CELLS))?;
        let mut grid = Canvas::filled((height, width), 0);
        ones.into_iter().for_each(|index| grid.cells[index] = 1);
        Ok(grid)
    }
}

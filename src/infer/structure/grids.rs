//! The steps of the layout search that explain a sample's next lines as a grid.
//!
//! Each `past_*` method extends a [`Walk`], a partial layout (see `mod.rs`), in every way that fits.
//! `count` is how many rows, coordinates or grids to take, and the [`Extent`] beside it says where
//! that count comes from, such as an earlier number of the input.

use std::collections::BTreeSet;

use super::lines::{amounts, is_number, width};
use super::partial_layout::{Extent, RowStyle};
use super::{Walk, prices};
use crate::infer::sample::SampleLine;

/// Lines with spaces in them are a picture only up to this many different characters, and otherwise
/// prose.
const MOST_LETTERS_OF_A_PICTURE: usize = 12;

impl Walk<'_> {
    /// Takes `count` lines for a grid, once for each row style and each explanation of the width that
    /// fits.
    pub(super) fn past_grid(&self, rows: Extent, count: usize) -> Vec<Self> {
        let lines = &self.rest[..count.min(self.rest.len())];
        let mut walks = Vec::new();
        for style in [RowStyle::Spaced, RowStyle::Packed, RowStyle::PackedWithSpaces] {
            let Some((width, whole_rows)) = width_of_rows(lines, style) else { continue };
            // A grid that lacks rows, or has one row of another width, is proposed too if the input
            // states its size. The reader can then tell the user what is wrong with the sample.
            let is_damaged = whole_rows < count;
            let is_nearly_whole =
                width > 1 && 2 * (whole_rows + 1) > count && whole_rows + 1 >= lines.len();
            for columns in self.extents_of(width) {
                let is_stated = rows.index().is_some() && columns.index().is_some();
                if is_damaged && !(is_stated && is_nearly_whole) {
                    continue;
                }
                let mut next = self.with_grid(count, [rows, columns], style);
                next.layout.missing_lines = is_damaged.then_some(count - lines.len());
                if is_damaged {
                    next.layout.price += price_of_damage(lines, style, width);
                }
                if style == RowStyle::PackedWithSpaces {
                    next.layout.price += prices::SPACES_AS_CELLS;
                }
                // Lines of equal length such as `.#.` are plainly a grid, even with no stated size,
                // so part of the price for the unstated sides is given back.
                if rows.is_unstated()
                    && columns.is_unstated()
                    && style == RowStyle::Packed
                    && lines.iter().any(|line| !is_number(&line.tokens[0]))
                {
                    next.layout.price -= prices::PART;
                }
                walks.push(next);
            }
        }
        walks
    }

    /// Adds the grid as the main grid if there is none yet, and otherwise as a further grid.
    fn with_grid(&self, count: usize, sides: [Extent; 2], style: RowStyle) -> Self {
        let cells = self.layout.style_words(style);
        // The description has no way to give the main grid a side such as `N+1`.
        let may_be_main = sides.iter().all(|side| side.index().is_some() || side.is_unstated());
        if self.layout.main.is_none() && may_be_main {
            let mut next = self.past(count, "grid", 0);
            next.layout.statements.push(format!("cells {cells}"));
            next.layout.set_main(sides);
            return next;
        }
        let has_second = self.layout.lines.iter().any(|line| line == "second");
        let name = self.layout.fresh_name(if has_second { "other" } else { "second" });
        let mut next = self.past(count, &name, prices::PART);
        if self.layout.main == Some(sides) {
            next.layout.statements.push(format!("grid {name} {cells}"));
            return next;
        }
        if self.layout.main.is_some() {
            next.layout.price += prices::GRID_OF_ANOTHER_SIZE;
        }
        let [rows, columns] = sides.map(|side| next.layout.use_extent(side));
        next.layout.statements.push(format!("grid {name} {rows} by {columns} {cells}"));
        next
    }

    /// A main grid of several layers, one below the other.
    pub(super) fn past_layers(&self) -> Vec<Self> {
        let mut walks = Vec::new();
        let numbers = || self.stated().filter_map(|(extent, value)| Some((extent.index()?, value)));
        for (layers, depth) in numbers() {
            for (rows, height) in numbers() {
                let count = depth.saturating_mul(height);
                if self.layout.main.is_some() || !(1..=self.rest.len()).contains(&count) {
                    continue;
                }
                for mut next in self.past_grid(Extent::of(rows), count) {
                    if next.layout.main.is_none() || next.layout.numbers[layers].uses > 0 {
                        continue;
                    }
                    next.layout.price += prices::UNUSUAL_GRID;
                    next.layout.give_role(layers, "layers");
                    next.layout.statements.push("layers 1..2".into());
                    if depth > 1 && self.rest[height].follows_blank_line {
                        next.layout.statements.push("gap layers".into());
                    }
                    walks.push(next);
                }
            }
        }
        walks
    }

    /// Takes `count` lines such as `3 4` for the coordinates of the main grid's marked cells.
    pub(super) fn past_listed_cells(&self, extent: Extent, count: usize) -> Vec<Self> {
        let (Some(listed), Some(lines), None) =
            (extent.index(), self.rest.get(..count), self.layout.main)
        else {
            return Vec::new();
        };
        let numbers = &self.layout.numbers;
        // `sides` are the indices of the numbers that give the rows and the columns. The coordinates
        // count from `origin`.
        let with_sides = |sides: [usize; 2], origin: usize| {
            if sides.contains(&listed)
                || [sides[0], sides[1], listed].map(|at| numbers[at].uses) != [0; 3]
            {
                return None;
            }
            let (height, width) = (numbers[sides[0]].value?, numbers[sides[1]].value?);
            let is_inside = |line: &SampleLine| {
                matches!(amounts(line)[..], [Some(row), Some(column)]
                    if row.min(column) >= origin && row < height + origin && column < width + origin)
            };
            if !lines.iter().all(is_inside) {
                return None;
            }
            let mut next = self.past(count, "grid", prices::UNUSUAL_GRID);
            next.layout.give_role(listed, "listed");
            let order = if lines.iter().map(amounts).is_sorted() { "" } else { " in any order" };
            next.layout.statements.push(format!("cells listed row column from {origin}{order}"));
            next.layout.set_main(sides.map(Extent::of));
            Some(next)
        };
        // Most problems count from 1, so that comes first where the cells fit both ways.
        (1..numbers.len())
            .flat_map(|columns| [1, 0].map(|origin| with_sides([columns - 1, columns], origin)))
            .flatten()
            .collect()
    }

    /// Takes a list of `count` grids, each below a line that gives its rows and its columns.
    pub(super) fn past_grids_with_sizes(&self, extent: Extent, count: usize) -> Option<Self> {
        let lines_taken = |style| {
            (0..count).try_fold(0, |taken, _| {
                let (header, below) = self.rest[taken..].split_first()?;
                let [Some(rows), columns @ Some(_)] = amounts(header)[..] else { return None };
                let is_row = |line| width(line, style) == columns;
                below.get(..rows)?.iter().all(is_row).then_some(taken + 1 + rows)
            })
        };
        let mut styles = [RowStyle::Spaced, RowStyle::Packed].into_iter();
        let (style, lines) = styles.find_map(|style| Some((style, lines_taken(style)?)))?;
        let (name, stem) = (self.layout.fresh_name("list"), self.field_stem());
        let mut next = self.past(lines, &name, prices::PART + prices::EXPLAINED_LENGTHS);
        let (length, cells) = (next.layout.use_extent(extent), self.layout.style_words(style));
        next.layout.statements.extend([
            format!("records {name} {length} {stem}1 {stem}2 / {stem}grid"),
            format!("grid {stem}grid {stem}1 by {stem}2 {cells}"),
        ]);
        (count > 1).then_some(next)
    }
}

/// Gives the width of these lines as rows in this style, and how many of the lines have that width.
fn width_of_rows(lines: &[SampleLine], style: RowStyle) -> Option<(usize, usize)> {
    let widths = lines.iter().map(|line| width(line, style));
    if style != RowStyle::PackedWithSpaces {
        let first = width(&lines[0], style)?;
        return Some((first, widths.filter(|&width| width == Some(first)).count()));
    }
    let has_space_among_letters = |line: &SampleLine| {
        line.tokens.len() > 1 && !line.tokens.iter().any(|token| is_number(token))
    };
    let letters = || lines.iter().flat_map(|line| line.text.chars()).collect::<BTreeSet<_>>();
    let is_picture =
        lines.iter().any(has_space_among_letters) && letters().len() <= MOST_LETTERS_OF_A_PICTURE;
    // Spaces at the end of a row may have been trimmed, so every line counts as whole.
    is_picture.then_some((widths.max()??, lines.len()))
}

/// A row of the wrong width that has no character in common with the others is hardly a mistyped
/// row. It costs as much as it would as a line of numbers, or a grid could swallow it for free. A lone
/// token stays free, since it is often a count that follows a grid with a row missing.
fn price_of_damage(lines: &[SampleLine], style: RowStyle, columns: usize) -> usize {
    let (whole, odd): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| width(line, style) == Some(columns));
    let cells: BTreeSet<_> = whole.iter().flat_map(|line| line.text.chars()).collect();
    let is_cell = |letter: char| !letter.is_whitespace() && cells.contains(&letter);
    let foreign = odd.iter().filter(|line| line.tokens.len() > 1 && !line.text.contains(is_cell));
    foreign.map(|line| line.tokens.len() * prices::UNEXPLAINED_NUMBER).sum()
}

//! The steps of a walk that take some lines for a grid.

use std::collections::BTreeSet;

use super::lines::{amounts, is_number, looks_like_rows, width};
use super::proposal::{Extent, RowStyle};
use super::{PART, STYLES, Walk};
use crate::infer::sample::SampleLine;
use crate::input::check::MOST_FIELDS;

/// Lines with spaces and more different letters than this are prose.
const MOST_LETTERS_OF_A_PICTURE: usize = 12;

impl Walk<'_> {
    /// A grid of so many lines. `layers` is the number that says how many layers those make.
    pub(super) fn past_grid(&self, rows: Extent, count: usize, layers: Option<usize>) -> Vec<Self> {
        let lines = &self.rest[..count.min(self.rest.len())];
        let mut walks = Vec::new();
        for style in STYLES.into_iter().filter(|_| count > 0) {
            let widths = lines.iter().map(|line| width(line, style));
            let has_spaces = style == RowStyle::PackedWithSpaces;
            let Some(Some(first)) =
                (if has_spaces { widths.clone().max() } else { widths.clone().next() })
            else {
                continue;
            };
            let fitting = widths.filter(|&width| has_spaces || width == Some(first)).count();
            let is_picture = |line: &SampleLine| {
                line.text.contains(' ') && line.tokens.iter().any(|token| !is_number(token))
            };
            let letters =
                || BTreeSet::from_iter(lines.iter().flat_map(|line| line.text.chars())).len();
            if has_spaces
                && (!lines.iter().any(is_picture)
                    || letters() > MOST_LETTERS_OF_A_PICTURE
                    || lines.iter().all(|line| width(line, RowStyle::Packed).is_some()))
            {
                continue;
            }
            for columns in self.extents_of(first) {
                let is_stated = rows.index().is_some() && columns.index().is_some();
                // A damaged grid is proposed too, so that the reader can say what is wrong with it.
                let is_damaged = fitting < count;
                let is_evidently_damaged = is_stated
                    && first > 1
                    && !has_spaces
                    && 2 * (fitting + 1) > count
                    && fitting + 1 >= lines.len();
                let is_too_small = [(rows, count), (columns, first)]
                    .iter()
                    .any(|(side, amount)| side.index().is_none() && *amount < 2);
                if (is_damaged && !is_evidently_damaged)
                    || is_too_small
                    || (layers.is_some() && layers == columns.index()) && rows != columns
                {
                    continue;
                }
                let mut next = self.with_grid(count, [rows, columns], style);
                next.tree.missing_lines = is_damaged.then_some(count - lines.len());
                next.tree.price += 3 * usize::from(has_spaces);
                // Texts of one length show their size without a number.
                let is_unstated = |side| matches!(side, Extent::Fixed(_) | Extent::Open);
                if is_unstated(rows) && is_unstated(columns) && looks_like_rows(lines) {
                    next.tree.price -= PART;
                }
                walks.push(next);
            }
        }
        walks
    }

    fn with_grid(
        &self,
        count: usize,
        sides @ [rows, columns]: [Extent; 2],
        style: RowStyle,
    ) -> Self {
        let cells = self.tree.style_words(style);
        let is_plain =
            |side: &Extent| side.index().is_some() || !matches!(side, Extent::Number { .. });
        if self.tree.main.is_none() && sides.iter().all(is_plain) {
            let mut next = self.past(count, "grid", 0);
            next.tree.statements.push(format!("cells {cells}"));
            next.make_main(sides);
            return next;
        }
        let name = ["second", "third"].into_iter().find(|name| self.tree.fresh_name(name) == *name);
        let name = name.map_or_else(|| self.tree.fresh_name("other"), String::from);
        let mut next = self.past(count, &name, PART - usize::from(self.tree.parts == 0));
        if self.tree.main == Some(sides) {
            next.tree.statements.push(format!("grid {name} {cells}"));
        } else {
            sides.into_iter().for_each(|side| next.tree.spend(side));
            next.tree.price += self.price_of_ignored_count(rows);
            // Below a grid, lines of another size are more often records.
            next.tree.price += 3 * usize::from(self.tree.main.is_some());
            next.tree.statements.push(format!(
                "grid {name} {} by {} {cells}",
                rows.text(),
                columns.text()
            ));
        }
        next
    }

    fn make_main(&mut self, sides @ [rows, columns]: [Extent; 2]) {
        self.tree.main = Some(sides);
        // Statements give the two sides one after the other.
        if rows
            .index()
            .zip(columns.index())
            .is_some_and(|(rows, columns)| rows.abs_diff(columns) > 1)
        {
            self.tree.price += 5;
        }
        for (side, name) in sides.into_iter().zip(["rows", "columns"]) {
            if name == "rows" || side != rows || side.index().is_none() {
                self.tree.spend(side);
            }
            if let Some(index) = side.index() {
                self.tree.numbers[index].role =
                    Some(if rows == columns { "side" } else { name }.into());
            }
        }
    }

    pub(super) fn past_layers(&self) -> Vec<Self> {
        let numbers = || self.stated().filter_map(|(extent, value)| Some((extent.index()?, value)));
        let mut walks = Vec::new();
        for (layers, depth) in numbers()
            .filter(|&(index, _)| self.tree.main.is_none() && self.tree.numbers[index].uses == 0)
        {
            for (rows, height) in numbers().filter(|&(rows, height)| {
                rows != layers && depth.saturating_mul(height) <= self.rest.len()
            }) {
                for mut next in self.past_grid(Extent::of(rows), depth * height, Some(layers)) {
                    let Some([_, columns]) =
                        next.tree.main.filter(|[_, columns]| columns.index() != Some(layers))
                    else {
                        continue;
                    };
                    // Statements give the number of layers just before the sides, or just after them.
                    let sides = [rows, columns.index().unwrap_or(rows)];
                    let is_at_an_end = sides.iter().all(|&side| side < layers)
                        || sides.iter().all(|&side| side > layers);
                    next.tree.price += if is_at_an_end { 7 } else { 9 };
                    (next.tree.numbers[layers].role, next.tree.numbers[layers].uses) =
                        (Some("layers".into()), 1);
                    next.tree.statements.push("layers 1..2".into());
                    if depth > 1 && self.rest[height].follows_blank_line {
                        next.tree.statements.push("gap layers".into());
                    }
                    walks.push(next);
                }
            }
        }
        walks
    }

    /// A grid of which only the coordinates of some cells are given.
    pub(super) fn past_listed_cells(&self, extent: Extent, count: usize) -> Vec<Self> {
        let numbers = &self.tree.numbers;
        let is_free = |index: usize| numbers[index].uses == 0;
        let listed = extent.index().filter(|&index| is_free(index) && self.tree.main.is_none());
        let (Some(listed), Some(lines @ [_, ..])) = (listed, self.rest.get(..count)) else {
            return Vec::new();
        };
        let points: Vec<_> = lines.iter().map(amounts).collect();
        let mut walks = Vec::new();
        for rows in (1..numbers.len()).map(|columns| columns - 1) {
            let sides = [rows, rows + 1];
            let fits = |origin: &usize| {
                let is_inside = |(line, &side): (&Option<usize>, &usize)| {
                    line.zip(numbers[side].value)
                        .is_some_and(|(line, side)| (*origin..side + origin).contains(&line))
                };
                points
                    .iter()
                    .all(|point| point.len() == 2 && point.iter().zip(&sides).all(is_inside))
            };
            let are_sides = sides.iter().all(|&side| side != listed && is_free(side))
                && numbers[rows].line == numbers[rows + 1].line;
            if let Some(origin) = [0, 1].into_iter().find(fits).filter(|_| are_sides) {
                let mut next = self.past(count, "grid", PART + 1);
                (next.tree.numbers[listed].role, next.tree.numbers[listed].uses) =
                    (Some("listed".into()), 1);
                next.tree.statements.push(format!("cells listed row column from {origin}"));
                next.make_main(sides.map(Extent::of));
                walks.push(next);
            }
        }
        walks
    }

    /// So many grids, each below a line that gives its own size.
    pub(super) fn past_grids_with_sizes(&self, extent: Extent, count: usize) -> Vec<Self> {
        let header = self.rest[0].tokens.len();
        let stem = self.field_stem();
        let mut walks = Vec::new();
        let places = (0..header.min(4))
            .flat_map(|rows| (0..header.min(4)).map(move |columns| [rows, columns]));
        for ([rows, columns], style) in
            places.flat_map(|place| STYLES[..2].iter().map(move |&style| (place, style)))
        {
            let past_one = |at: usize| {
                let numbers =
                    Some(amounts(self.rest.get(at)?)).filter(|numbers| numbers.len() == header)?;
                let lines =
                    self.rest.get(at + 1..at + 1 + numbers[rows].filter(|&height| height > 0)?)?;
                lines
                    .iter()
                    .all(|line| width(line, style) == numbers[columns])
                    .then_some(at + 1 + lines.len())
            };
            let is_counted = count > 1 && extent.index().is_some() && header <= MOST_FIELDS;
            let Some(lines) =
                is_counted.then(|| (0..count).try_fold(0, |at, _| past_one(at))).flatten()
            else {
                continue;
            };
            let (name, grid) = (self.tree.fresh_name("list"), format!("{stem}grid"));
            let unexplained = header - if rows == columns { 1 } else { 2 };
            let mut next = self.past(lines, &name, PART + 2 + 2 * unexplained);
            next.tree.spend(extent);
            let fields: Vec<_> = (1..=header).map(|number| format!("{stem}{number}")).collect();
            let blank =
                if self.rest[0].follows_blank_line { format!("gap {name}") } else { String::new() };
            let statements = [
                format!("records {name} {} {} / {grid}", extent.text(), fields.join(" ")),
                format!(
                    "grid {grid} {} by {} {}",
                    fields[rows],
                    fields[columns],
                    self.tree.style_words(style)
                ),
                blank,
            ];
            next.tree.statements.extend(statements.into_iter().filter(|line| !line.is_empty()));
            walks.push(next);
        }
        walks
    }
}

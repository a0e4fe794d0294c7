//! Describes a case for reports: as a [`Picture`], as a one-line summary, and by the classes of
//! size that it belongs to. A case that breaks rules is shown as it is.

use super::tree::{Block, List, Node, Tree};
use super::value::{GRID, LAYERS, ROWS, Value, size_of};
use crate::canvas::Canvas;
use crate::canvas::spelling::{Spelling, letter};
use crate::canvas::values::Values;
use crate::engine::picture::{Cell, Ink, Mark, Picture, Symbol};
use crate::engine::problem::class_bits;
use crate::wording::{pluralized, printable};

const MOST_SHOWN_RECORDS: usize = 20;
const MOST_SHOWN_LETTERS: usize = 200;

impl Tree {
    /// The names of the kinds of case that a good run should reach. Reports count each of them.
    pub fn classes(&self) -> Vec<&'static str> {
        let of_a_grid = ["one row", "one column", "not square", "smallest size", "largest size"];
        if self.main_grid().is_some() { of_a_grid.into() } else { Vec::new() }
    }

    /// Sets a bit for each of the [`Self::classes`] that a case of this size belongs to.
    pub fn classify(&self, size @ (height, width): (usize, usize), depth: usize) -> u64 {
        let Some(rules) = self.main_grid().map(|main| main.layer_rules()) else { return 0 };
        let (fewest, most) = self.layer_limits();
        let is_smallest = depth == fewest && (height * width == 0 || rules.is_smallest(size));
        let is_largest = depth == most && size == rules.largest();
        class_bits([height == 1, width == 1, height != width, is_smallest, is_largest].into_iter())
    }

    /// Draws the first layer of the main grid and marks the case's points on it. Other layers and
    /// grids go below it, and lists go into the caption.
    pub fn picture(&self, case: &[Value]) -> Picture {
        let mut picture = Picture::default();
        if let Some((main, grid)) =
            self.main_grid().and_then(|main| Some((main, case[GRID].grid()?)))
        {
            let depth = case[LAYERS].amount().max(1);
            let mut layers = grid.layers(depth).map(|layer| picture_of(&main.rules.values, &layer));
            picture = layers.next().unwrap_or_default();
            picture
                .below
                .extend((2..).map(|number| format!("Layer {number} of {depth}:")).zip(layers));
        }
        for (row, column) in self.case.points.iter().map(|point| point.cell(case)) {
            if row < picture.height() && column < picture.width {
                picture.cells[row * picture.width + column].mark = Some(Mark::Deciding);
                picture.legend = "[ ] a point that the input names".into();
            }
        }
        for (slot, part) in self.case.parts.iter().enumerate().filter(|(_, part)| !part.is_hidden) {
            let name = printable(&part.name, 40);
            match (&part.node, &case[slot], self.case.named_point(slot)) {
                (_, _, Some(point)) if point.row == slot => {
                    let (row, column) = point.cell(case);
                    picture.caption.push(format!(
                        "{name} is in row {} and column {}, which is ({row}, {column}) from 0",
                        row.wrapping_add(1),
                        column.wrapping_add(1)
                    ));
                }
                (Node::Grid(grid_part), Value::Grid(grid), _) => {
                    picture
                        .below
                        .push((format!("{name}:"), picture_of(&grid_part.rules.values, grid)));
                }
                (Node::List(list), value, _) => draw_list(&name, list, value, &mut picture),
                _ => {}
            }
        }
        picture
    }

    /// The size, the fields and the lengths of the lists, such as `3x4, k = 2, moves of 5 letters`.
    pub fn summary(&self, case: &[Value]) -> String {
        let (height, width) = size_of(case);
        let mut words = Vec::new();
        match case[LAYERS].amount() {
            _ if self.main_grid().is_none() && self.case.parts[ROWS].is_hidden => {}
            ..=1 => words.push(format!("{height}x{width}")),
            depth => words.push(format!("{depth} layers of {height}x{width}")),
        }
        for (slot, part) in self.case.parts.iter().enumerate().skip(GRID) {
            let name = printable(&part.name, 40);
            words.push(match (&part.node, &case[slot]) {
                _ if part.is_hidden || self.case.named_point(slot).is_some() => continue,
                (Node::Field(field), value) => {
                    format!("{name} = {}", printable(&field.spelling.text(value.number()), 40))
                }
                (Node::List(list), value) => {
                    let noun = match list.word {
                        Some(_) if list.letter().spelling.is_letter() => "letter",
                        Some(_) => "value",
                        None => "record",
                    };
                    format!("{name} of {}", pluralized(list.records(value).len(), noun))
                }
                (_, Value::Grid(grid)) if grid.size() != (height, width) => {
                    format!("{name} of {}x{}", grid.height, grid.width)
                }
                _ => continue,
            });
        }
        words.join(", ")
    }
}

/// Draws one grid. The plainest value is faint. The others get a colour each if they are kinds of
/// cell, and no colour if they are quantities such as heights.
pub(crate) fn picture_of(values: &Values, grid: &Canvas<i64>) -> Picture {
    let has_kinds = !values.would_be_quantities(values.levels);
    let cell = |&value: &i64| Cell {
        symbol: match values.spelling {
            Spelling::Letter => Symbol::Letter(letter(value)),
            Spelling::Number { digits: 1, decimals: 0 } => Symbol::Number(value),
            _ => Symbol::Text(values.spelling.text(value).into()),
        },
        ink: match values.level(value) {
            Some(0) => Ink::Faint,
            Some(level) if has_kinds => Ink::Region(level as u8 - 1),
            _ => Ink::Plain,
        },
        mark: None,
    };
    Picture {
        width: grid.width,
        cells: grid.cells.iter().map(cell).collect(),
        ..Picture::default()
    }
}

/// Adds a word, or a list's first records, to the caption. Grids inside records go below.
fn draw_list(name: &str, list: &List, value: &Value, picture: &mut Picture) {
    if list.word.is_some() {
        let word = printable(&list.word_text(value), MOST_SHOWN_LETTERS);
        let quote = if list.letter().spelling.is_letter() { "\"" } else { "" };
        return picture.caption.push(format!("{name} = {quote}{word}{quote}"));
    }
    let block = &list.record;
    picture.caption.push(format!("{name} ({}):", heading(block)));
    let records = list.records(value);
    let count = records.len();
    for (number, record) in (1..).zip(records.take(MOST_SHOWN_RECORDS)) {
        picture.caption.push(format!("  {}", printable(&block.first_line(record), 300)));
        for (part, value) in block.parts.iter().zip(record) {
            if let (Some(grid_part), Some(grid)) = (part.grid(), value.grid()) {
                let title = format!("{} of record {number}:", printable(&part.name, 40));
                picture.below.push((title, picture_of(&grid_part.rules.values, grid)));
            }
        }
    }
    match count {
        0 => picture.caption.push("  none".into()),
        1..=MOST_SHOWN_RECORDS => {}
        _ => picture.caption.push(format!("  and {} more", count - MOST_SHOWN_RECORDS)),
    }
}

/// The names of a record's parts, and the number that its coordinates start at, as in
/// `r c, from 1`.
fn heading(block: &Block) -> String {
    let names: Vec<_> =
        block.parts.iter().filter(|part| !part.is_hidden).map(|part| part.name.as_str()).collect();
    let origin = block.points.first().map(|point| format!(", from {}", point.origin));
    printable(&names.join(" "), 80) + &origin.unwrap_or_default()
}

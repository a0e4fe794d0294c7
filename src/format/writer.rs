//! Writes cases as the text that a program reads, in the layout that their tree describes. Every
//! input that is generated from a description is written here. `reader/` does the reverse.

use std::fmt::Write;

use super::line::Line;
use crate::canvas::Canvas;
use crate::engine::entropy::{Entropy, Seeded};
use crate::input::tree::{Block, Framing, GridPart, Item, List, Node, Style, Tree};
use crate::input::value::{GRID, LAYERS, Value};

impl Tree {
    /// Writes the cases as one input. If it must have more cases than there are, the last one is
    /// repeated.
    pub fn write(&self, cases: &[impl AsRef<[Value]>]) -> String {
        let mut text = String::new();
        let count = cases.len().max(*self.cases.count.start() as usize);
        if self.cases.is_counted {
            _ = writeln!(text, "{count}");
        }
        let padded = (0..count).map(|index| cases[index.min(cases.len() - 1)].as_ref());
        self.cases.framing.write(&self.case, padded, &mut text);
        text
    }
}

impl Framing {
    /// Writes all the cases of an input or all the records of a list, and then any line that ends
    /// them.
    fn write<'a>(&self, block: &Block, all: impl Iterator<Item = &'a [Value]>, text: &mut String) {
        for (number, values) in (1..).zip(all) {
            if number > 1 && self.has_blank_lines {
                text.push('\n');
            }
            for line in 0..block.layouts[block.kind(values)].len() {
                block.write_line(line, values, number, text);
            }
        }
        if let Some(last_line) = &self.last_line {
            _ = writeln!(text, "{}", last_line.join(" "));
        }
    }

    /// Whether `line` is the one that marks the end, such as the `0 0` of `cases until 0 0`.
    pub fn is_last_line(&self, line: &str) -> bool {
        let last = self.last_line.as_ref();
        last.is_some_and(|last| Line::tokens_of(line).eq(Line::tokens_of(&last.join(" "))))
    }

    /// A case or a record must not start with the line that marks the end, or a program would stop
    /// reading there. If this one does, the result names that rule for an error message.
    pub fn broken_by(&self, block: &Block, values: &[Value]) -> Option<String> {
        let is_mistaken = self.last_line.is_some() && self.is_last_line(&block.first_line(values));
        is_mistaken.then(|| "the rule that no data starts with the line that marks the end".into())
    }
}

impl Block {
    pub fn first_line(&self, values: &[Value]) -> String {
        let mut text = String::new();
        if let Some(line) = self.layouts[self.kind(values)].iter().position(|line| !line.is_empty())
        {
            self.write_line(line, values, 1, &mut text);
        }
        text.lines().next().unwrap_or("").into()
    }

    /// Writes line `line` of the layout, which is many lines of text for a grid or a list of
    /// records. `number` is the case's number, for a layout that prints it.
    fn write_line(&self, line: usize, values: &[Value], number: usize, text: &mut String) {
        if !self.notations.is_empty() {
            self.write_argument(line, values, text);
            return text.push('\n');
        }
        let start = text.len();
        for item in &self.layouts[self.kind(values)][line] {
            let end_of_last = text.len();
            if end_of_last > start {
                text.push(' ');
            }
            match *item {
                Item::Literal(ref word) => text.push_str(word),
                Item::CaseNumber => _ = write!(text, "{number}"),
                Item::ListedCount => {
                    _ = write!(text, "{}", values[GRID].grid().map_or(0, |grid| grid.count(1)))
                }
                Item::Part(slot) => match (&self.parts[slot].node, &values[slot]) {
                    (Node::Field(field), value) => field.spelling.write(value.number(), text),
                    (Node::List(list), value) if list.word.is_none() => {
                        return list.framing.write(&list.record, list.records(value), text);
                    }
                    // An empty word prints nothing, so the space before it is taken back.
                    (Node::List(_), value) if value.list().is_empty() => text.truncate(end_of_last),
                    (Node::List(list), value) => text.push_str(&list.word_text(value)),
                    (Node::Grid(grid_part), value) => {
                        let depth = grid_part.layers.map_or(1, |_| values[LAYERS].amount().max(1));
                        return value
                            .grid()
                            .into_iter()
                            .for_each(|grid| grid_part.write(grid, depth, text));
                    }
                },
            }
        }
        text.push('\n');
    }
}

impl List {
    pub fn word_text(&self, word: &Value) -> String {
        let mut text = String::new();
        let letters: Vec<_> = word.list().iter().map(Value::number).collect();
        self.letter().spelling.write_row(&letters, self.word == Some(Style::Packed), &mut text);
        text
    }
}

impl GridPart {
    /// Writes a grid that has `depth` layers, one below the other.
    fn write(&self, grid: &Canvas<i64>, depth: usize, text: &mut String) {
        if let Style::Listed { is_column_first, origin, is_shuffled } = self.style {
            let mut points: Vec<_> =
                grid.cells_where(|cell| cell == 1).map(|(point, _)| point).collect();
            if is_shuffled {
                // The seed comes from the grid, so that the same case always gives the same text.
                let seed = (grid.cells.len() + points.len()) as u64;
                <dyn Entropy>::shuffle(&mut Seeded::new(seed), &mut points);
            }
            for (row, column) in points {
                let [first, second] = if is_column_first { [column, row] } else { [row, column] };
                _ = writeln!(text, "{} {}", first as i64 + origin, second as i64 + origin);
            }
            return;
        }
        for (index, row) in grid.rows().enumerate() {
            if self.has_blank_lines_between_layers
                && index > 0
                && index % (grid.height / depth) == 0
            {
                text.push('\n');
            }
            let is_packed = self.style == Style::Packed;
            self.rules.values.spelling.write_row(row, is_packed, text);
            text.push('\n');
        }
    }
}

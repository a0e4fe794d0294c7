//! Writes a case as compact JSON, which can be pasted into a judge's box for custom tests.
//! `writer.rs` calls this for each argument when the description has an `arguments` line.

use crate::canvas::spelling::Spelling;
use crate::input::tree::{Block, Item, Node, Notation};
use crate::input::value::{LAYERS, Value};

/// Numbers, letters or words in reading order, each with its spelling.
type Scalars<'a> = dyn Iterator<Item = (&'a Spelling, i64)> + 'a;

impl Block {
    /// Writes the parts on line `index` of the layout as one JSON value. A record has only line 0.
    pub(crate) fn write_argument(&self, index: usize, values: &[Value], text: &mut String) {
        let (line, notation) = (&self.layouts[0][index], self.notations[index]);
        let Item::Part(slot) = line[0] else { unreachable!("arguments have only parts") };
        match &self.parts[slot].node {
            Node::List(list) if list.word.is_none() => {
                write_list(list.records(&values[slot]), text, |record, text| {
                    list.record.write_argument(0, record, text);
                });
            }
            Node::List(word) => {
                let (spelling, letters) = (&word.letter().spelling, values[slot].list());
                let mut scalars = letters.iter().map(|letter| (spelling, letter.number()));
                notation.write(&[letters.len()], "", &mut scalars, text);
            }
            Node::Grid(grid_part) => {
                let Some(grid) = values[slot].grid() else { return };
                let depth = grid_part.layers.map(|_| values[LAYERS].amount().max(1));
                let size = [grid.height / depth.unwrap_or(1), grid.width];
                let lengths: Vec<_> = depth.into_iter().chain(size).collect();
                let mut scalars =
                    grid.cells.iter().map(|&cell| (&grid_part.rules.values.spelling, cell));
                notation.write(&lengths, "", &mut scalars, text);
            }
            Node::Field(_) => {
                let slots = line.iter().filter_map(Item::slot);
                let mut scalars = slots.map(|at| (&self.field(at).spelling, values[at].number()));
                notation.write(&[line.len()], " ", &mut scalars, text);
            }
        }
    }
}

impl Notation {
    /// `lengths` are those of the nested lists, from the outermost in. If there is one more of them
    /// than there are brackets, the innermost values are joined into a string by `separator`.
    fn write(self, lengths: &[usize], separator: &str, scalars: &mut Scalars, text: &mut String) {
        if let Some(brackets) = self.brackets.checked_sub(1) {
            return write_list(0..lengths[0], text, |_, text| {
                Self { brackets, ..self }.write(&lengths[1..], separator, scalars, text);
            });
        }
        let start = text.len();
        let count = lengths.first().copied().unwrap_or(1);
        for (index, (spelling, value)) in scalars.take(count).enumerate() {
            text.push_str(if index > 0 { separator } else { "" });
            spelling.write(value, text);
        }
        if self.is_quoted {
            // No value is a control character, so nothing else needs an escape.
            let escaped = text.split_off(start).replace('\\', r"\\").replace('"', r#"\""#);
            text.extend(["\"", &escaped, "\""]);
        }
    }
}

fn write_list<T>(
    items: impl Iterator<Item = T>,
    text: &mut String,
    mut write: impl FnMut(T, &mut String),
) {
    text.push('[');
    for (index, item) in items.enumerate() {
        text.push_str(if index > 0 { "," } else { "" });
        write(item, text);
    }
    text.push(']');
}

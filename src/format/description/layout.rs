//! Checks that the inputs of a description can be read back, as the last step of building a tree.
//!
//! It walks the layout as the reader would, and tracks which numbers are known so far. Each grid and
//! list needs a size that is known by then, or an end that can be seen, such as a blank line. So
//! `input grid / K` is refused unless the height is fixed: `K` could be one more row.

use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Block, Item, Node, Style, Tree};
use crate::input::value::{Address, COLUMNS, LAYERS, ROWS};

/// What comes after a line of a layout.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    EndOfInput,
    BlankLine,
    Data,
}

pub(super) fn check_layout(tree: &Tree) -> Result<(), String> {
    let is_listed = tree.main_grid().is_some_and(|main| matches!(main.style, Style::Listed { .. }));
    if tree.case.items().any(|item| *item == Item::ListedCount) != is_listed {
        return Err("`listed` on this line and `cells listed` go together: use both or none".into());
    } else if is_listed && tree.main_grid().is_some_and(|main| main.layers.is_some()) {
        return Err("listed cells cannot have layers".into());
    }
    let framing = &tree.cases.framing;
    let next = match *tree.cases.count.end() {
        _ if framing.last_line.is_some() => Next::Data,
        1 if !tree.cases.is_counted => Next::EndOfInput,
        _ if framing.has_blank_lines || tree.case.layouts[0][0].is_empty() => Next::BlankLine,
        _ => Next::Data,
    };
    Known { blocks: Vec::new() }.check(&tree.case, next)
}

/// For the case and each record that is being read, which of its numbers have been read.
struct Known<'a> {
    blocks: Vec<(&'a Block, Vec<bool>)>,
}

impl<'a> Known<'a> {
    /// Checks each layout of a case or a record. `after` is what follows its last line.
    fn check(&mut self, block: &'a Block, after: Next) -> Result<(), String> {
        for layout in &block.layouts {
            self.blocks.push((block, vec![false; block.width()]));
            for (index, line) in layout.iter().enumerate() {
                let next = layout.get(index + 1).map_or(after, |next| match next[..] {
                    [] => Next::BlankLine,
                    _ => Next::Data,
                });
                let mut has_open_word = false;
                for item in line {
                    if let Item::Part(slot) = *item {
                        self.check_part(block, slot, (line.len(), next), &mut has_open_word)?;
                    }
                }
            }
            self.blocks.pop();
        }
        Ok(())
    }

    /// `items` is the number of items on the part's line, and `next` is what follows that line.
    /// `has_open_word` is whether the line already has a spaced word of unknown length. Only one is
    /// allowed, since it takes all the spare tokens.
    fn check_part(
        &mut self,
        block: &'a Block,
        slot: usize,
        (items, next): (usize, Next),
        has_open_word: &mut bool,
    ) -> Result<(), String> {
        let name = &block.parts[slot].name;
        let has_no_end =
            || format!("nothing tells where `{name}` ends, so put its length `#{name}` before it");
        match &block.parts[slot].node {
            Node::Field(_) => self.learn(slot),
            Node::Grid(grid_part) => {
                let is_listed = matches!(grid_part.style, Style::Listed { .. });
                if grid_part.layers.is_some() && !self.has(Address::in_case(LAYERS)) {
                    return Err(
                        "the input does not state `layers` before `grid`. Put it there, or allow \
                         only one number of layers, as in `layers 3`"
                            .into(),
                    );
                }
                let can_count_rows = next != Next::Data && !is_listed && grid_part.layers.is_none();
                let has_no_size = || {
                    format!(
                        "the input does not state the size of `{name}`. Put the size before it, as \
                         in `rows columns / grid`, or let a blank line (`\"\"`) or the end of the \
                         input follow it"
                    )
                };
                self.require(grid_part.rows, name, can_count_rows, has_no_size)?;
                self.require(grid_part.columns, name, !is_listed, has_no_size)?;
            }
            Node::List(list) => {
                let can_count = match list.word {
                    None => next != Next::Data || list.framing.last_line.is_some(),
                    // Blank lines are skipped and an empty packed word leaves no token, so the
                    // reader cannot always see that a word is empty.
                    Some(style) => {
                        let is_alone_at_end = items == 1 && next == Next::EndOfInput;
                        let is_seen = is_alone_at_end
                            || !may_be_empty(block, list.length)
                            || (items > 1 && style == Style::Spaced);
                        is_seen && !*has_open_word
                    }
                };
                *has_open_word |= list.word == Some(Style::Spaced) && !self.knows(list.length);
                let is_counted = self.knows(list.length);
                self.require(list.length, name, can_count, has_no_end)?;
                if !is_counted && uses_remaining(&list.record) {
                    return Err(has_no_end());
                }
                let between = if list.framing.has_blank_lines && next != Next::Data {
                    Next::BlankLine
                } else {
                    Next::Data
                };
                self.check(&list.record, between)?;
            }
        }
        Ok(())
    }

    /// Checks that a side or a length is known, or else that it can be counted while it is read.
    /// If neither holds, `if_unknown` gives the message.
    fn require(
        &mut self,
        bound: Bound,
        name: &str,
        can_count: bool,
        if_unknown: impl Fn() -> String,
    ) -> Result<(), String> {
        if self.knows(bound) {
            return Ok(());
        }
        let depth = self.blocks.len() - 1;
        let Address { slot, .. } =
            bound.dimension().filter(|at| at.depth == depth).ok_or_else(&if_unknown)?;
        let block = self.blocks[depth].0;
        if block.is_written(slot) {
            let dimension = block.parts[slot].name.as_str();
            return Err(format!("`{dimension}` must come before `{name}`"));
        } else if !can_count {
            return Err(if_unknown());
        }
        self.learn(slot);
        Ok(())
    }

    fn learn(&mut self, slot: usize) {
        self.blocks.last_mut().into_iter().for_each(|(_, known)| known[slot] = true);
    }

    fn knows(&self, bound: Bound) -> bool {
        match bound.quantity {
            Quantity::Zero | Quantity::Position | Quantity::Remaining => true,
            Quantity::Number(address) => self.has(address),
            _ => [ROWS, COLUMNS].iter().all(|&side| self.has(Address::in_case(side))),
        }
    }

    /// Whether a number has been read, or is not written and can have only one value.
    fn has(&self, Address { depth, slot }: Address) -> bool {
        let (block, known) = &self.blocks[depth];
        let only_value =
            || block.field(slot).ranges.iter().rev().find_map(|range| range.only_value());
        known[slot]
            || (!block.is_written(slot) && only_value().is_some_and(|only| self.knows(only)))
    }
}

fn may_be_empty(block: &Block, length: Bound) -> bool {
    let field = length.dimension().and_then(|at| block.parts.get(at.slot)?.field());
    field.is_none_or(|field| field.constant_limits().0 <= 0)
}

/// Whether a length inside the record depends on how many records follow.
fn uses_remaining(record: &Block) -> bool {
    record
        .parts
        .iter()
        .filter_map(|part| part.list())
        .any(|list| list.length.quantity == Quantity::Remaining)
}

//! Looks up the names in a description, such as `K` or `queries.r`, in the tree that is being built.
//! It also parses and writes limits that use names, such as `1..2*K-1`.

use super::words::{LineError, Parsed, ends, integer, is, number};
use crate::canvas::spelling::Spelling;
use crate::input::bounds::{Bound, Limits, Quantity};
use crate::input::tree::{Block, Field, GridPart, List, Node, Part, Tree};
use crate::input::value::{Address, GRID};
use crate::wording::printable;

/// The built-in names that a limit may use, unless a field has the same name. Where a quantity has
/// several names, `write_bound` uses the first.
const QUANTITIES: [(&str, Quantity); 10] = [
    ("rows", Quantity::ROWS),
    ("columns", Quantity::COLUMNS),
    ("shorter", Quantity::Shorter),
    ("longer", Quantity::Longer),
    ("cells", Quantity::Cells),
    ("position", Quantity::Position),
    ("remaining", Quantity::Remaining),
    ("side", Quantity::ROWS),
    ("rows*columns", Quantity::Cells),
    ("side*side", Quantity::Cells),
];

/// Where a part is in a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartPath {
    /// The slots of the nested lists that lead to the part's block. It is empty for a part of the
    /// case.
    pub lists: Vec<usize>,
    pub slot: usize,
}

impl PartPath {
    pub fn in_case(slot: usize) -> Self {
        Self { lists: Vec::new(), slot }
    }

    pub fn address(&self) -> Address {
        Address { depth: self.lists.len(), slot: self.slot }
    }
}

impl Tree {
    pub fn part(&self, path: &PartPath) -> &Part {
        &self.block(&path.lists).parts[path.slot]
    }

    fn node_mut(&mut self, path: &PartPath) -> &mut Node {
        &mut self.block_mut(&path.lists).parts[path.slot].node
    }

    pub fn field_mut(&mut self, path: &PartPath) -> &mut Field {
        match self.node_mut(path) {
            Node::Field(field) => field,
            _ => panic!("the path leads to a field"),
        }
    }

    pub fn grid_mut(&mut self, path: &PartPath) -> &mut GridPart {
        match self.node_mut(path) {
            Node::Grid(grid_part) => grid_part,
            _ => panic!("the path leads to a grid"),
        }
    }

    pub(super) fn list_mut(&mut self, path: &PartPath) -> &mut List {
        match self.node_mut(path) {
            Node::List(list) => list,
            _ => panic!("the path leads to a list"),
        }
    }

    /// The main grid, which is the one that the `cells` line describes.
    pub(super) fn main_mut(&mut self) -> Parsed<&mut GridPart> {
        self.main_grid().ok_or(String::from("a line that starts with `cells` is missing"))?;
        Ok(self.grid_mut(&PartPath::in_case(GRID)))
    }

    /// Every part, with the case's own first. The field of a word is left out, as it has no name.
    pub fn paths(&self) -> Vec<PartPath> {
        let blocks = self.blocks().into_iter().filter(|(lists, _)| match lists.split_last() {
            Some((&slot, outer)) => self.block(outer).list(slot).word.is_none(),
            None => true,
        });
        let paths = |(lists, block): (Vec<usize>, &Block)| {
            (0..block.width()).map(move |slot| PartPath { lists: lists.clone(), slot })
        };
        blocks.flat_map(paths).collect()
    }

    /// Finds the part that has this name and passes `is_wanted`. A part of the case wins over a
    /// field of a record. If several lists have the name, it must be qualified, as in `queries.r`.
    pub fn find(&self, name: &str, is_wanted: fn(&Part) -> bool) -> Parsed<Option<PartPath>> {
        let name = if is(name, "side") { "rows" } else { name };
        let is_named = |path: &PartPath| {
            let part = self.part(path);
            let qualified = || {
                let (&slot, outer) = path.lists.split_last()?;
                Some(format!("{}.{}", self.block(outer).parts[slot].name, part.name))
            };
            is_wanted(part) && (part.name == name || qualified().is_some_and(|full| full == name))
        };
        let mut found = self.paths().into_iter().filter(is_named);
        match (found.next(), found.next()) {
            (Some(first), Some(_)) if !first.lists.is_empty() => {
                let name = printable(name, 40);
                Err(LineError::Invalid(format!(
                    "several lists have a field `{name}`, so write `LIST.{name}`"
                )))
            }
            (first, _) => Ok(first),
        }
    }

    pub fn find_field(&self, name: &str) -> Parsed<PartPath> {
        self.find(name, |part| part.field().is_some())?.ok_or_else(|| {
            let list = self.find(name, |part| part.list().is_some()).ok().flatten();
            let name = printable(name, 40);
            LineError::Invalid(match list {
                Some(_) => {
                    format!("`{name}` is a list, not a number. Its length is set as in `records {name} 1..100`, and its values on its `word` line, or by a `number` line for each field")
                }
                None => self.unknown_field(&name),
            })
        })
    }

    /// The error message for a name that no field has.
    fn unknown_field(&self, name: &str) -> String {
        if QUANTITIES.iter().any(|&(known, it)| is(name, known) && it == Quantity::Cells) {
            return "a limit on rows times columns is written as in `total cells 10^5`".into();
        }
        let parts = self.paths().into_iter().map(|path| self.part(&path));
        let fields = parts.filter(|part| part.field().is_some() && !part.is_hidden);
        let mut known: Vec<_> = fields.map(|part| format!("`{}`", part.name)).collect();
        known.dedup();
        let cause = format!("the input has no number or field `{name}`");
        let cause =
            if known.is_empty() { cause } else { format!("{cause}. It has {}", known.join(", ")) };
        match self.case.parts.iter().find(|part| part.is_multiline() && part.list().is_some()) {
            Some(list) => {
                format!("{cause}. A list's length is set as in `records {} 1..100`", list.name)
            }
            None => cause,
        }
    }

    /// Reads `3`, `1..10` or `K..rows-1`, for the part at this path.
    pub fn limits(
        &self,
        range: &str,
        spelling: &Spelling,
        path: &PartPath,
    ) -> Result<Limits, String> {
        let [least, most] = ends(range).map(|end| match number(end, spelling) {
            Some(constant) => Ok(Bound::constant(constant)),
            None => self.bound(end, path),
        });
        let limits = Limits { least: least?, most: most? };
        if limits.is_empty() {
            return Err(format!("the range {} is empty", printable(range, 60)));
        }
        Ok(limits)
    }

    /// Reads `7`, `rows`, `rows-1` or `2*N+1`, for the part at this path. A field's bound may name an
    /// earlier field of its block, or any field of a block around it.
    pub fn bound(&self, word: &str, path: &PartPath) -> Result<Bound, String> {
        if let Some(constant) = integer(word) {
            return Ok(Bound::constant(constant));
        }
        let (product, offset) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
        let multiple =
            product.split_once('*').and_then(|(factor, name)| Some((integer(factor)?, name)));
        let (factor, name) = multiple.unwrap_or((1, product));
        let offset = if offset.is_empty() { Some(0) } else { integer(offset) };
        let bound = self.quantity(name, path).zip(offset);
        bound.map(|(quantity, offset)| Bound { factor, quantity, offset }).ok_or_else(|| {
            let found = printable(word, 40);
            format!(
                "expected a number, a size or an earlier name as a limit, found `{found}`. Write \
                 numbers without commas, and use the description's names, such as `rows`"
            )
        })
    }

    /// What a name means in a limit of the part at `path`. The innermost block is searched first.
    fn quantity(&self, name: &str, path: &PartPath) -> Option<Quantity> {
        let in_block = |depth: usize| {
            let block = self.block(&path.lists[..depth]);
            let is_for_field = depth == path.lists.len() && self.part(path).field().is_some();
            let slot = block.slot_of(name).filter(|&slot| !is_for_field || slot < path.slot)?;
            // Neither a letter nor a named point is a single number.
            let is_number =
                block.parts[slot].field()?.choices.is_none() && block.named_point(slot).is_none();
            is_number.then_some(Quantity::Number(Address { depth, slot }))
        };
        let is_in_list = !path.lists.is_empty();
        let built_in =
            QUANTITIES.iter().find(|(known, _)| is(name, known)).map(|&(_, quantity)| quantity);
        let built_in = built_in.filter(|quantity| {
            is_in_list || !matches!(quantity, Quantity::Position | Quantity::Remaining)
        });
        (0..=path.lists.len()).rev().find_map(in_block).or(built_in)
    }

    /// The reverse of [`Self::bound`], for a part of the block that these lists lead to.
    pub fn write_bound(
        &self,
        Bound { factor, quantity, offset }: Bound,
        lists: &[usize],
    ) -> String {
        let name = match quantity {
            Quantity::Zero => return offset.to_string(),
            Quantity::Number(Address { depth, slot }) => {
                &self.block(&lists[..depth]).parts[slot].name
            }
            _ => QUANTITIES.iter().find(|known| known.1 == quantity).map_or("", |known| known.0),
        };
        let factor = if factor == 1 { String::new() } else { format!("{factor}*") };
        let offset = if offset == 0 { String::new() } else { format!("{offset:+}") };
        format!("{factor}{name}{offset}")
    }
}

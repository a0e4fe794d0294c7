//! What the rule files share. Each defines a [`Kind`], which ties a keyword to its functions. When
//! `format/description/build.rs` meets that keyword, it calls the kind's `add` with a [`Target`],
//! through which the rule looks up the names and values on its line and adds itself to the tree.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::samples::{Proposal, Samples};
use crate::canvas::rules::{CellRule, Named, Rules};
use crate::format::description::names::PartPath;
use crate::format::description::words::{LineError, Parsed, not_a_value, subset, value};
use crate::input::tree::{BlockRule, Tree};
use crate::input::value::GRID;
use crate::wording::{printable, with_commas};

/// One rule may name at most this many values, since each is stored separately.
pub(crate) const MOST_LISTED_VALUES: usize = 1000;

pub(crate) struct Kind {
    pub keyword: &'static str,
    /// What should follow the keyword. An error shows it after "expected".
    pub form: &'static str,
    pub topic: Topic,
    /// Reads the words after the keyword, and adds the rule.
    pub add: fn(&mut Target, &[&str]) -> Parsed<()>,
    /// Suggests lines of this kind. It need not check them, since the caller drops any that a sample
    /// breaks.
    pub propose: fn(&Samples) -> Vec<Proposal>,
}

/// Which words say what a line is about. A new line replaces an earlier one that has the same
/// keyword and is about the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// None, so there can be only one such line: `border .` replaces `border #`.
    Whole,
    /// The first: `rising time or equal` replaces `rising time`.
    FirstWord,
    /// Any but the last: `count S 2` replaces `count S 1`, but not `count E 1`.
    AllButLast,
    /// All of them together, so the line replaces only a copy of itself.
    Words,
}

/// For a kind of rule that samples never suggest.
pub(super) fn no_proposals(_: &Samples) -> Vec<Proposal> {
    Vec::new()
}

/// The tree that a rule is added to.
pub(crate) struct Target<'a> {
    pub tree: &'a mut Tree,
    /// The grid that the line is about, if the tree has one.
    pub grid: Option<PartPath>,
    /// How errors name the rule.
    pub name: String,
}

impl<'a> Target<'a> {
    /// `grid` is the name after `in`, if the line has one.
    pub fn new(tree: &'a mut Tree, grid: Option<&str>, line: &str) -> Parsed<Self> {
        let grid = match grid {
            None => tree.main_grid().map(|_| PartPath::in_case(GRID)),
            Some(name) => {
                let path = tree.find(name, |part| part.grid().is_some())?;
                let name = printable(name, 40);
                Some(path.ok_or_else(|| {
                    format!("`{name}` is not the name of a second grid. A list has rules such as `unique {name}`")
                })?)
            }
        };
        Ok(Self { tree, grid, name: format!("the rule `{}`", printable(line, 100)) })
    }

    /// The rules of the grid that the line is about.
    pub fn rules(&mut self) -> Parsed<&mut Rules> {
        let path = self
            .grid
            .as_ref()
            .ok_or(String::from("this rule is about cells, and the input has no `grid`"))?;
        Ok(&mut self.tree.grid_mut(path).rules)
    }

    /// The level of the one value that a word names.
    pub fn level(&mut self, word: &str) -> Parsed<u32> {
        let values = &self.rules()?.values;
        let level = value(word, &values.spelling).and_then(|value| values.level(value));
        level.ok_or_else(|| not_a_value(word))
    }

    /// The levels of all the values that the words name, sorted and without repeats.
    pub fn levels(&mut self, words: &[&str]) -> Parsed<Vec<u32>> {
        let values = &self.rules()?.values;
        let named = subset(words, values)?.into_iter().flatten().take(MOST_LISTED_VALUES + 1);
        let levels: BTreeSet<_> = named.filter_map(|value| values.level(value)).collect();
        if levels.len() > MOST_LISTED_VALUES {
            return Err(LineError::Invalid(format!(
                "a rule may name at most {} values",
                with_commas(MOST_LISTED_VALUES as u64)
            )));
        }
        Ok(levels.into_iter().collect())
    }

    /// Finds the fields that a word names: `k`, a point such as `start`, or several as in `r,c`.
    /// Returns the path to their block (as in `PartPath::lists`), and their slots in that block.
    pub fn fields(&self, word: &str) -> Parsed<(Vec<usize>, Vec<usize>)> {
        let paths =
            word.split(',').map(|name| self.tree.find_field(name)).collect::<Parsed<Vec<_>>>()?;
        let lists = paths[0].lists.clone();
        if paths.iter().any(|path| path.lists != lists) {
            return Err(LineError::Invalid(format!(
                "`{}` names fields of different lists",
                printable(word, 40)
            )));
        }
        let block = self.tree.block(&lists);
        let slots = |path: &PartPath| {
            block.named_point(path.slot).map_or(vec![path.slot], |at| vec![at.row, at.column])
        };
        Ok((lists, paths.iter().flat_map(slots).collect()))
    }

    /// Returns a list and some slots of its records. The name of a list, such as `edges`, gives all
    /// the slots. The names of fields, such as `r,c`, give only theirs.
    pub fn list_and_fields(&self, word: &str) -> Parsed<(PartPath, Vec<usize>)> {
        if let Some(path) = self.tree.find(word, |part| part.list().is_some())? {
            let slots = (0..self.tree.block(&path.lists).list(path.slot).record.width()).collect();
            return Ok((path, slots));
        }
        let (mut lists, slots) = self.fields(word)?;
        let slot = lists.pop().ok_or_else(|| {
            format!("`{}` is neither a list nor a field of a list", printable(word, 40))
        })?;
        Ok((PartPath { lists, slot }, slots))
    }

    pub fn add_cell_rule(&mut self, rule: impl CellRule + 'static) -> Parsed<()> {
        let name = self.name.clone();
        self.rules()?.all.push(Arc::new(Named { name, rule }));
        Ok(())
    }

    /// Adds a rule to the block that `lists` lead to. With no lists, that is the case.
    pub fn add_block_rule(
        &mut self,
        lists: &[usize],
        rule: impl BlockRule + 'static,
    ) -> Parsed<()> {
        self.tree.block_mut(lists).rules.push(Arc::new(Named { name: self.name.clone(), rule }));
        Ok(())
    }
}

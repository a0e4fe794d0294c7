//! What every kind of rule provides, and what it gets to read its line with.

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
    /// What follows the keyword, as an error says it.
    pub form: &'static str,
    pub topic: Topic,
    /// Reads the words after the keyword, and adds the rule.
    pub add: fn(&mut Target, &[&str]) -> Parsed<()>,
    /// The lines that the samples suggest. Those that a sample breaks are dropped afterwards.
    pub propose: fn(&Samples) -> Vec<Proposal>,
}

/// What a line is about. A new line replaces one with the same keyword that is about the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// The whole grid or input, so there can be only one such line.
    Whole,
    FirstWord,
    /// Each of the words before the last.
    AllButLast,
    /// All its words together, so it only replaces itself.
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
                    format!("`{name}` is no second grid. A list has rules such as `unique {name}`")
                })?)
            }
        };
        Ok(Self { tree, grid, name: format!("the rule `{}`", printable(line, 100)) })
    }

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

    /// The levels of all the values that the words name, in order.
    pub fn levels(&mut self, words: &[&str]) -> Parsed<Vec<u32>> {
        let values = &self.rules()?.values;
        let named = subset(words, values)?.into_iter().flatten().take(MOST_LISTED_VALUES + 1);
        let levels: BTreeSet<_> = named.filter_map(|value| values.level(value)).collect();
        if levels.len() > MOST_LISTED_VALUES {
            return Err(LineError::Invalid(format!(
                "expected 1 to {} values",
                with_commas(MOST_LISTED_VALUES as u64)
            )));
        }
        Ok(levels.into_iter().collect())
    }

    /// The fields that a word names: `k`, a point such as `start`, or several together as in `r,c`.
    /// Gives the lists that lead to their block, and their slots.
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

    /// The list that a word names, or whose fields it names, and the slots of the fields that are meant.
    pub fn list_and_fields(&self, word: &str) -> Parsed<(PartPath, Vec<usize>)> {
        if let Some(path) = self.tree.find(word, |part| part.list().is_some())? {
            let slots = (0..self.tree.block(&path.lists).list(path.slot).record.width()).collect();
            return Ok((path, slots));
        }
        let (mut lists, slots) = self.fields(word)?;
        let slot = lists
            .pop()
            .ok_or_else(|| format!("`{}` is no list, and no field of one", printable(word, 40)))?;
        Ok((PartPath { lists, slot }, slots))
    }

    pub fn add_cell_rule(&mut self, rule: impl CellRule + 'static) -> Parsed<()> {
        let name = self.name.clone();
        self.rules()?.all.push(Arc::new(Named { name, rule }));
        Ok(())
    }

    /// `lists` lead to the block whose parts the rule is about.
    pub fn add_block_rule(
        &mut self,
        lists: &[usize],
        rule: impl BlockRule + 'static,
    ) -> Parsed<()> {
        self.tree.block_mut(lists).rules.push(Arc::new(Named { name: self.name.clone(), rule }));
        Ok(())
    }
}

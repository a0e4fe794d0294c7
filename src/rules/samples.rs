//! The user's sample inputs, as the `propose` function of each rule sees them.
//!
//! When `infer/` guesses a description, it asks every kind of rule for [`Proposal`]s. If every
//! sample has `#` all around its edge, for example, `border.rs` proposes `border #`. The proposal's
//! [`Belief`] tells `infer/rules.rs` whether to adopt the line at once, or only after testing it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::canvas::values::Values;
use crate::canvas::{Canvas, FLIP_LEFT_RIGHT, TRANSPOSE};
use crate::format::description::names::PartPath;
use crate::format::description::words::write_value;
use crate::input::tree::{Block, GridPart, Tree};
use crate::input::value::{LAYERS, Value};

/// A grid with up to this many different values is taken to hold kinds of cell, such as floor and
/// wall. With more, its values are taken for amounts, such as heights.
pub(crate) const MOST_KINDS: usize = 12;
/// With up to this many different values, each is taken to have a role, such as a wall or a start.
pub(crate) const MOST_KINDS_WITH_ROLES: usize = 5;

type Records<'a> = Vec<&'a [Value]>;

pub(crate) struct Samples<'a> {
    pub tree: &'a Tree,
    pub cases: &'a [Vec<Value>],
}

/// A line of a description that the samples suggest. The statement may promise it, or the samples
/// may keep it by accident.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proposal {
    pub line: String,
    /// What it says, in words that follow "every sample has".
    pub meaning: String,
    pub belief: Belief,
}

/// How strongly the samples suggest a rule. The strongest belief compares as the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Belief {
    /// Chance would hardly give it, so it is taken for a rule unless a validator says otherwise.
    Evident,
    /// It looks like a promise, as a wall around the grid does.
    Likely,
    /// It is probably an accident of the samples, as their least size is.
    Incidental,
}

impl Proposal {
    pub fn new(belief: Belief, line: String, meaning: String) -> Self {
        Self { line, meaning, belief }
    }
}

/// One grid of the description, such as the main grid, with its contents in all the samples.
pub(crate) struct SampleGrids<'a> {
    pub path: PartPath,
    pub grid_part: &'a GridPart,
    /// Its contents in each sample case, without empty grids and repeats. The cells are values,
    /// not levels.
    pub grids: Vec<&'a Canvas<i64>>,
    /// The values that occur, the commonest first.
    pub present: Vec<i64>,
    /// Its name, unless it is the main grid.
    name: Option<&'a str>,
    pub has_layers: bool,
}

impl<'a> Samples<'a> {
    /// Each grid of the description that has cells in some sample. The main grid comes first.
    pub fn grids(&self) -> Vec<SampleGrids<'a>> {
        let seen = |path: PartPath| {
            let part = self.tree.part(&path);
            let grid_part = part.grid()?;
            let all =
                self.records(&path.lists).into_iter().filter_map(|values| values[path.slot].grid());
            // A grid that comes again is no further evidence for a rule.
            let mut earlier = BTreeSet::new();
            let grids: Vec<_> =
                all.filter(|&grid| !grid.cells.is_empty() && earlier.insert(grid)).collect();
            let present = commonest_first(grids.iter().flat_map(|grid| &grid.cells).copied());
            let has_layers = grid_part.layers.is_some()
                && self.cases.iter().any(|case| case[LAYERS].amount() > 1);
            let name = (!part.is_hidden).then_some(part.name.as_str());
            (!grids.is_empty()).then_some(SampleGrids {
                path,
                grid_part,
                grids,
                present,
                name,
                has_layers,
            })
        };
        self.tree.paths().into_iter().filter_map(seen).collect()
    }

    /// Calls a rule's `propose` for each grid that has more than one value in the samples.
    pub(super) fn of_grids<P: IntoIterator<Item = Proposal>>(
        &self,
        propose: fn(&SampleGrids) -> P,
    ) -> Vec<Proposal> {
        self.grids().iter().filter(|seen| seen.present.len() > 1).flat_map(propose).collect()
    }

    /// All records of the block that these lists lead to.
    pub fn records(&self, lists: &[usize]) -> Vec<&'a [Value]> {
        self.cases.iter().flat_map(|case| self.tree.records(case, lists)).collect()
    }

    /// The values of one field, in all records that have it.
    pub fn numbers(&self, path: &PartPath) -> Vec<i64> {
        let values = self.records(&path.lists).into_iter().map(|values| &values[path.slot]);
        values.filter(|value| **value != Value::Unset).map(Value::number).collect()
    }

    /// For each list of the tree: its path, the block of its records, and the records of each
    /// sample.
    pub(super) fn lists(&self) -> Vec<(PartPath, &'a Block, Vec<Records<'a>>)> {
        let seen = |path: PartPath| {
            let list = self.tree.part(&path).list()?;
            let owners = self.records(&path.lists).into_iter();
            let all = owners.map(|values| list.records(&values[path.slot]).collect()).collect();
            Some((path, &list.record, all))
        };
        self.tree.paths().into_iter().filter_map(seen).collect()
    }
}

impl SampleGrids<'_> {
    /// Makes a proposal about this grid. For a second grid, it puts `in NAME` before the line.
    pub fn propose(&self, belief: Belief, line: String, meaning: String) -> Proposal {
        match self.name {
            Some(name) => Proposal::new(
                belief,
                format!("in {name} {line}"),
                format!("{meaning}, in `{name}`"),
            ),
            None => Proposal::new(belief, line, meaning),
        }
    }

    pub fn values(&self) -> &Values {
        &self.grid_part.rules.values
    }

    /// A value as a description writes it, and as a message quotes it.
    pub fn spell(&self, value: i64) -> (String, String) {
        (write_value(value, &self.values().spelling), self.values().spell(value))
    }

    /// Whether the values are few enough to be kinds of cell, and not amounts.
    pub fn has_kinds(&self) -> bool {
        self.present.len() <= MOST_KINDS
    }

    pub fn top_left(&self) -> i64 {
        self.grids[0].cells[0]
    }

    pub fn has_border(&self) -> bool {
        let is_walled = |grid: &&Canvas<i64>| {
            (0..grid.cells.len()).all(|at| {
                !is_at_edge(grid.size(), grid.point(at)) || grid.cells[at] == self.top_left()
            })
        };
        !self.has_layers && self.grids.iter().all(is_walled)
    }

    pub fn is_symmetric(&self) -> bool {
        !self.has_layers && self.grids.iter().all(|&grid| grid.symmetry(TRANSPOSE) == *grid)
    }

    pub fn has_one_diagonal_value(&self) -> bool {
        let has_it = |grid: &&Canvas<i64>| {
            grid.height == grid.width
                && grid.cells.iter().step_by(grid.width + 1).all(|&cell| cell == self.top_left())
        };
        !self.has_layers && self.grids.iter().all(has_it)
    }

    /// Whether the grid is clearly the matrix of a graph: it has one value along the diagonal, and
    /// is either symmetric or has that value nowhere else. A map can look like that too, but is then
    /// usually its own left-right mirror image, so some sample must not be.
    pub fn is_evident_matrix(&self) -> bool {
        const LEAST_SIDE: usize = 4;
        let is_only_on_diagonal =
            self.grids.iter().all(|grid| grid.count(self.top_left()) == grid.width);
        self.has_one_diagonal_value()
            && !self.has_border()
            && (self.is_symmetric() || is_only_on_diagonal)
            && self
                .grids
                .iter()
                .any(|&grid| grid.width >= LEAST_SIDE && grid.symmetry(FLIP_LEFT_RIGHT) != *grid)
    }

    /// How often a value occurs in the grid that has the fewest, and in the one that has the most.
    pub fn occurrences(&self, value: i64) -> RangeInclusive<usize> {
        span(self.grids.iter().map(|grid| grid.count(value)))
    }
}

pub(super) fn is_at_edge((height, width): (usize, usize), (row, column): (usize, usize)) -> bool {
    row == 0 || column == 0 || row + 1 == height || column + 1 == width
}

/// The different values, from the commonest to the rarest.
pub(crate) fn commonest_first<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    let mut values: Vec<_> = counts.keys().copied().collect();
    values.sort_by_key(|value| Reverse(counts[value]));
    values
}

/// From the least of these to the greatest.
pub(crate) fn span<T: Ord + Copy + Default>(all: impl Iterator<Item = T>) -> RangeInclusive<T> {
    let widen = |(least, most): (T, T), (one, _)| (least.min(one), most.max(one));
    let (least, most) = all.map(|one| (one, one)).reduce(widen).unwrap_or_default();
    least..=most
}

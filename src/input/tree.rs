//! [`Tree`]: the parsed form of a description. It says what an input may hold and how that is laid
//! out. `format/description/` builds it, and `value.rs` has the data of an actual case.
//!
//! An input is some cases, and a case is a [`Block`] of named parts. A part is a *field* (one
//! number, letter or word), a grid, or a list whose records are blocks again. The *main grid* is
//! the one that the `cells` line describes. `input rows columns K / grid / #moves / moves` gives
//! these parts:
//!
//! ```text
//! slot  0     1        2        3     4  5       6
//! name  rows  columns  #layers  grid  K  #moves  moves
//! ```
//!
//! The first three slots are the main grid's sizes, whether the input states them or not.
//!
//! A field that gives a grid's side or a list's length, such as `#moves`, is a *dimension*. Two
//! parts that share a dimension grow and shrink together.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::bounds::{Bound, Limits};
use super::value::{Address, GRID, Scope, Value, ValueRanges};
use crate::canvas::Size;
use crate::canvas::rules::{Named, Rules};
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::engine::entropy::Entropy;

/// A list has at most this many records. Judges seldom allow more, and each takes memory.
pub(crate) const MOST_RECORDS: usize = 1_000_000;
pub(crate) const MOST_CASES: usize = 100_000;

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub cases: Cases,
    pub case: Block,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cases {
    pub count: RangeInclusive<u64>,
    /// Whether the input starts with the number of cases.
    pub is_counted: bool,
    pub framing: Framing,
}

/// What stands between the cases of an input or the records of a list, and after them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Framing {
    pub has_blank_lines: bool,
    /// The words of a line that marks the end.
    pub last_line: Option<Vec<String>>,
}

/// A case, or a record of a list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    /// A part's index here is its *slot*. Fields come before lists and grids, except for the main
    /// grid. A field's limits may name only earlier fields.
    pub parts: Vec<Part>,
    pub points: Vec<PointFields>,
    /// They are repaired in this order.
    pub rules: Vec<Arc<Named<dyn BlockRule>>>,
    /// There is one layout for each kind of record. If there are several, the field in slot 0 says
    /// which kind a record is.
    pub layouts: Vec<Layout>,
    /// For the arguments of a function, how each line of the layout is written. Otherwise empty.
    pub notations: Vec<Notation>,
}

/// How an argument or a record is written as JSON. `[["grid"]]` has two brackets, and is quoted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    /// How deeply its lists are nested.
    pub brackets: usize,
    /// Whether the innermost values are strings. In `["grid"]`, each string is a whole row.
    pub is_quoted: bool,
}

/// What stands on each line. A line with no items is blank. A grid or a list of records is the only
/// item of its line, and takes as many lines as it needs.
pub(crate) type Layout = Vec<Vec<Item>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// A part, by its slot.
    Part(usize),
    Literal(String),
    /// The number of the case, from 1.
    CaseNumber,
    /// How many cells of the main grid are listed, in [`Style::Listed`].
    ListedCount,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub name: String,
    pub node: Node,
    /// Whether solvers and drawings get no named value for this part. That is so for the main grid,
    /// which they get separately, and for a field that only repeats a grid's side or a list's
    /// length.
    pub is_hidden: bool,
    /// A list may have several kinds of record. Bit `k` is set if those of kind `k` have this part.
    pub kinds: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Field(Field),
    Grid(Box<GridPart>),
    List(List),
}

/// A number, a letter or a word.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub spelling: Spelling,
    /// The values that the field may take. If `None`, it takes any number within all of `ranges`.
    pub choices: Option<Values>,
    pub ranges: Vec<Limits>,
    pub role: Role,
}

/// Whether a field is a dimension, and of what. Of several roles, a field gets the one that is
/// listed last here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Not a dimension.
    Plain,
    /// The length of a list, or a number such as `N` where records hold indices in `1..N`.
    Length,
    /// A side of a grid other than the main one.
    Side,
    /// The rows, columns or layers of the main grid. The grid's size is chosen, and the field
    /// follows.
    MainSide,
}

/// Says that two fields are the row and the column of a cell of the main grid.
#[derive(Clone, Debug)]
pub(crate) struct PointFields {
    pub row: usize,
    pub column: usize,
    /// The number of the first row and the first column, such as 0 or 1.
    pub origin: i64,
    /// The values that the cell may have. If this is empty, it may have any.
    pub on: ValueRanges,
    /// Whether the two fields share one name, such as `start`.
    pub is_named: bool,
}

/// A grid. It is a leaf of the tree because, unlike a list, it holds no further parts.
#[derive(Clone, Debug)]
pub(crate) struct GridPart {
    pub rows: Bound,
    pub columns: Bound,
    /// Only the main grid may have layers.
    pub layers: Option<Bound>,
    /// The rules on its cells. For the main grid, they also limit the rows and columns of a layer.
    /// Another grid gets its size from `rows` and `columns` alone.
    pub rules: Rules,
    /// A limit on the cells' values that depends on the case, such as the `K` of
    /// `cells spaced 1..K`.
    pub greatest: Option<Bound>,
    pub style: Style,
    pub has_blank_lines_between_layers: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub length: Bound,
    pub record: Block,
    /// Set if the list is a *word*: a list of single fields on one line, such as `UUDL` or `3 1 2`.
    pub word: Option<Style>,
    pub framing: Framing,
}

/// How a row of cells is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Packed,
    Spaced,
    /// The cells are 0 or 1, and only the coordinates of the ones are given, a line each.
    Listed {
        is_column_first: bool,
        origin: i64,
        /// Whether the lines come in any order, and not row by row.
        is_shuffled: bool,
    },
}

/// A rule between the parts of a case or of a record. Each is in a file of [`crate::rules`].
pub(crate) trait BlockRule: Debug + Send + Sync + RefUnwindSafe {
    fn holds(&self, block: &Block, values: &[Value], scope: &Scope) -> bool;

    /// Changes a few values to make the rule hold, if possible. The caller then restores all
    /// limits.
    fn repair(&self, block: &Block, values: &mut [Value], scope: &Scope, entropy: &mut dyn Entropy);

    /// Whether these cases, which each keep the rule, may share an input. The rule `total`
    /// refuses them if their sum is too large.
    fn allows_together(&self, _cases: &[&[Value]]) -> bool {
        true
    }
}

impl Tree {
    /// The grid that shapes are drawn on and that points lie on. It is the only hidden grid.
    pub fn main_grid(&self) -> Option<&GridPart> {
        self.case.parts.get(GRID).filter(|part| part.is_hidden)?.grid()
    }

    /// Whether a case is the arguments of a function, and not lines for standard input.
    pub fn has_arguments(&self) -> bool {
        !self.case.notations.is_empty()
    }

    /// Whether each case states its own number, as on the SW Expert Academy (SWEA) judge.
    #[cfg(feature = "infer")]
    pub fn has_numbered_cases(&self) -> bool {
        self.case.items().any(|item| *item == Item::CaseNumber)
    }

    /// Whether a case is the rows of one grid, and nothing else.
    pub fn is_bare(&self) -> bool {
        self.case.parts.len() == GRID + 1
            && self.main_grid().is_some_and(|main| main.layers.is_none())
    }
}

impl Block {
    /// The number of parts, and so of values in one case or record.
    pub fn width(&self) -> usize {
        self.parts.len()
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.name == name)
    }

    pub fn field(&self, slot: usize) -> &Field {
        self.parts[slot].field().expect("the slot holds a field")
    }

    pub fn list(&self, slot: usize) -> &List {
        self.parts[slot].list().expect("the slot holds a list")
    }

    /// Which kind of record these values are, as an index into `layouts`.
    pub fn kind(&self, values: &[Value]) -> usize {
        match &self.parts[0].node {
            Node::Field(Field { choices: Some(kinds), .. }) if self.layouts.len() > 1 => {
                kinds.nearest_level(values[0].number()) as usize
            }
            _ => 0,
        }
    }

    /// Whether the record is of a kind that has the part in this slot.
    pub fn has(&self, slot: usize, values: &[Value]) -> bool {
        self.layouts.len() == 1 || self.parts[slot].kinds >> self.kind(values) & 1 == 1
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.layouts.iter().flatten().flatten()
    }

    /// Whether the part in this slot is written in the input. Otherwise the parser has to work it
    /// out.
    pub fn is_written(&self, slot: usize) -> bool {
        self.items().any(|item| *item == Item::Part(slot))
    }

    /// The point that a field is a coordinate of, if both its coordinates share one name.
    pub fn named_point(&self, slot: usize) -> Option<&PointFields> {
        let has_slot = |point: &&PointFields| [point.row, point.column].contains(&slot);
        self.points.iter().filter(|point| point.is_named).find(has_slot)
    }

    /// Sets the field that `bound` names so that the bound equals `amount`: for `N-1` and 4, `N`
    /// becomes 5. `depth` is how deeply this block is nested in lists. A field of another block or
    /// a side of the main grid is left alone.
    pub fn set_dimension(&self, values: &mut [Value], depth: usize, bound: Bound, amount: usize) {
        if let Some(Address { slot, .. }) = bound.dimension().filter(|at| at.depth == depth)
            && self.field(slot).role != Role::MainSide
        {
            values[slot] = Value::Number((amount as i64).saturating_sub(bound.offset));
        }
    }
}

impl Item {
    pub fn slot(&self) -> Option<usize> {
        if let &Self::Part(slot) = self { Some(slot) } else { None }
    }
}

impl Part {
    pub fn new(name: &str, node: Node) -> Self {
        Self { name: name.into(), node, is_hidden: false, kinds: u64::MAX }
    }

    pub fn field(&self) -> Option<&Field> {
        if let Node::Field(field) = &self.node { Some(field) } else { None }
    }

    pub fn grid(&self) -> Option<&GridPart> {
        if let Node::Grid(grid_part) = &self.node { Some(grid_part) } else { None }
    }

    pub fn list(&self) -> Option<&List> {
        if let Node::List(list) = &self.node { Some(list) } else { None }
    }

    /// Whether the part takes lines of its own, as a grid or a list of records does.
    pub fn is_multiline(&self) -> bool {
        self.grid().is_some() || self.list().is_some_and(|list| list.word.is_none())
    }
}

impl Field {
    pub fn number(ranges: Vec<Limits>) -> Self {
        Self { spelling: Spelling::INTEGER, choices: None, ranges, role: Role::Plain }
    }

    pub fn one_of(choices: Values) -> Self {
        let spelling = choices.spelling.clone();
        Self { spelling, choices: Some(choices), ranges: Vec::new(), role: Role::Plain }
    }
}

impl GridPart {
    /// The size of one layer.
    pub fn size(&self, values: &[Value], scope: &Scope) -> Size {
        (self.rows.amount(values, scope), self.columns.amount(values, scope))
    }

    /// The number of layers in this case.
    pub fn depth(&self, values: &[Value], scope: &Scope) -> usize {
        self.layers.map_or(1, |layers| layers.amount(values, scope).max(1))
    }

    /// The grid's rules, with its values limited by `greatest` as it is in this case.
    pub fn capped_rules(&self, values: &[Value], scope: &Scope) -> Cow<'_, Rules> {
        let mut rules = Cow::Borrowed(&self.rules);
        if let Some(greatest) = self.greatest {
            rules.to_mut().values.cap(greatest.value(values, scope));
        }
        rules
    }

    /// The rules for a canvas that holds all the layers, at the size that they have in this case.
    pub fn sized_rules(&self, values: &[Value], scope: &Scope) -> Cow<'_, Rules> {
        let rules = self.capped_rules(values, scope);
        let size = self.size(values, scope);
        // Most grids need no copy of their rules, which would slow a fuzzer.
        if self.layers.is_none() && rules.fit(size) == size {
            return rules;
        }
        Cow::Owned(rules.exactly(size, self.depth(values, scope)))
    }

    /// The rules that decide a layer's size. With layers, the counts lose their lower limits, because
    /// a required value may lie on another layer.
    pub fn layer_rules(&self) -> Cow<'_, Rules> {
        let mut rules = Cow::Borrowed(&self.rules);
        if self.layers.is_some() {
            let counts = &mut rules.to_mut().counts;
            counts.iter_mut().for_each(|count| count.times = 0..=*count.times.end());
        }
        rules
    }
}

impl List {
    /// Splits a list's values into its records.
    pub fn records<'a>(&self, list: &'a Value) -> std::slice::Chunks<'a, Value> {
        list.list().chunks(self.record.width())
    }

    /// The one field of a word's records.
    pub fn letter(&self) -> &Field {
        self.record.field(0)
    }
}

//! The data of [`Grids`], and how a grid is checked against its rules. The public methods that build
//! one are in `builder.rs` and `extras_builder.rs`.
//!
//! Most rules are lines of a description, and the `Tree` that is parsed from it enforces them. Only
//! Rust code can add *repairs* (`repaired_by`), *filters* (`such_that`) and examples, so those are
//! kept and applied here.

use std::fmt::{self, Debug, Display, Formatter};
use std::str::FromStr;
use std::sync::Arc;

use super::cells::Grid;
use crate::canvas::rules::Named;
use crate::engine::guard::call_rule;
use crate::format::description::Description;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::input::tree::{Item, Tree};
use crate::input::value::{COLUMNS, GRID, ROWS, Value};

pub(super) type Filter = Named<dyn Fn(&Grid) -> bool + Send + Sync>;
pub(super) type Repair = Named<dyn Fn(&Grid) -> Grid + Send + Sync>;

/// The inputs that a problem allows: a grid, and what comes with it. From this alone they are
/// generated in many shapes, mutated, shrunk and drawn, and every one obeys every rule.
///
/// ```
/// use gridfuzz::Grids;
///
/// let mazes = Grids::of(".#SE").rows(1..=100).columns(1..=100).count('S', 1..=1).count('E', 1..=1);
/// let heights = Grids::numbers(0..=1000).square(2..=50);
/// let robots = Grids::of(".#").with_point("start", '.').with_word("moves", "UDLR", 0..=100);
/// let parsed: Grids = "input side K / grid\ncells packed . #\nsize 2..30\nnumber K 0..10".parse()?;
/// # Ok::<(), gridfuzz::DescriptionError>(())
/// ```
///
/// It prints as the description that parses back to it.
///
/// A side is 1 to 30 unless it is set, and a grid has at most 4,000,000 cells. Each method panics
/// at once on a rule that makes no sense, and [`Suite::grid`](crate::Suite::grid) on rules that
/// contradict one another.
#[derive(Clone)]
#[must_use]
pub struct Grids {
    pub(super) description: Description,
    pub(crate) tree: Arc<Tree>,
    /// Whether the user has written the `input` line. Otherwise the builder writes it.
    pub(super) has_layout: bool,
    /// A tree whose text is only the grid's rows, with no line for the size. A grid with no extras is
    /// saved in that form (see `text.rs`). It is `None` if the user wrote the layout, or there is no
    /// grid.
    pub(super) bare: Option<Arc<Tree>>,
    /// Pairs of (word in the description, name in Rust), for extras whose names a description cannot
    /// hold. An extra called `max cost` is written `max_cost` there.
    pub(super) names: Vec<(String, String)>,
    pub(super) repairs: Vec<Arc<Repair>>,
    pub(super) filters: Vec<Arc<Filter>>,
    pub(super) examples: Vec<Grid>,
}

impl Grids {
    pub(super) fn new(
        description: Description,
        has_layout: bool,
    ) -> Result<Self, DescriptionError> {
        // This tree is only a placeholder, which `described_by` replaces.
        let tree = Arc::new(description.unchecked_tree()?);
        let grids = Self {
            description: description.clone(),
            tree,
            has_layout,
            bare: None,
            names: Vec::new(),
            repairs: Vec::new(),
            filters: Vec::new(),
            examples: Vec::new(),
        };
        grids.described_by(description)
    }

    /// Replaces the description and rebuilds the trees. The repairs, filters and examples are kept.
    pub(super) fn described_by(self, description: Description) -> Result<Self, DescriptionError> {
        let mut tree = description.unchecked_tree()?;
        for part in &mut tree.case.parts {
            if let Some((_, name)) = self.names.iter().find(|(word, _)| *word == part.name) {
                part.name.clone_from(name);
            }
        }
        let bare = (!self.has_layout && tree.main_grid().is_some()).then(|| {
            // Keep only the size and the grid, write only the rows, and accept any size.
            let mut bare = tree.clone();
            bare.case.parts.truncate(GRID + 1);
            bare.case.layouts = vec![vec![vec![Item::Part(GRID)]]];
            for side in [ROWS, COLUMNS] {
                bare.field_mut(&PartPath::in_case(side)).ranges.clear();
            }
            bare.grid_mut(&PartPath::in_case(GRID)).layers = None;
            Arc::new(bare)
        });
        Ok(Self { description, tree: Arc::new(tree), bare, ..self })
    }

    /// Finds the contradictions among the rules that show without a search.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.tree.check()?;
        for (number, example) in (1..).zip(&self.examples) {
            if let Some(rule) = self.broken_by(example) {
                return Err(format!("example {number} breaks {rule}"));
            }
        }
        Ok(())
    }

    /// The name of the first rule that the grid breaks.
    pub(super) fn broken_by(&self, grid: &Grid) -> Option<String> {
        let case = match grid.to_case(&self.tree) {
            Ok(case) => case,
            Err(rule) => return Some(rule),
        };
        self.tree.broken_by(&case).or_else(|| {
            if self.repairs.is_empty() && self.filters.is_empty() {
                return None;
            }
            let grid = Grid::of_case(&self.tree, case);
            let repair =
                self.repairs.iter().find(|repair| self.repaired_by_one(repair, &grid) != grid);
            let changed = repair.map(|repair| format!("{}, which would change it", repair.name));
            changed.or_else(|| self.failed_filter(&grid))
        })
    }

    /// Turns a case that keeps the tree's rules into a `Grid`, and applies the user's repairs and
    /// filters. An error names the rule that is broken. Panics if a repair changes an already
    /// repaired grid.
    pub(super) fn finish(&self, case: Vec<Value>) -> Result<Grid, String> {
        let mut grid = Grid::of_case(&self.tree, case);
        for repair in &self.repairs {
            grid = self.repaired_by_one(repair, &grid);
            let broken =
                grid.to_case(&self.tree).map_or_else(Some, |case| self.tree.broken_by(&case));
            if let Some(rule) = broken {
                return Err(format!("{rule}, after {}", repair.name));
            }
        }
        for repair in &self.repairs {
            let again = self.repaired_by_one(repair, &grid);
            assert!(
                again == grid,
                "{} must leave a legal grid as it is, but it changed this one, which had been \
                 repaired:{grid:?}into:{again:?}",
                repair.name
            );
        }
        self.failed_filter(&grid).map_or(Ok(grid), Err)
    }

    /// Gives a grid that the user built the form of a generated one, with its extras in the tree's
    /// order, so that equal grids compare equal. A grid with the wrong extras is returned as it is.
    pub(super) fn normalize(&self, grid: Grid) -> Grid {
        grid.to_case(&self.tree).map_or(grid, |case| Grid::of_case(&self.tree, case))
    }

    fn repaired_by_one(&self, repair: &Repair, grid: &Grid) -> Grid {
        self.normalize(call_rule(&repair.name, grid, &repair.rule).with_missing_extras_of(grid))
    }

    fn failed_filter(&self, grid: &Grid) -> Option<String> {
        let failed =
            self.filters.iter().find(|filter| !call_rule(&filter.name, grid, &filter.rule));
        failed.map(|filter| filter.name.clone())
    }
}

impl FromStr for Grids {
    type Err = DescriptionError;

    fn from_str(text: &str) -> Result<Self, DescriptionError> {
        let grids = Self::new(text.parse()?, true)?;
        grids.check().map_err(DescriptionError::overall)?;
        Ok(grids)
    }
}

/// The description that parses back to these grids. A rule from [`Grids::such_that`] or
/// [`Grids::repaired_by`] has no words there, so it is only named, in a comment.
impl Display for Grids {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", self.description)?;
        let repairs = self.repairs.iter().map(|repair| &repair.name);
        let mut names = repairs.chain(self.filters.iter().map(|filter| &filter.name));
        names.try_for_each(|name| writeln!(f, "// and {name}"))
    }
}

/// As [`Display`].
impl Debug for Grids {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

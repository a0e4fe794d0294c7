//! Lists and applies the single changes that might make a failing case simpler, such as dropping
//! records, cropping the main grid or lowering a number. `shrink/mod.rs` calls [`SplitCase::edits`] to
//! list those of one pass, and [`SplitCase::edited`] to apply one and repair the result.

use crate::canvas::shrink;
use crate::canvas::step::{self, Step};
use crate::canvas::{Band, Canvas};
use crate::engine::entropy::Entropy;
use crate::engine::shrink::halvings;
use crate::input::bounds::Quantity;
use crate::input::tree::{GridPart, Part, Role, Tree};
use crate::input::value::{Address, COLUMNS, GRID, LAYERS, ROWS, Scope, Value, set_size, size_of};
use crate::input::visit::Site;

/// A list's records are simplified one by one only once it has at most this many. In a longer list
/// that would take too many tries, so a field is lowered in all records at once.
const MOST_RECORDS_ONE_BY_ONE: usize = 64;
/// The most runs of rows or records that one pass offers to drop from one dimension.
const MOST_DROPS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Drops layers, records, and the rows and columns of grids other than the main one.
    Drop,
    /// A pass from `canvas/shrink.rs`, on the main grid.
    Main(shrink::Pass),
    /// A pass from `canvas/shrink.rs`, on each of the other grids.
    OtherGrids(shrink::Pass),
    LowerFields,
}

/// One change that may make a case simpler. `path` leads to a [`Site`], which is the case or one of
/// its lists, and `index` is the position of a value there.
pub(super) enum Edit {
    /// Removes a range of rows, columns, layers or records. `index` is the field that counts them.
    Drop {
        path: Vec<usize>,
        index: usize,
        band: Band,
    },
    /// A step that every layer of the main grid takes.
    EachLayer(Step),
    /// A step on all layers as one tall canvas. It only changes values, and moves no cell.
    Stack(Step),
    OtherGrid {
        path: Vec<usize>,
        index: usize,
        step: Step,
    },
    /// Moves fields toward 0, or toward their plainest choice.
    Lower {
        path: Vec<usize>,
        indices: Vec<usize>,
        by: u64,
    },
}

/// A case that is being shrunk, split into its main grid (as levels) and the rest of its values.
pub(super) struct SplitCase<'a> {
    pub tree: &'a Tree,
    pub rest: Vec<Value>,
    pub canvas: Canvas,
}

impl<'a> SplitCase<'a> {
    pub fn new(tree: &'a Tree, mut case: Vec<Value>) -> Self {
        Self { tree, canvas: tree.take_canvas(&mut case), rest: case }
    }

    /// The whole case, with this canvas as its main grid. It is not fitted.
    fn joined(&self, canvas: &Canvas) -> Vec<Value> {
        let mut case = self.rest.clone();
        if let Some(main) = self.tree.main_grid() {
            case[GRID] = main.rules.values.values_of(canvas).into();
        }
        case
    }

    /// The description of the main grid, unless there is none or it has no cells.
    pub fn main_grid(&self) -> Option<&'a GridPart> {
        if self.canvas.cells.is_empty() { None } else { self.tree.main_grid() }
    }

    pub fn depth(&self) -> usize {
        self.rest[LAYERS].amount().max(1)
    }

    pub fn edits(&self, pass: Pass) -> Vec<Edit> {
        let sites = || self.tree.sites(&self.rest, MOST_RECORDS_ONE_BY_ONE);
        match (pass, self.main_grid()) {
            (Pass::Drop, _) => sites().iter().flat_map(|site| self.drops(site)).collect(),
            (Pass::Main(pass), Some(main)) if main.layers.is_none() => {
                let steps = shrink::steps(&main.rules, &self.canvas, pass);
                steps.into_iter().map(Edit::EachLayer).collect()
            }
            (Pass::Main(pass), Some(main)) => {
                // Values may change in any one layer, but cells must move alike in all layers.
                let rules = main.sized_rules(&self.rest, &Scope::of_case());
                let in_place = shrink::steps(&rules, &self.canvas, pass).into_iter();
                let layer = self.canvas.cropped((0, 0), size_of(&self.rest));
                let moving = shrink::steps(&main.layer_rules(), &layer, pass).into_iter();
                let moving = moving.filter(|step| !step.is_in_place()).map(Edit::EachLayer);
                in_place.filter(Step::is_in_place).map(Edit::Stack).chain(moving).collect()
            }
            (Pass::OtherGrids(pass), _) => {
                sites().iter().flat_map(|site| steps(site, pass)).collect()
            }
            (Pass::LowerFields, _) => sites().iter().flat_map(lowerings).collect(),
            (Pass::Main(_), None) => Vec::new(),
        }
    }

    /// Lists the ranges to drop from each dimension of a site, the longest first.
    fn drops(&self, site: &Site) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, part, value) in parts_of_first_records(site) {
            let Some(field) = part.field().filter(|field| field.role != Role::Plain) else {
                continue;
            };
            let count = value.amount();
            let least = field.constant_limits().0.max(0) as usize;
            let edit = |band| Edit::Drop { path: site.path.clone(), index, band };
            // The canvas passes remove the main grid's rows and columns, but always leave one. So
            // only the step to an empty grid is offered here.
            if field.role == Role::MainSide && index != LAYERS && self.main_grid().is_some() {
                edits.extend((least == 0).then(|| edit(0..count)));
                continue;
            }
            let runs = halvings(count.saturating_sub(least)).flat_map(|length| {
                let starts = (0..count - length).step_by(length).chain([count - length]);
                starts.map(move |start| start..start + length)
            });
            edits.extend(runs.take(MOST_DROPS).map(edit));
            // Also try adjacent pairs, since two moves that undo each other can only go together.
            if count >= least + 2 {
                let starts = (0..count - 1).take(MOST_RECORDS_ONE_BY_ONE);
                edits.extend(starts.map(|at| edit(at..at + 2)));
            }
        }
        edits
    }

    /// Applies an edit and repairs the case. Returns `None` if the repair fails.
    pub fn edited(&self, edit: &Edit, entropy: &mut dyn Entropy) -> Option<Vec<Value>> {
        let tree = self.tree;
        let (case, canvas) = match edit {
            Edit::EachLayer(Step::Symmetry(symmetry)) if !tree.is_bare() => {
                (tree.turned(self.joined(&self.canvas), *symmetry), None)
            }
            Edit::EachLayer(step) => {
                let (case, canvas) = self.step_each_layer(step)?;
                (case, Some(canvas))
            }
            Edit::Stack(step) => {
                let rules = self.main_grid()?.sized_rules(&self.rest, &Scope::of_case());
                (self.rest.clone(), Some(step::apply(&rules, &self.canvas, step)))
            }
            Edit::Drop { path, index, band } => {
                let mut case = self.joined(&self.canvas);
                let (block, values) = tree.locate(&mut case, path);
                let slot = index % block.width();
                let record = &mut values[index - slot..][..block.width()];
                let kept = [0..band.start, band.end..record[slot].amount()];
                block.keep(record, path.len(), &[(Address { depth: path.len(), slot }, &kept)]);
                (case, None)
            }
            Edit::OtherGrid { path, index, step } => {
                let mut case = self.rest.clone();
                let (block, values) = tree.locate(&mut case, path);
                let grid_part = block.parts[index % block.width()].grid()?;
                let canvas =
                    step::apply(&grid_part.rules, &grid_part.levels_of(&values[*index]), step);
                values[*index] = grid_part.rules.values.values_of(&canvas).into();
                (case, tree.main_grid().map(|_| self.canvas.clone()))
            }
            Edit::Lower { path, indices, by } => {
                let mut case = self.rest.clone();
                let (block, values) = tree.locate(&mut case, path);
                for &index in indices {
                    let field = block.field(index % block.width());
                    let old = field.encode(&values[index]);
                    let new = match old {
                        ..0 => old.saturating_add_unsigned(*by).min(0),
                        _ => old.saturating_sub_unsigned(*by).max(0),
                    };
                    values[index] = field.decode(new);
                }
                (case, tree.main_grid().map(|_| self.canvas.clone()))
            }
        };
        match canvas {
            Some(canvas) => tree.fit_around(case, canvas, entropy).ok(),
            None => tree.fit(case, entropy).ok(),
        }
    }

    /// Applies a step to every layer, and returns the rest of the case and the new canvas. When
    /// cells move, the points and the other grids move with them.
    fn step_each_layer(&self, step: &Step) -> Option<(Vec<Value>, Canvas)> {
        let rules = self.main_grid()?.layer_rules();
        let canvas = self.canvas.map_layers(self.depth(), |layer| step::apply(&rules, layer, step));
        let mut case = self.rest.clone();
        if let Some([rows, columns]) = step.kept(size_of(&case)) {
            let sides = [ROWS, COLUMNS].map(Address::in_case);
            self.tree.case.keep(&mut case, 0, &[(sides[0], &rows), (sides[1], &columns)]);
        } else if matches!(step, Step::Redraw(..)) {
            // The fault may need a large total. So give the smaller grid the longest walk between
            // its points, and the highest costs in the other grids.
            set_size(&mut case, (canvas.height / self.depth(), canvas.width), self.depth());
            self.tree.spread_points(&canvas, &mut case);
            for (part, value) in self.tree.case.parts.iter().zip(&mut case) {
                if let (Some(grid_part), Value::Grid(grid)) = (part.grid(), value) {
                    let level = |&value: &i64| grid_part.rules.values.nearest_level(value);
                    let highest = grid.cells.iter().copied().max_by_key(level).unwrap_or(0);
                    grid.cells.fill(highest);
                }
            }
        }
        Some((case, canvas))
    }
}

/// Lists `(index, part, value)` for each value of a site's first records.
fn parts_of_first_records<'a>(
    site: &Site<'a>,
) -> impl Iterator<Item = (usize, &'a Part, &'a Value)> {
    let parts = site.block.parts.iter().cycle().zip(site.values).enumerate();
    let parts = parts.take(MOST_RECORDS_ONE_BY_ONE * site.block.width());
    parts.map(|(index, (part, value))| (index, part, value))
}

/// The steps of one pass on each grid of a site.
fn steps(site: &Site, pass: shrink::Pass) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, part, value) in parts_of_first_records(site) {
        if let (Some(grid_part), Some(grid)) = (part.grid(), value.grid())
            && !grid.cells.is_empty()
        {
            let steps =
                shrink::steps(&grid_part.rules, &grid_part.levels_of(value), pass).into_iter();
            edits.extend(steps.map(|step| Edit::OtherGrid {
                path: site.path.clone(),
                index,
                step,
            }));
        }
    }
    edits
}

/// Lists the ways to move fields toward 0: each field in all records at once, then each value alone,
/// and each value together with the earlier field that is its lower limit.
fn lowerings(&Site { block, ref path, values }: &Site) -> Vec<Edit> {
    let width = block.width();
    let fields = || block.fields().filter(|&(slot, _)| !block.parts[slot].is_hidden);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    if values.len() > width {
        groups.extend(fields().map(|(slot, _)| (slot..values.len()).step_by(width).collect()));
    }
    if values.len() <= MOST_RECORDS_ONE_BY_ONE * width {
        for start in (0..values.len()).step_by(width) {
            for (slot, field) in fields() {
                groups.push(vec![start + slot]);
                for limits in &field.ranges {
                    if let Quantity::Number(earlier) = limits.least.quantity
                        && earlier.depth == path.len()
                        && !block.parts[earlier.slot].is_hidden
                    {
                        groups.push(vec![start + earlier.slot, start + slot]);
                    }
                }
            }
        }
    }
    let magnitude =
        |&index: &usize| block.field(index % width).encode(&values[index]).unsigned_abs();
    let edits = |indices: Vec<usize>| {
        let greatest = indices.iter().map(magnitude).max().unwrap_or(0);
        let edit =
            move |by| Edit::Lower { path: path.clone(), indices: indices.clone(), by: by as u64 };
        halvings(greatest as usize).map(edit)
    };
    groups.into_iter().flat_map(edits).collect()
}

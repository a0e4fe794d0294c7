//! Makes a new random case for a search or a benchmark.
//!
//! It picks the main grid's size, chooses the fields, draws the main grid in one of the shapes of
//! `canvas/shapes.rs`, and fills in the lists and the other grids. Last, `fit.rs` repairs what
//! breaks a rule. A [`Scale`] decides how long the lists and how large the other grids are.

use super::fit::{ATTEMPTS_AT_A_RECORD, length_of};
use super::tree::{Block, GridPart, List, Node, Role, Tree};
use super::value::{COLUMNS, GRID, ROWS, Scope, Value, set_size, size_of};
use crate::canvas::paint::plainest_tones;
use crate::canvas::repair::farthest;
use crate::canvas::rules::Rules;
use crate::canvas::shapes::{self, Motif, sketch};
use crate::canvas::{Canvas, Size};
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::problem::Workload;

/// The lists and grids inside the records of a list hold about this many values in all, at most.
const MOST_NESTED_VALUES: usize = 1_000_000;

/// How large a case's *amounts* are: the lengths of its lists, and its other dimensions.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// An amount is at most this far above the least that is allowed.
    Within(usize),
    /// An amount is usually small, and sometimes the greatest that is allowed.
    Any,
    /// An amount is usually the greatest that is allowed.
    Large,
    /// An amount is the greatest that is allowed, up to this.
    UpTo(usize),
}

/// Draws all layers of the main grid. Returns them as one canvas, and the level of their ground.
type Draw<'a> = &'a dyn Fn(&Rules, &mut dyn Entropy) -> (Canvas, u32);

impl Scale {
    /// Picks an amount from `least` to `most`. `spread` is how far above `least` it may be.
    fn amount(self, (least, most): (usize, usize), entropy: &mut dyn Entropy) -> usize {
        let spread = match (self, entropy.below(16)) {
            (Self::Within(spread), _) => spread,
            (Self::UpTo(limit), _) => return most.min(limit),
            (Self::Large, 4..) => return most,
            (_, 0..4) => 4,
            (_, 4..9) => 16,
            (_, 9..13) => 64,
            (_, 13) => 256,
            // A long list costs as much as a large grid, so it is made as seldom.
            (_, 14) if most <= 1024 => return most,
            _ => 1024,
        };
        entropy.between(least, most.min(least.saturating_add(spread)).max(least))
    }

    /// The scale for what is nested in each of `count` records, so that the total stays bounded.
    fn inside(self, count: usize, has_grid: bool, entropy: &mut dyn Entropy) -> Self {
        let room = MOST_NESTED_VALUES / count.max(1);
        let room = if has_grid { room.isqrt() } else { room };
        match self {
            Self::Within(spread) => Self::Within(spread.min(room)),
            Self::Any => Self::Within(entropy.pick(&[2, 4, 4, 16]).min(room)),
            Self::Large => entropy.pick(&[Self::Within(room), Self::UpTo(room)]),
            Self::UpTo(limit) => Self::UpTo(limit.min(room)),
        }
    }
}

impl Tree {
    /// Makes a case. `shape` is an index into [`shapes::shapes`]. The error names a rule that could
    /// not be repaired in this attempt.
    pub fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<Vec<Value>, String> {
        let scale = match shape {
            shapes::TINY => Scale::Within(3),
            shapes::LARGEST => Scale::Large,
            _ => Scale::Any,
        };
        let Some(main) = self.main_grid() else {
            return self.draw_case((1, 1), 1, Motif::Any, scale, entropy);
        };
        let (mut size, motif) = shapes::plan(&main.layer_rules(), shape, entropy);
        // Shapes never give a side of 0, so the empty grids that a problem may allow are made here.
        if shape == shapes::TINY && self.may_be_empty() && entropy.one_in(3) {
            let mut side = |slot, side| {
                let may_be_zero = self.case.field(slot).constant_limits().0 == 0;
                if may_be_zero && !entropy.one_in(3) { 0 } else { side }
            };
            size = (side(ROWS, size.0), side(COLUMNS, size.1));
        }
        let depth =
            if main.layers.is_some() { scale.amount(self.layer_limits(), entropy) } else { 1 };
        self.draw_case(size, depth, motif, scale, entropy)
    }

    /// Makes a case whose main grid has this size, this number of layers and this motif.
    pub fn draw_case(
        &self,
        size: Size,
        depth: usize,
        motif: Motif,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) -> Result<Vec<Value>, String> {
        let draw: Draw = &|rules, entropy| draw_layers(rules, size, depth, motif, entropy);
        self.case_with(size, depth, draw, scale, entropy)
    }

    /// What benchmarks time: cases of the largest size, in a few patterns.
    pub fn workloads(&self) -> Vec<Workload<'_, Vec<Value>>> {
        let size @ (height, width) =
            self.main_grid().map_or((1, 1), |main| main.layer_rules().largest());
        let depth = self.layer_limits().1;
        let workload = |(which, (name, _)): (usize, (&str, _))| Workload {
            name: match self.main_grid() {
                Some(_) => format!("{height}x{width} {name}"),
                None => "the largest size".into(),
            },
            board: Box::new(move |seed| {
                let draw: Draw = &|rules, entropy| {
                    let layers = (0..depth).map(|_| shapes::workload(rules, size, which, entropy));
                    (Canvas::stacked(layers.collect()), plainest_tones(rules)[0])
                };
                let scale = Scale::UpTo(usize::MAX);
                // Seed 0 gives each pattern's first variant, such as a corridor through every row.
                let entropy = &mut Seeded::new(seed).on_turn(seed);
                self.case_with(size, depth, draw, scale, entropy).ok()
            }),
        };
        let patterns = if self.main_grid().is_some() { usize::MAX } else { 1 };
        shapes::WORKLOADS.into_iter().enumerate().take(patterns).map(workload).collect()
    }

    /// Makes a case whose main grid is drawn by `draw`, and chooses all its other parts.
    fn case_with(
        &self,
        size: Size,
        depth: usize,
        draw: Draw,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) -> Result<Vec<Value>, String> {
        let scope = &Scope::of_case();
        let mut case = vec![Value::Unset; self.case.width()];
        set_size(&mut case, size, depth);
        // The fields come first, since one may limit the values of the cells.
        self.case.choose_fields(&mut case, scope, scale, entropy);
        if let Some(main) = self.main_grid() {
            let (canvas, ground) = match size {
                (0, _) | (_, 0) => Default::default(),
                _ => draw(&main.capped_rules(&case, scope), entropy),
            };
            case[GRID] = main.fit(canvas, Some(ground), &case, scope, entropy)?;
            if self.is_bare() && self.case.rules.is_empty() {
                return self.reject_if_terminator(case);
            }
            if !self.case.points.is_empty() && entropy.one_in(3) {
                self.spread_points(&main.levels_of(&case[GRID]), &mut case);
            }
        }
        self.case.choose_grids_and_lists(&mut case, scope, scale, entropy);
        self.case.fit(&mut case, scope, None, entropy)?;
        self.reject_if_terminator(case)
    }

    /// Moves each of the case's points, such as a start and a goal, to the cell that takes the most
    /// steps to reach from the point before it. That makes long paths.
    pub(super) fn spread_points(&self, canvas: &Canvas, case: &mut [Value]) {
        let (Some(first), Some(GridPart { rules, .. })) =
            (self.case.points.first(), self.main_grid())
        else {
            return;
        };
        let size @ (height, width) = size_of(case);
        if canvas.cells.is_empty() {
            return;
        }
        let layer = canvas.cropped((0, 0), size);
        let (row, column) = first.cell(case);
        let mut previous = row.min(height - 1) * width + column.min(width - 1);
        let wall = plainest_tones(rules)[1];
        for point in &self.case.points {
            let is_open = |level| match point.on.is_empty() {
                true => level != wall,
                false => point.may_stand_on(rules.values.value(level)),
            };
            previous = farthest(rules, &layer, previous, is_open);
            point.move_to(layer.point(previous), case);
        }
    }
}

impl Block {
    /// Gives each field a random value. Dimensions follow the scale, so that most lists are short.
    pub fn choose_fields(
        &self,
        values: &mut [Value],
        scope: &Scope,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) {
        let (height, width) = if scope.depth == 0 { size_of(values) } else { (1, 1) };
        let side = height.max(width) as i64;
        // A range is wide if it reaches far beyond the grid's longer side.
        let is_wide =
            |least: i64, most: i64| side > 1 && least >= 0 && most / 8 > least.saturating_add(side);
        self.set_fields(values, scope, |slot, value, (least, most)| {
            let field = self.field(slot);
            let is_plain_number =
                scope.depth == 0 && field.choices.is_none() && field.index().is_none();
            let scale = match (field.role, scale) {
                (Role::MainSide, _) => return value,
                // A sum overflows soonest where the greatest numbers meet the largest grid.
                (Role::Plain, Scale::UpTo(_)) if is_plain_number => return most,
                (Role::Plain, Scale::Large) if is_plain_number && entropy.one_in(3) => return most,
                // A number such as a jump length is often interesting only up to the grid's side.
                (Role::Plain, _) if is_wide(least, most) && entropy.one_in(3) => {
                    return field.any_value((least, least + side), entropy);
                }
                (Role::Plain, _) => return field.any_value((least, most), entropy),
                (Role::Side, Scale::Any) => Scale::Within(entropy.pick(&[3, 7, 16, 40])),
                _ => scale,
            };
            scale.amount((least.max(0) as usize, most.max(0) as usize), entropy) as i64
        });
    }

    /// Fills the lists and all grids but the main one, at the sizes that the fields give. The
    /// results may break rules.
    pub fn choose_grids_and_lists(
        &self,
        values: &mut [Value],
        scope: &Scope,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) {
        for (slot, part) in self.parts.iter().enumerate() {
            match &part.node {
                _ if part.is_hidden || !self.has(slot, values) => {}
                Node::Field(_) => {}
                Node::Grid(grid_part) => {
                    let size @ (1.., 1..) = grid_part.size(values, scope) else { continue };
                    let rules = grid_part.sized_rules(values, scope);
                    let motif = entropy.pick(&[Motif::Mixed, Motif::Any]);
                    let canvas = sketch(&rules, size, motif, entropy).0;
                    values[slot] = rules.values.values_of(&canvas).into();
                }
                Node::List(list) => {
                    let mut inner = scope.inside(values, length_of(list.length, values, scope));
                    let mut records = list.generate(&mut inner, scale, entropy);
                    // A word may have to be found in the main grid, so it is often spelled from it.
                    if let Some(main) = self.parts.get(GRID).filter(|main| main.is_hidden)
                        && let Some(main) = main.grid()
                        && list.word.is_some()
                    {
                        list.trace(main, values, &mut records, entropy);
                        self.set_dimension(values, scope.depth, list.length, records.len());
                    }
                    values[slot] = Value::List(records);
                }
            }
        }
    }
}

impl List {
    /// Makes `scope.count` records. A random `style` decides whether they are independent or repeat
    /// earlier ones. Only flat records, which have no list or grid inside, are repeated.
    pub(super) fn generate(
        &self,
        scope: &mut Scope,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) -> Vec<Value> {
        let style = entropy.below(12);
        let rng: &mut dyn Entropy = &mut entropy.fork();
        let width = self.record.width();
        let few = rng.between(1, 4);
        let run = rng.pick(&[2, 4, 10, 30]);
        let has_grid = self.record.parts.iter().any(|part| part.grid().is_some());
        let scale = scale.inside(scope.count, has_grid, rng);
        let is_flat = self.record.fields().count() == width;
        let mut values = Vec::with_capacity(scope.count * width);
        for index in 0..scope.count {
            scope.position = index;
            let repeated = match style {
                _ if !is_flat => None,
                // Repeat the last record, since a run of equal moves takes a robot far.
                5..8 if index > 0 && !rng.one_in(run) => Some(index - 1),
                // Reuse the first few records, in a cycle or in any order.
                8 if index >= few => Some(index - few),
                9 if index >= few => Some(rng.below(few)),
                // Copy an earlier record and change one field (below), so that queries overlap.
                10 if index > 0 && width > 1 => Some(rng.below(index)),
                _ => None,
            };
            match repeated {
                Some(earlier) => values.extend_from_within(earlier * width..(earlier + 1) * width),
                None => {
                    values.resize((index + 1) * width, Value::Unset);
                    self.choose_record(&mut values[index * width..], scope, scale, rng);
                }
            }
            if style == 10 && repeated.is_some() {
                self.record.mutate_a_field(&mut values[index * width..], scope, rng);
            }
        }
        values
    }

    /// Fills one record at random, and tries again a few times if it breaks a limit or a rule. One
    /// in four of those that are plain fields get extreme values.
    pub fn choose_record(
        &self,
        record: &mut [Value],
        scope: &Scope,
        scale: Scale,
        entropy: &mut dyn Entropy,
    ) {
        let block = &self.record;
        let has_dimensions = block.fields().any(|(_, field)| field.role != Role::Plain);
        for _ in 0..ATTEMPTS_AT_A_RECORD {
            match if self.word.is_some() || has_dimensions { 0 } else { entropy.below(8) } {
                // The first point is lowest and the other fields highest, as in a query over the
                // whole grid. Each field takes its other extreme one time in eight.
                6 if block.layouts.len() == 1 => {
                    let first = block.points.first();
                    block.set_fields(record, scope, |slot, _, (least, most)| {
                        let is_first = first.is_some_and(|at| [at.row, at.column].contains(&slot));
                        if is_first != entropy.one_in(8) { least } else { most }
                    });
                }
                7 => block
                    .set_fields(record, scope, |_, _, (least, most)| entropy.pick(&[least, most])),
                _ => block.choose_fields(record, scope, scale, entropy),
            }
            let keeps_rules = || block.broken_by_rules(record, scope).is_none();
            if block.broken_by_fields(record, scope).is_none() && (has_dimensions || keeps_rules())
            {
                break;
            }
        }
        block.choose_grids_and_lists(record, scope, scale, entropy);
    }
}

/// Draws `depth` layers as one canvas, and returns it with the level of its ground. It may break
/// rules, since the whole stack is repaired afterwards.
fn draw_layers(
    rules: &Rules,
    size: Size,
    depth: usize,
    motif: Motif,
    entropy: &mut dyn Entropy,
) -> (Canvas, u32) {
    let (first, ground) = sketch(rules, size, motif, entropy);
    if depth == 1 {
        return (first, ground);
    }
    // In styles 0 and 1, each later layer is drawn anew. In 2 to 4 it is a copy of the first, and 2
    // and 3 put floors between the copies. In 5, each layer has a motif of its own.
    let style = entropy.below(6);
    let [plain_ground, plain_wall] = plainest_tones(rules);
    let wall = if ground == plain_wall { plain_ground } else { plain_wall };
    let is_open = |level| level != wall;
    let mut hole = first.cells.iter().position(|&level| is_open(level)).unwrap_or(0);
    let mut layers = vec![first];
    for index in 1..depth {
        layers.push(match style {
            // Every other layer is a floor: all wall but for one hole, which is as far as can be
            // from the last hole. That makes the longest walks.
            2 | 3 if index % 2 == 1 => {
                hole = farthest(rules, &layers[0], hole, is_open);
                let mut floor = Canvas::filled(size, wall);
                floor.cells[hole] = ground;
                floor
            }
            2..=4 => layers[0].clone(),
            5 => sketch(rules, size, Motif::Any, entropy).0,
            _ => sketch(rules, size, motif, entropy).0,
        });
    }
    (Canvas::stacked(layers), ground)
}

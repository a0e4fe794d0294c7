//! Finds the numbers of a guess that name cells of its grid.

use crate::canvas::spelling::Spelling;
use crate::format::description::names::PartPath;
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Block, Field, Item, Role};
use crate::input::value::{GRID, ROWS, Scope, Value};
use crate::rules::samples::{Belief, MOST_KINDS, MOST_KINDS_WITH_ROLES, Proposal, Samples};

/// What a coordinate may be limited by, with the safest first.
pub(super) const SIDES: [Quantity; 3] = [Quantity::Shorter, Quantity::ROWS, Quantity::COLUMNS];

impl Field {
    /// Whether it is a whole number that gives no side and no length.
    pub(super) fn is_plain_integer(&self) -> bool {
        self.role == Role::Plain && self.choices.is_none() && self.spelling == Spelling::INTEGER
    }
}

impl Samples<'_> {
    /// Each value of a field, with the value that a bound has in the same case.
    pub(super) fn beside_bound(
        &self,
        path: &PartPath,
        bound: Bound,
    ) -> impl Iterator<Item = (i64, i64)> {
        self.cases.iter().flat_map(move |case| {
            let limit = bound.value(case, &Scope::of_case());
            let records = self.tree.records(case, &path.lists).into_iter();
            records.filter_map(move |values| match values[path.slot] {
                Value::Number(value) => Some((value, limit)),
                _ => None,
            })
        })
    }

    pub(super) fn is_within(&self, path: &PartPath, least: i64, most: Bound) -> bool {
        self.beside_bound(path, most).all(|(value, most)| (least..=most).contains(&value))
    }
}

fn is_plain_integer(block: &Block, slot: usize) -> bool {
    block.parts[slot].field().is_some_and(Field::is_plain_integer)
}

/// A short line of numbers that fit inside the grid most likely names a point or two, perhaps with a
/// direction after them. Gives the coordinates, each with its limit.
pub(super) fn coordinates_of_case(samples: &Samples) -> Vec<(PartPath, Bound)> {
    let case = &samples.tree.case;
    let plain_number = |item: &Item| match *item {
        Item::Part(slot) if is_plain_integer(case, slot) => Some(PartPath::in_case(slot)),
        _ => None,
    };
    let of_line = |line: &Vec<Item>| {
        samples.tree.main_grid()?;
        let paths: Vec<_> = line.iter().map(plain_number).collect::<Option<_>>()?;
        let count = match paths.len() {
            2 | 3 => 2,
            4 | 5 => 4,
            _ => return None,
        };
        // Short of the side, a coordinate is inside whether it counts from 0 or from 1.
        [-1, 0].into_iter().find_map(|offset| {
            let with_limit = |path: &PartPath| {
                let mut sides = SIDES.into_iter().map(|side| side.plus(offset));
                Some((path.clone(), sides.find(|&side| samples.is_within(path, 0, side))?))
            };
            paths[..count].iter().map(with_limit).collect::<Option<Vec<_>>>()
        })
    };
    case.layouts[0].iter().filter_map(of_line).flatten().collect()
}

/// Each pair of neighbouring fields of a record that stays inside the grid, with the number that the
/// two count from.
pub(super) fn points_of_records(samples: &Samples) -> Vec<([PartPath; 2], i64)> {
    let mut points = Vec::new();
    if samples.tree.main_grid().is_none() && !samples.tree.case.states(ROWS) {
        return points;
    }
    for (lists, block) in samples.tree.blocks().into_iter().skip(1) {
        let path = |slot| PartPath { lists: lists.clone(), slot };
        let numbers: Vec<_> =
            (0..block.width()).filter(|&at| is_plain_integer(block, at)).collect();
        let has_zero = numbers.iter().any(|&slot| samples.numbers(&path(slot)).contains(&0));
        let is_rectangle = |from: usize| {
            let Some(&[top, left, bottom, right]) = numbers.get(from..from + 4) else {
                return false;
            };
            let is_ordered =
                |values: &&[Value]| values[top] <= values[bottom] && values[left] <= values[right];
            samples.records(&lists).iter().all(is_ordered)
        };
        // The kind of a query is a small number too, and would pass for its first row.
        let mut rest = &numbers[usize::from(is_rectangle(1) && !is_rectangle(0))..];
        while let [row, column, ..] = *rest {
            let is_pair = row + 1 == column && block.parts[row].kinds == block.parts[column].kinds;
            let fits = |&origin: &i64| {
                is_pair
                    && (origin == 1 || has_zero)
                    && samples.is_within(&path(row), origin, Quantity::ROWS.plus(origin - 1))
                    && samples.is_within(&path(column), origin, Quantity::COLUMNS.plus(origin - 1))
            };
            let origin = (0..=1).find(fits);
            points.extend(origin.map(|origin| ([row, column].map(path), origin)));
            rest = &rest[if origin.is_some() { 2 } else { 1 }..];
        }
    }
    points
}

/// Proposes that each point of the case stands on the value that it has under it in the first sample.
pub(super) fn cells_under_points(samples: &Samples) -> Vec<Proposal> {
    let (grids, first) = (samples.grids(), &samples.cases[0]);
    let Some(main) = grids.first().filter(|grid| grid.path == PartPath::in_case(GRID)) else {
        return Vec::new();
    };
    let belief = match main.present.len() {
        2..=MOST_KINDS_WITH_ROLES => Belief::Likely,
        // Among more values, others than the sample's are probably free cells too.
        kinds if (2..=MOST_KINDS).contains(&kinds) => Belief::Incidental,
        _ => return Vec::new(),
    };
    let propose = |paths: [&PartPath; 2], origin: i64| {
        let grid = first[GRID].grid()?;
        let cell = paths.map(|path| (first[path.slot].number() - origin) as usize);
        if cell[0] >= grid.height || cell[1] >= grid.width {
            return None;
        }
        let (word, quoted) = main.spell(grid[(cell[0], cell[1])]);
        let [row, column] = paths.map(|path| &samples.tree.part(path).name);
        let line = format!("point {row} {column} from {origin} on {word}");
        let meaning = format!("{quoted} in the cell that `{row}` and `{column}` name");
        Some(Proposal::new(belief, line, meaning))
    };
    let coordinates = coordinates_of_case(samples);
    let points = coordinates.chunks(2).map(|pair| [&pair[0].0, &pair[1].0]);
    points.flat_map(|paths| [propose(paths, 0), propose(paths, 1)]).flatten().collect()
}

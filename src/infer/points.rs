//! Finds the numbers in the samples that look like a *point*: the row and the column of a cell. A
//! line `2 3` below a 5x5 grid is probably a start, and must stay inside the grid at any size.
//! `limits.rs` sets limits from these points, and `guess.rs` proposes rules about the cells under
//! them.

use crate::canvas::compass::Compass;
use crate::canvas::spelling::Spelling;
use crate::format::description::names::PartPath;
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Block, Field, Item, Role};
use crate::input::value::{GRID, ROWS, Scope, Value};
use crate::rules::samples::{Belief, MOST_KINDS, MOST_KINDS_WITH_ROLES, Proposal, Samples};

/// The sides that may limit a coordinate. The shorter comes first, since it is safe for a row or a
/// column.
pub(crate) const SIDES: [Quantity; 3] = [Quantity::Shorter, Quantity::ROWS, Quantity::COLUMNS];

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

    /// Whether a field lies in `least..=most` in every case of the samples.
    pub(super) fn is_within(&self, path: &PartPath, least: i64, most: Bound) -> bool {
        self.beside_bound(path, most).all(|(value, most)| (least..=most).contains(&value))
    }
}

fn is_plain_integer(block: &Block, slot: usize) -> bool {
    block.parts[slot].field().is_some_and(Field::is_plain_integer)
}

/// Finds the coordinates outside records, and gives each with its upper limit. A line of 2 to 5
/// numbers that fit inside the grid most likely names one or two points, perhaps followed by a
/// direction.
pub(super) fn coordinates_of_case(samples: &Samples) -> Vec<(PartPath, Bound)> {
    if samples.tree.main_grid().is_none() {
        return Vec::new();
    }
    let case = &samples.tree.case;
    let plain_number = |item: &Item| match *item {
        Item::Part(slot) if is_plain_integer(case, slot) => Some(PartPath::in_case(slot)),
        _ => None,
    };
    let of_line = |line: &Vec<Item>| {
        let is_letter = |item: &Item| {
            let field = item.slot().and_then(|slot| case.parts[slot].field());
            field.is_some_and(|field| field.choices.is_some())
        };
        let count = match &line[..] {
            [_, _] | [_, _, _, _] => line.len(),
            [_, _, last] | [_, _, _, _, last]
                if plain_number(last).is_some() || is_letter(last) =>
            {
                line.len() - 1
            }
            _ => return None,
        };
        let paths: Vec<_> = line[..count].iter().map(plain_number).collect::<Option<_>>()?;
        // Try `side-1` first: such a coordinate is not too large, whether the problem counts from 0
        // or 1.
        [-1, 0].into_iter().find_map(|offset| {
            let with_limit = |path: &PartPath| {
                let mut sides = SIDES.into_iter().map(|side| side.plus(offset));
                Some((path.clone(), sides.find(|&side| samples.is_within(path, 0, side))?))
            };
            paths.iter().map(with_limit).collect::<Option<Vec<_>>>()
        })
    };
    case.layouts[0].iter().filter_map(of_line).flatten().collect()
}

/// Finds each direction that follows a point on its line, as the `E` of `2 3 E` does. One sample shows
/// only one of the four.
pub(super) fn directions_of_points(samples: &Samples) -> Vec<(PartPath, Compass)> {
    let coordinates = coordinates_of_case(samples);
    let case = &samples.tree.case;
    let of_line = |line: &Vec<Item>| {
        let (first, last) = (line.first()?.slot()?, line.last()?.slot()?);
        let compass = case.parts[last].field()?.compass()?;
        let has_point = coordinates.iter().any(|(path, _)| path.slot == first);
        has_point.then_some((PartPath::in_case(last), compass))
    };
    case.layouts[0].iter().filter_map(of_line).collect()
}

/// Proposes to keep such a direction to the letters that the samples show, in case they mean
/// something else.
pub(super) fn directions_seen(samples: &Samples) -> Vec<Proposal> {
    let propose = |(path, compass): (PartPath, Compass)| {
        let codes = samples.numbers(&path);
        let seen = compass.letters().into_iter().filter(|&letter| codes.contains(&(letter as i64)));
        let seen: Vec<_> = seen.map(String::from).collect();
        let name = &samples.tree.part(&path).name;
        let line = format!("letter {name} {}", seen.join(" "));
        let meaning = format!("`{}` for `{name}`", seen.join("` or `"));
        (seen.len() < 4).then(|| Proposal::new(Belief::Likely, line, meaning))
    };
    directions_of_points(samples).into_iter().filter_map(propose).collect()
}

/// Finds each pair of neighbouring fields of a record that always lies inside the grid. Gives the row
/// and the column, and whether they count from 0 or from 1.
pub(super) fn points_of_records(samples: &Samples) -> Vec<([PartPath; 2], i64)> {
    let mut points = Vec::new();
    // Points need a size to lie in: that of a grid, or a stated number of rows.
    if samples.tree.main_grid().is_none() && !samples.tree.case.is_written(ROWS) {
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
        // In a query `type r1 c1 r2 c2`, the small `type` would pass for a row. So the first number
        // is skipped if a rectangle starts at the second number and not at the first.
        let mut rest = &numbers[usize::from(is_rectangle(1) && !is_rectangle(0))..];
        while let [row_slot, column_slot, ..] = *rest {
            // The two fields must be next to each other, and in the same kinds of record.
            let is_pair = row_slot + 1 == column_slot
                && block.parts[row_slot].kinds == block.parts[column_slot].kinds;
            // Counting from 0 is believed only if these records have a 0 somewhere.
            let fits = |&origin: &i64| {
                is_pair
                    && (origin == 1 || has_zero)
                    && samples.is_within(&path(row_slot), origin, Quantity::ROWS.plus(origin - 1))
                    && samples.is_within(
                        &path(column_slot),
                        origin,
                        Quantity::COLUMNS.plus(origin - 1),
                    )
            };
            let origin = (0..=1).find(fits);
            points.extend(origin.map(|origin| ([row_slot, column_slot].map(path), origin)));
            rest = &rest[if origin.is_some() { 2 } else { 1 }..];
        }
    }
    points
}

/// Proposes a rule such as `point A B from 1 on .` for each point outside records, from the cell
/// under it in the first case. Both origins are proposed, and the caller drops what the samples
/// contradict.
pub(super) fn cells_under_points(samples: &Samples) -> Vec<Proposal> {
    let (grids, first) = (samples.grids(), &samples.cases[0]);
    let Some(main) = grids.first().filter(|grid| grid.path == PartPath::in_case(GRID)) else {
        return Vec::new();
    };
    let belief = match main.present.len() {
        2..=MOST_KINDS_WITH_ROLES => Belief::Likely,
        // With many kinds of cell, the point can probably stand on other kinds too.
        count if (2..=MOST_KINDS).contains(&count) => Belief::Incidental,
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
        let meaning =
            format!("{quoted} in the cell that `{row}` and `{column}` name (from {origin})");
        Some(Proposal::new(belief, line, meaning))
    };
    let coordinates = coordinates_of_case(samples);
    let points = coordinates.chunks(2).map(|pair| [&pair[0].0, &pair[1].0]);
    points.flat_map(|paths| [propose(paths, 0), propose(paths, 1)]).flatten().collect()
}

//! Sets the limits of a guess's sides, lengths and numbers, as the last step in `guess.rs`.
//!
//! A limit stays within what the samples show, since only that is sure to be legal. The exception is
//! a coordinate or an index, which ranges over all that it points into. So the ends of a graph's
//! edges get `1..N`, and not `1..5` because the sample has 5 vertices. Likewise, a point may face all
//! four ways.

use super::draft::{Draft, is_fixed};
use super::points::{SIDES, coordinates_of_case, directions_of_points, points_of_records};
use super::values::usual_range;
use crate::canvas::spelling::Spelling;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Field, Role};
use crate::input::value::{Address, COLUMNS, Scope, Value, size_of};
use crate::rules::samples::{SampleGrids, Samples, commonest_first, span};

pub(super) fn with_limits(draft: Draft, cases: &[Vec<Value>]) -> Result<Draft, DescriptionError> {
    let tree = &draft.tree;
    let samples = &Samples { tree, cases };
    let mut limited = draft.with_ranges(&ranges_of_dimensions(&draft, samples))?;

    let mut in_points = Vec::new();
    for (paths, origin) in points_of_records(samples) {
        let [row, column] = paths.each_ref().map(|path| &tree.part(path).name);
        let description = limited.description.without(&format!("number {row}"));
        let description = description.without(&format!("number {column}"));
        limited = Draft::new(description.with(&format!("point {row} {column} from {origin}"))?)?;
        in_points.extend(paths);
    }
    for (path, field) in draft.fields() {
        if field.is_plain_integer()
            && !in_points.contains(&path)
            && let Some(limits) = dependent_limits(samples, &path)
        {
            limited = limited.with_limits(&path, &limits)?;
        }
    }
    for (path, compass) in directions_of_points(samples) {
        let letters = compass.letters().map(String::from).join(" ");
        limited = limited.with(&format!("letter {} {letters}", tree.part(&path).name))?;
    }
    for grid in samples.grids() {
        if let Some(greatest) = greatest_cell(samples, &grid) {
            let least = grid.present.iter().min().unwrap_or(&0);
            let cells = format!("spaced {least}..{}", tree.write_bound(greatest, &[]));
            limited = limited.with_cells(&grid.path, &cells)?;
        }
    }
    Ok(limited)
}

/// Gives (field, least, most) for each side and length: from 1, or 0 if a sample has that, to the
/// greatest in the samples. The rows and the columns both go up to the longest side.
fn ranges_of_dimensions(draft: &Draft, samples: &Samples) -> Vec<(PartPath, i64, i64)> {
    let is_main_side = |path: &PartPath| path.lists.is_empty() && path.slot <= COLUMNS;
    let main_sides = draft.sides().into_iter().filter(is_main_side);
    let longest_side = main_sides.flat_map(|path| samples.numbers(&path)).max();
    let mut ranges = Vec::new();
    for (path, field) in draft.fields() {
        if field.role != Role::Plain && !is_fixed(field) {
            let (least, most) = span(samples.numbers(&path).into_iter()).into_inner();
            let most = if is_main_side(&path) { longest_side.unwrap_or(most) } else { most };
            ranges.push((path, least.min(1), most));
        }
    }
    ranges
}

/// The limits of a number that seems to depend on a side or on another number.
fn dependent_limits(samples: &Samples, path: &PartPath) -> Option<String> {
    let (least, most) = usual_range(&samples.numbers(path), &Spelling::INTEGER);
    let text = |bound| samples.tree.write_bound(bound, &path.lists);
    if !path.lists.is_empty() {
        let last = last_index(samples, path)?;
        return Some(format!("{}..{}", least.max(0), text(last)));
    }
    if let Some((_, side)) = coordinates_of_case(samples).iter().find(|(at, _)| at == path) {
        return Some(format!("{least}..{}", text(*side)));
    }
    // Any other number that fits inside the grid may be a coordinate or a length, so it is kept there.
    samples.tree.main_grid()?;
    let mut sides = SIDES.into_iter().flat_map(|side| [side.plus(-1), side.plus(0)]);
    let side = sides.find(|&side| samples.is_within(path, 0, side))?;
    Some(format!("{least}..{most} and {least}..{}", text(side)))
}

/// If a field of some records looks like an index, as the end of an edge does, gives its upper limit,
/// such as `N` or `N-1`. Among the numbers that could be N, one that is no list's length is
/// preferred, and then the one that the field comes closest to.
fn last_index(samples: &Samples, path: &PartPath) -> Option<Bound> {
    let case = &samples.tree.case;
    // A 0 in another field suggests that this one counts from 0 too, and so stops one short.
    let record = samples.tree.block(&path.lists);
    let mut siblings =
        record.fields().map(|(slot, _)| PartPath { lists: path.lists.clone(), slot });
    let has_zero = siblings.any(|sibling| samples.numbers(&sibling).contains(&0));
    let rate = |(slot, field): (usize, &Field)| {
        let before_last = Quantity::Number(Address::in_case(slot)).plus(-1);
        let origin = i64::from(!(has_zero && samples.is_within(path, 0, before_last)));
        let last = Quantity::Number(Address::in_case(slot)).plus(origin - 1);
        let pairs = || samples.beside_bound(path, last);
        // The field must pass N/2 somewhere. Otherwise it could as well be a small code, such as a
        // type.
        let is_index = case.is_written(slot)
            && field.choices.is_none()
            && field.spelling == Spelling::INTEGER
            && samples.is_within(path, origin, last)
            && pairs().any(|(value, last)| last > 2 && value > last / 2);
        let slack = pairs().map(|(value, last)| last.saturating_sub(value)).min();
        is_index.then_some(((field.role == Role::Length, slack), last))
    };
    case.fields().filter_map(rate).min_by_key(|&(rating, _)| rating).map(|(_, last)| last)
}

/// Finds a formula that equals the grid's greatest value in every case. That is a number of the
/// input, as in `1..K`, or `cells` or `cells-1` if all the values differ.
fn greatest_cell(samples: &Samples, grid: &SampleGrids) -> Option<Bound> {
    let has_numbers = grid.values().spelling == Spelling::INTEGER && grid.present.len() > 2;
    if !has_numbers || !grid.path.lists.is_empty() || grid.grids.len() < samples.cases.len() {
        return None;
    }
    let pairs = || samples.cases.iter().zip(&grid.grids);
    let all_differ = pairs().all(|(case, grid)| {
        commonest_first(grid.cells.iter()).len() == size_of(case).0 * size_of(case).1
    });
    let counts = if all_differ { &[0, -1][..] } else { &[] };
    let numbers = samples.tree.case.fields().filter(|(_, field)| field.is_plain_integer());
    let numbers = numbers.map(|(slot, _)| Quantity::Number(Address::in_case(slot)).plus(0));
    counts.iter().map(|&offset| Quantity::Cells.plus(offset)).chain(numbers).find(|bound| {
        pairs().all(|(case, grid)| {
            grid.cells.iter().max() == Some(&bound.value(case, &Scope::of_case()))
        })
    })
}

//! Gives the parts of a guessed tree the values and the limits that the samples suggest. It takes from
//! them only what is sure to be allowed, except that a point or an index ranges over what it points into.

use super::draft::Draft;
use crate::canvas::spelling::{Spelling, letter};
use crate::canvas::values::Values;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::format::description::words::{word_values, write_value};
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Block, Field, Item, Role, Style};
use crate::input::value::{COLUMNS, GRID, ROWS, Scope, Value, size_of};
use crate::rules::samples::{Belief, MOST_KINDS, Proposal, Samples, commonest_first, span};

/// What a coordinate may be limited by, with the safest first.
const SIDES: [Quantity; 3] = [Quantity::Shorter, Quantity::ROWS, Quantity::COLUMNS];
/// More different words than this are no list of choices.
const MOST_WORDS: usize = 200;

/// Says how the values of each part are spelled, and which occur. In these cases, a value that is not
/// packed is the index of its token. It also gives the penalty points for spellings that are unusual,
/// and how many bits the values take.
pub(super) fn with_spellings(
    mut draft: Draft,
    cases: &[Vec<Value>],
    tokens: &[String],
) -> Result<(Draft, usize, usize), String> {
    let tree = draft.tree.clone();
    let samples = Samples { tree: &tree, cases };
    let grids =
        samples.grids().into_iter().filter(|seen| !matches!(seen.leaf.style, Style::Listed { .. }));
    let cells = grids.map(|seen| {
        let all: Vec<_> = seen.grids.iter().flat_map(|grid| &grid.cells).copied().collect();
        (seen.path, seen.leaf.style == Style::Packed, all)
    });
    let fields = draft.fields().into_iter().filter(|(_, field)| field.role == Role::Plain).map(
        |(path, _)| {
            let word = path
                .lists
                .split_last()
                .and_then(|(&slot, outer)| tree.block(outer).list(slot).word);
            let all = samples.numbers(&path);
            (path, word == Some(Style::Packed), all)
        },
    );
    let (mut penalty, mut bits) = (0, 0);
    for (path, is_packed, all) in cells.chain(fields).collect::<Vec<_>>() {
        let texts = || all.iter().map(|&index| tokens[index as usize].as_str());
        let spelling = if is_packed { Spelling::Letter } else { spelling_of(texts())? };
        let values = if is_packed {
            all.clone()
        } else {
            texts().filter_map(|text| spelling.read(text)).collect()
        };
        let is_grid = tree.part(&path).grid().is_some();
        penalty += match spelling {
            Spelling::Number { digits: 2.., .. } => 3,
            Spelling::Words(_) if texts().any(|text| text.parse::<i64>().is_ok()) => 6,
            Spelling::Words(_) => 3 * usize::from(is_grid),
            _ => 0,
        };
        let seen = span(values.iter().copied());
        bits += values.len() * (seen.end().abs_diff(*seen.start()) | 1).ilog2() as usize;
        let has_choices = is_grid
            || !spelling.is_number()
            || (draft.is_letter_of_word(&path) && !are_quantities(&values));
        let drafted = if has_choices && !values.is_empty() {
            draft.with_values(&path, &values_like(&values, spelling)?)
        } else {
            let (least, most) = usual_range(&values, &spelling);
            draft.with_limits(&path, &format!("{}..{}", spelling.text(least), spelling.text(most)))
        };
        draft = drafted.map_err(|error| error.to_string())?;
    }
    Ok((draft, penalty, bits))
}

fn spelling_of<'a>(tokens: impl Iterator<Item = &'a str> + Clone) -> Result<Spelling, String> {
    let reads_all =
        |spelling: &Spelling| tokens.clone().all(|token| spelling.read(token).is_some());
    if let Some(spelling) =
        Spelling::of_numbers(tokens.clone()).into_iter().chain([Spelling::Letter]).find(reads_all)
    {
        return Ok(spelling);
    }
    match commonest_first(tokens) {
        words if words.len() <= MOST_WORDS => Ok(word_values(&words)?.spelling),
        _ => Err(format!("expected numbers, letters or at most {MOST_WORDS} different words")),
    }
}

/// Whether these numbers are amounts such as heights, and not a few kinds of cell.
fn are_quantities(values: &[i64]) -> bool {
    let seen = span(values.iter().copied());
    seen.end().abs_diff(*seen.start()) > MOST_KINDS as u64
}

/// The values to use, the plainest first. Fails on a letter that a description cannot hold.
pub(super) fn values_like(all: &[i64], spelling: Spelling) -> Result<Values, String> {
    if (spelling.is_number() && are_quantities(all)) || matches!(spelling, Spelling::Words(_)) {
        return Values::new(vec![span(all.iter().copied())], spelling);
    }
    let mut values = commonest_first(all.iter().copied());
    // Among signs and letters the plainest is the usual floor, and then the commonest.
    if spelling.is_number() || values.iter().all(|&value| letter(value).is_ascii_digit()) {
        values.sort_by_key(|&value| (value < 0, value.abs()));
    } else if values.len() > MOST_KINDS {
        values.sort_by_key(|&value| (letter(value) != '.', value));
    } else {
        values.sort_by_key(|&value| letter(value) != '.');
    }
    // Three or more values in a row are written as a range.
    let is_next = |first: &i64, next: &i64| {
        first + 1 == *next
            && (spelling.is_number()
                || [first, next].iter().all(|&&code| letter(code).is_ascii_alphanumeric()))
    };
    let runs = values
        .chunk_by(is_next)
        .flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 }));
    Values::new(runs.map(|run| run[0]..=run[run.len() - 1]).collect(), spelling)
}

/// A range starts lower than 1 only if a sample does. It has at least two values, since a number
/// that cannot vary would not be in the input.
fn usual_range(values: &[i64], spelling: &Spelling) -> (i64, i64) {
    let (least, most) = span(values.iter().copied()).into_inner();
    let least = if *spelling == Spelling::INTEGER { least.min(1) } else { least };
    (least, most.max(least.saturating_add(1)))
}

/// Sets the limits of the dimensions, and of the numbers that seem to depend on them.
pub(super) fn with_limits(
    mut draft: Draft,
    cases: &[Vec<Value>],
) -> Result<Draft, DescriptionError> {
    let tree = draft.tree.clone();
    let samples = Samples { tree: &tree, cases };
    let seen = |path: &PartPath| span(samples.numbers(path).into_iter()).into_inner();
    let sides = draft.sides();
    let longest_side = sides
        .iter()
        .filter(|path| path.lists.is_empty() && path.slot < GRID)
        .map(|path| seen(path).1)
        .max();
    let mut ranges = Vec::new();
    for (path, field) in draft.fields().into_iter().filter(|(_, field)| field.role != Role::Plain) {
        let (least, most) = seen(&path);
        let is_fixed = field.ranges.first().is_some_and(|range| range.only_value().is_some());
        let is_main_side = path.lists.is_empty() && [ROWS, COLUMNS].contains(&path.slot);
        if !is_fixed {
            ranges.push((
                path,
                least.min(1),
                if is_main_side { longest_side.unwrap_or(most) } else { most },
            ));
        }
    }
    draft = draft.with_ranges(&ranges)?;

    let plain: Vec<_> = draft
        .fields()
        .into_iter()
        .filter(|(_, field)| is_plain_integer(field))
        .map(|(path, _)| path)
        .collect();
    let mut lines = Vec::new();
    let mut placed = Vec::new();
    for (lists, block) in
        tree.blocks().into_iter().filter(|(lists, _)| !lists.is_empty() && tree.main().is_some())
    {
        for (row, column, origin) in points_in(&samples, &lists, block) {
            let [row, column] = [row, column].map(|slot| &block.parts[slot].name);
            lines.push(format!("point {row} {column} from {origin}"));
            placed.extend([row, column]);
            draft.description = draft
                .description
                .without(&format!("number {row}"))
                .without(&format!("number {column}"));
        }
    }
    draft = Draft::new(draft.description.with_all(lines)?)?;
    let coordinates = coordinates_of_case(&samples);
    for path in plain.iter().filter(|path| !placed.contains(&&tree.part(path).name)) {
        let (least, most) = usual_range(&samples.numbers(path), &Spelling::INTEGER);
        let text = |bound| tree.write_bound(bound, &path.lists);
        let limits = match (
            coordinates.iter().find(|(slot, _)| *path == PartPath::in_case(*slot)),
            &path.lists[..],
        ) {
            (Some(&(_, side)), _) => Some(format!("{least}..{}", text(side))),
            // It may be a coordinate or a length, so it is kept inside the grid.
            (None, []) => side_above(&samples, path)
                .map(|side| format!("{least}..{most} and {least}..{}", text(side))),
            (None, _) => indexed_dimension(&samples, path)
                .map(|last| format!("{}..{}", last.offset + 1, text(last))),
        };
        if let Some(limits) = limits {
            draft = draft.with_limits(path, &limits)?;
        }
    }
    for grid in samples
        .grids()
        .iter()
        .filter(|grid| grid.values().spelling == Spelling::INTEGER && grid.present.len() > 2)
    {
        if let Some(greatest) = greatest_cell(&samples, &grid.path) {
            let least = grid.present.iter().min().unwrap_or(&0);
            draft = draft.with_cells(
                &grid.path,
                &format!("spaced {least}..{}", tree.write_bound(greatest, &[])),
            )?;
        }
    }
    Ok(draft)
}

fn is_plain_integer(field: &Field) -> bool {
    field.role == Role::Plain && field.choices.is_none() && field.spelling == Spelling::INTEGER
}

/// The values of a field in each case, each with the value of a bound there.
fn beside_bound<'a>(
    samples: &'a Samples,
    path: &'a PartPath,
    bound: Bound,
) -> impl Iterator<Item = (i64, i64)> + Clone {
    samples.cases.iter().flat_map(move |case| {
        let limit = bound.value(case, &Scope::of_case());
        let values =
            samples.tree.records(case, &path.lists).into_iter().map(|values| &values[path.slot]);
        values.filter(|value| **value != Value::Unset).map(move |value| (value.number(), limit))
    })
}

fn is_within(samples: &Samples, path: &PartPath, most: Bound) -> bool {
    beside_bound(samples, path, most).all(|(value, most)| (0..=most).contains(&value))
}

fn side_above(samples: &Samples, path: &PartPath) -> Option<Bound> {
    samples.tree.main()?;
    let mut sides = SIDES.into_iter().flat_map(|side| [side.plus(-1), side.plus(0)]);
    sides.find(|&side| is_within(samples, path, side))
}

/// A line of its own that starts with two numbers inside the grid most likely names a point, or with
/// four numbers two points. Gives their slots, each with its limit.
fn coordinates_of_case(samples: &Samples) -> Vec<(usize, Bound)> {
    let case = &samples.tree.case;
    let plain_slot = |item: &Item| match *item {
        Item::Part(slot) if case.parts[slot].field().is_some_and(is_plain_integer) => Some(slot),
        _ => None,
    };
    let of_line = |line: &Vec<Item>| {
        let slots: Vec<_> = line.iter().map(plain_slot).collect::<Option<_>>()?;
        // Short of the side, a coordinate is inside whether it counts from 0 or from 1.
        let limits = |count: usize, offset: i64| -> Option<Vec<_>> {
            let limit = |&slot: &usize| {
                let mut sides = SIDES.into_iter().map(|side| side.plus(offset));
                Some((
                    slot,
                    sides.find(|&side| is_within(samples, &PartPath::in_case(slot), side))?,
                ))
            };
            slots.get(..count)?.iter().map(limit).collect()
        };
        [(4, -1), (4, 0), (2, -1), (2, 0)]
            .into_iter()
            .filter(|(count, _)| slots.len() <= count + 1)
            .find_map(|(count, offset)| limits(count, offset))
    };
    let lines = case.layouts[0].iter().filter(|_| samples.tree.main().is_some());
    lines.filter_map(of_line).flatten().collect()
}

/// Each pair of neighbouring fields that ranges over the grid, as a row, a column and their origin.
fn points_in(samples: &Samples, lists: &[usize], block: &Block) -> Vec<(usize, usize, i64)> {
    let path = |slot| PartPath { lists: lists.into(), slot };
    let is_number = |slot: usize| {
        block.parts.get(slot).and_then(|part| part.field()).is_some_and(is_plain_integer)
    };
    let has_zero =
        (0..block.width()).any(|slot| is_number(slot) && samples.numbers(&path(slot)).contains(&0));
    let point = |row: usize, column: usize| {
        let paths = [path(row), path(column)];
        let sides = [Quantity::ROWS.plus(0), Quantity::COLUMNS.plus(0)];
        let all =
            || paths.iter().zip(sides).flat_map(|(path, side)| beside_bound(samples, path, side));
        // The records count from 0 if they hold a 0 and never a side.
        let origin = i64::from(!(has_zero && all().all(|(line, side)| line < side)));
        // Each coordinate must get past the middle of its side, or it could as well be a small code.
        // The first corner of a rectangle seldom does, and is vouched for by the second.
        let gets_far = |(slot, side): (usize, Bound)| {
            [slot, slot + 2].into_iter().filter(|&slot| is_number(slot)).any(|slot| {
                beside_bound(samples, &path(slot), side)
                    .any(|(line, side)| line <= side && 2 * (line + 1 - origin) > side)
            })
        };
        let is_inside = all().all(|(line, side)| (origin..side + origin).contains(&line));
        (is_inside && [row, column].into_iter().zip(sides).all(gets_far))
            .then_some((row, column, origin))
    };
    let mut points = Vec::new();
    let mut slot = 0;
    while slot + 1 < block.width() {
        let is_pair = is_number(slot)
            && is_number(slot + 1)
            && block.parts[slot].kinds == block.parts[slot + 1].kinds;
        let found =
            is_pair.then(|| point(slot, slot + 1).or_else(|| point(slot + 1, slot))).flatten();
        slot += if found.is_some() { 2 } else { 1 };
        points.extend(found);
    }
    points
}

/// The last index of the dimension that a field of some records ranges over, if there is one. A side
/// or a number without another meaning is likelier than a length, and a tighter limit than a looser one.
fn indexed_dimension(samples: &Samples, path: &PartPath) -> Option<Bound> {
    let case = &samples.tree.case;
    let origin = i64::from(!samples.numbers(path).contains(&0));
    let candidates = case.fields().filter(|&(slot, field)| {
        field.choices.is_none() && field.spelling == Spelling::INTEGER && case.states(slot)
    });
    let rate = |(slot, field): (usize, &Field)| {
        let last = Quantity::Number(PartPath::in_case(slot).address()).plus(origin - 1);
        let pairs = beside_bound(samples, path, last);
        let is_inside = pairs.clone().all(|(value, last)| (origin..=last).contains(&value));
        let gets_far = pairs.clone().any(|(value, last)| last > 2 && 2 * value > last);
        let slack = pairs.map(|(value, last)| last.saturating_sub(value)).min()?;
        // The length of the list itself is reached by chance too often.
        let is_length = field.role == Role::Length;
        (is_inside && gets_far && (!is_length || slack == 0)).then_some((is_length, slack, last))
    };
    candidates
        .filter_map(rate)
        .min_by_key(|&(is_length, slack, _)| (is_length, slack))
        .map(|(.., last)| last)
}

/// A side or a number that the greatest cell is equal to in every case, where that is hardly chance.
fn greatest_cell(samples: &Samples, path: &PartPath) -> Option<Bound> {
    let case = &samples.tree.case;
    let grid = |values: &'_ [Value]| {
        values[path.slot].grid().map(|grid| commonest_first(grid.cells.iter().copied()))
    };
    let distinct: Vec<_> = samples
        .cases
        .iter()
        .filter(|_| path.lists.is_empty())
        .map(|values| grid(values))
        .collect::<Option<_>>()?;
    let maxima: Vec<_> =
        distinct.iter().map(|values| values.iter().copied().max().unwrap_or(0)).collect();
    let is_varied = commonest_first(maxima.iter()).len() > 1;
    let is_permutation = samples
        .cases
        .iter()
        .zip(&distinct)
        .all(|(case, values)| size_of(case).0 * size_of(case).1 == values.len());
    let numbers = case.fields().filter(|(_, field)| is_plain_integer(field));
    let numbers = numbers
        .map(|(slot, _)| (Quantity::Number(PartPath::in_case(slot).address()).plus(0), true));
    let sizes = [
        (Quantity::Cells.plus(0), is_permutation),
        (Quantity::Cells.plus(-1), is_permutation),
        (Quantity::Longer.plus(0), is_varied),
    ];
    let is_reached = |bound: &Bound| {
        samples
            .cases
            .iter()
            .map(|case| bound.value(case, &Scope::of_case()))
            .eq(maxima.iter().copied())
    };
    sizes
        .into_iter()
        .chain(numbers)
        .filter(|(_, is_meant)| *is_meant)
        .map(|(bound, _)| bound)
        .find(is_reached)
}

/// A point of the case may have to stand on a free cell. Among many values, others than the sample's
/// are probably free too.
pub(super) fn cells_under_points(samples: &Samples) -> Vec<Proposal> {
    let Some(main) =
        samples.grids().into_iter().next().filter(|grid| samples.tree.part(&grid.path).is_hidden)
    else {
        return Vec::new();
    };
    let name = |slot: usize| &samples.tree.case.parts[slot].name;
    let first = &samples.cases[0];
    let mut proposals = Vec::new();
    for pair in coordinates_of_case(samples)
        .chunks(2)
        .filter(|_| (2..=MOST_KINDS).contains(&main.present.len()))
    {
        let [row, column] = [pair[0].0, pair[1].0];
        for origin in [0, 1] {
            let cell = [row, column].map(|slot| (first[slot].number() - origin) as usize);
            let Some(grid) =
                first[GRID].grid().filter(|grid| cell[0] < grid.height && cell[1] < grid.width)
            else {
                continue;
            };
            let value = grid[(cell[0], cell[1])];
            let line = format!(
                "point {} {} from {origin} on {}",
                name(row),
                name(column),
                write_value(value, &main.values().spelling)
            );
            let meaning = format!(
                "{} in the cell that `{}` and `{}` name",
                main.values().spell(value),
                name(row),
                name(column)
            );
            proposals.push(Proposal::new(
                if main.present.len() <= 5 { Belief::Likely } else { Belief::Incidental },
                line,
                meaning,
            ));
        }
    }
    proposals
}

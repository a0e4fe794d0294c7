//! Refines a format that was guessed from the samples, for `describe.rs`.
//!
//! Samples do not show which inputs are legal. [`by_validator`] learns rules and limits by trying
//! inputs on the validator. Without one, [`by_reference`] takes a failure of the reference as the
//! sign of an illegal input. Both also apply `--min-side`, `--max-side` and `--rule`.

use std::cell::Cell;

use anyhow::Result;

use super::options::GridOptions;
use super::overrides::{is_settled, with_rules, with_sides};
use super::remembered::remembered;
use super::validator::Validator;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::format::description::names::PartPath;
use crate::format::description::words::write_amounts;
use crate::infer::draft::Draft;
use crate::infer::guess::{Guess, Guesses, replaces};
use crate::infer::points::SIDES;
use crate::infer::widen::widen;
use crate::infer::{AskReference, choose, rules};
use crate::input::bounds::Limits;
use crate::input::tree::Tree;
use crate::input::value::{COLUMNS, size_of};
use crate::rules::samples::{Belief, MOST_KINDS, Proposal};
use crate::subjects::program::cache::Key;
use crate::wording::printable;

/// The description that inputs will be made from.
pub(super) struct Described {
    pub draft: Draft,
    /// What all samples have in common but the description does not demand, such as a wall around
    /// the edge. The first inputs of a search keep these too.
    pub regularities: Vec<Proposal>,
}

/// Picks one of the guesses, and adds the rules and limits that the validator enforces. Gives
/// `None` if the validator rejects what each of the guesses writes.
pub(super) fn by_validator(
    guesses: Guesses,
    validator: &Validator,
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<Option<Described>> {
    monitor.begin("learning the limits from the validator");
    let best = &guesses.ranked[0];
    let key = Key::of((
        validator.fingerprint(),
        best.draft.description.to_string(),
        &best.inputs,
        options.sides.most,
    ));
    let has_rejected = Cell::new(false);
    let is_legal = &|text: &str| {
        let is_rejected = validator.objection(text)?.is_some();
        has_rejected.update(|before| before || is_rejected);
        Ok(!is_rejected)
    };
    let learn = |monitor: &dyn Monitor| {
        let Some(guess) = choose::by_validator(guesses, is_legal)? else { return Ok(None) };
        let proposals = [squareness(&guess), guess.regularities()].concat();
        let draft = rules::by_validator(&guess, &proposals, is_legal)?;
        let draft = widen(draft, &guess.cases(), options.sides.most, is_legal, monitor)?;
        if !has_rejected.get() {
            monitor.note(
                "the validator has rejected nothing. For an illegal input it must exit with a status \
                 other than 0 or 42, as a failed `assert` does. What it prints is ignored",
            );
        }
        Ok(Some(draft))
    };
    let Some(draft) = remembered(key, learn, monitor)? else { return Ok(None) };
    // `--min-side` and `--max-side` may only narrow the validator's limits.
    let draft = with_rules(with_sides(draft, options, true)?, &[], options)?;
    Ok(Some(Described { draft, regularities: Vec::new() }))
}

/// Adds to the guess the rules without which the reference fails. `is_order_open` says that it is
/// unknown which number counts the rows and which the columns. Only square grids are then made.
pub(super) fn by_reference(
    mut guess: Guess,
    is_order_open: bool,
    reference: Option<AskReference>,
    options: &GridOptions,
    monitor: &dyn Monitor,
) -> Result<Described> {
    monitor.begin("asking the reference which inputs are valid");
    if is_order_open {
        guess.draft = guess.draft.with(
            "square // the sample cannot tell rows from columns: check their order in the `input` \
             line, and then add --rule \"drop square\"",
        )?;
    }
    let is_size_freed = free_size(&mut guess, options, reference, monitor)?;
    if !is_size_freed {
        guess.draft = with_sides(guess.draft, options, false)?;
    }
    let (height, width) = guess
        .cases()
        .iter()
        .map(|case| size_of(case))
        .max_by_key(|size| size.0.max(size.1))
        .unwrap_or_default();
    if let Some(most) = options.sides.most.filter(|&most| most < height.max(width)) {
        monitor.note(&format!(
            "a sample is {height}x{width}, but --max-side is {most}. Check the statement's limit"
        ));
    }
    let sides = guess.draft.sides();
    // `replaces` only compares what two lines are about, so the 1 here is a placeholder.
    let is_size_stated = options.sides.most.is_some()
        || options.rules.iter().any(|rule| replaces(rule, "rows 1") || replaces(rule, "columns 1"));
    if let Some(side) = sides.first().filter(|side| !is_size_stated && side.slot <= COLUMNS) {
        let most = guess.draft.tree.block(&side.lists).field(side.slot).constant_limits().1;
        monitor.note(&format!(
            "grids have at most {most} rows and columns, as in the sample. To test larger ones, pass the \
             statement's limit with --max-side"
        ));
    }
    let mut proposals = guess.regularities();
    // A list of lists can have any two sides, so only the samples can show that it must be square.
    if guess.draft.tree.has_arguments() {
        proposals.splice(..0, squareness(&guess));
    }
    let side_names: Vec<_> = sides.iter().map(|side| &*guess.draft.tree.part(side).name).collect();
    // Leave out the proposals about things that the user has stated by a flag.
    let settled =
        proposals.extract_if(.., |proposal| is_settled(&proposal.line, &side_names, options));
    let settled: Vec<_> = settled.map(|proposal| proposal.line).collect();
    let (draft, mut regularities) = rules::by_reference(&guess, &proposals, reference)?;
    let draft = with_rules(draft, &settled, options)?;
    regularities.retain(|regularity| !counts_an_amount(&regularity.line, &draft.tree));
    if let Some(least) = options.sides.least
        && let Some(name) = number_without_room(&draft.tree, least)
    {
        monitor.note(&format!(
            "some grids with a side of {least} cannot be made, despite --min-side: the limits of \
             `{}` leave it no value there. If two numbers are a cell's row and column, say where \
             they count from, as in --rule \"point A B from 1\"",
            printable(name, 40)
        ));
    }
    Ok(Described { draft, regularities })
}

/// The name of a number that has no value if a side is `side`, as with `1..shorter-1` and a side
/// of 1. A guess gives a coordinate such limits when no sample shows whether it counts from 0 or 1.
fn number_without_room(tree: &Tree, side: usize) -> Option<&str> {
    let has_no_room = |Limits { least, most }: &Limits| {
        SIDES.contains(&most.quantity)
            && least.as_constant().is_some_and(|least| {
                most.factor.saturating_mul(side as i64).saturating_add(most.offset) < least
            })
    };
    let (slot, _) = tree.case.fields().find(|(_, field)| field.ranges.iter().any(has_no_room))?;
    Some(&tree.case.parts[slot].name)
}

/// Whether a line such as `count 9 1` is about a number strictly inside a wide range of cell
/// values. The number looked special only as the samples' greatest or least, and a `--rule` has
/// since widened the range.
fn counts_an_amount(line: &str, tree: &Tree) -> bool {
    let (Some(main), ["count", value, _]) =
        (tree.main_grid(), &line.split(' ').collect::<Vec<_>>()[..])
    else {
        return false;
    };
    let values = &main.rules.values;
    let is_inside = |value: i64| {
        value != 0 && values.ranges().iter().any(|all| *all.start() < value && value < *all.end())
    };
    values.spelling.is_number()
        && values.levels as usize > MOST_KINDS
        && value.parse().is_ok_and(is_inside)
}

/// Proposes the rule `square` if every sample's grid is square, though the layout allows others.
fn squareness(guess: &Guess) -> Vec<Proposal> {
    let tree = &guess.draft.tree;
    let is_oblong_possible = tree.main_grid().is_some_and(|main| !main.rules.is_square)
        && guess.draft.sides().contains(&PartPath::in_case(COLUMNS));
    if !is_oblong_possible || guess.cases().iter().any(|case| size_of(case).0 != size_of(case).1) {
        return Vec::new();
    }
    vec![Proposal::new(Belief::Likely, "square".into(), "as many rows as columns".into())]
}

/// Handles a grid whose size no line of the input states. It keeps the sample's size, unless
/// `--max-side` is larger and the reference also answers a shrunken sample, which shows that it
/// does not assume one size. Returns whether it made the size variable.
fn free_size(
    guess: &mut Guess,
    options: &GridOptions,
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<bool> {
    if guess.draft.tree.main_grid().is_none() || !guess.draft.sides().is_empty() {
        return Ok(false);
    }
    let case = guess.inputs[0][0].clone();
    let (height, width) = size_of(&case);
    let with_sides = |sides: String| guess.draft.checked_with([format!("size {sides}")]);
    let most = options.sides.most.filter(|&most| most > height.max(width));
    let freed =
        most.and_then(|most| with_sides(write_amounts(&(options.sides.least.unwrap_or(1)..=most))));
    let smaller_side = height.min(width).max(3) - 1;
    let smaller = if freed.is_some() { with_sides(format!("1..{smaller_side}")) } else { None };
    let smaller = smaller.and_then(|draft| {
        Some(draft.tree.write(&[&draft.tree.fit(case, &mut Seeded::new(0)).ok()?]))
    });
    let is_read = match (&smaller, reference) {
        (Some(smaller), Some(reference)) => reference(smaller)?.is_some(),
        _ => true,
    };
    let keep_size = |reason: &str| {
        monitor.note(&format!(
            "no line of the sample says how large its grid is, so every grid is \
             {height}x{width}. {reason}"
        ));
    };
    match freed {
        Some(freed) if is_read => guess.draft = freed,
        Some(_) => keep_size("--max-side is not used, since the reference fails on a smaller grid"),
        None if most.is_some() => keep_size("To let sizes vary, describe the input with --format"),
        None => keep_size(&format!("If sizes vary, pass a --max-side above {}", height.max(width))),
    }
    Ok(!guess.draft.sides().is_empty())
}

//! Chooses among several guesses that all read the samples, by trying inputs on the validator or the
//! reference. For example, a 3x3 sample fits both `rows columns` and `columns rows`, but the
//! reference reads a 3x5 grid properly in only one of those formats. `program_task/grid/` calls this.

use super::guess::{Guess, Guesses, guesses_of_one_case};
use super::pasting::{refuse_if_cut_short, warn_of_pasted_answer};
use super::resize::{ExactSize, Place};
use super::sample::Sample;
use super::{AskReference, AskValidator, Asked, try_find};
use crate::canvas::shapes;
use crate::canvas::{FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, TRANSPOSE};
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::format::description::names::PartPath;
use crate::input::tree::{Item, Role, Tree};
use crate::input::value::{COLUMNS, ROWS, Value, size_of};

/// How many square grids, and how many oblong ones, are run to learn whether rows or columns come
/// first.
const PROBES_OF_ORDER: usize = 10;
const FLIPS: [usize; 3] = [TRANSPOSE, FLIP_TOP_BOTTOM, FLIP_LEFT_RIGHT];

/// Gives the guess with the most *dimensions* (stated sides and lengths) that can be resized without
/// the validator objecting. A tie goes to a guess whose newly generated case is legal too, which
/// tells a row of digits from a number. Gives `None` if the validator rejects the first sample as
/// every guess writes it.
pub(crate) fn by_validator(guesses: Guesses, is_legal: AskValidator) -> Asked<Option<Guess>> {
    let (mut best, mut best_score) = (None, None);
    for guess in guesses.ranked {
        let tree = &guess.draft.tree;
        let stated = tree
            .case
            .fields()
            .filter(|&(slot, field)| field.role != Role::Plain && tree.case.is_written(slot));
        let dimensions: Vec<_> = stated.map(|(slot, _)| PartPath::in_case(slot)).collect();
        let could_win = Some((dimensions.len(), true)) > best_score;
        if !could_win || !is_legal(&guess.text_of(0))? {
            continue;
        }
        // The validator may enforce what all samples have in common, so the trial inputs keep that.
        // `require` lines are left out, since they would stop the dimensions from changing.
        let lines = guess.regularities().into_iter().map(|rule| rule.line);
        let strict = guess.draft.checked_with(lines.filter(|line| !line.starts_with("require")));
        let strict = strict.as_ref().unwrap_or(&guess.draft);
        let accepts = |case: &Vec<Value>| is_legal(&tree.write(&[case]));
        let cases = guess.cases();

        let mut confirmed = 0;
        for path in &dimensions {
            let changes = cases.iter().take(2).flat_map(|case| [-1, 1, 2].map(|by| (case, by)));
            let resized = changes.filter_map(|(case, by)| {
                let amount = Some(case[path.slot].number() + by).filter(|&amount| amount > 0)?;
                ExactSize::new(strict, &[(path.clone(), amount)])?.resized(case, Place::Middle)
            });
            confirmed += usize::from(try_find(resized, accepts)?.is_some());
        }
        let amounts = dimensions.iter().map(|path| (path.clone(), cases[0][path.slot].number()));
        let size = ExactSize::new(strict, &amounts.collect::<Vec<_>>());
        let new =
            (shapes::TINY..=shapes::NOISE).filter_map(|shape| size.as_ref()?.generated(shape));
        let score = Some((confirmed, try_find(new, accepts)?.is_some()));
        if score > best_score {
            (best, best_score) = (Some(guess), score);
        }
    }
    Ok(best)
}

/// Gives the likeliest guess whose samples the reference answers. The flag is true if it is still
/// unknown whether the input states the rows or the columns first.
pub(crate) fn by_reference(
    guesses: Guesses,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Asked<(Guess, bool)> {
    refuse_if_cut_short(&guesses, samples, reference, monitor)?;
    let mut ranked = guesses.ranked;
    // Guesses may write the sample differently, such as with and without its blank lines. If the
    // reference fails on the best guess's text but answers another's, skip to that guess.
    let first_text = ranked[0].text_of(0);
    if let Some(reference) = reference
        && let Some(other) = ranked.iter().position(|guess| guess.text_of(0) != first_text)
        && reference(&first_text)?.is_none()
        && reference(&ranked[other].text_of(0))?.is_some()
    {
        ranked.drain(..other);
    }
    // Guessing again uses only `samples`, so it is skipped if stored tests or generated inputs also
    // went into the first guess.
    if let Some(reference) = reference
        && ranked[0].inputs.len() == samples.len()
        && ignores_a_second_case(&ranked[0], reference)?
    {
        ranked = guesses_of_one_case(samples).unwrap_or(ranked);
    }
    let best = ranked.remove(0);
    warn_of_pasted_answer(&best, samples, reference, monitor)?;
    let swapped = ranked.into_iter().find(|other| {
        other.penalty == best.penalty && has_sides_swapped(&best.draft.tree, &other.draft.tree)
    });
    let (Some(swapped), Some(reference)) = (&swapped, reference) else {
        return Ok((best, swapped.is_some()));
    };
    Ok(match (reads_oblongs(&best, reference)?, reads_oblongs(swapped, reference)?) {
        (true, false) => (best, false),
        (false, true) => (swapped.clone(), false),
        _ => (best, true),
    })
}

/// Whether the `1` that starts every sample is really a value, though the guess takes it for the
/// count of cases. If so, the reference prints no more for two cases than for one, and its output
/// stays the same when the count says 2 but the second case is missing.
fn ignores_a_second_case(guess: &Guess, reference: AskReference) -> Asked<bool> {
    if !guess.draft.tree.cases.is_counted || guess.inputs.iter().any(|cases| cases.len() > 1) {
        return Ok(false);
    }
    let (tree, first) = (&guess.draft.tree, &guess.inputs[0][0]);
    // A C++ program that reads past the end keeps the first case's values. With a copy as the second
    // case, it would seem to ignore that case, so a different one is generated.
    let Ok(second) = tree.generate(shapes::NOISE, &mut Seeded::new(0)) else { return Ok(false) };
    let (once, twice) = (tree.write(&[first]), tree.write(&[first, &second]));
    let cut_short = once.replacen('1', "2", 1);
    let (Some(for_one), Some(for_two)) = (reference(&once)?, reference(&twice)?) else {
        return Ok(false);
    };
    let length = |output: &str| output.split_whitespace().count();
    Ok((1..=length(&for_one)).contains(&length(&for_two))
        && reference(&cut_short)? == Some(for_two))
}

fn has_sides_swapped(first: &Tree, second: &Tree) -> bool {
    let places = |tree: &Tree| {
        [ROWS, COLUMNS].map(|side| tree.case.items().position(|item| *item == Item::Part(side)))
    };
    let [rows, columns] = places(first);
    rows.and(columns).is_some() && places(second) == [columns, rows]
}

/// Whether the reference takes the rows and the columns in the order that the guess writes them.
///
/// If it has them swapped, squares still work, but it fails on oblongs or scrambles their cells. To
/// detect scrambling, find a flip that changes no answer on squares. That flip should change no
/// answer on oblongs either. With no evidence against the guess, this gives true.
fn reads_oblongs(guess: &Guess, reference: AskReference) -> Asked<bool> {
    let lines = guess.regularities().into_iter().map(|rule| rule.line);
    let lines = lines
        .filter(|line| !line.starts_with("require rows") && !line.starts_with("require columns"));
    let Some(draft) = guess.draft.checked_with(lines.chain(["size 3..6".into()])) else {
        return Ok(true);
    };
    let tree = &draft.tree;
    // Runs the reference on squares or on oblongs, and pairs each output with its case.
    let answered = |wants_squares: bool| -> Asked<Vec<_>> {
        let generate =
            |seed| tree.generate(shapes::NOISE + seed % 2, &mut Seeded::new(seed as u64)).ok();
        let cases = (0..20 * PROBES_OF_ORDER).filter_map(generate);
        let cases = cases.filter(|case| (size_of(case).0 == size_of(case).1) == wants_squares);
        cases
            .take(PROBES_OF_ORDER)
            .map(|case| Ok((reference(&tree.write(&[&case]))?, case)))
            .collect()
    };
    let (squares, oblongs) = (answered(true)?, answered(false)?);
    let [failed_squares, failed_oblongs] =
        [&squares, &oblongs].map(|all| all.iter().filter(|(output, _)| output.is_none()).count());
    // Some inputs are illegal for other reasons, so oblongs must fail clearly more often than
    // squares.
    if 2 * failed_oblongs > 3 * failed_squares + 2 {
        return Ok(false);
    }
    let keeps_answers = |flip: usize, answered: &[(Option<String>, Vec<Value>)]| {
        let changed = try_find(answered, |(output, case)| {
            Ok(reference(&tree.write(&[tree.turned(case.clone(), flip)]))? != *output)
        });
        Ok(changed?.is_none())
    };
    let harmless_flip = try_find(FLIPS, |&flip| keeps_answers(flip, &squares))?;
    harmless_flip.map_or(Ok(true), |flip| keeps_answers(flip, &oblongs))
}

//! Settles what the samples leave open about their own layout, by asking a reference or a validator.

use super::draft::Draft;
use super::guess::{Guess, Guesses, guess};
use super::sample::Sample;
use super::{AskReference, AskValidator};
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::engine::subject::CannotTest;
use crate::format::description::names::PartPath;
use crate::input::keep::resizing;
use crate::input::tree::{Item, Role, Tree};
use crate::input::value::{Address, COLUMNS, ROWS, Value, size_of};

/// So many square and so many oblong grids show whether the reference reads rows or columns first.
const PROBES_OF_ORDER: usize = 10;

/// The guess whose dimensions the validator confirms best. Gives nothing if it rejects the samples as
/// each guess writes them.
pub(crate) fn by_validator(
    guesses: Guesses,
    is_legal: AskValidator,
) -> Result<Option<Guess>, CannotTest> {
    let mut best: Option<(usize, Guess)> = None;
    for guess in guesses.ranked {
        let tree = &guess.draft.tree;
        if !is_legal(&write(tree, &guess.inputs[0]))? {
            continue;
        }
        let strict = guess.draft.checked_with(
            guess
                .regularities()
                .iter()
                .filter(|rule| !rule.line.starts_with("require"))
                .map(|rule| &rule.line),
        );
        let strict = strict.unwrap_or_else(|| guess.draft.clone());
        let stated = tree
            .case
            .fields()
            .filter(|&(slot, field)| field.role != Role::Plain && tree.case.states(slot));
        let dimensions: Vec<_> = stated.map(|(slot, _)| slot).collect();
        let mut confirmed = 0;
        for &slot in &dimensions {
            let mut changes = guess
                .inputs
                .iter()
                .flatten()
                .take(2)
                .flat_map(|case| [-1, 1, 2].map(|by| (case, by)));
            let is_confirmed = changes.try_fold(false, |is_confirmed, (case, by)| {
                match resized(&strict, case, slot, by) {
                    Some(case) if !is_confirmed => is_legal(&tree.write(&[&case])),
                    _ => Ok(is_confirmed),
                }
            });
            confirmed += usize::from(is_confirmed?);
        }
        if best.as_ref().is_none_or(|(most, _)| confirmed > *most) {
            best = Some((confirmed, guess));
            if confirmed == dimensions.len() {
                break;
            }
        }
    }
    Ok(best.map(|(_, guess)| guess))
}

/// The case with one dimension changed by a little.
fn resized(draft: &Draft, case: &[Value], slot: usize, by: i64) -> Option<Vec<Value>> {
    let tree = &draft.tree;
    let (old, new) =
        (case[slot].amount(), case[slot].number().checked_add(by).filter(|&new| new > 0)?);
    let is_square = slot == ROWS && tree.main().is_some_and(|main| main.rules.is_square);
    let slots = if is_square { vec![ROWS, COLUMNS] } else { vec![slot] };
    let ranges: Vec<_> = slots.iter().map(|&slot| (PartPath::in_case(slot), new, new)).collect();
    let bands = resizing(old, new as usize, old.checked_sub(1)? / 2);
    let mut case = case.to_vec();
    tree.case.keep(
        &mut case,
        0,
        &slots.iter().map(|&slot| (Address::in_case(slot), &bands[..])).collect::<Vec<_>>(),
    );
    draft.with_ranges(&ranges).ok()?.tree.fit(case, &mut Seeded::new(0)).ok()
}

/// The likeliest guess whose samples the reference answers. Also gives whether it is still open which
/// of the two sides comes first.
pub(crate) fn by_reference(
    guesses: Guesses,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<(Guess, bool), CannotTest> {
    refuse_if_cut_short(&guesses, samples, reference, monitor)?;
    let mut ranked = guesses.ranked;
    if let Some(reference) = reference {
        // Guesses may differ in what they write, as when blank lines may be noise.
        let mut texts: Vec<_> =
            ranked.iter().map(|guess| write(&guess.draft.tree, &guess.inputs[0])).collect();
        if let Some(other) = texts.iter().position(|text| *text != texts[0])
            && reference(&texts[0])?.is_none()
            && reference(&texts.swap_remove(other))?.is_some()
        {
            ranked.drain(..other);
        }
    }
    let best = ranked.remove(0);
    doubt_last_line(&best, samples, reference, monitor)?;
    let swapped = ranked.into_iter().find(|other| {
        other.penalty == best.penalty && is_swapped(&best.draft.tree, &other.draft.tree)
    });
    let (Some(swapped), Some(reference)) = (&swapped, reference) else {
        return Ok((best, swapped.is_some()));
    };
    Ok(match (makes_sense(&best, reference)?, makes_sense(swapped, reference)?) {
        (true, false) => (best, false),
        (false, true) => (swapped.clone(), false),
        _ => (best, true),
    })
}

fn write(tree: &Tree, cases: &[Vec<Value>]) -> String {
    tree.write(&cases.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// Whether two trees differ in which number is the rows and which the columns.
fn is_swapped(first: &Tree, second: &Tree) -> bool {
    let places = |tree: &Tree| {
        [ROWS, COLUMNS].map(|side| tree.case.items().position(|item| *item == Item::Part(side)))
    };
    let [rows, columns] = places(first);
    rows.and(columns).is_some() && places(second) == [columns, rows]
}

/// Whether the reference reads oblong grids as they are meant. It must not fail on them, and its answer
/// must survive whatever turning it survives on squares. Read the wrong way round, the cells are
/// shuffled, and it does not.
fn makes_sense(guess: &Guess, reference: AskReference) -> Result<bool, CannotTest> {
    let regularities = guess.regularities();
    let lines = regularities
        .iter()
        .map(|rule| &rule.line)
        .filter(|line| !line.starts_with("require rows") && !line.starts_with("require columns"));
    let Some(draft) = guess.draft.checked_with(lines.map(String::as_str).chain(["size 3..6"]))
    else {
        return Ok(true);
    };
    let tree = &draft.tree;
    let cases = (0..20 * PROBES_OF_ORDER as u64)
        .filter_map(|seed| tree.generate(3 + seed as usize % 2, &mut Seeded::new(seed)).ok());
    let (mut squares, mut oblongs): (Vec<_>, Vec<_>) =
        cases.partition(|case| size_of(case).0 == size_of(case).1);
    [&mut squares, &mut oblongs].into_iter().for_each(|cases| cases.truncate(PROBES_OF_ORDER));
    let ask = |cases: &[Vec<Value>]| {
        cases.iter().map(|case| reference(&tree.write(&[case]))).collect::<Result<Vec<_>, _>>()
    };
    let (on_squares, on_oblongs) = (ask(&squares)?, ask(&oblongs)?);
    let failures =
        |outputs: &[Option<String>]| outputs.iter().filter(|output| output.is_none()).count();
    if 2 * failures(&on_oblongs) > 3 * failures(&on_squares) + 2 {
        return Ok(false);
    }
    // These transpose it, turn it upside down and mirror it.
    for turn in [4, 1, 2] {
        let survives = |cases: &[Vec<Value>], outputs: &[Option<String>]| {
            cases.iter().zip(outputs).try_fold(true, |survives, (case, output)| {
                Ok::<_, CannotTest>(
                    survives
                        && reference(&tree.write(&[&tree.turned(case.clone(), turn)]))? == *output,
                )
            })
        };
        if survives(&squares, &on_squares)? {
            return survives(&oblongs, &on_oblongs);
        }
    }
    Ok(true)
}

/// Removes the answer that was pasted below a sample: the last lines, if they are what the reference
/// prints for the lines above them.
pub(crate) fn without_answer(
    sample: Sample,
    reference: AskReference,
) -> Result<Sample, CannotTest> {
    let output = reference(&sample.text())?;
    // A reference that reads to the end may fail on the answer.
    let count = output
        .as_ref()
        .map_or(1, |output| output.lines().filter(|line| !line.trim().is_empty()).count());
    let Some(kept) = sample.lines.len().checked_sub(count).filter(|&kept| kept > 1 && count > 0)
    else {
        return Ok(sample);
    };
    let is_the_rest = |output: &String| {
        output.split_whitespace().eq(sample.lines[kept..].iter().flat_map(|line| &line.tokens))
    };
    let shorter = sample.clone().without_answers(count);
    let is_answer = output.as_ref().is_none_or(is_the_rest)
        && reference(&shorter.text())?.as_ref().is_some_and(is_the_rest)
        && (output.is_none() || ignores_last_lines(&sample, count, reference)?)
        // An answer may repeat the last rows of its input, which the input cannot do without.
        && guess(std::slice::from_ref(&shorter), false).is_ok_and(|guesses| guesses.shortfall.is_none());
    Ok(if is_answer { shorter } else { sample })
}

/// Whether the reference prints the same whatever stands in place of so many of the sample's last lines.
fn ignores_last_lines(
    sample: &Sample,
    count: usize,
    reference: AskReference,
) -> Result<bool, CannotTest> {
    let output = reference(&sample.text())?;
    let start = sample.clone().without_answers(count).text();
    let longer = format!("{0}{0}\n", sample.lines[sample.lines.len() - count].tokens.concat());
    for rest in ["", "1\n", "2\n", "1000\n", &longer] {
        if reference(&(start.clone() + rest))? != output {
            return Ok(false);
        }
    }
    Ok(output.is_some())
}

/// A number or a word alone below the grid may be an answer, even if it is not the reference's.
fn doubt_last_line(
    guess: &Guess,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<(), CannotTest> {
    let Tree { cases, case } = &guess.draft.tree;
    let is_alone = match case.layouts[0].last().map(Vec::as_slice) {
        Some(&[Item::Part(slot)]) => {
            case.parts[slot].list().map_or(case.parts[slot].field().is_some(), |list| {
                list.word.is_some()
                    && list.length.dimension().is_some_and(|at| !case.states(at.slot))
            })
        }
        _ => false,
    };
    if !is_alone || *cases.count.end() > 1 || samples.iter().any(|sample| sample.lines.len() < 2) {
        return Ok(());
    }
    let mut doubt = "this line is taken for a part of the input";
    if let Some(reference) = reference {
        for sample in samples {
            if !ignores_last_lines(sample, 1, reference)? {
                return Ok(());
            }
        }
        doubt = "the reference does not seem to read this line";
    }
    monitor.note(&format!(
        "{}:{}: {doubt}; if it is the answer, remove it",
        samples[0].name,
        samples[0].last_line()
    ));
    Ok(())
}

/// A sample that lacks its last rows may fit another tree by chance. It is cut short if the missing
/// rows change the reference's output, while one more row does not.
fn refuse_if_cut_short(
    guesses: &Guesses,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<(), CannotTest> {
    let Some(shortfall) = &guesses.shortfall else { return Ok(()) };
    let sample = &samples[shortfall.sample];
    let (name, line, cause) = (&sample.name, sample.last_line(), shortfall.error.cause());
    let is_evident = shortfall.is_likelier_than(guesses.ranked[0].penalty);
    // A reference that fails on the sample as it stands cannot vouch for it.
    let output = reference.map(|reference| reference(&sample.text())).transpose()?.flatten();
    if is_evident && output.is_none() {
        return Err(CannotTest(shortfall.in_words(sample)));
    }
    let Some(reference) = reference else {
        monitor.note(&format!(
            "{name} may be cut short after line {line}: in a likelier format, it {cause}"
        ));
        return Ok(());
    };
    for row in sample.lines.iter().rev().take(2) {
        let with =
            |rows: usize| reference(&(sample.text() + &format!("{}\n", row.text).repeat(rows)));
        let completed = with(shortfall.missing_lines)?;
        if completed.is_some()
            && completed != output
            && with(shortfall.missing_lines + 1)? == completed
        {
            return Err(CannotTest(format!(
                "{name}: it is cut short after line {line}, since the reference reads on: {cause}"
            )));
        }
    }
    Ok(())
}

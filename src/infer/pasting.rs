//! Detects two slips in pasting a sample: its answer was copied along with it, or its last rows were
//! left out. Either would lead to a wrong format. The text alone seldom shows them, so these checks
//! run the reference on the sample with lines removed or added.

use super::AskReference;
use super::guess::{Guess, Guesses, guess};
use super::sample::Sample;
use crate::engine::monitor::Monitor;
use crate::engine::subject::CannotTest;
use crate::input::tree::{Item, Node, Tree};

/// Removes the answer that was pasted below a sample: the last lines, if they are what the reference
/// prints for the lines above them.
pub(crate) fn without_answer(
    sample: Sample,
    reference: AskReference,
) -> Result<Sample, CannotTest> {
    let output = reference(&sample.text())?;
    // The answer has as many lines as the output. A reference that reads to the end of its input may
    // fail on a pasted answer, and then one line is assumed.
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
        // The output may happen to equal the input's real last rows. So the input must still be
        // complete without them.
        && guess(std::slice::from_ref(&shorter), false).is_ok_and(|guesses| guesses.cut_short.is_none());
    Ok(if is_answer { shorter } else { sample })
}

/// Whether the reference prints the same when the sample's last `count` lines are dropped, or
/// replaced by a few numbers or a longer text.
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

/// Warns if the guess ends with a number or a word alone on its line, and no reference shows that the
/// line is read. It may be a pasted answer, even if it differs from the reference's.
pub(super) fn warn_of_pasted_answer(
    guess: &Guess,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<(), CannotTest> {
    let Tree { cases, case } = &guess.draft.tree;
    let Some(&[Item::Part(slot)]) = case.layouts[0].last().map(Vec::as_slice) else {
        return Ok(());
    };
    let is_alone = match &case.parts[slot].node {
        Node::Field(_) => true,
        Node::Grid(_) => false,
        Node::List(list) => {
            list.word.is_some()
                && list.length.dimension().is_some_and(|at| !case.is_written(at.slot))
        }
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
    let (name, line) = (&samples[0].name, samples[0].last_line());
    monitor.note(&format!("{name}:{line}: {doubt}; if it is the answer, remove it"));
    Ok(())
}

/// Fails if a sample seems to lack its last rows, since it may then fit a wrong format by chance. The
/// test is to add the missing rows, as copies of one of the last two. The sample is cut short if that
/// changes the reference's output, while one further row does not.
pub(super) fn refuse_if_cut_short(
    guesses: &Guesses,
    samples: &[Sample],
    reference: Option<AskReference>,
    monitor: &dyn Monitor,
) -> Result<(), CannotTest> {
    let Some(cut_short) = &guesses.cut_short else { return Ok(()) };
    let sample = &samples[cut_short.sample];
    let (name, line, cause) = (&sample.name, sample.last_line(), cut_short.error.cause());
    let is_evident = cut_short.is_likelier_than(guesses.ranked[0].penalty);
    // A reference that fails on the sample as it stands cannot vouch for it.
    let output = reference.map(|reference| reference(&sample.text())).transpose()?.flatten();
    if is_evident && output.is_none() {
        return Err(CannotTest(cut_short.in_words(sample)));
    }
    let Some(reference) = reference else {
        monitor.note(&format!(
            "{name} may be cut short after line {line}: a likelier format needs more lines \
             ({cause}). Check that you pasted the whole input"
        ));
        return Ok(());
    };
    for row in sample.lines.iter().rev().take(2) {
        let with =
            |rows: usize| reference(&(sample.text() + &format!("{}\n", row.text).repeat(rows)));
        let completed = with(cut_short.missing_lines)?;
        if completed.is_some()
            && completed != output
            && with(cut_short.missing_lines + 1)? == completed
        {
            return Err(CannotTest(format!(
                "{name}: it is cut short after line {line}: {cause}. The reference's answer \
                 changes when the missing rows are added, so paste the whole input"
            )));
        }
    }
    Ok(())
}

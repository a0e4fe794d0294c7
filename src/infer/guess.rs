//! Guesses the format of plain-text samples, without running any program.
//!
//! `structure/` proposes layouts, each with a *penalty*: points for how unlikely it is. A layout
//! becomes a [`Guess`] if it reads every sample and writes it back unchanged. The lowest penalty
//! wins. A layout that almost reads a sample is remembered too, since the sample may be *damaged*:
//! mistyped, or cut short when it was pasted.

use std::collections::HashSet;

use super::draft::Draft;
use super::limits::with_limits;
use super::points::{cells_under_points, directions_seen};
use super::sample::{Punctuation, Reading, Sample};
use super::structure::partial_layout::PartialLayout;
use super::structure::{Search, prices};
use super::values::with_spellings;
use crate::format::description::statement::{DescriptionError, Statement};
use crate::format::error::ReadError;
use crate::format::lines::Lines;
use crate::format::reader::{Reader, TOO_MANY_LISTED_CELLS};
use crate::input::tree::{MOST_CASES, Role, Style, Tree};
use crate::input::value::Value;
use crate::rules::KINDS;
use crate::rules::samples::{self, Belief, Samples};
use crate::wording::{printable, with_commas};

/// The most cells in those grids of the samples that are given as a list of coordinates. A few bytes
/// can state a huge grid of that kind.
const MOST_LISTED_CELLS: usize = 250_000;
/// The most guesses that are kept.
const MOST_GUESSES: usize = 6;
/// A guess is no longer sought if its penalty is more than this above the best one's.
const MARGIN: usize = 10;
/// A sample counts as damaged if a layout that almost reads it beats the best guess by more than
/// this.
const MARGIN_OF_DAMAGE: usize = 8;
/// A layout with a higher penalty explains too little to be believed.
const MOST_PENALTY: usize = 70;
/// The most layouts that are tried on the samples, and the most bytes that all those trials may read.
/// [`LEAST_TRIALS`] are allowed even for long samples.
const MOST_TRIALS: usize = 2000;
const MOST_BYTES_READ: usize = 50_000_000;
const LEAST_TRIALS: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub draft: Draft,
    /// The cases of each sample.
    pub inputs: Vec<Vec<Vec<Value>>>,
    pub(super) penalty: usize,
    /// How many bits the values take. It breaks ties, in favour of keeping values of one kind together.
    bits: usize,
}

pub(crate) struct Guesses {
    /// There is at least one, and the likeliest is first.
    pub ranked: Vec<Guess>,
    /// A likelier layout than any of these, which a sample would fit if it had more lines.
    pub(super) cut_short: Option<NearMiss>,
}

/// A layout that almost reads the samples: the index of the sample that it fails on, and the error.
pub(super) struct NearMiss {
    pub sample: usize,
    pub error: ReadError,
    pub missing_lines: usize,
    penalty: usize,
}

/// The index of a sample that a tree cannot read, and why.
type Unread = (usize, ReadError);

/// Gives the likeliest formats, or a message for the user that names the sample at fault.
/// `are_known_legal` is set when there is a validator, and then no sample is suspected of damage.
pub(crate) fn guess(samples: &[Sample], are_known_legal: bool) -> Result<Guesses, String> {
    let left_out =
        samples.iter().find_map(|sample| Some((&sample.name, sample.line_with_ellipsis()?)));
    if !are_known_legal && let Some((name, line)) = left_out {
        return Err(format!(
            "{name}: line {line}: `...` stands for a part that was left out; use a whole input, such as the judge's sample file"
        ));
    }
    let (ranked, mut near_miss) = rank(samples, are_known_legal, |_| true);
    let best = ranked.first().map_or(usize::MAX, |best| best.penalty);
    near_miss.take_if(|near_miss| near_miss.penalty >= best);
    if let Some(near_miss) = &near_miss {
        // Missing lines are not judged here: `pasting.rs` asks the reference about them later.
        let is_damaged = near_miss.error.cause() == TOO_MANY_LISTED_CELLS
            || (near_miss.missing_lines == 0 && near_miss.is_likelier_than(best));
        if ranked.is_empty() || (is_damaged && !are_known_legal) {
            return Err(near_miss.in_words(&samples[near_miss.sample]));
        }
    } else if ranked.is_empty() {
        return Err(why_nothing_fits(samples));
    }
    Ok(Guesses { ranked, cut_short: near_miss.filter(|near_miss| near_miss.missing_lines > 0) })
}

/// The best guesses in which an input is a single case, with no count of cases and no case number.
pub(super) fn guesses_of_one_case(samples: &[Sample]) -> Option<Vec<Guess>> {
    let has_one_case = |tree: &Tree| *tree.cases.count.end() == 1 && !tree.has_numbered_cases();
    Some(rank(samples, false, has_one_case).0).filter(|ranked| !ranked.is_empty())
}

/// Gives the best guesses whose trees pass `is_wanted`, and the best layout that almost reads the
/// samples.
fn rank(
    samples: &[Sample],
    are_known_legal: bool,
    is_wanted: fn(&Tree) -> bool,
) -> (Vec<Guess>, Option<NearMiss>) {
    let bytes: usize = samples.iter().map(|sample| sample.text().len()).sum();
    let most_trials = (MOST_BYTES_READ / bytes.max(1)).clamp(LEAST_TRIALS, MOST_TRIALS);
    let readings = Reading::all_of(samples);
    let mut search = Search::new(&readings, are_known_legal);
    let mut tried = HashSet::new();
    let mut ranked = Vec::<Guess>::new();
    let mut near_miss: Option<NearMiss> = None;
    let mut most_penalty = MOST_PENALTY;
    while tried.len() < most_trials
        && let Some(layout) = search.next_up_to(most_penalty)
    {
        let (text, penalty, reading) = (layout.text(), layout.penalty(), layout.reading);
        if !tried.insert((reading.price, text.clone())) {
            continue;
        }
        match try_on(&text, &reading.samples, reading.punctuation) {
            Ok(Some(guess)) if is_wanted(&guess.draft.tree) => {
                ranked.push(Guess { penalty: guess.penalty + penalty, ..guess });
                ranked.sort_by_key(|guess| (guess.penalty, guess.bits));
                let mut seen = HashSet::new();
                ranked.retain(|guess| seen.insert(guess.draft.description.to_string()));
                ranked.truncate(MOST_GUESSES);
                let last = ranked.get(MOST_GUESSES - 1).map_or(MOST_PENALTY, |last| last.penalty);
                most_penalty = last.min(ranked[0].penalty + MARGIN);
            }
            Ok(_) => {}
            Err((sample, error)) => {
                let gets_further = near_miss.as_ref().is_none_or(|best| {
                    penalty <= best.penalty + 1 && error.line() > best.error.line()
                });
                if gets_further && is_near_miss(&layout, sample, &error) {
                    let missing_lines = layout.missing_lines.unwrap_or(0);
                    near_miss = Some(NearMiss { sample, error, missing_lines, penalty });
                }
            }
        }
    }
    (ranked, near_miss)
}

/// The guess with this layout, if it reads the samples.
pub(super) fn of_description(text: &str, samples: &[Sample]) -> Option<Guess> {
    try_on(text, samples, Punctuation::Cells).ok()?
}

/// Reads the samples with the layout in `text`, and fills in its values and limits. Gives `Ok(None)`
/// if the text is no valid description, or if it would write the samples differently. That can happen
/// because the reader is lenient.
fn try_on(
    text: &str,
    samples: &[Sample],
    punctuation: Punctuation,
) -> Result<Option<Guess>, Unread> {
    let Ok(draft) = text.parse().and_then(Draft::new) else { return Ok(None) };
    let mut tokens = Some(Vec::new());
    let unspelled = read_all(&draft.tree, samples, &mut tokens)?.concat();
    let complete = || {
        let (draft, bits) = with_spellings(draft, &unspelled, &tokens?)?;
        let tree = &draft.tree;
        let inputs = read_all(tree, samples, &mut None).ok()?;
        let is_written_back = |(sample, cases): (&Sample, &Vec<Vec<Value>>)| {
            comparable(&tree.write(cases), tree, punctuation)
                == comparable(&sample.text(), tree, punctuation)
        };
        if !tree.has_arguments() && !samples.iter().zip(&inputs).all(is_written_back) {
            return None;
        }
        let cases = inputs.concat();
        let penalty = penalty_for_small_dimensions(&draft, &cases);
        let draft = with_case_count(with_limits(draft, &cases).ok()?, &inputs).ok()?;
        draft.tree.check().is_ok().then_some(Guess { draft, inputs, penalty, bits })
    };
    Ok(complete())
}

/// Reads each sample into its cases. If `tokens` is `Some`, values whose spelling is not yet known
/// are collected there as text, and the cases hold their indices. See [`Reader::tokens`].
fn read_all(
    tree: &Tree,
    samples: &[Sample],
    tokens: &mut Option<Vec<String>>,
) -> Result<Vec<Vec<Vec<Value>>>, Unread> {
    let mut listed_cells = MOST_LISTED_CELLS;
    let read = |(index, sample): (usize, &Sample)| {
        let text = sample.numbered_text();
        let mut lines = Lines::new(text.as_bytes());
        let mut reader = Reader::new(&mut lines);
        (reader.tokens, reader.most_listed_cells) = (tokens.take(), listed_cells);
        let mut cases = Vec::new();
        let result = reader.read(tree, &mut |case| {
            cases.push(case);
            Ok(())
        });
        (*tokens, listed_cells) = (reader.tokens, reader.most_listed_cells);
        result.map(|()| cases).map_err(|error| (index, error))
    };
    samples.iter().enumerate().map(read).collect()
}

/// Splits a text into the tokens of each line, for comparing a sample with its written copy. It drops
/// harmless differences: trailing zeros as in `2.50`, blank lines at either end, and the order of the
/// lines if the grid is a list of coordinates.
fn comparable<'a>(text: &'a str, tree: &Tree, punctuation: Punctuation) -> Vec<Vec<&'a str>> {
    let plain = |token: &'a str| match token.contains('.') && token.parse::<f64>().is_ok() {
        true => token.trim_end_matches('0').trim_end_matches('.'),
        false => token,
    };
    let lines =
        text.trim_matches('\n').lines().map(|line| punctuation.tokens(line).map(plain).collect());
    let mut lines: Vec<Vec<_>> = lines.collect();
    if tree.main_grid().is_some_and(|main| matches!(main.style, Style::Listed { .. })) {
        lines.sort_unstable();
    }
    lines
}

/// Penalises each stated side or length that is never above 2, since such numbers often fit by
/// chance.
fn penalty_for_small_dimensions(draft: &Draft, cases: &[Vec<Value>]) -> usize {
    let samples = Samples { tree: &draft.tree, cases };
    let stated = draft.fields().into_iter().filter(|(path, field)| {
        field.role != Role::Plain && draft.tree.block(&path.lists).is_written(path.slot)
    });
    let penalty = |(path, _)| match samples.numbers(&path).into_iter().max() {
        Some(..=1) | None => prices::ALWAYS_ONE,
        Some(2) => prices::AT_MOST_TWO,
        _ => 0,
    };
    stated.map(penalty).sum()
}

/// Limits the number of cases to what the samples show. A format with several cases allows at least
/// 2.
fn with_case_count(draft: Draft, inputs: &[Vec<Vec<Value>>]) -> Result<Draft, DescriptionError> {
    let most = inputs.iter().map(Vec::len).max().unwrap_or(1);
    if draft.tree.has_numbered_cases() && inputs.iter().all(|cases| cases.len() == most) {
        return draft.with(&format!("cases exactly {}", most.min(MOST_CASES)));
    }
    match (*draft.tree.cases.count.end(), &draft.tree.cases.framing.last_line) {
        (1, _) => Ok(draft),
        (usual, Some(_)) if most as u64 <= usual => Ok(draft),
        _ => draft.with_cases(1, most.clamp(2, MOST_CASES)),
    }
}

/// Whether `error` suggests that the sample with this index is damaged, rather than the layout wrong.
/// The input must state both sides of the grid, and the layout must have read at least half of this
/// sample and all of the others. Lines left over at the end do not count as damage.
fn is_near_miss(layout: &PartialLayout, index: usize, error: &ReadError) -> bool {
    let mut others = layout.reading.samples.clone();
    let lines = others.remove(index).lines;
    let lines_read = lines.iter().take_while(|line| line.number < error.line()).count();
    let reads_others =
        || matches!(try_on(&layout.text(), &others, layout.reading.punctuation), Ok(Some(_)));
    layout.main.is_some_and(|sides| sides.iter().all(|side| side.index().is_some()))
        && 2 * lines_read >= lines.len()
        && !error.cause().starts_with("expected the end")
        && (others.is_empty() || reads_others())
}

impl NearMiss {
    /// Whether a damaged sample is a likelier explanation than a guess with this penalty.
    pub fn is_likelier_than(&self, penalty: usize) -> bool {
        self.penalty + MARGIN_OF_DAMAGE < penalty
    }

    pub fn in_words(&self, sample: &Sample) -> String {
        let (name, cause) = (&sample.name, self.error.cause());
        if cause == TOO_MANY_LISTED_CELLS {
            let limit = with_commas(MOST_LISTED_CELLS as u64);
            format!(
                "{name}: it lists points in grids of more than {limit} cells in all, too many to guess from. Give a smaller sample, and the statement's largest side with --max-side. Or give --format"
            )
        } else if self.error.line() > sample.last_line() {
            format!(
                "{name}: it is cut short: {cause}. Paste the whole input, or if it is whole, \
                 describe it with --format"
            )
        } else {
            format!(
                "{name}: line {}: {cause}. Compare the sample with the statement's, and if it is \
                 right, describe it with --format",
                self.error.line()
            )
        }
    }
}

/// The message for when nothing fits. It names the first sample that no layout reads together with
/// the samples before it.
fn why_nothing_fits(samples: &[Sample]) -> String {
    let last = samples.len() - 1;
    let index = (0..last)
        .find(|&index| rank(&samples[..=index], false, |_| true).0.is_empty())
        .unwrap_or(last);
    let Sample { name, lines, .. } = &samples[index];
    if index > 0 {
        return format!(
            "{name}: it is not in the format of the samples before it. If all are whole inputs of \
             one problem, describe their format with --format"
        );
    }
    format!(
        "{name}: its format is not understood: no number in or below `{}` says how many rows or values \
         follow. Describe it with --format",
        printable(lines[0].text.trim(), 40)
    )
}

impl Guess {
    /// The sample with this index, as the tree writes it.
    pub fn text_of(&self, index: usize) -> String {
        self.draft.tree.write(&self.inputs[index])
    }

    pub fn cases(&self) -> Vec<Vec<Value>> {
        self.inputs.concat()
    }

    /// The samples' *regularities*: rules such as `border #` that every sample obeys, but that the
    /// description lacks. They come in the order in which they are added to a description.
    pub fn regularities(&self) -> Vec<samples::Proposal> {
        let cases = self.cases();
        let samples = Samples { tree: &self.draft.tree, cases: &cases };
        let mut proposals = cells_under_points(&samples);
        proposals.extend(directions_seen(&samples));
        proposals.extend(KINDS.iter().flat_map(|kind| (kind.propose)(&samples)));
        proposals.retain(|proposal| {
            let stricter = self.draft.checked_with([&proposal.line]);
            stricter.is_some_and(|stricter| {
                cases.iter().all(|case| stricter.tree.broken_by(case).is_none())
            })
        });
        proposals.dedup();
        // An evident rule makes a less certain rule about the same thing pointless.
        let mut evident = proposals.clone();
        evident.retain(|proposal| proposal.belief == Belief::Evident);
        proposals.retain(|proposal| {
            proposal.belief == Belief::Evident
                || evident.iter().all(|strict| !replaces(&strict.line, &proposal.line))
        });
        proposals
    }
}

/// Whether adding `line` to a description removes `earlier`, as `size 1..9` removes `rows 1..5`.
pub(crate) fn replaces(line: &str, earlier: &str) -> bool {
    let parse = |line| Statement::parse(line, None).ok().flatten();
    parse(line).zip(parse(earlier)).is_some_and(|(line, earlier)| line.replaces(&earlier))
}

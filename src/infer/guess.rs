//! Ranks the trees that read every sample and write it back as it was.

use std::collections::HashSet;

use super::draft::Draft;
use super::limits::with_limits;
use super::points::cells_under_points;
use super::sample::{Punctuation, Reading, Sample};
use super::structure::proposal::Proposal;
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

/// The most cells in the samples' listed grids, since a few bytes can state a huge one.
const MOST_LISTED_CELLS: usize = 250_000;
/// The most guesses that are kept, and how many more penalty points than the best they may have.
const MOST_GUESSES: usize = 6;
const MARGIN: usize = 10;
/// A sample is taken to be damaged if a tree that nearly reads it has so many points fewer than any
/// tree that does.
const MARGIN_OF_DAMAGE: usize = 8;
/// A tree with more points than this explains too little to be believed.
const MOST_PENALTY: usize = 70;
/// So many trees are tried on the samples, or fewer if that would mean reading too many bytes.
const MOST_TRIALS: usize = 2000;
const MOST_BYTES_READ: usize = 50_000_000;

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
    /// A likelier tree, which a sample would fit if it had more lines.
    pub(super) shortfall: Option<Misfit>,
}

/// Where a tree stopped that nearly read a sample.
pub(super) struct Misfit {
    pub sample: usize,
    pub error: ReadError,
    pub missing_lines: usize,
    penalty: usize,
}

/// The index of a sample that a tree cannot read, and why.
type Unread = (usize, ReadError);

/// An error names the sample and the cause. If the samples `are_known_legal`, none is taken to be damaged.
pub(crate) fn guess(samples: &[Sample], are_known_legal: bool) -> Result<Guesses, String> {
    let left_out =
        samples.iter().find_map(|sample| Some((&sample.name, sample.line_with_ellipsis()?)));
    if let Some((name, line)) = left_out.filter(|_| !are_known_legal) {
        return Err(format!(
            "{name}: line {line}: `...` stands for a part that was left out; use a whole input, such as the judge's sample file"
        ));
    }
    let (ranked, mut misfit) = rank(samples, are_known_legal, |_| true);
    let best = ranked.first().map_or(usize::MAX, |best| best.penalty);
    misfit.take_if(|misfit| misfit.penalty >= best);
    if let Some(misfit) = &misfit {
        // Whether lines are missing is for a reference to say.
        let is_damaged = misfit.error.cause() == TOO_MANY_LISTED_CELLS
            || (misfit.missing_lines == 0 && misfit.is_likelier_than(best));
        if ranked.is_empty() || (is_damaged && !are_known_legal) {
            return Err(misfit.in_words(&samples[misfit.sample]));
        }
    } else if ranked.is_empty() {
        return Err(why_not(samples));
    }
    Ok(Guesses { ranked, shortfall: misfit.filter(|misfit| misfit.missing_lines > 0) })
}

/// The best guesses that take no number for a count of cases, or for the number of one.
pub(super) fn guesses_of_one_case(samples: &[Sample]) -> Option<Vec<Guess>> {
    let has_one_case = |tree: &Tree| *tree.cases.count.end() == 1 && !tree.has_numbered_cases();
    Some(rank(samples, false, has_one_case).0).filter(|ranked| !ranked.is_empty())
}

/// The best guesses among the wanted trees, and the best tree that nearly reads the samples.
fn rank(
    samples: &[Sample],
    are_known_legal: bool,
    is_wanted: fn(&Tree) -> bool,
) -> (Vec<Guess>, Option<Misfit>) {
    let bytes: usize = samples.iter().map(|sample| sample.text().len()).sum();
    let most_trials = (MOST_BYTES_READ / bytes.max(1)).clamp(20, MOST_TRIALS);
    let readings = Reading::all_of(samples);
    let mut search = Search::new(&readings, are_known_legal);
    let mut tried = HashSet::new();
    let mut ranked = Vec::<Guess>::new();
    let mut misfit: Option<Misfit> = None;
    let mut most_penalty = MOST_PENALTY;
    while tried.len() < most_trials
        && let Some(proposal) = search.next_up_to(most_penalty)
    {
        let (text, penalty, reading) = (proposal.text(), proposal.penalty(), proposal.reading);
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
                let gets_further = misfit.as_ref().is_none_or(|best| {
                    penalty <= best.penalty + 1 && error.line() > best.error.line()
                });
                if gets_further && is_near_miss(&proposal, sample, &error) {
                    let missing_lines = proposal.missing_lines.unwrap_or(0);
                    misfit = Some(Misfit { sample, error, missing_lines, penalty });
                }
            }
        }
    }
    (ranked, misfit)
}

/// The guess with this layout, if it reads the samples.
pub(super) fn of_description(text: &str, samples: &[Sample]) -> Option<Guess> {
    try_on(text, samples, Punctuation::Cells).ok()?
}

/// Reads the samples with this layout. Gives no guess if it is no description, or would write them
/// differently, which can happen since the reader is lenient.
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

/// The cases of each sample. `tokens` is as in [`Reader::tokens`].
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

/// The tokens of each line. Zeros after a number's last decimal do not count, nor do blank lines at
/// either end, nor the order of the lines where cells are listed.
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

fn penalty_for_small_dimensions(draft: &Draft, cases: &[Vec<Value>]) -> usize {
    let samples = Samples { tree: &draft.tree, cases };
    let stated = draft.fields().into_iter().filter(|(path, field)| {
        field.role != Role::Plain && draft.tree.block(&path.lists).states(path.slot)
    });
    let penalty = |(path, _)| match samples.numbers(&path).into_iter().max() {
        Some(..=1) | None => prices::ALWAYS_ONE,
        Some(2) => prices::AT_MOST_TWO,
        _ => 0,
    };
    stated.map(penalty).sum()
}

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

/// Whether the sample with this index may be damaged: a layout with a stated size has read at least
/// half of it, and reads all the others.
fn is_near_miss(proposal: &Proposal, index: usize, error: &ReadError) -> bool {
    let mut others = proposal.reading.samples.clone();
    let lines = others.remove(index).lines;
    let lines_read = lines.iter().take_while(|line| line.number < error.line()).count();
    let reads_others =
        || matches!(try_on(&proposal.text(), &others, proposal.reading.punctuation), Ok(Some(_)));
    proposal.main.is_some_and(|sides| sides.iter().all(|side| side.index().is_some()))
        && 2 * lines_read >= lines.len()
        && !error.cause().starts_with("expected the end")
        && (others.is_empty() || reads_others())
}

impl Misfit {
    /// Whether the sample is more likely damaged than in a format with this penalty.
    pub fn is_likelier_than(&self, penalty: usize) -> bool {
        self.penalty + MARGIN_OF_DAMAGE < penalty
    }

    pub fn in_words(&self, sample: &Sample) -> String {
        let (name, cause) = (&sample.name, self.error.cause());
        if cause == TOO_MANY_LISTED_CELLS {
            let limit = with_commas(MOST_LISTED_CELLS as u64);
            format!(
                "{name}: its points lie on over {limit} cells in all; use a smaller one with --max-side, or --format"
            )
        } else if self.error.line() > sample.last_line() {
            format!("{name}: it is cut short: {cause}")
        } else {
            format!("{name}: line {}: {cause}", self.error.line())
        }
    }
}

/// Names the first sample that no tree reads along with those before it.
fn why_not(samples: &[Sample]) -> String {
    let last = samples.len() - 1;
    let index = (0..last)
        .find(|&index| rank(&samples[..=index], false, |_| true).0.is_empty())
        .unwrap_or(last);
    let Sample { name, lines, .. } = &samples[index];
    if index > 0 {
        return format!("{name}: it is not in the format of the samples before it");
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

    /// The lines that every sample keeps and the description lacks, in the order in which they apply.
    pub fn regularities(&self) -> Vec<samples::Proposal> {
        let cases = self.cases();
        let samples = Samples { tree: &self.draft.tree, cases: &cases };
        let mut proposals = cells_under_points(&samples);
        proposals.extend(KINDS.iter().flat_map(|kind| (kind.propose)(&samples)));
        proposals.retain(|proposal| {
            let stricter = self.draft.checked_with([&proposal.line]);
            stricter.is_some_and(|stricter| {
                cases.iter().all(|case| stricter.tree.broken_by(case).is_none())
            })
        });
        proposals.dedup();
        // A looser line on the same thing says nothing beside one that is evident.
        let mut evident = proposals.clone();
        evident.retain(|proposal| proposal.belief == Belief::Evident);
        proposals.retain(|proposal| {
            proposal.belief == Belief::Evident
                || evident.iter().all(|strict| !replaces(&strict.line, &proposal.line))
        });
        proposals
    }
}

/// Whether a description with the first line has no place for the second.
pub(crate) fn replaces(line: &str, earlier: &str) -> bool {
    let parse = |line| Statement::parse(line, None).ok().flatten();
    parse(line).zip(parse(earlier)).is_some_and(|(line, earlier)| line.replaces(&earlier))
}

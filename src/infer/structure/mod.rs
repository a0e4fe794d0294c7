//! Proposes layouts for samples, the likeliest first. `guess.rs` then tries each on all the samples.
//!
//! A [`Walk`] is a partial layout: it has explained the first lines of a sample's first case. It
//! branches into every part that could start at the next line. After the line `2 3`, two lines of
//! three numbers could be a grid of that size, or two records of three fields. Each choice adds a
//! [price](prices) for how unlikely it is, and the [`Search`] always extends the cheapest walk.
//! A layout's *penalty* is its price, plus a charge for each number that it leaves unexplained.
//!
//! An [`Extent`] says where a side or a length comes from: an earlier number, a constant, or nothing.

mod grids;
mod lines;
mod lists;
pub(super) mod partial_layout;
pub(super) mod prices;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use self::lines::{amount, amounts, is_number, width};
use self::partial_layout::{Extent, Number, PartialLayout, RowStyle};
use super::sample::{Reading, Sample, SampleLine};

/// Lines of small numbers can be read in very many ways. So, as in a beam search, only this many of
/// the walks that reach a line are extended, the cheapest first.
const MOST_WALKS_FROM_A_LINE: usize = 100;
/// No walk is extended once this many have been queued.
const MOST_WALKS: usize = 50_000;
/// How many samples are walked, the longest first.
const WALKED_SAMPLES: usize = 3;
/// The most grids and lists in a layout.
const MOST_PARTS: usize = 6;
/// The most numbers that are taken one by one from a line.
const MOST_NUMBERS_ON_A_LINE: usize = 10;
/// Each (factor, offset) by which a side or a length may follow from a number. (2, 1) is `2*N+1`.
const MULTIPLES: [(i64, i64); 6] = [(1, 0), (1, -1), (1, 1), (2, 0), (2, 1), (2, -1)];
/// Cases that go on to the end of the file. Their range is a placeholder, which `guess.rs` replaces.
const CASES_TO_THE_END: &str = "1..2 to the end";
/// How a description writes a blank line.
const BLANK_LINE: &str = "\"\"";

/// A best-first search through the layouts.
#[derive(Default)]
pub(super) struct Search<'a> {
    /// The key is the price, and then the order of arrival.
    queue: BTreeMap<(usize, usize), Walk<'a>>,
    queued: usize,
    /// Whether a layout may have no grid, and no list of a stated length. Any short text
    /// fits such a layout, so one is allowed only for samples that are known to be legal.
    allows_gridless: bool,
    /// How many walks have been taken up at each line. The key is the address of the line.
    visits: HashMap<*const SampleLine, usize>,
}

#[derive(Clone)]
struct Walk<'a> {
    layout: PartialLayout<'a>,
    sample: &'a Sample,
    /// Whether the first line is taken for the number of cases.
    is_counted: bool,
    /// The lines that are not yet read.
    rest: &'a [SampleLine],
    is_finished: bool,
}

impl<'a> Search<'a> {
    pub fn new(readings: &'a [Reading], allows_gridless: bool) -> Self {
        let mut search = Self { allows_gridless, ..Self::default() };
        for reading in readings {
            let mut samples: Vec<_> = reading.samples.iter().collect();
            samples.sort_by_key(|sample| Reverse(sample.lines.len()));
            for sample in samples.into_iter().take(WALKED_SAMPLES) {
                let (layout, rest) = (PartialLayout::new(reading), &sample.lines[..]);
                let walk = Walk { layout, sample, is_counted: false, rest, is_finished: false };
                search.add(walk.clone());
                // A positive number alone on the first line may be the number of cases.
                if matches!(amounts(&rest[0])[..], [Some(1..)]) && rest.len() > 1 {
                    search.add(Walk { is_counted: true, rest: &rest[1..], ..walk });
                }
            }
        }
        search
    }

    /// The next layout, unless it would cost more than `most_penalty`.
    pub fn next_up_to(&mut self, most_penalty: usize) -> Option<PartialLayout<'a>> {
        while let Some(((price, _), walk)) = self.queue.pop_first()
            && price <= most_penalty
        {
            if walk.is_finished {
                return Some(walk.layout);
            }
            let visits = self.visits.entry(walk.rest.as_ptr()).or_default();
            *visits += 1;
            if *visits <= MOST_WALKS_FROM_A_LINE && self.queued < MOST_WALKS {
                walk.endings(self.allows_gridless)
                    .into_iter()
                    .chain(walk.steps())
                    .for_each(|next| self.add(next));
            }
        }
        None
    }

    fn add(&mut self, walk: Walk<'a>) {
        let penalty = walk.layout.penalty();
        // Until the walk ends, a number that gives no side or length costs only half, since a later
        // part may still use it. `penalty` includes those numbers in full, and `layout.price` not at
        // all.
        let price = if walk.is_finished { penalty } else { penalty.midpoint(walk.layout.price) };
        self.queued += 1;
        self.queue.insert((price, self.queued), walk);
    }
}

impl Walk<'_> {
    /// The finished walks in which the first case ends here: one for each way to tell where the cases end.
    fn endings(&self, allows_gridless: bool) -> Vec<Self> {
        let PartialLayout { numbers, lines, statements, parts, missing_lines, .. } = &self.layout;
        // Lines of any length would fit any text, and so explain nothing.
        let is_free_text = statements.iter().all(|line| line.starts_with("word"))
            && numbers.iter().all(|number| number.uses == 0);
        // If this case starts with a line of numbers, such as `{0} {1}`, the next case must start
        // with as many.
        let cannot_go_on = missing_lines.is_none()
            && self.rest.len() > 1
            && lines.first().is_some_and(|line| {
                line.starts_with('{') && line.split(' ').count() != self.rest[0].tokens.len()
            });
        let is_gridless = *parts == 0 || (is_free_text && !self.is_counted);
        if is_gridless && allows_gridless && self.rest.is_empty() && !self.is_counted {
            return vec![self.ending("one", prices::GRIDLESS)];
        } else if is_gridless || cannot_go_on {
            return Vec::new();
        } else if self.is_counted {
            return vec![self.ending("counted", 0)];
        } else if missing_lines.is_some() {
            return vec![self.ending("one", 0)];
        }
        let mut endings = vec![self.ending(CASES_TO_THE_END, prices::CASES_TO_THE_END)];
        // Numbered cases each start with their number, alone on a line.
        if lines[0] == "{0}" && numbers[0].value == Some(1) && numbers[0].uses == 0 {
            let mut numbered = self.ending(CASES_TO_THE_END, prices::NUMBERED_CASES);
            numbered.layout.give_role(0, "case");
            endings.push(numbered);
        }
        match self.rest.last().map(|line| &line.tokens) {
            None => endings.push(self.ending("one", 0)),
            // A last line such as `0 0` or `-1` may mark the end of the cases.
            Some(last) if ["0", "-1"].iter().any(|end| last.iter().all(|token| token == end)) => {
                endings.push(self.ending(&format!("until {}", last.join(" ")), 0));
            }
            Some(_) => {}
        }
        endings
    }

    /// Finishes the walk with the line `cases {cases}`, and adds `price`.
    fn ending(&self, cases: &str, price: usize) -> Self {
        let mut walk = Self { is_finished: true, ..self.clone() };
        walk.layout.price += price;
        walk.layout.statements.push(format!("cases {cases}"));
        let Sample { lines, ends_with_blank_line, .. } = self.sample;
        let has_gap = self.rest.first().is_some_and(|next| next.follows_blank_line)
            && !lines[usize::from(self.is_counted)].follows_blank_line;
        let last_case_has_gap = *ends_with_blank_line
            || (cases.starts_with("until") && lines[lines.len() - 1].follows_blank_line);
        // A blank line after every case is part of the case. Otherwise it only stands between cases.
        if has_gap && last_case_has_gap {
            walk.layout.lines.push(BLANK_LINE.into());
        } else if has_gap {
            walk.layout.statements.push("gap cases".into());
        }
        walk
    }

    /// Every walk that is one part or one line of numbers longer.
    fn steps(mut self) -> Vec<Self> {
        if self.rest.is_empty() || self.layout.missing_lines.is_some() {
            return Vec::new();
        }
        if self.rest[0].follows_blank_line {
            self.layout.lines.push(BLANK_LINE.into());
        }
        let mut steps: Vec<_> = self.past_numbers().into_iter().collect();
        if self.layout.parts < MOST_PARTS {
            steps.extend(self.past_word());
            for (extent, count) in self.line_counts() {
                steps.extend(self.past_grid(extent, count));
                steps.extend(self.past_records(extent, count));
                steps.extend(self.past_listed_cells(extent, count));
                steps.extend(self.past_grids_with_sizes(extent, count));
            }
            steps.extend(self.past_layers());
        }
        steps
    }

    /// A copy of the walk in which a new part called `name` takes the next `lines` lines. Each
    /// `past_*` method tries one kind of part in this way.
    fn past(&self, lines: usize, name: &str, price: usize) -> Self {
        let mut next = Self { rest: &self.rest[lines.min(self.rest.len())..], ..self.clone() };
        next.layout.lines.push(name.into());
        next.layout.parts += 1;
        next.layout.price += price;
        next
    }

    /// Takes each token of the next line for a number, a letter or a name of its own.
    fn past_numbers(&self) -> Option<Self> {
        let tokens = &self.rest[0].tokens;
        if tokens.len() > MOST_NUMBERS_ON_A_LINE {
            return None;
        }
        let mut next = Self { rest: &self.rest[1..], ..self.clone() };
        let mut placeholders = Vec::new();
        for token in tokens {
            let different_letters = || token.chars().collect::<BTreeSet<_>>().len();
            next.layout.price += match token.chars().count() {
                _ if is_number(token) => 0,
                1 => prices::LETTER,
                // A token with few different letters, such as `RRDR`, looks like a list of moves.
                length if different_letters() <= length / 2 + 1 => prices::MOVES,
                _ => prices::NAME,
            };
            placeholders.push(Extent::of(next.layout.numbers.len()).text());
            next.layout.numbers.push(Number { value: amount(token), uses: 0, role: None });
        }
        next.layout.lines.push(placeholders.join(" "));
        Some(next)
    }

    /// Each side or length that the numbers so far could state, with its value. For N = 3, these are
    /// `N` with 3, `N-1` with 2, and so on.
    fn stated(&self) -> impl Iterator<Item = (Extent, usize)> {
        let numbers = self.layout.numbers.iter().enumerate();
        let values = numbers.filter_map(|(index, number)| Some((index, number.value? as i64)));
        values.flat_map(|(index, value)| {
            MULTIPLES.into_iter().filter_map(move |(factor, offset)| {
                let amount = (value * factor + offset).try_into().ok()?;
                Some((Extent::Number { index, factor, offset }, amount))
            })
        })
    }

    /// Each extent that could explain a row of `amount` values. A single value counts as a row only
    /// if an earlier number is exactly 1.
    fn extents_of(&self, amount: usize) -> Vec<Extent> {
        let stated = self.stated().filter(|&(_, value)| value == amount);
        let mut extents: Vec<_> = stated.map(|(extent, _)| extent).collect();
        extents.extend([Extent::Fixed(amount), Extent::Open]);
        extents.retain(|extent| amount > 1 || extent.index().is_some());
        extents
    }

    /// Each number of lines that the next part could take, with the extent that explains it. Up to
    /// twice the remaining lines are allowed, since the sample may be cut short.
    fn line_counts(&self) -> Vec<(Extent, usize)> {
        let (first, later) = (&self.rest[0], &self.rest[1..]);
        let paragraph = 1 + later.iter().take_while(|line| !line.follows_blank_line).count();
        let is_like_first = |line: &&SampleLine| {
            [RowStyle::Spaced, RowStyle::Packed].into_iter().any(|style| {
                width(line, style) > Some(1) && width(line, style) == width(first, style)
            })
        };
        let alike = self.rest[..paragraph].iter().take_while(is_like_first).count();
        let unstated = [(Extent::Fixed(alike), alike), (Extent::Open, paragraph)];
        let is_possible = |&(extent, count): &(Extent, usize)| {
            let least = if extent.index().is_some() { 1 } else { 2 };
            (least..=2 * self.rest.len()).contains(&count)
        };
        self.stated().chain(unstated).filter(is_possible).collect()
    }
}

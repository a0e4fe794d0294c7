//! Proposes trees for a sample. It walks through the lines of the first case, and at each tries every
//! kind of part that could start there. The reader then tries the proposals on all cases.
//!
//! Each part has a price in penalty points, and the cheapest walks are followed first.

mod grids;
mod lines;
mod lists;
pub(super) mod proposal;

use std::collections::{BTreeMap, BTreeSet};

use self::lines::{amount, amounts, is_integer, is_number, width};
use self::proposal::{Extent, Number, Proposal, RowStyle, UNEXPLAINED_NUMBER};
use super::sample::{Punctuation, Sample, SampleLine};

/// Lines of small numbers can be read in very many ways, so the search ends after this many steps.
const MOST_STEPS: usize = 3000;
const MOST_PARTS: usize = 6;
/// The most numbers on one line of their own, and in a case without a meaning.
const MOST_NUMBERS_ON_A_LINE: usize = 10;
const MOST_UNEXPLAINED: usize = 14;
/// The price of every part but the first grid.
const PART: usize = 6;
/// The factors and offsets by which a side or a length may follow from a number.
const MULTIPLES: [(i64, i64); 7] = [(1, 0), (1, -1), (1, 1), (1, 2), (2, 0), (2, 1), (2, -1)];
const STYLES: [RowStyle; 3] = [RowStyle::Spaced, RowStyle::Packed, RowStyle::PackedWithSpaces];
const BLANK_LINE: &str = "\"\"";

#[derive(Clone)]
struct Walk<'a> {
    tree: Proposal,
    /// The lines that are not yet read.
    rest: &'a [SampleLine],
}

/// It follows no walk that costs more than `most_price`.
pub(super) fn proposals(
    sample: &Sample,
    punctuation: Punctuation,
    most_price: usize,
) -> Vec<Proposal> {
    let is_count = matches!(amounts(&sample.lines[0])[..], [Some(1..)]) && sample.lines.len() > 1;
    let mut proposals = Vec::new();
    for start in 0..=usize::from(is_count) {
        // The key is the price so far, and then the order of arrival. Numbers count for half, since a
        // later part may explain them.
        let mut walks = BTreeMap::new();
        walks.insert(
            (0, 0),
            Walk { tree: Proposal::new(punctuation), rest: &sample.lines[start..] },
        );
        let mut arrivals = 1..;
        for _ in 0..MOST_STEPS {
            let Some((_, walk)) = walks.pop_first() else { break };
            proposals.extend(walk.endings(sample, start == 1));
            for next in walk.steps() {
                let price = (next.tree.price + next.tree.penalty()) / 2;
                if price <= most_price {
                    walks.insert((price, arrivals.next().unwrap_or(0)), next);
                }
            }
        }
    }
    proposals
}

impl<'a> Walk<'a> {
    /// The ways in which the input could be made of cases that end here.
    fn endings(&self, sample: &Sample, is_counted: bool) -> Vec<Proposal> {
        let first = &sample.lines[usize::from(is_counted)];
        let last = &sample.lines[sample.lines.len() - 1];
        let is_numbers = |line: &SampleLine| line.tokens.iter().all(|token| is_integer(token));
        let may_start_case = |line: &SampleLine| {
            self.tree
                .numbers
                .first()
                .is_none_or(|number| number.line > usize::from(first.follows_blank_line))
                || line.tokens.len() == first.tokens.len()
        };
        let may_end =
            self.rest.first().is_none_or(may_start_case) || self.tree.missing_lines.is_some();
        let mut endings: Vec<(String, usize)> = Vec::new();
        // Words of any length would fit any text, and so explain nothing.
        let is_only_words = self.tree.statements.iter().all(|line| line.starts_with("word"))
            && self.tree.numbers.iter().all(|number| number.uses == 0);
        if self.tree.parts == 0 || (is_only_words && !is_counted) {
            return Vec::new();
        } else if is_counted && may_end {
            endings.push(("counted".into(), usize::from(self.rest.is_empty())));
        } else if !is_counted {
            endings.extend(
                (self.rest.is_empty() || self.tree.missing_lines.is_some())
                    .then(|| ("one".into(), 0)),
            );
            endings.extend(
                (may_end && self.tree.missing_lines.is_none())
                    .then(|| ("1..2 to the end".into(), 5)),
            );
            let is_zeros = last
                .tokens
                .iter()
                .all(|token| *token == last.tokens[0] && ["0", "-1"].contains(&&**token));
            let is_short =
                last.tokens.len() == 1 && !is_numbers(last) && last.tokens[0].len() <= 10;
            if !self.rest.is_empty() && (may_end || self.rest.len() == 1) && (is_zeros || is_short)
            {
                endings.push((
                    format!("until {}", last.tokens.join(" ")),
                    if is_zeros { 1 } else { 8 },
                ));
            }
        }
        let mut proposals = Vec::new();
        for (cases, price) in endings {
            let mut tree = self.tree.clone();
            tree.price += price;
            let is_gap = self.rest.first().is_some_and(|next| next.follows_blank_line)
                && !first.follows_blank_line;
            let ends_with_gap = sample.ends_with_blank_line
                || (cases.starts_with("until") && last.follows_blank_line);
            if is_gap && ends_with_gap {
                tree.layout.push(BLANK_LINE.into());
            } else if is_gap {
                tree.statements.push("gap cases".into());
            }
            // Numbered cases each start with their number, alone on a line.
            if cases.ends_with("end")
                && tree.layout[0] == "{0}"
                && tree.numbers[0].value == Some(1)
                && tree.numbers[0].uses == 0
            {
                let mut numbered = tree.clone();
                (numbered.numbers[0].role, numbered.numbers[0].uses) = (Some("case".into()), 1);
                numbered.price -= 3;
                numbered.statements.push(format!("cases {cases}"));
                proposals.push(numbered);
            }
            tree.statements.push(format!("cases {cases}"));
            proposals.push(tree);
        }
        proposals
    }

    /// Every walk that is one part or one line of numbers longer.
    fn steps(&self) -> Vec<Self> {
        let Some(line) = self.rest.first().filter(|_| self.tree.missing_lines.is_none()) else {
            return Vec::new();
        };
        let mut walk = self.clone();
        if line.follows_blank_line {
            walk.tree.layout.push(BLANK_LINE.into());
        }
        let mut steps: Vec<_> = walk.past_numbers().into_iter().collect();
        if self.tree.parts < MOST_PARTS {
            steps.extend(walk.past_word());
            for (extent, count) in walk.line_counts() {
                steps.extend(walk.past_grid(extent, count, None));
                steps.extend(walk.past_records(extent, count));
                steps.extend(walk.past_listed_cells(extent, count));
                steps.extend(walk.past_grids_with_sizes(extent, count));
            }
            steps.extend(walk.past_layers());
        }
        steps
    }

    /// The walk past so many lines, which a part with this name takes.
    fn past(&self, lines: usize, name: &str, price: usize) -> Self {
        let mut next =
            Self { tree: self.tree.clone(), rest: &self.rest[lines.min(self.rest.len())..] };
        next.tree.layout.push(name.into());
        next.tree.parts += 1;
        next.tree.price += price;
        next
    }

    /// A number alone on the line above some lines is nearly always their count.
    fn price_of_ignored_count(&self, lines: Extent) -> usize {
        let last = self.tree.numbers.len().wrapping_sub(1);
        let is_alone = self.tree.layout.last() == Some(&format!("{{{last}}}"));
        let is_count = matches!(lines, Extent::Number { index, .. } if index == last);
        if is_alone && !is_count { UNEXPLAINED_NUMBER } else { 0 }
    }

    /// Takes so many of the next line's tokens for numbers, and gives their placeholders.
    fn add_numbers(&mut self, count: usize) -> Vec<String> {
        let tree = &mut self.tree;
        let add = |token: &String| {
            let length = token.chars().count();
            tree.price += match length {
                _ if is_number(token) => 0,
                1 => 1,
                // A list of moves repeats its few letters, and a name such as `north` does not.
                _ if BTreeSet::from_iter(token.chars()).len() <= length / 2 + 1 => 5,
                _ => 3,
            };
            tree.numbers.push(Number {
                value: amount(token),
                uses: 0,
                role: None,
                line: tree.layout.len(),
            });
            format!("{{{}}}", tree.numbers.len() - 1)
        };
        self.rest[0].tokens[..count].iter().map(add).collect()
    }

    fn past_numbers(&self) -> Option<Self> {
        let count = self.rest[0].tokens.len();
        if count > MOST_NUMBERS_ON_A_LINE || self.tree.unexplained() + count > MOST_UNEXPLAINED {
            return None;
        }
        let mut next = self.clone();
        let line = next.add_numbers(count).join(" ");
        next.tree.layout.push(line);
        next.rest = &self.rest[1..];
        Some(next)
    }

    /// Each amount that follows from a number so far. The latest numbers come last.
    fn stated(&self) -> impl Iterator<Item = (Extent, usize)> {
        let numbers = self.tree.numbers.iter().enumerate();
        numbers.filter_map(|(index, number)| Some((index, number.value?))).flat_map(
            |(index, value)| {
                let multiples = MULTIPLES.into_iter().take(if value > 1 { usize::MAX } else { 1 });
                multiples.map(move |(factor, offset)| {
                    (
                        Extent::Number { index, factor, offset },
                        (value as i64 * factor + offset) as usize,
                    )
                })
            },
        )
    }

    /// What could say that a row has so many values.
    fn extents_of(&self, amount: usize) -> Vec<Extent> {
        let stated = self.stated().filter(|&(_, value)| value == amount).map(|(extent, _)| extent);
        stated.chain([Extent::Fixed(amount), Extent::Open]).collect()
    }

    /// How many lines a part could take from here, and what would say so.
    fn line_counts(&self) -> Vec<(Extent, usize)> {
        let first = &self.rest[0];
        let paragraph =
            1 + self.rest[1..].iter().take_while(|line| !line.follows_blank_line).count();
        let is_alike = |line: &&SampleLine| {
            STYLES[..2].iter().any(|&style| {
                width(line, style) > Some(1) && width(line, style) == width(first, style)
            })
        };
        let run = self.rest[..paragraph].iter().take_while(is_alike).count();
        // Several cases or layers of a fixed height may follow one another with nothing between them.
        let heights =
            (2..=run).filter(|height| run % height == 0 && (*height == run || *height > 2));
        let mut counts: Vec<_> =
            self.stated().filter(|&(_, count)| count <= 2 * self.rest.len()).collect();
        counts.extend(heights.rev().map(|height| (Extent::Fixed(height), height)));
        counts.extend((paragraph > 1).then_some((Extent::Open, paragraph)));
        counts
    }
}

//! The rule `count S 1`: how many cells hold a value. `count ^ > v < 1` counts several together.
//!
//! The repair overwrites surplus cells, and then adds missing ones. A value that may occur only a
//! few times is a *marker*, such as a start, and is often put where it is likely to test a solver.

use super::corner::corner_indices;
use super::count_limits;
use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, MOST_KINDS_WITH_ROLES, Proposal, SampleGrids, span};
use crate::canvas::Canvas;
use crate::canvas::paint::plainest_tones;
use crate::canvas::repair::farthest;
use crate::canvas::rules::{CellRule, Count, Rules};
use crate::canvas::spelling::letter;
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed, amounts, write_amounts};
use crate::wording::range_in_words;

pub(super) const COUNT: Kind = Kind {
    keyword: "count",
    form: "a value and how often it occurs, such as `S 1`, `2 M..10` or `^ > v < 1`",
    topic: Topic::AllButLast,
    add,
    propose: |samples| samples.of_grids(propose),
};

/// Up to this many missing cells of a count are put in places that test a solver, such as corners.
/// If more are missing, all go to random places, since each choice may cost a search.
const MOST_PLACED_WITH_CARE: usize = 4;
/// An exact count is proposed only up to this number. A larger one is taken for a coincidence.
const MOST_COUNTED: usize = 3;
/// An upper limit is proposed for a value only if no sample has more of it than this.
const MOST_OF_A_RARE_VALUE: usize = 10;
/// A value that occurs exactly once in each of this many grids is taken for a start or a goal.
const GRIDS_FOR_AN_EVIDENT_MARKER: usize = 3;

/// One of the counts in [`Rules::counts`], by its index.
#[derive(Debug)]
struct Counted(usize);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [values @ .., times] = words else { return Err(LineError::WrongForm) };
    let levels = target.levels(values)?;
    let times = match amounts(times) {
        Err(LineError::WrongForm) if times.contains(char::is_alphabetic) => {
            count_limits::add(target, times)?
        }
        times => times?,
    };
    let count = Count { levels, times };
    let rules = target.rules()?;
    match rules.counts.iter().find(|earlier| count.levels.iter().any(|&level| earlier.has(level))) {
        Some(earlier) if earlier.levels == count.levels => {
            return Err(LineError::Invalid("this value was counted before".into()));
        }
        Some(_) => {
            return Err(LineError::Invalid(
                "one of these cell values is in an earlier `count` line, and may be in only one"
                    .into(),
            ));
        }
        None => {}
    }
    let (name, index) = (count.in_words(&rules.values), rules.counts.len());
    rules.counts.push(count);
    target.name = name;
    target.add_cell_rule(Counted(index))
}

impl CellRule for Counted {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        let count = &rules.counts[self.0];
        count.times.contains(&count.occurrences(canvas))
    }

    /// It repairs all counts at once, since a cell that one of them gives up may be needed by another.
    fn repair(&self, rules: &Rules, canvas: &mut Canvas, ground: u32, entropy: &mut dyn Entropy) {
        let times = rules.counts.iter().map(|count| count.occurrences(canvas)).collect();
        let mut tally = Tally { rules, is_fixed: rules.fixed_cells(canvas.size()), canvas, times };
        tally.remove_excess(ground, entropy);
        tally.add_missing(ground, entropy);
    }
}

/// A canvas under repair. `times[i]` is how many of its cells `rules.counts[i]` counts at present.
struct Tally<'a> {
    rules: &'a Rules,
    canvas: &'a mut Canvas,
    times: Vec<usize>,
    is_fixed: Vec<bool>,
}

impl Tally<'_> {
    fn remove_excess(&mut self, ground: u32, entropy: &mut dyn Entropy) {
        for (rule, count) in self.rules.counts.iter().enumerate() {
            let is_counted = |&at: &usize| count.has(self.canvas.cells[at]) && !self.is_fixed[at];
            let mut cells: Vec<_> = (0..self.is_fixed.len()).filter(is_counted).collect();
            while self.times[rule] > *count.times.end() && !cells.is_empty() {
                let index = cells.swap_remove(entropy.below(cells.len()));
                let is_filler =
                    |&level: &u32| self.has_room_for(level) && self.allows(index, level);
                let Some(filler) =
                    std::iter::once(ground).chain(0..self.rules.values.levels).find(is_filler)
                else {
                    continue;
                };
                self.set(index, filler);
            }
        }
    }

    fn add_missing(&mut self, ground: u32, entropy: &mut dyn Entropy) {
        // All the markers of one grid use the same strategy of `choose_cell`.
        let strategy = entropy.below(8);
        let mut previous = None;
        for (rule, count) in self.rules.counts.iter().enumerate() {
            let Some(missing @ 1..) = count.times.start().checked_sub(self.times[rule]) else {
                continue;
            };
            let mut cells: Vec<_> = (0..self.is_fixed.len()).collect();
            let mut is_careful = missing <= MOST_PLACED_WITH_CARE;
            while self.times[rule] < *count.times.start() && !cells.is_empty() {
                let allowed_at =
                    |index| count.levels.iter().copied().find(|&level| self.allows(index, level));
                let level_for = |index| self.is_spare(index).then(|| allowed_at(index))?;
                let chosen = if is_careful {
                    self.choose_cell(strategy, previous, ground, entropy)
                } else {
                    None
                };
                // If a rule such as `only` forbids the chosen cell, use random cells from now on,
                // since each further miss could cost another search.
                is_careful &= chosen.is_none_or(|index| allowed_at(index).is_some());
                let index = match chosen.filter(|&index| level_for(index).is_some()) {
                    Some(index) => index,
                    None => cells.swap_remove(entropy.below(cells.len())),
                };
                if let Some(allowed) = level_for(index) {
                    // The values of one count may each be confined to other cells.
                    let drawn = count.any_level(entropy);
                    self.set(index, if self.allows(index, drawn) { drawn } else { allowed });
                    previous = Some(index);
                }
            }
        }
    }

    /// Picks a cell where a marker is likely to test a solver. By `strategy`, it is as far as
    /// possible from the previous marker (0 to 2), in a corner (3), near an edge (4), or half the
    /// time beside the previous marker (5). `None` leaves the choice to chance.
    fn choose_cell(
        &self,
        strategy: usize,
        previous: Option<usize>,
        ground: u32,
        entropy: &mut dyn Entropy,
    ) -> Option<usize> {
        let canvas = &*self.canvas;
        match strategy {
            0..3 => {
                let wall = plainest_tones(self.rules)[1];
                let is_open = |level| {
                    level == ground
                        || (level != wall && !self.rules.is_marker(level) && wall != ground)
                };
                let first = || canvas.cells.iter().position(|&level| is_open(level));
                Some(farthest(self.rules, canvas, previous.or_else(first)?, is_open))
            }
            3 => Some(entropy.pick(&corner_indices(canvas.size()))),
            4 => Some(
                entropy.near_ends(canvas.height) * canvas.width + entropy.near_ends(canvas.width),
            ),
            5 if entropy.one_in(2) => canvas.beside(previous?).nth(entropy.below(4)),
            _ => None,
        }
    }

    fn allows(&self, index: usize, level: u32) -> bool {
        self.rules.allows(self.canvas.size(), index, level)
    }

    fn rule_for(&self, level: u32) -> Option<usize> {
        self.rules.counts.iter().position(|count| count.has(level))
    }

    fn has_room_for(&self, level: u32) -> bool {
        self.rule_for(level)
            .is_none_or(|rule| self.times[rule] < *self.rules.counts[rule].times.end())
    }

    /// Whether the cell can change without breaking a rule.
    fn is_spare(&self, index: usize) -> bool {
        let has_extra = |rule: usize| self.times[rule] > *self.rules.counts[rule].times.start();
        !self.is_fixed[index] && self.rule_for(self.canvas.cells[index]).is_none_or(has_extra)
    }

    /// Sets a cell, and its mirror image in a symmetric matrix, and keeps `times` up to date.
    fn set(&mut self, index: usize, level: u32) {
        for index in self.rules.with_mirror_cell(self.canvas, index) {
            let before = std::mem::replace(&mut self.canvas.cells[index], level);
            self.rule_for(before).into_iter().for_each(|rule| self.times[rule] -= 1);
            self.rule_for(level).into_iter().for_each(|rule| self.times[rule] += 1);
        }
    }
}

/// Suggests counts such as "at least one" and "exactly one" for each value in the samples. The
/// looser proposal comes first, so that the stricter one replaces it if both are adopted.
fn propose(seen: &SampleGrids) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    let kinds_of_cell = seen.present.len();
    if seen.is_evident_matrix() {
        return proposals;
    }
    let ends = span(seen.present.iter().copied());
    let compass = seen.values().compass();
    for &value in &seen.present {
        // If the values include all four directions, such as `^v<>`, one is rare only by chance.
        if compass.is_some_and(|compass| compass.has(value)) {
            continue;
        }
        // Many different numbers are amounts, such as costs. Only the least or the greatest of them
        // may stand for something else, such as a wall or a start. A letter or a word always may.
        let is_symbol = !seen.values().spelling.is_number() && !letter(value).is_ascii_digit();
        if kinds_of_cell > MOST_KINDS_WITH_ROLES
            && !is_symbol
            && value != *ends.start()
            && value != *ends.end()
        {
            continue;
        }
        // If there are too many values to be kinds of cell at all, only a lone negative one, such
        // as -1, may be special.
        if !seen.has_kinds()
            && (value >= 0 || seen.present.iter().any(|&other| other < 0 && other != value))
        {
            continue;
        }
        let (least, most) = seen.occurrences(value).into_inner();
        let (word, quoted) = seen.spell(value);
        let mut propose = |belief, times| {
            let line = format!("count {word} {}", write_amounts(&times));
            proposals.push(seen.propose(
                belief,
                line,
                format!("{} of its cells set to {quoted}", range_in_words(&times)),
            ));
        };
        let commonest = seen.present[0];
        let is_rare = value != commonest && most <= MOST_OF_A_RARE_VALUE;
        if is_rare && least == most && most <= MOST_COUNTED {
            let may_be_marker =
                kinds_of_cell > 2 && (is_symbol || kinds_of_cell <= MOST_KINDS_WITH_ROLES);
            let belief = match seen.grids.len() {
                GRIDS_FOR_AN_EVIDENT_MARKER.. if most == 1 && kinds_of_cell > 2 => Belief::Evident,
                1 if !may_be_marker => Belief::Incidental,
                _ => Belief::Likely,
            };
            // `max` picks the weaker belief, so "at least one" is never evident.
            propose(Belief::Likely.max(belief), 1..=usize::MAX);
            // One sample with three walls is no reason for `count # 3`, which could hide a mistake.
            if belief != Belief::Incidental || most == 1 {
                propose(belief, least..=most);
            }
            continue;
        }
        let is_needed = least > 0 && kinds_of_cell <= MOST_KINDS_WITH_ROLES;
        if is_needed {
            propose(Belief::Likely, 1..=usize::MAX);
        }
        if is_rare && kinds_of_cell > 2 {
            propose(Belief::Incidental, usize::from(is_needed)..=most);
        }
    }
    proposals
}

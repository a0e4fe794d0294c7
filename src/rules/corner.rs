//! The rule `corner top-left bottom-right .`: these corners of the grid have this value.

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::Size;
use crate::canvas::rules::{CellRule, Rules};
use crate::format::description::words::{LineError, Parsed, is};

pub(super) const CORNER: Kind = Kind {
    keyword: "corner",
    form: "corners such as `top-left`, and a value",
    topic: Topic::AllButLast,
    add,
    propose: |samples| samples.of_grids(propose),
};

/// Corners are numbered in this order.
const NAMES: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];
/// With fewer cases, a single corner often has the same value in all by chance.
const LEAST_CASES_FOR_ONE_CORNER: usize = 3;

#[derive(Debug)]
struct Corner {
    corner: usize,
    level: u32,
}

pub(super) fn corner_named(word: &str) -> Option<usize> {
    NAMES.iter().position(|name| is(word, name))
}

pub(super) fn corner_indices((height, width): Size) -> [usize; 4] {
    [0, width - 1, (height - 1) * width, height * width - 1]
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [names @ .., value] = words else { return Err(LineError::WrongForm) };
    if names.is_empty() {
        return Err(LineError::WrongForm);
    }
    let level = target.level(value)?;
    for name in names {
        let corner = corner_named(name).ok_or(LineError::WrongForm)?;
        // Look for a conflict with an earlier rule on a 2x2 grid, where each corner is its own cell.
        let size = (2, 2);
        let rules = &*target.rules()?;
        let mut fixed = rules.all.iter().flat_map(|rule| rule.fixed(rules, size));
        if fixed.any(|(index, other)| index == corner_indices(size)[corner] && other != level) {
            return Err(LineError::Invalid(format!("`{name}` was given another value before")));
        }
        target.add_cell_rule(Corner { corner, level })?;
    }
    Ok(())
}

impl CellRule for Corner {
    fn fixed(&self, _: &Rules, size: Size) -> Vec<(usize, u32)> {
        vec![(corner_indices(size)[self.corner], self.level)]
    }
}

/// Suggests the corners that have the same value in every sample. A maze often runs from the top
/// left (corner 0) to the bottom right (corner 3), so that pair needs fewer samples than one corner.
fn propose(seen: &SampleGrids) -> Vec<Proposal> {
    if !seen.has_kinds() || seen.has_layers || seen.has_border() || seen.is_evident_matrix() {
        return Vec::new();
    }
    let fixed_value = |corner: usize| {
        let mut values =
            seen.grids.iter().map(|grid| grid.cells[corner_indices(grid.size())[corner]]);
        values.next().filter(|&first| values.all(|value| value == first))
    };
    let has_ends = fixed_value(0).is_some() && fixed_value(0) == fixed_value(3);
    let mut groups = if has_ends { vec![vec![0, 3]] } else { Vec::new() };
    if seen.grids.len() >= LEAST_CASES_FOR_ONE_CORNER {
        groups.extend((if has_ends { 1..3 } else { 0..4 }).map(|corner| vec![corner]));
    }
    let propose = |corners: Vec<usize>| {
        let (word, quoted) = seen.spell(fixed_value(corners[0])?);
        let names: Vec<_> = corners.iter().map(|&corner| NAMES[corner]).collect();
        let meaning = format!("{quoted} in the {} corner", names.join(" and the "));
        Some(seen.propose(Belief::Likely, format!("corner {} {word}", names.join(" ")), meaning))
    };
    groups.into_iter().filter_map(propose).collect()
}

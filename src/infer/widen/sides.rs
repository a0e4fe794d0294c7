//! Finds the least and the greatest number of rows and columns that the validator accepts, and
//! whether they must be odd or even. Each trial starts from the first *anchor*, which is the largest
//! sample. `widen` in `mod.rs` calls the steps in order.

use super::Widening;
use super::search::{ROUND_AMOUNTS, greatest};
use crate::engine::monitor::Monitor;
use crate::format::description::names::PartPath;
use crate::infer::Asked;
use crate::infer::draft::Draft;
use crate::input::value::{COLUMNS, ROWS, Value};

/// The limit for sides while they grow together. Each may go further alone.
const MOST_COMMON_SIDE: i64 = 2000;

/// The sides that may vary. Each list of `amounts` in this file has a value for each, in this order.
pub(super) struct Sides {
    paths: Vec<PartPath>,
    /// Their values in the first anchor.
    of_anchor: Vec<i64>,
    /// It is 2 if each must stay odd or even, and otherwise 1.
    step: i64,
    user_limit: Option<i64>,
}

impl Sides {
    /// Gives `wanted` for the side with this index, or one step nearer to the anchor's side if
    /// `wanted` has the wrong parity.
    fn toward(&self, index: usize, wanted: i64) -> i64 {
        wanted - (wanted - self.of_anchor[index]) % self.step
    }
}

impl Widening<'_> {
    /// The draft's sides, without the columns of a square, which follow its rows.
    pub(super) fn independent_sides(&self) -> Vec<PartPath> {
        let mut sides = self.draft.sides();
        sides.retain(|path| !self.draft.is_square() || *path != PartPath::in_case(COLUMNS));
        sides
    }

    /// Finds the sides to widen, and learns whether they must be odd or even.
    pub(super) fn free_sides(&mut self, most_side: Option<usize>) -> Asked<Sides> {
        let mut paths = self.independent_sides();
        // A size that the input does not state may vary all the same.
        if paths.is_empty() && self.draft.tree.main_grid().is_some() {
            paths.extend([ROWS, COLUMNS].map(PartPath::in_case));
            paths.truncate(if self.draft.is_square() { 1 } else { 2 });
        }
        let amount = |path: &PartPath| match path.lists[..] {
            [] => self.anchors[0][path.slot].number(),
            _ => self.seen(path).1,
        };
        let of_anchor: Vec<_> = paths.iter().map(amount).collect();
        let user_limit = most_side.map(|most| most.try_into().unwrap_or(i64::MAX));
        let mut sides = Sides { paths, of_anchor, step: 1, user_limit };

        let is_odd = sides.of_anchor.first().is_some_and(|side| side % 2 == 1);
        let with_parity =
            self.draft.checked_with([if is_odd { "odd sides" } else { "even sides" }]);
        let keeps_samples =
            |draft: &Draft| self.samples.iter().all(|case| draft.tree.broken_by(case).is_none());
        let may_grow_by = |by: i64| -> Asked<bool> {
            let amounts: Vec<_> = sides.of_anchor.iter().map(|side| side + by).collect();
            Ok(self.case_with(&sides, &amounts)?.is_some())
        };
        // The sides have a fixed parity if the draft says so already (the line added no statement),
        // or if they may grow by 2, but not by 1 or 3.
        if let Some(draft) = with_parity.filter(keeps_samples)
            && (draft.description.statements().len() == self.draft.description.statements().len()
                || (!may_grow_by(1)? && may_grow_by(2)? && !may_grow_by(3)?))
        {
            (self.draft, sides.step) = (draft, 2);
        }
        Ok(sides)
    }

    /// A case with these sides that the validator accepts, if one is found.
    fn case_with(&self, sides: &Sides, amounts: &[i64]) -> Asked<Option<Vec<Value>>> {
        let amounts: Vec<_> = sides.paths.iter().cloned().zip(amounts.iter().copied()).collect();
        self.legal_case(&self.anchors[0], &amounts)
    }

    /// Raises the upper limits. The sides grow together first and then each alone, so that a case
    /// with every side at its limit is legal too.
    pub(super) fn raise_sides(&mut self, sides: &Sides, monitor: &dyn Monitor) -> Asked<()> {
        let count = sides.paths.len();
        let mut most = sides.of_anchor.clone();
        let mut has_no_end = false;
        let grown_alone = if count > 1 { 0..count } else { 0..0 };
        let alone = grown_alone.map(|index| index..index + 1);
        for group in std::iter::once(0..count).chain(alone) {
            let from = most.clone();
            let Some(&start) = from[group.clone()].iter().min() else { break };
            let common_limit = (group.len() > 1).then_some(MOST_COMMON_SIDE);
            let top = sides.user_limit.into_iter().chain(common_limit).min();
            // A side that grows alone is most often at its limit already.
            let next = (group.len() < count).then_some(start + sides.step);
            let steps = next.into_iter().chain(ROUND_AMOUNTS);
            let steps = steps.filter(|&step| top.is_none_or(|top| step < top)).chain(top);
            let end = greatest(start, steps, |side| {
                let mut amounts = from.clone();
                group.clone().for_each(|at| amounts[at] = sides.toward(at, side.max(from[at])));
                let is_legal = amounts == most || self.case_with(sides, &amounts)?.is_some();
                if is_legal {
                    most = amounts;
                }
                Ok(is_legal)
            })?;
            has_no_end |= end.is_none() && sides.user_limit.is_none();
        }
        // A validator that accepts any size, and also a stray `x` after the input, checks too little
        // to be trusted on sizes.
        if has_no_end && (self.is_legal)(&(self.draft.tree.write(&[&self.anchors[0]]) + "x\n"))? {
            monitor.note(
                "the validator accepts every size, so grids are no larger than the sample's. To \
                 test larger ones, pass the statement's limit with --max-side",
            );
            return Ok(());
        }
        let range = |(path, &most): (&PartPath, &i64)| {
            let (least, known) = self.field(path).constant_limits();
            (path.clone(), least, most.max(known))
        };
        let ranges: Vec<_> = sides.paths.iter().zip(&most).map(range).collect();
        self.adopt(self.draft.with_ranges(&ranges));
        Ok(())
    }

    /// Adds a second, larger anchor. Its sides grow by different amounts (12, 18 and so on), so that
    /// a limit such as `K <= rows` can be told from `K <= columns` and from a constant.
    pub(super) fn add_larger_anchor(&mut self, sides: &Sides) -> Asked<()> {
        let larger = |(index, path): (usize, &PartPath)| {
            let wanted = sides.of_anchor[index] + 12 + 6 * index as i64;
            sides.toward(index, wanted.min(self.field(path).constant_limits().1))
        };
        let amounts: Vec<_> = sides.paths.iter().enumerate().map(larger).collect();
        if amounts != sides.of_anchor {
            self.anchors.extend(self.case_with(sides, &amounts)?);
        }
        Ok(())
    }

    /// Lowers each side's lower limit. The search only goes upwards, so it works on negated sides.
    pub(super) fn lower_sides(&mut self, sides: &Sides) -> Asked<()> {
        let mut ranges = Vec::new();
        for (index, path) in sides.paths.iter().enumerate() {
            let (least, most) = self.field(path).constant_limits();
            let negated = greatest(-least, [-1], |negated| {
                let mut amounts = sides.of_anchor.clone();
                amounts[index] = sides.toward(index, -negated);
                Ok(self.case_with(sides, &amounts)?.is_some())
            })?;
            ranges.push((
                path.clone(),
                sides.toward(index, -negated.unwrap_or(-1)).min(least),
                most,
            ));
        }
        self.adopt(self.draft.with_ranges(&ranges));
        Ok(())
    }
}

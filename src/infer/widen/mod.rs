//! Widens a guess's limits from what the samples show to what the validator allows. A 3x4 sample may
//! so lead to `size 2..100`. `program_task/grid/learn.rs` calls [`widen`], which lists the steps.
//!
//! Each limit is found by changing one thing in an *anchor*, a case that is known to be legal, and
//! asking the validator. A larger *amount* (a side or a length) is tried only after a smaller one was
//! accepted, since a validator may be slow on large inputs.

mod amounts;
mod counts;
mod search;
mod sides;
mod values;

use std::cell::RefCell;

use self::amounts::Method;
use super::draft::{Draft, is_fixed};
use super::{AskValidator, Asked};
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::input::bounds::{Bound, Limits, Quantity};
use crate::input::tree::{Field, Role, Style, Tree};
use crate::input::value::{Address, Scope, Value};
use crate::rules::samples::{Samples, span};

/// How many cases of each shape [`legal_shapes`] shows to the validator.
pub(crate) const TRIES_PER_SHAPE: usize = 3;

struct Widening<'a> {
    draft: Draft,
    samples: &'a [Vec<Value>],
    /// The largest sample, and then a case with larger sides if one was found. A limit that differs
    /// between the two depends on the size.
    anchors: Vec<Vec<Value>>,
    /// The ways to make a case of a new size, with the one that last succeeded first.
    methods: RefCell<Vec<Method>>,
    is_legal: AskValidator<'a>,
}

/// `most_side` is the user's `--max-side`. `samples` are the legal cases that the guess was made
/// from.
pub(crate) fn widen(
    draft: Draft,
    samples: &[Vec<Value>],
    most_side: Option<usize>,
    is_legal: AskValidator,
    monitor: &dyn Monitor,
) -> Asked<Draft> {
    let anchors =
        samples.iter().max_by_key(|case| draft.tree.cells(case)).cloned().into_iter().collect();
    let mut widening =
        Widening { draft, samples, anchors, methods: Method::all().into(), is_legal };
    widening.narrow_to_samples();
    let sides = widening.free_sides(most_side)?;
    widening.raise_sides(&sides, monitor)?;
    widening.add_larger_anchor(&sides)?;
    widening.widen_parts()?;
    // This comes late, since a guess such as `K < rows` leaves no room at side 1.
    widening.lower_sides(&sides)?;
    widening.limit_counts()?;
    widening.widen_cases()?;
    Ok(widening.draft)
}

/// Finds the shapes, such as a maze, whose grids the validator accepts. A shape's index is listed
/// once for each of its tries that was accepted.
pub(crate) fn legal_shapes(tree: &Tree, is_legal: AskValidator) -> Asked<Vec<usize>> {
    let mut legal = Vec::new();
    for shape in 0..=shapes::LARGEST {
        for round in 0..TRIES_PER_SHAPE as u64 {
            if let Ok(case) = tree.generate(shape, &mut Seeded::stream(round, shape as u64))
                && is_legal(&tree.write(&[case]))?
            {
                legal.push(shape);
            }
        }
    }
    Ok(legal)
}

impl Widening<'_> {
    /// Narrows each constant range to what the samples show. A guess's ranges start at 1, which may
    /// be illegal.
    fn narrow_to_samples(&mut self) {
        let is_constant = |range: &Limits| range.is_open() || range.most.as_constant().is_some();
        let mut ranges = Vec::new();
        for (path, field) in self.draft.fields() {
            if field.choices.is_none() && !is_fixed(field) && field.ranges.iter().all(is_constant) {
                let (least, most) = self.seen(&path);
                ranges.push((path, least, most));
            }
        }
        self.adopt(self.draft.with_ranges(&ranges));
    }

    /// Widens all but the sides and the cases.
    fn widen_parts(&mut self) -> Asked<()> {
        let (draft, sides) = (self.draft.clone(), self.draft.sides());
        // The last field goes first. If `K` must be at least `N`, then `N` can grow only once `K`
        // may.
        for (path, field) in draft.fields().iter().rev().filter(|(path, _)| !sides.contains(path)) {
            match (&field.choices, field.role) {
                (Some(choices), _) => self.widen_values(path, &choices.spelling)?,
                (None, Role::Plain) => self.widen_number(path)?,
                (None, Role::MainSide) if is_fixed(field) => {}
                (None, _) => self.widen_length(path)?,
            }
        }
        for path in draft.tree.paths() {
            if let Some(grid_part) = draft.tree.part(&path).grid()
                && !matches!(grid_part.style, Style::Listed { .. })
            {
                self.widen_values(&path, &grid_part.rules.values.spelling)?;
            }
        }
        Ok(())
    }

    /// The least and the greatest value of a field in the samples.
    fn seen(&self, path: &PartPath) -> (i64, i64) {
        let samples = Samples { tree: &self.draft.tree, cases: self.samples };
        span(samples.numbers(path).into_iter()).into_inner()
    }

    fn field(&self, path: &PartPath) -> &Field {
        self.draft.tree.block(&path.lists).field(path.slot)
    }

    fn accepts(&self, case: &[Value]) -> Asked<bool> {
        (self.is_legal)(&self.draft.tree.write(&[case]))
    }

    /// Makes the changed draft the current one, unless the change failed or contradicts the
    /// description.
    fn adopt(&mut self, draft: Result<Draft, DescriptionError>) {
        if let Some(draft) = draft.ok().filter(|draft| draft.tree.check().is_ok()) {
            self.draft = draft;
        }
    }

    /// Finds a formula such as `rows-1` for a part's upper limit. `ends` has the greatest legal value
    /// in each anchor. Gives `None` if those are all equal, or if no formula fits.
    fn formula(&self, path: &PartPath, ends: &[i64]) -> Option<Bound> {
        if ends.iter().all(|end| *end == ends[0]) {
            return None;
        }
        let Tree { case, .. } = &self.draft.tree;
        let mut quantities = Vec::new();
        for (slot, field) in case.fields() {
            let is_earlier = slot < path.slot || !path.lists.is_empty();
            if is_earlier && field.choices.is_none() && case.is_written(slot) {
                quantities.push(Quantity::Number(Address::in_case(slot)));
            }
        }
        if self.draft.tree.main_grid().is_some() {
            quantities.extend([Quantity::Shorter, Quantity::Longer, Quantity::Cells]);
        }
        let fits = |bound: &Bound| {
            let mut pairs = self.anchors.iter().zip(ends);
            pairs.all(|(anchor, &end)| bound.value(anchor, &Scope::of_case()) == end)
        };
        let with_offset = |offset| quantities.iter().map(move |quantity| quantity.plus(offset));
        [0, -1, 1, -2].into_iter().flat_map(with_offset).find(fits)
    }
}

//! Widens a guess to what the validator allows: its sizes, lengths, numbers, values and cases.
//!
//! Each limit is found by changing a legal case a little, and a larger amount is tried only after a
//! smaller one was accepted.

mod amounts;
mod search;
mod sides;
mod values;

use super::AskValidator;
use super::draft::Draft;
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::engine::subject::CannotTest;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::input::bounds::{Bound, Quantity};
use crate::input::tree::{Field, Role, Tree};
use crate::input::value::{Address, Scope, Value};
use crate::rules::samples::{Samples, commonest_first, span};

pub(crate) const TRIES_PER_SHAPE: usize = 3;

type Asked<T> = Result<T, CannotTest>;

struct Widening<'a> {
    draft: Draft,
    samples: &'a [Vec<Value>],
    /// Legal cases to change: the largest sample, and then a larger one with other dimensions, if one was
    /// found. A limit that differs between the two depends on the size.
    anchors: Vec<Vec<Value>>,
    /// The shapes that have given legal cases.
    shapes: Vec<usize>,
    is_legal: AskValidator<'a>,
}

/// `most_side` is the user's own limit. `samples` are the legal cases that the guess was made from.
pub(crate) fn widen(
    draft: Draft,
    samples: &[Vec<Value>],
    most_side: Option<usize>,
    is_legal: AskValidator,
    monitor: &dyn Monitor,
) -> Asked<Draft> {
    let largest = samples.iter().max_by_key(|case| draft.tree.cells(case)).cloned();
    let mut widening = Widening {
        draft,
        samples,
        anchors: largest.into_iter().collect(),
        shapes: Vec::new(),
        is_legal,
    };
    widening.narrow_to_samples();
    widening.shapes = legal_shapes(&widening.draft.tree.with_sides_up_to(30), is_legal)?;
    let mut free_sides = widening.sides();
    widening.learn_parity(&mut free_sides)?;
    widening.raise_sides(&free_sides, most_side, monitor)?;
    let fields: Vec<_> =
        widening.draft.fields().into_iter().map(|(path, field)| (path, field.clone())).collect();
    let sides = widening.draft.sides();
    // A later field may be limited by an earlier one, and then has to make room for that to grow.
    for (path, field) in fields.iter().rev().filter(|(path, _)| !sides.contains(path)) {
        match (&field.choices, field.role) {
            (Some(choices), _) => widening.widen_values(path, choices)?,
            (None, Role::Plain) => widening.widen_number(path)?,
            (None, _) => widening.widen_length(path)?,
        }
    }
    for path in widening.draft.tree.paths() {
        if let Some(leaf) = widening.draft.tree.part(&path).grid().cloned() {
            widening.widen_values(&path, &leaf.rules.values)?;
        }
    }
    widening.lower_sides(&free_sides)?;
    widening.learn_counts()?;
    widening.widen_cases()?;
    Ok(widening.draft)
}

/// The shapes that have given a legal case, once for each time, with the most reliable first.
pub(crate) fn legal_shapes(tree: &Tree, is_legal: AskValidator) -> Asked<Vec<usize>> {
    let mut legal = Vec::new();
    for (round, shape) in (0..TRIES_PER_SHAPE)
        .flat_map(|round| (0..=shapes::LARGEST).map(move |shape| (round, shape)))
    {
        let case = tree.generate(shape, &mut Seeded::stream(round as u64, shape as u64));
        if case.map_or(Ok(false), |case| is_legal(&tree.write(&[&case])))? {
            legal.push(shape);
        }
    }
    let order = commonest_first(legal.iter().copied());
    legal.sort_by_key(|shape| order.iter().position(|other| other == shape));
    Ok(legal)
}

impl Widening<'_> {
    fn seen(&self, path: &PartPath) -> (i64, i64) {
        span(Samples { tree: &self.draft.tree, cases: self.samples }.numbers(path).into_iter())
            .into_inner()
    }

    fn field(&self, path: &PartPath) -> &Field {
        self.draft.tree.block(&path.lists).field(path.slot)
    }

    fn accepts(&self, case: &[Value]) -> Asked<bool> {
        (self.is_legal)(&self.draft.tree.write(&[case]))
    }

    /// Takes a changed draft, unless it is refused or contradicts itself.
    fn adopt(&mut self, draft: Result<Draft, DescriptionError>) {
        if let Some(draft) = draft.ok().filter(|draft| draft.tree.check().is_ok()) {
            self.draft = draft;
        }
    }

    /// A guess starts at 1, which may be illegal. So each constant limit starts from the samples' own.
    fn narrow_to_samples(&mut self) {
        let is_constant = |(_, field): &(PartPath, &Field)| {
            field.choices.is_none()
                && field.ranges.first().is_some_and(|range| range.only_value().is_none())
                && (field.role != Role::Plain
                    || field
                        .ranges
                        .iter()
                        .all(|range| range.is_open() || range.most.as_constant().is_some()))
        };
        let with_range = |(path, _): (PartPath, _)| {
            let (least, most) = self.seen(&path);
            (path, least, most)
        };
        let ranges: Vec<_> =
            self.draft.fields().into_iter().filter(is_constant).map(with_range).collect();
        self.adopt(self.draft.with_ranges(&ranges));
    }

    /// What a limit depends on, given its value in each anchor. With one anchor, a constant is assumed.
    fn formula(&self, path: &PartPath, ends: &[i64]) -> Option<Bound> {
        let case = &self.draft.tree.case;
        let is_earlier = |&(slot, field): &(usize, &Field)| {
            field.choices.is_none()
                && case.states(slot)
                && (slot < path.slot || !path.lists.is_empty())
        };
        let numbers = case
            .fields()
            .filter(is_earlier)
            .map(|(slot, _)| Quantity::Number(Address::in_case(slot)));
        let sizes = [Quantity::Shorter, Quantity::Longer, Quantity::Cells]
            .into_iter()
            .filter(|_| self.draft.tree.main().is_some());
        let quantities: Vec<_> = numbers.chain(sizes).collect();
        let mut bounds = [0, -1, 1, -2]
            .into_iter()
            .flat_map(|offset| quantities.iter().map(move |quantity| quantity.plus(offset)));
        let fits = |bound: &Bound| {
            self.anchors
                .iter()
                .map(|anchor| bound.value(anchor, &Scope::of_case()))
                .eq(ends.iter().copied())
        };
        bounds.find(fits).filter(|_| ends.iter().any(|end| *end != ends[0]))
    }
}

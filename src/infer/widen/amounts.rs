//! Finds how long each list may be and how many cases an input may have, by asking the validator.
//!
//! An *amount* is a side or a length. To try one, `legal_case` must build a case of that size that
//! also keeps the validator's unknown rules. So it tries several [`Method`]s, which resize an
//! *anchor* (a case known to be legal) or generate a new case. `sides.rs` uses it too.

use super::Widening;
use super::search::{MOST_AMOUNT, ROUND_AMOUNTS, greatest};
use crate::canvas::shapes;
use crate::format::description::names::PartPath;
use crate::infer::Asked;
use crate::infer::resize::{ExactSize, Place};
use crate::input::value::{LAYERS, Scope, Value};

/// A size counts as illegal once this many cases of it were rejected. A case of over `LARGE_CELLS`
/// cells is slow to try, so such a size gets fewer tries.
const TRIES_PER_SIZE: usize = 5;
const TRIES_PER_LARGE_SIZE: usize = 2;
const LARGE_CELLS: usize = 10_000;
/// The limit on cases if the validator sets none and the input has no count. Judges send few such
/// cases.
const USUAL_MOST_CASES: i64 = 20;
/// The most cases that are tried. With more, a limit on their total size could pass for one on their
/// number.
const MOST_COUNTED_CASES: i64 = 1000;

/// A way to make a case of a given size.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Resize(Place),
    /// Generates the shape with this index.
    Generate(usize),
}

impl Method {
    /// Every method, in the order to try them. Repeating a middle row may double something unique,
    /// such as a start, so the rows at the edges come next, and then new cases.
    pub fn all() -> Vec<Self> {
        let resized = [Place::Middle, Place::Last, Place::First].map(Self::Resize);
        resized.into_iter().chain((shapes::TINY..shapes::LARGEST).map(Self::Generate)).collect()
    }
}

impl Widening<'_> {
    /// A legal case with these amounts, if one is found. The anchor gives the other sides.
    pub(super) fn legal_case(
        &self,
        anchor: &[Value],
        amounts: &[(PartPath, i64)],
    ) -> Asked<Option<Vec<Value>>> {
        let mut amounts = amounts.to_vec();
        for path in self.independent_sides() {
            if path.lists.is_empty() && amounts.iter().all(|(given, _)| *given != path) {
                amounts.push((path.clone(), anchor[path.slot].number()));
            }
        }
        let Some(size) = ExactSize::new(&self.draft, &amounts) else { return Ok(None) };
        let mut methods = self.methods.borrow_mut();
        let mut tried = Vec::new();
        for index in 0..methods.len() {
            let case = match methods[index] {
                Method::Resize(place) => size.resized(anchor, place),
                Method::Generate(shape) => size.generated(shape),
            };
            let Some(case) = case.filter(|case| !tried.contains(case)) else { continue };
            if self.accepts(&case)? {
                // Move the method that worked to the front, for the next call.
                methods[..=index].rotate_right(1);
                return Ok(Some(case));
            }
            let is_large = size.tree.cells(&case) > LARGE_CELLS;
            tried.push(case);
            if tried.len() >= if is_large { TRIES_PER_LARGE_SIZE } else { TRIES_PER_SIZE } {
                break;
            }
        }
        Ok(None)
    }

    /// Finds the least and the greatest legal value of a length, or of the number of layers.
    pub(super) fn widen_length(&mut self, path: &PartPath) -> Asked<()> {
        let is_legal = |anchor: &[Value], amount: i64| {
            Ok(self.legal_case(anchor, &[(path.clone(), amount)])?.is_some())
        };
        let (seen_least, seen_most) = self.seen(path);
        let fewest = i64::from(*path == PartPath::in_case(LAYERS));
        // The search only goes upwards, so it finds the least length as the greatest negated one.
        let negated =
            greatest(-seen_least, [-1, -fewest], |amount| is_legal(&self.anchors[0], -amount))?;
        let least = negated.map_or(fewest, |end| -end);

        let mut ends = Vec::new();
        for anchor in &self.anchors {
            let start = if path.lists.is_empty() { anchor[path.slot].number() } else { seen_most };
            let end = match ends[..] {
                // So high a limit in the first anchor cannot depend on that small case's size. Skip
                // the slow search in the second.
                [end] if end > LARGE_CELLS as i64 / 2 => Some(end),
                _ => {
                    let steps = ends.iter().flat_map(|&end| [end, end + 1]).chain(ROUND_AMOUNTS);
                    greatest(start, steps, |amount| is_legal(anchor, amount))?
                }
            };
            ends.push(end.unwrap_or(MOST_AMOUNT));
        }
        let most = ends.iter().copied().fold(seen_most, i64::max);
        let Some(formula) = self.formula(path, &ends) else {
            self.adopt(self.draft.with_ranges(&[(path.clone(), least, most)]));
            return Ok(());
        };
        // Besides the formula, a length needs a constant limit: the formula's value in the largest
        // case.
        let tree = &self.draft.tree;
        let mut largest = self.anchors[0].clone();
        tree.free_dimensions().for_each(|(slot, _, most)| largest[slot] = most.into());
        let most = most.max(formula.value(&largest, &Scope::of_case())).min(MOST_AMOUNT);
        let line =
            format!("require {} <= {}", tree.part(path).name, tree.write_bound(formula, &[]));
        self.adopt(self.draft.with_ranges(&[(path.clone(), least, most)]));
        self.adopt(self.draft.with(&line));
        Ok(())
    }

    pub(super) fn widen_cases(&mut self) -> Asked<()> {
        let tree = &self.draft.tree;
        let may_vary = tree.cases.count.start() < tree.cases.count.end();
        if may_vary && let Some(smallest) = self.samples.iter().min_by_key(|case| tree.cells(case))
        {
            let steps = ROUND_AMOUNTS.into_iter().filter(|&step| step <= MOST_COUNTED_CASES);
            let is_legal = |count| (self.is_legal)(&tree.write(&vec![smallest; count as usize]));
            let usual = if tree.cases.is_counted { MOST_COUNTED_CASES } else { USUAL_MOST_CASES };
            let most = greatest(1, steps, is_legal)?.unwrap_or(usual);
            self.adopt(self.draft.with_cases(1, (most as usize).max(2)));
        }
        Ok(())
    }
}

//! Widens the sides, the lengths and the number of cases.

use super::search::greatest;
use super::{Asked, Widening};
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::format::description::build::MOST_CASES;
use crate::format::description::names::PartPath;
use crate::input::keep::resizing;
use crate::input::tree::{MOST_RECORDS, Role};
use crate::input::value::{COLUMNS, LAYERS, ROWS, Scope, Value};

/// The amounts that are tried on the way up. A statement's limit is nearly always one of them.
const ROUND_AMOUNTS: [i64; 21] = [
    3,
    5,
    8,
    10,
    15,
    20,
    30,
    50,
    100,
    200,
    300,
    500,
    1000,
    1500,
    2000,
    3000,
    5000,
    10_000,
    50_000,
    100_000,
    MOST_RECORDS as i64,
];
/// The sides of a grid stop here while they grow together.
const MOST_COMMON_SIDE: i64 = 2000;
/// A size is illegal if so many generated cases fail. A large one, which is slow to try, gets the fewer.
const TRIES_PER_SIZE: [usize; 2] = [6, 1];
const LARGE_CELLS: usize = 10_000;
/// Where the validator sets no limit on the cases and nothing counts them, a judge sends few.
const USUAL_MOST_CASES: i64 = 20;

impl Widening<'_> {
    /// A legal case with these dimensions, if one is found. The anchor gives the other dimensions.
    fn legal_case(
        &self,
        anchor: &[Value],
        amounts: &[(PartPath, i64)],
    ) -> Asked<Option<Vec<Value>>> {
        let mut ranges: Vec<_> =
            amounts.iter().map(|(path, amount)| (path.clone(), *amount, *amount)).collect();
        for path in
            self.draft.sides().into_iter().filter(|path| {
                path.lists.is_empty() && amounts.iter().all(|(other, _)| other != path)
            })
        {
            let amount = anchor[path.slot].number();
            ranges.push((path, amount, amount));
        }
        let Some(tree) = self
            .draft
            .with_ranges(&ranges)
            .ok()
            .map(|draft| draft.tree)
            .filter(|tree| tree.check().is_ok())
        else {
            return Ok(None);
        };
        let of_case = amounts
            .iter()
            .filter(|(path, _)| path.lists.is_empty() && anchor[path.slot].amount() > 0);
        let bands: Vec<_> = of_case
            .map(|(path, amount)| {
                let old = anchor[path.slot].amount();
                (path.address(), resizing(old, *amount as usize, (old - 1) / 2))
            })
            .collect();
        let mut resized = anchor.to_vec();
        tree.case.keep(
            &mut resized,
            0,
            &bands.iter().map(|(dimension, bands)| (*dimension, &bands[..])).collect::<Vec<_>>(),
        );
        let tries = TRIES_PER_SIZE[usize::from(tree.cells(&resized) > LARGE_CELLS)];
        let shapes = self
            .shapes
            .iter()
            .copied()
            .filter(|&shape| shape != shapes::LARGEST)
            .chain(shapes::TINY..shapes::LARGEST);
        let generated = without_repeats(shapes)
            .into_iter()
            .take(tries)
            .map(|shape| tree.generate(shape, &mut Seeded::new(shape as u64)));
        for case in
            std::iter::once(tree.fit(resized, &mut Seeded::new(0))).chain(generated).flatten()
        {
            if self.accepts(&case)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// The sides grow together, and then each alone, so that the largest case is itself legal.
    pub(super) fn widen_sides(
        &mut self,
        most_side: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Asked<()> {
        let mut sides = self.draft.sides();
        // A size that the input does not state may vary all the same.
        if sides.is_empty() && self.draft.tree.main().is_some() {
            let (rows, columns) =
                (self.seen(&PartPath::in_case(ROWS)), self.seen(&PartPath::in_case(COLUMNS)));
            let open = [
                (PartPath::in_case(ROWS), rows.0, rows.1 + 1),
                (PartPath::in_case(COLUMNS), columns.0, columns.1 + 1),
            ];
            if self.draft.with_ranges(&open).is_ok() {
                sides = [ROWS, COLUMNS].map(PartPath::in_case).into();
            }
        }
        let anchor = self.anchors[0].clone();
        let has_parity = self
            .draft
            .description
            .statements()
            .iter()
            .any(|line| ["odd", "even"].contains(&line.keyword));
        let is_square = self.draft.tree.main().is_some_and(|main| main.rules.is_square);
        let is_tied =
            |index: usize| is_square && sides[index].lists.is_empty() && sides[index].slot < LAYERS;
        let group_of = |first: usize| -> Vec<_> {
            (0..sides.len())
                .filter(|&other| other == first || (is_tied(first) && is_tied(other)))
                .collect()
        };
        let groups: Vec<_> = (0..sides.len())
            .map(group_of)
            .enumerate()
            .filter(|(first, group)| group[0] == *first)
            .map(|(_, group)| group)
            .collect();
        let of_anchor: Vec<_> =
            sides
                .iter()
                .map(|path| {
                    if path.lists.is_empty() {
                        anchor[path.slot].number()
                    } else {
                        self.seen(path).1
                    }
                })
                .collect();
        let probe = |amounts: &[i64]| {
            self.legal_case(
                &anchor,
                &sides.iter().cloned().zip(amounts.iter().copied()).collect::<Vec<_>>(),
            )
        };
        // Where sides must be odd or even, the nearest amount of the right kind is tried.
        let changed =
            |amounts: &[i64], group: &[usize], change: &dyn Fn(i64) -> i64, towards: i64| {
                let mut amounts = amounts.to_vec();
                for &index in group {
                    let new = change(amounts[index]);
                    amounts[index] =
                        new + towards * i64::from(has_parity && (new - amounts[index]) % 2 != 0);
                }
                amounts
            };

        let user_limit = most_side.map_or(i64::MAX, |most| most as i64);
        let mut most = of_anchor.clone();
        let mut has_no_end = false;
        let together = (groups.len() > 1).then(|| (0..sides.len()).collect());
        for (turn, group) in together.iter().chain(&groups).enumerate() {
            let from = most.clone();
            let top = if turn == 0 && self.draft.tree.main().is_some() && group.len() > 1 {
                MOST_COMMON_SIDE
            } else {
                i64::MAX
            }
            .min(user_limit);
            let steps = ROUND_AMOUNTS
                .into_iter()
                .filter(|&step| step < top)
                .chain([top].into_iter().filter(|&top| top < i64::MAX));
            let start = group.iter().map(|&index| from[index]).min().unwrap_or(0);
            let end = greatest(start, steps, |side| {
                let amounts = changed(&from, group, &|old| old.max(side), -1);
                let is_legal = amounts == most || probe(&amounts)?.is_some();
                most = if is_legal { amounts } else { most.clone() };
                Ok(is_legal)
            })?;
            has_no_end |= end.is_none() && most_side.is_none();
        }
        // A validator that takes any size and any ending checks too little to be followed.
        if has_no_end && (self.is_legal)(&(self.draft.tree.write(&[&anchor]) + "x\n"))? {
            monitor.note("the validator accepts every size, so sides stop at the sample's; --max-side gives the statement's limit");
            most.clone_from(&of_anchor);
        }

        let mut least: Vec<_> = sides.iter().map(|path| self.seen(path).0).collect();
        for group in &groups {
            let start = -least[group[0]];
            greatest(start, [-1], |side| {
                let amounts = changed(&of_anchor, group, &|_| -side, 1);
                let is_legal = probe(&amounts)?.is_some();
                group
                    .iter()
                    .filter(|_| is_legal)
                    .for_each(|&index| least[index] = least[index].min(amounts[index]));
                Ok(is_legal)
            })?;
        }
        // Amounts that differ from one another and from the anchor's show what a limit depends on.
        let medium: Vec<_> = (0..sides.len())
            .map(|index| {
                let place = if is_tied(index) { 0 } else { index as i64 };
                most[index].min(of_anchor[index] + 2 * (6 + 3 * place))
            })
            .collect();
        let larger = if medium == of_anchor { None } else { probe(&medium)? };
        self.anchors.extend(larger);
        let range = |(index, path): (usize, &PartPath)| {
            (path.clone(), least[index], most[index].max(self.seen(path).1))
        };
        let ranges: Vec<_> = sides.iter().enumerate().map(range).collect();
        self.adopt(self.draft.with_ranges(&ranges));
        Ok(())
    }

    pub(super) fn widen_length(&mut self, path: &PartPath) -> Asked<()> {
        let is_implied = !self.draft.tree.block(&path.lists).states(path.slot)
            && self.field(path).ranges.first().is_some_and(|range| range.only_value().is_some());
        if is_implied && self.field(path).role == Role::MainSide {
            return Ok(());
        }
        let (seen_least, seen_most) = self.seen(path);
        let is_legal = |anchor: &[Value], amount: i64| {
            Ok(self.legal_case(anchor, &[(path.clone(), amount)])?.is_some())
        };
        let fewest = i64::from(*path == PartPath::in_case(LAYERS));
        let least =
            greatest(-seen_least, [-1, -fewest], |amount| is_legal(&self.anchors[0], -amount))?
                .map_or(fewest, |end| -end);
        let mut ends = Vec::new();
        for anchor in &self.anchors {
            let start = if path.lists.is_empty() { anchor[path.slot].number() } else { seen_most };
            let steps = ends
                .iter()
                .flat_map(|&end| [end, end + 1])
                .chain(ROUND_AMOUNTS)
                .collect::<Vec<_>>();
            ends.push(
                greatest(start, steps, |amount| is_legal(anchor, amount))?
                    .unwrap_or(MOST_RECORDS as i64),
            );
        }
        let mut most = ends.iter().copied().fold(seen_most, i64::max);
        let formula = self.formula(path, &ends);
        if let Some(formula) = formula {
            let mut largest = self.anchors[0].clone();
            self.draft
                .tree
                .free_dimensions()
                .for_each(|(slot, _, most)| largest[slot] = most.into());
            most = most.max(formula.value(&largest, &Scope::of_case())).min(MOST_RECORDS as i64);
        }
        self.adopt(self.draft.with_ranges(&[(path.clone(), least, most)]));
        if let Some(formula) = formula {
            let line = format!(
                "require {} <= {}",
                self.draft.tree.part(path).name,
                self.draft.tree.write_bound(formula, &[])
            );
            self.adopt(self.draft.with(&line));
        }
        Ok(())
    }

    pub(super) fn widen_cases(&mut self) -> Asked<()> {
        let tree = &self.draft.tree;
        let (least, most) = tree.cases.count.clone().into_inner();
        let Some(smallest) =
            self.samples.iter().min_by_key(|case| tree.cells(case)).filter(|_| least < most)
        else {
            return Ok(());
        };
        let steps = ROUND_AMOUNTS.into_iter().filter(|&step| step <= MOST_CASES as i64);
        let end = greatest(1, steps, |count| {
            (self.is_legal)(&tree.write(&vec![&smallest[..]; count as usize]))
        })?;
        let end =
            end.unwrap_or(if tree.cases.is_counted { MOST_CASES as i64 } else { USUAL_MOST_CASES });
        self.adopt(self.draft.with_cases(1, (end as usize).max(2)));
        Ok(())
    }
}

/// Each of these once, in the order of its first appearance.
fn without_repeats(all: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = std::collections::HashSet::new();
    all.filter(|&one| seen.insert(one)).collect()
}

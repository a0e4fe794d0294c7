//! Decides which *regularities* are rules of the problem. A regularity is something that all samples
//! have in common, such as `border #`, and it may be an accident. `program_task/grid/learn.rs` calls
//! this.
//!
//! Each gets a controlled experiment with *probes*, which are small trial inputs. One probe breaks
//! the regularity, and a second is the same input repaired. If the validator or the reference accepts
//! only the second, that is one *proof* that the regularity matters, whatever other rules are still
//! unknown.
//!
//! The probes have fixed seeds, so the result does not depend on how fast a program runs.

use std::collections::HashSet;

use super::draft::Draft;
use super::guess::{Guess, replaces};
use super::{AskReference, AskValidator, Asked};
use crate::canvas::shapes;
use crate::canvas::spelling::letter;
use crate::engine::entropy::Seeded;
use crate::engine::problem::MutationGoal;
use crate::input::tree::Tree;
use crate::input::value::{GRID, Value};
use crate::rules::samples::{Belief, MOST_KINDS, Proposal, Samples};

/// A probe is large enough for paths to matter, and small enough for a brute force.
const PROBE_SIDE: usize = 6;
/// The most pairs of probes for one regularity, and the most cases that are made in search of them.
const MOST_PROBES: usize = 12;
const MOST_ATTEMPTS: u64 = 400;
/// A rule needs this many proofs, since one could be chance.
const LEAST_PROOFS: usize = 2;
/// A validator refutes a rule by accepting a probe that breaks it. The search for one ends at this
/// many proofs.
const ENOUGH_PROOFS: usize = 4;
/// Each failure may be a hang that takes long, so probing a regularity stops after this many.
const MOST_FAILURES: usize = 4;
/// How many probes must depend on which of two equal cells is kept, before `find_markers` decides.
const LEAST_DIFFERENCES: usize = 3;

/// Adds the regularities that the validator insists on. The others can be forgotten, since the
/// validator checks every input before it is used.
pub(crate) fn by_validator(
    guess: &Guess,
    proposals: &[Proposal],
    is_legal: AskValidator,
) -> Asked<Draft> {
    let probes = Probes { guess, proposals, uses_mutants: true };
    let is_rule = |index: usize| -> Asked<bool> {
        let mut proofs = 0;
        for [broken, repaired] in probes.pairs(index) {
            if is_legal(&broken)? {
                return Ok(false);
            }
            proofs += usize::from(is_legal(&repaired)?);
            if proofs == ENOUGH_PROOFS {
                return Ok(true);
            }
        }
        Ok(proofs >= LEAST_PROOFS || proposals[index].belief == Belief::Evident)
    };
    let mut draft = guess.draft.clone();
    for (index, proposal) in proposals.iter().enumerate() {
        if !is_constant_limit(proposal) && is_rule(index)? {
            draft = draft.checked_with([&proposal.line]).unwrap_or(draft);
        }
    }
    Ok(draft)
}

/// Adds the regularities that are evident, or that the reference needs, each with its reason as a
/// comment. Also gives those that remain in doubt.
pub(crate) fn by_reference(
    guess: &Guess,
    proposals: &[Proposal],
    reference: Option<AskReference>,
) -> Asked<(Draft, Vec<Proposal>)> {
    let probes = Probes { guess, proposals, uses_mutants: false };
    let mut reasons = Vec::new();
    for (index, proposal) in proposals.iter().enumerate() {
        reasons.push(match (proposal.belief, reference) {
            // With no reference to ask, the safe choice is to keep a likely regularity.
            (Belief::Evident, _) | (Belief::Likely, None) => Some("as in every sample"),
            (Belief::Likely, Some(reference)) if !is_constant_limit(proposal) => {
                probes.is_needed(index, reference)?.then_some("the reference fails otherwise")
            }
            _ => None,
        });
    }
    if let Some(reference) = reference {
        probes.find_markers(&mut reasons, reference)?;
    }
    let mut draft = guess.draft.clone();
    let mut open = Vec::<Proposal>::new();
    for (proposal, reason) in proposals.iter().zip(reasons) {
        let line = reason.map(|reason| format!("{} // {reason}", proposal.line));
        match line.and_then(|line| draft.checked_with([line])) {
            Some(stricter) => {
                draft = stricter;
                open.retain(|earlier| !replaces(&proposal.line, &earlier.line));
            }
            None => open.push(proposal.clone()),
        }
    }
    Ok((draft, open))
}

/// Whether the line only records how far a number goes in the samples, as `require K <= 7` does.
fn is_constant_limit(proposal: &Proposal) -> bool {
    let words: Vec<_> = proposal.line.split(' ').collect();
    matches!(words[..], ["require", .., limit] if limit.parse::<f64>().is_ok())
}

/// Makes small inputs that keep the regularities, or all but one.
struct Probes<'a> {
    guess: &'a Guess,
    proposals: &'a [Proposal],
    /// Whether half of the probes are mutated samples, which are likelier to keep rules that we do
    /// not know.
    uses_mutants: bool,
}

impl Probes<'_> {
    /// The guess's tree with these lines added. A line that contradicts those before it is skipped.
    fn tree_with(&self, lines: impl Iterator<Item = impl AsRef<str>>) -> Tree {
        let add = |draft: Draft, line| draft.checked_with([line]).unwrap_or(draft);
        lines.fold(self.guess.draft.clone(), add).tree
    }

    /// Different cases of a tree, none of which is a sample.
    fn cases(&self, tree: &Tree) -> impl Iterator<Item = Vec<Value>> {
        let samples = self.guess.cases();
        let small = tree.with_sides_up_to(PROBE_SIDE);
        let mut seen: HashSet<_> = samples.iter().cloned().collect();
        let case = move |seed: u64| {
            let (entropy, turn) = (&mut Seeded::new(seed), seed as usize / 2);
            if !self.uses_mutants || seed.is_multiple_of(2) {
                return small.generate(turn % shapes::LARGEST, entropy).ok();
            }
            let sample = tree.fit(samples[turn % samples.len()].clone(), entropy).ok()?;
            tree.mutate(sample.clone(), &|| sample.clone(), MutationGoal::NewBranch, entropy)
        };
        (0..MOST_ATTEMPTS).filter_map(case).filter(move |case| seen.insert(case.clone()))
    }

    /// Pairs of `[broken, repaired]` inputs. The first breaks only the regularity with this index.
    fn pairs(&self, index: usize) -> Vec<[String; 2]> {
        let line = &self.proposals[index].line;
        // A later line on the same thing is stricter, and would keep this one from being broken.
        let later = self.proposals[index + 1..].iter().filter(|later| !replaces(&later.line, line));
        let others = self.proposals[..index].iter().chain(later).map(|other| &other.line);
        let (relaxed, strict) =
            (self.tree_with(others.clone()), self.tree_with(others.chain([line])));
        let with_repair = |case: Vec<Value>| {
            strict.broken_by(&case)?;
            let repaired = strict.fit(case.clone(), &mut Seeded::new(0)).ok()?;
            Some([case, repaired].map(|case| relaxed.write(&[case])))
        };
        self.cases(&relaxed).filter_map(with_repair).take(MOST_PROBES).collect()
    }

    /// Whether the reference fails without the regularity with this index.
    fn is_needed(&self, index: usize, reference: AskReference) -> Asked<bool> {
        let (mut failures, mut proofs) = (0, 0);
        for [broken, repaired] in self.pairs(index) {
            if failures < MOST_FAILURES && proofs < LEAST_PROOFS && reference(&broken)?.is_none() {
                failures += 1;
                proofs += usize::from(reference(&repaired)?.is_some());
            }
        }
        Ok(proofs == LEAST_PROOFS)
    }

    /// Finds the values that act as a *marker*, such as a start, and accepts their `count X 1` by
    /// filling in `reasons`, which has an entry for each proposal. Given two starts, a reference
    /// seldom fails, but uses just one of them. Another right program could use the other, and would
    /// be blamed.
    fn find_markers(&self, reasons: &mut [Option<&str>], reference: AskReference) -> Asked<()> {
        let (tree, cases) = (&self.guess.draft.tree, self.guess.cases());
        let grids = Samples { tree, cases: &cases }.grids();
        let Some(main) =
            grids.first().filter(|grid| grid.present.len() > 2 && tree.main_grid().is_some())
        else {
            return Ok(());
        };
        let lines = || self.proposals.iter().map(|proposal| &proposal.line);
        let (mut markers, mut unsure) = (0, Vec::new());
        for &value in main.present.iter().take(MOST_KINDS) {
            let [once, twice] =
                [1, 2].map(|times| format!("count {} {times}", main.spell(value).0));
            let Some(index) = lines().position(|line| *line == once) else { continue };
            let mut fillers = main.present.iter().filter(|&&other| other != value).take(2);
            let mut outcomes = Vec::new();
            while reasons[index].is_none()
                && outcomes.len() < LEAST_DIFFERENCES
                && let Some(&filler) = fillers.next()
            {
                let tree = self.tree_with(lines().cloned().chain([twice.clone()]));
                outcomes = self.first_cell_decides(&tree, [value, filler], reference)?;
            }
            if outcomes.len() >= LEAST_DIFFERENCES {
                if outcomes.iter().all(|&which| which == outcomes[0]) {
                    reasons[index] = Some("assumed, since the reference ignores a second one");
                } else if main.values().are_letters() && letter(value).is_alphabetic() {
                    unsure.push(index);
                }
            }
            markers += usize::from(reasons[index].is_some());
        }
        // A reference that searches from all starts to the nearest goal uses now the first cell and
        // now the second. Another right program may still assume one of each. So such letters are
        // accepted if there are at least two candidates, which could be the start and the goal.
        if markers + unsure.len() > 1 {
            unsure
                .into_iter()
                .for_each(|index| reasons[index] = Some("it acts as a start or a goal"));
        }
        Ok(())
    }

    /// Runs probes that have `value` in two cells: as they are, and with either cell replaced by
    /// `filler`. For each probe in which the choice changes the answer, gives whether the first cell
    /// alone yields the original answer. Gives an empty list if some answer needs both cells.
    fn first_cell_decides(
        &self,
        tree: &Tree,
        [value, filler]: [i64; 2],
        reference: AskReference,
    ) -> Asked<Vec<bool>> {
        let mut outcomes = Vec::new();
        for case in self.cases(tree).take(2 * MOST_PROBES) {
            let without = |which: usize| {
                let mut case = case.clone();
                if let Value::Grid(grid) = &mut case[GRID]
                    && let Some(cell) =
                        grid.cells.iter_mut().filter(|cell| **cell == value).nth(which)
                {
                    *cell = filler;
                }
                reference(&tree.write(&[case]))
            };
            let with_both = reference(&tree.write(&[&case]))?;
            let (with_second, with_first) = (without(0)?, without(1)?);
            if with_both != with_first && with_both != with_second {
                return Ok(Vec::new());
            }
            outcomes.extend((with_first != with_second).then_some(with_both == with_first));
            if outcomes.len() == 2 * LEAST_DIFFERENCES {
                break;
            }
        }
        Ok(outcomes)
    }
}

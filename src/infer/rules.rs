//! Tells the samples' rules from their accidents, by a controlled experiment on each regularity. One
//! input breaks it, and a second is the same input repaired. If only the second is accepted, that
//! regularity was the cause, however many other rules there are that we do not know.
//!
//! The inputs are fixed by their seeds, so the result does not depend on anyone's speed.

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
/// The most probes for one regularity, and how many cases are made in search of those.
const MOST_PROBES: usize = 12;
const MOST_ATTEMPTS: u64 = 400;
/// So many probes must show that a rule is needed. One could be chance.
const LEAST_PROOFS: usize = 2;
/// A validator can also refute a rule, by accepting an input that breaks it. It gets this many chances.
const ENOUGH_PROOFS: usize = 4;
/// A reference may hang on each probe that it fails on, so it gets no more after this many.
const MOST_FAILURES: usize = 4;
/// Two cells of one value must give different answers this often, to show which of them counts.
const LEAST_DIFFERENCES: usize = 3;

/// Adds the regularities that the validator insists on. It needs no others, since it sees every input.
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

/// Adds the regularities that are evident, or that the reference needs. Also gives the others.
pub(crate) fn by_reference(
    guess: &Guess,
    proposals: &[Proposal],
    reference: Option<AskReference>,
) -> Asked<(Draft, Vec<Proposal>)> {
    let probes = Probes { guess, proposals, uses_mutants: false };
    let mut reasons = Vec::new();
    for (index, proposal) in proposals.iter().enumerate() {
        reasons.push(match (proposal.belief, reference) {
            // With no reference to ask, and no program to blame, the safe choice is to keep to the samples.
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

/// Whether it only says how far a number goes in the samples.
fn is_constant_limit(proposal: &Proposal) -> bool {
    let words: Vec<_> = proposal.line.split(' ').collect();
    matches!(words[..], ["require", .., limit] if limit.parse::<f64>().is_ok())
}

/// Makes small inputs that keep the regularities, or all but one.
struct Probes<'a> {
    guess: &'a Guess,
    proposals: &'a [Proposal],
    /// Whether half of them are changed samples. Those are likelier to keep a promise that is not known.
    uses_mutants: bool,
}

impl Probes<'_> {
    /// The tree with each of these lines that goes with those before it.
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

    /// Inputs that break just the regularity with this index, each with its repair.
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

    /// Gives a reason to each `count X 1` whose value the reference treats as a start or a goal. Given
    /// two such cells, it answers as if there were only one, and right programs could take the other.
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
            let mut heeded = Vec::new();
            while reasons[index].is_none()
                && heeded.len() < LEAST_DIFFERENCES
                && let Some(&filler) = fillers.next()
            {
                let tree = self.tree_with(lines().cloned().chain([twice.clone()]));
                heeded = self.heeded_cells(&tree, [value, filler], reference)?;
            }
            if heeded.len() >= LEAST_DIFFERENCES {
                if heeded.iter().all(|&which| which == heeded[0]) {
                    reasons[index] = Some("assumed, since the reference ignores a second one");
                } else if main.values().are_letters() && letter(value).is_alphabetic() {
                    unsure.push(index);
                }
            }
            markers += usize::from(reasons[index].is_some());
        }
        // A search from every start to the nearest goal heeds now one cell and now the other. A right
        // program may still take one of each on trust, so two such letters are taken for that pair.
        if markers + unsure.len() > 1 {
            unsure
                .into_iter()
                .for_each(|index| reasons[index] = Some("it acts as a start or a goal"));
        }
        Ok(())
    }

    /// For each probe in which it matters, whether the first of two cells of a value gives the answer.
    /// The other is then as good as `filler`. It is empty if some answer needs both.
    fn heeded_cells(
        &self,
        tree: &Tree,
        [value, filler]: [i64; 2],
        reference: AskReference,
    ) -> Asked<Vec<bool>> {
        let mut heeded = Vec::new();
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
            heeded.extend((with_first != with_second).then_some(with_both == with_first));
            if heeded.len() == 2 * LEAST_DIFFERENCES {
                break;
            }
        }
        Ok(heeded)
    }
}

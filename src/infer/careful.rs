//! Generates and shrinks inputs for a guessed format, in a way that avoids blaming a right program.
//!
//! A *regularity* is something that all samples have in common, such as a wall around the edge. It
//! may be a promise of the statement, and then an input without it is illegal. So the first inputs of
//! a search keep every regularity, and later ones drop some. Shrinking puts back as many of the
//! likely ones as it can. `GridProblem` in `program_task/grid/` holds a [`Careful`] and asks it for
//! trees.

use std::sync::OnceLock;

use super::draft::Draft;
use crate::canvas::shapes;
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::problem::{Irregularity, Stage};
use crate::engine::shrink::{Candidates, Rank};
use crate::input::tree::Tree;
use crate::input::value::Value;
use crate::rules::samples::{Belief, Proposal};

/// [`Careful::kept_by_shrinking`] looks at cases of up to this many cells, and at as many
/// candidates of each pass.
const SMALL_CASE: usize = 200;
/// How many random repairs are tried to put a regularity back into a failing input.
const RESTORING_TRIES: u64 = 3;
/// A set of regularities can be met if `ENOUGH_SUCCESSES` of `ATTEMPTS` tries generate a case, with
/// sides of up to `SMALL_SIDE`.
const ENOUGH_SUCCESSES: usize = 5;
const ATTEMPTS: u64 = 100;
const SMALL_SIDE: usize = 12;

pub(crate) struct Careful {
    /// Sorted by how likely each is to be a promise, the likeliest first.
    regularities: Vec<Proposal>,
    cache: TreeCache,
    /// Applied to every tree that is built. It makes the grids smaller if the reference is slow.
    narrow: Box<dyn Fn(&Tree) -> Tree + Send + Sync>,
}

/// A trie of trees, with a node for each set of regularities. Each is built when it is first needed.
struct TreeCache {
    draft: Draft,
    tree: Tree,
    /// At index `i` is the node that also has regularity `i`.
    stricter: Vec<OnceLock<Box<TreeCache>>>,
}

impl Careful {
    /// Leaves out a regularity that cannot be met along with those before it, as when `--max-side` is
    /// below the samples' size.
    pub fn new(
        draft: &Draft,
        mut proposals: Vec<Proposal>,
        narrow: impl Fn(&Tree) -> Tree + Send + Sync + 'static,
    ) -> Self {
        proposals.sort_by_key(|proposal| proposal.belief);
        let mut strict = draft.clone();
        proposals.retain(|proposal| {
            let stricter = strict
                .checked_with([&proposal.line])
                .filter(|stricter| can_be_met(&narrow(&stricter.tree)));
            let Some(stricter) = stricter else { return false };
            strict = stricter;
            true
        });
        let cache = TreeCache::new(draft.clone(), narrow(&draft.tree), proposals.len());
        Self { regularities: proposals, cache, narrow: Box::new(narrow) }
    }

    /// The tree without any regularity.
    pub fn tree(&self) -> &Tree {
        &self.cache.tree
    }

    /// The tree with every regularity.
    fn strictest(&self) -> &Tree {
        self.keeping(&(0..self.regularities.len()).collect::<Vec<_>>())
    }

    /// The tree with only the regularities that look like promises. The others, such as the low
    /// number of walls in a small sample, would make a large input unlike any real one.
    pub fn likeliest(&self) -> &Tree {
        self.keeping(&self.likely().collect::<Vec<_>>())
    }

    /// The tree to generate from at this stage of a search. After the careful stage, of every four
    /// inputs one keeps all regularities, one keeps all but one (each in turn), and two need keep
    /// none.
    pub fn at_stage(&self, stage: Stage) -> &Tree {
        let count = self.regularities.len();
        match stage {
            Stage::Later(turn) if turn % 4 == 1 && count > 0 => {
                let dropped = (turn / 4) as usize % count;
                self.keeping(&(0..count).filter(|&index| index != dropped).collect::<Vec<_>>())
            }
            Stage::Later(turn) if turn % 4 > 1 => self.tree(),
            _ => self.strictest(),
        }
    }

    /// The tree with the regularities at these indices.
    fn keeping(&self, kept: &[usize]) -> &Tree {
        let mut cache = &self.cache;
        for &index in kept {
            cache = cache.stricter[index].get_or_init(|| {
                let draft = cache.draft.checked_with([&self.regularities[index].line]);
                let draft = draft.unwrap_or_else(|| cache.draft.clone());
                let tree = (self.narrow)(&draft.tree);
                Box::new(TreeCache::new(draft, tree, cache.stricter.len()))
            });
        }
        &cache.tree
    }

    /// The indices of the regularities that look like promises.
    fn likely(&self) -> impl Iterator<Item = usize> + Clone {
        0..self.regularities.partition_point(|regularity| regularity.belief <= Belief::Likely)
    }

    fn holds(&self, index: usize, case: &[Value]) -> bool {
        self.keeping(&[index]).broken_by(case).is_none()
    }

    /// The regularities that a case breaks, for the report. A case that breaks the description has
    /// none.
    pub fn irregularities(&self, case: &[Value]) -> Vec<Irregularity> {
        if self.regularities.is_empty() || self.tree().broken_by(case).is_some() {
            return Vec::new();
        }
        let broken =
            self.regularities.iter().enumerate().filter(|&(index, _)| !self.holds(index, case));
        let irregularity =
            |(_, Proposal { line, meaning, belief }): (usize, &Proposal)| Irregularity {
                rule: line.clone(),
                meaning: meaning.clone(),
                is_likely_promise: *belief <= Belief::Likely,
            };
        broken.map(irregularity).collect()
    }

    /// The meanings of the regularities that shrinking kept in this case, although some smaller
    /// case breaks them. A large case gets none, since its candidates are many and costly.
    pub fn kept_by_shrinking(&self, case: &[Value]) -> Vec<&str> {
        let tree = self.tree();
        let mut kept: Vec<_> = self.likely().filter(|&index| self.holds(index, case)).collect();
        if kept.is_empty() || tree.cells(case) > SMALL_CASE || tree.broken_by(case).is_some() {
            return Vec::new();
        }
        let rank = tree.rank(case);
        let passes = (0..).map_while(|pass| tree.simpler(case.into(), pass));
        let simpler: Vec<_> = passes
            .flat_map(|Candidates { count, nth }| (0..count.min(SMALL_CASE)).filter_map(nth))
            .filter(|other| tree.rank(other).size < rank.size)
            .collect();
        kept.retain(|&index| simpler.iter().any(|other| !self.holds(index, other)));
        kept.into_iter().map(|index| &*self.regularities[index].meaning).collect()
    }

    pub fn rank(&self, case: &[Value]) -> Rank {
        let irregularities = self.likely().filter(|&index| !self.holds(index, case)).count();
        Rank { irregularities, ..self.tree().rank(case) }
    }

    /// The candidates of one shrinking pass. Pass 0 puts back the likely regularities that the case
    /// breaks: all together, and then each alone. Later passes are the tree's own, and keep those
    /// that hold.
    pub fn simpler(&self, case: Vec<Value>, pass: usize) -> Option<Candidates<'_, Vec<Value>>> {
        let (kept, broken): (Vec<_>, Vec<_>) =
            self.likely().partition(|&index| self.holds(index, &case));
        if let Some(pass) = pass.checked_sub(1) {
            return self.keeping(&kept).simpler(case, pass);
        }
        let with = |more: &[usize]| -> Vec<_> {
            self.likely().filter(|at| kept.contains(at) || more.contains(at)).collect()
        };
        let all = (broken.len() > 1).then(|| with(&broken));
        let sets = all.into_iter().chain(broken.iter().map(|&index| with(&[index])));
        let steps = sets.flat_map(|set| (0..RESTORING_TRIES).map(move |seed| (set.clone(), seed)));
        Some(Candidates::from_steps(steps.collect(), move |(kept, seed)| {
            self.keeping(kept).fit(case.clone(), &mut Seeded::new(*seed)).ok()
        }))
    }
}

impl TreeCache {
    fn new(draft: Draft, tree: Tree, regularities: usize) -> Self {
        Self { draft, tree, stricter: (0..regularities).map(|_| OnceLock::new()).collect() }
    }
}

fn can_be_met(tree: &Tree) -> bool {
    let small = tree.with_sides_up_to(SMALL_SIDE);
    let is_met = |&attempt: &u64| {
        let entropy: &mut dyn Entropy = &mut Seeded::new(attempt);
        small.generate(attempt as usize % shapes::LARGEST, entropy).is_ok()
    };
    (0..ATTEMPTS).filter(is_met).nth(ENOUGH_SUCCESSES - 1).is_some()
}

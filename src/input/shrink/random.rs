//! The last two shrink passes, which make random tries when no single edit gives a simpler failing
//! case. One pass removes a little and changes something else to make up for it. The other
//! generates new small cases. `shrink/mod.rs` calls each with many seeds.

use super::edit::{Edit, Pass, SplitCase};
use crate::canvas::paint::{any_level, plainest_tones};
use crate::canvas::shapes::Motif;
use crate::canvas::shrink;
use crate::canvas::step::Step;
use crate::canvas::{Canvas, Size, patterns};
use crate::engine::entropy::Entropy;
use crate::engine::problem::MutationGoal;
use crate::input::generate::Scale;
use crate::input::tree::GridPart;
use crate::input::value::{GRID, Scope, Value, set_size};

impl SplitCase<'_> {
    /// The edits that remove the least: up to two layers or records, one cell's value, or one row
    /// or column. They are grouped by those three kinds.
    pub fn small_cuts(&self) -> Vec<Vec<Edit>> {
        let is_slight = |edit: &Edit| match edit {
            Edit::Drop { band, .. } => band.len() <= 2,
            Edit::EachLayer(Step::Cut(rows, columns) | Step::Clear(rows, columns))
            | Edit::Stack(Step::Clear(rows, columns)) => rows.len().max(columns.len()) == 1,
            _ => false,
        };
        let slight = |pass| self.edits(pass).into_iter().filter(is_slight).collect::<Vec<_>>();
        let passes = [Pass::Drop, Pass::Main(shrink::clear), Pass::Main(shrink::cut)];
        passes.into_iter().map(slight).filter(|edits| !edits.is_empty()).collect()
    }

    /// Makes one of the `cuts`, and then one or two random changes. The parts of a case depend on
    /// one another: a failure may survive the loss of a wall only if the number of walls that may
    /// be broken falls too, or the loss of the first move only if the start moves by that step.
    pub fn cut_and_change(
        &self,
        cuts: &[Vec<Edit>],
        entropy: &mut dyn Entropy,
    ) -> Option<Vec<Value>> {
        let tree = self.tree;
        let cut = |case: &Self, cuts: &[Vec<Edit>], entropy: &mut dyn Entropy| {
            let kind = cuts.get(entropy.below(cuts.len().max(1)))?;
            case.edited(&kind[entropy.near_ends(kind.len())], entropy)
        };
        let mut case = cut(self, cuts, entropy)?;
        for _ in 0..entropy.between(1, 2) {
            let split = Self::new(tree, case.clone());
            case = match (entropy.below(6), split.main_grid()) {
                (0, _) => cut(&split, &split.small_cuts(), entropy)?,
                // Change a cell half of the time, or always if the case has no other part.
                (change, Some(main)) if change > 2 || tree.case.width() == GRID + 1 => {
                    let canvas = split.with_a_cell_nudged(main, entropy);
                    tree.fit_around(split.rest, canvas, entropy).ok()?
                }
                _ => {
                    let (before, aim) = (case.clone(), MutationGoal::NewBranch);
                    tree.case.mutate(
                        &mut case,
                        &|| before.clone(),
                        &Scope::of_case(),
                        aim,
                        entropy,
                    );
                    tree.fit(case, entropy).ok()?
                }
            };
        }
        Some(case)
    }

    /// Swaps a cell with a neighbour, or gives it any value. If there are markers, at least half of
    /// the picks go to them.
    fn with_a_cell_nudged(&self, main: &GridPart, entropy: &mut dyn Entropy) -> Canvas {
        let rules = main.sized_rules(&self.rest, &Scope::of_case());
        let mut canvas = self.canvas.clone();
        let cells = canvas.cells.len();
        let markers: Vec<_> = (0..cells).filter(|&at| rules.is_marker(canvas.cells[at])).collect();
        let from = match markers.is_empty() || entropy.one_in(2) {
            true => entropy.below(cells),
            false => entropy.pick(&markers),
        };
        let beside: Vec<_> = rules.beside(&canvas, from).collect();
        if !beside.is_empty() && (rules.is_marker(canvas.cells[from]) || entropy.one_in(2)) {
            canvas.cells.swap(from, entropy.pick(&beside));
        } else {
            canvas.cells[from] = any_level(&rules, entropy);
        }
        canvas
    }

    /// Makes a new random case of about this one's size or less. A common bug often shows on a much
    /// smaller case that no cutting of this one leads to.
    pub fn smaller(&self, entropy: &mut dyn Entropy) -> Option<Vec<Value>> {
        let tree = self.tree;
        let (fewest, most) = tree.layer_limits();
        let depth = entropy.between(fewest, most.min(self.depth() + 1));
        let cells = entropy.between(1, (self.canvas.cells.len() / depth).max(1));
        let side = entropy.between(1, cells.isqrt());
        let size = entropy.pick(&[(side, cells / side), (cells / side, side)]);
        let size = tree.main_grid().map_or(size, |main| main.layer_rules().fit(size));
        let lists = tree.case.parts.iter().zip(&self.rest);
        let lengths = lists.filter_map(|(part, value)| Some(part.list()?.records(value).len()));
        let longest = lengths.max().unwrap_or(0);
        if longest > 0 && self.main_grid().is_some() && entropy.one_in(3) {
            return self.straight_run(size, depth, entropy);
        }
        let motif = entropy.pick(&[Motif::TwoTone(patterns::noise), Motif::Mixed, Motif::Any]);
        tree.draw_case(size, depth, motif, Scale::Within(longest), entropy).ok()
    }

    /// Makes a case with an open grid, in which each list keeps its length but repeats one of its
    /// records. If a failure needs a robot to travel far, a straight line is the simplest way to do
    /// so.
    fn straight_run(
        &self,
        size: Size,
        depth: usize,
        entropy: &mut dyn Entropy,
    ) -> Option<Vec<Value>> {
        let ground = plainest_tones(&self.main_grid()?.rules)[0];
        let canvas = Canvas::filled((size.0 * depth, size.1), ground);
        let mut case = self.rest.clone();
        set_size(&mut case, size, depth);
        self.tree.spread_points(&canvas, &mut case);
        for (part, value) in self.tree.case.parts.iter().zip(&mut case) {
            let Some(records) = part.list().map(|list| list.records(value)) else { continue };
            let count = records.len();
            if let Some(chosen) = records.into_iter().nth(entropy.below(count.max(1))) {
                let repeated = chosen.iter().cycle().take(count * chosen.len());
                *value = Value::List(repeated.cloned().collect());
            }
        }
        self.tree.fit_around(case, canvas, entropy).ok()
    }
}

//! Makes the inputs of the problem `grid`, by implementing the engine's `Problem` trait.
//!
//! A case is drawn at random from the tree (the parsed description of the format), printed by one
//! of the user's generators, or made by changing a *seed*: a case that is known to be legal, such
//! as a sample. The engine sees each such source as a `Shape` with a weight. A case that the
//! validator rejects is dropped.

use std::cell::LazyCell;
use std::sync::Arc;

use super::generator::Generator;
use super::input::{GridFormat, GridInput};
use super::validator::Validator;
use crate::canvas::shapes;
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::picture::{Picture, Point};
use crate::engine::problem::{
    CostlyShape, Irregularity, MutationGoal, Problem, Shape, Stage, Workload,
};
use crate::engine::shrink::Shrink;
use crate::format::input::InputFormat;
use crate::infer::careful::Careful;
use crate::input::tree::Tree;
use crate::input::value::{LAYERS, Value, size_of};
use crate::wording::pluralized;

/// A benchmark needs many boards, and each must be validated. So only this many are made for a
/// workload, and the legal ones among them are repeated.
const WORKLOAD_TRIES: u64 = 6;
/// An input with more cells costs as much as many small ones, which would find more mistakes.
pub(super) const COSTLY_CELLS: usize = 10_000;
/// The side of a `large` grid that is not of the largest size.
const MODERATE_SIDE: usize = 50;
/// Controls how seldom a `large` grid has the largest size: on average, that size adds about this
/// many cells to each. With a largest size of 1000x1000, it comes once in 34 times.
const LARGEST_CELLS_PER_GRID: usize = 30_000;

#[derive(Clone, Default)]
pub(super) struct GridProblem {
    pub format: Arc<GridFormat>,
    /// The trees that cases are drawn from. Early cases also keep what all samples have in common,
    /// such as a wall around the edge. It is `None` if the format is not known.
    pub careful: Option<Arc<Careful>>,
    pub validator: Option<Arc<Validator>>,
    pub generators: Arc<Vec<Generator>>,
    /// Legal inputs to start from. There is at least one, unless there is a tree.
    pub seeds: Arc<Vec<GridInput>>,
    /// By the index of the shape, whether the validator rejected all its trial cases during set-up.
    /// It is empty if there was no such trial.
    pub is_shape_illegal: Vec<bool>,
    /// Whether the validator accepted every trial case, and an input may hold several cases. Runs
    /// are then saved by validating only whole inputs, and not each case as it is drawn.
    pub trusts_shapes: bool,
    /// Whether the largest size is made only seldom, if it is costly. That suits `check`, whose
    /// time is short, and which ends with a separate search among the largest inputs.
    pub defers_large_inputs: bool,
    /// A tree with the sizes that the user stated, if a slow reference keeps the search below them.
    pub stated_tree: Option<Arc<Tree>>,
    /// If it is set, cases are drawn from this tree and not from `careful`. [`Problem::at_size`]
    /// sets it to fix their size.
    pub sized_tree: Option<Arc<Tree>>,
}

/// Where the cases of one shape come from.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Generator,
    /// A seed with a few changes.
    Mutant,
    /// A seed with more or fewer rows, columns or records.
    Resized,
    /// The shape with this index in `shapes::shapes()`, such as a maze.
    Shape(usize),
    /// Replaces the shape `largest` where that is costly, and mostly makes a moderate size.
    Large,
    /// The seeds as they are, where nothing else can be had.
    Known,
}

impl GridProblem {
    /// The problem that has only these inputs.
    pub fn of_seeds(seeds: Vec<GridInput>) -> Self {
        Self { seeds: Arc::new(seeds), ..Self::default() }
    }

    /// Whether new inputs can be made, as opposed to only repeating the seeds.
    pub fn makes_inputs(&self) -> bool {
        self.makers()[0].0 != Maker::Known
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.sized_tree.as_deref().or(self.careful.as_ref().map(|careful| careful.tree()))
    }

    /// The sources of cases, each with the name and weight that the engine sees. The engine refers
    /// to one by its index here. `Known` is listed, and first, only if all other weights are 0.
    fn makers(&self) -> Vec<(Maker, Shape)> {
        let mut makers = Vec::new();
        let mut add =
            |maker, name, weight, about| makers.push((maker, Shape { name, about, weight }));
        if !self.generators.is_empty() {
            add(Maker::Generator, "generator", 16, "what a generator prints");
        }
        if let Some(tree) = self.tree() {
            if self.validator.is_some() && self.seeds.iter().any(|seed| seed.case().is_some()) {
                add(Maker::Mutant, "mutant", 8, "a known input with a few changes");
                if tree.free_dimensions().any(|(_, least, most)| least < most) {
                    add(
                        Maker::Resized,
                        "resized",
                        8,
                        "a known input with more or fewer rows or records",
                    );
                }
            }
            for (index, Shape { name, about, weight }) in shapes::shapes().into_iter().enumerate() {
                // Without a main grid, the shapes differ only in their size.
                let weight = match (tree.main_grid(), index, name) {
                    (None, shapes::TINY | shapes::LARGEST, _) | (Some(_), ..) => weight,
                    (None, _, "mixed") => 20,
                    (None, ..) => continue,
                };
                let weight =
                    if self.is_shape_illegal.get(index) == Some(&true) { 0 } else { weight };
                let is_deferred = index == shapes::LARGEST
                    && self.defers_large_inputs
                    && tree.most_cells() > COSTLY_CELLS;
                add(Maker::Shape(index), name, if is_deferred { 0 } else { weight }, about);
                if is_deferred {
                    add(
                        Maker::Large,
                        "large",
                        weight,
                        "each of the others at a large size, and some at the largest",
                    );
                }
            }
        }
        if makers.iter().all(|(_, shape)| shape.weight == 0) {
            makers.insert(
                0,
                (Maker::Known, Shape { name: "known", about: "a known input", weight: 1 }),
            );
        }
        makers
    }

    pub fn is_legal(&self, board: &GridInput) -> bool {
        self.validator.as_ref().is_none_or(|validator| {
            validator.accepts(&self.format.write(std::slice::from_ref(board)))
        })
    }

    /// The case as a board, unless the validator rejects it.
    pub fn legal(&self, case: Vec<Value>) -> Option<GridInput> {
        Some(GridInput::Case(case)).filter(|board| self.is_legal(board))
    }

    /// Runs one of the generators on a random seed number, and picks one case of what it prints.
    pub fn generated(&self, entropy: &mut dyn Entropy) -> Result<GridInput, String> {
        let generator = &self.generators[entropy.variant(self.generators.len())];
        let text =
            generator.input(entropy.between(1, 999_999_999) as u32).map_err(|error| error.0)?;
        let mut boards = self.format.boards_of(&text);
        match (&boards[0], self.tree()) {
            // The engine may join several boards into one input, which it cannot do with raw text.
            (GridInput::Verbatim(_), Some(tree)) if *tree.cases.count.end() > 1 => {
                match self.format.parse(&text) {
                    Ok(mut cases) => {
                        Ok(GridInput::Case(cases.swap_remove(entropy.below(cases.len()))))
                    }
                    Err(_) => {
                        Err("the format, which cannot read what the generator printed".into())
                    }
                }
            }
            _ => Ok(boards.swap_remove(entropy.below(boards.len()))),
        }
    }
}

impl Problem<GridInput> for GridProblem {
    fn shapes(&self) -> Vec<Shape> {
        self.makers().into_iter().map(|(_, shape)| shape).collect()
    }

    fn costly_shape(&self) -> CostlyShape {
        let place = |wanted| self.makers().iter().position(|(maker, _)| *maker == wanted);
        let largest = place(Maker::Shape(shapes::LARGEST))
            .filter(|_| self.is_shape_illegal.get(shapes::LARGEST) != Some(&true));
        CostlyShape {
            index: largest.or_else(|| place(Maker::Resized)).unwrap_or(0),
            ..shapes::COSTLY
        }
    }

    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<GridInput, String> {
        // `Careful::at_stage` gives turn 2 the tree without what the samples merely have in common.
        self.generate_at(Stage::Later(2), shape, entropy)
    }

    fn generate_at(
        &self,
        stage: Stage,
        shape: usize,
        entropy: &mut dyn Entropy,
    ) -> Result<GridInput, String> {
        let is_early = self.defers_large_inputs && matches!(stage, Stage::Careful);
        let tree = self
            .sized_tree
            .as_deref()
            .or(self.careful.as_ref().map(|careful| careful.at_stage(stage)));
        let case = match (self.makers()[shape].0, tree) {
            (Maker::Generator, _) => {
                let board = self.generated(entropy)?;
                if !self.is_legal(&board) {
                    return Err("the validator's rules".into());
                }
                return Ok(board);
            }
            (Maker::Known, _) | (_, None) => {
                return Ok(self.seeds[entropy.below(self.seeds.len())].clone());
            }
            (Maker::Shape(shape), Some(tree)) if self.trusts_shapes => {
                return tree.generate(shape, entropy).map(GridInput::Case);
            }
            (Maker::Shape(shape), Some(tree)) => Some(tree.generate(shape, entropy)?),
            (Maker::Large, Some(tree)) => {
                // Early in a check, a size that the user stated is tried at once, since the check
                // may be short. A size learned from a validator can wait, because each large input
                // costs a run of the validator too.
                let is_largest = match is_early {
                    true => self.validator.is_none(),
                    false => entropy.one_in(1 + tree.most_cells() / LARGEST_CELLS_PER_GRID),
                };
                let moderate = (!is_largest).then(|| tree.with_sides_up_to(MODERATE_SIDE));
                Some(moderate.as_ref().unwrap_or(tree).generate(shapes::LARGEST, entropy)?)
            }
            (Maker::Resized, Some(tree)) => self.resized(tree, is_early, entropy),
            (Maker::Mutant, Some(tree)) => self.mutant(tree, entropy),
        };
        case.and_then(|case| self.legal(case)).ok_or_else(|| "the validator's rules".into())
    }

    fn allows_together(&self, boards: &[GridInput]) -> bool {
        let cases: Vec<_> = boards.iter().filter_map(GridInput::case).collect();
        self.tree().is_none_or(|tree| tree.allows_together(&cases))
            && self
                .validator
                .as_ref()
                .is_none_or(|validator| validator.accepts(&self.format.write(boards)))
    }

    /// Takes the first two legal workloads: usually random noise, and one long winding path.
    fn largest_stated(&self) -> Vec<GridInput> {
        let workloads = self.stated_tree.iter().flat_map(|tree| tree.workloads());
        workloads.filter_map(|workload| self.legal((workload.board)(0)?)).take(2).collect()
    }

    fn irregularities(&self, board: &GridInput) -> Vec<Irregularity> {
        self.careful
            .as_ref()
            .zip(board.case())
            .map(|(careful, case)| careful.irregularities(case))
            .unwrap_or_default()
    }

    fn mutate(
        &self,
        board: &GridInput,
        other: &GridInput,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<GridInput> {
        let tree = self.tree()?;
        let fitted = |board: &GridInput| tree.fit(board.case()?.into(), &mut Seeded::new(0)).ok();
        let case = fitted(board)?;
        self.legal(tree.mutate(
            case.clone(),
            &|| fitted(other).unwrap_or_else(|| case.clone()),
            aim,
            entropy,
        )?)
    }

    /// If there is a validator, it alone decides what is legal, and the tree's rules do not count.
    fn broken_rule(&self, board: &GridInput) -> Option<String> {
        if self.validator.is_some() {
            return None;
        }
        self.format.tree.as_ref()?.broken_by(board.case()?)
    }

    fn classes(&self) -> Vec<&'static str> {
        self.tree().map(Tree::classes).unwrap_or_default()
    }

    fn classify(&self, board: &GridInput) -> u64 {
        self.tree()
            .zip(board.case())
            .map_or(0, |(tree, case)| tree.classify(size_of(case), case[LAYERS].amount()))
    }

    fn summary(&self, board: &GridInput) -> String {
        match (board, self.tree()) {
            (GridInput::Case(case), Some(tree)) => tree.summary(case),
            _ => pluralized(self.format.write(std::slice::from_ref(board)).lines().count(), "line"),
        }
    }

    fn draw(&self, board: &GridInput, _: Option<Point>) -> Picture {
        self.tree().zip(board.case()).map(|(tree, case)| tree.picture(case)).unwrap_or_default()
    }

    fn at_size(&self, divisor: usize) -> Box<dyn Problem<GridInput>> {
        let sized_tree = self.tree().map(|tree| Arc::new(tree.at_size(divisor)));
        Box::new(Self {
            sized_tree,
            defers_large_inputs: false,
            trusts_shapes: false,
            ..self.clone()
        })
    }

    fn workloads(&self) -> Vec<Workload<'_, GridInput>> {
        let has_legal_shape =
            self.is_shape_illegal.is_empty() || self.is_shape_illegal.contains(&false);
        let (Some(tree), true) = (self.tree(), has_legal_shape) else {
            let largest = self.seeds.iter().max_by_key(|seed| self.cells(seed));
            return vec![Workload {
                name: "the largest known input".into(),
                board: Box::new(move |_| largest.cloned()),
            }];
        };
        let mut workloads = Vec::new();
        for Workload { name, board } in tree.workloads() {
            if self.validator.is_none() {
                workloads.push(Workload {
                    name,
                    board: Box::new(move |seed| board(seed).map(GridInput::Case)),
                });
                continue;
            }
            let legal = LazyCell::new(move || {
                (0..WORKLOAD_TRIES).filter_map(|seed| self.legal(board(seed)?)).collect::<Vec<_>>()
            });
            let board =
                move |seed: u64| legal.get((seed as usize).checked_rem(legal.len())?).cloned();
            workloads.push(Workload { name, board: Box::new(board) });
        }
        workloads
    }
}

//! The problem `grid` as the engine sees it. Its cases come from the tree's shapes, from generators, and
//! from changes to cases that are known to be legal. A validator filters them all.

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

/// Each board of a workload must be validated, so a workload repeats the legal ones among so many.
const WORKLOAD_TRIES: u64 = 6;
/// An input with more cells costs as much as many small ones, which would find more mistakes.
pub(super) const COSTLY_CELLS: usize = 10_000;
/// The side of a `large` grid that is not of the largest size.
const MODERATE_SIDE: usize = 50;
/// The largest size is made so seldom that it adds about this many cells to each `large` grid.
const SPARED_CELLS: usize = 30_000;

#[derive(Clone, Default)]
pub(super) struct GridProblem {
    pub format: Arc<GridFormat>,
    /// It is missing if no tree reads the inputs.
    pub careful: Option<Arc<Careful>>,
    pub validator: Option<Arc<Validator>>,
    pub generators: Arc<Vec<Generator>>,
    /// Legal inputs to start from. There is at least one, unless there is a tree.
    pub seeds: Arc<Vec<GridInput>>,
    /// For each of the tree's shapes, whether it is known never to give a legal case.
    pub are_illegal: Vec<bool>,
    /// Whether the shapes are so reliable that the validator need only see whole inputs of many cases.
    pub trusts_shapes: bool,
    /// Whether costly inputs come seldom. That suits a check, whose time is short, and which goes on
    /// to search among the largest inputs.
    pub defers_large_inputs: bool,
    /// A tree with the sizes that the user stated, if a slow reference keeps the search below them.
    pub stated_tree: Option<Arc<Tree>>,
    /// The tree to use in place of the careful ones, as [`Problem::at_size`] makes it.
    pub sized_tree: Option<Arc<Tree>>,
}

/// Where the cases of one shape come from.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Generator,
    Mutant,
    Resized,
    /// One of the tree's shapes.
    Shape(usize),
    /// The shape for the largest size, but mostly at a size that costs less.
    Large,
    /// The seeds as they are, where nothing else can be had.
    Known,
}

impl GridProblem {
    /// The problem that has only these inputs.
    pub fn of_seeds(seeds: Vec<GridInput>) -> Self {
        Self { seeds: Arc::new(seeds), ..Self::default() }
    }

    pub fn makes_inputs(&self) -> bool {
        self.makers()[0].0 != Maker::Known
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.sized_tree.as_deref().or(self.careful.as_ref().map(|careful| careful.tree()))
    }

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
                let weight = if self.are_illegal.get(index) == Some(&true) { 0 } else { weight };
                let is_spared = index == shapes::LARGEST
                    && self.defers_large_inputs
                    && tree.most_cells() > COSTLY_CELLS;
                add(Maker::Shape(index), name, if is_spared { 0 } else { weight }, about);
                if is_spared {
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

    pub fn legal(&self, case: Vec<Value>) -> Option<GridInput> {
        Some(GridInput::Case(case)).filter(|board| self.is_legal(board))
    }

    /// One of the cases that a generator prints.
    pub fn generated(&self, entropy: &mut dyn Entropy) -> Result<GridInput, String> {
        let generator = &self.generators[entropy.variant(self.generators.len())];
        let text =
            generator.input(entropy.between(1, 999_999_999) as u32).map_err(|error| error.0)?;
        let mut boards = self.format.boards_of(&text);
        match (&boards[0], self.tree()) {
            // Only cases can be put together with others.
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
            .filter(|_| self.are_illegal.get(shapes::LARGEST) != Some(&true));
        CostlyShape {
            index: largest.or_else(|| place(Maker::Resized)).unwrap_or(0),
            ..shapes::COSTLY
        }
    }

    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<GridInput, String> {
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
                let board = Some(self.generated(entropy)?).filter(|board| self.is_legal(board));
                return board.ok_or_else(|| "the validator's rules".into());
            }
            (Maker::Known, _) | (_, None) => {
                return Ok(self.seeds[entropy.below(self.seeds.len())].clone());
            }
            (Maker::Shape(shape), Some(tree)) if self.trusts_shapes => {
                return tree.generate(shape, entropy).map(GridInput::Case);
            }
            (Maker::Shape(shape), Some(tree)) => Some(tree.generate(shape, entropy)?),
            (Maker::Large, Some(tree)) => {
                // A size that the user stated must be tried even in a short check. One that was
                // learned from a validator can wait, since each large input costs a run of that too.
                let is_largest = match is_early {
                    true => self.validator.is_none(),
                    false => entropy.one_in(1 + tree.most_cells() / SPARED_CELLS),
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

    /// The first two workloads are the typical grid and the one with the longest walk.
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

    /// With a validator, only that decides what is legal, and it sees every input before a program does.
    fn broken_rule(&self, board: &GridInput) -> Option<String> {
        self.format.tree.as_ref().filter(|_| self.validator.is_none())?.broken_by(board.case()?)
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
        let Some(tree) = self
            .tree()
            .filter(|_| self.are_illegal.is_empty() || self.are_illegal.contains(&false))
        else {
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

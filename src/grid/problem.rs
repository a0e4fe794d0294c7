//! Implements the engine's [`Problem`] and [`Shrink`] for [`Grids`], so that a `Suite` can search
//! them. Most methods convert the [`Grid`] to a *case* (the tree's list of values), let the tree do
//! the work, and call `finish`, which converts back and applies the user's repairs and filters.

use std::sync::Arc;

use super::cells::Grid;
use super::model::Grids;
use crate::canvas::shapes;
use crate::engine::entropy::Entropy;
use crate::engine::picture::{Picture, Point};
use crate::engine::problem::{CostlyShape, MutationGoal, Problem, Shape, Workload};
use crate::engine::shrink::{Candidates, Rank, Shrink};
use crate::input::draw::picture_of;
use crate::input::value::Value;

impl Grids {
    fn case_of(&self, grid: &Grid) -> Vec<Value> {
        grid.to_case(&self.tree).expect("a grid is checked before it is changed")
    }
}

impl Problem<Grid> for Grids {
    fn shapes(&self) -> Vec<Shape> {
        shapes::shapes()
    }

    fn costly_shape(&self) -> CostlyShape {
        shapes::COSTLY
    }

    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<Grid, String> {
        self.finish(self.tree.generate(shape, entropy)?)
    }

    fn examples(&self) -> Vec<Grid> {
        self.examples.iter().map(|example| self.normalize(example.clone())).collect()
    }

    fn mutate(
        &self,
        grid: &Grid,
        other: &Grid,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<Grid> {
        self.finish(self.tree.mutate(self.case_of(grid), &|| self.case_of(other), aim, entropy)?)
            .ok()
    }

    fn broken_rule(&self, grid: &Grid) -> Option<String> {
        self.broken_by(grid)
    }

    fn normalized(&self, grid: Grid) -> Grid {
        self.normalize(grid)
    }

    fn classes(&self) -> Vec<&'static str> {
        self.tree.classes()
    }

    fn classify(&self, grid: &Grid) -> u64 {
        self.tree.classify(grid.size(), grid.depth())
    }

    fn summary(&self, grid: &Grid) -> String {
        match grid.to_case(&self.tree) {
            Ok(case) => self.tree.summary(&case),
            Err(_) => format!("{}x{}", grid.height(), grid.width()),
        }
    }

    /// If the grid's extras do not match the description, only its cells are drawn.
    fn draw(&self, grid: &Grid, _: Option<Point>) -> Picture {
        match (grid.to_case(&self.tree), self.tree.main_grid()) {
            (Ok(case), _) => self.tree.picture(&case),
            (_, Some(main)) => picture_of(&main.rules.values, &grid.canvas()),
            _ => Picture::default(),
        }
    }

    fn at_size(&self, divisor: usize) -> Box<dyn Problem<Grid>> {
        Box::new(Self { tree: Arc::new(self.tree.at_size(divisor)), ..self.clone() })
    }

    fn workloads(&self) -> Vec<Workload<'_, Grid>> {
        let workload = |Workload { name, board }| Workload {
            name,
            board: Box::new(move |seed| self.finish(board(seed)?).ok()),
        };
        self.tree.workloads().into_iter().map(workload).collect()
    }
}

impl Shrink<Grid> for Grids {
    fn simpler(&self, grid: &Grid, pass: usize) -> Option<Candidates<'_, Grid>> {
        Some(self.tree.simpler(self.case_of(grid), pass)?.filter_map(|case| self.finish(case).ok()))
    }

    fn rank(&self, grid: &Grid) -> Rank {
        self.tree.rank(&self.case_of(grid))
    }

    fn cells(&self, grid: &Grid) -> usize {
        grid.value_count().max(1)
    }
}

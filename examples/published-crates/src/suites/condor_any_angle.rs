//! `condor-pathfinding-grid`: any-angle paths between the top left corners of the start and the goal.

use condor_grid::{
    AnyAnglePathfinder, AnyAngleSearchRequest, AnyAngleSearchResult, Anya, Point2,
    PreparedAnyAngleGridBuilder, ThetaStar, has_line_of_sight,
};
use gridfuzz::Grid;

use super::condor::their_grid;
use crate::terrain::{Terrain, TerrainSuite, finds_any_path, terrains};
use crate::{Answer, Cell, Suite};

pub fn shortest() -> Suite {
    against_plain()
        .solver("Anya", |map| any_angle(map, |grid, request| Anya.search(grid, request)))
        .solver("PreparedAnyAngleGrid", |map| {
            any_angle(map, |grid, request| {
                PreparedAnyAngleGridBuilder.preprocess(grid).unwrap().search(request)
            })
        })
        .within(1e-7)
        .converted(Grid::clone)
}

pub fn theta_star() -> Suite {
    against_plain()
        .solver("ThetaStar", |map| any_angle(map, |grid, request| ThetaStar.search(grid, request)))
        .checker_with_reason(finds_any_path)
        .converted(Grid::clone)
}

fn against_plain() -> TerrainSuite {
    Suite::grid(terrains(".#", 7)).converted(Terrain::new).solver("every corner", every_corner)
}

/// Dijkstra's algorithm over all corners of cells, with the crate's own rule of sight.
fn every_corner(map: &Terrain) -> Answer {
    let grid = their_grid(map);
    let corners = (0..=map.height).flat_map(|row| (0..=map.width).map(move |column| (row, column)));
    let first = |cell| if cell == map.start { 0.0 } else { f64::INFINITY };
    let mut open = Vec::from_iter(corners.map(|cell| (first(cell), corner(cell))));
    loop {
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (distance, from) = open.pop().expect("the goal is a corner");
        if distance.is_infinite() || from == corner(map.goal) {
            return Answer::Length(distance.is_finite().then_some(distance));
        }
        for (best, to) in &mut open {
            let through = distance + from.distance_to(*to);
            if through < *best && has_line_of_sight(&grid, from, *to) {
                *best = through;
            }
        }
    }
}

fn any_angle(
    map: &Terrain,
    search: impl Fn(&condor_grid::Grid, AnyAngleSearchRequest) -> AnyAngleSearchResult,
) -> Answer {
    let (grid, start, goal) = (their_grid(map), corner(map.start), corner(map.goal));
    let found = search(&grid, AnyAngleSearchRequest::new(start, goal)).unwrap();
    Answer::Length(found.path().map(|path| {
        assert_eq!((path.start(), path.goal()), (start, goal));
        for leg in path.points().windows(2) {
            assert!(has_line_of_sight(&grid, leg[0], leg[1]), "a wall blocks {leg:?}");
        }
        path.cost()
    }))
}

fn corner((row, column): Cell) -> Point2 {
    Point2::new(column as f64, row as f64)
}

//! The rule `path S E avoiding #`: steps in four directions lead from one end to the other without
//! touching a wall. An end is a corner, a cell value, or a point of the input such as `start`. The
//! repair removes as few walls as it can. `connected.rs` shares the search, [`Routes`].

use std::collections::VecDeque;

use super::corner::{corner_indices, corner_named};
use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, MOST_KINDS_WITH_ROLES, Proposal, SampleGrids};
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed, is};
use crate::input::tree::{Block, BlockRule, PointFields};
use crate::input::value::{GRID, Scope, Value};

pub(super) const PATH: Kind = Kind {
    keyword: "path",
    form: "two corners, values or points, `avoiding` and a value, such as `S E avoiding #`",
    topic: Topic::Words,
    add,
    propose: |samples| samples.of_grids(propose),
};

#[derive(Debug)]
struct Path {
    ends: [Endpoint; 2],
    walls: Vec<u32>,
}

#[derive(Debug)]
enum Endpoint {
    Corner(usize),
    /// The first cell of this level.
    Level(u32),
    Point(PointFields),
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [from, to, avoiding, walls @ ..] = words else { return Err(LineError::WrongForm) };
    if !is(avoiding, "avoiding") {
        return Err(LineError::WrongForm);
    }
    let path = Path {
        ends: [endpoint(target, from)?, endpoint(target, to)?],
        walls: target.levels(walls)?,
    };
    target.rules()?.wall.get_or_insert(path.walls[0]);
    // A point's coordinates are fields of the case, which a `CellRule` cannot see.
    if path.ends.iter().any(|end| matches!(end, Endpoint::Point(_))) {
        return target.add_block_rule(&[], path);
    }
    target.add_cell_rule(path)
}

/// Reads one end of the path. A corner's name wins over a cell value, and a value over a point.
fn endpoint(target: &mut Target, word: &str) -> Parsed<Endpoint> {
    let is_main = target.grid.as_ref().is_some_and(|grid| target.tree.part(grid).is_hidden);
    let fields = target.fields(word).ok().filter(|(lists, _)| is_main && lists.is_empty());
    let point = fields.and_then(|(_, slots)| {
        target.tree.case.points.iter().find(|point| slots == [point.row, point.column]).cloned()
    });
    match (corner_named(word), target.level(word), point) {
        (Some(corner), ..) => Ok(Endpoint::Corner(corner)),
        (_, Err(_), Some(point)) => Ok(Endpoint::Point(point)),
        (_, level, _) => level.map(Endpoint::Level),
    }
}

impl Path {
    /// The fewest walls whose removal opens the path. Returns `None` if an end is missing, or if
    /// every route crosses a wall that must stay. `case` may be empty unless an end is a point.
    fn walls_in_the_way(
        &self,
        rules: &Rules,
        canvas: &Canvas,
        case: &[Value],
    ) -> Option<Vec<usize>> {
        let [from, to] = self.ends.each_ref().map(|endpoint| match endpoint {
            &Endpoint::Corner(corner) => Some(corner_indices(canvas.size())[corner]),
            Endpoint::Level(level) => canvas.cells.iter().position(|cell| cell == level),
            Endpoint::Point(point) => {
                Some(point.cell(case)).map(|(row, column)| row * canvas.width + column)
            }
        });
        let is_wall = |level| self.walls.contains(&level);
        let routes = Routes::search(rules, canvas, from?, Some(to?), is_wall);
        Some(routes.back_from(to?)?.filter(|&index| is_wall(canvas.cells[index])).collect())
    }

    fn is_open(&self, rules: &Rules, canvas: &Canvas, case: &[Value]) -> bool {
        self.walls_in_the_way(rules, canvas, case).is_some_and(|walls| walls.is_empty())
    }

    fn open(&self, rules: &Rules, canvas: &mut Canvas, case: &[Value]) {
        let is_floor = |level: &u32| !self.walls.contains(level) && !rules.is_marker(*level);
        let floor = (0..rules.values.levels).find(is_floor).unwrap_or(self.walls[0]);
        for wall in self.walls_in_the_way(rules, canvas, case).unwrap_or_default() {
            rules.with_mirror_cell(canvas, wall).for_each(|index| canvas.cells[index] = floor);
        }
    }
}

impl CellRule for Path {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        self.is_open(rules, canvas, &[])
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, _: &mut dyn Entropy) {
        self.open(rules, canvas, &[]);
    }
}

impl BlockRule for Path {
    fn holds(&self, block: &Block, case: &[Value], scope: &Scope) -> bool {
        let Some(main) = block.parts[GRID].grid() else { return true };
        self.is_open(&main.sized_rules(case, scope), &main.levels_of(&case[GRID]), case)
    }

    fn repair(&self, block: &Block, case: &mut [Value], scope: &Scope, _: &mut dyn Entropy) {
        let Some(main) = block.parts[GRID].grid() else { return };
        let mut canvas = main.levels_of(&case[GRID]);
        self.open(&main.sized_rules(case, scope), &mut canvas, case);
        case[GRID] = main.rules.values.values_of(&canvas).into();
    }
}

/// The ways from one cell to others that cross the fewest walls.
pub(super) struct Routes {
    /// For each cell that was reached, the one before it. The first cell has itself.
    came_from: Vec<Option<usize>>,
}

impl Routes {
    /// Searches from the cell `from` until it reaches `to`, or everywhere if that is `None`. It
    /// never crosses a wall that a repair must leave alone: a marker, or a cell that another rule
    /// fixes.
    pub fn search(
        rules: &Rules,
        canvas: &Canvas,
        from: usize,
        to: Option<usize>,
        is_wall: impl Fn(u32) -> bool,
    ) -> Self {
        let is_fixed = rules.fixed_cells(canvas.size());
        let mut came_from = vec![None; canvas.cells.len()];
        came_from[from] = Some(from);
        // Walls go to the back of the queue and free cells to the front, so the first way that is
        // found crosses the fewest walls.
        let mut queue = VecDeque::from([from]);
        while let Some(index) = queue.pop_front().filter(|&index| Some(index) != to) {
            for next in rules.beside(canvas, index) {
                let level = canvas.cells[next];
                if came_from[next].is_some() {
                    continue;
                } else if !is_wall(level) {
                    queue.push_front(next);
                } else if !is_fixed[next] && !rules.is_marker(level) {
                    queue.push_back(next);
                } else {
                    continue;
                }
                came_from[next] = Some(index);
            }
        }
        Self { came_from }
    }

    /// The cells of the route from `end` back to the start, or `None` if `end` was not reached.
    pub fn back_from(&self, end: usize) -> Option<impl Iterator<Item = usize>> {
        self.came_from[end]?;
        let before = |&index: &usize| self.came_from[index].filter(|&before| before != index);
        Some(std::iter::successors(Some(end), before))
    }
}

/// Suggests a path for samples that look like mazes. If two values occur once in every grid, they
/// are its ends. Otherwise, in a grid of two values, it runs from the top left to the bottom right.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let (singles, common): (Vec<i64>, Vec<i64>) =
        seen.present.iter().partition(|&&value| seen.occurrences(value) == (1..=1));
    let (ends, floor) = match singles[..] {
        _ if seen.present.len() > MOST_KINDS_WITH_ROLES || seen.is_evident_matrix() => return None,
        [first, second] => ([first, second].map(|value| seen.spell(value)), None),
        [] if common.len() == 2 && !seen.has_layers && !seen.has_border() => (
            ["top-left", "bottom-right"].map(|name| (name.into(), format!("the {name} corner"))),
            Some(seen.top_left()),
        ),
        _ => return None,
    };
    let usual_wall =
        ['#', 'X', '*'].map(|wall| wall as i64).into_iter().find(|wall| common.contains(wall));
    let wall = match floor {
        Some(floor) => common.iter().copied().find(|&value| value != floor),
        None if seen.has_border() => Some(seen.top_left()),
        None => usual_wall.or(common.get(1).copied()),
    };
    let (wall, quoted) = seen.spell(wall?);
    let line = format!("path {} {} avoiding {wall}", ends[0].0, ends[1].0);
    Some(seen.propose(
        Belief::Likely,
        line,
        format!("a path from {} to {} that avoids {quoted}", ends[0].1, ends[1].1),
    ))
}

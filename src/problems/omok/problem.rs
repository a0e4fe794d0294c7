//! Connects omok to the engine and the commands, by implementing `BuiltIn`, `Problem` and `Shrink`.
//! Most methods only call the other files of this folder.
//!
//! Boards are mutated by the general code in `canvas/`. Omok has generators (`shapes.rs`) and
//! shrink steps of its own, since its board has one size and what matters on it is lines of stones.

use super::answer::{Direction, Five, Fives, Response};
use super::board::{Board, Colour, POINTS, SIDE};
use super::runs::{Run, STEPS};
use super::{drawing, enumeration, format, judges, mistakes, output, shapes, shrink, solvers};
use crate::canvas::mutate::mutate;
use crate::canvas::rules::Rules;
use crate::canvas::values::Values;
use crate::engine::entropy::Entropy;
use crate::engine::enumeration::BoardSet;
use crate::engine::picture::{Picture, Point};
use crate::engine::problem::{CostlyShape, MutationGoal, Problem, Shape, class_bits};
use crate::engine::shrink::{Candidates, Rank, Shrink};
use crate::engine::{entropy::Seeded, problem::Workload};
use crate::format::input::InputFormat;
use crate::format::output::OutputFormat;
use crate::problems::built_in::{BuiltIn, Class, Domain, Mistake};
use crate::problems::online_judge::OnlineJudge;
use crate::problems::solver::Solver;
use crate::simd::cpu::Cpu;
use crate::wording::pluralized;

/// The kinds of board that reports count, to show what a search has reached. A five is exactly five
/// stones in a line, and an overline is six or more.
const CLASSES: &[Class<Board, Fives>] = &[
    ("no winner", |_, fives| fives.as_slice().is_empty()),
    ("black wins", |_, fives| any_five(fives, |five| five.colour == Colour::Black)),
    ("white wins", |_, fives| any_five(fives, |five| five.colour == Colour::White)),
    ("five in a row", |_, fives| any_five(fives, |five| five.direction == Direction::Right)),
    ("five in a column", |_, fives| any_five(fives, |five| five.direction == Direction::Down)),
    ("falling five", |_, fives| any_five(fives, |five| five.direction == Direction::DownRight)),
    ("rising five", |_, fives| any_five(fives, |five| five.direction == Direction::UpRight)),
    ("five at an edge", |_, fives| touches_edges(fives, 1)),
    ("five in a corner", |_, fives| touches_edges(fives, 2)),
    ("overline", |board, _| board.runs_of_at_least(6).next().is_some()),
    ("several fives", |_, fives| fives.as_slice().len() > 1),
    ("empty", |board, _| board.stone_count() == 0),
    ("full", |board, _| board.stone_count() == SIDE * SIDE),
];

fn any_five(fives: &Fives, is_such: impl Fn(&Five) -> bool) -> bool {
    fives.as_slice().iter().any(is_such)
}

/// Whether some five has a stone on at least this many edges. A stone on two is in a corner.
fn touches_edges(fives: &Fives, edges: usize) -> bool {
    any_five(fives, |five| {
        let start = (five.row as i32, five.column as i32);
        let step = STEPS[five.direction as usize];
        let mut points = Run { start, step, length: 5, colour: five.colour }.points();
        let is_edge = |index| usize::from(index == 0 || index == SIDE - 1);
        points.any(|(row, column)| is_edge(row) + is_edge(column) >= edges)
    })
}

pub(crate) struct Omok {
    domain: Domain,
    rules: Rules,
}

impl BuiltIn for Omok {
    type Board = Board;
    type Answer = Fives;
    type Response = Response;

    const NAME: &str = "omok";
    const ABOUT: &str = "BOJ 2615: exactly five stones in a line";
    const LONGEST_SIDE: Option<usize> = None;
    const SOLVERS: &[Solver<Board, Fives>] = solvers::SOLVERS;
    const OUTPUT: &dyn OutputFormat<Response> = &output::Winners;

    fn new(domain: Domain) -> Self {
        let values = Values::letters("012".chars()).expect("the digits differ");
        Self { domain, rules: Rules::new(values, SIDE..=SIDE, true) }
    }

    fn text(cpu: Cpu) -> impl InputFormat<Board> + 'static {
        format::JudgeInput { cpu, is_counted: false }
    }

    fn online_judges() -> Vec<OnlineJudge<Board, Response>> {
        judges::all()
    }

    fn enumeration() -> Vec<BoardSet<Board>> {
        enumeration::sets()
    }

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Board, Response>> {
        mistakes::all()
    }

    fn solve(board: &Board) -> Fives {
        solvers::fastest(board)
    }

    fn response(fives: &Fives) -> Option<Response> {
        // The judge never sends a board with several fives, so its rules give no answer there.
        (fives.as_slice().len() < 2).then(|| fives.winner().into())
    }

    fn claimed_point(response: Response) -> Option<Point> {
        match response {
            Response::Winner { row: row @ 1..=19, column: column @ 1..=19, .. } => {
                Some((row as usize - 1, column as usize - 1))
            }
            _ => None,
        }
    }

    fn offending_point(fives: &Fives) -> Option<Point> {
        fives.as_slice().get(1).map(|second| (second.row, second.column))
    }

    fn is_legal(board: &Board) -> bool {
        board.is_legal()
    }

    fn literal(board: &Board) -> String {
        let rows = board.to_string().replace(' ', "").replace('\n', "\n         ");
        format!("gridfuzz::omok::parse(\n        \"{}\",\n    )\n    .unwrap()", rows.trim_end())
    }

    fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
        shapes::edit(board, entropy);
    }
}

impl Problem<Board> for Omok {
    fn shapes(&self) -> Vec<Shape> {
        shapes::SHAPES.iter().map(|shape| shape.label()).collect()
    }

    fn costly_shape(&self) -> CostlyShape {
        let variants_of_a_full_board = 6;
        CostlyShape::named("full", variants_of_a_full_board, &self.shapes())
    }

    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<Board, String> {
        Ok((shapes::SHAPES[shape].generate)(entropy, self.domain))
    }

    fn mutate(
        &self,
        board: &Board,
        other: &Board,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<Board> {
        let mutant = if aim != MutationGoal::Crossover && entropy.one_in(8) {
            shapes::stamp_a_run(*board, entropy)
        } else {
            Board::from_canvas(&mutate(
                &self.rules,
                board.to_canvas(),
                &|| other.to_canvas(),
                aim,
                entropy,
            )?)
        };
        Some(shapes::made_legal(mutant, None, entropy, self.domain))
    }

    fn broken_rule(&self, board: &Board) -> Option<String> {
        (!self.domain.is_lenient && !board.is_legal()).then(|| "at most one five".into())
    }

    fn classes(&self) -> Vec<&'static str> {
        CLASSES.iter().map(|&(name, _)| name).collect()
    }

    fn classify(&self, board: &Board) -> u64 {
        let fives = Self::solve(board);
        class_bits(CLASSES.iter().map(|(_, is_such)| is_such(board, &fives)))
    }

    fn summary(&self, board: &Board) -> String {
        pluralized(board.stone_count(), "stone")
    }

    fn draw(&self, board: &Board, claim: Option<Point>) -> Picture {
        drawing::draw(board, &Self::reference(board), claim)
    }

    fn at_size(&self, _: usize) -> Box<dyn Problem<Board>> {
        // Every omok board is 19x19, so there is no other size to choose.
        Box::new(Self::new(self.domain))
    }

    fn workloads(&self) -> Vec<Workload<'_, Board>> {
        let workload = |(name, stones_in_256): (&str, usize)| Workload {
            name: name.into(),
            board: Box::new(move |seed| {
                Some(shapes::without_a_five(stones_in_256, &mut Seeded::new(seed)))
            }),
        };
        [("half full", 128), ("empty", 0), ("full", 256)].map(workload).into()
    }
}

impl Shrink<Board> for Omok {
    fn simpler(&self, board: &Board, pass: usize) -> Option<Candidates<'_, Board>> {
        shrink::simpler(board, pass)
    }

    fn rank(&self, board: &Board) -> Rank {
        shrink::rank(board)
    }

    fn cells(&self, _: &Board) -> usize {
        POINTS
    }
}

//! Minesweeper as the engine sees it. It uses the general mutators and shrink steps. It has shapes of
//! its own, because a click spreads only through cells with no mine nearby, so a maze needs wide paths.

use super::board::{Board, Clicks, JUDGE_SIDE, MAX_SIDE};
use super::{drawing, enumeration, format, judges, mistakes, output, shapes, solvers};
use crate::canvas::Canvas;
use crate::canvas::mutate::mutate;
use crate::canvas::rules::Rules;
use crate::canvas::shrink;
use crate::canvas::values::Values;
use crate::engine::entropy::Entropy;
use crate::engine::enumeration::BoardSet;
use crate::engine::picture::{Picture, Point};
use crate::engine::problem::{CostlyShape, MutationGoal, Problem, Shape, class_bits};
use crate::engine::shrink::{Candidates, Rank, Shrink};
use crate::format::input::InputFormat;
use crate::format::output::OutputFormat;
use crate::problems::built_in::{BuiltIn, Class, Domain, Mistake};
use crate::problems::online_judge::OnlineJudge;
use crate::problems::solver::Solver;
use crate::simd::cpu::Cpu;
use crate::wording::pluralized;

const CLASSES: &[Class<Board, Clicks>] = &[
    ("no opening", |_, clicks| clicks.openings == 0),
    ("one opening", |_, clicks| clicks.openings == 1),
    ("several openings", |_, clicks| clicks.openings > 1),
    ("over 255 openings", |_, clicks| clicks.openings > 255),
    ("isolated cells", |_, clicks| clicks.isolated > 0),
    ("over 65535 clicks", |_, clicks| clicks.total() > 65_535),
    ("no mines", |board, _| board.mine_count() == 0),
    ("only mines", |_, clicks| clicks.total() == 0),
    ("1x1", |board, _| (board.height(), board.width()) == (1, 1)),
    ("300x300", |board, _| (board.height(), board.width()) == (300, 300)),
    ("width a multiple of 64", |board, _| board.width() % 64 == 0),
    ("not square", |board, _| board.height() != board.width()),
];

pub(crate) struct Minesweeper {
    domain: Domain,
    /// The rules of the boards that the judge could send.
    squares: Rules,
    rectangles: Rules,
}

impl BuiltIn for Minesweeper {
    type Board = Board;
    type Answer = Clicks;
    type Response = i64;

    const NAME: &str = "minesweeper";
    const ABOUT: &str = "SWEA 1868: the fewest clicks that clear a board";
    const LONGEST_SIDE: Option<usize> = Some(JUDGE_SIDE);
    const SOLVERS: &[Solver<Board, Clicks>] = solvers::SOLVERS;
    const OUTPUT: &dyn OutputFormat<i64> = &output::SWEA;

    fn new(domain: Domain) -> Self {
        let values = Values::letters(".*".chars()).expect("the symbols differ");
        let rules =
            |is_square| Rules::new(values.clone(), domain.sides_up_to(JUDGE_SIDE), is_square);
        Self { domain, squares: rules(true), rectangles: rules(false) }
    }

    fn text(cpu: Cpu) -> impl InputFormat<Board> + 'static {
        format::JudgeInput(cpu)
    }

    fn online_judges() -> Vec<OnlineJudge<Board, i64>> {
        judges::all()
    }

    fn enumeration() -> Vec<BoardSet<Board>> {
        enumeration::sets()
    }

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Board, i64>> {
        mistakes::all()
    }

    fn solve(board: &Board) -> Clicks {
        solvers::fastest(board)
    }

    fn response(clicks: &Clicks) -> Option<i64> {
        Some(clicks.total() as i64)
    }

    fn is_legal(board: &Board) -> bool {
        board.height() == board.width() && board.width() <= JUDGE_SIDE
    }

    fn literal(board: &Board) -> String {
        format!("gridfuzz::minesweeper::parse({:?}).unwrap().remove(0)", board.rows_as_text())
    }

    fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
        shapes::edit(board, entropy);
    }
}

impl Problem<Board> for Minesweeper {
    fn shapes(&self) -> Vec<Shape> {
        shapes::SHAPES.iter().map(|shape| shape.label()).collect()
    }

    fn costly_shape(&self) -> CostlyShape {
        CostlyShape::named("costly", 11, &self.shapes())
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
        // Most mutants stay square, since some solvers run only on boards that the judge could send.
        let is_free =
            self.domain.is_lenient && (board.height() != board.width() || entropy.one_in(4));
        let rules = if is_free { &self.rectangles } else { &self.squares };
        let mutant = mutate(rules, board.to_canvas(), &|| other.to_canvas(), aim, entropy)?;
        Some(Board::from_canvas(&mutant))
    }

    fn broken_rule(&self, board: &Board) -> Option<String> {
        let is_broken = !self.domain.is_lenient && !Self::is_legal(board);
        is_broken.then(|| "a square board of at most 300x300".into())
    }

    fn classes(&self) -> Vec<&'static str> {
        CLASSES.iter().map(|&(name, _)| name).collect()
    }

    fn classify(&self, board: &Board) -> u64 {
        let clicks = Self::solve(board);
        class_bits(CLASSES.iter().map(|(_, is_such)| is_such(board, &clicks)))
    }

    fn summary(&self, board: &Board) -> String {
        format!("{}x{}, {}", board.height(), board.width(), pluralized(board.mine_count(), "mine"))
    }

    fn draw(&self, board: &Board, _: Option<Point>) -> Picture {
        drawing::draw(board)
    }

    fn at_size(&self, divisor: usize) -> Box<dyn Problem<Board>> {
        let side = *self.squares.at_size(divisor).rows.end();
        Box::new(Self::new(Domain { sides: (side, side), ..Domain::JUDGE }))
    }

    fn workloads(&self) -> Vec<crate::engine::problem::Workload<'_, Board>> {
        super::workloads::all(self.domain.sides_up_to(JUDGE_SIDE))
    }
}

impl Shrink<Board> for Minesweeper {
    fn simpler(&self, board: &Board, pass: usize) -> Option<Candidates<'_, Board>> {
        let canvas = board.to_canvas();
        let is_legal = Self::is_legal(board);
        let candidates = match pass.checked_sub(1) {
            None => padded_to_squares(canvas),
            Some(pass) if is_legal => shrink::simpler(&self.squares, canvas, pass)?,
            Some(pass) => shrink::simpler(&ANY_RECTANGLE, canvas, pass)?,
        };
        Some(candidates.filter_map(|canvas| Some(Board::from_canvas(&canvas))))
    }

    fn rank(&self, board: &Board) -> Rank {
        Rank {
            illegal: !Self::is_legal(board),
            irregularities: 0,
            size: self.cells(board),
            clutter: board.mine_count(),
            distance: board.mines().map(|(row, column)| row * board.width() + column).sum(),
        }
    }

    fn cells(&self, board: &Board) -> usize {
        board.height() * board.width()
    }
}

/// The rules for shrinking a board that the judge could not send. They allow any size, because a
/// board from a file may be far larger than any that is generated.
static ANY_RECTANGLE: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| {
    Rules::new(Minesweeper::new(Domain::ANY).rectangles.values, 1..=MAX_SIDE, false)
});

/// A rectangle as a square that the judge could send, filled up with safe cells or with mines.
fn padded_to_squares(canvas: Canvas) -> Candidates<'static, Canvas> {
    let side = canvas.height.max(canvas.width);
    let can_be_padded = canvas.height != canvas.width && side <= JUDGE_SIDE;
    let fillers = if can_be_padded { vec![0, 1] } else { Vec::new() };
    Candidates::from_steps(fillers, move |&filler| {
        let mut square = Canvas::filled((side, side), filler);
        square.paste((0, 0), &canvas);
        Some(square)
    })
}

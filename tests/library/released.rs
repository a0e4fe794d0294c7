//! The library's released items, used as a program written against them would. A change that stops
//! this file from compiling or passing breaks such programs.

use std::cell::Cell;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Bound, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use criterion::Criterion;
#[expect(unused_imports, reason = "it expands only in a crate that links libFuzzer")]
use gridfuzz::fuzz_suite;
use gridfuzz::minesweeper::{self, Clicks};
use gridfuzz::omok::{self, Colour, Direction, Five, Fives, Win};
use gridfuzz::{
    Board, DescriptionError, Failure, Grid, Grids, ReadError, Record, Search, Slowest, Solver,
    Suite, Timings, fuzz, libfuzzer,
};

use crate::support::{assert_has, assert_passes, ignored_test, panic_of};

fn is_shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + 'static>() {}

fn is_value<T: Clone + Eq + Hash + Display>() {}

fn is_drawn<T: for<'a> arbitrary::Arbitrary<'a> + quickcheck::Arbitrary>() {}

#[test]
fn types_keep_their_traits() {
    fn is_error<T: Error>() {}
    fn is_ordered<T: Copy + Ord>() {}
    fn has_default<T: Default>() {}
    is_shared::<(Search, ReadError, Failure<omok::Board>, Solver<omok::Board, Fives>)>();
    is_shared::<(minesweeper::Board, Clicks, omok::Board, Fives, Five, Win)>();
    let _ = [is_value::<minesweeper::Board>, is_value::<omok::Board>, is_value::<Clicks>];
    let _ = [is_value::<Fives>, is_value::<Five>, is_value::<Colour>, is_value::<Direction>];
    let _ = [is_drawn::<minesweeper::Board>, is_drawn::<omok::Board>];
    let _ = [is_error::<ReadError>, is_error::<Failure<Cell<u8>>>];
    let _ = [is_ordered::<(Five, Colour, Direction)>, has_default::<(Search, Clicks, Fives)>];
    let search = Search::new();
    assert_eq!(format!("{search:?}"), format!("{:?}", [search; 2][1]));
}

/// An answer with no more traits than a suite may ask of it. It is neither `Clone` nor `Send`.
#[derive(Debug, PartialEq)]
struct Answer(Rc<usize>);

#[test]
fn suites_and_grids_keep_their_traits() {
    fn is_sent<T: Send + Sync + Unpin + Debug + 'static>() {}
    fn is_cloned<T: Clone>() {}
    fn is_table<T: Default + Display>() {}
    fn is_fuzzer_input<'a, T: arbitrary::Arbitrary<'a> + Debug>() {}
    is_shared::<(Grid, Timings, Failure<Grid>, Failure<minesweeper::Board>)>();
    is_value::<Grid>();
    is_sent::<(Grids, Suite<Grid, Answer>)>();
    is_sent::<(Suite<minesweeper::Board, usize>, Suite<omok::Board, Option<Win>>)>();
    is_cloned::<Grids>();
    is_table::<Timings>();
    is_fuzzer_input::<libfuzzer::Text>();
}

/// Users' own generic code names these types with no bounds, since the library exports none.
#[expect(dead_code, reason = "it only has to compile")]
fn describe<B, A>(suite: &Suite<B, A>, failure: &Failure<B>) -> String {
    let _: &B = failure.board();
    format!("{suite:?} {failure} {failure:?} {}", failure.case())
}

#[expect(dead_code, reason = "it only has to compile")]
fn signatures<A: PartialEq + Debug + 'static>() {
    type Mines = minesweeper::Board;
    type Searched<B> = Result<(), Failure<B>>;

    let _: fn(&Grid) -> usize = Grid::height;
    let _: fn(&Grid) -> usize = Grid::width;
    let _: fn(&Grid, usize, usize) -> char = Grid::at;
    let _: fn(&Grid, usize, usize) -> i64 = Grid::number;
    let _: fn(&Grid) -> Vec<String> = Grid::to_rows;
    let _: fn(&Grid) -> Vec<Vec<i64>> = Grid::to_numbers;
    let _: fn(Vec<String>) -> Grid = Grid::from_rows::<String>;
    let _: fn(Vec<Vec<i64>>) -> Grid = Grid::from_numbers::<Vec<i64>>;

    let _: fn(&str) -> Grids = Grids::of;
    let _: fn(RangeInclusive<i64>) -> Grids = Grids::numbers;
    let _: fn(Grids, char, RangeInclusive<usize>) -> Grids = Grids::count;
    let _: fn(Grids, i64, RangeInclusive<usize>) -> Grids = Grids::count;

    let _: fn() -> Suite<Mines, usize> = Suite::minesweeper;
    let _: fn() -> Suite<omok::Board, Option<Win>> = Suite::omok;
    let _: fn(Grids) -> Suite<Grid, A> = Suite::grid;
    let _: fn(Suite<Grid, A>, &str) -> Suite<Grid, A> = Suite::named;
    let _: fn(&Suite<Grid, A>) = Suite::test;
    let _: fn(&Suite<Grid, A>, Grid) = Suite::test_on;
    let _: fn(&Suite<Grid, A>, &mut Criterion) = Suite::bench;
    let _: fn(&Suite<Grid, A>, &mut Criterion, Option<&str>) -> Timings = Suite::timings;
    let _: fn(&Timings) -> String = Timings::to_svg;

    let _: fn() -> Search = Search::new;
    let _: fn(Search, u64) -> Search = Search::seed;
    let _: fn(Search, u64) -> Search = Search::cases;
    let _: fn(Search, Duration) -> Search = Search::time_limit;
    let _: fn(Search, &Suite<Grid, A>) -> Searched<Grid> = Search::suite::<Grid, A>;
    let _: fn(&Failure<Grid>) -> u64 = Failure::case;

    let _: fn(&Mines) = fuzz::minesweeper;
    let _: fn(&omok::Board) = fuzz::omok;
    let _: [fn(&[u8]); 2] = [fuzz::minesweeper_text, fuzz::omok_text];
    let _: Searched<Mines> = Search::new().suite(&fuzz::minesweeper_solvers());
    let _: Searched<omok::Board> = Search::new().suite(&fuzz::omok_solvers());

    // `fuzz_suite!` expands to these.
    libfuzzer::start(|| Suite::<Grid, A>::grid(Grids::of(".#")), "fuzz");
    let _: fn(libfuzzer::Text) -> bool = libfuzzer::test;
    let _: fn(&mut [u8], usize, usize, u32) -> usize = libfuzzer::mutate;
    let _: fn(&[u8], &[u8], &mut [u8], u32) -> usize = libfuzzer::cross;
}

/// Once a suite exists, its methods ask only `PartialEq` of the answer.
#[expect(dead_code, reason = "it only has to compile")]
fn answers_need_no_debug<A: PartialEq + 'static>(suite: Suite<Grid, A>, solve: fn(&Grid) -> A) {
    let suite = suite.solver::<fn(&Grid) -> A>("a", solve).checker(|_, a, b| a == b).named("a");
    let suite = suite.prepared_solver::<Grid>("b", Grid::clone, solve);
    suite.test();
    suite.bench(&mut Criterion::default());
    Search::new().suite(&suite).unwrap();
}

#[test]
fn a_grid_keeps_its_items() {
    let letters = Grid::from_rows(["1#벽", "..7"]);
    assert_eq!((letters.height(), letters.width()), (2, 3));
    assert_eq!((letters.at(0, 2), letters.number(1, 2)), ('벽', 7));
    assert_eq!(letters.to_string(), "1#벽\n..7\n");
    assert_eq!(Grid::from_rows(letters.to_rows()), letters);

    let numbers = Grid::from_numbers([[-3, 40], [5, 6]]);
    assert_eq!((numbers.number(0, 1), numbers.at(1, 0)), (40, '5'));
    assert_eq!(numbers.to_rows(), ["-3 40", "5 6"]);
    assert_eq!(Grid::from_numbers(numbers.to_numbers()), numbers);
}

#[test]
fn a_grid_keeps_its_helpers() {
    let grid = Grid::from_rows(["S.#", "#.."]);
    assert_eq!([grid.get(0, 2), grid.get(-1, 0), grid.get(2_u64, 0)], [Some('#'), None, None]);
    assert_eq!((grid.find('S'), grid.find('E')), (Some((0, 0)), None));
    assert!(grid.find_all('#').eq([(0, 2), (1, 0)]));
    assert!(grid.cells().eq([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]));
    assert!(grid.neighbours(0, 1).eq([(0, 0), (0, 2), (1, 1)]));
    assert!(grid.surrounding(0, 0).eq([(0, 1), (1, 0), (1, 1)]));
    assert_eq!(grid.with_cell(1, 2, 'E').to_rows(), ["S.#", "#.E"]);
    assert_eq!(grid.turned().to_rows(), ["#S", "..", ".#"]);
    assert_eq!(grid.mirrored().to_rows(), ["#.S", "..#"]);
    assert_eq!(grid.transposed().to_rows(), ["S#", "..", "#."]);

    let numbers = Grid::from_numbers([[1, -2]]);
    assert_eq!([numbers.get_number(0, 1), numbers.get_number(0, -1)], [Some(-2), None]);
    assert_eq!(numbers.with_cell(0, 0, 7).find(7), Some((0, 0)));

    let stack = Grid::from_layers([grid.clone(), grid.mirrored()]);
    assert_eq!(stack.layers(), [grid.clone(), grid.mirrored()]);
    assert_eq!((stack.height(), stack.to_rows()), (2, grid.to_rows()));
}

/// Reports offer such expressions as tests, so users have pasted them.
#[test]
fn a_grid_that_is_written_by_hand_keeps_its_extras() {
    let grids = Grids::of(".#")
        .with_number("k", 0..=10_000_000_000)
        .with_point("start", '.')
        .with_word("moves", "UDLR", 0..=9)
        .with_grid("costs", Grids::numbers(1..=9))
        .with_records("queries", Record::new().point("r", "c").letter("kind", "+*"), 0..=9)
        .with_records("others", Record::new().number("v", 0..=9), 0..=9);
    let grid = Grid::from_rows(["#.."])
        .with_extra("k", 5_000_000_000_i64)
        .with_extra("start", (0, 1))
        .with_extra("moves", "RU")
        .with_extra("costs", Grid::from_numbers([[1, 2, 3]]))
        .with_extra("queries", vec![(0, 2, '*')])
        .with_extra("others", Vec::<i64>::new());
    assert_eq!(grid.extra::<u64>("k"), 5_000_000_000);
    assert_eq!(grid.turned().extra::<(usize, usize)>("start"), (1, 0));
    assert_has(&panic_of(|| grid.extra::<u8>("k")), "`moves`");
    assert_has(&panic_of(|| grid.extra::<u8>("missing")), "`start`");

    let turned_extras = |grid: &Grid| {
        let turned = grid.turned();
        let queries: Vec<(usize, usize, char)> = turned.extra("queries");
        (turned.extra::<String>("moves"), turned.extra::<Grid>("costs").to_numbers(), queries)
    };
    let expected = ("DR".to_owned(), vec![vec![1], vec![2], vec![3]], vec![(2, 0, '*')]);
    let suite = Suite::grid(grids).solver("expected", move |_| expected.clone());
    suite.solver("turned", turned_extras).test_on(grid);
}

#[test]
fn a_description_keeps_its_error() {
    let error: DescriptionError = "input grid\nno such line".parse::<Grids>().unwrap_err();
    assert_eq!(error.line(), Some(2));
    let _: &dyn Error = &error;
}

#[expect(dead_code, reason = "it only has to compile")]
fn later_signatures<B: Board>(suite: Suite<B, u8>, board: B, grids: Grids, failure: Failure<B>) {
    fn is_strategy(_: &impl proptest::strategy::Strategy<Value = Grid>) {}
    let suite: Suite<B, u8, String> = suite
        .relation("same", |board: &B| board.clone(), |before: &u8, after: &u8| before == after)
        .converted(|board: &B| format!("{board:?}"))
        .property("short", |text: &String, &answer: &u8| text.len() > answer.into())
        .checker_with_reason(|_: &String, _: &u8, _: &u8| Err("no".to_owned()))
        .show_coverage()
        .workload("mine", board);
    let slowest: Slowest<B> = Search::new().slowest(&suite, failure.solver(), Duration::ZERO);
    let _: (&B, Duration, String) =
        (slowest.board(), slowest.time(), format!("{slowest}{slowest:?}"));

    is_strategy(&grids);
    let _: Grid = grids.arbitrary_grid(&mut arbitrary::Unstructured::new(&[]));
    let grid: Grid = grids.quickcheck_grid(&mut quickcheck::Gen::new(9));
    let _: Box<dyn Iterator<Item = Grid>> = Box::new(grids.simpler_grids(&grid));
    let _: Suite<Grid, u8> = Suite::grid(grids).symmetric();
}

/// The smallest grid that these rules allow, since a solver that is always wrong fails on it.
fn smallest(grids: Grids) -> Grid {
    let suite = Suite::grid(grids).solver("no", |_| false).solver("yes", |_| true);
    Search::new().suite(&suite).unwrap_err().board().clone()
}

#[test]
fn grids_keep_their_rules_and_take_any_kind_of_range() {
    assert_eq!(smallest(Grids::of("ab")).to_rows(), ["a"]);
    assert_eq!(smallest(Grids::of("ab").rows(2..4).columns(..=5)).to_rows(), ["a", "a"]);
    let above_one = (Bound::Excluded(1), Bound::Included(9));
    assert_eq!(smallest(Grids::numbers(3..=9).square(above_one)).to_numbers(), [[3, 3], [3, 3]]);
    assert_eq!(smallest(Grids::of("ab").count('b', 1..).count('a', ..)).to_rows(), ["b"]);
    assert_eq!(smallest(Grids::of("01").count(1, 1..2)).to_rows(), ["1"]);
    assert_eq!(smallest(Grids::numbers(0..=9).count('7', 1..=1)).to_numbers(), [[7]]);
    let not_plain = Grids::of("ab").such_that(|grid: &Grid| grid.at(0, 0) == 'b');
    assert_eq!(smallest(not_plain).to_rows(), ["b"]);
}

#[test]
fn a_suite_keeps_its_methods() {
    let width = |grid: &Grid| Answer(grid.width().into());
    let suite = || Suite::grid(Grids::of(".#")).named("widths").solver("width", width);
    let prepare = |grid: &Grid| Rc::new(grid.height());
    let height = || suite().prepared_solver("height", prepare, |rows| Answer(rows.clone()));

    height().test_on(Grid::from_rows(["#"]));
    assert_has(&panic_of(|| height().test_on(Grid::from_rows(["##"]))), "height");
    height().checker(|_: &Grid, _: &Answer, _: &Answer| true).test_on(Grid::from_rows(["##"]));
    panic_of(|| height().test_on(Grid::from_rows(["?"])));
    panic_of(|| suite().named("../widths"));
    panic_of(|| Search::new().cases(0));
}

#[test]
fn a_search_keeps_its_environment_variables() {
    let mut test = ignored_test("released::read_the_environment");
    test.env("GRIDFUZZ_SEED", "7").env("GRIDFUZZ_CASES", "8").env("GRIDFUZZ_TIME_LIMIT", "9");
    assert_passes(&mut test);
}

#[test]
#[ignore = "another test runs it"]
fn read_the_environment() {
    let expected = Search::new().seed(7).cases(8).time_limit(Duration::from_secs(9));
    assert_eq!(format!("{:?}", Search::new()), format!("{expected:?}"));
}

#[test]
fn minesweeper_keeps_its_items() {
    let board = minesweeper::Board::from_fn(2, 3, |row: usize, column: usize| row + column == 0);
    assert_eq!((board.height(), board.width(), board.is_mine(0, 0)), (2, 3, true));
    assert_eq!(board.to_rows(), ["*..", "..."]);
    assert_eq!(minesweeper::parse(board.to_string()), Ok(vec![board.clone()]));
    let clicks @ Clicks { openings, isolated, .. } = minesweeper::solve(&board);
    assert_eq!((openings, isolated, clicks.total(), minesweeper::MAX_SIDE), (1, 1, 2, 16_384));
    let solvers: Vec<&'static Solver<minesweeper::Board, Clicks>> =
        minesweeper::solvers().collect();
    let (name, about): (&'static str, &'static str) = (solvers[0].name(), solvers[0].about());
    assert_eq!((name, about.is_empty(), solvers[0].solve(&board)), ("reference", false, clicks));
    fuzz::minesweeper(&board);
    fuzz::minesweeper_text(b"*.");

    let error: ReadError = minesweeper::parse("1\n2\n..\n.x\n").unwrap_err();
    let cause = "expected `.` or `*`, found `x`";
    assert_eq!((error.line(), error.column(), error.cause()), (4, 2, cause));
}

#[test]
fn omok_keeps_its_items() {
    let board =
        omok::Board::from_fn(|row, column| (row == 1 && column < 5).then_some(Colour::White));
    let rows: [[u8; omok::SIDE]; 19] = board.to_rows();
    assert_eq!((rows[1][4], board.stone(1, 4), Colour::Black as u8), (2, Some(Colour::White), 1));
    assert_eq!(omok::parse(board.to_string()), Ok(board));
    let five @ Five { row, column, direction, colour, .. } = omok::solve(&board).as_slice()[0];
    assert_eq!((Win::from(five), direction), (Win { colour, row, column }, Direction::Right));
    let others = [Direction::Down, Direction::DownRight, Direction::UpRight];
    assert_eq!(others.map(|direction| direction as u8), [1, 2, 3]);
    assert!(omok::solvers().all(|solver| solver.solve(&board).as_slice() == [five]));
    fuzz::omok(&board);
    fuzz::omok_text(b"0");
}

#[test]
fn searches_take_closures_that_borrow() {
    let calls = AtomicU64::new(0);
    let right = |board: &omok::Board| {
        calls.fetch_add(1, Relaxed);
        omok::solve(board).as_slice().first().map(|&five| five.into())
    };
    Search::default().seed(3).cases(40).omok(right).unwrap();
    assert_eq!(calls.load(Relaxed), 40);
    gridfuzz::test_omok(right);

    let failure: Failure<minesweeper::Board> = Search::new().minesweeper(|_| 99).unwrap_err();
    assert_eq!((failure.case(), failure.board().to_rows()), (1, vec![".".to_owned()]));
    assert!(std::panic::catch_unwind(|| gridfuzz::test_minesweeper(|_| 99)).is_err());
}

/// A fuzzer's stored inputs mean the same boards as when they were stored.
#[test]
fn arbitrary_bytes_keep_their_boards() {
    fn digest<B: for<'a> arbitrary::Arbitrary<'a> + Display>() -> u32 {
        let text = (0..300u32).map(|input| {
            let bytes = (0..60).map(|at| ((input * 61 + at).wrapping_mul(0x9e37_79b9) >> 19) as u8);
            let bytes = Vec::from_iter(bytes);
            B::arbitrary(&mut arbitrary::Unstructured::new(&bytes)).unwrap().to_string()
        });
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        text.collect::<String>().bytes().fold(0, mix)
    }
    assert_eq!(
        (digest::<minesweeper::Board>(), digest::<omok::Board>()),
        (3_309_230_356, 2_888_619_840)
    );
}

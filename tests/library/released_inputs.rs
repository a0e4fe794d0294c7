//! Every released way to describe an input, with the files that release 0141fc8 stored for it.
//!
//! For each kind, `tests/released_files/inputs` has its description as that release printed it, a
//! regression, a fuzzer's input, and the values that the two boards had before they were written.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use arbitrary::{Arbitrary, Unstructured};
use gridfuzz::{Grid, Grids, Record, Search, Suite, libfuzzer};

use crate::support::{assert_passes, ignored_test};

type Point = (usize, usize);
type Update = (usize, usize, usize, usize, char, i64);

#[derive(Clone)]
struct Kind {
    name: &'static str,
    grids: Grids,
    /// Reads every extra, as the type that the docs give.
    extras: fn(&Grid) -> String,
    /// Says what the rules mean, without their help.
    is_legal: fn(&Grid) -> bool,
}

impl Kind {
    fn values(&self, grid: &Grid) -> String {
        let layers: Vec<_> = grid.layers().iter().map(Grid::to_rows).collect();
        format!("{layers:?} {}", (self.extras)(grid)).trim_end().to_owned()
    }
}

fn described(text: &str) -> Grids {
    text.replace(';', "\n").parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn no_extras(_: &Grid) -> String {
    String::new()
}

fn numbers(grid: &Grid) -> Vec<i64> {
    grid.to_numbers().concat()
}

fn count(grid: &Grid, letters: &str) -> usize {
    let cells: String = grid.layers().iter().flat_map(Grid::to_rows).collect();
    cells.chars().filter(|&cell| letters.contains(cell)).count()
}

fn is_joined(grid: &Grid, from: Point, to: Point) -> bool {
    let mut reached = vec![from];
    let mut waiting = vec![from];
    while let Some((row, column)) = waiting.pop() {
        for next in grid.neighbours(row, column) {
            if grid.at(next.0, next.1) != '#' && !reached.contains(&next) {
                reached.push(next);
                waiting.push(next);
            }
        }
    }
    reached.contains(&to)
}

fn is_distance_table(grid: &Grid) -> bool {
    grid.height() == grid.width()
        && grid.cells().all(|(row, column)| {
            let value = grid.number(row, column);
            value == grid.number(column, row) && (value == 0) == (row == column)
        })
}

fn has_legal_updates(grid: &Grid) -> bool {
    let updates: Vec<Update> = grid.extra("updates");
    let origin = usize::from(grid.number(0, 0) >= 100);
    (1..=4).contains(&updates.len())
        && updates.iter().all(|&(r1, c1, r2, c2, kind, amount)| {
            (origin..=r2).contains(&r1)
                && (origin..=c2).contains(&c1)
                && r2 < grid.height() + origin
                && c2 < grid.width() + origin
                && "+*".contains(kind)
                && (1..=9).contains(&amount)
        })
}

fn built_kinds() -> Vec<Kind> {
    let small = |grids: Grids| grids.rows(2..=5).columns(2..=6);
    let update = Record::new().rectangle().letter("kind", "+*").number("amount", 1..=9);
    let query = Record::new().point("r", "c").number("low", "0..k").number("high", "low..k");
    vec![
        Kind {
            name: "built-robot",
            grids: small(Grids::of(".# "))
                .with_number("k", "1..rows-1")
                .with_number("offset", -5..=5)
                .with_point("start", '.')
                .with_point("goal", ..)
                .with_word("moves", "UDLR", 0..=9),
            extras: |grid| {
                let numbers: (u8, i64) = (grid.extra("k"), grid.extra("offset"));
                let points: [Point; 2] = [grid.extra("start"), grid.extra("goal")];
                let moves: (String, Vec<char>) = (grid.extra("moves"), grid.extra("moves"));
                format!("{numbers:?} {points:?} {moves:?}")
            },
            is_legal: |grid| {
                let (start, goal): (Point, Point) = (grid.extra("start"), grid.extra("goal"));
                let moves: String = grid.extra("moves");
                (1..grid.height()).contains(&grid.extra("k"))
                    && (-5..=5).contains(&grid.extra::<i32>("offset"))
                    && grid.at(start.0, start.1) == '.'
                    && grid.get(goal.0, goal.1).is_some()
                    && moves.len() <= 9
                    && moves.chars().all(|step| "UDLR".contains(step))
            },
        },
        Kind {
            name: "built-costs",
            grids: small(Grids::of(".#").exactly_one_of("^>v<").weight('.', 5))
                .with_point("start", ".#")
                .with_grid("costs", Grids::numbers(1..=9).count(9, 1..=1)),
            extras: |grid| {
                let start: Point = grid.extra("start");
                format!("{start:?} {:?}", grid.extra::<Grid>("costs").to_numbers())
            },
            is_legal: |grid| {
                let costs: Grid = grid.extra("costs");
                let (row, column) = grid.extra("start");
                count(grid, "^>v<") == 1
                    && ".#".contains(grid.at(row, column))
                    && (costs.height(), costs.width()) == (grid.height(), grid.width())
                    && costs.find_all(9).count() == 1
            },
        },
        Kind {
            name: "built-updates",
            grids: small(Grids::numbers(0..=99)).with_records("updates", update, 1..=4),
            extras: |grid| format!("{:?}", grid.extra::<Vec<Update>>("updates")),
            is_legal: has_legal_updates,
        },
        Kind {
            name: "built-queries",
            grids: small(Grids::numbers(1..=999).wall(-1))
                .with_point("start", 1..=999)
                .with_number("k", 0..10)
                .with_records("queries", query, 0..=4),
            extras: |grid| {
                let (start, k): (Point, usize) = (grid.extra("start"), grid.extra("k"));
                let arrays: Vec<[usize; 4]> = grid.extra("queries");
                let vectors: Vec<Vec<i64>> = grid.extra("queries");
                format!("{start:?} {k} {arrays:?} {vectors:?}")
            },
            is_legal: |grid| {
                let ((row, column), k): (Point, usize) = (grid.extra("start"), grid.extra("k"));
                let is_legal = |&[row, column, low, high]: &[usize; 4]| {
                    grid.get_number(row, column).is_some() && low <= high && high <= k
                };
                grid.number(row, column) > 0
                    && k < 10
                    && grid.extra::<Vec<[usize; 4]>>("queries").iter().all(is_legal)
            },
        },
        Kind {
            name: "built-layers",
            grids: small(Grids::of(".#S")).layers(2..=3).count('S', 1..=1).with_point("at", '.'),
            extras: |grid| format!("{:?}", grid.extra::<Point>("at")),
            is_legal: |grid| {
                let (row, column) = grid.extra("at");
                (2..=3).contains(&grid.layers().len())
                    && count(grid, "S") == 1
                    && grid.layers()[0].at(row, column) == '.'
            },
        },
        Kind {
            name: "built-distances",
            grids: Grids::numbers(1..=9).square(2..=5).symmetric_matrix().diagonal(0),
            extras: no_extras,
            is_legal: is_distance_table,
        },
    ]
}

fn described_kinds() -> Vec<Kind> {
    vec![
        Kind {
            name: "one-case",
            grids: described(
                "cases one; input rows columns / grid / start d / R C / #moves / moves
                 cells packed . # U+0020; size 2..5; weight . 5; wall #
                 point start from 1 on .; letter d N E S W; point R C from 1 on #
                 word moves 0..9 packed U D L R",
            ),
            extras: |grid| {
                let (start, d): (Point, char) = (grid.extra("start"), grid.extra("d"));
                let wall: Point = (grid.extra("R"), grid.extra("C"));
                format!("{start:?} {d} {wall:?} {:?}", grid.extra::<String>("moves"))
            },
            is_legal: |grid| {
                let (row, column) = grid.extra("start");
                grid.at(row, column) == '.'
                    && grid.at(grid.extra::<usize>("R") - 1, grid.extra::<usize>("C") - 1) == '#'
                    && "NESW".contains(grid.extra::<char>("d"))
            },
        },
        Kind {
            name: "counted-cases",
            grids: described(
                "cases counted 1..10; input side K #dice / grid / dice / costs
                 cells spaced a..z; size 2..4; distinct; number K 1..10 and 1..cells
                 word dice 1..6 spaced 1..6; grid costs spaced 1..9; in costs count 9 1",
            ),
            extras: |grid| {
                let (k, dice): (u64, Vec<u8>) = (grid.extra("K"), grid.extra("dice"));
                format!("{k} {dice:?} {:?}", grid.extra::<Grid>("costs").to_numbers())
            },
            is_legal: |grid| {
                let is_alone = |(row, column)| grid.find_all(grid.at(row, column)).count() == 1;
                grid.height() == grid.width()
                    && grid.cells().all(is_alone)
                    && (1..=grid.cells().count().min(10)).contains(&grid.extra("K"))
                    && grid.extra::<Vec<u8>>("dice").iter().all(|die| (1..=6).contains(die))
                    && grid.extra::<Grid>("costs").find_all(9).count() == 1
            },
        },
        Kind {
            name: "exact-cases",
            grids: described(
                "cases exactly 3; input case / rows columns #updates / grid / updates
                 cells spaced 100..2e2; size 2..4; records updates 1..4 r1 c1 r2 c2 kind amount
                 point r1 c1 from 1; point r2 c2 from 1; number r2 r1..rows; number c2 c1..columns
                 letter kind + *; number amount 1..9 // A comment.",
            ),
            extras: |grid| format!("{:?}", grid.extra::<Vec<Update>>("updates")),
            is_legal: has_legal_updates,
        },
        Kind {
            name: "cases-until",
            grids: described(
                "cases until 0 0 0; input layers rows columns / grid; cells packed . # S E
                 layers 2..3; size 2..4; count S 1; count E 1",
            ),
            extras: no_extras,
            is_legal: |grid| {
                grid.layers().len() > 1 && [count(grid, "S"), count(grid, "E")] == [1; 2]
            },
        },
        Kind {
            name: "listed-cells",
            grids: described(
                "input rows columns listed / grid; cells listed row column from 0; size 2..5
                 count 1 2..9",
            ),
            extras: no_extras,
            is_legal: |grid| (2..=9).contains(&numbers(grid).iter().sum::<i64>()),
        },
        Kind {
            name: "two-lists",
            grids: described(
                "input rows columns K / grid / adds / #asks / asks / path
                 cells spaced -1 1..rows; size 2..5; wall -1; number K 1..shorter
                 records adds K r v; records asks 1..3 r; number adds.r 1..rows
                 number asks.r 1..longer; number v 0..10^9; word path rows packed a b",
            ),
            extras: |grid| {
                let adds: Vec<(usize, u32)> = grid.extra("adds");
                let asks: Vec<usize> = grid.extra("asks");
                format!("{adds:?} {asks:?} {:?}", grid.extra::<String>("path"))
            },
            is_legal: |grid| {
                let (rows, columns) = (grid.height(), grid.width());
                let adds: Vec<(usize, u32)> = grid.extra("adds");
                let asks: Vec<usize> = grid.extra("asks");
                numbers(grid).iter().all(|&cell| cell == -1 || (1..=rows as i64).contains(&cell))
                    && adds.len() == grid.extra::<usize>("K")
                    && adds.len() <= rows.min(columns)
                    && adds.iter().all(|&(r, v)| (1..=rows).contains(&r) && v <= 1_000_000_000)
                    && asks.iter().all(|r| (1..=rows.max(columns)).contains(r))
                    && grid.extra::<String>("path").len() == rows
            },
        },
        Kind {
            name: "table",
            grids: described("input rows / grid; cells spaced 0..9; rows 2..5; columns 3"),
            extras: no_extras,
            is_legal: |grid| grid.width() == 3 && (2..=5).contains(&grid.height()),
        },
        Kind {
            name: "fixed-permutation",
            grids: described("input grid; cells spaced 0..8; size 3; permutation"),
            extras: no_extras,
            is_legal: |grid| (0..9).all(|tile| grid.find_all(tile).count() == 1),
        },
        Kind {
            name: "distances",
            grids: described(
                "input rows columns / grid; cells spaced 1..9; size 2..5; square; symmetric; diagonal 0",
            ),
            extras: no_extras,
            is_legal: is_distance_table,
        },
        Kind {
            name: "walled-maze",
            grids: described(
                "input rows columns / grid; cells packed . # S E ^ >; size 4..7; border #
                 count S 1; count E 1; count ^ > 1; path S E avoiding #",
            ),
            extras: no_extras,
            is_legal: |grid| {
                let is_on_edge = |&(row, column): &Point| grid.neighbours(row, column).count() < 4;
                grid.cells().filter(is_on_edge).all(|(row, column)| grid.at(row, column) == '#')
                    && count(grid, "^>") == 1
                    && is_joined(grid, grid.find('S').unwrap(), grid.find('E').unwrap())
            },
        },
        Kind {
            name: "open-corners",
            grids: described(
                "input rows columns / grid; cells packed . #; size 2..6
                 corner top-left bottom-right .; path top-left bottom-right avoiding #",
            ),
            extras: no_extras,
            is_legal: |grid| {
                grid.at(0, 0) == '.'
                    && is_joined(grid, (0, 0), (grid.height() - 1, grid.width() - 1))
            },
        },
    ]
}

fn kinds() -> Vec<Kind> {
    [built_kinds(), described_kinds()].concat()
}

fn stored(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released_files/inputs").join(path)
}

fn stored_text(path: &str) -> String {
    fs::read_to_string(stored(path)).unwrap()
}

/// Each kind as it is written above, as its stored description, and as it describes itself today.
fn spellings(kind: &Kind) -> [Kind; 3] {
    let released = stored_text(&format!("{}.format", kind.name));
    [kind.grids.clone(), released.parse().unwrap(), kind.grids.to_string().parse().unwrap()]
        .map(|grids| Kind { grids, ..kind.clone() })
}

#[test]
fn every_spelling_makes_only_legal_inputs() {
    for kind in kinds().iter().flat_map(spellings) {
        let suite = Suite::grid(kind.grids).named(kind.name).solver("legal", kind.is_legal);
        Search::new().cases(100).suite(&suite.property("legal", |_, &is_legal| is_legal)).unwrap();
    }
}

/// The values of each board that a solver got. Each test that uses it has a process of its own.
static SEEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn recording(kind: Kind) -> Suite<Grid, ()> {
    let suite = Suite::grid(kind.grids.clone()).named(kind.name);
    suite.solver("recorder", move |grid| SEEN.lock().unwrap().push(kind.values(grid)))
}

#[track_caller]
fn assert_first_seen(values_file: &str) {
    let first = SEEN.lock().unwrap().drain(..).next();
    assert_eq!(first.as_deref(), Some(stored_text(values_file).trim_end()), "{values_file}");
}

#[test]
fn regressions_keep_their_values() {
    let mut test = ignored_test("released_inputs::replay_the_regressions");
    assert_passes(test.env("GRIDFUZZ_CASES", "1").env("CARGO_MANIFEST_DIR", stored("")));
}

#[test]
#[ignore = "another test runs it"]
fn replay_the_regressions() {
    for kind in kinds() {
        // A plain grid is saved as its rows, and its description adds a line with the size.
        let spellings_that_read = if kind.name == "built-distances" { 1 } else { 3 };
        for kind in spellings(&kind).into_iter().take(spellings_that_read) {
            let values_file = format!("{}.regression-values", kind.name);
            recording(kind).test();
            assert_first_seen(&values_file);
        }
    }
}

#[test]
fn fuzz_corpus_entries_keep_their_values() {
    for Kind { name, .. } in kinds() {
        let mut test = ignored_test("released_inputs::replay_a_fuzz_corpus_entry");
        // A fuzz target replays, and does not search, when its command line names a file.
        assert_passes(test.arg(stored(&format!("{name}.fuzzed"))).env("KIND", name));
    }
}

#[test]
#[ignore = "another test runs it"]
fn replay_a_fuzz_corpus_entry() {
    let name = env::var("KIND").unwrap();
    let kind = kinds().into_iter().find(|kind| kind.name == name).unwrap();
    let root = tempfile::tempdir().unwrap();
    libfuzzer::start(|| recording(kind), &root.path().join("fuzz").display().to_string());
    let text = stored_text(&format!("{name}.fuzzed"));
    let input = libfuzzer::Text::arbitrary_take_rest(Unstructured::new(text.as_bytes()));
    assert!(libfuzzer::test(input.unwrap()), "not a board:\n{text}");
    assert_first_seen(&format!("{name}.fuzzed-values"));
}

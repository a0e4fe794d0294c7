//! Each rule and layout of a description, said again by other means on the text of its inputs.

use std::collections::HashSet;

use super::extras::{cases, with_mutants_and_steps};
use crate::canvas::Canvas;
use crate::engine::entropy::Seeded;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::{Grid, Grids};

const MAZE: &str = "input rows columns / grid; cells spaced 0 1 2 3; size 3..7";

/// The numbers on each line.
type Table = [Vec<i64>];

fn parse(lines: &str) -> Grids {
    lines.replace("; ", "\n").parse().unwrap_or_else(|error| panic!("{lines}: {error}"))
}

fn table(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(|line| line.split(' ').flat_map(str::parse).collect()).collect()
}

#[track_caller]
fn assert_always(lines: &str, holds: impl Fn(&Table) -> bool) {
    let grids = parse(lines);
    let all = with_mutants_and_steps(&grids);
    assert!(all.iter().collect::<HashSet<_>>().len() > 30, "{lines}");
    for case in all {
        let case = vec![case];
        let text = grids.write(&case);
        assert!(holds(&table(&text)), "{lines}\n{text}");
        assert_eq!(grids.read_all(&mut Lines::new(text.as_bytes())), Ok(case), "{lines}\n{text}");
    }
}

fn places(rows: &Table, wanted: impl Fn(i64) -> bool) -> Vec<(usize, usize)> {
    let cells = (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |column| (row, column)));
    cells.filter(|&(row, column)| wanted(rows[row][column])).collect()
}

fn touch(first: (usize, usize), second: (usize, usize)) -> bool {
    first.0.abs_diff(second.0) + first.1.abs_diff(second.1) == 1
}

fn region(mut open: Vec<(usize, usize)>, start: (usize, usize)) -> Vec<(usize, usize)> {
    let mut region: Vec<_> = open.extract_if(.., |cell| *cell == start).collect();
    let mut done = 0;
    while let Some(&cell) = region.get(done) {
        region.extend(open.extract_if(.., |other| touch(cell, *other)));
        done += 1;
    }
    region
}

fn are_distinct<T: Eq + std::hash::Hash>(mut all: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    all.all(|one| seen.insert(one))
}

#[test]
fn rules_on_cells_hold() {
    type Check = fn(&Table) -> bool;
    let rules: [(&str, Check); 12] = [
        ("cell 2 columns-1 3", |rows| rows[1][rows[0].len() - 2] == 3),
        ("odd rows; even columns", |rows| rows.len() % 2 == 1 && rows[0].len() % 2 == 0),
        ("distinct-rows", |rows| are_distinct(rows.iter())),
        (
            "count 3 2; only 3 in column 1; adjacent 3 3",
            |rows| matches!(places(rows, |cell| cell == 3)[..], [(top, 0), (bottom, 0)] if top + 1 == bottom),
        ),
        ("never 2 in edge", |rows| {
            let is_inside = |&(row, column): &(usize, usize)| {
                (1..rows.len() - 1).contains(&row) && (1..rows[0].len() - 1).contains(&column)
            };
            places(rows, |cell| cell == 2).iter().all(is_inside)
        }),
        ("never 1 in top-left bottom-right", |rows| {
            rows[0][0] != 1 && rows[rows.len() - 1][rows[0].len() - 1] != 1
        }),
        ("count 2 1; count 3 1; adjacent 2 3", |rows| {
            touch(places(rows, |cell| cell == 2)[0], places(rows, |cell| cell == 3)[0])
        }),
        ("pairs 2 3", |rows| {
            [2, 3].iter().all(|&value| matches!(places(rows, |cell| cell == value).len(), 0 | 2))
        }),
        ("each 1..3", |rows| (1..=3).all(|value| rows.concat().contains(&value))),
        ("connected 0 2", |rows| {
            let open = places(rows, |cell| cell % 2 == 0);
            open.first().is_none_or(|&start| region(open.clone(), start).len() == open.len())
        }),
        ("disconnected 1 3", |rows| {
            let land = places(rows, |cell| cell % 2 == 1);
            region(land.clone(), land[0]).len() < land.len()
        }),
        ("count 2 1; path 2 bottom-right avoiding 1", |rows| {
            let start = places(rows, |cell| cell == 2)[0];
            region(places(rows, |cell| cell != 1), start)
                .contains(&(rows.len() - 1, rows[0].len() - 1))
        }),
    ];
    for (rule, holds) in rules {
        assert_always(&format!("{MAZE}; {rule}"), |lines| holds(&lines[1..]));
    }
}

#[test]
fn a_count_may_depend_on_a_number_and_on_the_size() {
    let lines = "input side M / grid; cells spaced 0 1 2; size 3..7; number M 1..5; count 1 1..2*side; count 2 M..";
    assert_always(lines, |lines| {
        let count = |wanted| places(&lines[1..], |cell| cell == wanted).len() as i64;
        (1..=2 * lines[0][0]).contains(&count(1)) && count(2) >= lines[0][1]
    });
}

#[test]
fn each_value_of_a_count_reaches_the_cells_that_it_may_stand_on() {
    let grids = parse(&format!("{MAZE}; count 2 3 2; only 2 in column 1; only 3 in column 3"));
    let tables = cases(&grids, 100).into_iter().map(|case| table(&grids.write(&[case])));
    let threes = tables.map(|lines| places(&lines[1..], |cell| cell == 3).len());
    assert_eq!(threes.collect::<HashSet<_>>(), HashSet::from([0, 1, 2]));
}

#[test]
fn a_surplus_is_taken_from_the_cells_that_may_hold_another_value() {
    let grids = parse(
        "input rows columns / grid; cells packed . S; size 20; never . in column 1; count S 20..21",
    );
    let rules = &grids.tree.main_grid().unwrap().rules;
    let mut canvas = Canvas::filled((20, 20), 1);
    for rule in &rules.all {
        if !rule.holds(rules, &canvas) {
            rule.repair(rules, &mut canvas, 0, &mut Seeded::new(1));
        }
    }
    assert_eq!(canvas.count(1), 21);
}

#[test]
fn a_list_with_too_many_kinds_of_record_is_refused_by_name() {
    let with_kinds = |count: usize| {
        let kinds: Vec<_> = (0..count).map(|kind| format!("\"{kind}\" v")).collect();
        format!("input #q / q\nrecords q 1..9 {}\nnumber v 1..9", kinds.join(" | "))
            .parse::<Grids>()
    };
    assert!(with_kinds(64).is_ok());
    let error = with_kinds(65).unwrap_err().to_string();
    assert_eq!(error, "line 2: a list may have at most 64 kinds of record");
}

#[test]
fn no_rule_puts_a_cell_above_the_greatest_value_of_its_case() {
    for rule in ["count 3 1..", "corner top-left 3", "connected 3", "point r c from 0 on 3"] {
        let lines = "input side K r c / grid; cells spaced 0..K; size 2..5; number K 1..5; number r 0..1; number c 0..1";
        assert_always(&format!("{lines}; {rule}"), |lines| {
            lines[1..].iter().flatten().all(|&cell| cell <= lines[0][1])
        });
    }
}

#[test]
fn a_range_among_words_stands_for_each_of_its_letters() {
    let grids = parse("input rows columns / grid; cells words -1 A..C; size 2..4");
    let text: String = cases(&grids, 50).into_iter().map(|case| grids.write(&[case])).collect();
    assert!(text.contains('B') && text.contains("-1") && !text.contains(".."), "{text}");
}

#[test]
fn two_lists_of_points_share_no_cell() {
    let lines = "input rows columns #guards #walls / guards / walls; size 2..5; records guards 1..9 r c; \
                 records walls 1..9 y x; point r c from 0; point y x from 0; unique guards walls";
    assert_always(lines, |lines| are_distinct(lines[1..].iter()));
}

#[test]
fn one_of_two_lists_that_share_no_value_may_be_empty() {
    let lines = "input #a #b / a b; word a 0..3 spaced 1..9; word b 2..5 spaced 1..9; unique a b";
    assert_always(lines, |lines| are_distinct(lines[1].iter()));
}

#[test]
fn a_list_that_names_every_cell_once_reaches_the_largest_size() {
    let lines = "input rows columns / days; size 40..60; records days cells r c; point r c from 1; unique days";
    let grids = parse(lines);
    for case in cases(&grids, 20) {
        let lines = table(&grids.write(&[case]));
        assert_eq!(lines.len() as i64 - 1, lines[0][0] * lines[0][1]);
        assert!(are_distinct(lines[1..].iter()));
    }
}

#[test]
fn a_list_may_be_a_permutation_of_the_cells_and_a_second_grid_a_square() {
    assert_always(
        &format!("{MAZE}; word order cells spaced 1..cells; unique order")
            .replace("/ grid", "/ order / grid"),
        |lines| {
            let cells = lines[0][0] * lines[0][1];
            lines[1].iter().copied().collect::<HashSet<_>>() == (1..=cells).collect()
        },
    );
    let lock = "input lock.rows / lock; grid lock 3..9 by lock.rows spaced 0 1";
    assert_always(lock, |lines| lines[1..].iter().all(|row| row.len() + 1 == lines.len()));
}

#[test]
fn a_word_of_the_grids_letters_often_occurs_in_the_grid() {
    let grids = parse(
        "input rows columns / grid / text; cells packed a..z; size 4..9; word text 4..6 packed a..z",
    );
    let occurs = |case: &&Grid| {
        let word: String = case.extra("text");
        let is_varied = word.chars().any(|letter| !word.starts_with(letter));
        is_varied && case.to_rows().iter().any(|row| row.contains(&word))
    };
    assert!(cases(&grids, 1000).iter().filter(occurs).count() >= 5);
}

#[test]
fn arguments_are_written_as_json_that_reads_back() {
    for lines in [
        r#"arguments rows / ["grid"] / columns / "moves"; cells packed . " \ U+0020; size 1..4; word moves 0..3 packed U D"#,
        r#"arguments [[["grid"]]] / [at] / flag; cells spaced 0 1; size 1..3; layers 1..2; point at from 0; choice flag false true"#,
        r#"arguments [steps] / #steps; records steps 0..4 "way n"; letter way N S; number n -9..9"#,
        "arguments a; choice a -1 256 true",
        "arguments [[grid]] / [lists]; cells spaced 0.0..9.9; size 1..3; records lists 0..3 [list]; word list 0..3 spaced 1..9",
    ] {
        let grids = parse(lines);
        for case in with_mutants_and_steps(&grids) {
            let case = vec![case];
            let text = grids.write(&case);
            assert!(text.lines().all(|line| line.parse::<serde_json::Value>().is_ok()), "{text}");
            assert_eq!(
                grids.read_all(&mut Lines::new(text.as_bytes())),
                Ok(case),
                "{lines}\n{text}"
            );
        }
    }
}

#[test]
fn arguments_that_could_not_be_read_back_are_refused() {
    for (lines, cause) in [
        ("arguments [grid]; cells spaced 0 1; size 2", "expected `[[grid]]`"),
        ("arguments [[grid]; cells spaced 0 1; size 2", "after `arguments` expected"),
        (r#"arguments ["grid"]; cells spaced 0..10; size 2"#, "single characters"),
        (r#"arguments ["a",b,"c"]; number a 1; number b 1; number c 1"#, "a whole argument"),
        ("arguments a,b; number a 1; number b 1", "expected `[a,b]`"),
        ("arguments a; choice a 01 true", "without quotes"),
        ("arguments [[grid]]; cells spaced 00..99; size 2", "an extra 0"),
        ("arguments a; number a 00..99", "an extra 0"),
        ("arguments [a]; word a 2 spaced 00..99", "an extra 0"),
        ("arguments [a]; word a 2 spaced 00..09 20..29", "an extra 0"),
        ("arguments [a]; records a 2 [b,c]; number b 1; number c 00.0..99.9", "an extra 0"),
        ("arguments [a,[b]]; number a 1; number b 1", "a whole argument"),
        ("arguments [a,list]; number a 1; word list 1 spaced 0 1", "an argument of its own"),
        ("cases counted 1..5; arguments a; number a 1", "`cases one`"),
    ] {
        let error = lines.replace("; ", "\n").parse::<Grids>().unwrap_err().to_string();
        assert!(error.contains(cause), "{lines}: {error}");
    }
}

#[test]
fn two_points_differ_and_a_path_joins_them() {
    let lines = "input rows columns / start goal / grid; cells spaced 0 1; size 2..7; point start from 0 on 0; \
                 point goal from 0 on 0; different start goal; path start goal avoiding 1";
    assert_always(lines, |lines| {
        let [start, goal] = [0, 2].map(|at| (lines[1][at] as usize, lines[1][at + 1] as usize));
        start != goal && region(places(&lines[2..], |cell| cell == 0), start).contains(&goal)
    });
}

#[test]
fn rules_on_records_hold() {
    let edges = "input N #edges / edges; number N 2..9; records edges 1..8 u v t; number u 1..N; \
                 number v 1..N; number t 1..50";
    assert_always(&format!("{edges}; different u v; unique u,v"), |lines| {
        lines[1..].iter().all(|edge| edge[0] != edge[1])
            && are_distinct(lines[1..].iter().map(|edge| &edge[..2]))
    });
    assert_always(&format!("{edges}; rising t; require u <= 3"), |lines| {
        lines[1..].is_sorted_by(|first, next| first[2] < next[2])
            && lines[1..].iter().all(|edge| edge[0] <= 3)
    });
}

#[test]
fn lists_and_grids_have_the_lengths_that_are_stated() {
    assert_always(
        "input N / triangle; number N 1..9; records triangle N row; word row position spaced 0..99",
        |lines| lines[1..].iter().map(Vec::len).eq(1..=lines[0][0] as usize),
    );
    assert_always(
        "input #lines / lines; records lines 1..9 #row row; word row 0..9 spaced 1..99",
        |lines| {
            lines.len() == lines[0][0] as usize + 1
                && lines[1..].iter().all(|row| row.len() == row[0] as usize + 1)
        },
    );
    let queries = "input N Q / queries; number N 1..9; number Q 1..9; records queries Q \"1\" at | \"2\" from to; \
                   number at 1..N; number from 1..N; number to from..N";
    assert_always(queries, |lines| {
        lines[1..].iter().all(|query| match query[..] {
            [1, at] => at <= lines[0][0],
            [2, from, to] => from <= to && to <= lines[0][0],
            _ => false,
        })
    });
    let stamp = "input rows columns / grid / stamp.rows stamp.columns / stamp; cells spaced 0 1; size 1..6; \
                 grid stamp 1..rows by 1..4 spaced 0..9";
    assert_always(stamp, |lines| {
        let [size, stamp @ ..] = &lines[lines[0][0] as usize + 1..] else { return false };
        size[0] <= lines[0][0]
            && stamp.len() == size[0] as usize
            && stamp.iter().all(|row| row.len() == size[1] as usize)
    });
}

#[test]
fn the_ends_of_a_very_wide_range_are_tried() {
    for range in [i64::from(i32::MIN)..=i32::MAX.into(), 0..=u32::MAX.into(), i64::MIN..=i64::MAX] {
        let all = cases(&Grids::numbers(range.clone()), 200);
        let values: HashSet<_> = all.iter().flat_map(|grid| grid.values()).collect();
        assert!(values.contains(range.start()) && values.contains(range.end()), "{range:?}");
    }
}

#[test]
fn letters_that_look_like_a_range_read_back() {
    let grids = Grids::of("0-9");
    assert_eq!(cases(&parse(&grids.to_string()), 20), cases(&grids, 20));
    assert!(cases(&grids, 50).iter().all(|grid| !grid.to_string().contains('5')));
}

#[test]
fn packed_digits_may_end_at_a_number_and_all_occur() {
    let grids =
        parse("input side P / grid; cells packed . # 1..P; size 3..6; number P 1..9; each 1..9");
    let mut players = HashSet::new();
    for case in with_mutants_and_steps(&grids) {
        let last: u32 = case.extra("P");
        let digits: HashSet<_> =
            case.to_rows().concat().chars().flat_map(|cell| cell.to_digit(10)).collect();
        assert_eq!(digits, (1..=last).collect(), "{case}");
        players.insert(last);
    }
    assert_eq!(players.len(), 9);
}

//! Descriptions of an input: what they read and write, and their errors.

use crate::engine::problem::Problem;
use crate::engine::source::{Mix, Source};
use crate::format::description::words::write_cells;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::grid::cells::Grid;
use crate::grid::model::Grids;

fn parse(text: &str) -> Result<Grids, String> {
    text.parse::<Grids>().map_err(|error| error.to_string())
}

#[test]
fn an_error_in_a_description_names_its_line_and_cause() {
    for (rule, expected) in [
        ("walls #", "line 4: `walls` is not a keyword"),
        ("count X 1", "line 4: `X` is not among the cells' values"),
        ("count S", "line 4: after `count` expected a value and how often"),
        ("count S 3..1", "line 4: the range 3..1 is empty"),
        (
            "count S 99",
            "no grid meets the count of `S` (exactly 99): the largest has only 25 cells",
        ),
        ("rows -1..5", "line 4: "),
        ("rows 1..999999", "a grid has at most 4,000,000 cells, not 999999x5"),
        ("size 2..9", "line 4: `size` was given before, on line 3"),
        ("number K 1..5", "line 4: the input has no number or field `K`"),
        ("cells packed ab", "line 4: `cells` was given before"),
        ("cases until ,", "line 4: after `cases` expected `one`,"),
        ("cases counted 0", "line 4: expected 1 to 100,000 cases"),
        ("cases exactly 1..10", "line 4: after `cases` expected"),
        ("cases many", "line 4: after `cases` expected"),
        ("cases before 0", "line 4: after `cases` expected"),
        ("count 1", "line 4: after `count` expected"),
        ("count S 1\ncount S 1..2", "line 5: this value was counted before"),
        ("weight 5", "line 4: after `weight` expected"),
        ("corner S", "line 4: after `corner` expected"),
        ("corner top-left .\ncorner top-left #", "line 5: `top-left` was given another value"),
        ("path S . through #", "line 4: after `path` expected"),
        ("wall .#", "line 4: `.#` is not among"),
    ] {
        let error = parse(&format!(
            "Input: rows columns / grid\ncells packed . # S\nsize 1..5 // small\n{rule}"
        ))
        .unwrap_err();
        assert!(error.starts_with(expected), "{rule}: {error}");
    }
    for (input, expected) in [
        ("columns / grid / grid", "line 1: `grid` must come once"),
        ("side K / grid", "`K` needs a line such as `number K 1..10`"),
        ("grid / side", "line 1: `rows` must come before `grid`"),
        ("grid / K", "line 1: the input does not state the size"),
        ("side", "line 1: expected `grid` once"),
        ("rows columns side / grid", "line 1: `side` must come once"),
        ("side side / grid", "line 1: `side` must come once"),
        ("side columns / grid", "line 1: `side` stands for both `rows` and `columns`"),
        ("side / / grid", "line 1: after `input` expected"),
        ("side listed / grid", "line 1: `listed` on this line and `cells listed` go together"),
        ("side K K / grid", "line 1: `K` is named twice"),
        ("side 2K / grid", "line 1: after `input` expected"),
        ("side N,M / grid", "line 1: after `input` expected"),
        ("side cells / grid", "line 1: after `input` expected"),
    ] {
        let error = parse(&format!("input {input}\ncells spaced 0..9\nsize 1..5")).unwrap_err();
        assert!(error.starts_with(expected), "{input}: {error}");
    }
}

#[test]
fn a_range_is_read_as_people_write_it_or_is_named() {
    let cells = |values: &str| {
        let grids = parse(&format!("input side / grid\ncells {values}\nsize 2~5"))?;
        let main = grids.tree.main_grid().unwrap();
        let text = write_cells(main.style, &main.rules.values);
        Ok::<_, String>(match main.greatest {
            Some(most) => format!(
                "{}..{}",
                text.split("..").next().unwrap(),
                grids.tree.write_bound(most, &[])
            ),
            None => text,
        })
    };
    for (written, meant) in [
        ("spaced 1~9", "spaced 1..9"),
        ("spaced 0-9", "spaced 0..9"),
        ("spaced -5-5", "spaced -5..5"),
        ("spaced 0..1e9", "spaced 0..1000000000"),
        ("spaced -10^3..10^3", "spaced -1000..1000"),
        ("spaced 1..side*side", "spaced 1..cells"),
        ("packed 0-9 a~f", "packed 0..9 a..f"),
        ("packed +-*", "packed + - *"),
        ("packed .,#", "packed . , #"),
        ("packed 0.#S", "packed 0 . # S"),
        ("packed 0.S", "packed 0 . S"),
        ("packed 0-#S", "packed 0 - # S"),
        ("packed 0-~", "packed 0 - ~"),
        ("packed 0-.", "packed 0 - ."),
        ("packed 0..9 A..z", "packed 0..9 A..z"),
        ("packed a…z", "packed a..z"),
        ("packed x-o", "packed x - o"),
        ("packed O-x", "packed O - x"),
        ("packed #-@", "packed # - @"),
        ("packed o - x", "packed o - x"),
        ("packed 1 - 2", "packed 1 - 2"),
        ("packed . 1 - 3", "packed . 1 - 3"),
        ("packed #,a", "packed # , a"),
        ("packed a,#", "packed a , #"),
        ("spaced x 012", "spaced x 0 1 2"),
    ] {
        assert_eq!(cells(written).as_deref(), Ok(meant));
    }
    for (written, cause) in [
        ("spaced 0,1", "put spaces between the values in `0,1`"),
        ("packed 0, 1", "put spaces between the values in `0,`"),
        ("spaced 1..N", "found `1..N`; the last range may also end at a size"),
        ("packed 1..N", "`1..N` is not a range of single letters"),
        ("packed 1..10", "`1..10` is not a range of single letters"),
        ("spaced 1..1,000", "found `1..1,000`"),
        ("spaced 10 x", "found `x`"),
        ("spaced 1 ~ 9", "write the range `1 ~ 9` as `1..9`"),
        ("packed 2 - 5", "write the range `2 - 5` as `2..5`"),
        ("packed # 1 - 9", "write the range `1 - 9` as `1..9`"),
        ("packed . A ~ Z", "write the range `A ~ Z` as `A..Z`"),
        ("spaced a to f", "write the range `a to f` as `a..f`"),
        ("packed 1-10", "`1-10` is not a range of single letters"),
        ("packed a-a", "is listed twice"),
        ("packed A..~", "is listed twice"),
        ("loose . #", "after `cells` expected"),
        ("marked row column from 0", "after `cells` expected"),
        ("listed row column at 0", "after `cells` expected"),
        ("listed row row from 0", "after `cells` expected"),
        ("listed column column from 0", "after `cells` expected"),
    ] {
        let error = cells(written).unwrap_err();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{written}: {error}");
    }
}

#[test]
fn an_error_about_an_extra_names_its_line_and_cause() {
    for (input, rules, expected) in [
        ("", "word w 1..9 packed a b", "line 1: expected `w` once"),
        ("/ w / #w", "word w 1..9 packed a b", "line 1: `#w` must come before `w`"),
        ("/ w / K", "word w 0..9 packed a\nnumber K 1", "line 1: nothing tells where `w` ends"),
        (
            "/ q / K",
            "records q 1..9 a\nnumber a 1\nnumber K 1",
            "line 1: nothing tells where `q` ends",
        ),
        ("/ q", "records q 3 a b\nnumber a 1", "`b` needs a line such as `number b"),
        (
            "/ q",
            "records q 3 a b\nnumber a b..9",
            "line 5: expected a number, a size or an earlier",
        ),
        (
            "/ q / p",
            "records q 3 a\nrecords p 3 a\nnumber a 1",
            "line 6: several lists have a field",
        ),
        ("/ q", "records q 3 a\ngrid q packed a", "line 5: `q` is named twice"),
        ("/ at", "point at from 0 on S", "line 4: `S` is not among the cells' values"),
        (
            "/ Q / q",
            "records q Q a\nnumber a 1\nnumber Q 1..1e9",
            "`q` may have at most 1,000,000 items",
        ),
        ("/ g", "grid g packed a..c\nin g wall a..b", "line 5: `a..b` is not among"),
        ("", "layers 1..3", "line 1: the input does not state `layers`"),
        ("", "in costs count 1 1", "line 4: `costs` is not the name of a second grid"),
        ("", "count . # 1\ncount # 1", "line 5: one of these cell values is in an earlier `count`"),
        ("/ g", "grid g packed a b\nin g wall a\nin g WALL b", "line 6: `wall` was given before"),
        ("/ g", "grid g listed row column from 0", "line 4: after `grid` expected"),
        ("", "grid 2nd packed a", "line 4: after `grid` expected"),
        ("/ q", "records q 3", "line 4: after `records` expected"),
        ("/ q", "records q 3 a rows", "line 4: after `records` expected"),
        ("/ q", "records q 3 a a", "line 4: `a` is named twice"),
        ("/ K w", "word w 3 packed a", "`K` needs a line"),
        ("/ w", "word w 3 packed a\nnumber w 1", "line 5: `w` is a list"),
        ("/ K", "number K 1..K", "line 4: expected a number, a size or an earlier"),
        ("/ d", "letter d N S\nnumber d 1", "line 5: `d` is a letter or a point"),
        ("/ d", "letter d N S\nletter d E", "line 5: `d` was given its values before"),
        ("/ r c", "point r c from 0\nletter r N", "line 4: a point needs two number fields"),
        ("/ r c", "letter r N\npoint r c from 0", "line 5: a point needs two number fields"),
        ("/ r c", "letter c N\npoint r c from 0", "line 5: a point needs two number fields"),
        ("/ at c", "point at from 0\npoint at c from 0", "line 5: a point needs two number fields"),
        ("/ at c", "point at c from 0\npoint at from 0", "line 5: a point needs two number fields"),
        ("/ at", "point at since 0", "line 4: after `point` expected"),
        ("/ r c", "point r c since 0", "line 4: after `point` expected"),
        ("/ at", "point at from 0 on", "line 4: after `point` expected"),
        ("/ at", "point at from 0 avoiding #", "line 4: after `point` expected"),
        ("/ r", "point r r from 0", "line 4: in a record, a point is two"),
        ("/ q", "records q 3 a b\npoint a from 0", "line 5: in a record, a point is two"),
        ("/ K / q", "records q 3 a b\npoint K b from 0", "line 5: in a record, a point is two"),
        ("/ w / K", "word w K packed a\nnumber K 1..3", "line 1: `K` must come before `w`"),
        ("/ w", "word w 0..9 packed a\ncases counted", "line 1: nothing tells where `w` ends"),
    ] {
        let text = format!("input side / grid {input}\ncells packed . #\nsize 1..5\n{rules}");
        let error = parse(&text).unwrap_err();
        assert!(error.starts_with(expected), "{rules}: {error}");
    }
}

#[test]
fn a_description_that_leaves_a_size_or_a_length_open_is_refused() {
    for (text, expected) in [
        ("input side / grid; cells packed .", "a line such as `size 2..50` is missing"),
        ("input side / grid; cells packed .; rows 3", "a line such as `size 2..50` is missing"),
        ("input side / grid; cells packed .; columns 3", "a line such as `size 2..50` is missing"),
        ("input side / grid; cells packed .; rows 3; size 4", "line 4: `rows` was given before"),
        (
            "input side listed / grid; cells listed row column from 0; size 3; layers 2",
            "line 1: listed cells cannot have layers",
        ),
        (
            "input w / side / grid; cells packed .; size 1..3; word w rows packed a",
            "line 1: `rows` must come before `w`",
        ),
    ] {
        let error = text.replace("; ", "\n").parse::<Grids>().unwrap_err();
        assert!(error.to_string().starts_with(expected), "{text}: {error}");
        assert_eq!(error.line().is_some(), expected.starts_with("line"), "{text}");
    }
}

/// Each of these is in the words that a description is written in, so no line may be lost or changed.
#[test]
fn a_description_means_what_it_says() {
    let square = "cases one; input side / grid; cells spaced 0..99; size 2..4";
    let with =
        |input: &str, lines: &str| format!("{}; {lines}", square.replace("side / grid", input));
    let rule = |lines: &str| with("side / grid", lines);
    for text in [
        rule("border 1"),
        rule("corner top-left bottom-right 1; corner top-right 2"),
        rule("count 7 2.."),
        rule("distinct"),
        rule("permutation"),
        rule("path top-left bottom-right avoiding 1"),
        with("rows columns / grid", "square"),
        with("rows columns layers / grid", "number layers 1..3"),
        with("side max_k / grid", "number max_k 1..3"),
        with("side / grid / to from", "point to from from 1"),
        with("side / grid / start end", "point start from 0; point end from 1"),
        with("side / grid / r c d", "point r c from 1; point r d from 1"),
        with("side / grid / w", "word w 0..3 packed a b"),
        with("w / side / grid", "word w 3 packed a b"),
        with("side / q / grid", "records q rows a; number a 1..2"),
        with(
            "side / grid / p / q",
            "records p 2 a; number p.a 1..2; records q 2 a; number q.a 3..4",
        ),
        with(
            "side / grid / g / h",
            "grid g packed a b; grid h packed a b; in g wall a; in h wall b; wall 1",
        ),
        "cases exactly 3; input rows / grid; cells packed . #; rows 1..4; columns 3".into(),
        "cases one; input side listed / grid; cells listed row column from 0; size 2..4".into(),
        "cases one; input side listed / grid; cells listed column row from 1; size 2..4".into(),
    ] {
        let grids = parse(&text.replace("; ", "\n")).unwrap_or_else(|why| panic!("{text}: {why}"));
        assert_eq!(grids.to_string().trim_end().replace('\n', "; "), text);
    }
    let read = |lines: &str| parse(&rule(lines).replace("; ", "\n")).unwrap();
    assert!(read("permutation").tree.main_grid().unwrap().rules.is_distinct);
    let twice = read("corner top-left 1; corner top-left 1");
    assert_eq!(twice.broken_rule(&Grid::from_numbers([[1, 0], [0, 0]])), None);
}

#[test]
fn a_name_from_rust_is_spelled_so_that_it_reads_back() {
    let grids = Grids::of(".#").with_number("most jumps", 1..=3).with_number("rows", 1..=3);
    let text = grids.to_string();
    assert!(text.contains("number most_jumps 1..3\nnumber extra_rows 1..3\n"), "{text}");
}

#[test]
fn the_limit_on_a_fixed_number_of_cases_counts_layers_and_second_grids() {
    let with_cases = |count| {
        parse(&format!(
            "cases exactly {count}\ninput grid / g\ncells packed .\nrows 100\ncolumns 500\n\
             layers 3\ngrid g packed a"
        ))
    };
    assert_eq!(with_cases(100).err(), None);
    assert!(with_cases(101).unwrap_err().contains("make 20,200,000 cells"));
}

#[test]
fn the_cases_of_an_input_share_a_budget() {
    let huge = |cases| parse(&format!("cases {cases}\ninput grid\ncells packed .\nsize 1800"));
    let counted = huge("counted 1..100").unwrap();
    let mut mix = Mix::new(&counted, 1, Some(0));
    mix.cases_per_input = 100;
    assert_eq!(mix.input(5).unwrap().unwrap().boards.len(), 3);
    assert_eq!(
        huge("exactly 100").unwrap_err(),
        "100 cases of 3,240,000 cells make 324,000,000 cells, and one input has at most 20,000,000"
    );
}

#[test]
fn a_reversed_range_of_cells_is_shown_as_it_was_written() {
    for (cells, ends) in [("packed z..a", "`z` to `a`"), ("spaced 2.5..1.5", "2.5 to 1.5")] {
        let error = parse(&format!("input side / grid\nsize 1..9\ncells {cells}")).unwrap_err();
        assert!(error.contains(ends), "{error}");
    }
}

#[test]
fn a_total_for_a_second_grid_is_refused() {
    let two_grids =
        "input side / grid / costs\ncells packed . #\nsize 1..9\ngrid costs spaced 1..9";
    assert_eq!(parse(&format!("{two_grids}\ntotal cells 50")).err(), None);
    let error = parse(&format!("{two_grids}\nin costs total cells 50")).unwrap_err();
    assert!(error.starts_with("line 5: `total` cannot follow `in`"), "{error}");
}

#[test]
fn a_word_of_decimals_keeps_its_decimal_places() {
    let description = parse("input #w / w\nword w 2 spaced 0.5..2.5").unwrap();
    let text = "2\n0.5 1.7\n";
    let grids = description.read_all(&mut Lines::new(text.as_bytes())).unwrap();
    assert_eq!(description.write(&grids), text);
}

#[test]
fn an_invisible_character_is_never_a_cell() {
    let with = |debris: &str| {
        parse(&format!("input side / grid\n{debris}cells packed {debris}.#{debris}\nsize 1..9"))
    };
    for space in ["\u{feff}", "\u{200b}"] {
        assert_eq!(
            with(space).unwrap().tree.main_grid().unwrap().rules.values,
            with("").unwrap().tree.main_grid().unwrap().rules.values
        );
    }
    let error = parse("input side / grid\ncells packed .\u{2060}#\nsize 1..9").unwrap_err();
    assert!(error.starts_with("line 2: U+2060 has no width"), "{error}");
}

#[test]
fn a_row_too_many_is_refused_even_if_it_looks_blank() {
    let description = parse("input grid\ncells packed , x\nsize 2").unwrap();
    let error = description.read_all(&mut Lines::new(&b"xx\nxx\n,,\n"[..])).unwrap_err();
    assert!(error.to_string().contains("expected the end of the input"), "{error}");
}

#[test]
fn what_is_written_reads_back() {
    for text in [
        "cases until -1\ninput side K / grid\ncells spaced a..e\nsize 1..9\nnumber K -5..5",
        "cases counted 1..7\ninput columns rows listed / grid\ncells listed column row from 1\nsize 1..9",
        "cases counted\ninput case / rows / columns / grid / K\ncells packed , ; x\nsize 1..9\nnumber K 0..rows",
        "cases counted\ninput side #q / grid / q / w\ncells spaced \" ,\nsize 1..3\nrecords q 0..3 a\nletter a , \"\nword w 1..3 packed , \"",
        "cases until 0,0\ninput side / grid\ncells packed . #\nsize 1..3",
        "cases counted 1..3\ninput grid\ncells packed \" , x\nsize 2",
    ] {
        let description = parse(text).unwrap();
        let problem = description.clone();
        let mut mix = Mix::new(&problem, 1, None);
        mix.cases_per_input = *description.tree.cases.count.end();
        for cases in (0..40).map(|number| mix.input(number).unwrap().unwrap().boards) {
            assert_eq!(
                description.read_all(&mut Lines::new(description.write(&cases).as_bytes())),
                Ok(cases)
            );
        }
    }
}

#[test]
fn packed_digits_may_not_end_above_9() {
    let up_to = |side| parse(&format!("input side / grid\ncells packed 1..rows\nsize 1..{side}"));
    assert_eq!(up_to(9).err(), None);
    assert!(up_to(10).unwrap_err().contains("packed cells end at 9"));
}

#[test]
fn a_list_on_one_line_reads_back_at_several_mebibytes() {
    let description = parse("input #w / w\nword w 100000 spaced -10^18..-10^17").unwrap();
    let cases = Mix::new(&description, 1, None).input(0).unwrap().unwrap().boards;
    let text = description.write(&cases);
    assert!(text.len() > 2_000_000);
    assert!(description.read_all(&mut Lines::new(text.as_bytes())) == Ok(cases));
}

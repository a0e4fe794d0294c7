//! What is guessed from samples alone.

use super::{described, in_one_line, pasted};
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::grid::model::Grids;

fn guess(sample: &str) -> Result<String, String> {
    Ok(in_one_line(
        &described(&[sample], None, Some(&|input| Ok(Some(input.into()))))?.draft.description,
    ))
}

#[test]
fn samples_give_their_formats() {
    for (sample, expected) in [
        ("2 3\n.#.\n#..\n", "cases one; input rows columns / grid; cells packed . #; size 1..3"),
        (
            "3 2\n0 -1 1\n0 0 1\n",
            "cases one; input columns rows / grid; cells spaced 0 1 -1; size 1..3",
        ),
        (
            "2\n2\n10\n01\n1\n1\n",
            "cases counted 1..2; input side / grid; cells packed 0 1; size 1..2",
        ),
        (
            "1\n2\n5 90\n70 90\n",
            "cases counted 1..2; input side / grid; cells spaced 5..90; size 1..2",
        ),
        (
            "2 1\n1 0\n1 2\n0\n1\n0 0\n",
            "cases until 0 0; input columns rows / grid; cells spaced 0 1; size 1..2",
        ),
        (
            "1\nab.\nab.\nab.\n2\n...\n...\nbbb\n",
            "cases exactly 2; input case / grid; cells packed . b a; rows 3; columns 3",
        ),
        (
            "2 2\n..\n.#\n",
            "cases one; input rows columns / grid; cells packed . #; size 1..2; square",
        ),
        (
            "2 3 50\nx o o\no o o\n",
            "cases one; input rows columns A / grid; cells spaced o x; size 1..3; number A 1..50",
        ),
        (
            "2 3\n...\n..#\n0 2\n",
            "cases one; input rows columns / grid / A B; cells packed . #; size 1..3; number A 0..shorter-1; number B 1..columns-1",
        ),
        (
            "5 3 2\n0 0\n4 2\n",
            "cases one; input rows columns listed / grid; cells listed row column from 0; size 1..5",
        ),
        (
            "2 3\n.,\"\n,,,\n",
            "cases one; input rows columns / grid; cells packed . , \"; size 1..3",
        ),
        (
            "4\n26 40 83\n49 60 57\n13 89 99\n26 26 26\n",
            "cases one; input #list / list; records list 1..4 x1 x2 x3; number x1 1..49; \
             number x2 1..89; number x3 1..99",
        ),
        (
            "2 3\n.#.\n#..\n5 1 90\n2 2 7\n",
            "cases one; input rows columns / grid / second; cells packed . #; size 1..3; grid second spaced 1..90",
        ),
        (
            "4 2\n0 1 1 0\n0 0 1 0\n1 0 1 1\n1 0 0 0\n",
            "cases one; input side A / grid; cells spaced 0 1; size 1..4; number A 1..2 and 1..shorter-1",
        ),
        (
            "3 2 2\n0 1 0\n0 0 0\n1 1 0\n0 0 1\n",
            "cases one; input columns rows layers / grid; cells spaced 0 1; size 1..3; layers 1..2",
        ),
        (
            "2 3\n.#.\n#..\nRRDLR\n",
            "cases one; input rows columns / grid / word; cells packed . #; size 1..3; word word 1..5 packed R D L",
        ),
        (
            "2 3 5\n.#.\n#..\n4 4 1 3 1\n",
            "cases one; input rows columns #word / grid / word; cells packed . #; size 1..3; word word 1..5 spaced 1 3 4",
        ),
        (
            "2 3\n.#.\n#..\n3\n1 1 2 3\n2 2 2 2\n1 3 1 3\n",
            "cases one; input rows columns / grid / #list / list; cells packed . #; size 1..3; \
             records list 1..3 x1 x2 x3 x4; point x1 x2 from 1; point x3 x4 from 1; \
             require x3 >= x1; require x4 >= x2",
        ),
        (
            "2\n2 3 2\n.#.\n#..\nL 40\nR 7\n1 2 1\n..\nL 9\n",
            "cases counted 1..2; input rows columns #list / grid / list; cells packed . #; size 1..3; \
             records list 1..2 x1 x2; letter x1 L R; number x2 1..40",
        ),
        (
            "4\n0 5 30 2\n5 0 8 1\n30 8 0 9\n2 1 9 0\n",
            "cases one; input side / grid; cells spaced 0..30; size 1..4; symmetric; diagonal 0",
        ),
        (
            "4\n7 30 2 9\n0 1 1 0\n0 0 1 0\n1 0 1 1\n1 0 0 0\n",
            "cases one; input side / word / grid; cells spaced 0 1; size 1..4; word word side spaced 1..30",
        ),
        (
            "3\n4 9 2\n6 7 3\n1 8 5\n",
            "cases one; input side / grid; cells spaced 1..cells; size 1..3; permutation",
        ),
        (
            "2 3\n.#.\n#..\n\n1 2\n##\n\n0 0\n",
            "cases until 0 0; input rows columns / grid / \"\"; cells packed . #; size 1..3",
        ),
        (
            "90 70 3\n1 4\n.##.\n3 2\n#.\n##\n.#\n2 3\n###\n#..\n",
            "cases one; input A B #list / list; records list 1..3 x1 x2 / xgrid; \
             grid xgrid x1 by x2 packed . #; number A 1..90; number B 1..70; number x1 1..3; number x2 1..4",
        ),
        ("5\n10 2 30 2 50\n", "cases one; input #word / word; word word 1..5 spaced 1..50"),
    ] {
        let guessed = guess(sample).unwrap_or_else(|cause| panic!("{sample}: {cause}"));
        assert_eq!(guessed, expected);
        let description: Grids = guessed.replace("; ", "\n").parse().unwrap();
        assert_eq!(
            description.write(&description.read_all(&mut Lines::new(sample.as_bytes())).unwrap()),
            sample
        );
    }
}

#[test]
fn a_pasted_sample_gives_the_same_guess() {
    let clean = guess("2 3\n1 0 1\n0 0 1\n").unwrap();
    for pasted in [
        "\u{feff}2 3\r\n\r\n1 0 1 \r\n\r\n0 0 1",
        "예제 입력 1\n2 3\n1 0 1\n0 0 1\n예제 출력 1\n2\n",
        "```\n2\t3  // N and M\n1,0,1\n0,0,1\n```\n",
    ] {
        assert_eq!(guess(pasted).unwrap(), clean, "{pasted}");
    }
}

#[test]
fn a_repeated_sample_is_no_further_evidence() {
    let [first, second] = ["2 3\nS.#\n...\n", "3 3\n.#.\n..S\n#..\n"];
    let guess = |samples| in_one_line(&described(samples, None, None).unwrap().draft.description);
    assert_eq!(guess(&[first, second, first, second]), guess(&[first, second]));
}

#[test]
fn a_row_that_spells_a_title_is_not_dropped() {
    let rows = "3 6\nabcdef\nsample\noutput\n";
    assert!(guess(rows).unwrap_err().contains("line 3, `sample`, may be a title or data"));
    let text = |sample: &str| pasted(&[sample]).unwrap()[0].text();
    assert_eq!(text(&format!("Input\n{rows}Output\n4\n")), rows);
    assert_eq!(text("input\n1 3\nabc\noutput\n4\n"), "1 3\nabc\n");
    assert_eq!(text("Example\ninput\nabc\noutput\n4\n"), "abc\n");
    assert_eq!(text("1 3\n.#.\noutput\n4\n"), "1 3\n.#.\n");
}

#[test]
fn a_sample_that_will_not_do_is_refused_by_its_cause() {
    for (sample, cause) in [
        ("", "a.txt: it is empty"),
        ("4 2\n1 2\n", "cut short: expected row 2 of"),
        ("2 3\n.#.\n#..\n5\n1 1\n2 2\n1 3\n", "cut short: expected record 4 of 5"),
        ("hello, world\n", "its format is not understood"),
        ("3 7\n", "its format is not understood"),
        ("3\n2\n..\n.#\n2\n##\n..\n", "cut short: expected case 3 of 3"),
        ("3 4\n.#..\n.#.\n....\n", "line 3: expected a row of 4 cells"),
        ("10\n2\n0 1\n1 0\n...\n", "line 5: `...` stands for a part that was left out"),
        ("3 4\n0 1 0 1\n0 1 …\n0 0 0 0\n", "line 3: `...` stands"),
        ("2000 2000 1\n3 4\n", "grids of more than 250,000 cells in all"),
        ("2\n400 400 1\n3 4\n400 400 1\n5 6\n", "grids of more than 250,000 cells in all"),
    ] {
        let guess = described(&[sample], None, None).map(|one| in_one_line(&one.draft.description));
        let error = guess.unwrap_err();
        assert!(error.contains(cause), "{sample}: {error}");
    }
}

#[test]
fn a_start_with_a_direction_may_stand_between_a_grid_and_its_commands() {
    let grid = "....#\n.#...\n..#..\n#....\n";
    for commands in ["3\nL\nF 4\nR\n", "4\nF 2\nR\nF 1\nL\n", "2\nF 2\nR 1\n"] {
        let sample = format!("4 5\n{grid}2 4 E\n{commands}");
        let described = described(&[&sample], None, None).unwrap();
        let description = in_one_line(&described.draft.description);
        assert!(
            description.contains("input rows columns / grid / A B C / #list / list"),
            "{description}"
        );
        assert!(description.contains("number B 1..columns-1"), "{description}");
    }
    let lacks_a_row = format!("5 5\n{grid}2 4 E\n3\nL\nF 4\nR\n");
    let error = guess(&lacks_a_row).unwrap_err();
    assert!(error.contains("line 6: expected a row of 5 cells"), "{error}");
}

#[test]
fn long_digits_of_one_length_are_a_grid_though_nothing_states_its_width() {
    for (sample, is_grid) in [
        ("3 2\n0000030\n0054000\n1054502\n", true),
        ("3 2\n1054502230\n2211122220\n1111111223\n", true),
        ("3 2\n15000\n32000\n27500\n", false),
        ("3 2\n0930\n1245\n0800\n", false),
    ] {
        let description = guess(sample).unwrap();
        assert_eq!(description.contains("cells packed"), is_grid, "{description}");
    }
}

#[test]
fn a_first_line_of_1_counts_cases_unless_the_reference_ignores_a_second_case() {
    let sample = "1\n3 3\n0 0 0\n1 0 1\n0 1 0\n";
    let guess = |reference: fn(&str) -> String| {
        let described = described(&[sample], None, Some(&|input| Ok(Some(reference(input)))));
        in_one_line(&described.unwrap().draft.description)
    };
    let first_line = guess(|input| input[..1].into());
    assert!(first_line.starts_with("cases one; input A / rows columns / grid"), "{first_line}");
    let for_each_case = guess(|input| "0\n".repeat(input[..1].parse().unwrap()));
    let sum_of_cases = guess(|input| input.matches('0').count().to_string());
    for guess in [for_each_case, sum_of_cases] {
        assert!(guess.starts_with("cases counted"), "{guess}");
    }
}

#[test]
fn the_number_of_walls_in_a_single_sample_is_no_regularity() {
    let sample = "3 4\n0 0 0 0\n1 0 0 1\n0 0 1 0\n";
    let described = described(&[sample], None, Some(&|input| Ok(Some(input.into())))).unwrap();
    let lines: Vec<_> = described.regularities.iter().map(|one| one.line.as_str()).collect();
    assert!(lines.contains(&"count 1 1..") && !lines.contains(&"count 1 3"), "{lines:?}");
}

//! What is learned from a reference about a sample's rules, and what must not be.

use super::{GridOptions, Silent, described, guesses, in_one_line};
use crate::program_task::grid::learn::by_reference;

const COSTS: &str = "4 5 7\n1 3 0 2 9\n2 1 4 0 5\n0 6 1 1 8\n7 2 3 0 1\n2 2\n";
const ONE_START: &str = "4 5\n..#..\n.S..#\n#....\n..#..\n";

/// The lines that are learned from a reference, which is given the rows of the grid.
fn learned(sample: &str, reference: fn(&[&str]) -> Option<String>) -> String {
    let ask = |input: &str| Ok(reference(&Vec::from_iter(input.lines())[1..]));
    let description = described(&[sample], Some(20), Some(&ask)).unwrap().draft.description;
    in_one_line(&description).split("size 1..20").nth(1).unwrap().into()
}

#[test]
fn a_value_is_a_start_only_if_the_ignored_cell_would_matter_alone() {
    let first_start = |rows: &[&str]| Some(format!("{:?}", rows.concat().find('S')));
    assert!(learned(ONE_START, first_start).ends_with("count S 1"));

    // The later of two cells is hardly ever near the top left corner, and so seems to be ignored.
    let near_the_corner = |rows: &[&str]| {
        Some(rows.concat().chars().take(2).filter(|&cell| cell == 'S').count().to_string())
    };
    assert!(!learned(ONE_START, near_the_corner).contains("count S"));
}

#[test]
fn among_many_numbers_only_the_extremes_are_counted() {
    let lines = Vec::from_iter(
        guesses(&[COSTS]).unwrap().ranked[0].regularities().into_iter().map(|one| one.line),
    );
    let counts = Vec::from_iter(lines.iter().filter(|line| line.starts_with("count")));
    assert_eq!(counts, ["count 0 0..4", "count 9 1..", "count 9 1"]);
    assert!(lines.contains(&"point B C from 1 on 1".into()), "{lines:?}");
}

#[test]
fn a_line_of_two_numbers_inside_the_grid_ranges_over_it() {
    let text = in_one_line(&guesses(&[COSTS]).unwrap().ranked[0].draft.description);
    assert!(text.contains("number A 1..7;") && text.contains("number B 1..shorter-1"), "{text}");
}

#[test]
fn a_rule_is_told_from_an_accident_by_the_reference() {
    const WALLED: &str = "4 5\n#####\n#A*.#\n#..B#\n#####\n";
    fn count(rows: &[&str], letter: char) -> usize {
        rows.concat().matches(letter).count()
    }
    assert_eq!(learned(WALLED, |rows| Some(count(rows, '*').to_string())), "");
    assert_eq!(learned(WALLED, |rows| (count(rows, 'A') == 1).then(String::new)), "; count A 1");
    assert_eq!(learned(WALLED, |rows| (count(rows, 'B') > 0).then(String::new)), "; count B 1..");
    assert_eq!(learned(WALLED, |rows| (!rows[0].contains('.')).then(String::new)), "; border #");
    // It never fails, but takes the last `A` for the only one.
    let trusting =
        |rows: &[&str]| Some(format!("{:?} {}", rows.concat().rfind('A'), count(rows, '*')));
    assert_eq!(learned(WALLED, trusting), "; count A 1");
    // It goes from any `A` to the nearest `B`.
    let nearest = |rows: &[&str]| {
        let cells = rows.concat();
        let places = |letter| cells.match_indices(letter).map(|(index, _)| index);
        let steps = places('A').flat_map(|from| places('B').map(move |to| from.abs_diff(to)));
        Some(format!("{:?} {}", steps.min(), count(rows, '*')))
    };
    assert_eq!(learned(WALLED, nearest), "; count A 1; count B 1");
}

#[test]
fn the_reference_tells_rows_from_columns() {
    // Like `cin`, it takes no notice of lines. It counts the equal neighbours.
    let reference = |input: &str, is_width_first: bool| {
        let numbers =
            Vec::from_iter(input.split_whitespace().map(|token| token.parse::<usize>().unwrap()));
        let width = numbers[usize::from(!is_width_first)];
        let cells = &numbers[2..];
        let down = cells.iter().zip(&cells[width..]).filter(|(a, b)| a == b).count();
        let right = cells
            .chunks(width)
            .flat_map(|row| row.windows(2))
            .filter(|pair| pair[0] == pair[1])
            .count();
        Ok(Some((down + right).to_string()))
    };
    for (is_width_first, order) in [(false, "rows columns"), (true, "columns rows")] {
        let ask = |input: &str| reference(input, is_width_first);
        let settled = described(&["3 3\n0 1 1\n1 1 0\n0 0 1\n"], Some(20), Some(&ask)).unwrap();
        assert_eq!(
            in_one_line(&settled.draft.description),
            format!("cases one; input {order} / grid; cells spaced 0 1; size 1..20")
        );
    }
}

#[test]
fn a_direction_that_is_rare_in_the_sample_is_no_start() {
    let lines = guesses(&["2 3\nRDU\nLRU\n"]).unwrap().ranked[0].regularities();
    assert!(lines.iter().all(|one| !one.line.starts_with("count")), "{lines:?}");
}

#[test]
fn the_greatest_number_of_a_sample_is_not_counted_once_a_rule_allows_more() {
    let counts = |rules: &[&str]| {
        let rules = rules.iter().map(|&rule| rule.into()).collect();
        let options = GridOptions { rules, ..GridOptions::default() };
        let guess = guesses(&[COSTS]).unwrap().ranked.remove(0);
        let answer = |input: &str| Ok(Some(input.into()));
        let described = by_reference(guess, false, Some(&answer), &options, &Silent).unwrap();
        let lines = described.regularities.into_iter().map(|one| one.line);
        Vec::from_iter(lines.filter(|line| line.starts_with("count")))
    };
    assert_eq!(counts(&[]), ["count 0 0..4", "count 9 1..", "count 9 1"]);
    assert_eq!(counts(&["cells spaced 0..1000"]), ["count 0 0..4"]);
}

#[test]
fn a_single_row_of_dots_is_a_grid_if_the_first_line_states_its_size() {
    let guessed =
        guesses(&["1 6 4\n1 1 1 6\n......\n", "3 5 2\n3 2 3 4\n.....\n.@..@\n..@..\n"]).unwrap();
    assert!(in_one_line(&guessed.ranked[0].draft.description).contains("cells packed . @"));
    assert!(guesses(&["3 3\n1 2 3\n...\n7 8 9\n"]).err().unwrap().contains("left out"));
}

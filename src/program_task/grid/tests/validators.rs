//! What is learned from a validator, and how many questions that takes.

use std::cell::RefCell;
use std::collections::HashSet;

use super::{in_one_line, pasted};
use crate::engine::monitor::Silent;
use crate::infer::guess::guess;
use crate::infer::widen::widen;
use crate::infer::{choose, rules};

/// The description that is learned, and the number of different questions. The validator is given the
/// tokens of each line.
fn learned(sample: &str, validator: fn(&[Vec<&str>]) -> bool) -> (String, usize) {
    let questions = RefCell::new(HashSet::new());
    let is_legal = &|input: &str| {
        questions.borrow_mut().insert(input.to_owned());
        let lines: Vec<_> = input.lines().map(|line| line.split(' ').collect()).collect();
        Ok(validator(&lines))
    };
    let guess = choose::by_validator(guess(&pasted(&[sample]).unwrap(), true).unwrap(), is_legal)
        .unwrap()
        .unwrap();
    let draft = rules::by_validator(&guess, &guess.regularities(), is_legal).unwrap();
    let draft = widen(draft, &guess.cases(), None, is_legal, &Silent).unwrap();
    (in_one_line(&draft.description), questions.borrow().len())
}

fn numbers(tokens: &[&str]) -> Vec<i64> {
    tokens.iter().map(|token| token.parse().unwrap()).collect()
}

#[test]
fn the_limits_and_the_one_rule_of_a_maze_take_few_questions() {
    let (description, questions) = learned("3 4\n..#.\n.S..\n#..#\n", |lines| {
        let cells = lines[1..].concat().concat();
        numbers(&lines[0]).iter().all(|side| (2..=50).contains(side))
            && cells.chars().all(|cell| ".#SK".contains(cell))
            && cells.matches('S').count() == 1
    });
    assert!(description.ends_with("cells packed . # K S; size 2..50; count S 1"), "{description}");
    assert!(questions < 130, "{questions}");
}

#[test]
fn a_rule_that_we_do_not_know_gets_no_accident_confirmed() {
    let sample = "5 6\n0 0 0 0 0 7\n0 2 0 0 0 0\n-1 0 0 6 0 0\n-1 0 35 0 0 4\n0 0 0 11 0 0\n";
    let (description, _) = learned(sample, |lines| {
        let (width, cells) = (lines[1].len(), numbers(&lines[1..].concat()));
        let vents: Vec<_> = (0..cells.len()).filter(|&at| cells[at] < 0).collect();
        numbers(&lines[0]).iter().all(|side| (5..=20).contains(side))
            && cells.iter().all(|cell| (-1..=99).contains(cell))
            && matches!(vents[..], [upper, lower] if upper % width == 0 && lower == upper + width)
    });
    assert!(!description.contains("count 35") && !description.contains("only"), "{description}");
    assert!(description.contains("cells spaced -1..99; size 5..20"), "{description}");
}

#[test]
fn rows_of_digits_are_no_numbers_if_the_validator_says_so() {
    let (description, _) = learned("1101\n1001\n1110\n", |lines| {
        let is_row = |row: &&str| row.len() == 4 && row.chars().all(|cell| "01".contains(cell));
        lines.len() == 3 && lines.concat().iter().all(is_row)
    });
    assert_eq!(description, "cases one; input grid; cells packed 0 1; rows 3; columns 4");
}

#[test]
fn two_fields_that_looked_like_a_point_may_leave_the_grid() {
    let (description, _) = learned("3 4\n.#..\n#...\n..#.\n2\n3 1\n2 4\n", |lines| {
        let records = lines.iter().filter(|line| line.len() == 2).skip(1);
        numbers(&lines[0]).iter().all(|side| (1..=9).contains(side))
            && lines.len() < 30
            && records.flat_map(|line| numbers(line)).all(|number| (1..=500).contains(&number))
    });
    assert!(
        description.contains("number x1 1..500") && !description.contains("point"),
        "{description}"
    );
}

#[test]
fn an_input_without_a_grid_or_a_list_gets_its_limits() {
    let (description, _) = learned("7 3\n", |lines| {
        numbers(&lines[0]).iter().all(|number| (2..=400).contains(number))
    });
    assert_eq!(description, "cases one; input A B; number A 2..400; number B 2..400");
}

#[test]
fn a_sorted_grid_gets_the_limits_of_its_first_and_its_last_cell() {
    let (description, _) = learned("3 4\n1 4 7 11\n2 5 8 12\n3 6 19 30\n", |lines| {
        let rows: Vec<_> = lines[1..].iter().map(|line| numbers(line)).collect();
        let is_below =
            |pair: &[Vec<i64>]| pair[0].iter().zip(&pair[1]).all(|(up, down)| up <= down);
        numbers(&lines[0]).iter().all(|side| (1..=9).contains(side))
            && rows.iter().all(|row| row.is_sorted() && row.iter().all(|cell| cell.abs() <= 5000))
            && rows.windows(2).all(is_below)
    });
    assert!(description.contains("cells spaced -5000..5000"), "{description}");
}

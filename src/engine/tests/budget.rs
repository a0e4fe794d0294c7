//! A campaign's time holds, apart from one run.

use std::thread::sleep;
use std::time::Duration;

use super::{GO_ON, Scripted, failing, found, right, search, singly};
use crate::engine::campaign::Plan;
use crate::engine::subject::FaultKind::WrongAnswer;
use crate::engine::subject::{Purpose, Reply};

const TIME: Duration = Duration::from_millis(50);

/// The first inputs run whatever the time, so that a busy machine changes no result.
fn plan(least_batches: u64) -> Plan<'static> {
    Plan { time: Some(TIME), least_batches, ..GO_ON }
}

fn using_up_the_time(name: &'static str) -> Scripted<'static> {
    Scripted::new(name, |boards, _| {
        sleep(TIME);
        right(boards)
    })
}

#[test]
fn a_run_that_outlasts_the_time_is_not_audited() {
    let subjects = [Scripted::right("reference"), using_up_the_time("a").with_shortcuts()];
    let outcome = search(&subjects, &singly(1..=6), plan(1));
    assert!(outcome.inputs == 1 && outcome.time >= TIME);
    assert!(subjects[1].runs_to(Purpose::Confirm).is_empty());
}

#[test]
fn no_further_subject_starts_once_the_time_is_up_and_that_input_does_not_count() {
    let subjects = [Scripted::right("reference"), using_up_the_time("a"), Scripted::right("b")];
    let outcome = search(&subjects, &singly(1..=6), plan(0));
    assert_eq!((outcome.inputs, outcome.coverage.boards), (0, 0));
    assert!(subjects[2].runs_to(Purpose::Search).is_empty());
}

#[test]
fn beginning_again_gives_no_new_time() {
    let wrong_when_warm = Scripted::new("a", |boards, purpose| {
        if purpose == Purpose::Search {
            sleep(TIME);
        }
        failing(boards, WrongAnswer, |_| purpose != Purpose::Confirm)
    });
    let subjects = [Scripted::right("reference"), wrong_when_warm.with_shortcuts()];
    let outcome = search(&subjects, &singly(1..=6), plan(1));
    assert!(outcome.records[1].has_dropped_shortcuts);
    assert_eq!(outcome.inputs, 1);
}

#[test]
fn a_failure_that_an_audit_shows_is_reported_without_beginning_again() {
    let wrong_when_cold = Scripted::new("a", |boards, purpose| {
        failing(boards, WrongAnswer, |board| board == 13 && purpose == Purpose::Confirm)
    });
    let subjects = [Scripted::right("reference"), wrong_when_cold.with_shortcuts()];
    let outcome = search(&subjects, &singly(1..=13), Plan { shrinking: None, ..GO_ON });
    assert_eq!(found(&outcome), [(1, WrongAnswer, &[13][..])]);
    assert_eq!(subjects[1].runs_to(Purpose::Search).iter().filter(|&&board| board == 1).count(), 1);
}

#[test]
fn the_least_boards_are_valid_ones_and_run_whatever_the_time() {
    let declines_odd = Scripted::new("reference", |boards, _| match boards[0] % 2 {
        0 => right(boards),
        _ => Ok(Reply::declined(None)),
    });
    let plan = Plan { time: Some(Duration::ZERO), least_boards: 3, ..GO_ON };
    let outcome = search(&[declines_odd, Scripted::right("a")], &singly(1..=20), plan);
    assert_eq!((outcome.coverage.boards, outcome.invalid.count), (3, 3));
}

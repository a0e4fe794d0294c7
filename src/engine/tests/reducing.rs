//! From a fault to a finding.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{STOP, Scripted, UNCHECKABLE, failing, right, search, singly};
use crate::engine::campaign::Plan;
use crate::engine::finding::{Finding, ShownReply};
use crate::engine::reduce::Shrinking;
use crate::engine::source::given;
use crate::engine::subject::FaultKind::{Crash, StackOverflow, Timeout, WrongAnswer};
use crate::engine::subject::{Purpose, Reply};

const FOR_PROGRAMS: Shrinking = Shrinking { are_runs_costly: true, ..Shrinking::THOROUGH };

fn reduced(subject: Scripted, boards: &[usize], plan: Plan) -> Finding<usize> {
    search(&[Scripted::right("reference"), subject], &given([boards.into()], "given"), plan)
        .findings
        .remove(0)
}

fn with(shrinking: Shrinking) -> Plan<'static> {
    Plan::simple(Some(shrinking))
}

#[test]
fn a_finding_is_the_smallest_case_that_fails_in_the_same_way() {
    let script = |boards: &[usize], _| match boards {
        [0..=4] => failing(boards, Crash, |_| true),
        _ => failing(boards, WrongAnswer, |board| board < 90),
    };
    let finding = reduced(Scripted::new("a", script), &[95, 80, 99], STOP);
    assert_eq!((finding.boards, finding.original), (vec![5], Some(vec![95, 80, 99])));
    assert_eq!((finding.origin.case, finding.cut_short, finding.remarks.len()), (2, false, 0));
}

#[test]
fn without_a_budget_the_input_stays_and_a_spent_one_is_noted() {
    let subject = || Scripted::failing("a", WrongAnswer, 5);
    let finding = reduced(subject(), &[80], Plan::simple(None));
    assert_eq!((finding.boards, finding.original, finding.cut_short), (vec![80], None, false));
    let finding = reduced(subject(), &[80], with(Shrinking { cells: 50, ..FOR_PROGRAMS }));
    assert_eq!((finding.boards, finding.cut_short), (vec![40], true));
    for (seconds, smallest) in [(0, 80), (86_400, 5)] {
        let time = Some(Duration::from_secs(seconds));
        assert_eq!(
            reduced(subject(), &[80], with(Shrinking { time, ..FOR_PROGRAMS })).boards,
            [smallest]
        );
    }
}

#[test]
fn everyone_is_rerun_unless_runs_are_costly() {
    let said = |shrinking| {
        let subjects = [
            Scripted::right("reference"),
            Scripted::new("silent", |_, _| right(&[])),
            Scripted::failing("wrong", WrongAnswer, 5),
            Scripted::failing("crashing", Crash, 2),
        ];
        let finding = search(&subjects, &singly([9]), with(shrinking)).findings.remove(0);
        assert_eq!(finding.failing_reply().name, "wrong");
        assert_eq!(subjects[3].runs_to(Purpose::Shrink(WrongAnswer)), [0; 0]);
        let words =
            |one: &ShownReply| format!("{}{}", if one.is_wrong { "!" } else { "" }, one.in_words());
        finding.replies.iter().map(words).collect::<Vec<_>>()
    };
    assert_eq!(said(Shrinking::THOROUGH), ["5", "not asked", "!6", "!crash"]);
    assert_eq!(said(FOR_PROGRAMS), ["5", "!6"]);
}

/// It fails from `quick` up while it is shrunk by quick means, and else from `exact` up.
fn two_faced(quick: usize, exact: usize) -> Scripted<'static> {
    Scripted::new("a", move |boards, purpose| {
        let least = if matches!(purpose, Purpose::Shrink(_)) { quick } else { exact };
        failing(boards, Timeout, |board| board >= least)
    })
}

#[test]
fn where_quick_means_went_too_far_exact_ones_go_on() {
    let smallest = |quick, exact, first| {
        let finding = reduced(two_faced(quick, exact), &[first], STOP);
        (finding.boards[0], finding.cut_short)
    };
    assert_eq!(smallest(2, 37, 1000), (37, false));
    assert_eq!(smallest(600, 1000, 1024), (1000, false));
    // Above the size of a drawing, less than half is not worth it.
    assert_eq!(smallest(1500, 2000, 2048), (2048, true));
    assert_eq!(smallest(1024, 2000, 2048), (2000, false));
    assert_eq!(smallest(1500, 1500, 2048), (1500, false));
}

#[test]
fn it_looks_back_along_the_trail_in_growing_strides() {
    let subjects = [Scripted::right("reference"), two_faced(1, 1024)];
    search(&subjects, &singly([1024]), STOP);
    let confirmed = subjects[1].runs_to(Purpose::Confirm);
    assert_eq!(confirmed[..5], [1, 2, 8, 128, 1024]);
    assert_eq!(confirmed.iter().filter(|&&board| board == 1024).count(), 1);
}

#[test]
fn an_overflow_must_come_three_times_running() {
    for (kind, times) in [(StackOverflow, 3), (Crash, 1)] {
        let subjects = [Scripted::right("reference"), Scripted::failing("a", kind, 5)];
        search(&subjects, &singly([9]), STOP);
        assert_eq!(subjects[1].runs_to(Purpose::Confirm), vec![5; times]);
    }
}

#[test]
fn an_error_or_an_interrupt_ends_the_shrinking_at_once() {
    let script = |boards: &[usize], _| match boards {
        [40] => Ok(Reply { answers: Some(vec![UNCHECKABLE]), ..right(&[])? }),
        _ => failing(boards, Crash, |_| true),
    };
    let subjects = [Scripted::right("reference"), Scripted::new("a", script)];
    let outcome = search(&subjects, &singly([80]), STOP);
    assert_eq!(outcome.failure().unwrap().0, "the checker broke");
    assert_eq!((&*outcome.findings[0].boards, outcome.findings[0].cut_short), (&[80][..], true));
    assert_eq!(subjects[1].runs_to(Purpose::Shrink(Crash)), [40]);

    let is_interrupted = AtomicBool::new(false);
    let subject = Scripted::with_request("a", |boards, request| {
        is_interrupted.fetch_or(boards == [20], Relaxed);
        if (request.is_cancelled)() {
            Ok(Reply::declined(None))
        } else {
            failing(boards, Crash, |_| true)
        }
    });
    let finding = reduced(subject, &[80], Plan { monitor: &is_interrupted, ..STOP });
    assert_eq!((finding.boards, finding.cut_short, finding.remarks.len()), (vec![80], true, 0));
}

#[test]
fn a_case_that_passes_alone_is_pointed_out() {
    // The case after a 7 goes wrong.
    let remarks = |kind, boards: &[usize], fails_alone| {
        let script = move |boards: &[usize], _| {
            failing(boards, kind, |board| board == 1 && (fails_alone || boards.contains(&7)))
        };
        reduced(Scripted::new("a", script), boards, Plan::simple(None)).remarks
    };
    let advice = |case| {
        format!(
            "Case {case} passes alone: look for a variable or an array that is not reset between \
             cases."
        )
    };
    assert_eq!(remarks(WrongAnswer, &[7, 1, 2], false), [advice(2)]);
    assert_eq!(remarks(Crash, &[7, 2, 1], false), [advice(3)]);
    assert!(remarks(Crash, &[7, 1], true).is_empty());
    assert!(remarks(WrongAnswer, &[1, 7, 2], true).is_empty());
    assert!(remarks(Crash, &[7, 1, 2], true).is_empty());
    assert!(remarks(Timeout, &[7, 1], false).is_empty());
}

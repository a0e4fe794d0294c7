//! What the search loop reports, whom it goes on asking, and when it ends.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use super::{
    GO_ON, STOP, Scripted, UNCHECKABLE, failing, found, right, search, singly, try_search,
};
use crate::engine::campaign::{AfterFinding, Plan};
use crate::engine::clock::Clock;
use crate::engine::subject::FaultKind::{Crash, Format, Timeout, WrongAnswer};
use crate::engine::subject::{CannotTest, Purpose, Reply};

const LONG: Duration = Duration::from_secs(86_400);

fn reference() -> Scripted<'static> {
    Scripted::right("reference")
}

/// A reference that declines some boards.
fn choosy(is_valid: impl Fn(usize, Purpose) -> bool + Send + Sync + 'static) -> Scripted<'static> {
    Scripted::new("reference", move |boards, purpose| match is_valid(boards[0], purpose) {
        true => right(boards),
        false => Ok(Reply::declined(Some(format!("not {}", boards[0])))),
    })
}

#[test]
fn a_pass_counts_every_board_and_keeps_the_first_of_the_slowest() {
    let declining =
        |boards: &[usize], _| if boards == [4] { right(boards) } else { Ok(Reply::declined(None)) };
    let subjects = [reference(), Scripted::right("a"), Scripted::new("b", declining)];
    for (threads, batch) in [(1, 1), (1, 2), (3, 4)] {
        let outcome = search(&subjects, &singly([1, 9, 4, 9, 2]), Plan { threads, batch, ..STOP });
        assert_eq!((outcome.inputs, outcome.findings.len()), (5, 0));
        let tried = outcome.coverage.to_string();
        assert_eq!(
            tried.split_whitespace().collect::<Vec<_>>().join(" "),
            "shapes given (5) classes odd (3), over two (3)"
        );
        let [_, a, b] = &outcome.records[..] else { panic!("a record each") };
        assert_eq!([(a.runs, a.peak_bytes), (b.runs, b.peak_bytes)], [(5, 9), (1, 4)]);
        assert_eq!(a.slowest.as_ref().map(|(_, input)| input.number), Some(1));
    }
}

#[test]
fn it_stops_at_the_first_finding_or_reports_each_fault_once() {
    let subjects =
        || [reference(), Scripted::failing("a", WrongAnswer, 5), Scripted::failing("b", Crash, 7)];
    let source = singly([3, 9, 20, 4]);
    let stopped = subjects();
    let outcome = search(&stopped, &source, Plan { batch: 4, ..STOP });
    assert_eq!(found(&outcome), [(1, WrongAnswer, &[5][..])]);
    assert_eq!(stopped[1].runs_to(Purpose::Search), [3, 9]);
    assert_eq!(search(&subjects(), &source, STOP).inputs, 2);

    let outcome = search(&subjects(), &singly([3, 6]), GO_ON);
    assert_eq!(
        outcome.records[1..]
            .iter()
            .map(|record| record.slowest.as_ref().unwrap().1.boards[0])
            .collect::<Vec<_>>(),
        [3, 6]
    );

    let outcome = search(&subjects(), &source, GO_ON);
    assert_eq!(found(&outcome), [(1, WrongAnswer, &[5][..]), (2, Crash, &[7])]);
    assert_eq!(outcome.records[1].slowest.as_ref().unwrap().1.boards, [4]);
}

#[test]
fn it_looks_briefly_once_every_program_has_a_finding() {
    let plan = Plan { after_finding: AfterFinding::LookBriefly, ..STOP };
    let inputs = |other: Scripted| {
        let subjects = [reference(), Scripted::failing("a", WrongAnswer, 5), other];
        search(&subjects, &singly(1..=1100), plan).inputs
    };
    assert_eq!(
        [Scripted::right("a").second_build(), Scripted::right("b")].map(inputs),
        [1005, 1100]
    );
    let alone = [reference(), Scripted::failing("a", WrongAnswer, 5)];
    assert_eq!(search(&alone, &singly(1..=1100), plan).inputs, 1005);
}

#[test]
fn a_limit_retires_every_build_of_that_program_and_no_other() {
    let subjects = [
        reference(),
        Scripted::failing("a", Timeout, 3),
        Scripted::right("a").second_build(),
        Scripted::right("b"),
    ];
    let outcome = search(&subjects, &singly(1..=6), GO_ON);
    assert_eq!(found(&outcome), [(1, Timeout, &[3][..])]);
    assert_eq!(
        subjects.each_ref().map(|subject| subject.runs_to(Purpose::Search).len()),
        [6, 3, 3, 6]
    );
    assert_eq!(search(&subjects[..3], &singly(1..=6), GO_ON).inputs, 3);
}

#[test]
fn a_subject_that_cannot_be_run_does_not_stop_the_others() {
    let breaks = |boards: &[usize], _| {
        if boards[0] < 3 { right(boards) } else { Err(CannotTest("gone".into())) }
    };
    let subjects = [
        reference(),
        Scripted::new("a", breaks),
        Scripted::failing("a", Crash, 3).second_build(),
        Scripted::right("b"),
    ];
    let outcome = search(&subjects, &singly(1..=6), GO_ON);
    assert_eq!(outcome.records[1].error.as_ref().unwrap().0, "gone");
    assert_eq!(outcome.records.iter().map(|record| record.runs).collect::<Vec<_>>(), [0, 2, 2, 6]);
    assert_eq!(found(&outcome), []);
}

#[test]
fn a_broken_reference_or_checker_ends_the_search() {
    let error = |subjects: &[Scripted]| {
        try_search(subjects, &singly(1..=6), GO_ON).err().map(|error| error.0)
    };
    let broken = Scripted::new("reference", |_, _| Err(CannotTest("gone".into())));
    assert_eq!(error(&[broken, Scripted::right("a")]).unwrap(), "gone");
    let odd =
        Scripted::new("a", |_, _| Ok(Reply { answers: Some(vec![UNCHECKABLE]), ..right(&[])? }));
    assert_eq!(error(&[reference(), odd]).unwrap(), "the checker broke");
    // The reference's own answer is not put to the checker.
    let odd = Scripted::new("reference", |_, _| {
        Ok(Reply { answers: Some(vec![UNCHECKABLE]), ..right(&[])? })
    });
    assert_eq!(error(&[odd, Scripted::new("a", |_, _| right(&[]))]), None);
}

#[test]
fn no_one_is_asked_about_an_input_that_the_reference_declines() {
    let subjects = [choosy(|board, _| board % 2 == 0), Scripted::right("a")];
    let outcome = search(&subjects, &singly(1..=500), GO_ON);
    assert_eq!((outcome.inputs, outcome.coverage.boards), (250, 250));
    assert_eq!((outcome.invalid.count, outcome.invalid.first_reason), (250, Some("not 1".into())));
    assert_eq!(subjects[1].runs_to(Purpose::Search)[..2], [2, 4]);
}

#[test]
fn it_gives_up_if_over_nine_inputs_in_ten_are_invalid() {
    let with = |is_valid: fn(usize, Purpose) -> bool| {
        let outcome = search(&[choosy(is_valid), Scripted::right("a")], &singly(0..500), GO_ON);
        (outcome.invalid.count, outcome.is_mostly_invalid())
    };
    assert_eq!(with(|board, _| board % 20 == 0), (200, true));
    assert_eq!(with(|board, _| board % 10 == 0), (450, false));
}

#[test]
fn the_reference_looks_harder_before_anyone_is_blamed() {
    let reference = choosy(|board, purpose| board != 5 || purpose != Purpose::Confirm);
    let wrong = Scripted::new("a", |boards, _| failing(boards, WrongAnswer, |board| board == 5));
    let subjects = [reference.with_shortcuts(), wrong];
    let outcome = search(&subjects, &singly(1..=6), GO_ON);
    assert_eq!((found(&outcome), outcome.invalid.count), (vec![], 1));
    assert_eq!(subjects[0].runs_to(Purpose::Confirm), [5]);
}

#[test]
fn passes_by_a_shortcut_are_audited_now_and_then() {
    let subjects = [reference(), Scripted::right("warm").with_shortcuts(), Scripted::right("cold")];
    let outcome = search(&subjects, &singly(0..2300), GO_ON);
    assert_eq!(subjects[1].runs_to(Purpose::Confirm), [0, 3, 12, 199, 2199]);
    assert!(
        subjects[2].runs_to(Purpose::Confirm).is_empty()
            && !outcome.records[1].has_dropped_shortcuts
    );

    // Neither a failure nor a retired subject needs it.
    let subjects =
        [reference(), Scripted::failing("a", Timeout, 0).with_shortcuts(), Scripted::right("b")];
    search(&subjects, &singly(1..=20), Plan { shrinking: None, ..GO_ON });
    assert_eq!(subjects[1].runs_to(Purpose::Confirm), [1]);
}

#[test]
fn a_shortcut_that_misleads_either_way_is_dropped() {
    for (is_wrong_when_exact, findings) in [(true, 1), (false, 0)] {
        let script = move |boards: &[usize], purpose| {
            let is_wrong = (purpose == Purpose::Confirm) == is_wrong_when_exact;
            failing(boards, WrongAnswer, |board| is_wrong && board >= 3)
        };
        let subjects = [reference(), Scripted::new("a", script).with_shortcuts()];
        let outcome = search(&subjects, &singly(1..=6), GO_ON);
        assert_eq!((outcome.findings.len(), outcome.inputs), (findings, 6));
        assert!(outcome.records[1].has_dropped_shortcuts);
    }
}

#[test]
fn a_fault_that_does_not_come_again_is_reported_as_such_unless_it_is_a_timeout() {
    let once = |kind| {
        let script = move |boards: &[usize], purpose| {
            failing(boards, kind, |board| board == 4 && purpose == Purpose::Search)
        };
        search(&[reference(), Scripted::new("a", script)], &singly(1..=6), GO_ON)
    };
    let crash = once(Crash);
    let timeout = once(Timeout);
    assert_eq!(found(&crash), [(1, Crash, &[4][..])]);
    let remark = "The failure did not happen again on this input, so the result varies from run to \
                  run. Look for random numbers, the order of a hash set, a variable that is never \
                  set, or a run that comes close to a limit.";
    assert_eq!(crash.findings[0].remarks, [remark]);
    assert_eq!((found(&timeout), timeout.records[1].transient_timeouts), (vec![], 1));
}

#[test]
fn wrong_values_in_a_wrong_format_are_one_finding() {
    let with = |wrong_from, kind, malformed_from| {
        let script = move |boards: &[usize], _| {
            let fault = (boards[0] >= malformed_from).then_some(kind);
            Ok(Reply { fault, ..failing(boards, WrongAnswer, |board| board >= wrong_from)? })
        };
        search(&[reference(), Scripted::new("a", script)], &singly([9]), GO_ON).findings
    };
    assert_eq!(with(2, Format, 2)[0].remarks, ["Its output is also not in the judge's format."]);
    let counts = [with(2, Format, 2), with(2, Format, 3), with(2, Crash, 2)].map(|all| all.len());
    assert_eq!(counts, [1, 2, 2]);
}

#[test]
fn the_first_inputs_run_whatever_the_time() {
    let inputs = |time, least_batches| {
        let plan = Plan { time: Some(time), least_batches, ..STOP };
        search(&[reference(), Scripted::right("a")], &singly(1..=6), plan).inputs
    };
    assert_eq!([inputs(Duration::ZERO, 1), inputs(Duration::ZERO, 3), inputs(LONG, 1)], [1, 3, 6]);
}

#[test]
fn an_interrupt_keeps_the_findings_and_drops_the_run_that_it_cut() {
    let is_interrupted = AtomicBool::new(false);
    let script = |boards: &[usize], _| {
        is_interrupted.fetch_or(boards == [9], Relaxed);
        failing(boards, if boards == [9] { Crash } else { WrongAnswer }, |board| board >= 2)
    };
    let subjects = [reference(), Scripted::new("a", script)];
    let outcome =
        search(&subjects, &singly([1, 3, 9, 10]), Plan { monitor: &is_interrupted, ..GO_ON });
    assert_eq!((found(&outcome), outcome.inputs), (vec![(1, WrongAnswer, &[2][..])], 2));
    search(&subjects, &singly([77]), Plan { monitor: &is_interrupted, ..GO_ON });
    assert_eq!(subjects[1].runs_to(Purpose::Search), [1, 3, 9]);
}

#[test]
fn a_finding_calls_off_the_runs_on_other_threads() {
    let started = AtomicUsize::new(0);
    let called_off = AtomicBool::new(false);
    let subject = Scripted::with_request("a", |boards, request| {
        started.fetch_add(1, Relaxed);
        let is_done =
            || if boards == [1] { started.load(Relaxed) > 1 } else { (request.is_cancelled)() };
        let is_in_time = (0..5000).any(|_| {
            sleep(Duration::from_millis(1));
            is_done()
        });
        called_off.fetch_or(boards == [2] && is_in_time, Relaxed);
        failing(boards, Crash, |_| true)
    });
    search(&[reference(), subject], &singly(1..=2), Plan { threads: 2, ..STOP });
    assert!(called_off.into_inner());
}

#[test]
fn the_clock_stands_still_in_a_pause_and_keeps_the_earliest_end() {
    let budget = Duration::from_millis(5);
    let clock = Clock::start(Some(budget));
    clock.paused(|| {
        let had_time = clock.has_time();
        sleep(budget);
        assert_eq!(clock.has_time(), had_time);
    });
    sleep(budget);
    assert!(!clock.has_time() && !clock.has_ended());

    let clock = Clock::start(None);
    clock.end_within(5, LONG);
    clock.end_within(9, LONG);
    assert!(clock.has_time() && !clock.is_past(4) && clock.is_past(5));
    clock.end_within(9, Duration::ZERO);
    assert!(!clock.has_time() && clock.is_past(0));
}

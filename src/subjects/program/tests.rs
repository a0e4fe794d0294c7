//! The judging of programs: on runs that are made up, and on shell scripts.

use std::fs;
use std::time::Duration;

use super::limits::Limits;
use super::process::ending::{Cause, Ending, Run};
use super::recipe::Recipe;
use super::runtime_report::RuntimeReport;
use super::verdict::{SANITIZER_STATUS, explanation, fault, found_undefined_behaviour};
use crate::engine::subject::Cost;
use crate::engine::subject::FaultKind::{self, *};

const LATE: Ending = Ending::OutOfTime(Duration::from_secs(2));

fn killed(cause: Cause) -> Ending {
    Ending::Killed { cause, code: 6 }
}

fn run(ending: Ending, stderr: &str) -> Run {
    Run { ending, stdout: Vec::new(), stderr: stderr.into(), cost: Cost::default() }
}

#[test]
fn a_verdict_goes_by_the_ending_then_the_runtimes_report_then_its_last_words() {
    let words = "Traceback\r\nMemoryError\r\n";
    let failed = Ending::Exited(1);
    for (ending, death, stderr, writes_runtime_report, expected) in [
        (Ending::Exited(0), Some(Crash), words, false, None),
        (LATE, Some(Crash), words, false, Some(Timeout)),
        (Ending::OverMemory, Some(Crash), "", false, Some(MemoryLimit)),
        (Ending::OverOutput, None, "", false, Some(OutputLimit)),
        (killed(Cause::StackOverflow), Some(Crash), "", false, Some(StackOverflow)),
        (failed, Some(StackOverflow), words, false, Some(StackOverflow)),
        (failed, None, words, false, Some(MemoryLimit)),
        (failed, None, "fatal runtime error: stack overflow", false, Some(StackOverflow)),
        (failed, None, words, true, Some(Crash)),
        (failed, None, "  raise MemoryError", false, Some(Crash)),
        (Ending::Exited(101), None, words, false, Some(Crash)),
    ] {
        let recipe = Recipe { writes_runtime_report, ..Recipe::default() };
        let verdict = fault(&run(ending, stderr), death, &recipe, &Limits::DEFAULT);
        assert_eq!(verdict, expected, "{ending:?} {stderr}");
    }
}

#[test]
fn a_jvm_that_is_late_with_a_full_heap_is_out_of_memory() {
    let verdict = |is_on_jvm, limit: u64, peak_bytes| {
        let run = Run { cost: Cost { peak_bytes, ..Cost::default() }, ..run(LATE, "") };
        let limits = Limits { memory_bytes: limit << 20, ..Limits::DEFAULT };
        fault(&run, None, &Recipe { is_on_jvm, ..Recipe::default() }, &limits).unwrap()
    };
    assert_eq!(verdict(true, 1000, (900 << 20) + 1), MemoryLimit);
    assert_eq!(verdict(true, 1000, 900 << 20), Timeout);
    assert_eq!(verdict(false, 1000, 999 << 20), Timeout);
    // The JVM itself takes much of a small limit.
    assert_eq!(verdict(true, 64, 200 << 20), Timeout);
}

#[test]
fn a_sanitizer_objects_by_its_status_and_its_report_together() {
    let stopped = Ending::Exited(SANITIZER_STATUS);
    let aborted = killed(Cause::Abort);
    for (ending, stderr, objects) in [
        (stopped, "a.c:3: runtime error: signed integer overflow", true),
        (stopped, "==1==ERROR: AddressSanitizer: heap-buffer-overflow", true),
        (stopped, "==1==ERROR: AddressSanitizer: stack-overflow", false),
        (stopped, "", false),
        (Ending::Exited(1), "runtime error: of my own", false),
        (aborted, "Assertion '__n < this->size()' failed.", true),
        (aborted, "libc++ Hardening assertion", true),
        (aborted, "Assertion `mine' failed.", false),
    ] {
        assert_eq!(found_undefined_behaviour(&run(ending, stderr)), objects, "{stderr}");
    }
}

#[test]
fn an_explanation_names_the_limit_or_the_ending() {
    let explained = |kind: FaultKind, ending| explanation(kind, ending, &Limits::DEFAULT);
    for (kind, ending, words) in [
        (UndefinedBehaviour, Ending::Exited(86), "A sanitizer stopped it"),
        (StackOverflow, Ending::Exited(1), "--stack-limit"),
        (MemoryLimit, LATE, "over 512 MB"),
        (Timeout, LATE, "after 2s"),
        (OutputLimit, Ending::OverOutput, "over 1 MB"),
        (Crash, killed(Cause::Other), "killed by "),
        (Crash, killed(Cause::Abort), "killed by "),
        (Crash, killed(Cause::Abort), "a failed `assert`"),
        (Crash, killed(Cause::BadAddress), "an index out of bounds"),
        (Crash, Ending::Exited(3), "status 3"),
    ] {
        assert!(explained(kind, ending).unwrap().contains(words), "{words}");
    }
    assert_eq!(explained(Crash, Ending::Exited(0)), None);
}

#[test]
fn a_runtimes_report_is_read_once_and_its_first_death_counts() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "reads 3 a b.txt\nwrites 4 c.txt\nunknown\nmemory-limit\ncrash\nmissing numpy\n";
    fs::write(folder.path().join("gridfuzz.report"), lines).unwrap();
    let report = RuntimeReport::take_from(folder.path());
    assert_eq!((report.death, report.missing_module), (Some(MemoryLimit), Some("numpy".into())));
    assert!(report.input_notes[0].starts_with("line 3: reads the test input instead of a b.txt;"));
    assert!(report.notes[0].starts_with("line 4: writes a temporary file instead of c.txt."));
    assert_eq!(RuntimeReport::take_from(folder.path()).death, None);
}

#[cfg(unix)]
mod scripts {
    use std::sync::Arc;

    use super::*;
    use crate::engine::input::Input;
    use crate::engine::subject::{Purpose, Reply, Request, Subject};
    use crate::engine::tests::TOY;
    use crate::format::error::ReadError;
    use crate::format::input::{InputFormat, Receiver};
    use crate::format::lines::Lines;
    use crate::subjects::program::recipe::{Words, words};
    use crate::subjects::program::runner::Runner;
    use crate::subjects::program::subject::{Parsed, Program, Protocol, Role};

    /// A number goes in, and a number and a line end must come out.
    struct Numbers;

    impl InputFormat<usize> for Numbers {
        fn read(&self, _: &mut Lines, _: Receiver<usize>) -> Result<(), ReadError> {
            unreachable!("a program's input is only written")
        }

        fn write(&self, boards: &[usize]) -> String {
            format!("{}\n", boards[0])
        }
    }

    fn program(runner: &Arc<Runner>, role: Role) -> Program<usize, u64> {
        let parse = |output: &str, _| Parsed {
            answers: output.split_whitespace().map(|word| word.parse().ok()).collect(),
            format_error: (!output.ends_with('\n')).then_some("no line end"),
        };
        let protocol =
            Protocol { problem: Arc::new(TOY), format: Arc::new(Numbers), parse: Arc::new(parse) };
        Program::new(runner, &Arc::new(protocol), role)
    }

    fn shell(script: &str) -> Words {
        words(["sh", "-c", script])
    }

    fn runner(script: &str) -> Runner {
        Runner::of_command(shell(script), Limits::DEFAULT).unwrap()
    }

    fn ask(program: &Program<usize, u64>, number: u64, purpose: Purpose) -> Reply<u64> {
        program.run(&Input { number, ..Input::of_one(7, "") }, Request::to(purpose)).unwrap()
    }

    fn reply(script: &str, role: Role) -> Reply<u64> {
        ask(&program(&runner(script).into(), role), 0, Purpose::Search)
    }

    #[test]
    fn a_reply_has_the_answers_the_cost_and_what_was_printed() {
        let reply = reply("cat; echo thinking >&2", Role::Plain);
        assert_eq!((reply.answers, reply.fault, reply.explanation), (Some(vec![7]), None, None));
        let printed = reply.printed.unwrap();
        assert_eq!((&*printed.output, &*printed.errors), ("7\n", "thinking\n"));
        assert!(reply.cost.time > Duration::ZERO);
    }

    #[test]
    fn faults_are_told_apart() {
        for (script, kind, words) in [
            ("printf 7", Some(Format), "no line end"),
            ("cat; exit 3", Some(Crash), "status 3"),
            ("kill -SEGV $$", Some(Crash), "SIGSEGV"),
            ("exit 139", Some(Crash), "status 139"),
            // A thread died, which matters only if the answer is lost.
            ("echo MemoryError >&2", Some(MemoryLimit), ""),
            ("echo MemoryError >&2; echo half", Some(MemoryLimit), ""),
            ("echo MemoryError >&2; cat", None, ""),
        ] {
            let reply = reply(script, Role::Plain);
            assert_eq!(reply.fault, kind, "{script}");
            assert!(reply.explanation.unwrap_or_default().contains(words), "{script}");
        }
    }

    #[test]
    #[cfg_attr(target_os = "macos", ignore = "macOS caps the stack, and may refuse to change it")]
    fn a_fault_that_a_larger_stack_avoids_is_an_overflow() {
        for (death, kind, words) in [
            ("kill -SEGV $$", StackOverflow, "--stack-limit"),
            ("exit 139", StackOverflow, "--stack-limit"),
            ("kill -ABRT $$", Crash, "SIGABRT"),
        ] {
            // The shell's unit for the stack is the kilobyte.
            let reply = reply(&format!("[ $(ulimit -s) -gt 99999 ] || {death}"), Role::Plain);
            assert_eq!(reply.fault, Some(kind), "{death}");
            assert!(reply.explanation.unwrap().contains(words), "{death}");
        }
        assert_eq!(reply("ulimit -s", Role::WithStack(1 << 20)).answers, Some(vec![1024]));
    }

    #[test]
    fn a_timeout_is_shrunk_with_an_eighth_of_the_limit() {
        for (limit, patience) in [(2400, "300ms"), (400, "250ms"), (20, "20ms")] {
            let mut runner = runner("exec sleep 9");
            runner.limits.time = Some(Duration::from_millis(limit));
            let reply = ask(&program(&runner.into(), Role::Plain), 0, Purpose::Shrink(Timeout));
            assert!(reply.explanation.unwrap().contains(&format!("after {patience} ")));
        }
    }

    #[test]
    fn only_a_plain_search_runs_warm_and_is_observed() {
        let host = r"while printf '1\n\0gridfuzz-end\0\0' && read -r _; do :; done";
        let runner = Arc::new(runner("echo 2").with_warm_host(shell(host)));
        let plain = program(&runner, Role::Plain);
        let answer = |purpose| ask(&plain, 5, purpose).answers.unwrap()[0];
        assert_eq!([answer(Purpose::Search), answer(Purpose::Confirm)], [1, 2]);
        assert!(plain.takes_shortcuts());
        assert_eq!(plain.transcript.get(&[7usize]).unwrap().output, "1\n");

        plain.drop_shortcuts();
        assert!(!plain.takes_shortcuts() && plain.transcript.get(&[7usize]).is_none());
        assert_eq!((answer(Purpose::Search), plain.name()), (2, "the command"));
    }

    #[test]
    fn the_sanitized_build_sees_a_share_of_the_inputs_and_only_objects() {
        let sanitized = |script| {
            let mut runner = runner("cat");
            runner.recipe.sanitized = Some(shell(script));
            program(&runner.into(), Role::Sanitized)
        };
        let program = sanitized("echo 1");
        let asked =
            [127, 128, 129, 136].map(|number| ask(&program, number, Purpose::Search).answers);
        assert_eq!(asked, [Some(vec![]), Some(vec![]), None, Some(vec![])]);

        let program = sanitized("echo 1; echo runtime error: $UBSAN_OPTIONS >&2; exit 86");
        for (purpose, output, with_line_numbers) in
            [(Purpose::Confirm, "7\n", 1), (Purpose::Shrink(Crash), "", 0)]
        {
            let reply = ask(&program, 129, purpose);
            let printed = reply.printed.unwrap();
            assert_eq!((reply.fault, &*printed.output), (Some(UndefinedBehaviour), output));
            assert!(printed.errors.ends_with(&format!("symbolize={with_line_numbers}\n")));
        }
    }
}

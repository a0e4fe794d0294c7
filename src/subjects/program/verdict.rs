//! Decides what kind of fault ended a run, such as a timeout or a stack overflow, and words it for
//! the user. Whether the answers are right is decided elsewhere, by the engine.
//!
//! The evidence is, in order: how the process ended, the report that our code in `support/` writes
//! from inside the program, and what the language's runtime printed on standard error.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::limits::{Limits, megabytes};
use super::process::ending::{Cause, Ending, Run};
use super::process::system::name_of_killer;
use super::recipe::Recipe;
use crate::engine::subject::FaultKind;

/// The exit status with which the sanitizers stop a program.
pub(super) const SANITIZER_STATUS: i32 = 86;

/// The lines that runtimes print when they run out of stack or memory. They are for Rust, Go and
/// commands given after `--`, which write no report. Only whole lines match, so that a line of
/// source that a traceback quotes, which is indented, does not.
static FATAL_MESSAGES: LazyLock<[(Regex, FaultKind); 2]> = LazyLock::new(|| {
    let lines = |lines: &[&str]| {
        Regex::new(&format!(r"(?mR)^({})$", lines.join("|"))).expect("they are our own")
    };
    let stack = [
        r#"Exception in thread ".*" java\.lang\.StackOverflowError"#,
        r"RecursionError: maximum recursion depth exceeded.*",
        r"RangeError: Maximum call stack size exceeded",
        r"fatal (runtime )?error: stack overflow(, aborting)?",
        r"\S+: stack level too deep \(SystemStackError\)",
    ];
    let memory = [
        r#"Exception in thread ".*" java\.lang\.OutOfMemoryError.*"#,
        r"MemoryError",
        r"terminate called after throwing an instance of 'std::bad_alloc'",
        r"memory allocation of \d+ bytes failed",
        r"fatal error: (runtime: )?out of memory",
    ];
    [(lines(&stack), FaultKind::StackOverflow), (lines(&memory), FaultKind::MemoryLimit)]
});
/// The exit status of a Rust panic. The program chooses a panic's message, so that message is not
/// searched for [`FATAL_MESSAGES`].
pub(super) const PANIC_STATUS: i32 = 101;

/// The fault that ended a run, or `None` if it exited with status 0. `death` is what killed one of
/// the program's threads, according to the report.
pub(super) fn fault(
    run: &Run,
    death: Option<FaultKind>,
    recipe: &Recipe,
    limits: &Limits,
) -> Option<FaultKind> {
    Some(match run.ending {
        _ if run.ended_well() => return None,
        // With its heap all but full, the JVM collects garbage for a long while before it gives up.
        // So a timeout above 90% of the memory limit, or of 256 MB if that is more, counts as memory.
        Ending::OutOfTime(_)
            if recipe.is_on_jvm
                && run.cost.peak_bytes > limits.memory_bytes.max(256 << 20) / 10 * 9 =>
        {
            FaultKind::MemoryLimit
        }
        Ending::OutOfTime(_) => FaultKind::Timeout,
        Ending::OverMemory => FaultKind::MemoryLimit,
        Ending::OverOutput => FaultKind::OutputLimit,
        Ending::Killed { cause: Cause::StackOverflow, .. } => FaultKind::StackOverflow,
        Ending::Exited(PANIC_STATUS) => death.unwrap_or(FaultKind::Crash),
        _ => death.or_else(|| fault_on_stderr(run, recipe)).unwrap_or(FaultKind::Crash),
    })
}

/// The fault that the runtime named on standard error, for a program that writes no report.
pub(super) fn fault_on_stderr(run: &Run, recipe: &Recipe) -> Option<FaultKind> {
    if recipe.writes_runtime_report {
        return None;
    }
    FATAL_MESSAGES.iter().find(|(lines, _)| lines.is_match(&run.stderr)).map(|&(_, kind)| kind)
}

/// Whether a sanitized run found undefined behaviour. Running out of stack or memory does not
/// count, since the sanitizers use more of both. The plain build reports those.
pub(super) fn found_undefined_behaviour(run: &Run) -> bool {
    let says = |words: &str| memchr::memmem::find(&run.stderr, words.as_bytes()).is_some();
    let resources =
        ["Sanitizer: stack-overflow", "allocation-size", "out of memory", "failed to allocate"];
    match run.ending {
        Ending::Exited(SANITIZER_STATUS) => {
            (says("runtime error: ") || says("ERROR: AddressSanitizer: "))
                && !resources.into_iter().any(says)
        }
        // A failed check in the C++ library traps or aborts, depending on the library and its version.
        Ending::Killed { cause: Cause::Trap, .. } => true,
        ending => ending.is_abort() && (says("Assertion '") || says("libc++ Hardening")),
    }
}

/// A sentence for the user on why the run failed.
pub(super) fn explanation(kind: FaultKind, ending: Ending, limits: &Limits) -> Option<String> {
    Some(match (kind, ending) {
        (FaultKind::UndefinedBehaviour, _) => {
            "A sanitizer stopped it for a mistake such as an index out of bounds or an integer \
             overflow. Without that check, it may pass by luck."
                .into()
        }
        (FaultKind::StackOverflow, _) => {
            "It ran out of stack, by deep recursion or a large local array (see --stack-limit). \
             Python also has a recursion limit, which `sys.setrecursionlimit` raises."
                .into()
        }
        (FaultKind::MemoryLimit, _) => {
            format!("It needed over {} MB (see --memory-limit).", megabytes(limits.memory_bytes))
        }
        (_, Ending::OutOfTime(limit)) => {
            format!("It was stopped after {limit:?} (see --time-limit).")
        }
        (FaultKind::OutputLimit, _) => {
            format!(
                "It printed over {} MB (see --output-limit).",
                megabytes(limits.output_bytes as u64)
            )
        }
        (_, Ending::Killed { code, cause }) => {
            let hint = match cause {
                Cause::BadAddress => " The usual cause is an index out of bounds.",
                Cause::Abort => " The usual cause is a failed `assert` or an uncaught exception.",
                _ => "",
            };
            format!("It was killed by {}.{hint}", name_of_killer(code))
        }
        (_, Ending::Exited(status)) if status != 0 => {
            format!("It exited with status {status}, and only 0 is a success.")
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trap_in_a_sanitized_build_is_undefined_behaviour_without_any_report() {
        for (cause, objects) in [(Cause::Trap, true), (Cause::Other, false)] {
            let ending = Ending::Killed { cause, code: 4 };
            let run =
                Run { ending, stdout: Vec::new(), stderr: Vec::new(), cost: Default::default() };
            assert_eq!(found_undefined_behaviour(&run), objects);
        }
    }
}

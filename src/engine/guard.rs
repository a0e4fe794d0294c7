//! Safe ways to call Rust code that the user wrote, such as a solver, a rule or a property.
//!
//! `guarded` turns a panic into an error message. `watched` passes a call of anything but a solver
//! through this thread's *watchdog*, if it has one, so that a hang or an abort can be blamed on the
//! right code. `subjects/function/supervise.rs` installs the watchdog.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// A wrapper for calls to the user's code. It gets the code's name, the board that the code is
/// given, and a closure that makes the call. It must run that closure.
pub(crate) type Watchdog = Box<dyn Fn(&str, &dyn Any, &mut dyn FnMut())>;

thread_local! {
    /// Whether this thread is inside `guarded`.
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// The panic hook leaves its message here for `guarded`.
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
    static WATCHDOG: RefCell<Option<Watchdog>> = const { RefCell::new(None) };
}

/// Runs `work`. If it panics, the error has the form `panicked at FILE:LINE:COLUMN: MESSAGE`.
///
/// This installs a panic hook that prints nothing for a guarded panic, and passes any other to the
/// previous hook. Shrinking provokes the same panic hundreds of times, and libFuzzer's hook would
/// abort on the first.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                return earlier(info);
            }
            let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
            let message = info.payload_as_str().unwrap_or("no message");
            MESSAGE.set(Some(format!("panicked{place}: {message}")));
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.map_err(|_| MESSAGE.take().unwrap_or_else(|| "panicked".into()))
}

/// Hashes the source location in an error from [`guarded`], to tell one panic from another. The
/// message after the location is left out, since it may depend on the input.
pub(crate) fn site_of(message: &str) -> u64 {
    let place = message.split_once(": ").map_or(message, |(place, _)| place);
    BuildHasherDefault::<DefaultHasher>::default().hash_one(place)
}

/// From now on, this thread's [`watched`] calls go through the watchdog.
pub(crate) fn set_watchdog(watchdog: Watchdog) {
    WATCHDOG.set(Some(watchdog));
}

/// Calls user code other than a solver, such as a rule, so that a hang or a crash in it can be
/// reported with its name and its board.
pub(crate) fn watched<T>(name: &str, board: &dyn Any, call: impl FnOnce() -> T) -> T {
    WATCHDOG.with_borrow(|watchdog| {
        let Some(watchdog) = watchdog else { return call() };
        let (mut call, mut result) = (Some(call), None);
        watchdog(name, board, &mut || result = call.take().map(|call| call()));
        result.expect("a watchdog makes the call")
    })
}

/// Calls a rule or a repair that the user wrote. If it panics, so does this, with its name and grid.
pub(crate) fn call_rule<G: Any + Debug, T>(name: &str, grid: &G, rule: impl FnOnce(&G) -> T) -> T {
    guarded(|| watched(name, grid, || rule(grid)))
        .unwrap_or_else(|panic| panic!("{name} {panic}\nIt got this grid:{grid:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_gives_its_place_and_message() {
        let message = guarded(|| panic!("off the board")).unwrap_err();
        assert!(message.contains("guard.rs") && message.ends_with(": off the board"), "{message}");
        assert_eq!(guarded(|| 7), Ok(7));
    }
}

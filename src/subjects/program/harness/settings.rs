//! Writes `function.json`, which tells the Python or JavaScript harness in `support/function/`
//! which of the user's functions to call, and how. [`Entry`] explains most of the fields.

use serde_json::json;

use super::entry::Entry;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::process::system::can_set_stack;

pub(in crate::subjects::program) fn write(build: &Build, entry: &Entry) -> Result<(), Error> {
    let settings = json!({
        "classes": entry.classes,
        "name": entry.name,
        "is_for_leetcode": entry.is_for_leetcode(),
        "works_in_place": entry.works_in_place,
        "has_python2_template": entry.has_python2_template,
        "has_driver": !entry.driver_calls.is_empty(),
        // If the system cannot give a process this stack, the JavaScript harness uses a thread.
        "thread_stack_bytes": build.limits.stack_bytes.filter(|&bytes| !can_set_stack(bytes)),
    });
    build.write("function.json", &settings.to_string())
}

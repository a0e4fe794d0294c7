//! Checks a JavaScript program's syntax, and gives the recipe for running it with Node.js.
//!
//! Node first loads our `support/prelude.cjs`, which redirects the files that the program opens. A
//! solution that is only a function is loaded and called by `support/function/function.cjs`.

use super::modules;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern, replaced};
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::harness::entry::Entry;
use crate::subjects::program::harness::settings;
use crate::subjects::program::process::system::can_set_stack;
use crate::subjects::program::recipe::{Recipe, words};

/// The part of the stack that is left to Node's own native code.
const NODE_STACK_BYTES: u64 = 256 << 10;

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    // The `node` on the path may be a version manager's script, which is slow to start.
    let node = build.run(&words(["node", "-p", "process.execPath"]))?;
    modules::copy(build)?;
    build.write("prelude.cjs", include_str!("../support/prelude.cjs"))?;
    let text =
        build.entry.as_ref().map_or(build.text.clone(), |entry| for_harness(&build.text, entry));
    let is_function = build.entry.is_some();
    // Node takes `.cjs` for CommonJS and `.mjs` for an ES module, whatever a `package.json` above
    // the scratch folder says. The first that parses is used.
    let mut check = |extension| {
        build.copy = format!("program.{extension}");
        build.write(&build.copy, &text)?;
        build.run(&words([node.trim(), "--check", &build.copy]))
    };
    // If neither parses, show the error for the likelier kind. As CommonJS, an ES module fails at
    // its first `import`, which would hide the real mistake. A function must be CommonJS.
    let has_imports = || pattern(r"(?m)^\s*(import|export)[\s{*]").is_match(&text);
    check("cjs").or_else(|error| match is_function {
        true => Err(error),
        false => check("mjs").map_err(|as_module| if has_imports() { as_module } else { error }),
    })?;
    let mut command = words([node.trim(), "--require=../prelude.cjs"]);
    if let Some(bytes) = build.limits.stack_bytes.filter(|&bytes| can_set_stack(bytes)) {
        // Node has its own stack limit, in kilobytes. It must be reached before the system's, so
        // that an overflow throws an error and is not a segmentation fault.
        let kilobytes = bytes.saturating_sub(NODE_STACK_BYTES).max(bytes / 2) >> 10;
        command.push(format!("--stack-size={kilobytes}").into());
    }
    if let Some(entry) = &build.entry {
        build.write("function.cjs", include_str!("../support/function/function.cjs"))?;
        settings::write(build, entry)?;
        command.push("../function.cjs".into());
    } else {
        command.push(format!("../{}", build.copy).into());
    }
    // Only a function can run warm, in one process for many inputs. It must not use Node's modules
    // or the built-in prototypes, which would keep their state from one run to the next.
    let shared_state =
        pattern(r"\b(require|process|(Array|Object|String|Number|Map|Set)\.prototype)\b");
    let is_self_contained = !shared_state.is_match(&Source::new(&text, Syntax::JavaScript).code);
    let warm_host =
        (is_function && is_self_contained).then(|| [&command[..], &["warm".into()]].concat());
    Ok(Recipe {
        command,
        warm_host,
        environment: vec![
            ("GRIDFUZZ_TOOL", build.is_tool.then(|| "1".into())),
            ("NODE_OPTIONS", None),
        ],
        sets_own_stack: is_function,
        writes_runtime_report: true,
        may_open_files: true,
        ..Recipe::default()
    })
}

/// Prepares a function's source for the harness: removes `export`, and disables the file's own test
/// calls, which could change a global and so the answer. `solution(x)` becomes
/// `solution.skipped?.(x)`, which calls nothing because there is no such property.
fn for_harness(text: &str, entry: &Entry) -> String {
    let code = Source::new(text, Syntax::JavaScript).code;
    let export = pattern(r"(?m)^export(\s+default)?\b");
    let mut edits: Vec<_> =
        export.find_iter(&code).map(|found| (found.range(), ";".into())).collect();
    edits.extend(entry.driver_calls.iter().map(|&end| (end..end, ".skipped?.".into())));
    edits.sort_by_key(|(range, _)| range.start);
    replaced(text, edits)
}

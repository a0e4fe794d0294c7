//! JavaScript, under Node.js. The source is not rewritten: a prelude redirects files as they are opened.

use super::modules;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::process::system::can_set_stack;
use crate::subjects::program::recipe::{Recipe, words};

/// The part of the stack that is left to Node's own native code.
const NODE_STACK_BYTES: u64 = 256 << 10;

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let node = build.run(&words(["node", "-p", "process.execPath"]))?;
    modules::copy(build)?;
    build.write("prelude.cjs", include_str!("../support/prelude.cjs"))?;
    // Node takes `.cjs` for CommonJS and `.mjs` for an ES module, whatever a `package.json` above
    // the scratch folder says. The first that parses is used.
    let mut check = |extension| {
        build.copy = format!("program.{extension}");
        build.write(&build.copy, &build.text)?;
        build.run(&words([node.trim(), "--check", &build.copy]))
    };
    check("cjs").or_else(|error| check("mjs").or(Err(error)))?;
    let mut command = words([node.trim(), "--require=../prelude.cjs"]);
    if let Some(bytes) = build.limits.stack_bytes.filter(|&bytes| can_set_stack(bytes)) {
        // Node keeps a limit of its own, in kilobytes. It must be reached before the system's is.
        let kilobytes = bytes.saturating_sub(NODE_STACK_BYTES).max(bytes / 2) >> 10;
        command.push(format!("--stack-size={kilobytes}").into());
    }
    command.push(format!("../{}", build.copy).into());
    Ok(Recipe {
        command,
        environment: vec![
            ("GRIDFUZZ_TOOL", build.is_tool.then(|| "1".into())),
            ("NODE_OPTIONS", None),
        ],
        reports_itself: true,
        may_open_files: true,
        ..Recipe::default()
    })
}

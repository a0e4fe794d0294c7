//! Finds the Python or PyPy interpreter, checks a program's syntax, and gives the recipe to run it.
//!
//! The program runs inside our script `support/host.py`, either `once` or `warm`, that is, for one
//! input after another. That script redirects files as they are opened, so no call is rewritten.

use std::env;
use std::sync::OnceLock;

use super::modules;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::harness::entry::Entry;
use crate::subjects::program::harness::settings;
use crate::subjects::program::limits::DEFAULT_STACK_BYTES;
use crate::subjects::program::process::system::can_set_stack;
use crate::subjects::program::recipe::{Recipe, words};

/// Prints the interpreter's own path, and the folder of the user's packages. `python3` is often a
/// version manager's script, which takes longer to start than the interpreter does.
const LOCATE: &str = "import site, sys; assert sys.version_info > (3, 7); \
                      print(sys.executable); print(site.getuserbase())";
/// Fails with only the syntax error, and no traceback, if the program has one.
const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
                       compile(open('program.py', 'rb').read(), 'program.py', 'exec')";
/// Compiles `host.py` to `host.pyc`, so that each new process need not. The 12 zero bytes stand for
/// the rest of the header, with its time stamp, so that the file is the same in each build.
const COMPILE_HOST: &str = "import importlib.util, marshal; \
    code = compile(open('host.py', 'rb').read(), '../host.py', 'exec'); \
    file = open('host.pyc', 'wb'); \
    file.write(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)); file.close()";
/// Environment variables that we unset, since a judge sets none of them. Unbuffered output hides a
/// missing flush, and optimising removes a validator's assertions.
const VARIABLES: [&str; 8] = [
    "PYTHONUNBUFFERED",
    "PYTHONOPTIMIZE",
    "PYTHONWARNINGS",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONIOENCODING",
    "PYTHONINTMAXSTRDIGITS",
    "PYTHONSAFEPATH",
];

/// On Windows `python3` is tried last, because it is often only a link to the Microsoft Store.
pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    static PATHS: OnceLock<String> = OnceLock::new();
    let names: &[_] =
        if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };
    build_with(build, names, &PATHS)
}

pub(super) fn build_pypy(build: &mut Build) -> Result<Recipe, Error> {
    static PATHS: OnceLock<String> = OnceLock::new();
    build_with(build, &["pypy3", "pypy"], &PATHS)
}

/// Uses the first of the interpreter `names` that works. `paths` remembers what [`LOCATE`] printed,
/// so that the search is made only once.
fn build_with(build: &Build, names: &[&str], paths: &OnceLock<String>) -> Result<Recipe, Error> {
    modules::copy(build)?;
    // The copy is UTF-8 whatever the original was, so a `coding:` line must be changed to say so.
    let declaration = pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    build.write(&build.copy, &declaration.replace(&build.text, "${1}utf-8"))?;
    if let Some(entry) = &build.entry {
        if let Some(sign) = sign_of_python2(build, entry) {
            let cause = format!("its `{sign}` is Python 2's, and functions are run with Python 3");
            return Err(build.refusal(entry.cannot_call(&cause)));
        }
        let harness = include_str!("../support/function/gridfuzz_function.py");
        build.write("gridfuzz_function.py", harness)?;
        settings::write(build, entry)?;
    } else if pattern(r"\A#!.*python2\b").is_match(&build.text) || build.name.ends_with(".py2") {
        return build_python2(build);
    }
    let locate = |name| build.run(&words([name, "-X", "utf8", "-c", LOCATE])).ok();
    let paths = paths.get_or_init(|| names.iter().copied().find_map(locate).unwrap_or_default());
    let [interpreter, packages] = paths.lines().collect::<Vec<_>>()[..] else {
        return Err(Error::MissingToolchain { command: names[0].into(), package: build.package });
    };
    build.write("host.py", include_str!("../support/host.py"))?;
    let python =
        |arguments: &[&str]| words([interpreter, "-B", "-X", "utf8"].iter().chain(arguments));
    build.run(&python(&["-S", "-c", &format!("{COMPILE}; {COMPILE_HOST}")]))?;
    let role = match &build.entry {
        Some(_) => "function",
        None if build.is_tool => "tool",
        None => "program",
    };
    // The user's packages must stay in reach, though `HOME` changes.
    let mut environment = vec![("PYTHONUSERBASE", Some(packages.into()))];
    environment.extend(VARIABLES.map(|variable| (variable, None)));
    let stack_bytes = build.limits.stack_bytes.unwrap_or(DEFAULT_STACK_BYTES);
    // If the system cannot give a process this stack, `host.py` runs the program in a thread.
    let thread_stack = (!can_set_stack(stack_bytes)).then(|| stack_bytes.to_string().into());
    environment.push(("GRIDFUZZ_THREAD_STACK", thread_stack));
    if build.is_tool {
        environment.push(("GRIDFUZZ_MODULES", env::join_paths(&build.include_folders).ok()));
    }
    Ok(Recipe {
        command: python(&["../host.pyc", "once", role, "../program.py"]),
        warm_host: Some(python(&["../host.pyc", "warm", role, "../program.py"])),
        environment,
        sets_own_stack: true,
        writes_runtime_report: true,
        may_open_files: true,
        ..Recipe::default()
    })
}

/// Finds something that would fail or divide differently in Python 3, such as `xrange`. Other
/// Python 2 code mostly means the same. `/` counts only in LeetCode's starter code for Python 2.
fn sign_of_python2(build: &Build, entry: &Entry) -> Option<String> {
    let code = Source::new(&build.text, Syntax::Python).code;
    let sign = pattern(r"\b(xrange|iter(items|keys|values)|has_key)\(|\bsys\.maxint\b|/+");
    let mut signs = sign.find_iter(&code).map(|sign| sign.as_str().trim_end_matches('('));
    let is_of_python2 = |sign: &&str| match *sign {
        "/" => entry.has_python2_template,
        "//" => false,
        name => !code.contains(&format!("def {name}(")),
    };
    signs.find(is_of_python2).map(String::from)
}

/// Runs a main program with a real Python 2, and without `host.py`. The Kattis judge's older
/// problem packages have such programs, and under Python 3 some would run but divide differently.
fn build_python2(build: &Build) -> Result<Recipe, Error> {
    let script = "import sys; assert sys.version_info < (3,); print(sys.executable)";
    let locate = |name| build.run(&words([name, "-c", script])).ok();
    let Some(interpreter) = ["pypy", "pypy2", "python2"].into_iter().find_map(locate) else {
        return Err(build.refusal("it is written for Python 2, which is not installed"));
    };
    let python = |arguments: &[&str]| words([interpreter.trim(), "-BE"].iter().chain(arguments));
    build.run(&python(&["-c", COMPILE]))?;
    Ok(Recipe { command: python(&["../program.py"]), ..Recipe::default() })
}

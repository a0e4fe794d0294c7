//! What is particular to one language: its files, its stack, its checks and its `main`.

use crate::support::{Folder, Ran, assert_has, lacks, program, project_text};

/// Checks an omok program on one board.
#[track_caller]
fn check(file: &str, source: &str, flags: &str, status: i32) -> Ran {
    let line = format!("gridfuzz check omok {file} --cases 1 --seed 1 --time-limit 60 --json");
    Folder::new().with(file, source).run(&format!("{line} --shrink-time 0.1 {flags}"), status)
}

/// In its hardened modes, libc++ traps without a message. This program does the same, so that the
/// test does not depend on which library is installed.
#[test]
fn a_trap_in_a_hardened_library_is_undefined_behaviour() {
    if lacks("cc") {
        return;
    }
    let trap = "#ifdef _LIBCPP_HARDENING_MODE
        __attribute__((constructor)) void index_past_the_end(void) { __builtin_trap(); }
        #endif\n";
    let ran = check("a.c", &(trap.to_owned() + &program("omok.c", &[])), "", 1);
    assert_eq!(ran.kinds(), ["undefined-behaviour"]);
}

#[test]
fn a_java_main_that_an_older_judge_refuses_gets_a_note() {
    if lacks("javac") {
        return;
    }
    for main in ["static void main", "public void main"] {
        let source = program("Main.java", &[("public static void main", main)]);
        let ran = check("Main.java", &source, "", 0);
        assert_has(&ran.stderr, "is not `public static void main(String[] args)`");
    }
}

#[test]
fn javascript_gets_its_input_however_it_opens_the_file() {
    if lacks("node") {
        return;
    }
    let read = r#"require("fs").readFileSync("/dev/stdin", "utf8")"#;
    let solve = format!("function solve(text) {{ {} }}", program("omok.js", &[(read, "text")]));
    for start in [
        r#"require("fs/promises").readFile("input.txt", "utf8").then(solve);"#,
        r#"require("fs").readFile("input.txt", "utf8", (_, text) => solve(text));"#,
        r#"import fs from "fs"; solve(fs.readFileSync(fs.openSync("input.txt"), "utf8"));"#,
        r#"import { readFile } from "fs/promises";
           solve(await readFile(new URL("input.txt", import.meta.url), "utf8"));"#,
    ] {
        let ran = check("a.js", &format!("{start}\n{solve}"), "", 0);
        assert_has(&ran.stderr, "reads the test input instead of");
    }
}

/// pathlib opened files in another way up to Python 3.10. A system's PyPy is often that old.
#[test]
fn pathlib_gets_the_input() {
    let start = "import io, pathlib, sys
sys.stdin = io.StringIO(pathlib.Path('input.txt').read_text())
pathlib.Path('log.txt').write_text('')\n";
    for (tool, language) in [("python3", "python"), ("pypy3", "pypy")] {
        if !lacks(tool) {
            let source = start.to_owned() + &program("omok.py", &[]);
            let ran = check("a.py", &source, &format!("--language {language}"), 0);
            assert_has(&ran.stderr, "line 2: reads the test input");
            assert_has(&ran.stderr, "line 3: writes a temporary file");
        }
    }
}

/// Node's own limit is under 1 MB, and Go's is 1 GB.
#[test]
fn the_stack_limit_applies_to_javascript_and_go() {
    if cfg!(target_os = "linux") && !lacks("node") {
        let dive = "(function dive(depth) { return depth && 1 + dive(depth - 1); })(100000);\n";
        check("a.js", &(dive.to_owned() + &program("omok.js", &[])), "--stack-limit 64", 0);
    }
    if !lacks("go") {
        let dive =
            "func dive(depth int) int { if depth == 0 { return 0 }; return dive(depth-1) ^ depth }
            var debug int
            func main() { debug = dive(200000)";
        let source = program("omok.go", &[("func main() {", dive)]);
        assert_eq!(check("a.go", &source, "--stack-limit 1", 1).kinds(), ["stack-overflow"]);
    }
}

#[test]
fn a_stack_limit_that_the_system_refuses_gets_a_note() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new().with("a.py", program("omok.py", &[]));
    let line = "ulimit -s 8000; gridfuzz check omok --cases 1 --time-limit 60 --stack-limit 64 \
                -- python3 a.py";
    assert_has(&folder.run(line, 0).stderr, "the stack that --stack-limit asks for");
}

#[test]
fn python_gets_a_stack_that_the_system_refuses() {
    if lacks("python3") {
        return;
    }
    // A call through the cache takes room on the real stack, which a plain one may not.
    let deep = "import functools, sys\nsys.setrecursionlimit(10 ** 6)\n\
                down = functools.lru_cache(None)(lambda n: n and down(n - 1))\ndown(30000)\n";
    let folder = Folder::new().with("a.py", deep.to_owned() + &program("omok.py", &[]));
    let line = "ulimit -s 2000; gridfuzz check omok a.py --cases 3 --time-limit 60 --stack-limit";
    folder.run(&format!("{line} 64"), 0);
    folder.run(&format!("{line} 1"), 1);
}

/// This compiler cannot link a sanitizer's library, just as MinGW's cannot.
#[cfg(unix)]
#[test]
fn undefined_behaviour_is_seen_without_the_sanitizers_libraries() {
    if lacks("cc") {
        return;
    }
    let compiler =
        r#"case "$*" in *trap-on-error*) ;; *-fsanitize=*) exit 1 ;; esac; exec cc "$@""#;
    let overflow = "int main(void) { volatile int most = 2147483647; most = most + 1;";
    let folder = Folder::new()
        .with("compiler", compiler)
        .with("a.c", program("omok.c", &[("int main(void) {", overflow)]));
    let line = "CC=\"sh $PWD/compiler\" gridfuzz check omok a.c --cases 1 --time-limit 60 \
                --shrink-time 0.01 --json";
    assert_eq!(folder.run(line, 1).kinds(), ["undefined-behaviour"]);
}

#[test]
fn a_known_baekjoon_problem_has_baekjoons_stack_and_any_other_says_which_it_had() {
    if lacks("cc") {
        return;
    }
    let deep = "#include <stdio.h>
        int dive(volatile int depth) { return depth ? dive(depth - 1) ^ depth ^ depth : 0; }
        int main(void) { return dive(2000000) + !puts(\"1\"); }";
    let folder = Folder::new().with("a.c", deep).with("1.in", "2 2\n1 0\n0 1\n");
    let folder = folder.with("own.format", project_text("formats/boj/1926.format"));
    let line = "gridfuzz check grid a.c --reference a.c --input 1.in --time-limit 60";
    folder.run(&format!("{line} --format boj:1926"), 0);
    assert_has(&folder.run(&format!("{line} --format own.format"), 1).stdout, "--stack-limit 256");
}

#[cfg(target_os = "linux")]
#[test]
fn shared_libraries_do_not_break_a_low_memory_limit() {
    if lacks("cc") {
        return;
    }
    // It waits until its memory has been sampled.
    let main = "#include <unistd.h>\nint main(void) { usleep(100000);";
    check("a.c", &program("omok.c", &[("int main(void) {", main)]), "--memory-limit 0.5 --cold", 0);
}

#[test]
fn a_typo_in_a_javascript_module_is_shown_and_not_its_import() {
    if !lacks("node") {
        let ran = check("a.js", "import fs from \"fs\";\nconst typo = (1;\n", "", 2);
        assert_has(&ran.stderr, "const typo = (1;");
    }
}

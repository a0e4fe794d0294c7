//! `check` blames no right program, takes no verdict from a program's own text, and loses no finding.

use std::process::Stdio;

use crate::support::{Folder, UNHURRIED, assert_has, eventually, lacks, program};

#[test]
fn what_a_judge_or_an_ide_accepts_passes() {
    for (tool, problem, file, note) in [
        ("python3", "minesweeper", "own-open.py", "SWEA rejects `import sys`"),
        ("c++", "omok", "global-size.cpp", ""),
        ("cc", "omok", "void-main.c", "a judge may see a failing one"),
        (
            "c++",
            "omok",
            "visual-studio.cpp",
            "__int64, freopen_s, scanf_s, stdafx.h, which a GCC judge would reject",
        ),
        ("cc", "omok", "judge-macro.c", ""),
    ] {
        if !lacks(tool) {
            let folder = Folder::new().with(file, program(&format!("awkward/{file}"), &[]));
            assert_has(
                &folder
                    .run(&format!("gridfuzz check {problem} {file} --cases 10 --seed 1"), 0)
                    .stderr,
                note,
            );
        }
    }
}

#[test]
fn visual_studios_scanf_takes_a_size_after_each_buffer() {
    if !lacks("c++") {
        let changes = [
            (
                r#"scanf("%s", cells[row] + 1)"#,
                r#"scanf_s(" %c%[.*]", cells[row] + 1, 1, cells[row] + 2, 301)"#,
            ),
            ("int main", "void main"),
        ];
        let folder = Folder::new().with("a.cpp", program("minesweeper.cpp", &changes));
        assert_has(
            &folder.run("gridfuzz check minesweeper a.cpp --cases 11 --seed 1", 0).stderr,
            "more than the 1 MB of stack that SWEA states",
        );
    }
}

#[test]
fn clang_with_its_own_library_takes_what_gcc_does() {
    if !lacks("clang++") {
        let folder = Folder::new()
            .with(
                "a.cpp",
                program("omok.c", &[("<stdio.h>", "<bits/stdc++.h>\nstd::vector<int> unused;")]),
            )
            .with(
                "b.c",
                program("omok.c", &[("int main(void)", "main()"), ("return 0;", "exit(0);")]),
            );
        folder.run("CC='clang -Werror=implicit-function-declaration' CXX='clang++ -stdlib=libc++' gridfuzz check omok . --cases 9", 0);
    }
}

#[test]
fn the_users_java_options_do_not_get_in_the_way() {
    if !lacks("javac") {
        let folder = Folder::new().with("Main.java", program("Main.java", &[]));
        folder.run("JAVA_TOOL_OPTIONS=-XX:+UseG1GC gridfuzz check omok Main.java --cases 5 --time-limit 600", 0);
        assert_has(
            &folder.refused("gridfuzz check omok Main.java --memory-limit 0.2"),
            "Java cannot start",
        );
    }
}

#[test]
fn a_job_that_cannot_be_done_names_its_cause() {
    let folder = Folder::new()
        .with("a.py", "import not_installed_here")
        .with("a.rs", "fn main() {\n    print!(include_str!(\"input.txt\"));\n}")
        .with("b.py", "print(");
    if !lacks("python3") {
        assert_has(&folder.refused("gridfuzz check omok a.py"), "it imports `not_installed_here`");
        assert_has(
            folder.run("gridfuzz check omok b.py --json", 2).json()["error"].as_str().unwrap(),
            "SyntaxError",
        );
    }
    assert_has(&folder.refused("gridfuzz check omok a.rs"), "a.rs: line 2: `include_str!`");
    assert_has(
        &folder.refused("TMPDIR=/absent gridfuzz check omok -- true"),
        "scratch folder in /absent",
    );
    assert_has(
        &folder.refused("gridfuzz check omok --out a.py -- true"),
        "--out a.py: it is a file",
    );
    for (file, tool) in
        [("a.go", "go"), ("a.kt", "kotlinc"), ("a.js", "node"), ("a.py --language pypy", "pypy3")]
    {
        let line = format!(
            "g=$(command -v gridfuzz); echo x > {}; PATH=/absent $g check omok {file}",
            &file[..4]
        );
        assert_has(&folder.refused(&line), &format!("`{tool}` was not found: install "));
    }
}

#[test]
fn a_verdict_comes_from_the_runtime_and_not_from_text() {
    let java = |body: &str| {
        format!(
            "class Main {{ static int f() {{ return f() + 1; }} public static void main(String[] a) {{ {body} }} }}"
        )
    };
    for (tool, file, source, kind) in [
        ("python3", "a.py", "print([][3])  # a loop, to avoid a stack overflow".into(), "crash"),
        (
            "python3",
            "a.py",
            "raise ValueError('\\nRecursionError: maximum recursion depth exceeded')".into(),
            "crash",
        ),
        (
            "python3",
            "a.py",
            "import threading\ndef f(): f()\nthreading.Thread(target=f).start()".into(),
            "stack-overflow",
        ),
        (
            "cc",
            "a.c",
            "int main() { puts(\"0\"); perror(\"runtime error: out of memory\"); return 86; }"
                .into(),
            "crash",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() { panic!(\"\\nfatal runtime error: stack overflow\") }".into(),
            "crash",
        ),
        (
            "node",
            "a.js",
            "throw new Error('\\nRangeError: Maximum call stack size exceeded')".into(),
            "crash",
        ),
        ("node", "a.js", "const f = () => f() + 1; f()".into(), "stack-overflow"),
        (
            "javac",
            "Main.java",
            java("throw new RuntimeException(\"java.lang.StackOverflowError\");"),
            "crash",
        ),
        (
            "javac",
            "Main.java",
            java(
                "for (int i = 0; i < 1300; i++) System.err.println(\"a line of debugging, number \" + i); f();",
            ),
            "stack-overflow",
        ),
    ] {
        if !lacks(tool) {
            let ran = Folder::new()
                .with(file, &source)
                .run(&format!("gridfuzz check omok {file} --cases 1 {UNHURRIED} --json"), 1);
            assert_eq!(ran.kinds(), [kind], "{source}");
            assert!(!source.contains("1300") || ran.failure(kind, "evidence").contains("Main.f("));
        }
    }
}

#[test]
fn input_files_are_run_as_they_are() {
    let twenty = "sh -c 'gridfuzz solve minesweeper | sed \"21s/ .*/ 7/\"'";
    let cases = |count: usize| format!("{count}\n{}", "1\n.\n".repeat(count));
    let folder = Folder::new().with("tmp.in", cases(20)).with("more.in", cases(21));
    let run = |inputs: &str, status| {
        folder.run(&format!("gridfuzz check minesweeper {inputs} --json -- {twenty}"), status)
    };
    assert_eq!(run("--input tmp.in --input tmp.in", 0).json()["cases"], 40);
    assert_eq!(run("--input more.in", 1).failure("wrong-answer", "input"), cases(21));
    assert_eq!(run("--input .", 1).kinds(), ["wrong-answer"]);
}

#[test]
fn one_input_gets_one_report_that_can_be_pasted() {
    let ran = Folder::new()
        .run(&format!("gridfuzz check minesweeper --cases 20 {UNHURRIED} -- echo 0"), 1);
    assert_eq!(ran.stdout.matches(")\n\n1\n1\n.\n").count(), 1);
    assert_has(&ran.stdout, "also not in the judge's format");
    assert_has(&ran.stdout, "Check again after a fix.");
}

#[test]
fn a_timeout_that_does_not_come_again_is_in_the_summary() {
    let once = "sh -c 'mkdir slept 2>/dev/null && sleep 900; gridfuzz solve omok'";
    let ran =
        Folder::new().run(&format!("gridfuzz check omok --cases 9 --time-limit 5 -- {once}"), 0);
    assert_has(&ran.stdout, "passed, but had 1 timeout that did not happen again");
}

#[test]
fn a_replay_command_works_whatever_the_names() {
    let folder = Folder::new();
    let name = if cfg!(target_os = "linux") { r"'\277\271\033 $x'" } else { r"'\033 $x'" };
    for out in ["--out=-d".into(), format!("--out \"$(printf {name})\"")] {
        let ran = folder
            .run(&format!("gridfuzz check omok --cases 9 --seed 1 {out} --json -- echo 0"), 1);
        folder.run(&ran.failure("wrong-answer", "replay"), 1);
    }
}

#[test]
fn ctrl_c_keeps_a_finding_and_a_hang_up_is_ignored_under_nohup() {
    let folder = Folder::new().with("runs", "");
    let line = "exec nohup gridfuzz check omok --time 900 --json -- sh -c 'echo >> runs; echo 0'";
    let check = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    for (runs, signal) in [(10, "HUP"), (900, "INT")] {
        eventually("the check stopped early", || folder.read("runs").len() > runs);
        folder.command(&format!("kill -{signal} {}", check.id())).status().unwrap();
    }
    let output = check.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_has(&String::from_utf8(output.stdout).unwrap(), "\"kind\": \"wrong-answer\"");
    assert_eq!(folder.names_in("gridfuzz-findings").len(), 2);
}

#[test]
fn gen_leaves_whole_pairs_when_it_is_stopped_or_runs_twice_at_once() {
    let folder = Folder::new();
    let line = "gridfuzz gen minesweeper --seed 1 --cases";
    folder.run(&format!("{line} 200 --out twice & {line} 200 --out twice && wait $!"), 0);
    assert_eq!(folder.names_in("twice").len(), 400);

    let mut stopped = folder
        .command(&format!("exec {line} 999999 --out cut"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("nothing was written", || {
        folder.path("cut").exists() && folder.names_in("cut").len() > 20
    });
    folder.command(&format!("kill -INT {}", stopped.id())).status().unwrap();
    assert_eq!(stopped.wait().unwrap().code(), Some(130));
    for [input, output] in
        folder.names_in("cut").chunks(2).map(|pair| <&[String; 2]>::try_from(pair).unwrap())
    {
        assert_eq!(
            folder.run(&format!("gridfuzz solve minesweeper cut/{input}"), 0).stdout,
            folder.read(&format!("cut/{output}"))
        );
    }
}

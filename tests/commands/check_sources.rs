//! `check` takes source files as people write them.

use crate::support::{Folder, Ran, assert_has, lacks, program};

fn passes(folder: &Folder, arguments: &str) -> Ran {
    let ran =
        folder.run(&format!("gridfuzz check {arguments} --cases 60 --time-limit 600 --json"), 0);
    assert_eq!(ran.json()["cases"], 60);
    ran
}

#[test]
fn right_programs_pass_in_every_language() {
    const FORKS: bool = cfg!(target_os = "linux");
    for (tool, original, file, is_warm) in [
        ("javac", "Main.java", "Main.java", true),
        ("python3", "omok.py", "omok.py", true),
        ("cc", "omok.c", "omok.c", FORKS),
        ("c++", "omok.c", "my omok.cpp", FORKS),
        ("rustc", "omok.rs", "2615 (1).rs", FORKS),
        ("node", "omok.js", "omok.js", false),
        ("go", "omok.go", "omok_test.go", false),
        ("kotlinc", "omok.kt", "omok.kt", false),
        ("pypy3", "omok.py", "pypy.py", true),
    ] {
        if !lacks(tool) {
            let ran = passes(
                &Folder::new().with(file, program(original, &[])),
                &format!("omok '{file}' {}", if tool == "pypy3" { "--language pypy" } else { "" }),
            );
            assert_eq!(ran.json()["warm"], is_warm, "{file}: {}", ran.stderr);
        }
    }
}

#[test]
fn java_with_a_package_korean_names_cp949_and_a_redirect() {
    if lacks("javac") {
        return;
    }
    let redirect = r#"System.setIn(new java.io.FileInputStream("C:\\알고리즘\\input.txt")); BufferedReader in"#;
    let changes = [
        ("import", "package 백준.구현; import"),
        ("class Main", "class 오목_2615"),
        ("BufferedReader in", redirect),
    ];
    let source = encoding_rs::EUC_KR.encode(&program("Main.java", &changes)).0.into_owned();
    let folder = Folder::new().with("풀이.java", &source);
    let ran = passes(&folder, "omok 풀이.java");
    for note in [
        "read as CP949",
        "line 1: the judge would reject the `package` line",
        "ran class 오목_2615",
        "line 12: reads the test input",
    ] {
        assert_has(&ran.stderr, note);
    }
    assert_eq!(ran.json()["warm"], true);
    assert_eq!(std::fs::read(folder.path("풀이.java")).unwrap(), source);
    assert_eq!(folder.names_in(""), ["tmp", "풀이.java"]);
}

#[test]
fn paths_in_the_source_are_never_written_to() {
    let folder = Folder::new().with("precious.txt", "mine");
    let path = folder.path("precious.txt").display().to_string();
    let c =
        format!(r#"freopen("in.txt", "r", stdin); freopen("{path}", "w", stdout); for (int point"#);
    let python =
        format!("out = '{path}'\nsys.stdin = open('in.txt')\nsys.stdout = open(out, 'w')\ninput =");
    let java = format!(r#"System.setOut(new java.io.PrintStream("{path}")); BufferedReader in"#);
    let folder = folder
        .with("a.c", program("omok.c", &[("for (int point", &c)]))
        .with("a.py", format!("\u{feff}{}", program("omok.py", &[("input =", &python)])))
        .with("a.java", program("Main.java", &[("BufferedReader in", &java)]));
    for (tool, file) in [("cc", "a.c"), ("python3", "a.py"), ("javac", "a.java")] {
        if !lacks(tool) {
            assert_has(
                &folder.run(&format!("gridfuzz check omok {file} --cases 5"), 0).stderr,
                "writes a temporary file",
            );
            assert_eq!(folder.read("precious.txt"), "mine");
        }
    }
}

#[test]
fn a_program_that_cannot_be_built_is_no_finding() {
    for (tool, file, text, message) in [
        ("javac", "A.java", "class A { int x = y; }", "A.java:1: error: cannot find symbol"),
        ("javac", "A.java", "class A {}", "no class has a `public static void main"),
        ("c++", "a.cpp", "\nint main() { oops; }", "a.cpp:2:"),
        ("python3", "a.py", "print(", "SyntaxError"),
        ("rustc", "a.rs", "fn main() { oops }", "a.rs:1:13"),
    ] {
        if !lacks(tool) {
            assert_has(
                &Folder::new().with(file, text).refused(&format!("gridfuzz check omok {file}")),
                message,
            );
        }
    }
    let folder = Folder::new().with("a.rb", "puts").with("Main.java", "class Main {}");
    assert_has(&folder.refused("gridfuzz check omok a.rb"), "after `--`");
    assert_has(&folder.refused("gridfuzz check omok b.py"), "b.py: cannot read");
    assert_has(&folder.refused("gridfuzz check omok -- ./absent"), "cannot run `./absent`");
    assert_has(
        &folder.refused("g=$(command -v gridfuzz); PATH=/absent $g check omok Main.java"),
        "install a JDK",
    );
}

#[test]
fn warm_python_starts_each_input_afresh() {
    if lacks("python3") {
        return;
    }
    let meddling = "import math\n\
           assert not hasattr(math, 'seen') and sys.getrecursionlimit() < 2000\n\
           math.seen = True\nsys.setrecursionlimit(10**6)\ninput = open(0).readline";
    let source =
        program("omok.py", &[("input = sys.stdin.readline", meddling), ("sys.exit(0)", "exit()")]);
    assert_eq!(passes(&Folder::new().with("a.py", source), "omok a.py").json()["warm"], true);
}

#[test]
fn what_cannot_be_trusted_warm_runs_in_new_processes() {
    if lacks("python3") {
        return;
    }
    for change in [
        ("import sys", "import sys, logging"),
        ("sys.exit(0)", "sys.stdout.flush(); import os; os._exit(0)"),
        // This state lies deeper than the host looks, so the second warm run fails.
        ("import sys", "import sys\nassert 'seen' not in sys.path\nsys.path.append('seen')"),
    ] {
        let folder = Folder::new().with("a.py", program("omok.py", &[change]));
        assert_eq!(
            folder.run("gridfuzz check omok a.py --cases 12 --json", 0).json()["warm"],
            false
        );
    }
}

#[test]
fn a_guarded_redirect_and_a_log_file_act_as_at_the_judge() {
    if lacks("python3") {
        return;
    }
    let guarded = "import sys, pathlib\n(pathlib.Path.home() / 'home.txt').touch()\n\
                   try:\n    sys.stdin = open('input.txt')\n    print('debugging')\nexcept OSError:\n    pass";
    let logged = program("omok.py", &[("print(0)", "open('log', 'w').write('0')")]);
    let folder = Folder::new()
        .with("a.py", program("omok.py", &[("import sys", guarded)]))
        .with("b.py", logged);
    let own_python = "PATH=$(python3 -c 'import sys; print(sys.prefix)')/bin:$PATH";
    assert_has(
        &folder
            .run(&format!("{own_python} HOME=$PWD/tmp gridfuzz check omok a.py --cases 9"), 0)
            .stderr,
        "works without it",
    );
    assert_has(&folder.run("gridfuzz check omok b.py --cases 3", 1).stdout, "It printed nothing");
}

#[test]
fn java_that_answers_in_a_file_runs_warm_and_is_still_judged() {
    if lacks("javac") {
        return;
    }
    let in_file = r#"System.setOut(new java.io.PrintStream("omok.out")); BufferedReader in"#;
    let changes = [("BufferedReader in", in_file), ("length == 5", "length >= 5")];
    let folder = Folder::new()
        .with("Main.java", program("Main.java", &changes[..1]))
        .with("Wrong.java", program("Main.java", &changes));
    assert_eq!(passes(&folder, "omok Main.java").json()["warm"], true);
    assert_eq!(folder.find_failure("omok Wrong.java").kinds(), ["wrong-answer"]);
}

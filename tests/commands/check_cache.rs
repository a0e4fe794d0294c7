//! Builds are kept between runs, and nothing that has changed is served from the cache.

use std::fs;

use crate::support::{Folder, SAMPLE, SAMPLE_FORMAT, UNHURRIED, assert_has, lacks, program};

/// An omok program that is right unless the macro `WRONG` is true. `start` comes before its code.
fn omok(start: &str) -> String {
    let mistake = "#if WRONG\nputs(\"9\");\n#endif\nstatic const int down";
    program("omok.c", &[("#include <stdio.h>", start), ("static const int down", mistake)])
}

/// A folder whose `./compiler` logs each command line, and then runs `real`.
fn with_compiler(real: &str) -> Folder {
    let folder = Folder::new();
    let log = folder.path("log");
    let script = format!("#!/bin/sh\necho \"$@\" >> '{}'\nexec {real} \"$@\"\n", log.display());
    let folder = folder.with("script", script);
    // The shell makes the file, since none of our threads may have it open when it starts.
    folder.run("cp script compiler; chmod +x compiler", 0);
    folder
}

/// Runs a check with the folder's own cache and compiler. Gives what that compiler was asked.
#[track_caller]
fn check(folder: &Folder, arguments: &str, status: i32) -> String {
    let variables = "GRIDFUZZ_CACHE=cache CC=$PWD/compiler CXX=$PWD/compiler";
    let flags = "--cases 2 --time-limit 600 --shrink-time 0.01";
    folder.run(&format!(": > log; {variables} gridfuzz check {arguments} {flags}"), status);
    folder.read("log")
}

#[test]
fn a_build_is_kept_until_its_source_its_flags_or_its_compiler_change() {
    if lacks("cc") {
        return;
    }
    let version = r#"sh -c 'exec cc $(cat "$0") "$@"' "$(dirname "$0")/chosen""#;
    let folder = with_compiler(version).with("chosen", "").with("a.c", omok("#include <stdio.h>"));
    assert_has(&check(&folder, "omok a.c", 0), "program.c");
    assert_eq!(check(&folder, "omok a.c", 0), "--version\n");

    check(&folder, "omok a.c --compiler-flags -DWRONG", 1);
    folder.run(
        "GRIDFUZZ_CACHE=cache CC=\"$PWD/compiler -DWRONG\" gridfuzz check omok a.c --cases 1",
        1,
    );
    // As under a version manager, the same file now stands for a compiler of another version.
    let folder = folder.with("chosen", "-DWRONG -v");
    check(&folder, "omok a.c", 1);
    let folder = folder.with("chosen", "");
    assert_eq!(check(&folder, "omok a.c", 0), "--version\n");

    let folder = folder.with("a.c", omok("#include <stdio.h>\n#define WRONG 1"));
    check(&folder, "omok a.c", 1);
    let folder = folder.with("a.c", omok("#include <stdio.h>"));
    folder.run("sed 's/exec cc/exec cc -DWRONG/' script > compiler", 0);
    check(&folder, "omok a.c", 1);
}

#[test]
fn a_header_that_changes_or_that_a_new_one_hides_is_read_again() {
    if lacks("cc") {
        return;
    }
    let folder = with_compiler("cc");
    fs::create_dir(folder.path("my $lib")).unwrap();
    let folder = folder
        .with("a.c", omok("#include <stdio.h>\n#include \"my $lib/outer.h\""))
        .with("my $lib/outer.h", "#include \"inner.h\"\n")
        .with("inner.h", "#define WRONG 0\n");
    check(&folder, "omok a.c", 0);
    assert_eq!(check(&folder, "omok a.c", 0), "--version\n");
    // Its size and its time stay the same.
    folder.run("cp -p inner.h old; echo '#define WRONG 1' > inner.h; touch -r old inner.h", 0);
    check(&folder, "omok a.c", 1);
    let folder = folder.with("my $lib/inner.h", "#define WRONG 0\n");
    check(&folder, "omok a.c", 0);

    // The same source in another folder has other headers.
    folder.run("mkdir other; cp -r a.c inner.h 'my $lib' other; rm 'other/my $lib/inner.h'", 0);
    check(&folder, "omok other/a.c", 1);
}

#[test]
fn a_build_is_not_kept_if_a_header_embeds_a_file() {
    if lacks("cc") {
        return;
    }
    let folder = with_compiler("cc")
        .with("a.c", omok("#include <stdio.h>\n#include \"table.h\""))
        .with("table.h", "#define EMBED(file) asm(\".incbin \" #file)\n");
    check(&folder, "omok a.c", 0);
    assert_has(&check(&folder, "omok a.c", 0), "program.c");
}

#[test]
fn a_changed_reference_is_built_again() {
    if lacks("cc") {
        return;
    }
    let counting = |letter: char| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int count = 0, next;\n\
             while ((next = getchar()) > 0) count += next == '{letter}';\nprintf(\"%d\", count); }}"
        )
    };
    let folder = with_compiler("cc")
        .with("a.c", counting('#'))
        .with("b.c", counting('#'))
        .with("sample", SAMPLE)
        .with("format", SAMPLE_FORMAT);
    let arguments = "grid a.c --reference b.c --format format --sample sample";
    check(&folder, arguments, 0);
    check(&folder.with("b.c", counting('.')), arguments, 1);
}

#[test]
fn system_headers_are_precompiled_when_they_come_again_and_never_go_stale() {
    for compiler in ["c++", "clang++"] {
        if lacks(compiler) {
            continue;
        }
        let folder = with_compiler(&format!(r#"{compiler} -isystem "$(dirname "$0")""#));
        let folder = folder.with("system.h", "#ifndef WRONG\n#define WRONG 0\n#endif\n");
        let edit_and_check = |edit: u32, status| {
            let start = format!("#include <stdio.h>\n#include <system.h>\nint edit = {edit};");
            fs::write(folder.path("a.cpp"), omok(&start)).unwrap();
            let log = check(&folder, "omok a.cpp", status);
            ["c++-header", "-include ", "program.cpp"].map(|word| log.matches(word).count())
        };
        // There is a plain build and a sanitized one.
        assert_eq!(edit_and_check(1, 0), [0, 0, 2], "{compiler}");
        assert_eq!(edit_and_check(2, 0), [2, 2, 2], "{compiler}");
        assert_eq!(edit_and_check(3, 0), [0, 2, 2], "{compiler}");
        folder.run("for file in cache/*.gch; do echo damaged > $file; done", 0);
        if compiler == "clang++" {
            assert_eq!(edit_and_check(4, 0), [0, 2, 4]);
        } else {
            fs::write(folder.path("system.h"), "#define WRONG 1\n").unwrap();
            assert_eq!(edit_and_check(3, 1), [2, 2, 2]);
        }
    }
}

#[test]
fn a_sanitizers_report_from_a_kept_build_names_the_users_file() {
    if lacks("cc") {
        return;
    }
    let overflow = "int *four = __builtin_malloc(4); four[board[0][0] + 3] = 1; puts(\"0\");";
    let folder = with_compiler("cc").with("a.c", program("omok.c", &[("puts(\"0\");", overflow)]));
    let line = "GRIDFUZZ_CACHE=cache gridfuzz check omok a.c --cases 9 --shrink-time 0.01";
    for _ in 0..2 {
        let report = folder.run(line, 1).stdout;
        assert_has(&report, " a.c:");
        assert!(!report.contains("/gridfuzz-"), "{report}");
    }
}

#[test]
fn an_edit_is_seen_in_java_and_rust() {
    for (compiler, file, right, wrong) in [
        ("javac", "Main.java", "public static void main", "static { System.out.println(9); }"),
        ("rustc", "omok.rs", "fn main", "fn main() {} fn unused"),
    ] {
        if lacks(compiler) {
            continue;
        }
        let line =
            format!("gridfuzz check omok {file} --cases 1 --time-limit 600 --shrink-time 0.01");
        let folder = Folder::new().with(file, program(file, &[]));
        folder.run(&line, 0);
        folder.run(&line, 0);
        let wrong = if compiler == "javac" { format!("{wrong} {right}") } else { wrong.into() };
        folder.with(file, program(file, &[(right, &wrong)])).run(&line, 1);
    }
}

#[test]
fn the_cache_lies_in_the_usual_place_unless_it_is_off_or_cannot_be_made() {
    if lacks("cc") {
        return;
    }
    let folder = Folder::new().with("a.c", program("omok.c", &[]));
    let line = format!("HOME=$PWD/home gridfuzz check omok a.c --cases 1 {UNHURRIED}");
    folder.run(&format!("unset XDG_CACHE_HOME; GRIDFUZZ_CACHE=off {line}"), 0);
    folder.run(&format!("GRIDFUZZ_CACHE=a.c/cache {line}"), 0);
    assert_eq!(folder.names_in(""), ["a.c", "tmp"]);
    folder.run(&format!("unset XDG_CACHE_HOME GRIDFUZZ_CACHE; {line}"), 0);
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    assert!(!folder.names_in(&format!("home/{usual}/gridfuzz")).is_empty());
}

#[test]
fn compiler_flags_win_over_ours_and_are_replayed() {
    if lacks("cc") {
        return;
    }
    let folder = Folder::new();
    fs::create_dir(folder.path("lib")).unwrap();
    let start = "#include <stdio.h>\n#include <mine.h>";
    let folder =
        folder.with("a.c", omok(start)).with("lib/mine.h", "#define WRONG __STRICT_ANSI__");
    let line = "gridfuzz check omok a.c --cases 1 --shrink-time 0.01 --json --compiler-flags";
    folder.run(&format!("{line} -Ilib"), 0);
    let ran = folder.run(&format!("{line} '-I lib -std=c99'"), 1);
    folder.run(ran.json()["failures"][0]["replay"].as_str().unwrap(), 1);
}

#[test]
fn what_a_validator_taught_is_kept_until_it_or_a_module_or_the_sample_changes() {
    if lacks("python3") {
        return;
    }
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let validator = format!(
        "import limits\nopen({:?}, 'a').write('?')\nassert all(1 <= int(side) <= limits.MOST for side in input().split())",
        elsewhere.path("asked.log")
    );
    let folder = folder.with("validator.py", &validator).with("sample.in", SAMPLE);
    // Gives the guess, and how many questions the validator was asked.
    let learn = |folder: &Folder| {
        let line =
            "GRIDFUZZ_CACHE=cache gridfuzz gen grid --sample sample.in --validator validator.py";
        let ran = folder.run(&format!("rm -rf made; {line} --cases 1 --out made"), 0);
        let questions = fs::read(elsewhere.path("asked.log")).unwrap().len();
        fs::remove_file(elsewhere.path("asked.log")).unwrap();
        (ran.stdout, questions)
    };
    let folder = folder.with("limits.py", "MOST = 7");
    let (first, again) = (learn(&folder), learn(&folder));
    assert_has(&first.0, "size 1..7");
    assert!(again.0 == first.0 && again.1 < first.1, "{first:?} and {again:?}");

    let folder = folder.with("limits.py", "MOST = 9");
    assert_has(&learn(&folder).0, "size 1..9");
    // A module in another encoding, here CP949, leads to a further one.
    let in_cp949 = b"# coding: cp949\n# \xC7\xD1\xB0\xE8\nfrom bounds import MOST";
    let folder = folder.with("limits.py", in_cp949).with("bounds.py", "MOST = 11");
    assert_has(&learn(&folder).0, "size 1..11");
    let folder = folder.with("bounds.py", "MOST = 9");
    assert_has(&learn(&folder).0, "size 1..9");
    let folder = folder.with("validator.py", validator.replace("1 <=", "2 <="));
    assert_has(&learn(&folder).0, "size 2..9");
    let folder = folder.with("sample.in", "2 2\n0 1\n1 1\n");
    assert_has(&learn(&folder).0, "cells spaced");
}

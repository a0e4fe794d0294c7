//! `check grid`: outputs are compared as a judge would, and a report says what else would forgive them.

use crate::support::{Folder, Ran, SAMPLE, SAMPLE_FORMAT, UNHURRIED, assert_has, counting, lacks};

/// A Python program that has the grid in `rows`, and the number of `#` in `count`.
fn python(statements: &str) -> String {
    format!(
        "import sys\nrows = sys.stdin.read().split()[2:]\ncount = ''.join(rows).count('#')\n{statements}\n"
    )
}

fn programs(right: &str, tested: &str) -> Folder {
    Folder::new()
        .with("s.in", SAMPLE)
        .with("s.format", SAMPLE_FORMAT)
        .with("right.py", python(right))
        .with("a.py", python(tested))
}

#[track_caller]
fn check(folder: &Folder, flags: &str, status: i32) -> Ran {
    let problem = "--reference right.py --sample s.in --format s.format --cases 30";
    folder.run(&format!("gridfuzz check grid a.py {problem} {flags} {UNHURRIED} --json"), status)
}

const PICTURE: &str = "for row in rows: print(row.replace('.', ' '))";

#[test]
fn spacing_counts_except_at_the_ends_of_lines() {
    if lacks("python3") {
        return;
    }
    check(
        &programs(PICTURE, "for row in rows: print(row.replace('.', ' ').rstrip())\nprint()"),
        "",
        0,
    );
    for tested in [
        "for row in rows: print(row.replace('.', ' ').strip())",
        "print(*(row.replace('.', ' ') for row in rows))",
    ] {
        let folder = programs(PICTURE, tested);
        let ran = check(&folder, "", 1);
        assert_eq!(ran.kinds(), ["format"]);
        assert_has(&ran.failure("format", "evidence"), "--ignore-spacing");
        check(&folder, "--ignore-spacing", 0);
    }
}

#[test]
fn a_tolerance_applies_only_where_the_reference_needs_one() {
    if lacks("python3") {
        return;
    }
    let money = "print(f'{100000 + count * 12345.67:.2f}')";
    for (right, tested) in [
        (money, "print(f'{100000.05 + count * 12345.67:.2f}')"),
        ("print(6e6 + count * 1e6)", "print('%g' % (6e6 + count * 1e6))"),
    ] {
        let folder = programs(right, tested);
        assert_has(&check(&folder, "", 1).failure("wrong-answer", "evidence"), "--tolerance");
        check(&folder, "--tolerance 1e-6", 0);
    }
    // On the sample it prints 1.0, so only its other outputs show that there is a tolerance.
    let thirds = programs("print((count - 2) / 3)", "print(f'{(count - 2) / 3:.9f}')");
    assert_has(
        check(&thirds, "", 0).json()["basis"]["comparison"].as_str().unwrap(),
        "within 1e-6",
    );
}

#[test]
fn a_finding_that_a_flag_would_forgive_gives_way_to_a_worse_one() {
    if lacks("python3") {
        return;
    }
    for (right, tested) in [
        ("print(count)", "print('', count + (count > 8))"),
        ("print(f'{count:.2f}')", "print(f'{count + (count > 8):.1f}')"),
    ] {
        let ran = check(&programs(right, tested), "", 1);
        assert_eq!(ran.kinds(), ["wrong-answer"]);
        assert_eq!(ran.failure("wrong-answer", "input").matches('#').count(), 9);
    }
}

#[test]
fn the_checker_alone_decides_and_is_named_where_it_may_help() {
    if lacks("python3") {
        return;
    }
    let checker = |test| {
        format!("import sys\na, b = (open(p).read() for p in sys.argv[2:])\nsys.exit(not ({test}))")
    };
    let folder =
        programs("print(count, 0)", "print(count, 0, '')").with("exact.py", checker("a == b"));
    assert_eq!(check(&folder, "--checker exact.py --input s.in", 1).kinds(), ["wrong-answer"]);

    let folder = programs("print('D' * count + 'R')", "print('R' + 'D' * count)")
        .with("any_order.py", checker("sorted(a) == sorted(b)"));
    assert_has(&check(&folder, "", 1).failure("wrong-answer", "evidence"), "--checker");
    check(&folder, "--checker any_order.py --input s.in", 0);
    let plain = check(&programs("print(count)", "print(count + 1)"), "", 1);
    assert!(!plain.failure("wrong-answer", "evidence").contains("--"));
}

#[test]
fn each_crash_is_shrunk_and_reported_apart() {
    if lacks("python3") {
        return;
    }
    let tested = "if count > 4: {}[count]\nif len(rows) < 3: 1 // 0\nprint(count)";
    let json = check(&programs("print(count)", tested), "", 1).json();
    let failures = json["failures"].as_array().unwrap();
    let text = |index: usize, field: &str| failures[index][field].as_str().unwrap();
    assert_eq!(failures.len(), 2);
    assert_has(text(0, "evidence"), "KeyError: 5");
    assert_has(text(1, "evidence"), "ZeroDivisionError");
}

#[test]
fn a_program_that_varies_or_reads_nothing_is_told_so() {
    if lacks("python3") {
        return;
    }
    let remarks = |ran: Ran| ran.json()["failures"][0]["remarks"].to_string();
    let tested = "import os\nprint(os.urandom(8))";
    assert_has(&remarks(check(&programs("print(count)", tested), "", 1)), "varies from run to run");

    let deaf = programs("print(count)", "").with("a.py", "print(5)");
    assert_has(&remarks(check(&deaf, "", 1)), "never reads its input");
    let steady = remarks(check(&deaf.with("a.py", counting("cells = cells[1:]")), "", 1));
    assert!(!steady.contains("varies") && !steady.contains("never reads"), "{steady}");
}

#[test]
fn a_tool_that_fails_loses_no_finding() {
    if lacks("python3") {
        return;
    }
    let checker = "import sys\ntext, a, b = (open(path).read() for path in sys.argv[1:])\n\
                   sys.exit(70 if text.count('#') > 8 else a != b)";
    let folder = programs("print(count)", "print(count + (count == 5))").with("c.py", checker);
    let ran = check(&folder, "--checker c.py", 1);
    assert_eq!(folder.read(&ran.failure("wrong-answer", "saved")).matches('#').count(), 5);
    assert_has(&ran.stderr, "the checker");
}

#[test]
fn a_wrong_answer_is_not_shrunk_to_where_the_reference_is_wrong_too() {
    if lacks("python3") {
        return;
    }
    let checker = "import sys\ntext, given = (open(path).read() for path in sys.argv[1:3])\n\
                   sys.exit(given.split() != [str(text.count('#'))])";
    let folder = programs("print(max(count, 4))", "print(-1)").with("c.py", checker);
    let line = "gridfuzz check grid a.py --reference right.py --sample s.in --format s.format \
                --checker c.py --cases 1 --json";
    let ran = folder.run(&format!("{line} {UNHURRIED}"), 1);
    assert_eq!(ran.failure("wrong-answer", "input").matches('#').count(), 4);
}

#[test]
fn one_input_many_times_is_no_pass() {
    if lacks("python3") {
        return;
    }
    let folder = programs("print(count)", "print(count)").with("g.py", "print('2 2\\n.#\\n##')");
    let line = "gridfuzz check grid a.py --reference right.py --format s.format --generator g.py \
                --shape generator --cases 12 --json";
    let ran = folder.run(&format!("{line} {UNHURRIED}"), 2);
    assert_eq!(ran.json()["basis"]["distinct_inputs"], 1);
    assert_has(&ran.stderr, "the generator g.py ignores the seed");
}

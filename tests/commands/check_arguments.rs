//! `check grid` on solutions that are functions: their samples, guesses, findings and answers.

use crate::support::{Folder, UNHURRIED, assert_has, lacks};

const STATEMENT: &str = "Example 1:\n\nInput: land = [[1,7,3],[2,2,8]], k = 3\nOutput: 2\n\
    Explanation: 7 and 8 are above 3.\n\nExample 2:\n\nInput: land = [[4],[9],[1]], k = 8\nOutput: 1\n";
const RIGHT: &str =
    "def solution(land, k):\n    return sum(cell > k for row in land for cell in row)\n";
const CHECK: &str = "grid mine.py --reference right.py --sample sample.txt";

fn folder(sample: &str, right: &str, mine: &str) -> Folder {
    Folder::new().with("sample.txt", sample).with("right.py", right).with("mine.py", mine)
}

fn check(flags: &str) -> String {
    format!("gridfuzz check {CHECK} --cases 60 {UNHURRIED} {flags}")
}

#[test]
fn a_finding_is_shrunk_to_arguments_that_replay() {
    if lacks("python3") {
        return;
    }
    let mine = RIGHT.replace("in land for", "in land[:2] for");
    let folder =
        folder(STATEMENT, RIGHT, &mine).with("sample.txt", STATEMENT.replace("[9],[1]", "[9],[2]"));
    let ran = folder.find_failure(CHECK);
    assert_has(ran.json()["description"].as_str().unwrap(), "arguments [[grid]] / k");
    let input = ran.failure("wrong-answer", "input");
    assert_eq!(input.matches(['[', '\n']).count(), 6, "{input}");
    assert_has(&folder.run(&ran.failure("wrong-answer", "replay"), 1).stdout, input.trim());
}

#[test]
fn a_rule_changes_the_values_and_leaves_their_types() {
    if lacks("python3") {
        return;
    }
    let right =
        "class Solution:\n    def count(self, grid):\n        return str(grid).count('1')\n";
    let mine = "def solution(grid):\n    return sum(row.count('1') for row in grid)\n";
    for sample in [r#"[["1","0"],["0","1"],["1","1"]]"#, r#"["10","01","11"]"#] {
        for style in ["packed", "spaced"] {
            folder(sample, right, mine).run(&check(&format!("--rule 'cells {style} 0..2'")), 0);
        }
    }
    let refusal = folder("[[1,0]]", right, mine).refused(&check("--rule 'cells packed . #'"));
    assert_has(&refusal, "written without quotes");
}

#[test]
fn limits_that_are_stated_leave_the_sample_nothing_to_say() {
    if lacks("python3") {
        return;
    }
    let folder =
        folder("[[1,2,3],[4,5,6],[7,8,9]]\n4", RIGHT, &RIGHT.replace("> k", "> k or k == 0"));
    let rules = "--rule 'size 1..6' --rule 'cells spaced 0..9'";
    let ran = folder.run(&check(rules), 0);
    assert_has(&ran.stderr, "from the sample: `number k 1..4`.");
    let ran = folder.find_failure(&format!("{CHECK} {rules} --rule 'number k 0..9'"));
    assert_eq!(ran.failure("wrong-answer", "input"), "[[0]]\n0\n");
}

#[test]
fn a_reference_that_runs_off_its_end_has_no_answer() {
    if lacks("python3") {
        return;
    }
    let right = RIGHT.replace("    return", "    if k > 1: return");
    folder(STATEMENT, &right, RIGHT).run(&check(""), 0);
}

#[test]
fn a_rule_may_give_records_other_fields() {
    if lacks("python3") {
        return;
    }
    let right = "def solution(land, hits):\n    return sum(land[0][0] * hit[1] for hit in hits)\n";
    let mine = right.replace(
        "    return",
        "    assert all(kind < 0 for kind, _ in hits) or hits[0] == [0, 1]\n    return",
    );
    let rules = "--rule 'records hits 1..5 [kind,power]' --rule 'number kind -2..-1' --rule 'number power 1..9'";
    folder("[[1,2,3],[4,5,6]]\n[[0,1],[1,2]]", right, &mine).run(&check(rules), 0);
}

#[test]
fn a_rule_may_drop_a_line() {
    let folder = Folder::new().with("sample.txt", "a = [\"S.#\"]\na = [\".S#\"]\na = [\"#.S\"]");
    let guess = |flags: &str| {
        folder.run(&format!("gridfuzz gen grid --cases 1 --out $$ {flags}"), 0).stdout
    };
    assert_has(&guess("--sample sample.txt"), "count S 1 ");
    assert!(!guess("--sample sample.txt --rule 'drop count S'").contains("count S"));
    for flags in ["--format boj:2178", "--sample sample.txt"] {
        let line = format!("gridfuzz gen grid --out made {flags} --rule 'drop diagonal'");
        assert_has(&folder.refused(&line), "no line of the description starts like that");
    }
}

#[test]
fn a_new_point_or_layout_takes_the_guessed_lines_about_it_away() {
    let guess = |sample: &str, rules: &str| {
        let line = format!("gridfuzz gen grid --out made --cases 1 --sample sample.txt {rules}");
        Folder::new().with("sample.txt", sample).run(&line, 0).stdout
    };
    let with_point = guess("a = [[5,6,7],[5,5,5]], h = 1, w = 1", "--rule 'point h w from 0'");
    assert!(with_point.contains("point h w") && !with_point.contains("number"), "{with_point}");
    let rules = "--rule 'input side / grid / K' --rule 'choice K RRDL UU'";
    let with_layout = guess("2\n.#\n##\nRRDL\n", rules);
    assert!(!with_layout.contains("word"), "{with_layout}");
    assert_has(&guess("2\n.#\n##\n7\n", "--rule 'number A 1..3*10^4'"), "`A` is 1 to 3*10^4");
}

#[test]
fn a_rule_may_change_only_the_length_of_a_list() {
    let folder = Folder::new().with("sample.txt", "a = [[5,6,7]], hits = [[0,2],[0,1]]");
    let line =
        "gridfuzz gen grid --out made --cases 1 --sample sample.txt --rule 'records hits 1..99'";
    assert_has(&folder.run(line, 0).stdout, "records hits 1..99 [hits1,hits2]");
    let folder = Folder::new().with("sample.txt", "a = [[5,6,7]], hits = [10,90,3]");
    assert_has(&folder.run(line, 0).stdout, "word hits 1..99 spaced 1..90");

    let folder = Folder::new().with("sample.txt", "2 3\n.#.\n#..\n3\n70 80\n90 60\n50 75\n");
    let with = |rule| format!("gridfuzz gen grid --out made --cases 1 --sample sample.txt {rule}");
    let ran = folder.run(&with("--rule 'number #list 10..20'"), 0);
    assert_has(&ran.stdout, "records list 10..20");
    assert_has(&ran.stderr, "run again with --shape largest");
    assert_has(&folder.refused(&with("--rule 'number Q 1..20'")), "as in `records list 1..100`");
    let error = folder.refused(&with("--rule 'records queries 1..20'"));
    assert_has(&error, "has no list `queries`, only `list`");
}

#[test]
fn a_list_may_be_in_any_order_only_where_that_is_stated_or_shown() {
    if lacks("python3") {
        return;
    }
    let right =
        "def solution(land):\n    return [cell for row in land for cell in row if cell > 2]\n";
    let mine = right.replace("> 2]", "> 2][::-1]");
    let sample = |answer| format!("Input: land = [[1,7,3],[2,2,8]]\nOutput: {answer}");
    let strict = folder(&sample("[7,3,8]"), right, &mine);
    assert_has(&strict.run(&check(""), 1).stdout, "--any-order");
    strict.run(&check("--any-order"), 0);
    folder(&sample("[3,7,8]"), right, &mine).run(&check(""), 0);
}

#[test]
fn a_sample_that_does_not_suit_the_function_is_refused_with_the_cause() {
    if lacks("python3") {
        return;
    }
    for (sample, flags, cause) in [
        ("[[1,2]]", "", "takes 2 arguments, but this example has 1 value"),
        ("[[1,2],\n[3,", "", "sample.txt:3: this list or string is damaged or cut short"),
        ("[[1,2]]\n1\n5", "", "the reference right.py is wrong on the sample"),
        ("[[1,2]]\n1", "--format boj:2178", "--format describes standard input"),
    ] {
        assert_has(&folder(sample, RIGHT, RIGHT).run(&check(flags), 2).stderr, cause);
    }
}

#[test]
fn gen_show_and_bench_take_arguments_too() {
    if lacks("python3") {
        return;
    }
    let folder = folder(STATEMENT, RIGHT, RIGHT);
    folder
        .run("gridfuzz gen grid --sample sample.txt --reference right.py --cases 5 --out made", 0);
    let names = folder.names_in("made");
    assert!(names.len() == 10 && folder.read(&format!("made/{}", names[0])).starts_with("[["));
    folder.run("gridfuzz check grid mine.py --tests made --function solution", 0);
    let drawn = folder.run(&format!("gridfuzz show grid made/{} --sample sample.txt", names[0]), 0);
    assert_has(&drawn.stdout, "k = ");
    assert_has(&folder.run(&format!("gridfuzz bench {CHECK} --time 1"), 0).stdout, "mine.py");
}

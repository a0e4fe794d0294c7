use std::fs;
use std::time::Duration;

use super::*;
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::{Call, Conventions};
use crate::subjects::program::runner::{Mode, Runner};

fn signature_of(file: &str, text: &str, name: Option<&str>) -> Result<Option<Signature>, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), text).unwrap();
    signature(&folder.path().join(file), name)
}

#[test]
fn the_entry_is_the_function_that_no_other_one_uses() {
    for (file, text, expected) in [
        ("a.py", "def near(x): pass\ndef solution(maps, k=(1, 2)):\n  near(k)", "solution maps"),
        ("a.py", "solution = lambda a, b: a + b", "solution a b"),
        ("a.py", "# def solution(a):\n'''\ndef solution(a):\n'''\ndef solution(): pass", ""),
        (
            "a.py",
            "class Solution:\r\n  def old(self, a): pass\r\nclass Solution:\r\n  \
             def fill(self, y): area = 1\r\n\r\n  def area(self, grid: Dict[int,\r\nint]) -> int:\r\n    \
             def inner(x): self.fill(x)\r\ndef other(a): pass",
            "area grid",
        ),
        ("a.py", "class Solution:\n @staticmethod\n def f(a): pass", "f a"),
        (
            "a.java",
            "class Solution { int[] d = {1}; record P(int y) {} void go() { solution(1); }\n\
             public int solution(int y) { return 0; } private void unused(int y) {}\n\
             public int area(Map<A, B> m, int[] k) throws E { new P(1); go(); }\n\
             public static void main(String[] a) { new Solution().area(null, null); } }",
            "area m k",
        ),
        (
            "a.java",
            "class 미로 { int solution(int[] a, int y) {} int solution(int[] a) {} }",
            "solution a",
        ),
        (
            "a.cpp",
            "#define EACH(i) for (;;) {\nclass Solution { void unused(int y) {} public:\n\
             Solution(int a = 1) {} int area(const vector<pair<int, int>>& cells) const {} };",
            "area cells",
        ),
        ("a.cpp", "int solution(int n);\nint solution(vector<string> m) {}", "solution m"),
        ("a.cpp", "int dfs(int y) {} int main() {}", ""),
        (
            "a.js",
            "const near = y => y + 1\nfunction Heap(a) {}\nHeap.prototype.pop = function (a) {}\n\
             var area = function(grid, k) { 'a'.split(/[{']/).map(near); new Heap(); };\n\
             if (area) { console.log(area([])) }",
            "area grid k",
        ),
        ("a.js", "const solution = (a, b) => a + b;\nfunction old(a) {}", "solution a b"),
        ("a.js", "var f = (a, memo = g(a)) => a\n  .map(h)\nvar g = a => a\nvar h = a => a", "f a"),
        // A field has the entry's name, and a private method is unused.
        (
            "a.java",
            "class Solution { int dry; public int dry(int[] a) { scan(a); return dry; }\n\
             void scan(int[] a) { dry++; } private int slowly(int[] b) {} }",
            "dry a",
        ),
        ("a.java", "class Solution { public int dry(int[] a) {} void show(int[] b) {} }", "dry a"),
        (
            "a.java",
            "class Solution { int solution(int[] a) { dfs(1); } public int dfs(int y) {}\n\
             void tryOn(int[] b) { System.out.println(solution(b)); } }",
            "solution a",
        ),
        ("a.js", "var dry = a => 1\nfunction test(b) { console.log(dry(b)) }\ntest([])", "dry a"),
        (
            "a.py",
            "class Solution:\n def __init__(s): s.reset(0)\n def reset(s, n): pass\n def dry(s, a): pass",
            "dry a",
        ),
        ("a.rs", "fn solution(a: i32) {}", ""),
    ] {
        let found = signature_of(file, text, None).unwrap();
        let words = found.map(|found| [vec![found.name], found.parameters].concat());
        assert_eq!(words.unwrap_or_default().join(" "), expected, "{text}");
    }
}

#[test]
fn a_name_chooses_among_several_functions() {
    let two = "class Solution:\n def bfs(self, a): pass\n def dfs(self, a): pass\n";
    let error = |name| signature_of("a.py", two, name).unwrap_err().to_string();
    assert!(error(None).contains("any of `bfs`, `dfs` could be"));
    assert!(error(Some("df")).ends_with("no function `df`, only `bfs`, `dfs`"));
    // Only the judge knows whether the first works in place, or is a leftover test of the second.
    let doubt = "class Solution:\n def a(s, g): print(s.b(g))\n def b(s, g): return 1";
    assert!(signature_of("a.py", doubt, None).unwrap_err().to_string().contains("any of `a`, `b`"));
    let twins = "class A { int solution(int a) {} } class B { int solution(int a) {} }";
    let error = signature_of("a.java", twins, None).unwrap_err().to_string();
    assert!(error.contains("several classes have a method `solution`"), "{error}");
    let name = |text| signature_of("a.py", text, Some("dfs")).unwrap().unwrap().name;
    assert_eq!([name(two), name("def solution(a): pass")], ["dfs", "solution"]);
}

#[test]
fn a_main_program_may_have_any_functions() {
    let helpers = "class Solution { void a(int y) {} void b(int y) {} void main() { System.in; } }";
    assert_eq!(signature_of("a.java", helpers, None).unwrap(), None);
    let reads = |text| signature_of("a.py", text, None).unwrap().unwrap().reads_input;
    assert!(reads("def solution(n): pass\nprint(solution(input()))"));
    assert!(!reads("def solution(n): pass\nprint(solution('input()'))"));
}

#[test]
fn a_function_is_not_run_as_a_main_program() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("a.py", "def solution(a): return a\nprint(solution(1))"),
        ("a.js", "var area = function(a) { return a }"),
        ("a.cpp", "int solution(int a) { return a; }"),
    ] {
        let path = folder.path().join(file);
        fs::write(&path, text).unwrap();
        let language = Language::of(&path).unwrap();
        let runner = Runner::build(&path, language, Conventions::default(), Limits::DEFAULT);
        assert!(runner.err().unwrap().to_string().contains("reads no input"), "{text}");
    }
}

#[test]
fn nodes_and_pointers_are_refused_by_name() {
    for (file, text, expected) in [
        (
            "a.py",
            "class Solution:\n def f(self, r: Optional[TreeNode]): pass",
            "`def f(self, r: Optional[TreeNode])`: it takes or returns a TreeNode",
        ),
        ("a.py", "def solution(root: 'TreeNode'): pass", "a TreeNode"),
        ("a.js", "/** @param {ListNode} head */\nvar f = function(head) {}", "a ListNode"),
        (
            "a.cpp",
            "#include <map>\nint solution(int* a) {}",
            "`int solution(int* a)`: it takes or returns a pointer",
        ),
    ] {
        let error = signature_of(file, text, None).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn no_start_of_a_source_causes_a_panic() {
    let text = "class Solution:\n def 가(self, a=')'): return {\n}\n solution = lambda é: (\n\
                /** @return {é} */ var f = (a) => { g = é => 1; public: int solution(int a) { #\n";
    for syntax in [Syntax::Python, Syntax::Java, Syntax::C, Syntax::JavaScript] {
        for (cut, _) in text.char_indices().step_by(7) {
            for part in [&text[..cut], &text[cut..]] {
                let entry = Entry::find(&Source::new(part, syntax), syntax, None).ok().flatten();
                assert!(entry.is_none_or(|entry| part.contains(&entry.name)), "{part}");
            }
        }
    }
}

/// It is `None` if the language is not installed, and may be skipped.
fn build(file: &str, text: &str) -> Option<Runner> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    fs::write(&path, text).unwrap();
    let conventions = Conventions { call: Call::Function { name: None }, ..Conventions::default() };
    match Runner::build(&path, Language::of(&path).unwrap(), conventions, Limits::DEFAULT) {
        Err(Error::MissingToolchain { .. })
            if std::env::var_os("GRIDFUZZ_SKIP_NOTHING").is_none() =>
        {
            None
        }
        runner => Some(runner.unwrap_or_else(|error| panic!("{error}"))),
    }
}

/// Its answer, or else what it failed with, or our error.
fn reply(runner: &Runner, mode: Mode, input: &str) -> String {
    match runner.run(mode, input, Duration::from_secs(120), &|| false) {
        Ok(Some(result)) if result.run.ended_well() => {
            String::from_utf8(result.run.stdout).unwrap()
        }
        Ok(result) => runner.in_users_terms(&result.unwrap().run.stderr),
        Err(error) => error.to_string(),
    }
}

/// Each of these returns its rows in reverse and adds one that tells its other arguments and how
/// often it was called. It recurses `depth` deep, prints over the limit, and fails on line 4 if there
/// are no rows.
const REVERSERS: [(&str, &str); 4] = [
    (
        "a.py",
        r#"calls = []
class Solution:
    def flip(self, rows: List[List[str]], depth: int, ratio: float, flag: bool):
        rows[0], calls.append(1), print("x" * 2 ** 21)
        last = (self.down(depth), pow(len(calls), 1, 7), floor(ratio * 2), int(flag))
        return deque([*reversed(rows), tuple(map(str, last))])
    def down(self, depth): return depth and 1 + self.down(depth - 1)
answer = Solution().flip([["a"]], 1, 1, True)
print(answer)
"#,
    ),
    (
        "a.java",
        r#"class Solution {
    static int calls;
    public List<List<String>> flip(String[][] rows, int depth, double ratio, boolean flag) {
        System.out.println(Arrays.toString(rows[0]) + new String(new char[1 << 21]));
        List<List<String>> all = Stream.of(rows).map(Arrays::asList).collect(Collectors.toList());
        Collections.reverse(all);
        Pair<Integer, Integer> counts = new Pair<>(down(depth), ++calls);
        int[] last = {counts.getKey(), counts.getValue(), (int) (ratio * 2), flag ? 1 : 0};
        all.add(IntStream.of(last).mapToObj(String::valueOf).collect(Collectors.toList()));
        return all;
    }
    public int down(int depth) { return depth == 0 ? 0 : 1 + down(depth - 1); }
}"#,
    ),
    (
        "a.cpp",
        r#"int calls;
class Solution { public:
    vector<vector<string>> flip(vector<vector<string>>& rows, int depth, double ratio, bool flag) {
        if (rows.empty()) depth = *(volatile int *)0;
        cout << string(1 << 21, 'x') << endl;
        reverse(rows.begin(), rows.end());
        rows.emplace_back();
        for (int last : {down(depth), ++calls, int(ratio * 2), +flag}) rows.back().push_back(to_string(last));
        return rows;
    }
    int down(int depth) { return depth == 0 ? 0 : 1 + down(depth - 1); }
};
int main() { calls = 5; }"#,
    ),
    (
        "a.js",
        r#"let calls = 0;
const down = (depth) => depth && 1 + down(depth - 1);
export default function flip(rows, depth, ratio, flag) {
    console.log(rows[0].length), process.stdout.write("x".repeat(2 ** 21));
    return [...rows.reverse(), [down(depth), ++calls, ratio * 2, +flag].map(String)];
}
require("assert").ok(flip([["a"]], 1, 1, true));
"#,
    ),
];

#[test]
fn a_leetcode_function_answers_alike_in_every_language() {
    let input = "[[\"a\\\"\\n\", \"\\uac00나\"], []]\n100000\n1.5\ntrue\n";
    let expected = "[[],[\"a\\\"\\n\",\"가나\"],[\"100000\",\"1\",\"3\",\"1\"]]";
    for (file, text) in REVERSERS {
        let Some(runner) = build(file, text) else { continue };
        let was_warm = runner.is_warm();
        for mode in [Mode::Quick, Mode::Quick, Mode::Fresh] {
            assert_eq!(reply(&runner, mode, input).trim_end(), expected, "{file}");
        }
        assert_eq!(runner.is_warm(), was_warm, "{file}");

        let error = reply(&runner, Mode::Quick, "[]\n1\n");
        assert!(error.ends_with("the input has 2 arguments, but it takes exactly 4"), "{error}");
        if file != "a.py" {
            let error = reply(&runner, Mode::Quick, "[[]]\n9007199254740993\n1\ntrue\n");
            assert!(error.contains("flag)`: argument 2 has 9007199254740993"), "{error}");
        }
        if file != "a.cpp" || runner.has_sanitizers() {
            let crash =
                reply(&runner, Mode::Sanitized { with_line_numbers: true }, "[]\n1\n1\ntrue\n");
            assert!(crash.contains(&format!("{file}:4")) || crash.contains(", line 4"), "{crash}");
        }
    }
}

#[test]
fn a_function_that_returns_nothing_answers_with_its_first_argument() {
    let (changed, nothing) = (r##"[["#","b"]]"##, "null");
    for (file, text, expected) in [
        ("a.py", "def solution(a):\n def f(): return 1\n a[0][0] = '#'\n return", changed),
        ("a.py", "class Solution:\n def f(s, a) -> None:\n  a[0][0] = '#'\n  return 1", changed),
        ("a.py", "def solution(a):\n if not a: return 1", nothing),
        ("a.py", "class Solution:\n def f(s, a) -> int: pass", nothing),
        ("a.js", "function f(a) { a.map(row => { return row[0] = '#' }) }", changed),
        ("a.js", "/** @return {void} */ var f = a => a[0][0] = '#'", changed),
        ("a.js", "function f(a) { if (!a) { return 1 } }", nothing),
        (
            "a.java",
            "package 가; class A { class B { void solution(char[][] a) { a[0][0] = '#'; } } }",
            changed,
        ),
        (
            "a.cpp",
            "#include <vector>\nusing namespace std;\nint map, y1, dup;\n#define first 1\n\
             void solution(vector<vector<char>> &a) { a[map][y1] = '#'; }",
            changed,
        ),
    ] {
        let Some(runner) = build(file, text) else { continue };
        let answer = reply(&runner, Mode::Quick, "[[\"a\",\"b\"]]\n");
        assert_eq!(answer.trim_end(), expected, "{text}");
    }
}

#[test]
fn a_function_gets_only_what_its_own_judge_gives_it() {
    for (file, text, expected) in [
        ("a.py", "def solution(a): return floor(a)", "NameError"),
        ("a.py", "def solution(a): return a and solution(a - 1)", "RecursionError"),
        ("a.js", "var f = (a) => new MinPriorityQueue()", "it needs `MinPriorityQueue`"),
        (
            "a.js",
            "var f = (a) => { q = new Queue([1, a]).push(2); return q.pop() + q.pop() }",
            "5001",
        ),
        ("a.js", "var f = (a) => { for (_ of [a]) return _ }", "5000"),
    ] {
        let Some(runner) = build(file, text) else { continue };
        let reply = reply(&runner, Mode::Quick, "5000\n");
        assert!(reply.contains(expected), "{reply}");
    }
}

#[test]
fn each_warm_run_gets_its_own_error_output() {
    let Some(runner) = build("a.py", "def solution(a): raise ValueError(a)") else { return };
    for number in 0..300 {
        let reply = reply(&runner, Mode::Quick, &format!("{number}\n"));
        assert!(reply.trim_end().ends_with(&format!("ValueError: {number}")), "{number}: {reply}");
    }
}

#[test]
fn what_is_left_around_a_function_changes_neither_its_answer_nor_its_process() {
    for (file, text) in [
        ("a.py", "wall, open = 0, 1\nFREE = open\ndef solution(a): return a[0][0] + FREE"),
        ("a.py", "def solution(a): return 8\nif __name__ == '__main__':\n import doctest"),
        ("a.py", "def solution(a): return 8\n__import__('atexit').register(lambda: open('a'))"),
        (
            "a.py",
            "class Solution(object):\n def f(s, a):\n  ':rtype: int'\n  return zip(*a)[0][0] + 1",
        ),
        ("a.py", "def has_key(a): return 8\ndef solution(a): return has_key(a)"),
        (
            "a.js",
            "let n = 7\nfunction solution(a) { return ++n }\nconsole.log(`n: ${solution(')')}`)",
        ),
        (
            "a.java",
            "class Solution { // fast IO\n public int f(int[] r) { return r[0]; }\n\
             public int f(int[][] a) { return f(a[0]) + 1; } public int f(int n) { return n; } }",
        ),
    ] {
        let Some(runner) = build(file, text) else { continue };
        for _ in 0..2 {
            assert_eq!(reply(&runner, Mode::Quick, "[[7]]\n").trim_end(), "8", "{text}");
        }
        assert!(runner.is_warm(), "{text}");
    }
}

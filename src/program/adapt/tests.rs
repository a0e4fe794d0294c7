//! What is adapted in a source file, and what is not.

use super::{Writes, adapt};
use crate::program::language::Language::{self, *};

/// `IN` and `OUT` stand for the scratch files' names.
fn adapted(language: Language, source: &str) -> String {
    let text = adapt(source.as_bytes(), language).text;
    text.replace("\"gridfuzz.in\"", "IN").replace("\"gridfuzz.out\"", "OUT")
}

#[test]
fn files_lead_to_the_scratch_folder() {
    for (language, source, expected) in [
        (C, r#"freopen("input.txt", "r", stdin);"#, r#"freopen(IN, "r", stdin);"#),
        (C, r#"freopen("/a/o", "w", stdout);"#, r#"freopen(OUT, "w", stdout);"#),
        (C, r#"freopen("log", "w", stderr);"#, r#"freopen("/dev/stderr", "w", stderr);"#),
        (C, "#define F \"in\"\nfopen(F, \"r\")", "#define F \"in\"\nfopen(IN, \"r\")"),
        (
            Cpp,
            r#"ifstream a{"in"}; ofstream b; b.open("out");"#,
            "ifstream a{IN}; ofstream b; b.open(OUT);",
        ),
        (Cpp, r#"fstream f("out", ios::out);"#, "fstream f(OUT, ios::out);"),
        (Java, r#"new FileInputStream("C:\\a\\" + name)"#, "new FileInputStream(IN)"),
        (Java, r#"new Scanner(new File(dir, "in.txt"))"#, "new Scanner(new File(IN))"),
        (
            Java,
            r#"new PrintWriter(new FileWriter(new File("out")), true)"#,
            "new PrintWriter(new FileWriter(OUT), true)",
        ),
        (
            Java,
            r#"File f = new File("out"); new PrintStream(f)"#,
            "File f = new File(IN); new PrintStream(OUT)",
        ),
        (Java, r#"Files.write(Path.of("out"), b)"#, "Files.write(java.nio.file.Paths.get(OUT), b)"),
        (Java, r#"f(A.class.getResourceAsStream("in"))"#, "f(System.in)"),
        (Python, "sys.stdin = open(r'C:\\in.txt',\n 'rt')", "sys.stdin = open(IN,\n 'rt')"),
        (
            Python,
            "a = '입력.txt'\nb = join(d, a)\nopen(b)",
            "a = '입력.txt'\nb = join(d, a)\nopen(IN)",
        ),
        (Python, "open('out', mode='a')", "open(OUT, mode='a')"),
        (Python, "open(mode='w', file='out')", "open(mode='w', file=OUT)"),
        (Python, "MODE = 'w'\nopen('out', MODE)", "MODE = 'w'\nopen(OUT, MODE)"),
        (Python, "os.remove('/home/a.txt')", "os.remove(IN)"),
        (Python, "os.chdir('C:/Users/a')", "os.chdir(\"./\")"),
        (Python, "# coding: cp949\n", "# coding: utf-8\n"),
        (
            Rust,
            r#"fn f<'a>() { File::open("in"); File::create("../o") }"#,
            "fn f<'a>() { File::open(IN); File::create(OUT) }",
        ),
    ] {
        assert_eq!(adapted(language, source), expected);
    }
}

#[test]
fn what_only_looks_like_a_file_is_left_alone() {
    for (language, source) in [
        (
            C,
            "// freopen(\"/a/in\", \"r\", stdin);\n#include \"../a.h\"\nputs(\"fopen(\\\"in\\\")\");",
        ),
        (Cpp, r#"char q = '"'; int r = 1; board.open(r, c); ifstream make(string name);"#),
        (Java, "new PrintWriter(System.out); new FileInputStream(FileDescriptor.in);"),
        (Python, "open(0); open('/dev/stdin'); print('a/b', '/')"),
        (Python, "r, c = input().split(' ')\ndef open(c, r): open(c + 1, r)"),
        (Rust, "stdin().read_to_string(&mut text); File::open(\"in"),
    ] {
        assert_eq!(adapted(language, source), source);
    }
}

#[test]
fn a_written_file_is_the_answer_only_if_nothing_is_printed() {
    for (language, source, writes) in [
        (Python, "print(0)", Writes::Nothing),
        (Python, "open('log', 'w').write(x)\nprint(x)", Writes::Log),
        (Python, "print(x, file=open('out', 'w'))", Writes::Answer),
        (Python, "sys.stdout = open('out', 'w')\nprint(x)", Writes::Answer),
        (Cpp, r#"ofstream log("log"); cout << 0;"#, Writes::Log),
        (Cpp, r#"freopen("out", "w", stdout); cout << 0;"#, Writes::Answer),
    ] {
        assert_eq!(adapt(source.as_bytes(), language).writes, writes, "{source}");
    }
}

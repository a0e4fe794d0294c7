//! What is adapted in a source file, and what is not.

use super::files::redirect;
use super::lexer::{
    Source,
    Syntax::{self, *},
};

/// `IN` and `OUT` stand for the scratch files' names.
fn adapted(language: Syntax, source: &str) -> String {
    let text = redirect(&Source::new(source, language), language).text;
    text.replace("\"gridfuzz.in\"", "IN").replace("\"gridfuzz.out\"", "OUT")
}

#[test]
fn files_lead_to_the_scratch_folder() {
    for (language, source, expected) in [
        (C, r#"freopen("input.txt", "r", stdin);"#, r#"freopen(IN, "r", stdin);"#),
        (C, r#"freopen("/a/o", "w", stdout);"#, r#"freopen(OUT, "w", stdout);"#),
        (
            C,
            r#"freopen("log", "w", stderr);"#,
            if cfg!(windows) {
                r#"freopen("NUL", "w", stderr);"#
            } else {
                r#"freopen("/dev/stderr", "w", stderr);"#
            },
        ),
        (C, "#define F \"in\"\nfopen(F, \"r\")", "#define F \"in\"\nfopen(IN, \"r\")"),
        (
            C,
            r#"ifstream a{"in"}; ofstream b; b.open("out");"#,
            "ifstream a{IN}; ofstream b; b.open(OUT);",
        ),
        (C, r#"fstream f("out", ios::out);"#, "fstream f(OUT, ios::out);"),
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
        (
            Java,
            r#"class A extends PrintWriter { A(String p) { super(p + ".out"); } } super("no");"#,
            r#"class A extends PrintWriter { A(String p) { super(OUT); } } super("no");"#,
        ),
        (Go, "os.Open(`in.txt`); os.Create(\"out\")", "os.Open(IN); os.Create(OUT)"),
        (C, r#"int in = open("/home/a/in.txt", 0);"#, "int in = open(IN, 0);"),
        (
            C,
            r#"std::string a = "in", b = a; fopen(b, "r")"#,
            r#"std::string a = "in", b = a; fopen(IN, "r")"#,
        ),
        (Kotlin, r#"File("in.txt").readLines()"#, "File(IN).readLines()"),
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
        (C, r#"char q = '"'; int r = 1; board.open(r, c); ifstream make(string name);"#),
        (Java, "new PrintWriter(System.out); new FileInputStream(FileDescriptor.in);"),
        (C, r#"const char *mirrors = "/.#", *more = "/a/b";"#),
        (C, r#"board.open(r, c); const char *mirrors = "/.#", *more = "/L.#";"#),
        (Java, r#"new PrintWriter(System.out); String out = String.format("%d", n);"#),
        (Java, r#"var o = System.out; new PrintWriter(o); void f() { String o = "yes"; }"#),
        (Rust, "stdin().read_to_string(&mut text); File::open(\"in"),
    ] {
        assert_eq!(adapted(language, source), source);
    }
}

#[test]
fn variables_that_are_assigned_from_each_other_are_followed_once() {
    let source = "r = c + x + y; c = r + x + y; x = r + c + y; y = r + c + x;\n".repeat(50)
        + &"board.open(r + c + x + y);\n".repeat(50);
    assert_eq!(adapted(C, &source), source);
}

#[test]
fn a_file_for_error_output_is_neither_the_input_nor_the_answer() {
    let redirected = redirect(&Source::new(r#"freopen("log", "w", stderr);"#, C), C);
    assert_eq!(redirected.notes, [r#"line 1: its error output is not written to "log""#]);
    assert!(redirected.input_notes.is_empty());
}

#[test]
fn a_path_is_followed_through_each_way_to_declare_it() {
    for declaration in
        [r#"char F[N + 1] = "in";"#, r#"std::string F("in");"#, "auto F =\n  \"in\";"]
    {
        let source = format!("{declaration} ifstream a(F);");
        assert_eq!(adapted(C, &source), format!("{declaration} ifstream a(IN);"));
    }
}

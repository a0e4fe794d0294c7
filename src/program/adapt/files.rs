//! Points the files that a program opens into its scratch folder.

use std::ops::Range;

use super::lexer::Source;
use super::{Adapted, pattern, replaced};
use crate::program::language::Language;
use crate::text::printable;

/// In the working folder of each run. It is the program's standard input as well.
pub(in crate::program) const INPUT_FILE: &str = "gridfuzz.in";
pub(in crate::program) const OUTPUT_FILE: &str = "gridfuzz.out";

/// What a call does with its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opens {
    ToRead,
    ToWrite,
    /// A later argument, or the type of the object, says which.
    EitherWay,
    /// It joins all its arguments into a path, which is taken to be the input's.
    Path,
    /// It writes to a Java `Path`.
    PathToWrite,
    /// It reads from Java's class path.
    Resource,
}

/// Each pattern ends with the call's opening bracket.
fn calls(language: Language) -> &'static [(&'static str, Opens)] {
    match language {
        Language::C | Language::Cpp => &[
            (r"\b(freopen|fopen|\w+\s*\.\s*open)\s*\(", Opens::EitherWay),
            (r"\bfstream\s*\w*\s*[({]", Opens::EitherWay),
            (r"\bifstream\s*\w*\s*[({]", Opens::ToRead),
            (r"\bofstream\s*\w*\s*[({]", Opens::ToWrite),
        ],
        Language::Java => &[
            (
                r"\bnew\s+(java\.io\.)?(FileInputStream|FileReader|RandomAccessFile)\s*\(",
                Opens::ToRead,
            ),
            (
                r"\bnew\s+(java\.io\.)?(FileOutputStream|FileWriter|PrintStream|PrintWriter)\s*\(",
                Opens::ToWrite,
            ),
            (r"\b(new\s+(java\.io\.)?File|Paths\.get|Path\.of)\s*\(", Opens::Path),
            (
                r"\bFiles\.(write|writeString|newBufferedWriter|newOutputStream)\s*\(",
                Opens::PathToWrite,
            ),
            (r"[\w.]+\.class(\.getClassLoader\(\))?\.getResourceAsStream\s*\(", Opens::Resource),
        ],
        Language::Python => &[
            (r"(^|[^\w.]|\bio\.|\bcodecs\.)open\s*\(", Opens::EitherWay),
            (r"\bPath\s*\(", Opens::Path),
        ],
        Language::Rust => &[
            (r"\b(File::open|read_to_string|fs::read)\s*\(", Opens::ToRead),
            (r"\b(File::create|fs::write)\s*\(", Opens::ToWrite),
        ],
    }
}

struct Edit {
    range: Range<usize>,
    replacement: String,
    note: String,
}

pub(super) fn redirect(source: &Source, language: Language) -> Adapted {
    let mut edits = Vec::new();
    for &(call, opens) in calls(language) {
        edits.extend(
            pattern(call)
                .find_iter(&source.code)
                .filter_map(|call| edit_call(source, call.range(), opens)),
        );
    }
    edits.extend(outside_paths(source));
    // Where calls nest, the outer one knows what the path is for.
    edits.sort_by_key(|edit| edit.range.start);
    edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);

    let note = |edit: &Edit| format!("line {}: {}", source.line_of(edit.range.start), edit.note);
    Adapted {
        notes: edits.iter().map(note).collect(),
        writes_file: edits.iter().any(|edit| edit.replacement.contains(OUTPUT_FILE)),
        text: replaced(source.text, edits.into_iter().map(|edit| (edit.range, edit.replacement))),
    }
}

fn edit_call(source: &Source, call: Range<usize>, opens: Opens) -> Option<Edit> {
    let arguments = source.until(call.end, b"");
    let path = if opens == Opens::Path { arguments.clone() } else { source.until(call.end, b",") };
    if arguments.end == source.code.len() || !names_file(source, path.clone(), 3) {
        return None;
    }
    let named = printable(source.text[path.clone()].trim(), 60);
    let rest = path.end..arguments.end;
    let writes = match opens {
        Opens::EitherWay => is_for_writing(source, &source.code[call.clone()], rest.clone()),
        _ => matches!(opens, Opens::ToWrite | Opens::PathToWrite),
    };
    let (range, replacement) = match opens {
        Opens::Resource => (call.start..arguments.end + 1, "System.in".into()),
        Opens::PathToWrite => (path, format!("java.nio.file.Paths.get(\"{OUTPUT_FILE}\")")),
        _ if source.code[rest].contains("stderr") => (path, "\"/dev/stderr\"".into()),
        _ => (path, format!("\"{}\"", if writes { OUTPUT_FILE } else { INPUT_FILE })),
    };
    let note = if writes {
        format!("writes a scratch file instead of {named}; the judge reads only standard output")
    } else {
        format!(
            "reads the test input instead of {named}; the judge has no such file, so do not submit this line"
        )
    };
    Some(Edit { range, replacement, note })
}

/// Whether an expression is built from a string, directly or through a few variables. That sets a
/// file apart from `open(0)`, from `System.out`, and from a function that opens a cell.
fn names_file(source: &Source, expression: Range<usize>, hops: usize) -> bool {
    let code = &source.code[expression.clone()];
    let made = pattern(r"^\s*new\s+[\w.]*?(\w+)\s*[(\[<]").captures(code);
    if made.is_some_and(|made| &made[1] != "File") {
        return false;
    }
    let strings: Vec<&str> = source.strings_in(expression).collect();
    if !strings.is_empty() {
        let is_device = pattern(r"^/dev/(std\w+|null|fd/\d)$");
        let is_name = pattern(r"\pL.|.\pL");
        return strings.iter().any(|string| {
            is_name.is_match(string) && !is_device.is_match(string) && *string != r"\n"
        });
    }
    hops > 0
        && pattern(r"[\pL_]\w*").find_iter(code).take(4).any(|name| {
            let name = name.as_str();
            let definition =
                pattern(&format!(r"\b{name}\s*(\[\w*\]\s*|:[^=\n]*)?=+|#\s*define\s+{name}\b"));
            let values =
                definition.find_iter(&source.code).filter(|found| !found.as_str().ends_with("=="));
            values
                .take(4)
                .any(|found| names_file(source, source.until(found.end(), b";,\n"), hops - 1))
        })
}

fn is_for_writing(source: &Source, call: &str, other_arguments: Range<usize>) -> bool {
    let is_mode = pattern(r"^[wax][bt+]*$");
    let object = call.split('.').next().unwrap_or_default().trim();
    let declared = pattern(&format!(r"\bofstream\s[^;]*\b{}\b", regex::escape(object)));
    source.strings_in(other_arguments.clone()).any(|string| is_mode.is_match(string))
        || pattern(r"::(out|app)\b").is_match(&source.code[other_arguments])
        || (call.contains('.') && declared.is_match(&source.code))
}

/// Any other string that names a place outside the working folder, whatever it is used for.
fn outside_paths(source: &Source) -> Vec<Edit> {
    let is_outside = pattern(r#"^(R"\(|r#)?["']*(/|~/|\.\.[/\\]+|[A-Za-z]:[/\\]+)[\w.]"#);
    let is_exempt = pattern(r#"^["']/dev/(std\w+|null|fd/\d)["']$"#);
    let edit = |range: &Range<usize>| {
        let literal = &source.text[range.clone()];
        let is_header = source.code[..range.start].trim_end().ends_with("include");
        (is_outside.is_match(literal) && !is_exempt.is_match(literal) && !is_header).then(|| Edit {
            range: range.clone(),
            replacement: format!("\"{INPUT_FILE}\""),
            note: format!("the path {} leads to the test input instead", printable(literal, 60)),
        })
    };
    source.strings.iter().filter_map(edit).collect()
}

#[cfg(test)]
mod tests {
    use super::super::adapt;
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
            (
                Java,
                r#"Files.write(Path.of("out"), b)"#,
                "Files.write(java.nio.file.Paths.get(OUT), b)",
            ),
            (Java, r#"f(A.class.getResourceAsStream("in"))"#, "f(System.in)"),
            (Python, "sys.stdin = open(r'C:\\in.txt',\n 'rt')", "sys.stdin = open(IN,\n 'rt')"),
            (
                Python,
                "a = '입력.txt'\nb = join(d, a)\nopen(b)",
                "a = '입력.txt'\nb = join(d, a)\nopen(IN)",
            ),
            (Python, "open('out', mode='a')", "open(OUT, mode='a')"),
            (Python, "os.remove('/home/a')", "os.remove(IN)"),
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
}

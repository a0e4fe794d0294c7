//! Rewrites a source so that the files which it opens are ours, in the folder where it runs. For
//! example, `freopen("input.txt", "r", stdin)` becomes `freopen("gridfuzz.in", "r", stdin)`.
//!
//! The compiled languages in `languages/` call [`build_redirected`]. They have no portable way to
//! intercept such a call at run time, so we find the calls with regular expressions.

use std::ops::Range;

use super::lexer::{Source, Syntax, pattern, replaced};
use super::variables::Variables;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Recipe, note_on_reading, note_on_writing};
use crate::subjects::program::run_folder::{INPUT_FILE, OUTPUT_FILE};
use crate::wording::printable;

/// What a call does with its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opens {
    ToRead,
    ToWrite,
    /// In C and C++, a mode such as `"w"` or the stream's type says whether it writes.
    EitherWay,
    /// It only builds a path from all its arguments, as `new File(dir, name)` does. We assume that
    /// the path is the input's.
    Path,
    /// It writes to a Java `Path`.
    PathToWrite,
    /// It reads from Java's class path.
    Resource,
}

/// Patterns for the calls that open a file. Each ends with the call's opening bracket.
fn calls(syntax: Syntax) -> &'static [(&'static str, Opens)] {
    match syntax {
        Syntax::C => &[
            (r"\b(freopen|fopen|\w+\s*\.\s*open)\s*\(", Opens::EitherWay),
            (r"\bfstream\s*\w*\s*[({]", Opens::EitherWay),
            (r"\bifstream\s*\w*\s*[({]", Opens::ToRead),
            (r"\bofstream\s*\w*\s*[({]", Opens::ToWrite),
        ],
        Syntax::Java => &[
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
        Syntax::Kotlin => &[
            (r"\b(FileInputStream|FileReader)\s*\(", Opens::ToRead),
            (r"\b(FileOutputStream|FileWriter|PrintStream|PrintWriter)\s*\(", Opens::ToWrite),
            (r"\bFile\s*\(", Opens::Path),
        ],
        Syntax::Go => &[
            (r"\b(os\.Open|os\.ReadFile|ioutil\.ReadFile)\s*\(", Opens::ToRead),
            (r"\b(os\.Create|os\.WriteFile|ioutil\.WriteFile)\s*\(", Opens::ToWrite),
        ],
        Syntax::Rust => &[
            (r"\b(File::open|read_to_string|fs::read)\s*\(", Opens::ToRead),
            (r"\b(File::create|fs::write)\s*\(", Opens::ToWrite),
        ],
        // `host.py` and `prelude.cjs` in `support/` redirect these languages' files at run time.
        Syntax::Python | Syntax::JavaScript => &[],
    }
}

/// The string literal that replaces the name of a file for error output.
const LOG_PATH: &str = if cfg!(windows) { "\"NUL\"" } else { "\"/dev/stderr\"" };

struct Edit {
    range: Range<usize>,
    replacement: String,
    note: String,
}

pub(super) struct Redirected {
    pub text: String,
    /// Notes for the user on the files that the program writes.
    pub notes: Vec<String>,
    /// Notes on the other paths, which are shown only if the program needs its input in a file.
    pub input_notes: Vec<String>,
}

/// Redirects the files in `text`, writes it as the source's copy, and calls `compile`. If that
/// gives a compile error, we may have misread a call, so the original text is compiled instead.
pub(in crate::subjects::program) fn build_redirected(
    build: &Build,
    syntax: Syntax,
    text: &str,
    compile: impl Fn() -> Result<Recipe, Error>,
) -> Result<Recipe, Error> {
    let compile_text = |text| build.write(&build.copy, text).and_then(|()| compile());
    let Redirected { text: redirected, notes, input_notes } =
        redirect(&Source::new(text, syntax), syntax);
    if redirected == text || build.is_tool {
        return compile_text(text);
    }
    match compile_text(&redirected) {
        Ok(mut recipe) => {
            // The output file is removed after each run. Windows refuses that while a stream is
            // still open on it, so there a program that writes a file gets a new process each run.
            if cfg!(windows) && !notes.is_empty() {
                recipe.warm_host = None;
            }
            recipe.notes.extend(notes);
            Ok(Recipe { input_notes, may_open_files: true, ..recipe })
        }
        Err(Error::Compile { .. }) => {
            let mut recipe = compile_text(text)?;
            recipe.notes.push(
                "it does not compile with its file paths replaced, so it opens the real files"
                    .into(),
            );
            Ok(recipe)
        }
        Err(error) => Err(error),
    }
}

pub(super) fn redirect(source: &Source, syntax: Syntax) -> Redirected {
    let variables = Variables::of(source);
    let mut edits = Vec::new();
    for &(call, opens) in calls(syntax) {
        edits.extend(
            pattern(call)
                .find_iter(&source.code)
                .filter_map(|call| edit_call(&variables, call.range(), opens)),
        );
    }
    let inherited = inherited_calls(source).into_iter();
    edits.extend(inherited.filter_map(|(call, opens)| edit_call(&variables, call, opens)));
    edits.extend(outside_paths(source));
    // Where edits nest, as in `new FileWriter(new File("a"))`, keep the outer one. Only that call
    // shows whether the file is read or written.
    edits.sort_by_key(|edit| edit.range.start);
    edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);

    let writes =
        |edit: &Edit| edit.replacement.contains(OUTPUT_FILE) || edit.replacement == LOG_PATH;
    let notes = |about_input: bool| {
        let edits = edits.iter().filter(|edit| writes(edit) != about_input);
        let note =
            |edit: &Edit| format!("line {}: {}", source.line_of(edit.range.start), edit.note);
        let mut notes: Vec<_> = edits.map(note).collect();
        notes.dedup();
        notes
    };
    let input_notes = notes(true);
    let notes = notes(false);
    let text = replaced(source.text, edits.into_iter().map(|edit| (edit.range, edit.replacement)));
    Redirected { text, notes, input_notes }
}

/// Finds each `super(...)` in a Java class that extends a file class, such as `PrintWriter`.
fn inherited_calls(source: &Source) -> Vec<(Range<usize>, Opens)> {
    let subclass = pattern(r"\bextends\s+(?:java\.io\.)?(\w+)[^{;]*\{");
    let call = pattern(r"\bsuper\s*\(");
    let mut found = Vec::new();
    for class in subclass.captures_iter(&source.code) {
        let constructor = format!("new {}(", &class[1]);
        let known = calls(Syntax::Java).iter().find(|call| pattern(call.0).is_match(&constructor));
        let Some(&(_, opens)) = known else { continue };
        let body = source.until(class.get_match().end(), b"");
        let inside = call.find_iter(&source.code).filter(|call| body.contains(&call.start()));
        found.extend(inside.map(|call| (call.range(), opens)));
    }
    found
}

/// The edit that redirects one call, if it names a file. `call` ends after the opening bracket.
fn edit_call(variables: &Variables, call: Range<usize>, opens: Opens) -> Option<Edit> {
    let source = variables.source;
    let arguments = source.until(call.end, b"");
    let path = if opens == Opens::Path { arguments.clone() } else { source.until(call.end, b",") };
    // Skip a call that is never closed. Also skip one without a file name, which may be `open(0)`,
    // `new PrintWriter(System.out)` or `board.open(r, c)`.
    if arguments.end == source.code.len()
        || !variables.possible_strings(path.clone()).into_iter().any(names_file)
    {
        return None;
    }
    let named = printable(source.text[path.clone()].trim(), 60);
    let rest = path.end..arguments.end;
    let writes = match opens {
        Opens::EitherWay => is_for_writing(variables, &source.code[call.clone()], rest.clone()),
        _ => matches!(opens, Opens::ToWrite | Opens::PathToWrite),
    };
    let (range, replacement) = match opens {
        Opens::Resource => (call.start..arguments.end + 1, "System.in".into()),
        Opens::PathToWrite => (path, format!("java.nio.file.Paths.get(\"{OUTPUT_FILE}\")")),
        // The log of `freopen("log", "w", stderr)` must not be taken for the answer.
        _ if source.code[rest].contains("stderr") => (path, LOG_PATH.into()),
        _ => (path, format!("\"{}\"", if writes { OUTPUT_FILE } else { INPUT_FILE })),
    };
    let note = if opens == Opens::Path {
        format!("the path {named} is replaced by the test input; the judge has no such file")
    } else if replacement == LOG_PATH {
        format!("its error output is not written to {named}")
    } else if writes {
        note_on_writing(&named)
    } else {
        note_on_reading(&named)
    };
    Some(Edit { range, replacement, note })
}

/// Whether a string could be an ordinary file's name. `"r"`, `"##"` and `"\n"` could not.
fn names_file(string: &str) -> bool {
    let is_wordy = string.chars().count() > 1 && string.contains(char::is_alphabetic);
    is_wordy && string != r"\n" && !is_device(string)
}

fn is_device(path: &str) -> bool {
    matches!(path, "/dev/stdin" | "/dev/stdout" | "/dev/stderr" | "/dev/null")
        || path.starts_with("/dev/fd/")
}

/// Whether a C or C++ call has a mode such as `"w"` or `ios::out`, or is `open` on an `ofstream`.
fn is_for_writing(variables: &Variables, call: &str, other_arguments: Range<usize>) -> bool {
    let source = variables.source;
    let is_mode = pattern(r"^[wax][bt+]*$");
    let is_flag = pattern(r"::(out|app)\b");
    let says_so = |arguments: Range<usize>| {
        is_flag.is_match(&source.code[arguments.clone()])
            || variables.possible_strings(arguments).iter().any(|string| is_mode.is_match(string))
    };
    let object = call.split('.').next().unwrap_or_default().trim();
    let declared = pattern(&format!(r"\bofstream\s[^;]*\b{}\b", regex::escape(object)));
    says_so(other_arguments) || (call.contains('.') && declared.is_match(&source.code))
}

/// Redirects each string that names a place outside the working folder, whatever it is used for.
/// The letters of a grid may look like a path, so a program that never mentions files is left alone.
fn outside_paths(source: &Source) -> Vec<Edit> {
    const FILE_WORDS: [&str; 9] =
        ["open", "file", "path", "fstream", "fs::", "os.", "ioutil", "writer", "printstream"];
    let code = source.code.to_lowercase();
    if !FILE_WORDS.iter().any(|word| code.contains(word)) {
        return Vec::new();
    }
    // After any raw string's prefix, this matches `~/a`, `../a`, `C:\a`, `/a/`, `/a.txt` and
    // `/tmp`. A leading slash is not enough, since `"/.#"` may be the cells of a grid.
    let is_outside = pattern(
        r#"^(R"\(|r#")?((~/|\.\.[/\\]+|[A-Za-z]:[/\\]+)[\w.]|/\.?\w[\w .-]*(/|\.\w+\W{0,2}$)|/\w{3,}$)"#,
    );
    let has_extension = pattern(r"\w\.\w+\W{0,2}$");
    let edit = |range: &Range<usize>| {
        let path = source.text[range.clone()].trim_matches(['"', '\'']);
        let is_header = source.code[..range.start].trim_end().ends_with("include");
        let (place, name) = if has_extension.is_match(path) {
            (INPUT_FILE, "the test input")
        } else {
            ("./", "a temporary folder")
        };
        (is_outside.is_match(path) && !is_device(path) && !is_header).then(|| Edit {
            range: range.clone(),
            replacement: format!("\"{place}\""),
            note: format!("the path {} is replaced by {name}", printable(path, 60)),
        })
    };
    source.strings.iter().filter_map(edit).collect()
}

//! Tools in each language, built and run.

use std::thread;

use tempfile::TempDir;

use super::*;

const TIME: Duration = Duration::from_secs(60);

// Each of these tools copies its second argument's file and a line of its standard input to a file
// in its third argument's folder, and prints its first argument. That also tells it how to end.
const PYTHON: &str = r#"
import sys
from beside import ACCEPTED
_, word, file, folder = sys.argv
with open(folder + "message", "w") as message:
    message.write(open(file).read() + input())
print(word)
assert word != "assert"
sys.exit(ACCEPTED if word != "throw" else [][0])
"#;
const JAVASCRIPT: &str = r#"
const fs = require("fs");
const [word, file, folder] = process.argv.slice(2);
fs.writeFileSync(folder + "message", fs.readFileSync(file) + fs.readFileSync(0, "utf8").trim());
console.log(word);
require("assert")(word !== "assert");
process.exitCode = word === "throw" ? null.field : 42;
"#;
const JAVA: &str = r#"
import java.nio.file.*;
public class Checker {
    public static void main(String[] words) throws Exception {
        String text = new String(Files.readAllBytes(Paths.get(words[1])));
        text += new java.util.Scanner(System.in).next();
        Files.write(Paths.get(words[2] + "message"), text.getBytes());
        System.out.println(words[0]);
        assert !words[0].equals("assert");
        if (!words[0].equals("throw")) System.exit(42);
        // The exit status stays 0.
        new Thread(() -> { throw new IllegalStateException(); }).start();
    }
}
"#;
const CPP: &str = r#"
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <testlib.h>
int main(int, char **words) {
    char text[99], line[99], path[999];
    fscanf(fopen(words[2], "r"), "%s", text);
    scanf("%s", line);
    fprintf(fopen(strcat(strcpy(path, words[3]), "message"), "w"), "%s%s", text, line);
    puts(words[1]);
    assert(strcmp(words[1], "assert"));
    if (!strcmp(words[1], "throw")) throw 1;
    return ACCEPTED;
}
"#;

fn build(name: &str, text: &str, include_folders: &[PathBuf]) -> (TempDir, Result<Runner, Error>) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("beside.py"), "ACCEPTED = 42").unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let tool = Runner::build_tool(&folder.path().join(name), include_folders);
    (folder, tool)
}

fn try_tool(name: &str, text: &str, include_folders: &[PathBuf]) {
    let (_folder, tool) = build(name, text, include_folders);
    if matches!(tool, Err(Error::MissingToolchain { .. }))
        && std::env::var_os("GRIDFUZZ_SKIP_NOTHING").is_none()
    {
        return;
    }
    let tool = tool.unwrap();
    assert!(!tool.has_sanitizers());
    let can_run_warm = tool.is_warm();
    for run_tool in [Runner::run_tool, Runner::run_tool_quickly] {
        let run = |word| {
            let file = Argument::File { name: "answer", contents: "file," };
            let arguments = [Argument::Word(word), file, Argument::Folder { name: "feedback" }];
            run_tool(&tool, &arguments, "stdin\n", TIME).unwrap()
        };
        assert_eq!(run("throw").ending, ToolEnding::UncaughtException, "{name}");
        for word in ["a b", "", "two\nlines"] {
            let accepted = run(word);
            assert_eq!(accepted.ending, ToolEnding::Exited(42), "{name}: {}", accepted.stderr);
            assert_eq!(accepted.stdout, format!("{word}\n"));
            assert_eq!(accepted.take_file("feedback/message").unwrap(), "file,stdin");
        }
        let failed = run("assert");
        assert_eq!(failed.ending, ToolEnding::FailedAssertion, "{name}");
        assert!(failed.stderr.contains(name), "{}", failed.stderr);
    }
    // This Python tool imports a module of its own, which its host refuses.
    assert_eq!(tool.is_warm(), can_run_warm && name != "a.py", "{name}");
}

#[test]
fn a_tool_gets_its_arguments_and_its_ending_is_understood() {
    let headers = TempDir::new().unwrap();
    fs::write(headers.path().join("testlib.h"), "#define ACCEPTED 42").unwrap();
    let include_folders = &[headers.path().to_owned()];
    let tools = [("a.py", PYTHON), ("a.js", JAVASCRIPT), ("Checker.java", JAVA), ("a.cpp", CPP)];
    thread::scope(|scope| {
        for (name, text) in tools {
            scope.spawn(move || try_tool(name, text, include_folders));
        }
    });
}

#[test]
fn a_missing_testlib_is_told_apart_from_a_compile_error() {
    let error = |text| build("a.c", text, &[]).1.err().unwrap();
    assert!(matches!(error("mistake"), Error::Compile { .. }));
    let is_installed = "#if __has_include(<testlib.h>)\nint main() {}\n#endif";
    if build("a.c", is_installed, &[]).1.is_err() {
        assert!(matches!(error("#include \"testlib.h\""), Error::MissingTestlib { .. }));
    }
}

#[test]
fn signals_limits_and_panics_are_no_exit_statuses() {
    let ending = |script: &str, time| {
        let command = ["sh", "-c", script].map(OsString::from).into();
        let tool = Runner::of_command(command, Limits::DEFAULT).unwrap();
        tool.run_tool(&[], "", time).unwrap().ending
    };
    let rust_panic = "printf 'thread main panicked at a.rs:1:1:\\nWHY' >&2; exit 101";
    for (script, expected) in [
        ("echo Assertion failed >&2; exit 2", ToolEnding::Exited(2)),
        ("kill -KILL $$", ToolEnding::Killed(9)),
        ("yes", ToolEnding::OverLimit(FaultKind::OutputLimit)),
        (rust_panic, ToolEnding::UncaughtException),
        (&rust_panic.replace("WHY", "assertion failed: a"), ToolEnding::FailedAssertion),
        ("printf 'panic: a\\n\\ngoroutine 1' >&2; exit 2", ToolEnding::UncaughtException),
    ] {
        assert_eq!(ending(script, TIME), expected, "{script}");
    }
    let moment = Duration::from_millis(20);
    assert_eq!(ending("exec sleep 60", moment), ToolEnding::Timeout(moment));
}

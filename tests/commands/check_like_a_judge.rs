//! `gridfuzz check`: programs are built and run as a judge would do it.

use crate::support::{Folder, SAMPLE, SAMPLE_FORMAT, UNHURRIED, assert_has, counting, lacks};

fn folder() -> Folder {
    Folder::new()
        .with("s.in", SAMPLE)
        .with("s.format", SAMPLE_FORMAT)
        .with("right.py", counting(""))
}

/// Runs the program on the sample alone.
fn check(program: &str) -> String {
    format!(
        "gridfuzz check grid {program} --reference right.py --format s.format --input s.in {UNHURRIED}"
    )
}

#[test]
fn a_capital_c_is_c_plus_plus_and_may_need_its_23_standard() {
    if lacks("python3") || lacks("c++") {
        return;
    }
    let source = "#if __cplusplus <= 202002L\n#error\n#endif\n\
                  extern \"C\" int puts(const char *);\nint main() { puts(\"5\"); }\n";
    folder().with("a.C", source).run(&check("a.C"), 0);
}

#[test]
fn java_keeps_its_optimising_compiler_and_may_extend_a_writer() {
    if lacks("python3") || lacks("javac") {
        return;
    }
    let source = r#"import java.io.*;
        public class Main extends PrintWriter {
            Main(String name) throws IOException { super(name + ".out"); }
            public static void main(String[] arguments) throws IOException {
                var runtime = java.lang.management.ManagementFactory.getRuntimeMXBean();
                try (Main output = new Main("barn")) {
                    output.println(runtime.getInputArguments().toString().contains("Tiered") ? 0 : 5);
                }
            }
        }"#;
    folder().with("Main.java", source).run(&check("Main.java"), 0);
}

#[test]
fn the_users_settings_for_python_hide_no_missing_flush() {
    if lacks("python3") {
        return;
    }
    let folder = folder().with("a.py", counting("") + "\nimport os\nos._exit(0)\n");
    let ran = folder.run(&format!("PYTHONUNBUFFERED=1 {}", check("a.py")), 1);
    assert_has(&ran.stdout, "(nothing)");
}

#[test]
fn a_program_for_python_2_never_runs_under_python_3() {
    if lacks("python3") {
        return;
    }
    let folder = folder().with("a.py", "#!/usr/bin/env python2\nprint(11 / 2)\n");
    let ran = folder.command(&check("a.py")).output().unwrap();
    let errors = String::from_utf8(ran.stderr).unwrap();
    assert!(
        ran.status.success() || errors.contains("Python 2, which is not installed"),
        "{errors}"
    );
}

#[test]
fn a_tool_may_be_a_folder_of_source_files() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    let folder = folder();
    folder.run("mkdir c python", 0);
    let folder = folder
        .with("c/a.c", "int status(void) { return 43; }")
        .with("c/b.c", "int status(void); int main(void) { return status(); }")
        .with("python/limits.py", "STATUS = 44")
        .with("python/main.py", "import limits\nraise SystemExit(limits.STATUS)");
    for (validator, status) in [("c", "status 43"), ("python", "status 44")] {
        let line = format!("gridfuzz gen grid --sample s.in --validator {validator} --out made");
        assert_has(&folder.refused(&line), status);
    }
}

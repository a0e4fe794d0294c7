//! Runs the `console` examples of the README and the docs, and compares what they print. The
//! README's Rust examples are doctests.

use std::fs;

use crate::support::{Folder, lacks, project, project_text};

/// Without the time and the lines of progress, which differ from run to run.
fn comparable(output: &str) -> Vec<String> {
    let timeless = |line: &str| match line.split_once(" s, seed") {
        Some((before, after)) => format!("{}{after}", before.rsplit_once('(').unwrap().0),
        None => line.into(),
    };
    output.lines().filter(|line| !line.starts_with("progress: ")).map(timeless).collect()
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let docs = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let pages: Vec<String> =
        docs.filter(|path| path.ends_with(".md")).chain(["README.md".into()]).collect();
    let mut examples = 0;
    for page in pages.iter().map(|path| project_text(path)) {
        for block in page.split("```console\n$ ").skip(1) {
            let (command, shown) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
            examples += 1;
            if command.contains(".py") && lacks("python3") {
                continue;
            }
            let folder = Folder::new();
            // The crate in `examples/` may hold gigabytes of build output, so only the files are copied.
            let copy = format!(
                "mkdir examples && cp '{}'/*.* examples && cp -R '{}' .",
                project("examples").display(),
                project("corpus").display()
            );
            let ran = folder.run(&format!("{copy} && {{ {command}; }} 2>&1; true"), 0);
            assert_eq!(comparable(&ran.stdout), comparable(shown), "{command}");
        }
    }
    assert!(examples >= 4);
}

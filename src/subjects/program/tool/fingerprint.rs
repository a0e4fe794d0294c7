//! Hashes a built tool, such as a validator. `program_task/grid/learn.rs` caches the input limits
//! that it learns from a validator under this hash, so that they are learnt again after an edit.

use std::fs;
use std::path::PathBuf;

use crate::format::decode::decode;
use crate::subjects::program::cache::Key;
use crate::subjects::program::runner::Runner;

impl Runner {
    /// Hashes the source, the executable or interpreter, and every file that the source may load.
    pub fn fingerprint(&self) -> Key {
        // Treat each word of the command as a path, to find the executable and our scripts. The
        // command runs in a subfolder of the build's, hence `../`. A flag hashes as `None`.
        let command = self
            .recipe
            .command
            .iter()
            .map(|word| self.build.path(word.to_string_lossy().trim_start_matches("../")));
        let files = command.chain(self.build.other_sources.clone()).chain(self.mentioned_files());
        let contents: Vec<_> = files.map(|file| fs::read(file).ok().map(Key::of)).collect();
        Key::of((&self.build.text, contents))
    }

    /// The modules and data files in the include folders whose names occur in the source, or in
    /// another such file. Hashing a file too many only costs a cache miss.
    fn mentioned_files(&self) -> Vec<PathBuf> {
        let mut unmentioned = entries_of(&self.build.include_folders);
        // Only Python's modules are looked for, by their names without `.py`. In other languages
        // they are compiled in, or are among the build's other sources.
        let is_python = self.build.copy.ends_with(".py");
        let mut named = Vec::new();
        let mut texts = vec![self.build.text.clone()];
        while let Some(text) = texts.pop() {
            let is_named = |file: &mut PathBuf| {
                let is_module =
                    is_python && (file.is_dir() || file.extension().is_some_and(|end| end == "py"));
                let name = if is_module { file.file_stem() } else { file.file_name() };
                let name = name.unwrap_or_default().to_string_lossy();
                // Python loads a package's `__init__.py` without naming it.
                (is_module || file.is_file()) && (text.contains(&*name) || name == "__init__")
            };
            let found: Vec<_> = unmentioned.extract_if(.., is_named).collect();
            if found.iter().any(|file| file.is_dir()) {
                // The text that imports a package may also name the files inside it.
                unmentioned.extend(entries_of(&found));
                texts.push(text);
            }
            let contents = found.iter().flat_map(fs::read);
            texts.extend(contents.map(|bytes| decode(&bytes).0.into_owned()));
            named.extend(found);
        }
        named
    }
}

fn entries_of(folders: &[PathBuf]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    // A link to a folder could lead in a circle.
    let mut paths: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| !(path.is_symlink() && path.is_dir()))
        .collect();
    paths.sort();
    paths
}

//! Runs a compiler for the files in `languages/`, unless the [cache](super::cache) has its output.
//!
//! The cache key covers what is known before compiling: the compiler, its command line and the
//! sources. Which headers it reads is known only afterwards. So the cache entry lists them, with a
//! hash of their contents, and is valid only while that hash holds. ccache calls this direct mode.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

use regex::{Regex, bytes};

use super::adapt::lexer::pattern;
use super::build::Build;
use super::cache::{Cache, Key};
use super::error::Error;
use super::process::system::write_executable;
use super::recipe::{Words, words};
use crate::format::decode::decode;

/// Environment variables that change what a compiler reads or makes, and so are part of the key.
const VARIABLES: [&str; 14] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "CCC_OVERRIDE_OPTIONS",
    "SDKROOT",
    "MACOSX_DEPLOYMENT_TARGET",
    "JAVA_HOME",
    "JDK_JAVAC_OPTIONS",
    "CLASSPATH",
    "RUSTC_BOOTSTRAP",
];

pub(super) struct Compiler {
    /// The compiler's name, and any flags that came with it, as in `CXX="g++ -m32"`.
    pub command: Words,
    /// The user's `--compiler-flags`. They come last on the command line, so they override ours.
    last_flags: Words,
    /// What it prints when it is asked for its version.
    pub version: String,
    /// The cache, and a hash that identifies this compiler. `None` means that nothing is cached.
    pub cache: Option<(&'static Cache, Key)>,
}

/// One run of a compiler. Relative paths start at the scratch folder.
#[derive(Clone, Default)]
pub(super) struct Step<'a> {
    pub arguments: Words,
    /// Arguments that do not change the output, and so are left out of the cache key.
    pub unkeyed_arguments: Words,
    /// The files that the compiler is known to read. Their contents are part of the cache key.
    pub sources: Vec<PathBuf>,
    /// The file in which the compiler lists all that it has read, as a rule for `make`.
    pub dependency_file: Option<&'a str>,
    /// The headers that are read in precompiled form, and so may be missing from that list.
    pub precompiled_headers: &'a [String],
    /// The path of the output file. One `*` may stand for any text, to match several files.
    pub products: &'a str,
}

impl Compiler {
    /// Identifies the compiler for the cache. Its executable is often a version manager's shim,
    /// which is the same for every version, so the compiler is also run with `version_flag`.
    pub fn new(build: &Build, command: Words, last_flags: &[OsString], version_flag: &str) -> Self {
        let version = build.all_output(&[&command[..], &words([version_flag])].concat()).ok();
        let identify = || {
            let path = which::which(&command[0]).ok()?.canonicalize().ok()?;
            let metadata = path.metadata().ok()?;
            let file = (path, metadata.len(), metadata.modified().ok()?);
            Some(Key::of((
                file,
                &command,
                last_flags,
                version.as_ref()?,
                VARIABLES.map(env::var_os),
            )))
        };
        let mut cache = Cache::of_user().zip(identify());
        // A program that asks whether a system header exists changes once that is installed, and the
        // dependency file does not list a missing header. A cached build could then be stale.
        let is_untracked = pattern(r"__has_include\s*\(\s*<").is_match(&build.text);
        if is_untracked || command[1..].iter().chain(last_flags).any(|flag| prevents_caching(flag))
        {
            cache = None;
        }
        Self { command, last_flags: last_flags.into(), version: version.unwrap_or_default(), cache }
    }

    /// Puts the step's products in the scratch folder, from the cache or else by compiling.
    pub fn run(&self, build: &Build, step: &Step) -> Result<(), Error> {
        if self.restore(build, step) { Ok(()) } else { self.run_and_keep(build, step) }
    }

    /// Takes the step's products from the cache, and returns whether it had them.
    pub fn restore(&self, build: &Build, step: &Step) -> bool {
        let entry = self.key(build, step).and_then(|(cache, key)| cache.get(key));
        let Some(entry) = entry.and_then(|bytes| Entry::read(&bytes, build)) else { return false };
        entry.products.iter().all(|(name, bytes)| {
            let path = build.path(name);
            fs::create_dir_all(path.with_file_name("")).is_ok()
                && write_executable(&path, bytes).is_ok()
        })
    }

    /// Compiles without looking in the cache, and stores the result there if it can.
    pub fn run_and_keep(&self, build: &Build, step: &Step) -> Result<(), Error> {
        let key = self.key(build, step);
        let entry = self.run_for_entry(build, step)?;
        if let Some(((cache, key), entry)) = key.zip(entry) {
            cache.put(key, &entry.to_bytes());
        }
        Ok(())
    }

    /// Compiles, and returns a cache entry without storing it. Returns `None` if caching is off, or
    /// if it is not certain what the compiler has read.
    pub fn run_for_entry(&self, build: &Build, step: &Step) -> Result<Option<Entry>, Error> {
        let started = SystemTime::now();
        let Self { command, last_flags, .. } = self;
        build
            .run(&[&command[..], &step.unkeyed_arguments, &step.arguments, last_flags].concat())?;
        Ok(self.cache.and_then(|_| Entry::of(build, step, started)))
    }

    pub fn key(&self, build: &Build, step: &Step) -> Option<(&'static Cache, Key)> {
        let (cache, compiler) = self.cache?;
        Some((cache, Key::of((compiler, &step.arguments, contents(build, &step.sources)))))
    }
}

/// Whether a flag rules out caching. A file that a flag names, such as a library, could change
/// without the cache noticing, so only flags that are known to be harmless pass. `native`
/// makes a build depend on the CPU.
fn prevents_caching(flag: &OsStr) -> bool {
    static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^-([DU].*|[OWfgmw][\w=+-]*|fsanitize=[\w,-]+|std(lib)?=[\w+]+|static|pthread)$")
    });
    let flag = flag.to_string_lossy();
    !HARMLESS.is_match(&flag) || ["profile", "plugin", "native"].iter().any(|w| flag.contains(w))
}

/// A cache entry: the files that one step has read, and those that it has made.
pub(super) struct Entry {
    /// The files that the compiler read, and those that it would have read if they had existed.
    pub inputs: Vec<String>,
    /// The hash of their contents.
    pub digest: Key,
    /// Each output file's path in the scratch folder, and its contents.
    products: Vec<(String, Vec<u8>)>,
}

impl Entry {
    /// The entry for a step that has just run, unless it could go stale unnoticed. `read` has the files
    /// that the compiler opened. `inputs` also has the paths at which a new file would hide a header.
    fn of(build: &Build, step: &Step, started: SystemTime) -> Option<Self> {
        let mut inputs = Vec::new();
        if let Some(file) = step.dependency_file {
            inputs = prerequisites(&decode(&fs::read(build.path(file)).ok()?).0);
        }
        // Unlike GCC, Clang lists precompiled headers, under the scratch folder of the run that
        // made them. That folder is gone, so such paths are dropped.
        let is_precompiled = |input: &String| {
            step.precompiled_headers.iter().any(|header| Path::new(input).ends_with(header))
        };
        inputs.retain(|input| build.path(input).exists() || !is_precompiled(input));
        let read: Vec<_> =
            inputs.iter().map(PathBuf::from).chain(step.sources.iter().cloned()).collect();

        let other_places: Vec<_> =
            inputs.iter().flat_map(|input| places_searched(build, input)).collect();
        inputs.extend(other_places.into_iter().chain(step.precompiled_headers.iter().cloned()));
        inputs.sort();
        inputs.dedup();
        let digest = contents(build, &inputs);
        // If a file was saved during the build, the digest may not match what the compiler read.
        for path in read.into_iter().map(|path| build.path(path)) {
            if path.metadata().ok()?.modified().ok()? > started || has_unlisted_input(&path) {
                return None;
            }
        }
        let is_product = |name: &String| match step.products.split_once('*') {
            Some((start, end)) => name.starts_with(start) && name.ends_with(end),
            None => name == step.products,
        };
        let mut products = Vec::new();
        for name in files_below(build, "").into_iter().filter(is_product) {
            let bytes = fs::read(build.path(&name)).ok()?;
            products.push((name, bytes));
        }
        Some(Self { inputs, digest, products })
    }

    /// Decodes [`Self::to_bytes`]. Returns `None` if an input file has changed since the build.
    pub fn read(mut bytes: &[u8], build: &Build) -> Option<Self> {
        let mut next = || {
            let (&length, rest) = bytes.split_first_chunk()?;
            let field;
            (field, bytes) = rest.split_at_checked(u64::from_le_bytes(length) as usize)?;
            Some(field)
        };
        let inputs: Vec<_> = str::from_utf8(next()?).ok()?.lines().map(String::from).collect();
        let digest = contents(build, &inputs);
        if next()? != digest.to_bytes() {
            return None;
        }
        let mut products = Vec::new();
        while let Some(name) = next() {
            products.push((str::from_utf8(name).ok()?.into(), next()?.into()));
        }
        Some(Self { inputs, digest, products })
    }

    /// Encodes the inputs, the digest, and each product's name and contents, each after its length.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (inputs, digest) = (self.inputs.join("\n"), self.digest.to_bytes());
        let products = self.products.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let mut bytes = Vec::new();
        for field in [inputs.as_bytes(), &digest].into_iter().chain(products) {
            bytes.extend((field.len() as u64).to_le_bytes());
            bytes.extend_from_slice(field);
        }
        bytes
    }
}

/// Whether a source or a header takes in a file or an environment variable in a way that the
/// dependency file's rule does not list. A cached build could then be stale.
fn has_unlisted_input(file: &Path) -> bool {
    let text = fs::read(file).unwrap_or_default();
    [".incbin", "env!"].iter().any(|sign| memchr::memmem::find(&text, sign.as_bytes()).is_some())
}

/// A hash of what these files hold. One that is missing differs from one that is empty.
fn contents(build: &Build, paths: &[impl AsRef<Path>]) -> Key {
    let hash = |path| fs::read(build.path(path)).ok().map(Key::of);
    Key::of(paths.iter().map(hash).collect::<Vec<_>>())
}

/// The files that the first rule of a makefile depends on: `a.o: a.c a.h` gives `a.c` and `a.h`.
fn prerequisites(makefile: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\\ |[^ ])+"));
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().and_then(|line| line.split_once(": "));
    let unescape = |word: &str| word.replace(r"\ ", " ").replace(r"\#", "#").replace("$$", "$");
    WORD.find_iter(rule.unwrap_or_default().1).map(|word| unescape(word.as_str())).collect()
}

/// Where the compiler looks for each header that a file names in quotes. A new file in one of these
/// places would be included instead of the one that it found.
fn places_searched(build: &Build, file: &str) -> Vec<String> {
    static QUOTED: LazyLock<bytes::Regex> = LazyLock::new(|| {
        bytes::Regex::new(r#"(?-u)include[\s(]*"([^"\n]+)""#).expect("the pattern is valid")
    });
    let text = fs::read(build.path(file)).unwrap_or_default();
    let mut places = Vec::new();
    for found in QUOTED.captures_iter(&text) {
        let name = String::from_utf8_lossy(&found[1]);
        let beside = Path::new(file).with_file_name("");
        let folders = [&beside].into_iter().chain(&build.include_folders);
        places.extend(folders.map(|folder| folder.join(&*name).to_string_lossy().into_owned()));
    }
    places
}

/// The paths of the files in and below a folder within the scratch folder.
fn files_below(build: &Build, folder: &str) -> Vec<String> {
    let names = fs::read_dir(build.path(folder)).into_iter().flatten().flatten();
    let files = |name: OsString| {
        let path = format!("{folder}{}", name.display());
        if build.path(&path).is_dir() { files_below(build, &(path + "/")) } else { vec![path] }
    };
    names.flat_map(|entry| files(entry.file_name())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dependency_file_is_read_as_gcc_and_rustc_write_it() {
        let gcc = "program: program.cpp /my\\ work/\\#1/$$a.h \\\r\n C:\\gcc\\vector\r\n";
        assert_eq!(prerequisites(gcc), ["program.cpp", "/my work/#1/$a.h", r"C:\gcc\vector"]);
        let rustc = "C:\\tmp\\program.d: program.rs grid.rs\n\nprogram.rs:\ngrid.rs:\n";
        assert_eq!(prerequisites(rustc), ["program.rs", "grid.rs"]);
    }

    #[test]
    fn only_flags_that_name_no_file_let_a_build_be_kept() {
        for flag in ["-O3", "-DN=\"a/b\"", "-std=c++20", "-Wall", "-fsanitize=address,undefined"] {
            assert!(!prevents_caching(flag.as_ref()), "{flag}");
        }
        for flag in ["@flags", "-lgmp", "-Ilib", "-Wl,a", "-fprofile-use", "-march=native", "a.o"] {
            assert!(prevents_caching(flag.as_ref()), "{flag}");
        }
    }
}

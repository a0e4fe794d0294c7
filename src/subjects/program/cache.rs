//! A cache on disk, in a folder that is private to the user. It keeps compiled programs,
//! precompiled headers and the rules learnt from validators between runs of gridfuzz.
//!
//! Each entry is one file, which is named after its key. It is written under another name and then
//! renamed, so neither a second run nor a killed one leaves half an entry. Nothing depends on the
//! cache: whatever goes wrong here only means that the work is done again.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Once};
use std::time::SystemTime;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use tempfile::TempPath;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::adapt::lexer::pattern;
use super::process::system::make_private_folder;

/// The environment variable that chooses the cache's folder. The value `off` disables the cache.
const VARIABLE: &str = "GRIDFUZZ_CACHE";
/// The size to which the cache is trimmed. A precompiled `bits/stdc++.h` takes a tenth of it, for
/// each set of flags.
const MOST_BYTES: u64 = 1 << 30;

/// A hash of everything that can change an entry.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub(crate) struct Key(u128);

impl Key {
    /// The hash includes gridfuzz's version, so that releases need not agree on an entry's format.
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
        Self(hasher.digest128())
    }

    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }
}

pub(crate) struct Cache {
    folder: PathBuf,
    most_bytes: u64,
    /// Makes [`Self::put`] trim the cache only on its first call.
    first_put: Once,
}

impl Cache {
    /// The user's cache, unless it is turned off, or its folder cannot be made or is not private.
    pub fn of_user() -> Option<&'static Self> {
        static CACHE: LazyLock<Option<Cache>> =
            LazyLock::new(|| Cache::open(&users_folder()?, MOST_BYTES).ok());
        CACHE.as_ref()
    }

    fn open(folder: &Path, most_bytes: u64) -> io::Result<Self> {
        make_private_folder(folder)?;
        Ok(Self { folder: std::path::absolute(folder)?, most_bytes, first_put: Once::new() })
    }

    /// The bytes that were last put under this key, unless they are gone or damaged.
    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        let entry = fs::read(self.file(key, "bin")?).ok()?;
        let (bytes, &checksum) = entry.split_last_chunk()?;
        (xxh3_128(bytes).to_le_bytes() == checksum).then(|| bytes.into())
    }

    /// Stores the bytes followed by a checksum, by which [`Self::get`] detects damage.
    pub fn put(&self, key: Key, bytes: &[u8]) {
        let Some(draft) = self.draft() else { return };
        if fs::write(&draft, [bytes, &xxh3_128(bytes).to_le_bytes()].concat()).is_ok() {
            let _ = draft.persist(self.path(key, "bin"));
        }
        self.first_put.call_once(|| self.trim());
    }

    /// The path of an entry, if it exists. Large entries are used in place, instead of copied.
    pub fn file(&self, key: Key, extension: &str) -> Option<PathBuf> {
        let path = self.path(key, extension);
        // Mark the entry as just used, for `trim`. Failure is ignored: on Windows this needs write
        // access, which is refused while a compiler reads the file.
        let file = File::options().write(true).open(&path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        path.is_file().then_some(path)
    }

    /// An empty file, to be filled and then given to [`Self::put_file`].
    pub fn draft(&self) -> Option<TempPath> {
        let file = tempfile::Builder::new().prefix("gridfuzz-draft-").tempfile_in(&self.folder);
        Some(file.ok()?.into_temp_path())
    }

    pub fn put_file(&self, key: Key, extension: &str, draft: TempPath) {
        // Such an entry has no checksum, so it must be wholly on the disk before it is renamed.
        if File::options().write(true).open(&draft).and_then(|file| file.sync_all()).is_ok() {
            let _ = draft.persist(self.path(key, extension));
        }
        self.trim();
    }

    fn path(&self, key: Key, extension: &str) -> PathBuf {
        self.folder.join(format!("{:032x}.{extension}", key.0))
    }

    /// Removes the least recently used entries, and drafts left by killed runs, until the rest fit
    /// in `most_bytes`. The user may have chosen a folder with other files, which are left alone.
    fn trim(&self) {
        let is_ours = pattern("^([0-9a-f]{32}[.](bin|gch)|gridfuzz-draft-[0-9A-Za-z]{6})$");
        let mut entries: Vec<_> = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| is_ours.is_match(&entry.file_name().to_string_lossy()))
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
            .collect();
        entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (path, metadata) in entries {
            bytes += metadata.len();
            if bytes > self.most_bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn users_folder() -> Option<PathBuf> {
    match env::var_os(VARIABLE).filter(|value| !value.is_empty()) {
        // Unit tests share a cache with `tests/commands/`, and never touch the user's.
        _ if cfg!(test) => Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/cache")),
        Some(value) if value == "off" => None,
        Some(folder) => Some(folder.into()),
        None => Some(choose_native_strategy().ok()?.cache_dir().join("gridfuzz")),
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use tempfile::TempDir;

    use super::*;

    fn cache(most_bytes: u64) -> (TempDir, Cache) {
        let parent = TempDir::new().unwrap();
        let cache = Cache::open(&parent.path().join("new/cache"), most_bytes).unwrap();
        (parent, cache)
    }

    #[test]
    fn bytes_come_back_under_their_own_key_unless_they_are_damaged() {
        let (_parent, cache) = cache(1000);
        let key = Key::of(("a", "bc"));
        cache.put(key, b"old");
        cache.put(key, b"new");
        assert_eq!(cache.get(key).unwrap(), b"new");
        assert_eq!(cache.get(Key::of(("ab", "c"))), None);

        let path = cache.path(key, "bin");
        let whole = fs::read(&path).unwrap();
        for damaged in [&whole[1..], &whole[..whole.len() - 1], &[]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(cache.get(key), None);
        }
    }

    #[test]
    fn a_reader_never_sees_half_of_what_others_are_writing() {
        let (_parent, cache) = cache(1 << 30);
        let key = Key::of(0);
        cache.put(key, &[9; 100_000]);
        thread::scope(|scope| {
            for byte in 0..3 {
                let cache = &cache;
                scope.spawn(move || {
                    for _ in 0..20 {
                        cache.put(key, &[byte; 100_000]);
                        match cache.get(key) {
                            Some(bytes) => assert_eq!(bytes, [bytes[0]; 100_000]),
                            // Windows may refuse to open a file while it is replaced.
                            None if cfg!(windows) => {}
                            None => panic!("the entry was gone or damaged"),
                        }
                    }
                });
            }
        });
    }

    #[test]
    fn what_was_used_longest_ago_goes_first_and_other_files_stay() {
        let (_parent, cache) = cache(2500);
        let age = |path: &Path, hours: u64| {
            let time = SystemTime::now() - Duration::from_secs(3600 * hours);
            File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        };
        let [used, unused, new] = [0, 1, 2].map(Key::of);
        let abandoned = cache.draft().unwrap().keep().unwrap();
        let notes = cache.folder.join("notes.bin");
        for (key, hours) in [(used, 3), (unused, 2)] {
            cache.put(key, &[0; 1000]);
            age(&cache.path(key, "bin"), hours);
        }
        for path in [&abandoned, &notes] {
            fs::write(path, [0; 1000]).unwrap();
            age(path, 9);
        }
        assert!(cache.get(used).is_some());

        let draft = cache.draft().unwrap();
        fs::write(&draft, [0; 1000]).unwrap();
        cache.put_file(new, "gch", draft);
        assert!(cache.get(used).is_some() && cache.file(new, "gch").is_some() && notes.exists());
        assert!(cache.get(unused).is_none() && !abandoned.exists());
    }

    #[test]
    #[cfg(unix)]
    fn the_folder_is_private_and_one_that_others_can_write_to_is_refused() {
        use std::os::unix::fs::PermissionsExt;
        let (_parent, cache) = cache(0);
        assert_eq!(fs::metadata(&cache.folder).unwrap().permissions().mode() & 0o777, 0o700);
        fs::set_permissions(&cache.folder, fs::Permissions::from_mode(0o770)).unwrap();
        assert!(Cache::open(&cache.folder, 0).is_err());
    }
}

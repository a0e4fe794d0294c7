//! Caches on disk the description that `learn.rs` has learned from a validator, because learning it
//! takes thousands of runs of the validator.

use std::sync::Mutex;

use anyhow::Result;

use crate::engine::monitor::Monitor;
use crate::infer::draft::Draft;
use crate::subjects::program::cache::{Cache, Key};

/// Collects the notes that learning gives, so that a later run can give them too.
#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Monitor for Notes {
    fn note(&self, note: &str) {
        self.0.lock().into_iter().for_each(|mut notes| notes.push(note.into()));
    }
}

/// Returns the description that is cached under `key`, or else calls `learn` and caches its result.
/// Either way, the notes that learning gave go to `monitor`.
pub(super) fn remembered(
    key: Key,
    learn: impl FnOnce(&dyn Monitor) -> Result<Option<Draft>>,
    monitor: &dyn Monitor,
) -> Result<Option<Draft>> {
    // Another build of gridfuzz may learn something else, even if it has the same version.
    let built = std::env::current_exe().and_then(|file| file.metadata()?.modified()).ok();
    let cache = Cache::of_user().zip(built.map(|built| Key::of((key, built))));
    let kept = cache.and_then(|(cache, key)| {
        let (description, notes): (String, Vec<String>) =
            serde_json::from_slice(&cache.get(key)?).ok()?;
        Some((description.parse().and_then(Draft::new).ok()?, notes))
    });
    let (draft, notes) = match kept {
        Some(kept) => kept,
        None => {
            let notes = Notes::default();
            let Some(draft) = learn(&notes)? else { return Ok(None) };
            let notes = notes.0.into_inner().unwrap_or_default();
            if let Some((cache, key)) = cache {
                cache.put(key, &serde_json::to_vec(&(draft.description.to_string(), &notes))?);
            }
            (draft, notes)
        }
    };
    notes.iter().for_each(|note| monitor.note(note));
    Ok(Some(draft))
}

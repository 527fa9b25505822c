//! The files that a recording names, and finding them again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use stage::{Course, NeededFile, Recording};

use crate::taken::{Replay, Taken};
use crate::{Error, files};

/// Those that a run has read.
pub(crate) fn list(taken: &Taken) -> Result<Vec<NeededFile>, Error> {
    let mut rounds = BTreeMap::<_, Vec<u32>>::new();
    for file in &taken.files {
        rounds.insert((file, files::hash(file)?), Vec::new());
    }
    for (&round, (file, hash)) in &taken.photos {
        rounds.entry((file, *hash)).or_default().push(round);
    }
    let needed = |((file, hash), rounds): ((&PathBuf, _), _)| NeededFile {
        path: file.to_string_lossy().into(),
        hash,
        rounds,
    };
    Ok(rounds.into_iter().map(needed).collect())
}

/// Checks that each is as it was, and gives what a replay is to take.
pub(crate) fn find(recording: &Recording) -> Result<Replay, Error> {
    let (texts, as_first_release) = (recording.texts.clone(), recording.reads_as_first_release);
    let mut replay = Replay { texts, as_first_release, ..Replay::default() };
    for needed in &recording.files {
        let file = find_one(needed)?;
        replay.photos.extend(needed.rounds.iter().map(|&round| (round, file.clone())));
        replay.photos_in_turn.extend(matches!(recording.course, Course::Events(_)).then_some(file));
    }
    replay.photos_in_turn.sort();
    Ok(replay)
}

fn find_one(NeededFile { path, hash, .. }: &NeededFile) -> Result<PathBuf, Error> {
    let mut cause = "is missing";
    for file in spelt_as(Path::new(path)).into_iter().filter(|file| file.exists()) {
        if files::hash(&file)? == *hash {
            return Ok(file);
        }
        cause = "has changed since it was recorded";
    }
    Err(Error::input(format!("it needs {path}, which {cause}")))
}

/// The files that a path may mean. As text, it has lost the letters of a name that is not UTF-8.
fn spelt_as(path: &Path) -> Vec<PathBuf> {
    let has_lost_letters = path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
    let (true, Some(parent), Some(name)) = (has_lost_letters, path.parent(), path.file_name())
    else {
        return vec![path.into()];
    };
    let within = |folder: PathBuf| {
        let entries = std::fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten();
        let names = entries.flatten().map(|entry| entry.file_name());
        names.filter(|it| *it.to_string_lossy() == *name).map(move |it| folder.join(it))
    };
    spelt_as(parent).into_iter().flat_map(within).collect()
}

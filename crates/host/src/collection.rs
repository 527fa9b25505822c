//! A folder or a playlist of music.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::playlists;
use sound::Programme;

use crate::devices::Speakers;
use crate::{Error, FileKind, files, folders, paths};

/// What is kept beside music, and is not worth a word.
const COMPANIONS: &str = "accurip bmp cue db gif html ini jpeg jpg json log lrc m3u m3u8 md5 nfo \
    pdf pls png sfv txt webp xml xspf";
/// A library of the wrong format need not be listed whole.
const MOST_WARNINGS: usize = 20;

pub(crate) struct Collection {
    /// Files and folders.
    entries: Arc<[PathBuf]>,
    speakers: Arc<Speakers>,
    warnings: usize,
}

impl Collection {
    /// The one at this path, unless that is any other kind of file.
    pub(crate) fn open(path: &Path, speakers: &Arc<Speakers>) -> Result<Option<Self>, Error> {
        let entries = if path.is_dir() {
            [path.into()].into()
        } else if FileKind::of(path) == Some(FileKind::Playlist) {
            let listed = playlists::parse(&files::read_text(path, playlists::LIMIT)?);
            let listed = listed.map_err(|error| error.at(path.display()))?;
            let whole = |entry: &String| match entry.contains("://") {
                true => entry.into(),
                false => paths::resolve(entry, paths::folder_of(path)),
            };
            listed.iter().map(whole).collect()
        } else {
            return Ok(None);
        };
        Ok(Some(Self { entries, speakers: Arc::clone(speakers), warnings: 0 }))
    }
}

impl Programme for Collection {
    fn files(&mut self) -> Box<dyn Iterator<Item = PathBuf> + Send> {
        let entries = Arc::clone(&self.entries);
        Box::new((0..entries.len()).flat_map(move |index| {
            let entry = &entries[index];
            let within = folders::files_in(entry, usize::MAX, folders::by_name);
            let within = within.filter(|file| !folders::has_ending(file, COMPANIONS));
            // A playlist from another system may differ from the files in letter case.
            let own = (!entry.is_dir()).then(|| paths::in_any_case(entry).unwrap_or(entry.clone()));
            own.into_iter().chain(within)
        }))
    }

    fn skipped(&mut self, file: &Path, why: sound::Error) {
        self.warnings += 1;
        let why = match why {
            _ if file.to_string_lossy().contains("://") => {
                "nothing is played from a network".into()
            }
            sound::Error::Io(error) => crate::atomic::cause(&error),
            why => why.to_string(),
        };
        if let (..=MOST_WARNINGS, Ok(mut skipped)) = (self.warnings, self.speakers.skipped.lock()) {
            skipped.push(Error::input(why).at(file.display()).at("skipped"));
        }
    }
}

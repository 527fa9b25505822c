//! What a file is for, and whether a scene can use it.

use std::path::{Path, PathBuf};

use raster::{Quality, View};
use stage::{Content, Run, SceneInfo, Start, Values};

use crate::{Error, FileKind, Machine, folders};

/// What a file or a folder that was dropped is taken for.
pub(crate) fn content_of(path: &Path) -> Result<Content, Error> {
    let refused = |cause| Err(Error::input(cause).at(path.display()));
    Ok(match FileKind::of(path) {
        _ if path.is_dir() && holds_music(path) => Content::Tune,
        _ if path.is_dir() => Content::Picture,
        None if !path.exists() => return refused("there is no such file or folder"),
        Some(kind) if kind.is_picture() => Content::Picture,
        Some(FileKind::Model | FileKind::OtherModel) => Content::Model,
        Some(FileKind::Recording) => return refused("it is a recording, which --load replays"),
        Some(FileKind::OtherText) if folders::has_ending(path, "csv tsv") => Content::Route,
        // Its own reader says best what is wrong with it.
        _ if folders::has_ending(path, "png jpg jpeg gif bmp webp") => Content::Picture,
        Some(FileKind::OtherData | FileKind::Y4m | FileKind::Playlist) => Content::Tune,
        _ => Content::Figure,
    })
}

/// Whether tunes outnumber pictures among its first files. An album has its cover too.
fn holds_music(folder: &Path) -> bool {
    let vote = |file: PathBuf| match FileKind::of(&file) {
        Some(kind) if kind.is_picture() => -1,
        _ => i32::from(!folders::has_ending(&file, "mp4 mov") && sound::is_music(&file)),
    };
    folders::files_in(folder, usize::MAX, Ord::cmp).take(40).map(vote).sum::<i32>() > 0
}

/// Checks that a scene can start from these values, by reading the files that they name. It uses
/// no device and writes nothing.
pub fn check_files(scene: &'static SceneInfo, values: Values) -> Result<(), Error> {
    let start = Start { seed: 0, view: View::new(160, 90, Quality::Low), values };
    Run::new(scene, start, false, &mut Machine::unattended()).map(drop)
}

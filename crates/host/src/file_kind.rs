//! What kind of file something is, going by how it starts.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use formats::{figures, models, playlists, text};
use image::ImageFormat;

use crate::pictures::Kind;

/// What a file holds. Whoever opens it has the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A recording of a run.
    Recording,
    /// A PNG picture.
    Png,
    /// A GIF picture or film.
    Gif,
    /// A picture in any other format that we read.
    OtherPicture,
    /// A Y4M film.
    Y4m,
    /// A Wavefront model.
    Model,
    /// A model in a format that we do not read.
    OtherModel,
    /// A list of music files.
    Playlist,
    /// Settings, inputs or a figure.
    Typed,
    /// Text of no kind that we know.
    OtherText,
    /// Anything else, such as music.
    OtherData,
}

impl FileKind {
    /// That of a plain file that has something in it.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        // Opening a pipe would wait for its other end.
        let file = path.is_file().then(|| File::open(path).ok()).flatten()?;
        file.take(1 << 16).read_to_end(&mut head).ok().filter(|&length| length > 0)?;
        Some(match Kind::of(&head, path) {
            Some(Kind::Common(ImageFormat::Png)) => Self::Png,
            Some(Kind::Common(ImageFormat::Gif)) => Self::Gif,
            Some(_) => Self::OtherPicture,
            _ if models::other_format(&head).is_some() => Self::OtherModel,
            _ if playlists::is_playlist(&head, path) => Self::Playlist,
            _ if head.starts_with(b"YUV4MPEG2") => Self::Y4m,
            _ => text::decode(&head, "").map_or(Self::OtherData, |text| Self::of_text(&text)),
        })
    }

    fn of_text(text: &str) -> Self {
        let is_ron = !figures::is_table(text) || text.trim_start().starts_with('[');
        if is_ron && ["rules", "seed"].iter().all(|key| text.contains(&format!("{key}:"))) {
            Self::Recording
        } else if models::is_obj(text) {
            Self::Model
        } else if is_ron || figures::parse("", text).is_ok() {
            Self::Typed
        } else {
            Self::OtherText
        }
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::OtherPicture)
    }

    /// For messages.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Recording => "a recording",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF",
            Self::OtherPicture => "a picture in another format",
            Self::Y4m => "a Y4M film",
            Self::Model => "a model",
            Self::OtherModel => "a model in another format",
            Self::Playlist => "a playlist",
            Self::Typed => "settings, inputs or a figure",
            Self::OtherText => "text",
            Self::OtherData => "other data",
        }
    }
}

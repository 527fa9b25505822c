//! Why a file cannot be played.

use std::{fmt, io};

/// Why a file cannot be played. The message leaves the file's name to the caller.
#[derive(Debug)]
pub enum Error {
    /// The file cannot be read.
    Io(io::Error),
    /// The contents are in none of the supported formats.
    Unknown,
    /// The contents are in a known format that is not supported.
    Unsupported(&'static str),
    /// A folder or a playlist has no file that can be played.
    NothingToPlay,
    /// The format is supported, but this file is not.
    Unplayable {
        /// The format's usual name.
        format: &'static str,
        /// What is wrong, and what would help.
        reason: String,
    },
}

const SUPPORTED: &str = "MP3, M4A, Ogg, Opus, FLAC, WAV, AIFF or tracker";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Unknown => write!(f, "this is not an {SUPPORTED} file"),
            Self::Unsupported(format) => {
                write!(f, "{format} is not supported; convert it to FLAC, Opus or MP3")
            }
            Self::NothingToPlay => write!(f, "there is no music in it that can be played"),
            Self::Unplayable { format, reason } => {
                write!(f, "this {format} file cannot be played: {reason}")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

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
    /// The format is supported, but this file is not.
    Unplayable {
        /// The format's usual name.
        format: &'static str,
        /// What is wrong, and what would help.
        reason: String,
    },
}

const SUPPORTED: &str = "MOD, XM, S3M, IT, MED, WAV, FLAC, Ogg Vorbis or MP3";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Unknown => write!(f, "this is not a {SUPPORTED} file"),
            Self::Unsupported(format) => {
                write!(f, "{format} is not supported; convert it to WAV, FLAC, Ogg Vorbis or MP3")
            }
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

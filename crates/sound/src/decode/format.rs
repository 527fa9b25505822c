//! Telling formats apart by their first bytes.

use std::io::Cursor;

use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::MpaReader;

use super::part::Starts;
use crate::Error;

pub(super) const HEAD_BYTES: u64 = 32 << 10;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Recording(RecordingKind),
    Module(ModuleKind),
    Med,
    /// Perhaps a module that a library knows.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct RecordingKind {
    name: &'static str,
    /// How to tell another of its kind that has been joined on, unless its decoder can.
    pub(super) starts: Option<Starts>,
}

#[derive(Clone, Copy)]
pub(super) enum ModuleKind {
    Mod,
    Xm,
    S3m,
    It,
}

impl Format {
    /// A MOD or S3M file starts with its title, which may be any text, so the signatures that
    /// could pass for a title are tried after theirs.
    pub(super) fn of(head: &[u8], file_bytes: u64) -> Result<Self, Error> {
        let has = |at: usize, magic: &[u8]| head.get(at..at + magic.len()) == Some(magic);
        let recording = |name, starts| Self::Recording(RecordingKind { name, starts });
        Ok(match () {
            () if is_wav(head) => recording("WAV", Some(is_wav)),
            () if has(0, b"OggS\0") => recording("Ogg", None),
            () if has(0, b"\x1a\x45\xdf\xa3") => recording("Matroska", None),
            () if has(0, b"Extended Module:") => Self::Module(ModuleKind::Xm),
            () if has(44, b"SCRM") => Self::Module(ModuleKind::S3m),
            () if head.get(1080..1084).is_some_and(is_mod_tag) => Self::Module(ModuleKind::Mod),
            () if has(0, b"IMPM") => Self::Module(ModuleKind::It),
            () if has(0, b"fLaC") => recording("FLAC", Some(is_flac)),
            () if is_med(head) => Self::Med,
            () if has(0, b"MThd") => return Err(Error::Unsupported("MIDI")),
            () if has(0, b"\x30\x26\xb2\x75") => return Err(Error::Unsupported("WMA")),
            () if has(0, b"MAC ") => return Err(Error::Unsupported("Monkey's Audio")),
            () if has(0, b"wvpk") => return Err(Error::Unsupported("WavPack")),
            () if has(4, b"ftyp") => recording("MP4", None),
            () if is_aiff(head) => recording("AIFF", Some(is_aiff)),
            () if matches!(head, [0xFF, second, ..] if second & 0xF6 == 0xF0) => {
                recording("AAC", None)
            }
            () if has(0, b"ID3") || is_mpeg_audio(head) => recording("MP3", Some(is_tag)),
            () if is_soundtracker(head, file_bytes) => Self::Module(ModuleKind::Mod),
            () if is_mostly_mpeg_audio(head) => recording("MP3", Some(is_tag)),
            () => Self::Unknown,
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Recording(kind) => kind.name,
            Self::Module(ModuleKind::Mod) => "MOD",
            Self::Module(ModuleKind::Xm) => "XM",
            Self::Module(ModuleKind::S3m) => "S3M",
            Self::Module(ModuleKind::It) => "IT",
            Self::Med => "MED",
            Self::Unknown => "tracker",
        }
    }
}

fn is_wav(head: &[u8]) -> bool {
    matches!((head.get(..4), head.get(8..12)), (Some(b"RIFF" | b"RF64" | b"BW64"), Some(b"WAVE")))
}

fn is_aiff(head: &[u8]) -> bool {
    head.starts_with(b"FORM") && matches!(head.get(8..12), Some(b"AIFF" | b"AIFC"))
}

/// With the header of its first block, which is always 34 bytes long.
fn is_flac(head: &[u8]) -> bool {
    matches!(head, [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 34, ..])
}

/// An ID3v2 tag, with its version, flags and length.
fn is_tag(head: &[u8]) -> bool {
    matches!(head, [b'I', b'D', b'3', 2..=4, 0, flags, 0..0x80, 0..0x80, 0..0x80, 0..0x80, ..] if flags & 15 == 0)
}

fn is_med(head: &[u8]) -> bool {
    matches!(head, [b'M', b'M', b'D', b'0'..=b'3' | b'C', ..] | [b'M', b'E', b'D', 2..=4, ..])
}

fn is_mod_tag(tag: &[u8]) -> bool {
    matches!(
        tag,
        b"M.K."
            | b"M!K!"
            | b"M&K!"
            | b"N.T."
            | b"FEST"
            | b"CD61"
            | b"CD81"
            | b"OKTA"
            | b"OCTA"
            | [b'F', b'L', b'T', b'4' | b'8']
            | [b'T', b'D', b'Z', b'1'..=b'9']
            | [b'1'..=b'9', b'C', b'H', b'N']
            | [b'0'..=b'9', b'0'..=b'9', b'C', b'H' | b'N']
    )
}

/// A layer III frame header, after the zeros with which some encoders pad the start.
fn is_mpeg_audio(head: &[u8]) -> bool {
    let start = head.iter().position(|&byte| byte != 0).unwrap_or(0);
    matches!(head[start..], [0xFF, second, third, ..] if second & 0xE6 == 0xE2 && third >> 4 != 15)
}

/// A stream that was cut anywhere. Other data has a frame's header here and there by chance.
fn is_mostly_mpeg_audio(head: &[u8]) -> bool {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(head)), Default::default());
    MpaReader::try_new(stream, Default::default()).is_ok_and(|mut reader| {
        let frames = std::iter::from_fn(|| reader.next_packet().ok().flatten());
        2 * frames.map(|frame| frame.data.len()).sum::<usize>() > head.len()
    })
}

/// The oldest MOD files, with 15 samples, have no signature: their header must make sense.
fn is_soundtracker(head: &[u8], file_bytes: u64) -> bool {
    let Some(header) = head.get(..600) else { return false };
    let mut samples = header[20..470].chunks(30);
    let patterns = header[472..].iter().max().map_or(0, |&last| u64::from(last) + 1);
    samples.clone().all(|sample| sample[24] == 0 && sample[25] <= 64)
        && samples.any(|sample| sample[22..24] != [0, 0] && sample[25] > 0)
        && (1..=128).contains(&header[470])
        && patterns <= 64
        && 600 + patterns * 1024 <= file_bytes
}

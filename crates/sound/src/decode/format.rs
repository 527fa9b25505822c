//! Telling formats apart by their first bytes.

use crate::Error;

pub(super) const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Recording(&'static str),
    Module(ModuleKind),
    Med,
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
        Ok(match () {
            () if has(0, b"RIFF") && has(8, b"WAVE") => Self::Recording("WAV"),
            () if has(0, b"OggS\0") && has(28, b"OpusHead") => {
                return Err(Error::Unsupported("Opus"));
            }
            () if has(0, b"OggS\0") => Self::Recording("Ogg"),
            () if has(0, b"Extended Module:") => Self::Module(ModuleKind::Xm),
            () if has(44, b"SCRM") => Self::Module(ModuleKind::S3m),
            () if head.get(1080..1084).is_some_and(is_mod_tag) => Self::Module(ModuleKind::Mod),
            () if has(0, b"IMPM") => Self::Module(ModuleKind::It),
            () if has(0, b"fLaC") => Self::Recording("FLAC"),
            () if is_med(head) => Self::Med,
            () if has(0, b"MThd") => return Err(Error::Unsupported("MIDI")),
            () if has(4, b"ftyp") => return Err(Error::Unsupported("MP4 (AAC)")),
            () if has(0, b"FORM") && has(8, b"AIF") => return Err(Error::Unsupported("AIFF")),
            () if has(0, b"ID3") || is_mpeg_audio(head) => Self::Recording("MP3"),
            () if is_soundtracker(head, file_bytes) => Self::Module(ModuleKind::Mod),
            () => return Err(Error::Unknown),
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Recording(name) => name,
            Self::Module(ModuleKind::Mod) => "MOD",
            Self::Module(ModuleKind::Xm) => "XM",
            Self::Module(ModuleKind::S3m) => "S3M",
            Self::Module(ModuleKind::It) => "IT",
            Self::Med => "MED",
        }
    }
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

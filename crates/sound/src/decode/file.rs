//! Finding the decoder for a file.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;

use super::format::{self, Format, ModuleKind};
use super::libraries;
use super::module::Tracker;
use super::recording::Recording;
use super::source::{Manner, Source, guarded};
use crate::{Error, Frame};

/// Modules are held in memory whole, so their size is limited. Recordings are streamed.
const MAX_MODULE_BYTES: u64 = 32 << 20;

/// Whether a file starts as music does.
pub fn is_music(path: &Path) -> bool {
    identify(path).is_ok_and(|(_, format)| !matches!(format, Format::Unknown))
}

fn identify(path: &Path) -> Result<(File, Format), Error> {
    // Checked first, because opening a named pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a regular file").into());
    }
    let (mut file, mut head) = (File::open(path)?, Vec::new());
    file.by_ref().take(format::HEAD_BYTES).read_to_end(&mut head)?;
    file.rewind()?;
    let format = Format::of(&head, file.metadata()?.len())?;
    Ok((file, format))
}

/// A file's decoder, and its first frames.
pub(super) fn open(path: &Path, manner: Manner) -> Result<(Box<dyn Source>, Vec<Frame>), Error> {
    let ((file, format), mut block) = (identify(path)?, Vec::new());
    let opened = guarded(|| {
        let mut source: Box<dyn Source> = match format {
            Format::Recording(kind) => Box::new(Recording::open(file, kind, manner)?),
            Format::Module(kind) => open_module(kind, &read_module(file)?, manner)?,
            Format::Med | Format::Unknown => libraries::open(&read_module(file)?, manner)?,
        };
        source.read(&mut block)?;
        if block.is_empty() { Err("it holds no sound".into()) } else { Ok(source) }
    });
    match (opened, format) {
        (Ok(source), _) => Ok((source, block)),
        (Err(_), Format::Unknown) => Err(Error::Unknown),
        (Err(reason), _) => Err(Error::Unplayable { format: format.name(), reason }),
    }
}

/// Our own player is the same on every platform, but the libraries know more variants.
fn open_module(kind: ModuleKind, bytes: &[u8], manner: Manner) -> Result<Box<dyn Source>, String> {
    match guarded(|| Tracker::open(kind, bytes, manner)) {
        Ok(tracker) => Ok(Box::new(tracker)),
        Err(_) => libraries::open(bytes, manner)
            .map_err(|reason| format!("it is damaged or of a rare kind, and {reason}")),
    }
}

fn read_module(file: File) -> Result<Vec<u8>, String> {
    if file.metadata().map_err(|error| error.to_string())?.len() > MAX_MODULE_BYTES {
        return Err(format!("it is over the limit of {} MiB", MAX_MODULE_BYTES >> 20));
    }
    let mut bytes = Vec::new();
    file.take(MAX_MODULE_BYTES).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

//! Any supported file as an endless stream of stereo frames.

mod format;
mod med;
mod module;
mod recording;
mod source;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crate::Error;
use format::Format;
pub use source::Frame;
use source::{BLOCK_FRAMES, Source};

/// Modules are held in memory whole, so their size is limited. Recordings are streamed.
const MAX_MODULE_BYTES: u64 = 32 << 20;

/// A music file that repeats for ever.
pub struct Decoder {
    /// Gone once the file has stopped being readable; silence follows.
    source: Option<Box<dyn Source>>,
    rate: u32,
    block: Vec<Frame>,
    first_block_waits: bool,
    frames_this_pass: usize,
}

impl Decoder {
    /// Opens a file, telling its format by its contents.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Checked first, because opening a named pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("this is not a regular file").into());
        }
        let mut file = File::open(path)?;
        let mut head = Vec::new();
        file.by_ref().take(format::HEAD_BYTES).read_to_end(&mut head)?;
        file.rewind()?;
        let format = Format::of(&head, file.metadata()?.len())?;

        let mut block = Vec::new();
        let source = guarded(|| {
            let mut source = open_source(format, file)?;
            source.read(&mut block)?;
            if block.is_empty() { Err("it holds no sound".into()) } else { Ok(source) }
        })
        .map_err(|reason| Error::Unplayable { format: format.name(), reason })?;
        let rate = source.rate();
        Ok(Self { source: Some(source), rate, block, first_block_waits: true, frames_this_pass: 0 })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The next few frames, and always at least one.
    pub fn next_block(&mut self) -> &[Frame] {
        if !std::mem::take(&mut self.first_block_waits) {
            self.block.clear();
            if guarded(|| self.refill()).is_err() {
                self.source = None;
            }
        }
        if self.block.is_empty() {
            self.block.resize(BLOCK_FRAMES, [0; 2]);
        }
        self.frames_this_pass = self.frames_this_pass.saturating_add(self.block.len());
        &self.block
    }

    fn refill(&mut self) -> Result<(), String> {
        let Some(source) = &mut self.source else { return Ok(()) };
        // Damage ends a pass early, so that a file that was cut short plays as far as it goes.
        let ended = source.read(&mut self.block).is_err() || self.block.is_empty();
        // A tiny file is followed by silence, or it would be reopened many times a tick.
        if ended && self.frames_this_pass >= self.rate as usize / 10 {
            self.frames_this_pass = 0;
            source.rewind()?;
            source.read(&mut self.block)?;
        }
        Ok(())
    }
}

/// A frame as one sample between -1 and 1.
pub(crate) fn to_mono(&[left, right]: &Frame) -> f32 {
    (f32::from(left) + f32::from(right)) / 65536.0
}

fn open_source(format: Format, file: File) -> Result<Box<dyn Source>, String> {
    match format {
        Format::Recording(_) => Ok(Box::new(recording::Recording::open(file)?)),
        Format::Module(kind) => Ok(Box::new(module::Tracker::open(kind, &mut read_module(file)?)?)),
        Format::Med => med::open(&read_module(file)?),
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

/// A decoder that trips over a damaged file must not take the saver down with it.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("it is damaged".into()))
}

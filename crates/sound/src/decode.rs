//! Any supported file, or many in turn, as an endless stream of stereo frames.

mod file;
mod format;
mod libraries;
mod module;
mod opus;
mod part;
mod programme;
mod recording;
mod source;

use std::path::Path;

use crate::resample::Converter;
use crate::{Error, Frame};
pub use file::is_music;
pub use programme::Programme;
use source::{BLOCK_FRAMES, MODULE_RATE, Manner, Source, guarded};

/// Music that repeats for ever.
pub struct Decoder {
    /// Gone once the file has stopped being readable; silence follows.
    source: Option<Box<dyn Source>>,
    rate: u32,
    converter: Converter,
    block: Vec<Frame>,
    first_block_waits: bool,
    frames_this_pass: usize,
    pub(crate) is_as_first_release: bool,
}

impl Decoder {
    /// Opens a file, telling its format by its contents.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (source, block) = file::open(path, Manner::Alone)?;
        Ok(Self::new(source.rate(), source, block))
    }

    /// Opens a file for a recording of version 1, which needs it to end where it did then.
    pub fn open_as_first_release(path: &Path) -> Result<Self, Error> {
        let (source, block) = file::open(path, Manner::AsFirstRelease)?;
        Ok(Self { is_as_first_release: true, ..Self::new(source.rate(), source, block) })
    }

    /// Opens the first of many files that can be played.
    pub fn in_turn(programme: impl Programme) -> Result<Self, Error> {
        let (mut source, mut block) = (Box::new(programme::InTurn::new(programme)), Vec::new());
        if source.read(&mut block).is_err() || block.is_empty() {
            return Err(Error::NothingToPlay);
        }
        Ok(Self::new(MODULE_RATE, source, block))
    }

    fn new(rate: u32, source: Box<dyn Source>, block: Vec<Frame>) -> Self {
        Self {
            source: Some(source),
            rate,
            converter: Converter::default(),
            block,
            first_block_waits: true,
            frames_this_pass: 0,
            is_as_first_release: false,
        }
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The next few frames. Where the rate has to be changed, there may be none just yet.
    pub fn next_block(&mut self) -> &[Frame] {
        if !std::mem::take(&mut self.first_block_waits) {
            self.block.clear();
            if guarded(|| self.refill()).is_err() {
                self.source = None;
            }
        }
        let own_rate = self.source.as_ref().map_or(self.rate, |source| source.rate());
        if self.block.is_empty() {
            self.block.resize(BLOCK_FRAMES, [0; 2]);
        } else if own_rate != self.rate {
            self.converter.convert(&mut self.block, f64::from(own_rate) / f64::from(self.rate));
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

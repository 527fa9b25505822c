//! Many files, one after another.

use std::path::{Path, PathBuf};

use super::file;
use super::source::{MODULE_RATE, Manner, Source, guarded};
use crate::{Error, Frame};

/// The files of a folder or a playlist.
pub trait Programme: Send + 'static {
    /// All of them, in order. It is called again each time round.
    fn files(&mut self) -> Box<dyn Iterator<Item = PathBuf> + Send>;

    /// Is told of one that cannot be played.
    fn skipped(&mut self, file: &Path, why: Error);
}

pub(super) struct InTurn<P> {
    programme: P,
    rest: Box<dyn Iterator<Item = PathBuf> + Send>,
    playing: Option<Box<dyn Source>>,
}

impl<P: Programme> InTurn<P> {
    pub(super) fn new(mut programme: P) -> Self {
        Self { rest: programme.files(), programme, playing: None }
    }
}

impl<P: Programme> Source for InTurn<P> {
    fn rate(&self) -> u32 {
        self.playing.as_ref().map_or(MODULE_RATE, |source| source.rate())
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        if let Some(source) = &mut self.playing
            && guarded(|| source.read(frames)).is_ok()
            && !frames.is_empty()
        {
            return Ok(());
        }
        // It goes before the next comes, since a module can be large.
        self.playing = None;
        for path in &mut self.rest {
            match file::open(&path, Manner::InTurn) {
                Ok((source, first)) => {
                    (self.playing, *frames) = (Some(source), first);
                    break;
                }
                Err(why) => self.programme.skipped(&path, why),
            }
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        self.rest = self.programme.files();
        Ok(())
    }
}

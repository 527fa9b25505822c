//! MOD, XM, S3M and IT, mixed in integers and so the same on every platform.

use xmrs::prelude::Module;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::format::ModuleKind;
use super::source::{BLOCK_FRAMES, Frame, MODULE_RATE, Source};

self_cell::self_cell!(
    pub(super) struct Tracker {
        owner: Module,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

impl Tracker {
    pub(super) fn open(kind: ModuleKind, bytes: &mut [u8]) -> Result<Self, String> {
        let module = match kind {
            ModuleKind::Mod => Module::load_mod(skip_rows_after_delayed_breaks(bytes)),
            ModuleKind::Xm => Module::load_xm(bytes),
            ModuleKind::S3m => Module::load_s3m(bytes),
            ModuleKind::It => Module::load_it(bytes),
        };
        Ok(Self::new(module.map_err(|error| format!("it is damaged ({error})"))?, player))
    }
}

/// When a row both breaks the pattern (`Dxx`) and is delayed (`EEx`), ProTracker skips the row
/// that it breaks to. The player does not know this, so the break is moved on by one.
fn skip_rows_after_delayed_breaks(bytes: &mut [u8]) -> &[u8] {
    if !matches!(bytes.get(1080..1084), Some(b"M.K." | b"M!K!")) {
        return bytes;
    }
    let patterns = bytes[952..1080].iter().max().map_or(0, |&last| usize::from(last) + 1);
    for row in bytes[1084..].chunks_exact_mut(16).take(64 * patterns) {
        if row.chunks(4).any(|cell| cell[2] & 0xF == 0xE && (0xE1..=0xEF).contains(&cell[3])) {
            for cell in row.chunks_mut(4).filter(|cell| cell[2] & 0xF == 0xD && cell[3] < 0x63) {
                // The row is written in decimal digits.
                cell[3] += if cell[3] & 0xF == 9 { 7 } else { 1 };
            }
        }
    }
    bytes
}

/// A player that follows the song's own loop.
fn player(module: &Module) -> XmrsPlayer<'_> {
    XmrsPlayer::new(module, MODULE_RATE, 0)
}

impl Source for Tracker {
    fn rate(&self) -> u32 {
        MODULE_RATE
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        self.with_dependent_mut(|_, player| {
            frames.extend((0..BLOCK_FRAMES).map_while(|_| player.sample(true)).map(Frame::from));
        });
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        self.with_dependent_mut(|module, old| *old = player(module));
        Ok(())
    }
}

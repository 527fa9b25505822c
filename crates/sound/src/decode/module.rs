//! MOD, XM, S3M and IT, mixed in integers and so the same on every platform.

use xmrs::prelude::Module;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::format::ModuleKind;
use super::source::{BLOCK_FRAMES, MODULE_RATE, MOST_MODULE_BLOCKS, Manner, Source, is_spent};
use crate::Frame;

self_cell::self_cell!(
    struct Song {
        owner: Module,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

pub(super) struct Tracker {
    song: Song,
    /// Counts down, if it is to be played once.
    blocks_left: Option<u32>,
}

impl Tracker {
    pub(super) fn open(kind: ModuleKind, bytes: &[u8], manner: Manner) -> Result<Self, String> {
        let is_old_xm = matches!(bytes.get(58..60), Some([..4, 1]));
        let module = match kind {
            ModuleKind::Mod => {
                Module::load_mod(skip_rows_after_delayed_breaks(&mut with_usual_tag(bytes)))
            }
            ModuleKind::Xm if is_old_xm && manner != Manner::AsFirstRelease => {
                return Err("its parts are in another order".into());
            }
            ModuleKind::Xm => Module::load_xm(bytes),
            ModuleKind::S3m => Module::load_s3m(bytes),
            ModuleKind::It => Module::load_it(bytes),
        };
        let mut song = Song::new(module.map_err(|error| error.to_string())?, player);
        let blocks_left = (manner == Manner::InTurn).then_some(MOST_MODULE_BLOCKS);
        if blocks_left.is_some() {
            song.with_dependent_mut(|_, player| player.set_max_loop_count(1));
        }
        Ok(Self { song, blocks_left })
    }
}

/// Some trackers signed the usual layouts with tags of their own.
fn with_usual_tag(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (own, usual) in [(b"FEST", b"M.K."), (b"CD61", b"6CHN")] {
        if let Some(tag) = bytes.get_mut(1080..1084).filter(|tag| *tag == own) {
            tag.copy_from_slice(usual);
        }
    }
    bytes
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
        if is_spent(&mut self.blocks_left) {
            return Ok(());
        }
        self.song.with_dependent_mut(|_, player| {
            frames.extend((0..BLOCK_FRAMES).map_while(|_| player.sample(true)).map(Frame::from));
        });
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        self.song.with_dependent_mut(|module, old| *old = player(module));
        Ok(())
    }
}

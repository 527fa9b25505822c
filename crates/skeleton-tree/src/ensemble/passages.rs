//! Hearing quiet passages, builds and drops. With no music, making them up.
//!
//! Loudness is logarithmic, so every step here is a ratio: 0.1 is about 4 decibels.

use sim_kit::StateHasher;

use super::view::Passage::{self, Build, Drop, Quiet, Steady};

/// A phrase each: about a minute and a half at 120 beats a minute.
const WITHOUT_MUSIC: [Passage; 12] =
    [Steady, Steady, Steady, Build, Drop, Steady, Steady, Quiet, Steady, Steady, Build, Drop];
/// A beat that is this much louder than every beat of the last two bars is a drop.
const LEAP: f32 = 0.11;
/// Each bar of a build is this much louder than the last.
const RISE: f32 = 0.012;
/// This far below the loudest bar of late is quiet, and so is anything under the second.
const HUSH: [f32; 2] = [0.17, 0.3];
const DROP_BARS: u8 = 4;

#[derive(Clone, Debug)]
pub(super) struct Passages {
    pub(super) passage: Passage,
    /// How large the moves are, from 0 to 1.
    pub(super) vigour: f32,
    phrases: u32,
    has_music: bool,
    /// The loudest moment of this beat and the last eight, the newest first.
    beats: [f32; 9],
    /// The same for this bar and the last three.
    bars: [f32; 4],
    loudest: f32,
    drop_bars_left: u8,
}

impl Passages {
    pub(super) fn new() -> Self {
        Self {
            passage: WITHOUT_MUSIC[0],
            vigour: 0.9,
            phrases: 0,
            has_music: false,
            beats: [0.0; 9],
            bars: [0.0; 4],
            loudest: 0.0,
            drop_bars_left: 0,
        }
    }

    /// Takes a tick's loudness, or `None` if there is no source of sound.
    pub(super) fn hear(&mut self, loudness: Option<f32>, beat: bool, began_bar: bool) {
        self.has_music = loudness.is_some();
        match loudness {
            Some(loudness) => {
                self.listen(if loudness > 0.0 { loudness.min(1.0) } else { 0.0 }, beat, began_bar)
            }
            None => self.passage = self.made_up(0),
        }
        let wanted = match self.passage {
            Quiet => 0.55,
            Steady | Build => 0.93,
            Drop => 1.0,
        };
        self.vigour += 0.05 * (wanted - self.vigour);
    }

    fn listen(&mut self, loudness: f32, beat: bool, began_bar: bool) {
        if beat {
            self.beats.rotate_right(1);
            self.beats[0] = 0.0;
        }
        if began_bar {
            self.judge_bar();
            self.bars.rotate_right(1);
            self.bars[0] = 0.0;
        }
        (self.beats[0], self.bars[0]) = (self.beats[0].max(loudness), self.bars[0].max(loudness));
        // The beat before is left out, since the sound may come in just ahead of its own.
        let before = self.beats[2..].iter().fold(0.0, |most: f32, &it| most.max(it));
        let has_leapt = loudness > before + LEAP && loudness > self.loudest - RISE - LEAP / 2.0;
        if has_leapt && self.beats[8] > 0.0 && loudness > HUSH[1] + LEAP && self.passage != Drop {
            (self.passage, self.drop_bars_left) = (Drop, DROP_BARS);
        }
    }

    fn judge_bar(&mut self) {
        let [last, second, third, _] = self.bars;
        self.loudest = last.max(self.loudest - 0.004);
        let is_rising = third > 0.0 && second > third + RISE && last > second + RISE;
        self.drop_bars_left = self.drop_bars_left.saturating_sub(1);
        self.passage = if is_rising && self.drop_bars_left == 0 {
            Build
        } else if last < self.loudest - HUSH[0] || (last > 0.0 && last < HUSH[1]) {
            Quiet
        } else if self.drop_bars_left > 0 {
            Drop
        } else if self.passage == Build && last > self.loudest - RISE {
            // A build that has reached the top lets go, however gently it got there.
            self.drop_bars_left = DROP_BARS;
            Drop
        } else {
            Steady
        };
    }

    fn made_up(&self, ahead: u32) -> Passage {
        WITHOUT_MUSIC[self.phrases.wrapping_add(ahead) as usize % WITHOUT_MUSIC.len()]
    }

    /// What the next phrase is expected to be.
    pub(super) fn coming(&self) -> Passage {
        match self.passage {
            _ if !self.has_music => self.made_up(1),
            Drop if self.drop_bars_left < DROP_BARS => Steady,
            passage => passage,
        }
    }

    pub(super) fn begin_phrase(&mut self) {
        self.phrases = self.phrases.wrapping_add(1);
        if !self.has_music {
            self.passage = self.made_up(0);
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.bytes(&[self.passage as u8, self.has_music.into(), self.drop_bars_left]);
        hasher.unsigned(self.phrases);
        hasher.floats(&self.beats);
        hasher.floats(&self.bars);
        hasher.floats(&[self.vigour, self.loudest]);
    }
}

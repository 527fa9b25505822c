//! Musical time. A pose has to set off before the beat that it lands on, so the clock predicts
//! the next beat from the last few, and bends its pace to arrive with it. It never jumps.

use sim_kit::{StateHasher, TICKS_PER_SECOND};

const TICKS_PER_MINUTE: f64 = 60.0 * TICKS_PER_SECOND as f64;
/// Beats closer than this are an echo.
const SHORTEST_GAP: u32 = 6;
/// Beats further apart than this have no tempo.
const LONGEST_GAP: u32 = 130;
/// Loudness below this is silence.
const SILENT_LOUDNESS: f32 = 0.01;
/// The size of a dance with no music, where 1 is the largest.
const SILENT_VIGOUR: f32 = 0.95;

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    /// Whole beats danced.
    pub(crate) beats: u64,
    /// The part of a beat since, from 0 to 1.
    phase: f64,
    /// Beats a tick.
    pace: f64,
    /// Ticks a beat, as last measured or set.
    period: f64,
    /// The latest gaps between heard beats, newest first; 0 where there is none.
    gaps: [u32; 12],
    since_beat: u32,
    since_sound: u32,
    level: f32,
    /// How large the moves are, from 0 to 1.
    pub(crate) vigour: f32,
}

impl Clock {
    pub(crate) fn new(bpm: f32) -> Self {
        let period = TICKS_PER_MINUTE / f64::from(bpm);
        Self {
            beats: 0,
            phase: 0.0,
            pace: 1.0 / period,
            period,
            gaps: [0; 12],
            since_beat: u32::MAX,
            since_sound: u32::MAX,
            level: 0.0,
            vigour: SILENT_VIGOUR,
        }
    }

    pub(crate) fn phase(&self) -> f32 {
        self.phase as f32
    }

    pub(crate) fn bpm(&self) -> f32 {
        (TICKS_PER_MINUTE / self.period) as f32
    }

    /// Starts counting afresh, from a beat unless the music decides where those fall.
    pub(crate) fn restart(&mut self) {
        self.beats = 0;
        if !self.is_following() {
            self.phase = 0.0;
        }
    }

    /// Moves on a tick, and says whether a beat fell: a heard one, or else the clock's own.
    pub(crate) fn tick(&mut self, beat: bool, loudness: f32, silent_bpm: f32) -> bool {
        self.since_beat = self.since_beat.saturating_add(1);
        let heard = beat && self.since_beat >= SHORTEST_GAP;
        self.track_loudness(loudness, heard);
        if self.is_silent() {
            self.period = TICKS_PER_MINUTE / f64::from(silent_bpm);
            self.pace = 1.0 / self.period;
        }
        self.phase += self.pace;
        // Thirty thirtieths must make a whole beat, however they were rounded.
        let crossed = self.phase >= 1.0 - 1e-9;
        if crossed {
            self.beats += 1;
            self.phase = (self.phase - 1.0).max(0.0);
        }
        if heard {
            self.hear_beat();
        } else if crossed && f64::from(self.since_beat) > self.period / 2.0 {
            self.pace = 1.0 / self.period;
        }
        if self.is_following() { heard } else { crossed }
    }

    pub(crate) fn is_following(&self) -> bool {
        self.since_beat <= LONGEST_GAP
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.since_sound > LONGEST_GAP
    }

    fn track_loudness(&mut self, loudness: f32, beat: bool) {
        let loudness = if loudness > SILENT_LOUDNESS { loudness.min(1.0) } else { 0.0 };
        let sounding = beat || loudness > 0.0;
        self.since_sound = if sounding { 0 } else { self.since_sound.saturating_add(1) };
        // Peaks count and the gaps between them do not, or drums alone would seem quiet.
        self.level = loudness.max(self.level * 0.99 - 1e-4);
        let wanted = if self.is_silent() { SILENT_VIGOUR } else { 0.3 + 0.7 * self.level };
        self.vigour += (wanted - self.vigour) * 0.04;
    }

    fn hear_beat(&mut self) {
        if self.is_following() {
            self.gaps.rotate_right(1);
            self.gaps[0] = self.since_beat;
            self.period = self.usual_gap();
        } else {
            self.gaps.fill(0);
        }
        self.since_beat = 0;
        let late_by = if self.phase < 0.5 { -self.phase } else { 1.0 - self.phase };
        self.pace = (1.0 + late_by) / self.period;
    }

    /// The mean of the gaps near the recent median: finer than a tick, and deaf to a stray beat.
    fn usual_gap(&self) -> f64 {
        let mut recent = [0; 5];
        recent.copy_from_slice(&self.gaps[..5]);
        let known = recent.iter().take_while(|&&gap| gap > 0).count();
        recent[..known].sort_unstable();
        let median = recent[known / 2];
        let near = self.gaps.iter().filter(|&&gap| gap.abs_diff(median) <= 1 + median / 16);
        f64::from(near.clone().sum::<u32>()) / near.count() as f64
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.beats);
        for value in [self.phase, self.pace, self.period] {
            hasher.float(value);
        }
        for ticks in self.gaps.into_iter().chain([self.since_beat, self.since_sound]) {
            hasher.unsigned(ticks);
        }
        hasher.floats(&[self.level, self.vigour]);
    }
}

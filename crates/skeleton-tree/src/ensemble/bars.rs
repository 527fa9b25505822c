//! Counting beats into bars, in threes or fours.

use sim_kit::StateHasher;

use crate::clock::Clock;

/// A moment in a phrase.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub(super) bar: u8,
    pub(super) beat: u8,
    pub(super) beats_in_bar: u8,
    pub(super) phase: f32,
    /// Whole beats since the start.
    pub(super) count: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Bars {
    /// Within the phrase, and within the bar, from 0.
    pub(super) bar: u8,
    pub(super) beat: u8,
    beats_in_bar: u8,
    /// What the music said of its last beat; 0 if nothing.
    last_told: u8,
    counted: u64,
}

impl Bars {
    pub(super) fn new() -> Self {
        Self { bar: 0, beat: 0, beats_in_bar: 4, last_told: 0, counted: 0 }
    }

    /// Follows the clock, and any word from the music of a beat's place. Returns whether a bar began.
    pub(super) fn follow(&mut self, clock: &Clock, told: u8) -> bool {
        let mut began = false;
        if core::mem::replace(&mut self.counted, clock.beats) != clock.beats {
            self.beat += 1;
            began = self.beat >= self.beats_in_bar;
        }
        if (1..=4).contains(&told) {
            if told == 4 || told == 1 && self.last_told == 3 {
                self.beats_in_bar = told.max(3);
            }
            self.last_told = told;
            if clock.phase() >= 0.5 {
                // The music's beat has come a little before the clock's.
                self.beat = (told + self.beats_in_bar - 2) % self.beats_in_bar;
            } else {
                began = told == 1 && (began || self.beat >= 2);
                self.beat = told - 1;
            }
        }
        if began {
            (self.bar, self.beat) = (self.bar.saturating_add(1), 0);
        }
        began
    }

    pub(super) fn nearest(&self, phase: f32) -> u8 {
        (self.beat + u8::from(phase >= 0.5)) % self.beats_in_bar
    }

    pub(super) fn time(&self, phase: f32) -> Time {
        let Self { bar, beat, beats_in_bar, counted: count, .. } = *self;
        Time { bar, beat, beats_in_bar, phase, count }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.bytes(&[self.bar, self.beat, self.beats_in_bar, self.last_told]);
    }
}

//! Keeps the speakers with the dance.
//!
//! The ticks are the clock. A sound card's own clock runs a little fast or slow, so the music is
//! resampled to match, by too little to hear. When the two are far apart, it jumps.
#![cfg_attr(not(feature = "devices"), allow(dead_code))]

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::Frame;
use crate::resample::Resampler;

/// The music pauses when no tick has come for this long, or for two frames if they are slower.
const PAUSE_AFTER: Duration = Duration::from_millis(250);
const MAX_PAUSE_AFTER: Duration = Duration::from_millis(1500);
/// Ticks closer together than this were run for the same frame.
const SAME_FRAME: Duration = Duration::from_millis(8);
/// Further apart than this, in seconds, the music jumps to the dance.
const JUMP_ERROR: f64 = 0.06;
/// The largest change of speed: five hundredths of a semitone.
const MAX_BEND: f64 = 0.003;
/// Over how many seconds errors are averaged, and over how many the average is made up.
const AVERAGING: f64 = 1.0;
const CATCHING_UP: f64 = 4.0;
const FADE_SECONDS: f32 = 0.005;

pub(crate) struct Playback {
    rate: f64,
    gain: f32,
    /// Decoded sound from `first_frame` on.
    frames: VecDeque<Frame>,
    first_frame: u64,
    /// The frame that the dance had reached, and when.
    cue: Option<(u64, Instant)>,
    /// The last two waits between frames.
    waits: [Duration; 2],
    /// The next frame to play; nothing while paused.
    position: Option<f64>,
    mean_error: f64,
    seconds_astray: f64,
    fade: f32,
    resampler: Resampler,
}

impl Playback {
    pub(crate) fn new(rate: u32, volume: f32) -> Self {
        let volume = if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        Self {
            rate: f64::from(rate),
            // Squared, so that equal steps of volume sound about equal.
            gain: volume * volume / 32768.0,
            frames: VecDeque::new(),
            first_frame: 0,
            cue: None,
            waits: [Duration::ZERO; 2],
            position: None,
            mean_error: 0.0,
            seconds_astray: 0.0,
            fade: 0.0,
            resampler: Resampler::default(),
        }
    }

    pub(crate) fn extend(&mut self, frames: &[Frame]) {
        self.frames.extend(frames);
    }

    /// Notes that the dance has reached `frame`.
    pub(crate) fn cue(&mut self, frame: u64, now: Instant) {
        if let Some((_, before)) = self.cue.replace((frame, now))
            && now - before > SAME_FRAME
        {
            self.waits = [now - before, self.waits[0]];
        }
    }

    /// Drops the sound that is well before `frame`.
    pub(crate) fn forget_before(&mut self, frame: u64) {
        let old = frame.saturating_sub(self.first_frame + self.rate as u64 / 2);
        let old = old.min(self.frames.len() as u64);
        self.frames.drain(..old as usize);
        self.first_frame += old;
    }

    /// Fills `out`, whose first frame will be heard `delay` after `now`.
    pub(crate) fn fill(&mut self, out: &mut [[f32; 2]], rate: u32, now: Instant, delay: Duration) {
        out.fill([0.0; 2]);
        let Some(wanted) = self.wanted_position(now, delay) else {
            return self.fade_out(out, rate);
        };
        let seconds = out.len() as f64 / f64::from(rate);
        let error = self.position.map_or(0.0, |position| (wanted - position) / self.rate);
        let astray = error.abs() > JUMP_ERROR;
        // One late frame is no reason to jump.
        let jump = astray && self.seconds_astray > 0.2;
        self.seconds_astray = if astray { self.seconds_astray + seconds } else { 0.0 };
        if jump {
            self.fade_out(out, rate);
        } else if !astray {
            self.mean_error += (error - self.mean_error) * (seconds / AVERAGING).min(1.0);
        }
        self.position.get_or_insert(wanted);
        self.mix(out, rate, 1.0);
    }

    fn wanted_position(&self, now: Instant, delay: Duration) -> Option<f64> {
        let (frame, at) = self.cue?;
        let pause_after =
            (2 * self.waits[0].min(self.waits[1])).clamp(PAUSE_AFTER, MAX_PAUSE_AFTER);
        let waited = now.saturating_duration_since(at);
        (waited < pause_after).then(|| frame as f64 + (waited + delay).as_secs_f64() * self.rate)
    }

    fn fade_out(&mut self, out: &mut [[f32; 2]], rate: u32) {
        self.mix(out, rate, -1.0);
        (self.position, self.fade, self.mean_error, self.seconds_astray) = (None, 0.0, 0.0, 0.0);
    }

    /// Adds the music to `out`, fading in (1) or out (-1).
    fn mix(&mut self, out: &mut [[f32; 2]], rate: u32, fading: f32) {
        let Some(position) = self.position else { return };
        let ratio = self.rate / f64::from(rate);
        let stride = ratio * (1.0 + (self.mean_error / CATCHING_UP).clamp(-MAX_BEND, MAX_BEND));
        let fade_step = fading / (FADE_SECONDS * rate as f32);
        let start = position - self.first_frame as f64;
        self.position = Some(position + stride * out.len() as f64);
        self.resampler.tune(ratio);
        let sound = self.resampler.read(&self.frames, start, stride, out.len());
        for (out, [left, right]) in out.iter_mut().zip(sound) {
            self.fade = (self.fade + fade_step).clamp(0.0, 1.0);
            out[0] += left * self.gain * self.fade;
            out[1] += right * self.gain * self.fade;
        }
    }
}

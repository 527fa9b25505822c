//! A drum machine, whose true beats are known, and the score of a tracker against them.

use std::f32::consts::TAU;

use sim_kit::Rng;

/// A name, then one bar of sixteenths for the kick, the snare and the hi-hat.
pub(crate) type Pattern = [&'static str; 4];

pub(crate) const PATTERNS: [Pattern; 7] = [
    ["metronome", "................", "x...x...x...x...", "................"],
    ["four on the floor", "x...x...x...x...", "................", "..x...x...x...x."],
    ["backbeat", "x.......x.......", "....x.......x...", "................"],
    ["rock", "x.......x.......", "....x.......x...", "x.x.x.x.x.x.x.x."],
    ["pop", "x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x."],
    ["disco", "x...x...x...x...", "....x.......x...", "xxxxxxxxxxxxxxxx"],
    ["funk", "x.....x.x..x....", "....x.......x...", "x.x.x.x.x.x.x.x."],
];

pub(crate) const WALTZ: Pattern = ["waltz", "x...........", "....x...x...", "x.x.x.x.x.x."];

pub(crate) struct Track {
    pub(crate) samples: Vec<f32>,
    pub(crate) beats: Vec<f64>,
}

pub(crate) fn noise(rng: &mut Rng) -> f32 {
    rng.unit() * 2.0 - 1.0
}

/// Each hit is up to 8 ms off and up to a quarter weaker, and the bar starts at a random time.
pub(crate) fn play(pattern: Pattern, bpm: u32, seconds: u32, rate: u32) -> Track {
    let mut rng = Rng::new(bpm.into(), 0);
    let mut voice = |sound: fn(f32, f32) -> f32| -> Vec<f32> {
        (0..rate / 4).map(|at| sound(at as f32 / rate as f32, noise(&mut rng))).collect()
    };
    let voices = [voice(kick), voice(snare), voice(hi_hat)];
    let mut track = Track { samples: vec![0.0; (seconds * rate) as usize], beats: Vec::new() };
    let start = 0.01 + f64::from(rng.unit()) * 0.5;
    let times = (0..).map(|step| start + f64::from(step) * 15.0 / f64::from(bpm));
    for (step, time) in times.take_while(|&time| time < f64::from(seconds)).enumerate() {
        if step % 4 == 0 {
            track.beats.push(time);
        }
        for (line, voice) in pattern[1..].iter().zip(&voices) {
            if line.as_bytes()[step % line.len()] == b'x' {
                let at = (time + 0.008 * f64::from(noise(&mut rng))) * f64::from(rate);
                let force = 1.0 - rng.unit() / 4.0;
                for (out, sample) in track.samples.iter_mut().skip(at as usize).zip(voice) {
                    *out += force * sample;
                }
            }
        }
    }
    track
}

/// Strikes a new chord, over its bass note, at each of `times`.
pub(crate) fn add_chords(samples: &mut [f32], times: &[f64], rate: u32) {
    for (span, root) in times.windows(2).zip([65.4, 87.3, 73.4, 98.0].into_iter().cycle()) {
        let [start, end] = [span[0], span[1]].map(|time| (time * f64::from(rate)) as usize);
        for (at, sample) in samples[start..end].iter_mut().enumerate() {
            let time = at as f32 / rate as f32;
            let notes = [1.0, 2.0, 4.0, 5.0, 6.0, 8.0].map(|it| libm::sinf(TAU * root * it * time));
            *sample += 0.04 * libm::expf(-time) * notes.iter().sum::<f32>();
        }
    }
}

fn kick(time: f32, _: f32) -> f32 {
    let turns = 50.0 * time + 2.5 * (1.0 - libm::expf(-35.0 * time));
    0.55 * libm::expf(-20.0 * time) * libm::sinf(TAU * turns)
}

fn snare(time: f32, noise: f32) -> f32 {
    libm::expf(-28.0 * time) * (0.3 * noise + 0.15 * libm::sinf(TAU * 190.0 * time))
}

fn hi_hat(time: f32, noise: f32) -> f32 {
    0.12 * libm::expf(-70.0 * time) * noise
}

/// The F-measure of the beats after `from` seconds: a true beat is matched once, within 70 ms.
pub(crate) fn f_measure(found: &[f64], truth: &[f64], from: f64) -> f64 {
    let after =
        |beats: &[f64]| -> Vec<f64> { beats.iter().copied().filter(|&t| t >= from).collect() };
    let (found, truth) = (after(found), after(truth));
    let hits = truth.iter().filter(|&beat| found.iter().any(|t| (t - beat).abs() <= 0.07)).count();
    2.0 * hits as f64 / (found.len() + truth.len()) as f64
}

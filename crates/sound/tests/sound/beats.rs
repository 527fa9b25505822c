use sim_kit::Rng;
use sound::{BeatTracker, Pulse, Tracking, Tune};

use crate::drums::{self, PATTERNS, f_measure};
use crate::{file_of, mono_wav, wav};

const RATE: u32 = 22_050;
const BOTH: [Tracking; 2] = [Tracking::Comb, Tracking::Learned];
/// Slower drums with busy hi-hats may be heard at double time.
const SLOWEST: [(Tracking, u32); 2] = [(Tracking::Comb, 80), (Tracking::Learned, 90)];

fn from_file(tracking: Tracking, rate: u32, samples: &[f32], seconds: u64) -> Vec<Pulse> {
    let file = file_of(&mono_wav(rate, samples));
    let mut tune = Tune::silent(sound::Decoder::open(file.path()).unwrap(), tracking);
    (0..seconds * 60).map(|tick| tune.pulse(tick)).collect()
}

/// As through a microphone: quiet, noisy, and nothing heard before its time.
fn live(tracking: Tracking, rate: u32, samples: &[f32]) -> Vec<Pulse> {
    let (mut tracker, mut rng) = (BeatTracker::live(rate, tracking), Rng::new(1, 0));
    let at = |tick: usize| tick * rate as usize / 60;
    (0..samples.len() * 60 / rate as usize)
        .map(|tick| {
            let pulse = tracker.pulse(tick as f64 / 60.0);
            let sound = samples[at(tick)..at(tick + 1)].iter();
            tracker.hear(sound.map(|sample| [0.1 * sample + 0.003 * drums::noise(&mut rng); 2]));
            pulse
        })
        .collect()
}

fn beats(pulses: &[Pulse]) -> Vec<f64> {
    (0..pulses.len()).filter(|&tick| pulses[tick].beat).map(|tick| tick as f64 / 60.0).collect()
}

/// Checks every pattern at each tempo, from a file and live, and prints the scores.
fn survey(tracking: Tracking, tempos: &[u32], seconds: u32, rate: u32) {
    let mut misses = Vec::new();
    for pattern in PATTERNS {
        let mut scores = [Vec::new(), Vec::new()];
        for &bpm in tempos {
            let track = drums::play(pattern, bpm, seconds, rate);
            let heard = [
                from_file(tracking, rate, &track.samples, seconds.into()),
                live(tracking, rate, &track.samples),
            ];
            for ((way, pulses), scores) in ["file", "live"].iter().zip(heard).zip(&mut scores) {
                let score = f_measure(&beats(&pulses), &track.beats, 5.0);
                scores.push(score);
                if score < 0.9 {
                    misses.push(format!("{} at {bpm}, {way}: {score:.2}", pattern[0]));
                }
            }
        }
        let [file, live] = scores.map(|scores| {
            let mean = scores.iter().sum::<f64>() / scores.len() as f64;
            format!("mean {mean:.3}, worst {:.3}", scores.into_iter().fold(1.0, f64::min))
        });
        println!("{tracking:?} {:18} file: {file}; live: {live}", pattern[0]);
    }
    assert!(misses.is_empty(), "{tracking:?} {misses:#?}");
}

#[test]
fn beats_land_on_the_drums() {
    for (tracking, slowest) in SLOWEST {
        survey(tracking, &[slowest, 97, 120, 153, 160], 20, RATE);
    }
}

#[test]
#[ignore = "a survey of a thousand tracks"]
fn beats_land_on_the_drums_at_every_tempo() {
    for (tracking, slowest) in SLOWEST {
        survey(tracking, &(slowest..=160).collect::<Vec<_>>(), 30, 44_100);
    }
}

#[test]
fn beats_are_neither_early_nor_late_on_average() {
    for tracking in BOTH {
        for rate in [8_000, 44_100, 96_000] {
            let track = drums::play(PATTERNS[3], 113, 20, rate);
            for pulses in [
                from_file(tracking, rate, &track.samples, 20),
                live(tracking, rate, &track.samples),
            ] {
                let nearest = |time: f64| {
                    track
                        .beats
                        .iter()
                        .map(|beat| time - beat)
                        .min_by(|a, b| a.abs().total_cmp(&b.abs()))
                };
                let errors: Vec<f64> =
                    beats(&pulses)[8..30].iter().flat_map(|&t| nearest(t)).collect();
                let mean = errors.iter().sum::<f64>() / errors.len() as f64;
                assert!(mean.abs() < 0.01, "{mean} s late at {rate} Hz");
            }
        }
    }
}

#[test]
fn a_new_tempo_is_followed_within_seconds() {
    for (tracking, seconds) in [(Tracking::Comb, 5.0), (Tracking::Learned, 4.0)] {
        let [first, second] = [100, 135].map(|bpm| drums::play(PATTERNS[3], bpm, 20, RATE));
        let samples = [first.samples, second.samples].concat();
        let truth: Vec<f64> = second.beats.iter().map(|beat| beat + 20.0).collect();
        for pulses in [from_file(tracking, RATE, &samples, 40), live(tracking, RATE, &samples)] {
            let score = f_measure(&beats(&pulses), &truth, 20.0 + seconds);
            assert!(score > 0.95, "{score}");
        }
    }
}

#[test]
fn a_looped_bar_is_still_on_the_beat_after_ten_minutes() {
    for tracking in BOTH {
        // At 120 beats a minute, these four seconds join up with themselves.
        let track = drums::play(PATTERNS[3], 120, 4, 11_025);
        let truth: Vec<f64> =
            (0..1200).map(|beat| track.beats[0] + 0.5 * f64::from(beat)).collect();
        let score =
            f_measure(&beats(&from_file(tracking, 11_025, &track.samples, 600)), &truth, 5.0);
        assert!(score > 0.995, "{score}");
    }
}

#[test]
fn silence_noise_and_hum_have_no_beat() {
    for tracking in BOTH {
        let mut rng = Rng::new(2, 0);
        let count = 30 * RATE as usize;
        let noise = (0..count).map(|_| 0.3 * drums::noise(&mut rng)).collect();
        let hum = |pitch: f64| -> Vec<f32> {
            let step = std::f64::consts::TAU * pitch / f64::from(RATE);
            (0..count).map(|at| 0.3 * libm::sin(step * at as f64) as f32).collect()
        };
        for (index, samples) in [vec![0.0; count], noise, hum(50.0), hum(440.0)].iter().enumerate()
        {
            assert_eq!(beats(&from_file(tracking, RATE, samples, 25)), [], "sound {index}");
            assert_eq!(beats(&live(tracking, RATE, samples)), [], "sound {index}, live");
        }
    }
}

#[test]
fn the_beat_stops_with_the_music() {
    for tracking in BOTH {
        let mut samples = drums::play(PATTERNS[3], 120, 10, RATE).samples;
        samples.resize(20 * RATE as usize, 0.0);
        let pulses = from_file(tracking, RATE, &samples, 19);
        assert!((9.0..11.1).contains(beats(&pulses).last().unwrap()));
        assert_eq!(pulses[15 * 60].loudness, 0.0);
        assert!((9.0..13.0).contains(beats(&live(tracking, RATE, &samples)).last().unwrap()));
    }
}

#[test]
fn loudness_follows_the_level_in_decibels() {
    for tracking in BOTH {
        // A sine's level is 3 dB under its peak; loudness runs from -55 dB to -12 dB.
        for (peak, expected) in [(0.001, 0.0), (0.01, 12.0 / 43.0), (0.1, 32.0 / 43.0), (1.0, 1.0)]
        {
            let tone: Vec<f32> = (0..RATE).map(|at| peak * libm::sinf(at as f32 / 8.0)).collect();
            let loudness = from_file(tracking, RATE, &tone, 1)[50].loudness;
            assert!((loudness - expected).abs() < 0.02, "{loudness} for a peak of {peak}");
        }
    }
}

#[test]
fn a_pulse_depends_on_the_file_and_the_tick_alone() {
    for tracking in BOTH {
        let track = drums::play(PATTERNS[4], 128, 6, RATE);
        let every = from_file(tracking, RATE, &track.samples, 10);
        let file = file_of(&mono_wav(RATE, &track.samples));
        let mut tune = Tune::silent(sound::Decoder::open(file.path()).unwrap(), tracking);
        for tick in (0..600).step_by(7) {
            assert_eq!(tune.pulse(tick), every[tick as usize]);
        }
    }
}

#[test]
fn bars_are_counted_in_threes_and_fours() {
    for (pattern, metre, bpm) in [(PATTERNS[3], 4, 112), (drums::WALTZ, 3, 138)] {
        let mut track = drums::play(pattern, bpm, 20, RATE);
        let downbeats: Vec<f64> = track.beats.iter().copied().step_by(metre).collect();
        drums::add_chords(&mut track.samples, &downbeats, RATE);
        let (tracking, samples) = (Tracking::Learned, &track.samples);
        for pulses in [from_file(tracking, RATE, samples, 20), live(tracking, RATE, samples)] {
            assert!(pulses.iter().all(|pulse| pulse.beat == (pulse.in_bar > 0)));
            for tick in (8 * 60..19 * 60).filter(|&tick| pulses[tick].beat) {
                let beat = track.beats.partition_point(|time| time + 0.1 < tick as f64 / 60.0);
                assert_eq!(usize::from(pulses[tick].in_bar), beat % metre + 1, "tick {tick}");
            }
        }
        assert!(from_file(Tracking::Comb, RATE, samples, 20).iter().all(|it| it.in_bar == 0));
    }
}

#[test]
fn drums_in_antiphase_are_heard_under_a_pad_in_phase() {
    let track = drums::play(PATTERNS[3], 104, 15, RATE);
    let samples = track.samples.iter().enumerate().flat_map(|(at, drums)| {
        let pad = 0.1 * (libm::sinf(at as f32 / 16.0) + libm::sinf(at as f32 / 10.7));
        [pad + drums, pad - drums].map(|sample| ((sample * 32767.0) as i16).to_le_bytes())
    });
    let file = file_of(&wav(1, 2, 16, RATE, &samples.flatten().collect::<Vec<_>>()));
    let mut tune = Tune::silent(sound::Decoder::open(file.path()).unwrap(), Tracking::Learned);
    let pulses: Vec<Pulse> = (0..15 * 60).map(|tick| tune.pulse(tick)).collect();
    assert!(f_measure(&beats(&pulses), &track.beats, 5.0) > 0.95);
}

#[test]
fn the_beat_is_found_again_after_samples_that_are_not_sound() {
    let mut track = drums::play(PATTERNS[3], 120, 20, RATE);
    track.samples[5_000..5_004].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MAX, f32::MIN]);
    for tracking in BOTH {
        let pulses = live(tracking, RATE, &track.samples);
        assert!(f_measure(&beats(&pulses), &track.beats, 10.0) > 0.9, "{tracking:?}");
    }
}

#[test]
fn odd_rates_and_times_give_no_beat() {
    for rate in [0, 1, u32::MAX] {
        let mut tracker = BeatTracker::live(rate, Tracking::Learned);
        tracker.hear([[0.5; 2]; 3]);
        for seconds in [f64::NEG_INFINITY, -1.0, 0.0, 1e30, f64::INFINITY, f64::NAN] {
            assert!(!tracker.pulse(seconds).beat, "{seconds} s at {rate} Hz");
        }
    }
}

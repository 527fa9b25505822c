//! The speakers against a made-up clock and sound card.

use super::*;

/// Low, to keep ten minutes quick.
const RATE: u32 = 1000;
const DELAY: Duration = Duration::from_millis(120);

/// Runs for `seconds`, with frames at `fps` whose ticks add up to `danced(time)`, and a card whose
/// clock runs at `speed`. Gives each fill's time and how far the sound is ahead, if it plays.
fn run(seconds: u32, fps: f64, speed: f64, danced: impl Fn(f64) -> f64) -> Vec<(f64, Option<f64>)> {
    let start = Instant::now();
    let at = |time: f64| start + Duration::from_secs_f64(time);
    let mut playback = Playback::new(RATE, 1.0);
    let mut out = [[0.0; 2]; 30];
    let (mut frame, mut last_tick, mut decoded) = (0, None, 0);
    let mut log = Vec::new();
    for fill in 0..seconds * RATE / 30 {
        let time = f64::from(fill * 30) / f64::from(RATE) / speed;
        loop {
            let shown = f64::from(frame) / fps + f64::from(frame * 7 % 5) * 0.002;
            if shown > time {
                break;
            }
            frame += 1;
            let tick = (danced(shown) * 60.0) as u64;
            if last_tick.replace(tick) != Some(tick) {
                let reached = tick * u64::from(RATE) / 60;
                playback.extend(&vec![[8192; 2]; (reached + 3000 - decoded) as usize]);
                decoded = reached + 3000;
                playback.forget_before(reached);
                playback.cue(reached, at(shown));
            }
        }
        playback.fill(&mut out, RATE, at(time), DELAY);
        assert!(playback.frames.len() <= 3500);
        let ahead = |next: f64| (next - 30.0) / f64::from(RATE) - 0.12 - danced(time);
        let expected = if playback.position.is_some() { 0.25 } else { 0.0 };
        assert!((out[29][0] - expected).abs() < 1e-3, "{out:?} at {time}");
        log.push((time, playback.position.map(ahead)));
    }
    log
}

#[test]
fn dance_and_sound_stay_together_for_ten_minutes_on_a_card_with_a_bad_clock() {
    // Left alone, these cards would end 0.6 s early or late.
    for (fps, speed) in [(30.0, 1.001), (60.0, 0.999), (5.0, 1.001)] {
        let log = run(600, fps, speed, |time| time);
        for pair in log.windows(2) {
            let (before, after) = (pair[0].1.unwrap(), pair[1].1.unwrap());
            assert!(after.abs() < 0.02, "{after} s apart at {} s", pair[1].0);
            assert!((after - before).abs() < 0.0002, "a jump at {} s", pair[1].0);
        }
    }
}

#[test]
fn the_sound_pauses_with_the_ticks_and_resumes_in_step() {
    for (time, ahead) in run(10, 30.0, 1.0, |time| time.min(3.0) + (time - 6.0).max(0.0)) {
        if (3.3..6.0).contains(&time) {
            assert_eq!(ahead, None, "at {time} s");
        } else if time > 6.1 {
            assert!(ahead.unwrap().abs() < 0.02, "{ahead:?} at {time} s");
        }
    }
}

#[test]
fn the_sound_jumps_back_after_ticks_are_lost() {
    let log = run(6, 30.0, 1.0, |time| time.min(3.0) + (time - 3.15).max(0.0));
    for (time, ahead) in log.into_iter().filter(|&(time, _)| time > 3.5) {
        assert!(ahead.unwrap().abs() < 0.02, "{ahead:?} at {time} s");
    }
}

#[test]
fn one_frame_a_second_is_not_taken_for_a_pause() {
    assert!(
        run(20, 1.0, 1.0, |time| time).iter().all(|(time, ahead)| *time < 2.1 || ahead.is_some())
    );
}

#[test]
fn a_resampled_tone_keeps_its_pitch_and_stays_clean() {
    let tone = |seconds: f64| 20_000.0 * libm::sin(std::f64::consts::TAU * 5000.0 * seconds);
    let frames = (0..2000).map(|at| [tone(f64::from(at) / 44_100.0).round() as i16, 0]).collect();
    let (mut resampler, stride) = (Resampler::default(), 44_100.0 / 48_000.0);
    resampler.tune(stride);
    for (index, [left, right]) in resampler.read(&frames, 100.25, stride, 1500).enumerate() {
        let expected = tone(100.25 / 44_100.0 + index as f64 / 48_000.0);
        assert!((f64::from(left) - expected).abs() < 20.0, "{left} for {expected}");
        assert_eq!(right, 0.0);
    }
}

//! The game is worth watching: catches come often, but not at once.

use chase_boids::Event;

use crate::{MINUTE, game, watch};

/// Catches a minute, and the median chase in seconds.
fn pace(settings: &str, seed: u64, minutes: u64) -> (f64, f64) {
    let (mut started, mut lengths) = (0, Vec::new());
    watch(&mut game(settings, seed), minutes * MINUTE, |chase| {
        for event in chase.events() {
            match event {
                Event::Catch { .. } => lengths.push(chase.state().tick - started),
                _ => started = chase.state().tick,
            }
        }
    });
    lengths.sort_unstable();
    (lengths.len() as f64 / minutes as f64, lengths[lengths.len() / 2] as f64 / 60.0)
}

#[test]
fn the_classic_game_has_three_catches_a_minute_and_chases_that_last() {
    for settings in ["runners=2", "runners=40"] {
        for seed in 0..6 {
            let (catches, median) = pace(settings, seed, 5);
            assert!(catches >= 3.0 && median >= 1.5, "{settings} {seed}: {catches}, {median} s");
        }
    }
}

#[test]
fn moods_make_chases_half_as_long_again() {
    for runners in [10, 20, 40] {
        for seed in 0..3 {
            let [plain, moody] = ["off", "on"]
                .map(|moods| pace(&format!("runners={runners} moods={moods}"), seed, 6).1);
            assert!(moody >= 1.5 * plain, "{runners} runners, seed {seed}: {plain} s, {moody} s");
        }
    }
}

#[test]
#[ignore = "a survey of many seeds, to read with --nocapture"]
fn the_pace_holds_on_many_seeds() {
    let surveys = [2, 10, 40].map(|runners| {
        let mut lowest = [f64::MAX; 3];
        for seed in 0..24 {
            let run = |moods| pace(&format!("runners={runners} moods={moods}"), seed, 5);
            let ((catches, median), (_, moody)) = (run("off"), run("on"));
            let figures = [catches, median, moody / median];
            lowest = std::array::from_fn(|figure| lowest[figure].min(figures[figure]));
        }
        println!("{runners}: lowest catches a minute, median chase, gain by moods: {lowest:.2?}");
        (runners, lowest)
    });
    for (runners, [catches, median, gain]) in surveys {
        assert!(catches >= 3.0 && median >= 1.5 && (runners < 10 || gain >= 1.5));
    }
}

//! The modern game can be followed: it keeps to open water, and the pack has room.

use chase_boids::{Chase, Config, Event, Role, Runner};
use glam::Vec2;

use crate::{MINUTE, watch};

fn modern(runners: u32, seed: u64) -> Chase {
    let mut config = Config::modern();
    config.runners = Some(runners);
    Chase::new(&config, seed).unwrap()
}

fn place(runner: &Runner) -> Vec2 {
    runner.position.into()
}

fn angle(from: Vec2, to: Vec2) -> f32 {
    sim_kit::math::atan2(from.perp_dot(to), from.dot(to))
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

fn escapist(chase: &Chase) -> Option<Runner> {
    chase.state().runners.iter().copied().find(|runner| runner.role == Role::Escapist)
}

#[derive(Debug)]
struct Figures {
    share_at_border: f32,
    /// From a chaser to the nearest other, in sums of their radii.
    room: f32,
    chase_seconds: f32,
    near_misses_a_chase: f32,
}

fn figures(runners: u32, seed: u64, minutes: u64) -> Figures {
    let (mut at_border, mut chased, mut started, mut near_misses) = (0, 0, 0, 0);
    let (mut rooms, mut lengths) = (vec![f32::INFINITY], Vec::new());
    watch(&mut modern(runners, seed), minutes * MINUTE, |chase| {
        let state = chase.state();
        for event in chase.events() {
            match event {
                Event::Chosen { .. } => started = state.tick,
                Event::Catch { .. } => lengths.push((state.tick - started) as f32 / 60.0),
                _ => near_misses += 1,
            }
        }
        let Some(at) = escapist(chase).as_ref().map(place) else { return };
        chased += 1;
        at_border += u32::from(at.min(Vec2::from(state.world) - at).min_element() < 120.0);
        let pack = || state.runners.iter().filter(|runner| runner.role == Role::Runner);
        for me in pack().filter(|_| state.tick % 20 == 0) {
            let distance = |other: &Runner| place(other).distance(place(me));
            let others = pack().filter(|other| !std::ptr::eq(*other, me));
            let nearest = others.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            rooms.extend(nearest.map(|other| distance(other) / (me.radius + other.radius)));
        }
    });
    Figures {
        share_at_border: at_border as f32 / chased as f32,
        room: median(rooms),
        near_misses_a_chase: near_misses as f32 / lengths.len() as f32,
        chase_seconds: median(lengths),
    }
}

fn hold(counts: &[u32], seeds: std::ops::Range<u64>, minutes: u64) {
    let mut failed = false;
    for (runners, seed) in counts.iter().flat_map(|&it| seeds.clone().map(move |seed| (it, seed))) {
        let found = figures(runners, seed, minutes);
        println!("{runners} runners, seed {seed}: {found:.2?}");
        failed |= found.share_at_border >= 0.2 || found.room < 3.0;
        failed |= !(5.0..=20.0).contains(&found.chase_seconds) || found.near_misses_a_chase < 0.3;
    }
    assert!(!failed);
}

#[test]
fn chases_last_in_open_water_with_room_in_the_pack_and_near_misses() {
    hold(&[2, 12, 25, 40], 0..2, 4);
}

#[test]
#[ignore = "a survey of many seeds, to read with --nocapture"]
fn so_they_do_on_many_seeds() {
    hold(&[2, 3, 6, 12, 25, 40], 100..108, 15);
}

#[test]
fn a_turn_takes_time_to_start_and_to_stop() {
    let mut before = vec![(Vec2::ZERO, 0.0); 12];
    let (mut jerks, mut turns) = (0, Vec::new());
    watch(&mut modern(12, 1), 3 * MINUTE, |chase| {
        for (runner, (velocity, last_turn)) in chase.state().runners.iter().zip(&mut before) {
            let turn = angle(*velocity, runner.velocity.into());
            jerks += u32::from((turn - *last_turn).abs() > 0.02);
            turns.push(turn.abs());
            (*velocity, *last_turn) = (runner.velocity.into(), turn);
        }
    });
    // The few are where a fish rubs along the bank.
    assert!(jerks < turns.len() as u32 / 1000, "{jerks} of {}", turns.len());
    assert!(median(turns) > 0.005);
}

#[test]
fn some_cut_the_escapist_off_while_others_follow_it() {
    // By how much each heads in front of the escapist, from too far away to lunge.
    let mut leads = vec![Vec::new(); 6];
    watch(&mut modern(6, 2), 5 * MINUTE, |chase| {
        let Some(quarry) = escapist(chase) else { return };
        for (runner, leads) in chase.state().runners.iter().zip(&mut leads) {
            let towards = place(&quarry) - place(runner);
            let side = towards.perp_dot(quarry.velocity.into()).signum();
            if towards.length() > 170.0 {
                leads.push(side * angle(towards, runner.velocity.into()));
            }
        }
    });
    let leads: Vec<f32> = leads.into_iter().map(median).collect();
    assert_eq!(leads.iter().filter(|&&lead| lead > 0.15).count(), 2, "{leads:?}");
    assert_eq!(leads.iter().filter(|&&lead| lead < 0.05).count(), 4, "{leads:?}");
}

#[test]
fn the_pack_scatters_after_a_catch() {
    let (mut last, mut gains) = (None, Vec::new());
    watch(&mut modern(12, 3), 3 * MINUTE, |chase| {
        let state = chase.state();
        let spread =
            |from| median(state.runners.iter().map(|it| place(it).distance(from)).collect());
        if let [.., Event::Catch { escapist, .. }] = *chase.events() {
            let at = place(&state.runners[escapist]);
            last = Some((state.tick, at, spread(at)));
        } else if let Some((_, at, before)) = last.take_if(|it| it.0 + 90 == state.tick) {
            gains.push(spread(at) - before);
        }
    });
    assert!(gains.len() > 5 && gains.iter().all(|&gain| gain > 40.0), "{gains:?}");
}

#[test]
fn size_keeps_the_score() {
    let mut chase = modern(8, 4);
    let (start, mut expected) = (chase.state().start_radius, [1.0_f32; 8]);
    watch(&mut chase, 10 * MINUTE, |chase| {
        for event in chase.events() {
            if let Event::Catch { catcher, escapist, .. } = *event {
                expected[catcher] = (expected[catcher] + 0.14).min(1.8);
                expected[escapist] = (expected[escapist] - 0.14).max(0.6);
            }
        }
    });
    for (runner, size) in chase.state().runners.iter().zip(expected) {
        assert!((runner.radius / start - size).abs() < 1e-3);
    }
    assert!(expected.iter().any(|&size| size > 1.25) && expected.iter().any(|&size| size < 0.9));
}

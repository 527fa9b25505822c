//! Starts, chases and variations.

use std::collections::BTreeSet;

use chase_boids::{Chase, Config, Event, Input, Mood, Role, Runner};
use serde_json::json;

use crate::{MINUTE, config, game, watch};

fn speed(runner: &Runner) -> f32 {
    let [vx, vy] = runner.velocity;
    (vx * vx + vy * vy).sqrt()
}

fn escapists(chase: &Chase) -> usize {
    chase.state().runners.iter().filter(|runner| runner.role == Role::Escapist).count()
}

#[test]
fn a_start_or_refresh_makes_2_to_40_runners_at_rest_with_one_radius() {
    let (mut counts, mut radii) = (BTreeSet::new(), BTreeSet::new());
    let (mut chase, mut refresh) = (game("", 0), Input::default());
    refresh.refresh = true;
    for _ in 0..400 {
        let runners = chase.state().runners;
        assert!(runners.iter().all(|r| speed(r) == 0.0 && r.radius == runners[0].radius));
        assert_eq!(escapists(&chase), 0);
        counts.insert(runners.len());
        radii.insert(runners[0].radius.to_bits());
        watch(&mut chase, 150, |_| ());
        chase.step(&refresh);
        assert!(matches!(chase.events(), [Event::Refresh]));
    }
    assert_eq!(counts, (2..=40).collect());
    assert!(radii.len() > 390);
}

#[test]
fn the_world_has_the_given_shape_and_a_crowd_gets_a_bigger_one() {
    let mut config = config("runners=40");
    for aspect in [16.0 / 9.0, 1.0, 0.25] {
        config.aspect = aspect;
        let [width, height] = Chase::new(&config, 0).unwrap().state().world;
        assert!((width / height - aspect).abs() < 1e-4 && (width * height - 921_600.0).abs() < 1.0);
    }
    assert!(game("runners=4000", 0).state().world[0] > 5.0 * 1280.0);
}

#[test]
fn a_bad_config_is_refused_and_a_bad_resize_ignored() {
    let refused = |change: &dyn Fn(&mut Config)| {
        let mut config = Config::default();
        change(&mut config);
        Chase::new(&config, 0).unwrap_err().key
    };
    assert_eq!(refused(&|config| config.runners = Some(1)), "runners");
    assert_eq!(refused(&|config| config.runners = Some(u32::MAX)), "runners");
    assert_eq!(refused(&|config| config.escapists = Some(0)), "escapists");
    assert_eq!(refused(&|config| config.max_speed = Some(f32::NAN)), "max_speed");
    let (mut chase, mut input) = (game("", 0), Input::default());
    for aspect in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(refused(&|config| config.aspect = aspect), "aspect");
        input.aspect = Some(aspect);
        chase.step(&input);
        assert_eq!(chase.state().world, [1280.0, 720.0]);
    }
}

#[test]
fn a_catch_grows_the_catcher_shrinks_the_escapist_and_brings_a_rest() {
    let mut chase = game("runners=20", 3);
    let (mut before, mut last_catch, mut catches) = (chase.state().runners.to_vec(), 0, 0);
    watch(&mut chase, 2 * MINUTE, |chase| {
        let (tick, now) = (chase.state().tick, chase.state().runners);
        match *chase.events() {
            [Event::Catch { catcher, escapist, .. }] => {
                assert!(now[catcher].radius > before[catcher].radius + 0.5);
                assert!(now[escapist].radius < before[escapist].radius);
                assert_eq!(escapists(chase), 0);
                (last_catch, catches) = (tick, catches + 1);
            }
            [Event::Chosen { .. }] => assert!((119..=300).contains(&(tick - last_catch))),
            _ => {}
        }
        let mood = if escapists(chase) == 0 { Mood::Wander } else { Mood::Chase };
        assert!(now.iter().all(|runner| runner.role == Role::Escapist || runner.mood == mood));
        before = now.to_vec();
    });
    assert!(catches >= 6);
}

#[test]
fn radii_drift_back_between_catches() {
    let mut chase = game("runners=2", 1);
    let start = chase.state().runners[0].radius;
    let (mut before, mut drifts) = (0.0, 0);
    watch(&mut chase, MINUTE, |chase| {
        let excess = (chase.state().runners[0].radius - start).abs();
        if chase.events().is_empty() && before > 0.1 {
            assert!(excess < before && excess > 0.999 * before);
            drifts += 1;
        }
        before = excess;
    });
    assert!(drifts > 100);
}

#[test]
fn an_escapist_tires() {
    let (mut chosen_at, mut longest) = (0, 0);
    watch(&mut game("runners=2 moods=on", 5), 10 * MINUTE, |chase| {
        let state = chase.state();
        if matches!(chase.events(), [Event::Chosen { .. }]) {
            chosen_at = state.tick;
        }
        if let Some(escapist) = state.runners.iter().find(|r| r.role == Role::Escapist) {
            let age = state.tick - chosen_at;
            let left = 1.0 - 0.7 * (age as f32 / (18.0 * 60.0)).min(1.0);
            assert!(speed(escapist) <= 5.0 * left + 1e-4);
            longest = longest.max(age);
        }
    });
    assert!(longest > 10 * 60);
}

#[test]
fn in_tag_the_catcher_becomes_the_escapist() {
    let mut tags = 0;
    watch(&mut game("runners=8 tag=on", 2), MINUTE, |chase| {
        if let [Event::Catch { catcher, .. }, ref rest @ ..] = *chase.events() {
            assert!(matches!(*rest, [Event::Chosen { runner, .. }] if runner == catcher));
            assert_eq!(
                (chase.state().runners[catcher].role, escapists(chase)),
                (Role::Escapist, 1)
            );
            tags += 1;
        }
    });
    assert!(tags >= 3);
}

#[test]
fn moods_go_from_avoid_through_wander_to_chase_each_on_its_own_clock() {
    let (mut since, mut all_three_at_once) = ([(Mood::Wander, 0); 20], false);
    watch(&mut game("runners=20 moods=on", 4), 2 * MINUTE, |chase| {
        let state = chase.state();
        let pack = || state.runners.iter().enumerate().filter(|(_, r)| r.role == Role::Runner);
        for (index, runner) in pack() {
            let (mood, start) = since[index];
            match (chase.events(), mood, runner.mood) {
                ([Event::Chosen { .. }], _, new) => assert_eq!(new, Mood::Avoid),
                ([Event::Catch { .. }], _, new) => assert_eq!(new, Mood::Wander),
                (_, old, new) if old == new => continue,
                (_, Mood::Avoid, Mood::Wander) => {
                    assert!((120..=300).contains(&(state.tick - start)))
                }
                (_, Mood::Wander, Mood::Chase) => {
                    assert!((90..=360).contains(&(state.tick - start)))
                }
                other => panic!("{other:?}"),
            }
            since[index] = (runner.mood, state.tick);
        }
        let moods = [Mood::Avoid, Mood::Wander, Mood::Chase];
        all_three_at_once |= moods.iter().all(|&mood| pack().any(|(_, r)| r.mood == mood));
    });
    assert!(all_three_at_once);
}

#[test]
fn presets_fill_in_what_other_settings_leave_open() {
    let most = |settings| {
        let (mut most_escapists, mut fastest) = (0, 0.0_f32);
        watch(&mut game(settings, 1), MINUTE, |chase| {
            most_escapists = most_escapists.max(escapists(chase));
            fastest = chase.state().runners.iter().map(speed).fold(fastest, f32::max);
        });
        (most_escapists, fastest.round())
    };
    assert_eq!(most(""), (1, 5.0));
    assert_eq!(most("preset=deluxe"), (3, 7.0));
    assert_eq!(most("escapists=2 max_speed=40 preset=deluxe"), (2, 40.0));
    assert_eq!(most("runners=3 escapists=16"), (2, 5.0));
    assert_eq!(game("preset=swarm", 0).state().runners.len(), 20_000);
    assert_eq!(game("preset=swarm runners=300", 0).state().runners.len(), 300);
}

#[test]
fn a_crowd_moves_as_a_flock() {
    let mut chase = game("preset=swarm runners=2000", 6);
    watch(&mut chase, 900, |_| ());
    // In each of 16 x 9 patches, velocities at random would mostly cancel out.
    let (state, mut patches) = (chase.state(), [[0.0_f32; 2]; 16 * 9]);
    for runner in state.runners {
        let ([x, y], [vx, vy]) = (runner.position, runner.velocity);
        let (column, row) = (x / state.world[0] * 16.0, y / state.world[1] * 9.0);
        let patch = &mut patches[row as usize * 16 + column as usize];
        *patch = [patch[0] + vx, patch[1] + vy];
    }
    let together: f32 = patches.iter().map(|[x, y]| (x * x + y * y).sqrt()).sum();
    assert!(together > 0.75 * state.runners.iter().map(speed).sum::<f32>());
}

#[test]
fn state_and_events_serialize_under_their_fixed_names() {
    let mut chase = game("runners=2", 0);
    let Runner { position: [x, y], radius, .. } = chase.state().runners[0];
    let state = serde_json::to_value(chase.state()).unwrap();
    assert_eq!((&state["tick"], &state["world"]), (&json!(0), &json!([1280.0, 720.0])));
    assert_eq!(
        state["runners"][0],
        json!({"x": x, "y": y, "vx": 0.0, "vy": 0.0, "radius": radius, "role": "runner", "mood": "wander"})
    );
    let mut events = Vec::new();
    watch(&mut chase, MINUTE, |chase| events.extend(chase.events().iter().map(|e| json!(e))));
    let runner = events[0]["runner"].as_u64().unwrap();
    assert_eq!(events[0], json!({"kind": "chosen", "runner": runner}));
    assert_eq!(events[1], json!({"kind": "catch", "catcher": 1 - runner, "escapist": runner}));
}

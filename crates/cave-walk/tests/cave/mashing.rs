//! What must hold whatever keys are mashed, in generated caves and in models.

use cave_walk::{Cave, Config, Event, Input, Mesh, Pilot, State, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_kit::Rng;

use crate::geometry::{Soup, above, distance};
use crate::support::{corridor, dog_leg, keys, pillared_hall, pipe, quiet, quiet_modern};

/// Some keys, and how long they are held.
fn chord(rng: &mut Rng) -> (Input, u32) {
    let odds = [('w', 0.7), ('s', 0.15), ('a', 0.25), ('d', 0.25), ('^', 0.5)];
    let stunts = [('_', 0.35), ('e', 0.2), ('f', 0.08), ('b', 0.1), ('z', 0.1), ('c', 0.1)];
    let held = odds.into_iter().chain(stunts).filter(|&(_, odds)| rng.chance(odds));
    let mut input = keys(&held.map(|(key, _)| key).collect::<String>());
    let views = [View::Back, View::Front, View::Left, View::Right, View::Top, View::Eye];
    input.fix_view = views.get(rng.below(40) as usize).copied();
    input.free_view = rng.chance(0.3);
    if rng.chance(0.15) {
        input.look = [rng.between(-0.1, 0.1), rng.between(-0.03, 0.03)];
    }
    (input, 1 + rng.below(70))
}

fn check_hero(rock: &Soup, before: &State, now: &State) {
    let (from, feet) = (before.hero.position, now.hero.position);
    assert_eq!(rock.crossing(above(feet, 0.01), above(feet, 1.79)), None, "in rock at {feet:?}");
    assert_eq!(rock.crossing(above(from, 1.0), above(feet, 1.0)), None, "through rock to {feet:?}");
    assert!(rock.crossing(above(feet, 0.01), above(feet, -4.0)).is_some(), "outside at {feet:?}");
    if now.hero.grounded {
        let floor = rock.crossing(above(feet, 0.01), above(feet, -0.01));
        assert!(floor.is_some(), "floating at {feet:?}");
    }
    let moved = from[0] != feet[0] || from[2] != feet[2];
    assert_eq!(now.hero.walking, moved && now.hero.grounded);
    assert_eq!(now.hero.walking, now.hero.stride != before.hero.stride);
}

fn check_camera(rock: &Soup, before: &State, now: &State) {
    let (from, to) = (before.camera.position, now.camera.position);
    assert!(distance(from, to) <= 0.5, "the camera jumped from {from:?} to {to:?}");
    assert_eq!(rock.crossing(to, above(now.hero.position, 1.5)), None, "hidden from {to:?}");
}

fn check_lamps(state: &State) {
    for lamp in state.lamps.iter() {
        let apart = (f64::from(lamp.at) - f64::from(state.progress)).abs();
        assert_eq!(lamp.on, apart <= f64::from(state.lamp_range), "{lamp:?}");
    }
}

/// Lets the autopilot lead the hero in for `lead_in` ticks, and then plays some chords.
fn mash(mut config: Config, seed: u64, lead_in: u32, chords: usize) {
    (config.pilot, config.lamps, config.monsters) = (Pilot::Auto, Some(1500), 1);
    let mut cave = Cave::new(&config, seed).unwrap();
    let all_rock = Soup::of(cave.state().tunnel.mesh());
    let (mut rock, mut airborne) = (all_rock.near(cave.state().hero.position, 8.0), 0);
    let mut rng = Rng::new(seed, 9);
    let chords = std::iter::repeat_with(|| chord(&mut rng)).take(chords);
    let chords = [(Input::default(), lead_in)].into_iter().chain(chords);
    for input in chords.flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks as usize)) {
        let before = cave.clone();
        cave.step(&input);
        if cave.events().contains(&Event::NewGame) {
            return;
        }
        let (before, now) = (before.state(), cave.state());
        if now.tick % 20 == 0 {
            rock = all_rock.near(now.hero.position, 6.5);
        }
        check_hero(&rock, &before, &now);
        check_camera(&rock, &before, &now);
        check_lamps(&now);
        airborne = if now.hero.grounded { 0 } else { airborne + 1 };
        assert!(airborne < 120, "still in the air at {:?}", now.hero.position);
    }
}

fn model(pick: u8) -> Mesh {
    match pick {
        0 => corridor(1.1, 2.1, 40.0),
        1 => dog_leg(),
        2 => pipe(),
        _ => pillared_hall(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_generated_cave_holds(seed: u64, lead_in in 0..1500_u32) {
        mash(quiet(None), seed, lead_in, 40);
    }

    #[test]
    fn the_modern_rules_hold(seed: u64, pick in 0..10_u8, lead_in in 0..2000_u32) {
        mash(quiet_modern((pick < 4).then(|| model(pick))), seed, lead_in / if pick < 4 { 4 } else { 1 }, 60);
    }

    #[test]
    fn a_model_holds(seed: u64, pick in 0..5_u8, lead_in in 0..600_u32) {
        mash(quiet(Some(model(pick))), seed, lead_in, 150);
    }
}

#[test]
#[ignore = "mashes keys for three hours of play"]
fn many_more_caves_and_models_hold() {
    for seed in 0..50 {
        mash(quiet(None), seed, seed as u32 * 30, 120);
        mash(quiet_modern(None), seed, seed as u32 * 80, 120);
        mash(quiet(Some(model(seed as u8 % 5))), seed, seed as u32 * 12, 200);
    }
}

//! What must hold whatever keys are mashed, in generated caves and in models.

use cave_walk::{Cave, Config, Event, Input, Mesh, Pilot, State, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::geometry::{Soup, above, distance};
use crate::support::{corridor, dog_leg, keys, pillared_hall, pipe, quiet};

/// Some keys, and how long they are held.
fn chord() -> impl Strategy<Value = (Input, u32)> {
    let letters = "w{0,2}[wsad^]{0,3}(|||_|_|[_efb]{1,2})";
    let views = [View::Back, View::Front, View::Left, View::Right, View::Top, View::Eye];
    (letters, 0..40_usize, -0.1..0.1_f32, 1..70_u32).prop_map(move |(held, pick, look, ticks)| {
        let mut input = keys(&held);
        input.fix_view = views.get(pick).copied();
        input.free_view = pick > 28;
        input.look = if pick % 7 == 0 { [look, look / 3.0] } else { [0.0; 2] };
        (input, ticks)
    })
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

/// Lets the autopilot lead the hero in for `lead_in` ticks, and then plays the chords.
fn mash(mut config: Config, seed: u64, lead_in: u32, chords: &[(Input, u32)]) {
    (config.pilot, config.lamps, config.monsters) = (Pilot::Auto, Some(1500), 1);
    let mut cave = Cave::new(&config, seed).unwrap();
    let all_rock = Soup::of(cave.state().tunnel.mesh());
    let (mut rock, mut airborne) = (all_rock.near(cave.state().hero.position, 8.0), 0);
    let chords = [(Input::default(), lead_in)].into_iter().chain(chords.iter().copied());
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

fn model() -> impl Strategy<Value = Mesh> {
    (0..5_u8).prop_map(|pick| match pick {
        0 => corridor(1.1, 2.1, 40.0),
        1 => dog_leg(),
        2 => pipe(),
        _ => pillared_hall(),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(20, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_generated_cave_holds(seed: u64, lead_in in 0..1500_u32, chords in prop::collection::vec(chord(), 50)) {
        mash(quiet(None), seed, lead_in, &chords);
    }

    #[test]
    fn a_model_holds(model in model(), lead_in in 0..600_u32, chords in prop::collection::vec(chord(), 150)) {
        mash(quiet(Some(model)), 0, lead_in, &chords);
    }
}

//! The original edition, beside a slow model of its author's viewpoints and lights.

use std::f32::consts::{FRAC_PI_2, PI};

use cave_walk::{Action, Cave, Config, Event, Hero, Input, State, View};
use sim_kit::Rng;
use sim_kit::math::sin_cos;

use crate::geometry::{Soup, above, distance};
use crate::support::{hold, keys, pillared_hall};

/// In order of preference: how far each is round to his left, how steeply raised, and how far off.
const VIEWPOINTS: [(View, f32, f32, f32); 6] = [
    (View::Back, PI, 0.2, 3.3),
    (View::Front, 0.0, 0.08, 3.0),
    (View::Left, FRAC_PI_2, 0.1, 2.6),
    (View::Right, -FRAC_PI_2, 0.1, 2.6),
    (View::Top, PI, 1.3, 2.4),
    (View::Eye, 0.0, 0.0, 0.0),
];
/// A viewpoint is blocked by rock this near to its line of sight. Closer calls are not judged.
const ROOM: f64 = 0.25;
const DOUBT: f64 = 0.02;

fn original(length: u32, seed: u64) -> Cave {
    let mut config = Config::original();
    config.length = length;
    Cave::new(&config, seed).unwrap()
}

fn place(hero: &Hero, (_, round, raised, far): (View, f32, f32, f32)) -> [f32; 3] {
    let ([x, y, z], (sin, cos), (up, level)) =
        (above(hero.position, 1.5), sin_cos(hero.heading + round), sin_cos(raised));
    [x + far * level * sin, y + far * up, z + far * level * cos]
}

fn check_viewpoint(state: &State<'_>, rock: &Soup) {
    let head = above(state.hero.position, 1.5);
    let rock = rock.near(head, 3.7);
    for viewpoint in VIEWPOINTS {
        let clearance = rock.clearance(head, place(&state.hero, viewpoint));
        if viewpoint.0 == state.camera.view {
            assert!(
                viewpoint.0 == View::Eye || clearance > ROOM - DOUBT,
                "blocked at {}",
                state.tick
            );
            return;
        }
        assert!(clearance < ROOM + DOUBT, "{:?} is clear at tick {}", viewpoint.0, state.tick);
    }
}

#[test]
fn the_camera_is_always_exactly_at_the_first_viewpoint_that_is_clear() {
    let mut in_hall = Config::original();
    in_hall.model = Some(pillared_hall());
    let (mut seen, mut rng) = ([false; 6], Rng::new(1, 0));
    for mut cave in [original(200, 1), original(200, 2), Cave::new(&in_hall, 1).unwrap()] {
        let (rock, mut held) = (Soup::of(cave.state().tunnel.mesh()), "");
        while cave.state().game == 0 && cave.state().tick < 9000 {
            let state = cave.state();
            let viewpoint = VIEWPOINTS.into_iter().find(|it| it.0 == state.camera.view).unwrap();
            assert!(distance(state.camera.position, place(&state.hero, viewpoint)) < 1e-3);
            seen[viewpoint.0 as usize] = true;
            // The seal at the start blocks a view too, but is not in the mesh.
            if state.progress > 4.0
                && state.tick.is_multiple_of(if viewpoint.0 == View::Back { 97 } else { 13 })
            {
                check_viewpoint(&state, &rock);
            }
            assert!(
                state
                    .lamps
                    .iter()
                    .all(|lamp| lamp.on == ((lamp.at - state.progress).abs() <= 18.0))
            );
            // The autopilot takes him in, and then he blunders about.
            if state.tick > 900 && rng.chance(0.03) {
                held = ["w", "w^", "wa", "wd", "a", "d", "s", "w_"][rng.below(8) as usize];
            }
            cave.step(&keys(held));
        }
    }
    assert!(seen[..5].iter().all(|&it| it), "{seen:?}");
}

#[test]
fn the_autopilot_gets_out_and_meets_nobody() {
    let (mut cuts, mut brief, mut ticks) = (0, 0, 0);
    for seed in 0..12 {
        let (mut cave, mut view, mut since) = (original(360, seed), View::Back, 0);
        while cave.events().is_empty() {
            cave.step(&Input::default());
            let state = cave.state();
            assert!(state.gems.is_empty() && state.monsters.is_empty() && !state.alice.present);
            if std::mem::replace(&mut view, state.camera.view) != view {
                (cuts, brief, since) =
                    (cuts + 1, brief + u32::from(state.tick - since < 10), state.tick);
            }
        }
        assert!(matches!(cave.events(), [Event::Escaped { with_alice: false, .. }]), "seed {seed}");
        ticks += cave.state().tick;
    }
    println!("{cuts} cuts, {brief} of them brief, in {} s", ticks / 60);
    assert!(u64::from(brief) < 3 * ticks / 3600, "the picture flickers");
}

#[test]
fn holding_the_way_forward_meets_no_log() {
    for seed in 0..6 {
        let cave = original(360, seed);
        let tunnel = cave.state().tunnel;
        for step in 0..700 {
            let [from, to] =
                [step, step + 1].map(|step| above(tunnel.middle(0.5 * step as f32), 0.3));
            assert_eq!(tunnel.ray(from, to), None, "seed {seed}, {step}");
        }
    }
}

#[test]
fn what_was_only_planned_does_nothing_and_the_rest_works() {
    let (mut pressed, mut left_alone) = (original(60, 4), original(60, 4));
    let mut planned = keys("fb");
    (planned.look, planned.fix_view) = ([0.1, 0.1], Some(View::Top));
    for _ in 0..600 {
        pressed.step(&planned);
        left_alone.step(&Input::default());
    }
    assert_eq!(pressed.state_hash(), left_alone.state_hash());
    for (held, action) in [("e", Action::Grab), ("w^", Action::Run), ("_", Action::Jump)] {
        hold(&mut pressed, held, 30);
        assert_eq!(pressed.state().hero.action, action);
    }
}

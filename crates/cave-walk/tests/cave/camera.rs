//! The choice of viewpoint.

use cave_walk::{Cave, Input, Mesh, View};
use sim_kit::{Rng, math};

use crate::geometry::{Soup, above, distance};
use crate::support::{corridor, hold, keys, pillared_hall, quiet};

/// Each viewpoint as documented: how far round to the left from ahead, how high, and how far.
const VIEWPOINTS: [(View, f32, f32, f32); 6] = [
    (View::Back, std::f32::consts::PI, 0.2, 3.3),
    (View::Front, 0.0, 0.08, 3.0),
    (View::Left, std::f32::consts::FRAC_PI_2, 0.1, 2.6),
    (View::Right, -std::f32::consts::FRAC_PI_2, 0.1, 2.6),
    (View::Top, std::f32::consts::PI, 1.3, 2.4),
    (View::Eye, 0.0, 0.0, 0.0),
];

fn place_of(view: View, cave: &Cave) -> [f32; 3] {
    let (hero, (_, turn, pitch, far)) = (cave.state().hero, VIEWPOINTS[view as usize]);
    let ([x, y, z], level) = (above(hero.position, 1.5), far * math::cos(pitch));
    let (sin, cos) = math::sin_cos(hero.heading + turn);
    [x + level * sin, y + far * math::sin(pitch), z + level * cos]
}

/// The viewpoint after these moves and a rest.
fn view_after(model: Mesh, moves: &[(&str, u32)]) -> View {
    let mut cave = Cave::new(&quiet(Some(model)), 0).unwrap();
    for &(held, ticks) in moves.iter().chain(&[("", 300)]) {
        hold(&mut cave, held, ticks);
    }
    let camera = cave.state().camera;
    assert!(distance(camera.position, place_of(camera.view, &cave)) < 0.01, "{camera:?}");
    camera.view
}

#[test]
fn each_viewpoint_is_taken_when_the_better_ones_are_hidden() {
    const QUARTER_TURN: u32 = 43;
    let narrow = || corridor(2.0, 3.0, 40.0);
    assert_eq!(view_after(narrow(), &[("w", 200)]), View::Back);
    assert_eq!(view_after(narrow(), &[]), View::Front, "the seal is behind him");
    assert_eq!(view_after(narrow(), &[("w", 200), ("a", QUARTER_TURN)]), View::Left);
    assert_eq!(view_after(narrow(), &[("a", QUARTER_TURN)]), View::Right);
    assert_eq!(view_after(corridor(2.4, 5.0, 40.0), &[("w", 200), ("a", 21)]), View::Top);
    assert_eq!(view_after(narrow(), &[("w", 200), ("a", 21)]), View::Eye);
}

#[test]
fn at_rest_the_camera_is_at_the_best_clear_viewpoint() {
    for config in [quiet(None), quiet(Some(pillared_hall()))] {
        let mut cave = Cave::new(&config, 4).unwrap();
        let (all_rock, mut rng) = (Soup::of(cave.state().tunnel.mesh()), Rng::new(2, 0));
        hold(&mut cave, "w", 240);
        for _ in 0..25 {
            hold(&mut cave, if rng.chance(0.5) { "wa" } else { "wd" }, rng.below(40));
            hold(&mut cave, "w", rng.below(40));
            hold(&mut cave, "", 260);
            let state = cave.state();
            let (anchor, view) = (above(state.hero.position, 1.5), state.camera.view);
            assert!(distance(state.camera.position, place_of(view, &cave)) < 0.02);
            if state.progress < 3.0 {
                continue; // The seal is not in the mesh.
            }
            // A better viewpoint may be passed over only if rock comes near its line of sight.
            for (better, ..) in &VIEWPOINTS[..view as usize] {
                let place = place_of(*better, &cave);
                let rock = all_rock.near(anchor, 4.0);
                let grazed = (0..400).any(|_| {
                    let share = rng.between(0.0, 1.05).min(1.0);
                    let from = [0, 1, 2].map(|axis| math::lerp(anchor[axis], place[axis], share));
                    rock.crossing(from, from.map(|x| x + rng.between(-0.4, 0.4))).is_some()
                });
                assert!(grazed, "{better:?} is clear, but the camera is at {view:?}");
            }
        }
    }
}

#[test]
fn a_better_viewpoint_must_stay_clear_for_a_moment() {
    let mut cave = Cave::new(&quiet(Some(corridor(4.0, 4.0, 40.0))), 0).unwrap();
    // The back viewpoint is 3.23 m behind, and needs 0.25 m of room from the seal at 0.
    while cave.state().hero.position[2] < 3.49 {
        cave.step(&keys("w"));
    }
    hold(&mut cave, "w", 40);
    assert_eq!(cave.state().camera.view, View::Front);
    hold(&mut cave, "w", 8);
    assert_eq!(cave.state().camera.view, View::Back);
}

#[test]
fn a_fixed_viewpoint_is_kept_until_it_is_freed_and_looking_does_not_turn_the_hero() {
    let mut cave = Cave::new(&quiet(Some(corridor(8.0, 6.0, 40.0))), 0).unwrap();
    hold(&mut cave, "w", 200);
    let mut press = |change: fn(&mut Input), wait| {
        let mut input = Input::default();
        change(&mut input);
        cave.step(&input);
        hold(&mut cave, "", wait);
        (cave.state().camera, cave.state().hero.heading)
    };
    let (camera, heading) = press(|input| input.fix_view = Some(View::Top), 200);
    assert_eq!(camera.view, View::Top);
    assert_eq!(press(|input| input.free_view = true, 200).0.view, View::Back);
    let looking = press(|input| input.look = [1.0, f32::NAN], 55);
    assert!((math::atan2(looking.0.gaze[0], looking.0.gaze[2]) - heading - 1.0).abs() < 0.05);
    assert_eq!(looking.1, heading);
}

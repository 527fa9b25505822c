//! Caves and keys for the tests.

use cave_walk::{Cave, Config, Event, Input, Mesh, Pilot};

/// The keys named by these letters: `wsad` move, `^` is fast, `e` grabs, `_` jumps, `f` kicks,
/// `b` flips, and `z` and `c` step aside.
pub(crate) fn keys(held: &str) -> Input {
    let mut input = Input::default();
    [input.forward, input.back, input.left, input.right, input.fast] =
        ['w', 's', 'a', 'd', '^'].map(|key| held.contains(key));
    [input.grab, input.jump, input.kick, input.flip] =
        ['e', '_', 'f', 'b'].map(|key| held.contains(key));
    [input.step_left, input.step_right] = ['z', 'c'].map(|key| held.contains(key));
    input
}

/// Holds keys for some ticks, and returns all that happened.
pub(crate) fn hold(cave: &mut Cave, held: &str, ticks: u32) -> Vec<Event> {
    let step = |_| {
        cave.step(&keys(held));
        cave.events().to_vec()
    };
    (0..ticks).flat_map(step).collect()
}

/// A config with no autopilot and no monsters.
pub(crate) fn quiet(model: Option<Mesh>) -> Config {
    let mut config = Config::default();
    (config.pilot, config.monsters, config.length) = (Pilot::Manual, 0, 70);
    config.model = model;
    config
}

/// Adds a quad, with one of its triangles wound each way.
pub(crate) fn add_quad(mesh: &mut Mesh, corners: [[f32; 3]; 4]) {
    let first = mesh.positions.len() as u32;
    mesh.positions.extend(corners);
    mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 3, first + 2]]);
}

/// Adds an open-ended tube through these rectangles, each given as two opposite corners.
pub(crate) fn add_tube(mesh: &mut Mesh, frames: &[[[f32; 3]; 2]]) {
    let corners = |[a, b]: [[f32; 3]; 2]| [a, [a[0], b[1], a[2]], b, [b[0], a[1], b[2]]];
    for pair in frames.windows(2) {
        let (near, far) = (corners(pair[0]), corners(pair[1]));
        for side in 0..4 {
            add_quad(mesh, [near[side], near[(side + 1) % 4], far[(side + 1) % 4], far[side]]);
        }
    }
}

pub(crate) fn add_block(mesh: &mut Mesh, low: [f32; 3], high: [f32; 3]) {
    add_tube(mesh, &[[low, [high[0], high[1], low[2]]], [[low[0], low[1], high[2]], high]]);
    for z in [low[2], high[2]] {
        let corner = |x: [f32; 3], y: [f32; 3]| [x[0], y[1], z];
        add_quad(
            mesh,
            [corner(low, low), corner(low, high), corner(high, high), corner(high, low)],
        );
    }
}

/// A straight tunnel along z from 0, with its floor at y = 0.
pub(crate) fn corridor(width: f32, height: f32, length: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let frame = |z| [[-width / 2.0, 0.0, z], [width / 2.0, height, z]];
    add_tube(&mut mesh, &[frame(0.0), frame(length)]);
    mesh
}

/// A hall full of thin pillars, with a kerb and a low beam.
pub(crate) fn pillared_hall() -> Mesh {
    let mut mesh = corridor(7.0, 4.5, 45.0);
    for index in 0..24_u8 {
        let (x, z) = (f32::from(index * 7 % 11) * 0.55 - 3.0, 3.0 + f32::from(index) * 1.4);
        add_block(&mut mesh, [x, 0.0, z], [x + 0.15 + f32::from(index % 3) * 0.2, 4.5, z + 0.2]);
    }
    add_block(&mut mesh, [-3.5, 0.0, 9.4], [3.5, 0.55, 9.8]);
    add_block(&mut mesh, [-3.5, 2.0, 6.3], [3.5, 2.3, 6.6]);
    mesh
}

/// A tunnel along x that turns two right angles, climbs, and squeezes.
pub(crate) fn dog_leg() -> Mesh {
    let mut mesh = Mesh::default();
    let frames = [
        [[-10.0, 5.0, 0.0], [-10.0, 8.0, 3.0]],
        [[3.0, 5.0, 0.0], [0.0, 8.0, 3.0]],
        [[3.0, 5.0, 9.0], [0.0, 8.0, 12.0]],
        [[8.0, 5.0, 9.0], [8.0, 8.0, 12.0]],
        [[16.0, 7.5, 9.9], [16.0, 9.6, 11.1]],
        [[20.0, 7.5, 9.9], [20.0, 9.6, 11.1]],
        [[30.0, 6.0, 8.0], [30.0, 11.0, 13.0]],
    ];
    add_tube(&mut mesh, &frames);
    mesh
}

/// A round pipe along z, which has no flat floor at all.
pub(crate) fn pipe() -> Mesh {
    let mut mesh = Mesh::default();
    let point = |side: u8, z| {
        let (sin, cos) =
            sim_kit::math::sin_cos(f32::from(side % 14) * std::f32::consts::TAU / 14.0);
        [2.0 * sin, 2.0 * cos, z]
    };
    for side in 0..14 {
        let next = side + 1;
        add_quad(
            &mut mesh,
            [(side, 0.0), (next, 0.0), (next, 40.0), (side, 40.0)].map(|(s, z)| point(s, z)),
        );
    }
    mesh
}

/// The same with the modern camera, controls and caves.
pub(crate) fn quiet_modern(model: Option<Mesh>) -> Config {
    let mut config = Config::modern();
    (config.pilot, config.monsters, config.length) = (Pilot::Manual, 0, 140);
    config.model = model;
    config
}

/// Holds keys until the game ends, showing `watch` each tick. Returns the seconds of an escape.
pub(crate) fn play_out(cave: &mut Cave, held: &str, mut watch: impl FnMut(&Cave)) -> Option<u32> {
    for _ in 0..10 * 3600 {
        cave.step(&keys(held));
        watch(cave);
        match cave.events().last() {
            Some(&Event::Escaped { seconds, .. }) => return Some(seconds),
            Some(Event::Died | Event::NewGame) => break,
            _ => {}
        }
    }
    None
}

//! What decorates the edges of a generated cave and stops nobody: crystals, toadstools and stones.

use cave_walk::{State, Tunnel};
use glam::Vec3;
use raster::colour::{from_tone, hex};
use raster::three_d::{Finish, Mesh, Textures};
use sim_kit::Rng;

use super::palette::Palette;
use super::piece::{Glow, Piece, add_glows};
use super::shapes::{attach, boulder, faceted, joined, shining, spindle};
use super::space::{aim, scale, scattered, shift, yaw};
use super::station::{Station, floor_under};
use super::waterline::Water;

/// The metres of tunnel that have one heap of stones, and perhaps one thing that shines.
const STRETCH: f32 = 5.0;

/// Adds their lights to `glows`.
pub(super) fn grow(
    state: &State,
    palette: &Palette,
    waters: &[Water],
    glows: &mut Vec<Glow>,
) -> Vec<Piece> {
    let (tunnel, rng) = (state.tunnel, &mut Rng::new(state.tunnel.fingerprint(), 1));
    let stones: Vec<_> = (0..5).map(|_| boulder(5, rng)).collect();
    let pebble = faceted(&spindle(&[[-0.2, 1.3], [0.55, 0.75], [0.75, 0.0]], 4, hex(0xc8c4c4)));
    let stretches = (0..(state.length / STRETCH) as u32).map(|stretch| stretch as f32 * STRETCH);
    let drained = |mesh| waters.iter().fold(mesh, |mesh, water| water.drained(mesh));
    let mut pieces = Vec::new();
    for at in stretches.clone().filter(|at| (6.0..state.length - 10.0).contains(at)) {
        if rng.chance(0.55)
            && let Some(root) = foot_of_wall(tunnel, at + rng.between(0.0, STRETCH), 0.7, rng)
        {
            let mesh = match rng.chance(0.55) {
                true => toadstools(tunnel, root, palette.glow, rng),
                false => crystals(root, palette.glow, rng),
            };
            let mut piece = Piece::new(
                drained(mesh),
                Finish { tint: Vec3::splat(0.15), ..Textures::WHITE.into() },
            );
            piece.root = Some(root);
            pieces.push(piece);
            glows.push(Glow {
                position: root + Vec3::Y * 0.6,
                colour: palette.glow * 0.6,
                range: 3.8,
            });
        }
    }
    for at in stretches {
        let mut mesh = rubble(tunnel, at, &stones, rng);
        add_pebbles(&mut mesh, tunnel, at, &pebble, rng);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.glow *= palette.ambient);
        add_glows(&mut mesh, glows);
        pieces.push(Piece::new(drained(mesh), Textures::WHITE.into()));
    }
    pieces
}

/// The floor `inset` metres from a wall, or as far out as a chamber's floor is bare.
fn foot_of_wall(tunnel: &Tunnel, at: f32, inset: f32, rng: &mut Rng) -> Option<Vec3> {
    let station = Station::new(tunnel, at);
    let side = station.left * if rng.chance(0.5) { 1.0 } else { -1.0 };
    let (from, limit) = (station.floor + Vec3::Y * 1.1, rng.between(4.0, 11.0));
    let share = tunnel.ray(from.into(), (from + side * limit).into()).unwrap_or(1.0);
    floor_under(tunnel, from + side * (limit * share - inset))
}

fn rubble(tunnel: &Tunnel, start: f32, stones: &[Mesh], rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh::default();
    let (at, inset) = (start + rng.between(0.0, STRETCH), rng.between(0.5, 1.2));
    let Some(middle) = foot_of_wall(tunnel, at, inset, rng) else { return mesh };
    for (stone, size) in stones.iter().zip([0.42, 0.25, 0.17, 0.12, 0.1]) {
        let over = middle + scattered(rng).with_y(1.0) * (1.2 - size);
        if let Some(spot) = floor_under(tunnel, over) {
            let (size, turn) = (size * rng.between(0.7, 1.3), rng.between(0.0, 6.0));
            attach(&mut mesh, stone, shift(spot) * yaw(turn) * scale(size));
        }
    }
    mesh
}

/// They show the way passing by, and catch the lantern.
fn add_pebbles(mesh: &mut Mesh, tunnel: &Tunnel, start: f32, pebble: &Mesh, rng: &mut Rng) {
    for _ in 0..7 {
        let station = Station::new(tunnel, start + rng.between(0.0, STRETCH));
        let aside = rng.between(-1.0, 1.0);
        let over = station.floor + station.left * (aside * 3.2 + 0.4 * aside.signum()) + Vec3::Y;
        if let Some(spot) = floor_under(tunnel, over) {
            let size = rng.between(0.03, 0.06 + 0.1 * aside.abs());
            attach(mesh, pebble, shift(spot) * yaw(rng.between(0.0, 6.0)) * scale(size));
        }
    }
}

fn crystals(root: Vec3, colour: Vec3, rng: &mut Rng) -> Mesh {
    let prism = faceted(&spindle(&[[-0.2, 0.07], [0.76, 0.11], [1.0, 0.0]], 4, from_tone(colour)));
    let prism = shining(prism, |it| (0.4 + 0.75 * it.position.y) * (1.0 + 0.3 * it.normal.x));
    let mut mesh = Mesh::default();
    for index in 0..5_u8 {
        let stray = scattered(rng).with_y(0.0) * (0.2 + f32::from(index.min(1)));
        let (from, length) =
            (root + stray * 0.16, if index == 0 { 0.8 } else { rng.between(0.25, 0.55) });
        attach(
            &mut mesh,
            &prism,
            aim(from, from + Vec3::Y + stray * 0.5, stray + 0.1) * scale(length),
        );
    }
    mesh
}

fn toadstools(tunnel: &Tunnel, root: Vec3, colour: Vec3, rng: &mut Rng) -> Mesh {
    let stalk = spindle(&[[-0.2, 0.06], [0.85, 0.035]], 3, from_tone(colour));
    let cap = spindle(&[[0.78, 0.3], [0.96, 0.2], [1.03, 0.0]], 7, from_tone(colour));
    let toadstool = joined([
        shining(stalk, |it| 0.2 + 0.5 * it.position.y),
        shining(cap, |it| 3.0 - 2.3 * it.position.y),
    ]);
    let mut mesh = Mesh::default();
    for _ in 0..6 {
        let stray = scattered(rng).with_y(0.0) * 0.55;
        if let Some(foot) = floor_under(tunnel, root + stray + Vec3::Y * 0.7) {
            let place = aim(foot, foot + Vec3::Y + stray * 0.4, Vec3::Z);
            attach(&mut mesh, &toadstool, place * scale(rng.between(0.15, 0.55)));
        }
    }
    mesh
}

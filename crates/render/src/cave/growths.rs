//! What decorates a generated cave and stops nobody: crystals, toadstools and stones.

use cave_walk::Tunnel;
use glam::Vec3;
use raster::colour::{Colour, hex, hexes};
use raster::three_d::{Finish, Mesh, Texture, Textures};
use sim_kit::Rng;

use super::piece::{Glow, Piece};
use super::shapes::{attach, boulder, faceted, joined, shining, spindle};
use super::space::{aim, scale, shift, yaw};
use super::station::Station;

const CRYSTAL_COLOURS: [Colour; 4] = hexes([0x38c8ff, 0xb060ff, 0x40e8d0, 0x6080ff]);
const TOADSTOOL_COLOUR: Colour = hex(0x70ffa0);

pub(super) fn grow(tunnel: &Tunnel, length: f32, rock: Texture) -> (Vec<Piece>, Vec<Glow>) {
    let rng = &mut Rng::new(tunnel.fingerprint(), 1);
    let stones: Vec<_> = (0..6).map(|_| boulder(5, rng)).collect();
    let (mut pieces, mut glows) = (Vec::new(), Vec::new());
    for stop in 0..(length / 4.0) as u32 {
        let at = stop as f32 * 4.0;
        pieces.push(Piece::new(rubble(tunnel, at, &stones, rng), rock.into()));
        if (6.0..length - 10.0).contains(&at)
            && rng.chance(0.7)
            && let Some((piece, glow)) = luminous(tunnel, at + rng.between(0.0, 3.0), rng)
        {
            pieces.push(piece);
            glows.push(glow);
        }
    }
    pieces
        .iter_mut()
        .filter(|piece| piece.finish.texture == rock)
        .for_each(|p| p.add_glows(&glows));
    (pieces, glows)
}

/// Where a line from the middle of the tunnel meets a wall, and the way back.
fn on_wall(tunnel: &Tunnel, at: f32, rise: f32, rng: &mut Rng) -> Option<(Vec3, Vec3)> {
    let station = Station::new(tunnel, at);
    let side = station.left * if rng.chance(0.5) { 1.0 } else { -1.0 };
    let (from, direction) = (station.floor + Vec3::Y * 0.7, side.with_y(rise).normalize());
    let share = tunnel.ray(from.into(), (from + direction * 10.0).into())?;
    Some((from + direction * (10.0 * share), -direction))
}

fn on_floor(tunnel: &Tunnel, over: Vec3) -> Option<Vec3> {
    let share = tunnel.ray(over.into(), (over - Vec3::Y * 2.0).into())?;
    Some(over - Vec3::Y * (2.0 * share))
}

fn rubble(tunnel: &Tunnel, start: f32, stones: &[Mesh], rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh::default();
    for stone in stones {
        let inset = rng.between(0.3, 1.0);
        if let Some((wall, inward)) = on_wall(tunnel, start + rng.between(0.0, 4.0), 0.0, rng)
            && let Some(spot) = on_floor(tunnel, wall + inward * inset)
        {
            let size = rng.between(0.05, 0.17) / inset.max(0.45);
            attach(&mut mesh, stone, shift(spot) * yaw(rng.between(0.0, 6.0)) * scale(size));
        }
    }
    mesh
}

fn luminous(tunnel: &Tunnel, at: f32, rng: &mut Rng) -> Option<(Piece, Glow)> {
    let finish = Finish { tint: Vec3::splat(0.35), ..Textures::WHITE.into() };
    if rng.chance(0.35) {
        let (wall, inward) = on_wall(tunnel, at, 0.0, rng)?;
        let position = wall + inward * 0.6;
        let glow = Glow {
            position: position - Vec3::Y * 0.15,
            colour: TOADSTOOL_COLOUR.tone() * 0.7,
            range: 3.0,
        };
        return Some((Piece::new(toadstools(tunnel, position, rng), finish), glow));
    }
    let rise = if rng.chance(0.6) { -0.1 } else { rng.between(0.5, 1.1) };
    let (root, inward) = on_wall(tunnel, at, rise, rng)?;
    let width = root.distance(Station::new(tunnel, at).floor);
    let size = (0.25 * width).clamp(0.4, 1.4);
    let colour = CRYSTAL_COLOURS[(at / 42.0) as usize % CRYSTAL_COLOURS.len()];
    let position = root + inward * 0.55 * size;
    let glow = Glow { position, colour: colour.tone() * 1.5, range: 3.0 + 3.0 * size };
    let lean = if rise < 0.0 { inward * 0.7 + Vec3::Y } else { inward };
    let mut piece = Piece::new(crystals(root, lean.normalize(), size, colour, rng), finish);
    piece.root = Some(root);
    Some((piece, glow))
}

fn crystals(root: Vec3, lean: Vec3, size: f32, colour: Colour, rng: &mut Rng) -> Mesh {
    let prism = faceted(&spindle(&[[-0.3, 0.08], [0.76, 0.125], [1.0, 0.0]], 5, colour));
    let mut mesh = Mesh::default();
    for index in 0..7_u8 {
        let stray = Vec3::from([(); 3].map(|()| rng.between(-1.0, 1.0))) * f32::from(index.min(1));
        let from = root + stray.reject_from(lean) * 0.22 * size;
        let length = size * if index == 0 { 1.1 } else { rng.between(0.4, 0.85) };
        attach(
            &mut mesh,
            &prism,
            aim(from, from + lean + stray * 0.6, stray + 0.1) * scale(length),
        );
    }
    for vertex in &mut mesh.vertices {
        let (out, facet) =
            (vertex.position.distance(root) / size, vertex.normal.dot(Vec3::new(0.5, 0.6, -0.6)));
        vertex.glow = (vertex.tint * (0.45 + 1.1 * out) + 0.35 * out * out) * (1.0 + 0.5 * facet);
    }
    mesh
}

fn toadstools(tunnel: &Tunnel, over: Vec3, rng: &mut Rng) -> Mesh {
    let stalk = spindle(&[[-0.2, 0.11], [0.85, 0.065]], 5, hex(0xd8f0d0));
    let cap = spindle(&[[0.8, 0.0], [0.74, 0.42], [0.95, 0.3], [1.05, 0.0]], 8, TOADSTOOL_COLOUR);
    let toadstool = joined([
        shining(stalk, |v| 0.25 + 0.6 * v.position.y),
        shining(cap, |v| 3.3 - 2.4 * v.position.y),
    ]);
    let mut mesh = Mesh::default();
    for _ in 0..6 {
        let stray = Vec3::new(rng.between(-0.35, 0.35), 0.0, rng.between(-0.45, 0.45));
        if let Some(foot) = on_floor(tunnel, over + stray) {
            let place = aim(foot, foot + Vec3::Y + stray * 0.6, Vec3::Z);
            attach(&mut mesh, &toadstool, place * scale(rng.between(0.12, 0.38)));
        }
    }
    mesh
}

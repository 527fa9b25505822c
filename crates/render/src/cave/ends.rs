//! The two ends of the tunnel: daylight at both, and the rockfall that shuts the first.

use cave_walk::{Phase, State, Tunnel};
use glam::{Affine3, Mat3, Vec3};
use raster::three_d::{Finish, Mesh, PointLight, Sides, Texture, Textures};
use sim_kit::{Rng, math};

use super::assets::Assets;
use super::outdoors::{SUN, outdoors};
use super::palette::Palette;
use super::scene::Scene;
use super::shapes::boulder;
use super::space::{Ball, pitch, scale, shift, yaw};
use super::station::{Station, room};
use crate::Look;

/// Metres behind the start at which rays are no longer stopped by the unseen seal.
const PAST_THE_SEAL: f32 = Tunnel::SEAL_DISTANCE + 0.8;

/// How hard the ground shakes, from 0 to 1.
pub(super) fn tremor(state: &State) -> f32 {
    let (ticks, [first, last]) = (age(state), landings(state));
    math::ease((ticks - first + 30.0) / 30.0) * math::ease((last + 25.0 - ticks) / 30.0)
}

/// The ticks of the opening between which boulders land.
fn landings(state: &State) -> [f32; 2] {
    state.rockfall_ticks.map(|tick| tick as f32)
}

/// Ticks since the game began, as far as the rockfall cares. In a model it fell long ago.
fn age(state: &State) -> f32 {
    let is_falling = state.tunnel.is_generated() && state.phase == Phase::Opening;
    if is_falling { state.phase_ticks as f32 } else { 1000.0 }
}

/// An end of the tunnel, with a picture of the outdoors across it.
struct Opening {
    /// It faces out of the tunnel.
    station: Station,
    half_width: f32,
    height: f32,
    /// How far out the picture is, and its place.
    depth: f32,
    picture: Affine3,
}

impl Opening {
    /// The picture stands before any end wall that is more than `open` metres out.
    fn new(tunnel: &Tunnel, station: Station, open: f32) -> Self {
        let chest = station.floor + Vec3::Y * 1.2;
        let [left, right, up] =
            [station.left, -station.left, Vec3::Y].map(|way| room(tunnel, chest, way, 8.0));
        let (half_width, height) = (left.max(right), up + 1.2);
        let depth =
            open + room(tunnel, chest + station.ahead * open, station.ahead, 5.0 - open) - 0.05;
        let size = 1.4 * ((2.0 * half_width).max(height) + 1.5 * depth);
        let axes = Mat3::from_cols(-station.left, Vec3::Y, -station.ahead) * size;
        let picture =
            Affine3::from_mat3_translation(axes, chest + station.ahead * depth + Vec3::Y * 0.5);
        Self { station, half_width, height, depth, picture }
    }

    fn draw(&self, scene: &mut Scene, outdoors: &Mesh, strength: f32) {
        let Station { floor, ahead, left } = self.station;
        let position = floor + Vec3::Y * (0.55 * self.height) + ahead * (0.75 * self.depth);
        let (sunlight, is_modern) =
            (scene.palette.sunlight() * strength, scene.look == Look::Modern);
        let colour = sunlight * if is_modern { 0.6 } else { 2.6 };
        scene.raster.add_light(&PointLight { position, colour, falloff: 0.02, range: 17.0 });
        if !scene.raster.may_show(position, 14.0) {
            return;
        }
        let finish =
            Finish { sides: Sides::Both, glow: Vec3::splat(strength), ..Textures::WHITE.into() };
        scene.raster.add_mesh(outdoors, &self.picture, finish);
        if is_modern {
            let sun = self.picture.transform_point3(SUN.extend(0.001));
            scene.halo(sun, 0.75, sunlight * 3.0);
            scene.halo(sun - ahead * 2.0, 2.0 * self.half_width, sunlight * 0.24);
            for across in [-0.7, -0.25, 0.3, 0.75] {
                let to = floor + left * (across * self.half_width) - ahead * 3.0 - Vec3::Y;
                scene.beam([sun - ahead, to], [0.15, 0.9], sunlight * 0.07);
            }
        }
    }
}

struct Boulder {
    shape: usize,
    rest: Vec3,
    size: f32,
    turn: f32,
    landing: f32,
}

pub(super) struct Ends {
    mouth: Opening,
    exit: Opening,
    boulders: Vec<Boulder>,
    shapes: Vec<Mesh>,
    rock: Texture,
    outdoors: Mesh,
}

impl Ends {
    pub(super) fn new(state: &State, assets: &Assets, palette: &Palette) -> Self {
        let (tunnel, start) = (state.tunnel, Station::new(state.tunnel, 0.0));
        let mouth = Opening::new(
            tunnel,
            Station { ahead: -start.ahead, left: -start.left, ..start },
            PAST_THE_SEAL,
        );
        let rng = &mut Rng::new(tunnel.fingerprint(), 2);
        let shapes: Vec<_> = (0..5).map(|_| boulder(6, rng)).collect();
        let spacing = (mouth.half_width.max(mouth.height / 2.0) / 2.8).max(0.5);
        let (reach, rows) =
            ((mouth.half_width / spacing) as i32 + 1, (mouth.height / spacing) as i32 + 2);
        let (mut boulders, [first, last]) = (Vec::new(), landings(state));
        for (row, column) in
            (0..rows).flat_map(|row| (-reach..=reach).map(move |column| (row, column)))
        {
            let (size, up) = (spacing * rng.between(0.68, 0.98), row as f32 / rows as f32);
            let across = column as f32 + 0.5 * (row % 2) as f32 + rng.between(-0.2, 0.2);
            let back = 1.0 + size + up * 0.9 + rng.between(0.0, 0.3);
            let place = (start.left * across + Vec3::Y * (row as f32 * 0.9 + 0.3)) * spacing;
            boulders.push(Boulder {
                shape: rng.below(shapes.len() as u32) as usize,
                rest: start.floor + place - start.ahead * back,
                size,
                turn: rng.between(0.0, 6.0),
                landing: math::lerp(first, last, 0.75 * up + rng.between(0.0, 0.3)),
            });
        }
        let exit = Opening::new(tunnel, Station::new(tunnel, state.length), 0.0);
        Self {
            mouth,
            exit,
            boulders,
            shapes,
            rock: assets.rock,
            outdoors: outdoors(&palette.day, rng),
        }
    }

    pub(super) fn draw(&self, scene: &mut Scene, state: &State) {
        let age = age(state);
        let finish = Finish { texture: self.rock, ..scene.matte() };
        for boulder in &self.boulders {
            let wait = (boulder.landing - age).max(0.0) / 60.0;
            let centre = boulder.rest + Vec3::Y * (wait * (8.0 + 3.0 * wait));
            if wait < 0.7 {
                let place = shift(centre) * yaw(boulder.turn) * pitch(boulder.turn + 4.0 * wait);
                let ball = Ball { centre, radius: 1.3 * boulder.size };
                scene.mesh(&self.shapes[boulder.shape], place * scale(boulder.size), ball, finish);
            }
            let settling = (age - boulder.landing) / 100.0;
            if (0.0..1.0).contains(&settling) && boulder.shape < 1 {
                let centre = boulder.rest - self.mouth.station.ahead * (0.6 + 1.2 * settling);
                let colour = scene.palette.haze() * (0.8 * settling * (1.0 - settling));
                scene.halo(centre, 1.4 + 1.5 * settling, colour);
            }
        }
        let [_, last] = landings(state);
        let daylight = math::ease((last + 10.0 - age) / 70.0);
        if daylight > 0.0 {
            self.mouth.draw(scene, &self.outdoors, daylight);
        }
        self.exit.draw(scene, &self.outdoors, 1.0);
    }
}

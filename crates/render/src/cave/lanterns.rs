//! The lamps, and the arrows that light up with them.

use cave_walk::{State, Tunnel};
use glam::{Affine3, Vec3};
use raster::colour::{Colour, hex};
use raster::three_d::{Finish, Halo, Mesh, PointLight, Rasterizer, Sides, Textures, Vertex};
use sim_kit::math;

use super::shapes::{ball, faceted, joined, moved, shining, spindle};
use super::space::{shift, yaw};
use super::station::{Station, room};
use crate::Look;
use crate::cycle::wave;

const FLAME: Vec3 = Vec3::new(1.0, 0.66, 0.34);
const BULB: Vec3 = Vec3::new(1.0, 0.92, 0.76);
const IRON: Colour = hex(0x38302c);
/// One lantern stands for all the lamps within this many metres.
const LEAST_SPACING: f32 = 4.0;
/// A lamp warms up over this many metres after the hero has thrown its switch.
const WARMING: f32 = 1.2;

/// A mark on the floor: its corners, as metres to the left and ahead, and its triangles.
struct Mark {
    corners: &'static [[f32; 2]],
    triangles: &'static [[u32; 3]],
    /// How far above the floor it lies. A larger one needs more, to clear the bumps.
    lift: f32,
}

const CHEVRON: Mark = Mark {
    corners: &[[0.0, 0.2], [0.0, 0.03], [0.3, -0.08], [0.3, -0.25], [-0.3, -0.08], [-0.3, -0.25]],
    triangles: &[[0, 2, 1], [1, 2, 3], [0, 1, 4], [1, 5, 4]],
    lift: 0.025,
};
const ARROW: Mark = Mark {
    corners: &[
        [0.0, 0.8],
        [0.45, 0.0],
        [-0.45, 0.0],
        [0.15, 0.05],
        [-0.15, 0.05],
        [0.15, -0.7],
        [-0.15, -0.7],
    ],
    triangles: &[[0, 1, 2], [3, 5, 4], [4, 5, 6]],
    lift: 0.05,
};

struct Lantern {
    /// How far along the lamp that it shows is.
    at: f32,
    flame: Vec3,
    chain_length: f32,
    /// It shines further in a larger space.
    range: f32,
    arrows: Vec<Mesh>,
}

pub(super) struct Lanterns {
    look: Look,
    all: Vec<Lantern>,
    cage: Mesh,
    glass: Mesh,
    chain: Mesh,
}

impl Lanterns {
    pub(super) fn new(state: &State, look: Look) -> Self {
        let mut all: Vec<Lantern> = Vec::new();
        for at in state.lamps.iter().map(|lamp| lamp.at) {
            if all.last().is_none_or(|last| at - last.at >= LEAST_SPACING) {
                let side = if all.len().is_multiple_of(2) { 1.0 } else { -1.0 };
                all.push(Lantern::new(state.tunnel, at, side, look));
            }
        }
        let roof = spindle(&[[0.11, 0.0], [0.11, 0.15], [0.2, 0.04], [0.25, 0.0]], 6, IRON);
        let base = spindle(&[[-0.17, 0.0], [-0.15, 0.1], [-0.12, 0.1], [-0.12, 0.0]], 6, IRON);
        let bar =
            moved(&spindle(&[[-0.13, 0.011], [0.12, 0.011]], 3, IRON), shift([0.0, 0.0, 0.1]));
        let bars = (0..4_u8).map(|turn| moved(&bar, yaw(f32::from(turn) * 1.57 + 0.6)));
        let (cage, glass) = match look {
            Look::Original => (faceted(&roof), ball([0.0; 3], [0.14; 3], 7, hex(0xfff4d0))),
            Look::Modern => (
                joined([faceted(&roof), faceted(&base)].into_iter().chain(bars)),
                ball([0.0; 3], [0.085, 0.14, 0.085], 7, hex(0xffd890)),
            ),
        };
        Self {
            look,
            all,
            cage,
            glass: shining(glass, |_| 2.4),
            chain: spindle(&[[0.0, 0.012], [1.0, 0.012]], 3, IRON),
        }
    }

    pub(super) fn draw(&self, scene: &mut Rasterizer, state: &State) {
        let first = self.all.partition_point(|lantern| lantern.at < state.progress - 45.0);
        for lantern in self.all[first..].iter().take_while(|it| it.at < state.progress + 45.0) {
            let warmth = (state.lamp_range - (lantern.at - state.progress).abs()) / WARMING;
            let lit = match self.look {
                Look::Original => f32::from(warmth >= 0.0),
                Look::Modern => math::ease(warmth),
            };
            match self.look {
                _ if lit == 0.0 => {}
                Look::Original => lantern.shine_plainly(scene),
                Look::Modern => lantern.shine(scene, lit, state.tick),
            }
            if scene.may_show(lantern.flame, 0.3 + lantern.chain_length) {
                let place = shift(lantern.flame);
                let glow = Vec3::splat(0.03 + lit);
                scene.add_mesh(&self.cage, &place, Textures::WHITE);
                scene.add_mesh(&self.glass, &place, Finish { glow, ..Textures::WHITE.into() });
                let length = Affine3::from_scale(Vec3::new(1.0, lantern.chain_length, 1.0));
                scene.add_mesh(
                    &self.chain,
                    &(place * shift([0.0, 0.2, 0.0]) * length),
                    Textures::WHITE,
                );
            }
        }
    }
}

impl Lantern {
    fn new(tunnel: &Tunnel, at: f32, side: f32, look: Look) -> Self {
        let station = Station::new(tunnel, at);
        let (chest, side) = (station.floor + Vec3::Y * 1.4, station.left * side);
        let width = room(tunnel, chest, side, 8.0);
        let under = chest + side * (0.3 * width);
        let headroom = room(tunnel, under, Vec3::Y, 9.0);
        let rise = (headroom - 0.5).clamp(0.3, 1.35 + 0.08 * width);
        Self {
            at,
            flame: under + Vec3::Y * rise,
            chain_length: (headroom - rise).max(0.1),
            range: 7.5 + 0.8 * width,
            arrows: match look {
                Look::Original => vec![arrow(tunnel, at, &ARROW)],
                Look::Modern => {
                    [-0.7, 0.0, 0.7].map(|offset| arrow(tunnel, at + offset, &CHEVRON)).into()
                }
            },
        }
    }

    fn light(&self, colour: Vec3) -> PointLight {
        let (position, range) = (self.flame, self.range);
        PointLight { position, colour, falloff: 11.0 / (range * range), range }
    }

    /// A steady white light, with no glow in the air.
    fn shine_plainly(&self, scene: &mut Rasterizer) {
        scene.add_light(&self.light(BULB * 2.1));
        for arrow in &self.arrows {
            let finish =
                Finish { sides: Sides::Both, glow: Vec3::splat(0.7), ..Textures::WHITE.into() };
            scene.add_mesh(arrow, &Affine3::IDENTITY, finish);
        }
    }

    fn shine(&self, scene: &mut Rasterizer, lit: f32, tick: u64) {
        let flicker = 0.03 * wave(tick, 37, self.at) + 0.02 * wave(tick, 13, 2.0 * self.at);
        let (centre, colour) = (self.flame, FLAME * (lit * (1.0 + flicker)));
        scene.add_light(&self.light(colour * 3.3));
        scene.add_halo(&Halo { centre, radii: [1.7; 2], colour: colour * 0.26 });
        scene.add_halo(&Halo { centre, radii: [0.5; 2], colour: colour * 0.9 });
        for moth in 0..3_u8 {
            let turn =
                |ticks: u32| wave(tick, ticks + 31 * u32::from(moth), self.at + f32::from(moth));
            let centre = centre + Vec3::new(turn(170), 0.6 * turn(230) - 0.2, turn(140)) * 0.55;
            scene.add_halo(&Halo { centre, radii: [0.035; 2], colour });
        }
        for (step, arrow) in (0..3_u8).zip(&self.arrows) {
            let glow = Vec3::splat(lit * (0.75 + 0.45 * wave(tick, 90, -1.2 * f32::from(step))));
            let finish = Finish { sides: Sides::Both, glow, ..Textures::WHITE.into() };
            scene.add_mesh(arrow, &Affine3::IDENTITY, finish);
        }
    }
}

/// An arrow of luminous paint, lying on the floor.
fn arrow(tunnel: &Tunnel, at: f32, mark: &Mark) -> Mesh {
    let station = Station::new(tunnel, at);
    let vertex = |&[left, ahead]: &[f32; 2]| {
        let over = station.floor + station.left * left + station.ahead * ahead + Vec3::Y * 0.25;
        let position = over - Vec3::Y * (room(tunnel, over, Vec3::NEG_Y, 0.4) - mark.lift);
        let paint = Vec3::new(1.0, 0.72, 0.2);
        Vertex {
            position,
            normal: Vec3::Y,
            texture_point: [0.0; 2],
            tint: paint * 0.2,
            glow: paint,
        }
    };
    Mesh { vertices: mark.corners.iter().map(vertex).collect(), triangles: mark.triangles.into() }
}

//! The lamps, and the arrows that light up with them.

use cave_walk::{State, Tunnel};
use glam::{Affine3, Vec3};
use raster::colour::{Colour, WHITE, hex};
use raster::three_d::{Finish, Mesh, PointLight, Sides, Textures, Vertex};
use sim_kit::{Rng, math};

use super::scene::Scene;
use super::shapes::{attach, ball, boulder, faceted, shining, spindle};
use super::space::{Ball, shift};
use super::station::{Station, floor_under, room};
use super::waterline::Water;
use crate::Look;
use crate::cycle::wave;

const BULB: Vec3 = Vec3::new(1.0, 0.92, 0.76);
const IRON: Colour = hex(0x38302c);
/// A modern lamp sits on a cairn, which is too low to hide anyone.
const CAIRN_HEIGHT: f32 = 0.28;
/// One lantern stands for all the lamps within this many metres.
const LEAST_SPACING: f32 = 4.0;
/// A lamp warms up over this many metres after the hero has thrown its switch.
const WARMING: f32 = 2.5;

/// A mark on the floor: its corners, as metres to the left and ahead, and its triangles.
struct Mark {
    corners: &'static [[f32; 2]],
    triangles: &'static [[u32; 3]],
    /// How far above the floor it lies. A larger one needs more, to clear the bumps.
    lift: f32,
}

const CHEVRON: Mark = Mark {
    corners: &[
        [0.0, 0.26],
        [0.0, 0.06],
        [0.24, -0.16],
        [0.24, -0.3],
        [-0.24, -0.16],
        [-0.24, -0.3],
    ],
    triangles: &[[0, 2, 1], [1, 2, 3], [0, 1, 4], [1, 5, 4]],
    lift: 0.04,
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
    /// If it hangs, the length of its chain.
    chain: Option<f32>,
    /// A hanging one shines further in a larger space.
    range: f32,
    arrows: Vec<Mesh>,
}

pub(super) struct Lanterns {
    all: Vec<Lantern>,
    /// A shade over the glass, or a cairn under it.
    fitting: Mesh,
    glass: Mesh,
    chain: Mesh,
}

impl Lanterns {
    pub(super) fn new(state: &State, look: Look, waters: &[Water]) -> Self {
        let mut all: Vec<Lantern> = Vec::new();
        for at in state.lamps.iter().map(|lamp| lamp.at) {
            if all.last().is_none_or(|last| at - last.at >= LEAST_SPACING) {
                let side = if all.len().is_multiple_of(2) { 1.0 } else { -1.0 };
                all.push(match look {
                    Look::Original => Lantern::hanging(state.tunnel, at, side),
                    Look::Modern => Lantern::standing(state.tunnel, at, side, waters),
                });
            }
        }
        let (fitting, size) = match look {
            Look::Original => (
                faceted(&spindle(&[[0.11, 0.0], [0.11, 0.15], [0.2, 0.04], [0.25, 0.0]], 6, IRON)),
                0.14,
            ),
            Look::Modern => (cairn(), 0.042),
        };
        let glass = shining(ball([0.0; 3], [size; 3], 7, WHITE), |_| 2.0);
        Self { all, fitting, glass, chain: spindle(&[[0.0, 0.012], [1.0, 0.012]], 3, IRON) }
    }

    pub(super) fn draw(&self, scene: &mut Scene, state: &State) {
        let first = self.all.partition_point(|lantern| lantern.at < state.progress - 45.0);
        for lantern in self.all[first..].iter().take_while(|it| it.at < state.progress + 45.0) {
            let warmth = (state.lamp_range - (lantern.at - state.progress).abs()) / WARMING;
            let light = match scene.look {
                Look::Original => BULB * f32::from(warmth >= 0.0),
                Look::Modern => scene.palette.glow.lerp(Vec3::ONE, 0.3) * math::ease(warmth),
            };
            if light != Vec3::ZERO {
                lantern.shine(scene, light);
            }
            let (centre, matte) = (lantern.flame, scene.matte());
            let (ball, place) =
                (Ball { centre, radius: 0.5 + lantern.chain.unwrap_or(0.0) }, shift(centre));
            if scene.water_over(centre - Vec3::Y * CAIRN_HEIGHT).is_none() {
                scene.mesh(&self.fitting, place, ball, matte);
            }
            let glass = Finish {
                glow: light + scene.palette.ambient * 0.7,
                tint: Vec3::splat(0.2),
                ..matte
            };
            scene.mesh(&self.glass, place, ball, glass);
            if let Some(length) = lantern.chain {
                scene.mesh(
                    &self.chain,
                    place * Affine3::from_scale(Vec3::new(1.0, length, 1.0)),
                    ball,
                    matte,
                );
            }
        }
    }
}

impl Lantern {
    fn hanging(tunnel: &Tunnel, at: f32, side: f32) -> Self {
        let station = Station::new(tunnel, at);
        let (chest, side) = (station.floor + Vec3::Y * 1.4, station.left * side);
        let width = room(tunnel, chest, side, 8.0);
        let under = chest + side * (0.3 * width);
        let headroom = room(tunnel, under, Vec3::Y, 14.0);
        let rise = (headroom - 0.5).clamp(0.3, 1.35 + 0.08 * width);
        let (flame, arrows) = (under + Vec3::Y * rise, vec![arrow(tunnel, at, &ARROW)]);
        Self {
            at,
            flame,
            chain: Some((headroom - rise).max(0.1) + 0.2),
            range: 7.5 + 0.8 * width,
            arrows,
        }
    }

    fn standing(tunnel: &Tunnel, at: f32, side: f32, waters: &[Water]) -> Self {
        let station = Station::new(tunnel, at);
        let (knee, side) = (station.floor + Vec3::Y * 0.8, station.left * side);
        let width = room(tunnel, knee, side, 2.2) - 0.3;
        let foot =
            [width, 0.6 * width].into_iter().find_map(|out| floor_under(tunnel, knee + side * out));
        let foot = foot.unwrap_or(station.floor);
        // In water only the light shows, and there is nothing to paint on.
        let is_dry =
            |offset: &f32| !waters.iter().any(|it| it.covers(tunnel.middle(at + offset).into()));
        let arrows = [-0.22, 0.22]
            .into_iter()
            .filter(is_dry)
            .map(|it| arrow(tunnel, at + it, &CHEVRON))
            .collect();
        let flame = foot + Vec3::Y * CAIRN_HEIGHT;
        Self { at, flame, chain: None, range: 2.8, arrows }
    }

    fn shine(&self, scene: &mut Scene, light: Vec3) {
        let (position, range, is_modern) = (self.flame, self.range, scene.look == Look::Modern);
        let colour = light * if is_modern { 0.9 } else { 2.1 };
        scene.raster.add_light(&PointLight {
            position,
            colour,
            falloff: 11.0 / (range * range),
            range,
        });
        if is_modern {
            scene.halo(position, 0.55, light * 0.4);
        }
        for (step, arrow) in (0..2_u8).zip(&self.arrows) {
            let pulse = 0.42 + 0.1 * wave(scene.tick, 150, -1.2 * f32::from(step));
            let glow = match is_modern {
                true => scene.palette.ambient + scene.palette.glow * (pulse * light.max_element()),
                false => scene.palette.glow * 0.7,
            };
            let tint = Vec3::splat(if is_modern { 0.8 } else { 0.15 });
            let finish = Finish { sides: Sides::Both, tint, glow, ..Textures::WHITE.into() };
            scene.raster.add_mesh(arrow, &Affine3::IDENTITY, finish);
        }
    }
}

/// Three flat stones, with the top one just under the origin.
fn cairn() -> Mesh {
    let (mut mesh, rng) = (Mesh::default(), &mut Rng::new(1, 0));
    for [depth, width] in [[0.245, 0.15], [0.155, 0.11], [0.08, 0.07]] {
        let size = Vec3::new(width, 0.03 + 0.28 * width, width);
        attach(&mut mesh, &boulder(5, rng), shift(Vec3::NEG_Y * depth) * Affine3::from_scale(size));
    }
    mesh
}

/// An arrow of luminous paint, lying on the floor.
fn arrow(tunnel: &Tunnel, at: f32, mark: &Mark) -> Mesh {
    let station = Station::new(tunnel, at);
    let vertex = |&[left, ahead]: &[f32; 2]| {
        let over = station.floor + station.left * left + station.ahead * ahead + Vec3::Y * 0.25;
        let floor = over - Vec3::Y * room(tunnel, over, Vec3::NEG_Y, 0.4);
        let (position, tint) = (floor + Vec3::Y * mark.lift, Vec3::ONE);
        Vertex { position, normal: Vec3::Y, texture_point: [0.0; 2], tint, glow: Vec3::ONE }
    };
    Mesh { vertices: mark.corners.iter().map(vertex).collect(), triangles: mark.triangles.into() }
}

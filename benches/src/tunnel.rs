//! The yardstick's tunnel: 30,000 triangles with a bilinear texture and three lights a pixel.

use std::f32::consts::TAU;

use glam::{Affine3, Vec3};
use raster::three_d::{Air, Eye, Mesh, PointLight, Rasterizer, Texture, Textures, Vertex};
use raster::{Image, colour};
use sim_kit::math::{cos, sin};

const SIDES: u32 = 100;
const RINGS: u32 = 150;
const LAMPS: [([f32; 3], [f32; 3]); 3] = [
    ([0.0, 0.0, -2.0], [1.0, 0.8, 0.6]),
    ([1.0, 0.5, -7.0], [0.4, 0.6, 1.0]),
    ([3.0, 0.0, -14.0], [0.5, 1.0, 0.5]),
];

/// The tunnel, ready to draw again and again.
pub struct Tunnel {
    mesh: Mesh,
    textures: Textures,
    rock: Texture,
    rasterizer: Rasterizer,
    /// The last picture drawn, at 1920x1080.
    pub image: Image,
}

fn wall(ring: f32, side: f32) -> Vec3 {
    let (a, z) = (TAU * side / SIDES as f32, 0.6 + ring * 0.25);
    let r = 2.0 + 0.15 * sin(5.0 * a + z * 1.3) + 0.1 * sin(9.0 * a - z * 2.1) + 0.2 * sin(z * 0.9);
    Vec3::new(r * cos(a) + 3.0 * (1.0 - cos(z * 0.12)), r * sin(a) + 0.5 * sin(z * 0.2), -z)
}

fn vertex(ring: f32, side: f32) -> Vertex {
    let along = wall(ring + 1.0, side) - wall(ring - 1.0, side);
    let round = wall(ring, side + 1.0) - wall(ring, side - 1.0);
    Vertex {
        position: wall(ring, side % SIDES as f32),
        normal: round.cross(along),
        texture_point: [6.0 * side / SIDES as f32, ring * 0.125],
        tint: Vec3::ONE,
        glow: Vec3::splat(0.05),
    }
}

/// What glibc's `rand` returns when it was never seeded, so that both sides have one texture.
fn unseeded_rand() -> impl FnMut() -> u32 {
    let mut history = vec![1_u32];
    for index in 1..34 {
        let fresh = (u64::from(history[index - 1]) * 16_807 % 0x7fff_ffff) as u32;
        history.push(if index < 31 { fresh } else { history[index - 31] });
    }
    let mut next = move || {
        history.push(history[history.len() - 31].wrapping_add(history[history.len() - 3]));
        history[history.len() - 1] >> 1
    };
    (34..344).for_each(|_| _ = next());
    next
}

impl Default for Tunnel {
    fn default() -> Self {
        let mut mesh = Mesh::default();
        for (ring, side) in (0..=RINGS).flat_map(|ring| (0..=SIDES).map(move |side| (ring, side))) {
            let (here, beyond) =
                (mesh.vertices.len() as u32, mesh.vertices.len() as u32 + SIDES + 1);
            mesh.vertices.push(vertex(ring as f32, side as f32));
            if ring < RINGS && side < SIDES {
                mesh.triangles.extend([[here, here + 1, beyond], [here + 1, beyond + 1, beyond]]);
            }
        }
        let (mut textures, mut rand) = (Textures::default(), unseeded_rand());
        let rock = textures.add_without_copies(&Image::from_fn(256, 256, |x, y| {
            let grey = 110 + rand() % 70 + 50 * ((x / 32 + y / 32) & 1);
            colour::rgb([grey, grey * 7 / 8, grey * 3 / 4].map(|level| level as u8))
        }));
        Self {
            mesh,
            textures,
            rock,
            rasterizer: Rasterizer::default(),
            image: Image::new(1920, 1080),
        }
    }
}

impl Tunnel {
    /// Draws one frame, from the vertices on.
    pub fn draw(&mut self) {
        let eye = Eye { position: Vec3::ZERO, gaze: Vec3::NEG_Z, focal_length: 540.0 * 1.42815 };
        self.rasterizer.begin(&eye, &Air { far: 1000.0, ..Air::default() }, [1920, 1080]);
        self.rasterizer.add_mesh(&self.mesh, &Affine3::IDENTITY, self.rock);
        for (position, colour) in LAMPS {
            let (position, colour) = (position.into(), colour.into());
            self.rasterizer.add_light(&PointLight { position, colour, falloff: 0.1, range: 1e6 });
        }
        self.rasterizer.draw(&self.textures, &mut self.image);
    }
}

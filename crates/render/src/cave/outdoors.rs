//! The world outside, as a flat picture: a sky, the sun and ranges of hills.

use glam::{Vec2, Vec3};
use raster::noise::mottle;
use raster::three_d::{Mesh, Vertex};
use sim_kit::Rng;

use crate::daylight::Daylight;

/// Where the sun or the moon is.
pub(super) const SUN: Vec2 = Vec2::new(0.07, 0.115);

/// The picture reaches from -0.5 to 0.5 in x, with the horizon at 0 in y. Nearer things have more z.
pub(super) fn outdoors(day: &Daylight, rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh::default();
    let sky = [
        (-0.4, day.horizon),
        (0.03, day.horizon),
        (0.17, day.mid_sky),
        (0.45, day.zenith),
        (0.8, day.zenith),
    ];
    for pair in sky.windows(2) {
        add_band(&mut mesh, 1, 0.0, |_| [pair[0], pair[1]]);
    }
    let shift = rng.between(0.0, 90.0);
    for (range, [top, ruggedness, nearness]) in
        (1_u8..).zip([[0.035, 0.085, 0.22], [0.0, 0.06, 0.45], [-0.035, 0.04, 0.72]])
    {
        let colour = day.horizon.lerp(day.hills, nearness);
        add_band(&mut mesh, 60, 0.002 * f32::from(range), |x| {
            let noise = |scale: f32| mottle(Vec2::new(x * scale + shift, 9.0 * f32::from(range)));
            let height = top + ruggedness * (noise(7.0) + 0.35 * noise(23.0));
            [(top - 0.13, colour.lerp(day.horizon, 0.5)), (height, colour)]
        });
    }
    add_band(&mut mesh, 1, 0.008, |_| [(-0.4, day.hills), (-0.085, day.hills)]);
    for _ in 0..22 {
        let (foot, height) = (Vec2::new(rng.between(-0.4, 0.4), -0.09), rng.between(0.03, 0.075));
        add_pine(&mut mesh, foot, height, day.hills);
    }
    mesh
}

fn vertex(place: Vec2, z: f32, glow: Vec3) -> Vertex {
    Vertex { position: place.extend(z), glow: glow * 1.25, ..Vertex::default() }
}

/// A strip across the picture. `edges` gives the height and colour of its bottom and top at an x.
fn add_band(mesh: &mut Mesh, steps: u32, z: f32, edges: impl Fn(f32) -> [(f32, Vec3); 2]) {
    for step in 0..=steps {
        let (x, next) = (step as f32 / steps as f32 - 0.5, mesh.vertices.len() as u32);
        mesh.vertices.extend(edges(x).map(|(y, colour)| vertex(Vec2::new(x, y), z, colour)));
        if step > 0 {
            mesh.triangles.extend([[next - 2, next, next + 1], [next - 2, next + 1, next - 1]]);
        }
    }
}

fn add_pine(mesh: &mut Mesh, foot: Vec2, height: f32, colour: Vec3) {
    for [base, half_width] in [[0.0, 0.2], [0.27, 0.15], [0.52, 0.1]] {
        let first = mesh.vertices.len() as u32;
        let corners = [[-half_width, base], [half_width, base], [0.0, base + 0.48]];
        mesh.vertices.extend(
            corners.map(|corner| vertex(foot + Vec2::from(corner) * height, 0.008, colour)),
        );
        mesh.triangles.push([first, first + 1, first + 2]);
    }
}

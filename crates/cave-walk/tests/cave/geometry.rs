//! Slow, obvious geometry in double precision, to hold the fast kind to.

use cave_walk::{Cave, Mesh};
use sim_kit::Rng;

use crate::support::quiet;

type Point = [f64; 3];

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// Six times the signed volume of a tetrahedron.
fn volume(a: Point, b: Point, c: Point, d: Point) -> f64 {
    let (u, v, w) = (minus(b, a), minus(c, a), minus(d, a));
    u[0] * (v[1] * w[2] - v[2] * w[1]) - u[1] * (v[0] * w[2] - v[2] * w[0])
        + u[2] * (v[0] * w[1] - v[1] * w[0])
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f32>().sqrt()
}

pub(crate) fn above([x, y, z]: [f32; 3], height: f32) -> [f32; 3] {
    [x, y + height, z]
}

/// Every triangle of a mesh, in no order.
pub(crate) struct Soup(Vec<[[f32; 3]; 3]>);

impl Soup {
    pub(crate) fn of(mesh: &Mesh) -> Self {
        Self(mesh.triangles.iter().map(|t| t.map(|i| mesh.positions[i as usize])).collect())
    }

    /// The triangles that come within `reach` of `point` on every axis.
    pub(crate) fn near(&self, point: [f32; 3], reach: f32) -> Self {
        let apart = |t: &[[f32; 3]; 3], axis: usize| {
            t.iter().all(|corner| corner[axis] < point[axis] - reach)
                || t.iter().all(|corner| corner[axis] > point[axis] + reach)
        };
        Self(self.0.iter().filter(|t| !(0..3).any(|axis| apart(t, axis))).copied().collect())
    }

    /// The share of the line that comes before the first triangle on it.
    pub(crate) fn crossing(&self, from: [f32; 3], to: [f32; 3]) -> Option<f64> {
        let (from, to) = (from.map(f64::from), to.map(f64::from));
        let crossing = |triangle: &[[f32; 3]; 3]| {
            let [a, b, c] = triangle.map(|corner| corner.map(f64::from));
            let (before, after) = (volume(a, b, c, from), volume(a, b, c, to));
            let sides = || [(a, b), (b, c), (c, a)].map(|(p, q)| volume(from, to, p, q));
            let inside = |sides: [f64; 3]| {
                sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
            };
            (before * after < 0.0 && inside(sides())).then(|| before / (before - after))
        };
        self.0.iter().filter_map(crossing).reduce(f64::min)
    }
}

#[test]
fn a_ray_stops_where_a_test_of_every_triangle_says() {
    let cave = Cave::new(&quiet(None), 3).unwrap();
    let tunnel = cave.state().tunnel;
    let (soup, mut rng, mut hits) = (Soup::of(tunnel.mesh()), Rng::new(1, 0), 0);
    for _ in 0..400 {
        let from = above(tunnel.middle(rng.between(8.0, 70.0)), rng.between(0.7, 2.0));
        let to = from.map(|coordinate| coordinate + rng.between(-5.0, 5.0));
        let (fast, slow) = (tunnel.ray(from, to), soup.crossing(from, to));
        assert_eq!(fast.is_some(), slow.is_some(), "{from:?} to {to:?}");
        if let (Some(fast), Some(slow)) = (fast, slow) {
            assert!((f64::from(fast) - slow).abs() < 1e-3, "{fast} against {slow}");
            hits += 1;
        }
    }
    assert!((100..390).contains(&hits), "{hits} hits test too little");
}

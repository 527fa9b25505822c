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

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn along(from: Point, to: Point, share: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// From a point to a triangle: to its plane if the point is over it, and else to its nearest side.
fn gap(point: Point, [a, b, c]: [Point; 3]) -> f64 {
    let (u, v, offset) = (minus(b, a), minus(c, a), minus(point, a));
    let area_squared = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    let s = (dot(offset, u) * dot(v, v) - dot(offset, v) * dot(u, v)) / area_squared;
    let t = (dot(offset, v) * dot(u, u) - dot(offset, u) * dot(u, v)) / area_squared;
    if area_squared > 1e-12 && s >= 0.0 && t >= 0.0 && s + t <= 1.0 {
        return volume(a, b, c, point).abs() / area_squared.sqrt();
    }
    let to_side = |(from, to): (Point, Point)| {
        let side = minus(to, from);
        let share = (dot(minus(point, from), side) / dot(side, side).max(1e-12)).clamp(0.0, 1.0);
        let rest = minus(point, along(from, to, share));
        dot(rest, rest).sqrt()
    };
    [(a, b), (b, c), (c, a)].map(to_side).into_iter().fold(f64::MAX, f64::min)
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

    /// How near any triangle comes to a line, found by trying points all along it.
    pub(crate) fn clearance(&self, from: [f32; 3], to: [f32; 3]) -> f64 {
        let (from, to) = (from.map(f64::from), to.map(f64::from));
        let points = (0..=60).map(|step| along(from, to, f64::from(step) / 60.0));
        let nearest =
            |point| self.0.iter().map(move |it| gap(point, it.map(|corner| corner.map(f64::from))));
        points.flat_map(nearest).fold(f64::MAX, f64::min)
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

use glam::Vec3;
use sim_kit::math;

/// How far outside its edges, as a share of its size, a triangle still stops a ray. Without
/// this, rounding would let rays slip between neighbours.
const SEAM: f32 = 1e-4;

/// A two-sided triangle with an area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle(pub(super) [Vec3; 3]);

impl Triangle {
    pub(super) fn low(&self) -> Vec3 {
        self.0[0].min(self.0[1]).min(self.0[2])
    }

    pub(super) fn high(&self) -> Vec3 {
        self.0[0].max(self.0[1]).max(self.0[2])
    }

    /// Square to the triangle, and as long as twice its area.
    pub(super) fn cross(&self) -> Vec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.0;
        [(a, b - a), (b, c - b), (c, a - c)]
    }

    /// Whether `point` lies squarely over or under the triangle.
    fn covers(&self, point: Vec3, cross: Vec3) -> bool {
        let slack = -SEAM * cross.length_squared();
        self.edges().iter().all(|&(start, edge)| edge.cross(point - start).dot(cross) >= slack)
    }

    pub(super) fn closest_point(&self, point: Vec3) -> Vec3 {
        let cross = self.cross();
        if self.covers(point, cross) {
            return point - cross * ((point - self.0[0]).dot(cross) / cross.length_squared());
        }
        let on_edges = self.edges().map(|(start, edge)| {
            start + edge * ((point - start).dot(edge) / edge.length_squared()).clamp(0.0, 1.0)
        });
        let nearer = |a: Vec3, b: Vec3| {
            if a.distance_squared(point) <= b.distance_squared(point) { a } else { b }
        };
        nearer(nearer(on_edges[0], on_edges[1]), on_edges[2])
    }

    /// The share of `path` that a ball travels from `from` before it touches, if below 1.
    /// A ball that already touches may move away.
    pub(super) fn sweep(&self, from: Vec3, path: Vec3, radius: f32) -> Option<f32> {
        let cross = self.cross();
        let normal = cross.normalize();
        let height = (from - self.0[0]).dot(normal);
        let (height, closing) = (height.abs(), -path.dot(normal) * height.signum());
        if height - closing.max(0.0) > radius {
            return None;
        }
        if closing > 0.0 {
            let share = ((height - radius) / closing).max(0.0);
            if self.covers(from + path * share, cross) {
                return Some(share);
            }
        }
        if radius == 0.0 {
            return None;
        }
        let mut first = 1.0_f32;
        for (start, edge) in self.edges() {
            let offset = from - start;
            first = first.min(approach(offset, path, radius));
            let along = |vector: Vec3| vector.dot(edge) / edge.length_squared();
            let share = approach(offset - edge * along(offset), path - edge * along(path), radius);
            if share < first && (0.0..=1.0).contains(&along(offset + path * share)) {
                first = share;
            }
        }
        (first < 1.0).then_some(first)
    }
}

/// The least `t` at which `offset + path * t` is within `radius` of zero and closing, or infinity.
fn approach(offset: Vec3, path: Vec3, radius: f32) -> f32 {
    let (speed, closing) = (path.length_squared(), -offset.dot(path));
    let discriminant = closing * closing - speed * (offset.length_squared() - radius * radius);
    if closing <= 0.0 || discriminant < 0.0 || speed == 0.0 {
        return f32::INFINITY;
    }
    ((closing - math::sqrt(discriminant)) / speed).max(0.0)
}

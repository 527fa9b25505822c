//! Living bodies. They are made anew for each frame, of smooth tubes through their joints, and lit
//! at their vertices: warm toward the lantern, and with a rim of the far air's colour.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Affine3, Vec3};
use raster::three_d::{Mesh, Shadow, Textures, Vertex};
use sim_kit::math;

use super::scene::Scene;
use super::space::Ball;
use crate::daylight::LAMPLIGHT;

/// The points round a thick tube. A thin one has every other.
const SIDES: usize = 12;
static CIRCLE: LazyLock<[(f32, f32); SIDES]> =
    LazyLock::new(|| std::array::from_fn(|side| math::sin_cos(TAU * side as f32 / SIDES as f32)));

/// A slice of a tube: its middle, half its width and half its depth, and its colour.
pub(super) type Ring = (Vec3, [f32; 2], Vec3);

pub(super) struct Flesh<'a, 'b> {
    pub(super) scene: &'a mut Scene<'b>,
    mesh: &'a mut Mesh,
    /// Rings are measured from here.
    place: Affine3,
    /// The eye, the lantern and the way up, measured so too.
    eye: Vec3,
    lantern: Vec3,
    up: Vec3,
    /// The light on it from all round.
    fill: Vec3,
}

impl<'a, 'b> Flesh<'a, 'b> {
    /// Starts a body in a mesh that is scratch space.
    pub(super) fn new(
        scene: &'a mut Scene<'b>,
        mesh: &'a mut Mesh,
        place: Affine3,
        lantern: Vec3,
        fill: Vec3,
    ) -> Self {
        mesh.vertices.clear();
        mesh.triangles.clear();
        let inward = place.inverse();
        let [eye, lantern] = [scene.eye, lantern].map(|point| inward.transform_point3(point));
        Self {
            scene,
            mesh,
            place,
            eye,
            lantern,
            up: inward.transform_vector3(Vec3::Y).normalize(),
            fill,
        }
    }

    /// Adds a tube whose width lies as nearly along `across` as it can.
    pub(super) fn tube(&mut self, rings: &[Ring], across: Vec3) {
        let step = if rings.iter().any(|ring| ring.1[0] > 0.095) { 1 } else { 2 };
        let sides = (SIDES / step) as u32;
        for (index, &(middle, [wide, deep], colour)) in rings.iter().enumerate() {
            let (before, after) =
                (rings[index.max(1) - 1], rings[(index + 1).min(rings.len() - 1)]);
            let (length, flare) = (after.0.distance(before.0), after.1[0] - before.1[0]);
            let axis = (after.0 - before.0).normalize_or(Vec3::Y);
            let side = across.reject_from_normalized(axis).normalize_or(Vec3::X);
            let (front, first) = (side.cross(axis), self.mesh.vertices.len() as u32);
            for &(sin, cos) in CIRCLE.iter().step_by(step) {
                let position = middle + side * (cos * wide) + front * (sin * deep);
                let normal =
                    ((side * cos + front * sin) * length - axis * flare).normalize_or(axis);
                let glow = self.lit(position, normal, colour);
                self.mesh.vertices.push(Vertex { position, normal, glow, ..Vertex::default() });
            }
            for corner in (0..sides).filter(|_| index > 0) {
                let (here, next) = (first + corner, first + (corner + 1) % sides);
                self.mesh
                    .triangles
                    .extend([[here - sides, here, next], [here - sides, next, next - sides]]);
            }
        }
    }

    /// Adds an egg that reaches from `middle - half` to `middle + half`.
    pub(super) fn egg(
        &mut self,
        middle: Vec3,
        half: Vec3,
        [wide, deep]: [f32; 2],
        across: Vec3,
        colour: Vec3,
    ) {
        let profile = [
            [-1.0, 0.0],
            [-0.85, 0.52],
            [-0.42, 0.9],
            [0.1, 1.0],
            [0.58, 0.82],
            [0.9, 0.44],
            [1.0, 0.0],
        ];
        self.tube(
            &profile.map(|[along, girth]| {
                (middle + half * along, [wide * girth, deep * girth], colour)
            }),
            across,
        );
    }

    /// Has the lantern cast the shadow of a rod.
    pub(super) fn shadow(&mut self, ends: [Vec3; 2], radius: f32) {
        self.scene
            .raster
            .add_shadow(&Shadow { ends: ends.map(|end| self.place.transform_point3(end)), radius });
    }

    pub(super) fn draw(self) {
        let ball = Ball { centre: self.place.transform_point3(Vec3::Y * 0.8), radius: 1.8 };
        // What is under water would be mirrored to above it.
        if let Some(water) = self.scene.water_over(self.place.translation) {
            let level = (water - self.place.translation.y) / self.place.matrix3.y_axis.length();
            for Vertex { position, .. } in &mut self.mesh.vertices {
                *position += self.up * (level - position.dot(self.up)).max(0.0);
            }
        }
        self.scene.mesh(self.mesh, self.place, ball, Textures::WHITE.into());
    }

    fn lit(&self, position: Vec3, normal: Vec3, colour: Vec3) -> Vec3 {
        let toward = self.lantern - position;
        let (facing, nearness) =
            (normal.dot(toward.normalize_or_zero()), 1.0 / (1.0 + 0.3 * toward.length_squared()));
        let lamplight = LAMPLIGHT * (nearness * math::ease(facing + 0.35));
        let grazing = 1.0 - normal.dot((self.eye - position).normalize_or_zero()).clamp(0.0, 1.0);
        let (rim, upward) = (grazing * grazing, normal.dot(self.up));
        let skylight = self.scene.palette.haze() * (0.2 + 0.22 * upward).max(0.0);
        colour * (self.fill * (1.0 + 0.3 * upward) + lamplight * 0.95)
            + (skylight + lamplight * 0.4) * rim
    }
}

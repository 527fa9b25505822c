use glam::Vec3;
use sim_kit::math;

/// Smooth noise in space, from -1 to 1, with a feature about every unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Noise(pub(super) u32);

impl Noise {
    pub(super) fn at(self, point: Vec3) -> f32 {
        let cell = point.map(math::floor);
        let blend = (point - cell).map(math::ease);
        let [x, y, z] = cell.to_array().map(|coordinate| coordinate as i32);
        let line = |y, z| math::lerp(self.corner(x, y, z), self.corner(x + 1, y, z), blend.x);
        let sheet = |z| math::lerp(line(y, z), line(y + 1, z), blend.y);
        math::lerp(sheet(z), sheet(z + 1), blend.z)
    }

    fn corner(self, x: i32, y: i32, z: i32) -> f32 {
        let mix = |hash: u32, value: i32| {
            let hash = (hash ^ value.cast_unsigned()).wrapping_mul(0x9e37_79b1);
            hash ^ (hash >> 15)
        };
        (mix(mix(mix(mix(self.0, x), y), z), 0) >> 8) as f32 / (1 << 23) as f32 - 1.0
    }
}

//! The hero and Alice, who have no faces, and are told apart by a hat and coat, and a dress.

use glam::Vec3;
use raster::colour::tone;

use super::flesh::Flesh;
use super::pose::Joints;
use crate::daylight::ACCENT;

const SKIN: Vec3 = tone(0x9c6c58);

pub(super) struct Outfit {
    /// What covers the trunk and hangs from it, the forearms, the legs and the feet.
    coat: Vec3,
    cuffs: Vec3,
    legs: Vec3,
    shoes: Vec3,
    hair: Vec3,
    /// How far under the hips the hem is, and half its width.
    hem: [f32; 2],
    /// Half the width of the shoulders, and of the waist.
    pub(super) shoulder: f32,
    waist: f32,
    /// A traveller has a hat and a cape, and anyone else long hair.
    is_traveller: bool,
}

pub(super) const HERO: Outfit = Outfit {
    coat: ACCENT,
    cuffs: tone(0xb05830),
    legs: tone(0x34304a),
    shoes: tone(0x2a2028),
    hair: tone(0x302028),
    hem: [0.38, 0.27],
    shoulder: 0.175,
    waist: 0.15,
    is_traveller: true,
};

pub(super) const ALICE: Outfit = Outfit {
    coat: tone(0xd8ecff),
    cuffs: SKIN,
    legs: tone(0x585878),
    shoes: tone(0x2a2634),
    hair: tone(0x70484c),
    hem: [0.46, 0.3],
    shoulder: 0.16,
    waist: 0.11,
    is_traveller: false,
};

impl Outfit {
    /// From `inside` the head, only legs and outstretched hands are drawn.
    pub(super) fn dress(&self, flesh: &mut Flesh, joints: &Joints, inside: bool) {
        if !inside {
            self.trunk(flesh, joints);
            self.head(flesh, joints);
        }
        for side in 0..2 {
            self.leg(flesh, joints, side);
            if !inside || joints.arms[side][2].z > 0.45 {
                self.arm(flesh, joints, side);
            }
        }
        flesh.shadow(
            [joints.pelvis.translation, joints.chest.transform_point3(Vec3::Y * 0.42)],
            0.16,
        );
    }

    /// One garment from the hem to the collar. The hem swings with the knees.
    fn trunk(&self, flesh: &mut Flesh, joints: &Joints) {
        let low = |y: f32, z: f32| joints.pelvis.transform_point3(Vec3::new(0.0, y, z));
        let high = |y: f32, z: f32| joints.chest.transform_point3(Vec3::new(0.0, y, z));
        let ([drop, flare], coat, across) = (self.hem, self.coat, joints.chest.x_axis);
        let [left, right] = joints.legs.map(|[hip, knee, _]| hip.lerp(knee, drop / 0.44));
        let hem = left.midpoint(right).lerp(low(-drop, -0.06), 0.3).with_y(low(-drop, 0.0).y);
        let hem_size = [flare, 0.74 * flare + 0.42 * (left.z - right.z).abs()];
        let (shoulder, waist) = (self.shoulder, self.waist);
        let rings = [
            (hem + Vec3::Y * 0.02, [0.0; 2], coat * 0.2),
            (hem, hem_size, coat * 0.55),
            (hem.lerp(low(0.0, -0.02), 0.15), hem_size.map(|it| it * 0.97), coat * 0.58),
            (low(0.0, -0.02), [0.175, 0.135], coat * 0.68),
            (low(0.16, 0.0).midpoint(high(0.16, 0.0)), [waist, 0.78 * waist], coat * 0.72),
            (high(0.33, 0.0), [0.92 * shoulder, 0.125], coat),
            (high(0.45, 0.005), [1.04 * shoulder, 0.105], coat),
            (high(0.525, 0.015), [0.55 * shoulder, 0.075], coat),
            (high(0.565, 0.025), [0.06, 0.06], coat),
        ];
        flesh.tube(&rings, across);
        if self.is_traveller {
            // The cape lifts behind him as he leans into his walk.
            let lift = -0.3 * joints.chest.y_axis.z.max(0.0);
            let cape = [
                (high(0.16, lift), [0.0; 2], coat * 0.15),
                (high(0.12, lift - 0.01), [0.275, 0.185], coat * 0.72),
                (high(0.3, 0.5 * lift), [0.24, 0.155], coat * 0.9),
                (high(0.44, 0.0), [0.2, 0.12], coat),
                (high(0.525, 0.01), [0.11, 0.085], coat),
                (high(0.6, 0.02), [0.07, 0.07], coat),
            ];
            flesh.tube(&cape, across);
        }
    }

    fn head(&self, flesh: &mut Flesh, joints: &Joints) {
        let at = |y: f32, z: f32| joints.head.transform_point3(Vec3::new(0.0, y, z));
        let (across, up) = (joints.head.x_axis, joints.head.y_axis);
        flesh.tube(
            &[(at(-0.04, 0.0), [0.048; 2], SKIN * 0.6), (at(0.08, 0.01), [0.042; 2], SKIN * 0.6)],
            across,
        );
        flesh.egg(at(0.14, 0.025), up * 0.118, [0.083, 0.096], across, SKIN);
        flesh.egg(at(0.165, -0.005), up * 0.11, [0.096, 0.102], across, self.hair);
        if self.is_traveller {
            let hat = [
                [0.195, 0.0],
                [0.185, 0.22],
                [0.2, 0.215],
                [0.222, 0.105],
                [0.3, 0.09],
                [0.325, 0.06],
                [0.33, 0.0],
            ];
            flesh.tube(
                &hat.map(|[y, radius]| (at(y, 0.012), [radius, 1.06 * radius], tone(0x7c5c50))),
                across,
            );
        } else {
            let back = |y: f32, z: f32| joints.chest.transform_point3(Vec3::new(0.0, y, z));
            let locks = [
                (back(0.24, -0.15), [0.0; 2]),
                (back(0.34, -0.135), [0.085, 0.035]),
                (back(0.5, -0.09), [0.108, 0.055]),
                (at(0.17, -0.035), [0.095, 0.08]),
            ];
            flesh.tube(&locks.map(|(middle, size)| (middle, size, self.hair)), across);
        }
    }

    /// It starts inside the chest, so that the shoulder has no seam.
    fn arm(&self, flesh: &mut Flesh, joints: &Joints, side: usize) {
        let ([shoulder, elbow, wrist], girth) = (joints.arms[side], self.shoulder / 0.185);
        let (collar, ahead) =
            (joints.chest.transform_point3(Vec3::Y * 0.47), (wrist - elbow).normalize_or_zero());
        let rings = [
            (collar.midpoint(shoulder), 0.055, self.coat),
            (shoulder.lerp(elbow, 0.08), 0.064, self.coat),
            (shoulder.lerp(elbow, 0.5), 0.056, self.coat * 0.92),
            (elbow, 0.047, self.cuffs * 0.85),
            (wrist - ahead * 0.02, 0.04, self.cuffs * 0.85),
            (wrist, 0.026, SKIN),
            (wrist + ahead * 0.05, 0.036, SKIN),
            (wrist + ahead * 0.115, 0.0, SKIN),
        ];
        flesh.tube(
            &rings.map(|(middle, radius, colour)| (middle, [radius * girth; 2], colour)),
            Vec3::new(0.6, 0.5, 0.6),
        );
        if side == 0 {
            flesh.shadow([shoulder, wrist], 0.045);
        }
    }

    fn leg(&self, flesh: &mut Flesh, joints: &Joints, side: usize) {
        let ([hip, knee, ankle], girth) = (joints.legs[side], self.shoulder / 0.185);
        let rings = [
            // What the hem covers is left out, so that it cannot show through.
            (hip.lerp(knee, (self.hem[0] / 0.44 - 0.2).min(0.8)), 0.06, self.coat * 0.5),
            (hip.lerp(knee, (self.hem[0] / 0.44).min(0.95)), 0.073, self.legs),
            (knee, 0.057, self.legs),
            (knee.lerp(ankle, 0.33), 0.059, self.legs),
            (knee.lerp(ankle, 0.85), 0.04, self.shoes),
            (ankle - Vec3::Y * 0.03, 0.042, self.shoes),
        ];
        let across = joints.feet[side].x_axis;
        flesh.tube(
            &rings.map(|(middle, radius, colour)| (middle, [radius * girth; 2], colour)),
            across,
        );
        let foot = [
            [-0.075, -0.04, 0.0],
            [-0.05, -0.035, 0.05],
            [0.05, -0.04, 0.047],
            [0.15, -0.056, 0.03],
            [0.185, -0.06, 0.0],
        ];
        let ring = |[z, y, radius]: [f32; 3]| {
            (
                joints.feet[side].transform_point3(Vec3::new(0.0, y, z)),
                [1.1 * radius, radius],
                self.shoes,
            )
        };
        flesh.tube(&foot.map(ring), across);
        flesh.shadow([hip, knee], 0.07);
        flesh.shadow([knee, ankle - Vec3::Y * 0.07], 0.055);
    }
}

//! The original hero: a jointed android of a few flat faces, with no texture.

use glam::{Affine3, Vec3};
use raster::colour::{Colour, hex};
use raster::three_d::{Finish, Mesh, Rasterizer, Textures};

use super::pose::{ARM_BONE, Joints, LEG_BONE};
use super::shapes::{ball, faceted, joined, spindle, turned};
use super::space::aim;

/// The trunk and the pelvis start at the hips, and the head at the neck. A limb's part starts at
/// its upper joint and runs along +y.
pub(super) struct Android {
    pelvis: Mesh,
    trunk: Mesh,
    head: Mesh,
    thigh: Mesh,
    shin: Mesh,
    foot: Mesh,
    upper_arm: Mesh,
    forearm: Mesh,
}

impl Android {
    /// Half the distance between the shoulders.
    pub(super) const SHOULDER: f32 = 0.235;

    pub(super) fn new() -> Self {
        const SHELL: Colour = hex(0xc4ccdc);
        const SUIT: Colour = hex(0x3c64d8);
        const JOINT: Colour = hex(0x585c6c);
        let part = |meshes: &[Mesh]| faceted(&joined(meshes.iter().cloned()));
        let bone = |length: f32, [top, end]: [f32; 2], colour| {
            let shaft =
                spindle(&[[0.03, 0.7 * top], [0.3 * length, top], [length - 0.03, end]], 5, colour);
            joined([ball([0.0; 3], [0.85 * top; 3], 5, JOINT), shaft])
        };
        #[rustfmt::skip]
        let chest = [
            [0.16, 0.0, 0.0, 0.0], [0.17, 0.125, 0.09, 0.0], [0.4, 0.215, 0.135, 0.01],
            [0.5, 0.19, 0.1, 0.0], [0.54, 0.0, 0.0, 0.0],
        ];
        #[rustfmt::skip]
        let head = [
            [0.04, 0.0, 0.0, 0.03], [0.06, 0.07, 0.08, 0.02], [0.18, 0.11, 0.125, 0.0],
            [0.27, 0.08, 0.09, 0.0], [0.3, 0.0, 0.0, 0.0],
        ];
        let visor = ball([0.0, 0.18, 0.085], [0.085, 0.026, 0.055], 5, hex(0x181c28));
        let seat = [
            [-0.11, 0.0, 0.0, 0.0],
            [-0.03, 0.16, 0.11, 0.0],
            [0.08, 0.14, 0.1, 0.0],
            [0.09, 0.0, 0.0, 0.0],
        ];
        let foot = [[-0.085, 0.0, 0.0, 0.05], [-0.085, 0.065, 0.15, 0.05], [0.01, 0.04, 0.05, 0.0]];
        let fist = ball([0.0, ARM_BONE + 0.04, 0.0], [0.035, 0.07, 0.05], 4, JOINT);
        Self {
            pelvis: part(&[turned(&seat, 6, SUIT)]),
            trunk: part(&[
                turned(&chest, 6, SUIT),
                spindle(&[[0.05, 0.085], [0.2, 0.085]], 6, JOINT),
            ]),
            head: part(&[
                turned(&head, 6, SHELL),
                visor,
                spindle(&[[-0.04, 0.045], [0.07, 0.045]], 5, JOINT),
            ]),
            thigh: part(&[bone(LEG_BONE, [0.09, 0.058], SHELL)]),
            shin: part(&[bone(LEG_BONE, [0.07, 0.04], SHELL)]),
            foot: part(&[turned(&foot, 5, SUIT)]),
            upper_arm: part(&[bone(ARM_BONE, [0.066, 0.044], SHELL)]),
            forearm: part(&[bone(ARM_BONE, [0.052, 0.034], SHELL), fist]),
        }
    }

    /// From `inside` its head, only legs and outstretched hands are drawn.
    pub(super) fn draw(
        &self,
        scene: &mut Rasterizer,
        joints: &Joints,
        place: Affine3,
        glow: Vec3,
        inside: bool,
    ) {
        let mut draw = |mesh: &Mesh, joint: Affine3| {
            scene.add_mesh(mesh, &(place * joint), Finish { glow, ..Textures::WHITE.into() });
        };
        if !inside {
            draw(&self.trunk, joints.chest);
            draw(&self.head, joints.head);
            draw(&self.pelvis, joints.pelvis);
        }
        for side in 0..2 {
            let ([shoulder, elbow, wrist], [hip, knee, ankle]) =
                (joints.arms[side], joints.legs[side]);
            let front = Vec3::new(0.0, 0.35, 1.0);
            if !inside {
                draw(&self.upper_arm, aim(shoulder, elbow, front));
            }
            if !inside || wrist.z > 0.45 {
                draw(&self.forearm, aim(elbow, wrist, front));
            }
            draw(&self.thigh, aim(hip, knee, front));
            draw(&self.shin, aim(knee, ankle, front));
            draw(&self.foot, joints.feet[side]);
        }
    }
}

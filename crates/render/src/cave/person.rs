//! The hero and Alice: jointed figures of turned shapes.

use glam::{Affine3, Vec3};
use raster::colour::{Colour, WHITE, hex};
use raster::three_d::{Finish, Mesh, Rasterizer, Texture, Textures};

use super::pose::Pose;
use super::shapes::{ball, faceted, joined, moved, spindle, turned};
use super::space::{aim, pitch, reach, shift, yaw};
use super::textures;

const LEG_BONE: f32 = 0.44;
const ARM_BONE: f32 = 0.28;
const SKIN: Colour = hex(0xf2bf9c);

/// What moves as one.
type Part = Vec<(Mesh, Texture)>;

/// The trunk and the pelvis start at the hips, and the head at the neck. A limb's part starts at
/// its upper joint and runs along +y.
pub(super) struct Person {
    pelvis: Part,
    trunk: Part,
    head: Part,
    thigh: Part,
    shin: Part,
    foot: Part,
    upper_arm: Part,
    forearm: Part,
    /// Half the distance between the shoulders.
    shoulder: f32,
}

/// A bone's flesh, rounded at both joints.
fn limb(length: f32, [top, middle, end]: [f32; 3], colour: Colour) -> Mesh {
    let upper = [[-top, 0.0], [-0.65 * top, 0.75 * top], [0.0, top], [0.4 * length, middle]];
    let lower = [[length, end], [length + 0.7 * end, 0.7 * end], [length + end, 0.0]];
    spindle(&[&upper[..], &lower].concat(), 9, colour)
}

fn skull(face: Texture) -> Part {
    let ear = |x| ball([x, 0.15, 0.0], [0.016, 0.03, 0.02], 5, SKIN);
    let neck = spindle(&[[-0.04, 0.058], [0.08, 0.05]], 8, SKIN);
    let nose = ball([0.0, 0.135, 0.135], [0.018, 0.024, 0.022], 6, SKIN);
    vec![
        (ball([0.0, 0.16, 0.012], [0.112, 0.135, 0.124], 14, WHITE), face),
        (joined([neck, nose, ear(0.112), ear(-0.112)]), Textures::WHITE),
    ]
}

fn hand(size: f32) -> Mesh {
    let palm = ball([0.0, ARM_BONE + size, 0.0], [0.55 * size, 1.25 * size, 0.85 * size], 7, SKIN);
    joined([palm, ball([0.0, ARM_BONE + 0.7 * size, 0.8 * size], [0.35 * size; 3], 5, SKIN)])
}

fn shoe(size: f32, colour: Colour) -> Mesh {
    let slices = [[-0.085, 0.0, 0.0, 0.05], [-0.085, 1.0, 0.14, 0.05], [-0.04, 1.05, 0.14, 0.05]];
    let upper = [[-0.005, 0.9, 0.095, 0.015], [0.04, 0.8, 0.055, 0.0]];
    let sized = |&[y, wide, deep, ahead]: &[f32; 4]| [y, wide * size, deep, ahead];
    turned(&slices.iter().chain(&upper).map(sized).collect::<Vec<_>>(), 10, colour)
}

impl Person {
    pub(super) fn hero(textures: &mut Textures, cloth: Texture) -> Self {
        const JEANS: Colour = hex(0x4f74ad);
        const LEATHER: Colour = hex(0x74492a);
        const CANVAS: Colour = hex(0x8f9a58);
        const FELT: Colour = hex(0xc9a066);
        let plaid = textures.add(&textures::plaid());
        let mut head =
            skull(textures.add(&textures::face(hex(0x54331c), hex(0x4a7a48), hex(0x94483c), true)));
        let brim = [[0.0, 0.0], [0.0, 0.13], [0.012, 0.215], [0.024, 0.21], [0.022, 0.125]];
        let crown = [[0.02, 0.124], [0.1, 0.112], [0.128, 0.085], [0.118, 0.0]];
        let band = spindle(&[[0.02, 0.129], [0.052, 0.125]], 14, hex(0x3c2a1c));
        let hat = joined([spindle(&brim, 14, FELT), spindle(&crown, 14, FELT), band]);
        head.push((moved(&hat, shift([0.0, 0.228, 0.005]) * pitch(-0.16)), cloth));

        #[rustfmt::skip]
        let chest = [
            [0.06, 0.158, 0.112, 0.0], [0.2, 0.165, 0.12, 0.005], [0.36, 0.195, 0.135, 0.01],
            [0.47, 0.205, 0.115, 0.0], [0.53, 0.14, 0.085, -0.005], [0.56, 0.05, 0.05, 0.0],
        ];
        #[rustfmt::skip]
        let sack = [
            [0.13, 0.0, 0.0, -0.19], [0.14, 0.13, 0.07, -0.19], [0.22, 0.16, 0.1, -0.2],
            [0.4, 0.145, 0.09, -0.195], [0.47, 0.11, 0.06, -0.17], [0.48, 0.0, 0.0, -0.16],
        ];
        let roll =
            spindle(&[[-0.2, 0.0], [-0.2, 0.056], [0.2, 0.056], [0.2, 0.0]], 9, hex(0xe6d8b8));
        let strap = |x| ball([x, 0.37, 0.0], [0.028, 0.185, 0.142], 10, LEATHER);
        let kit = joined([
            turned(&sack, 10, CANVAS),
            ball([0.0, 0.24, -0.28], [0.095, 0.075, 0.045], 8, LEATHER),
            moved(&roll, aim(Vec3::new(0.0, 0.1, -0.19), Vec3::new(1.0, 0.1, -0.19), Vec3::Z)),
            strap(0.105),
            strap(-0.105),
            spindle(&[[0.515, 0.095], [0.55, 0.088], [0.585, 0.058]], 9, hex(0xf2c744)),
        ]);
        let seat =
            [[-0.11, 0.05, 0.05, 0.0], [-0.04, 0.178, 0.12, -0.008], [0.07, 0.163, 0.115, 0.0]];
        let belt = turned(&[[0.04, 0.172, 0.124, 0.0], [0.09, 0.168, 0.122, 0.0]], 12, LEATHER);
        let buckle = ball([0.0, 0.065, 0.122], [0.03, 0.026, 0.012], 6, hex(0xffd870));
        let boot = spindle(&[[0.25, 0.066], [0.27, 0.074], [0.45, 0.058]], 9, LEATHER);
        let cuff = spindle(&[[-0.04, 0.03], [-0.01, 0.058], [0.07, 0.058], [0.08, 0.04]], 9, WHITE);
        let arm = joined([limb(ARM_BONE, [0.046, 0.047, 0.032], SKIN), hand(0.05)]);
        Self {
            pelvis: vec![(joined([turned(&seat, 12, JEANS), belt, buckle]), cloth)],
            trunk: vec![(turned(&chest, 12, WHITE), plaid), (kit, cloth)],
            head,
            thigh: vec![(limb(LEG_BONE, [0.092, 0.088, 0.066], JEANS), cloth)],
            shin: vec![(joined([limb(LEG_BONE, [0.066, 0.066, 0.045], JEANS), boot]), cloth)],
            foot: vec![(shoe(0.062, LEATHER), cloth)],
            upper_arm: vec![(limb(ARM_BONE, [0.066, 0.063, 0.052], WHITE), plaid)],
            forearm: vec![(arm, Textures::WHITE), (cuff, plaid)],
            shoulder: 0.215,
        }
    }

    /// The original hero: a jointed android of a few flat faces, with no texture.
    pub(super) fn android() -> Self {
        const SHELL: Colour = hex(0xc4ccdc);
        const SUIT: Colour = hex(0x3c64d8);
        const JOINT: Colour = hex(0x585c6c);
        let part =
            |meshes: &[Mesh]| vec![(faceted(&joined(meshes.iter().cloned())), Textures::WHITE)];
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
            shoulder: 0.235,
        }
    }

    pub(super) fn alice(textures: &mut Textures, cloth: Texture) -> Self {
        const DRESS: Colour = hex(0x58a8ff);
        const BLONDE: Colour = hex(0xffd968);
        const BLACK: Colour = hex(0x2a2634);
        let mut head = skull(textures.add(&textures::face(
            hex(0xe0b850),
            hex(0x3a78d0),
            hex(0xd0485c),
            false,
        )));
        #[rustfmt::skip]
        let locks = [
            [-0.2, 0.0, 0.0, -0.13], [-0.17, 0.13, 0.035, -0.125], [0.0, 0.145, 0.075, -0.075],
            [0.14, 0.138, 0.112, -0.04], [0.23, 0.122, 0.128, -0.004], [0.285, 0.075, 0.09, 0.008],
            [0.31, 0.0, 0.0, 0.005],
        ];
        head.push((turned(&locks, 14, BLONDE), textures.add(&textures::hair())));
        let bow = |x| ball([x, 0.315, 0.02], [0.045, 0.03, 0.016], 6, BLACK);
        head.push((joined([bow(0.042), bow(-0.042)]), cloth));

        #[rustfmt::skip]
        let bodice = [
            [0.1, 0.125, 0.095, 0.0], [0.22, 0.125, 0.095, 0.0], [0.37, 0.158, 0.125, 0.015],
            [0.47, 0.165, 0.095, 0.0], [0.53, 0.11, 0.07, -0.005], [0.555, 0.045, 0.045, 0.0],
        ];
        #[rustfmt::skip]
        let skirt = [
            [-0.4, 0.0, 0.0, 0.0], [-0.42, 0.33, 0.34, 0.0], [-0.2, 0.28, 0.28, 0.0],
            [0.02, 0.2, 0.18, 0.0], [0.16, 0.125, 0.097, 0.0],
        ];
        let apron =
            [[-0.33, 0.2, 0.2, 0.135], [-0.2, 0.185, 0.18, 0.115], [0.02, 0.13, 0.12, 0.075]];
        let apron = turned(&[&apron[..], &[[0.15, 0.09, 0.07, 0.045]]].concat(), 10, WHITE);
        let hem = turned(&[[-0.46, 0.335, 0.345, 0.0], [-0.4, 0.32, 0.33, 0.0]], 14, WHITE);
        let sash = turned(&[[0.12, 0.15, 0.125, 0.0], [0.19, 0.13, 0.102, 0.0]], 12, WHITE);
        let knot = |x| ball([x, 0.16, -0.125], [0.07, 0.045, 0.025], 6, WHITE);
        let bib = ball([0.0, 0.33, 0.075], [0.1, 0.16, 0.072], 8, WHITE);
        let dress =
            joined([turned(&skirt, 14, DRESS), apron, hem, sash, knot(0.065), knot(-0.065)]);
        let puff = ball([0.0, 0.035, 0.0], [0.068, 0.085, 0.068], 8, DRESS);
        let arm = joined([limb(ARM_BONE, [0.035, 0.036, 0.025], SKIN), hand(0.042)]);
        Self {
            pelvis: vec![(dress, cloth)],
            trunk: vec![(joined([turned(&bodice, 12, DRESS), bib]), cloth)],
            head,
            thigh: vec![(limb(LEG_BONE, [0.07, 0.068, 0.05], WHITE), cloth)],
            shin: vec![(limb(LEG_BONE, [0.05, 0.055, 0.034], WHITE), cloth)],
            foot: vec![(shoe(0.045, BLACK), cloth)],
            upper_arm: vec![
                (limb(ARM_BONE, [0.04, 0.04, 0.035], SKIN), Textures::WHITE),
                (puff, cloth),
            ],
            forearm: vec![(arm, Textures::WHITE)],
            shoulder: 0.175,
        }
    }

    /// Draws the figure standing at `place`. From `inside` its head, only legs and outstretched
    /// hands are drawn.
    pub(super) fn draw(
        &self,
        scene: &mut Rasterizer,
        pose: &Pose,
        place: Affine3,
        glow: Vec3,
        inside: bool,
    ) {
        let mut draw = |part: &Part, joint: Affine3| {
            for &(ref mesh, texture) in part {
                scene.add_mesh(mesh, &(place * joint), Finish { glow, ..texture.into() });
            }
        };
        let pelvis = shift(pose.hips) * yaw(-0.5 * pose.twist);
        let trunk = shift(pose.hips) * pitch(pose.lean) * yaw(pose.twist);
        if !inside {
            draw(&self.trunk, trunk);
            draw(
                &self.head,
                trunk * shift([0.0, 0.54, 0.0]) * yaw(-pose.twist) * pitch(-0.6 * pose.lean),
            );
            draw(&self.pelvis, pelvis);
        }
        for (index, side) in [1.0, -1.0].into_iter().enumerate() {
            let shoulder = trunk.transform_point3(Vec3::new(side * self.shoulder, 0.46, 0.0));
            let outward = Vec3::new(side * 0.5, -0.3, -1.0);
            let (elbow, wrist) = reach(shoulder, pose.wrists[index], ARM_BONE, outward);
            if !inside {
                draw(&self.upper_arm, aim(shoulder, elbow, -outward));
            }
            if !inside || wrist.z > 0.45 {
                draw(&self.forearm, aim(elbow, wrist, -outward));
            }

            let hip = pelvis.transform_point3(Vec3::new(side * 0.09, 0.0, 0.0));
            let forward = Vec3::new(side * 0.1, 0.35, 1.0);
            let (knee, ankle) = reach(hip, pose.ankles[index], LEG_BONE, forward);
            draw(&self.thigh, aim(hip, knee, forward));
            draw(&self.shin, aim(knee, ankle, forward));
            draw(&self.foot, shift(ankle) * yaw(side * 0.1) * pitch(pose.toes[index]));
        }
    }
}

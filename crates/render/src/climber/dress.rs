//! Makes a climber of a person: hands that grip, rock shoes, a helmet, a harness and a chalk bag.

use glam::Vec3;
use raster::colour::{Colour, Tone, WHITE, from_tone, hex, mix};

use super::figure::{Figure, OUTWARD};
use super::looks::Looks;
use super::sketch::Sketch;
use crate::people::{Cloth, Dyes, Limb, Outfit, Silhouette, Trunk};

const HAIR: Colour = hex(0x4a2c28);
const WEBBING: Colour = hex(0x2c2f48);
const RUBBER: Colour = hex(0x23233a);

#[derive(Clone, Copy)]
pub(super) struct Clothes {
    pub skin: Colour,
    pub shirt: Colour,
    /// Above the knee, and below it.
    pub legs: [Colour; 2],
    pub shoes: Colour,
    pub helmet: Colour,
    pub chalk_bag: Option<Colour>,
    /// From 0, against the rock, to 1, dark against the sky.
    pub backlit: f32,
}

impl Clothes {
    pub(super) fn of(looks: &Looks) -> Self {
        Self {
            skin: looks.skin.into(),
            shirt: looks.shirt.into(),
            legs: [looks.upper_legs.into(), looks.lower_legs.into()],
            shoes: looks.shoes.into(),
            helmet: hex(0xfaf4ea),
            chalk_bag: Some(looks.chalk_bag.into()),
            backlit: 0.0,
        }
    }

    fn in_light_of(self, sketch: &Sketch) -> Self {
        let light = Tone::ONE.lerp(Tone::new(0.66, 0.46, 0.54), self.backlit);
        let dye = |colour| from_tone(sketch.dye(colour).tone() * light);
        let [skin, shirt, shoes, helmet] =
            [self.skin, self.shirt, self.shoes, self.helmet].map(dye);
        let (legs, chalk_bag) = (self.legs.map(dye), self.chalk_bag.map(dye));
        Self { skin, shirt, legs, shoes, helmet, chalk_bag, ..self }
    }
}

/// `silhouette` is scratch space.
pub(super) fn draw(
    figure: &Figure,
    clothes: Clothes,
    cloth: Option<&Cloth>,
    silhouette: &mut Silhouette,
    sketch: &mut Sketch,
) {
    let (clothes, trunk) = (clothes.in_light_of(sketch), figure.trunk());
    let Clothes { skin, shirt, legs, .. } = clothes;
    let dyes = Dyes { top: shirt, bottom: legs[0], skin, dark: HAIR, scarf: shirt };
    let outfit = Outfit::for_sport();
    silhouette.clear();
    let mut dresser =
        Dresser { figure, trunk, clothes, outfit, dyes, is_fine: sketch.is_fine(), to: silhouette };
    for side in 0..2 {
        dresser.leg(side);
        dresser.arm(side);
    }
    trunk.add_to(&outfit, &dyes, dresser.to);
    dresser.helmet();
    dresser.harness();
    if let Some(cloth) = cloth.filter(|_| sketch.is_fine()) {
        cloth.add_to(&figure.under_helmet(), &outfit, &dyes, silhouette);
    }
    silhouette.settle();
    sketch.person(silhouette, figure.height());
}

/// Its lengths are in heights of the person.
struct Dresser<'a> {
    figure: &'a Figure,
    trunk: Trunk,
    clothes: Clothes,
    outfit: Outfit,
    dyes: Dyes,
    is_fine: bool,
    to: &'a mut Silhouette,
}

impl Dresser<'_> {
    fn leg(&mut self, side: usize) {
        let [_, knee, heel, toe] = self.figure.legs[side].map(|joint| joint / self.figure.height());
        let hip = self.trunk.hips[side];
        // Both legs pass behind the trunk, and the one that is nearer the rock behind the other.
        self.to.at_depth(self.trunk.waist.z - 1.0 + 0.2 * (hip.z + knee.z));
        let (ankle, tip) = (heel + Vec3::Y * 0.012, toe + Vec3::Y * 0.008);
        let (cuff, ball) = (knee.lerp(ankle, 0.8), heel.lerp(tip, 0.62) + Vec3::Y * 0.004);
        self.to.stroke([cuff, ankle], [0.016, 0.013], self.clothes.skin);
        for (drop, colour) in [(0.005, RUBBER), (-0.001, self.clothes.shoes)] {
            let [heel, ball, tip] = [heel, ball, tip].map(|point| point - Vec3::Y * drop);
            self.to.stroke([heel, ball], [0.0175, 0.0165], colour);
            self.to.stroke([ball, tip], [0.0165, 0.008], colour);
        }
        // A shade of its own gives a shin an edge where it crosses the other leg.
        let shins =
            Dyes { bottom: mix(self.clothes.legs[1], WEBBING, [0.02, 0.04][side]), ..self.dyes };
        Limb::Leg.add_bone([knee, cuff], [0.5, 0.93], (&self.outfit, &shins), self.to);
        Limb::Leg.add_bone([hip, knee], [0.0, 0.5], (&self.outfit, &self.dyes), self.to);
        if self.is_fine {
            let across = (knee - hip).cross(Vec3::Z).normalize_or_zero() * 0.039;
            let middle = hip.lerp(knee, 0.36);
            self.to.stroke(
                [middle - across, middle + across],
                [0.004; 2],
                mix(WEBBING, self.clothes.legs[0], 0.3),
            );
        }
    }

    fn arm(&mut self, side: usize) {
        let [_, elbow, grip] = self.figure.arms[side].map(|joint| joint / self.figure.height());
        let (shoulder, pull) = (self.trunk.shoulders[side], self.figure.grips[side]);
        // Two hands on one hold lie side by side.
        let overlap = (0.04
            - self.figure.arms[0][2].distance(self.figure.arms[1][2]) / self.figure.height())
        .max(0.0);
        let grip = grip + Vec3::X * (OUTWARD[side] * overlap * 0.5);
        // The wrist bends, so that the hand lies along the hold's pull wherever the elbow is.
        let along =
            ((grip - elbow).normalize_or(Vec3::Y) - pull.extend(0.0) * 1.4).normalize_or(Vec3::Y);
        let wrist = grip - along * 0.045;
        let is_behind_back = grip.z > self.trunk.waist.z + 0.02;
        self.to
            .at_depth(self.trunk.waist.z + if is_behind_back { 0.3 } else { -0.5 + 0.2 * elbow.z });
        let (dress, skin) = ((&self.outfit, &self.dyes), self.clothes.skin);
        let bare = Dyes { top: skin, ..self.dyes };
        let hem = shoulder.lerp(elbow, 0.5);
        Limb::Arm.add_bone([shoulder, elbow], [0.0, 0.54], (&self.outfit, &bare), self.to);
        Limb::Arm.add_bone([elbow, wrist], [0.54, 1.0], dress, self.to);
        self.to.stroke([wrist, grip - along * 0.012], [0.0105, 0.016], skin);
        if self.is_fine {
            self.fingers(grip, along, pull.length(), side);
        }
        self.to.stroke([shoulder, hem], [0.027, 0.0235], self.clothes.shirt);
    }

    /// Spread for a reach, and curled over a hold as the hand is `closed`.
    fn fingers(&mut self, grip: Vec3, along: Vec3, closed: f32, side: usize) {
        let inward = Vec3::Z.cross(along).normalize_or(Vec3::X) * OUTWARD[side];
        let chalked = mix(self.clothes.skin, WHITE, 0.22);
        for (place, length) in [(-1.5, 0.75), (-0.5, 0.95), (0.5, 1.0), (1.5, 0.9)] {
            let knuckle = grip - along * 0.006 + inward * (0.0078 * place);
            let way = along + inward * (place * (0.17 - 0.1 * closed));
            self.to.stroke(
                [knuckle, knuckle + way * (length * (0.036 - 0.017 * closed))],
                [0.0046, 0.0036],
                chalked,
            );
        }
        let root = grip - along * 0.028 + inward * 0.008;
        self.to.stroke(
            [root, root + along * 0.018 + inward * (0.022 - 0.007 * closed)],
            [0.006, 0.004],
            self.clothes.skin,
        );
    }

    fn helmet(&mut self) {
        let Trunk { neck, crown, facing, head_radius: size, .. } = self.trunk;
        let across = crown.cross(Vec3::Z).normalize_or(Vec3::X) * size;
        let at = |up: f32| neck + (crown * up + facing * 0.1) * size;
        self.to.ball(at(1.06), 0.88 * size, self.clothes.helmet);
        let rim = [-0.62, 0.62].map(|side| at(0.74) + across * side);
        self.to.stroke(rim, [0.3 * size; 2], self.clothes.helmet);
    }

    fn harness(&mut self) {
        let (pelvis, waist) = (self.trunk.pelvis(), self.trunk.waist);
        let (belt, up) = (pelvis.lerp(waist, 0.52), (waist - pelvis).normalize_or(Vec3::Y));
        let hips = (self.trunk.hips[1] - self.trunk.hips[0]) / 2.0;
        let across = up.cross(Vec3::Z).normalize_or(Vec3::X) * (0.043 + 0.5 * hips.x.abs());
        self.to.at_depth(waist.z + 0.001);
        let back = [belt + up * 0.04, waist, waist.lerp(self.trunk.collar, 0.7)];
        self.to.stroke([back[0], back[1]], [0.052, 0.052], self.clothes.shirt);
        self.to.stroke([back[1], back[2]], [0.052, 0.056], self.clothes.shirt);
        self.to.stroke([belt - across, belt + across], [0.012; 2], WEBBING);
        let Some(colour) = self.clothes.chalk_bag else { return };
        // It hangs at the small of the back, wherever that has turned to.
        let mouth = belt + hips.cross(up).normalize_or_zero() * 0.055 - up * 0.022;
        let down = (self.figure.swing.extend(0.0) * 0.6 - Vec3::Y).normalize_or_zero();
        self.to.stroke([mouth + down * 0.008, mouth + down * 0.032], [0.022, 0.02], colour);
        if self.is_fine {
            let half = down.cross(Vec3::Z) * 0.014;
            self.to.stroke(
                [mouth - down * 0.01 - half, mouth - down * 0.01 + half],
                [0.006; 2],
                mix(self.clothes.helmet, colour, 0.1),
            );
        }
    }
}

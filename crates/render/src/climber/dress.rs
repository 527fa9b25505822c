//! A climber as one tapered silhouette, with hands that grip, rock shoes, a helmet and a chalk bag.

use glam::Vec3;
use raster::colour::{Colour, Tone, from_tone, hex, mix};
use sim_kit::math::lerp;

use super::figure::{Figure, OUTWARD};
use super::looks::Looks;
use super::sketch::Sketch;
use crate::people::{Cloth, Dyes, Outfit, Silhouette, Trunk};

const HAIR: Colour = hex(0x33263a);

/// Places along a bone, each with the radius there.
type Profile = [(f32, f32); 4];
const THIGH: Profile = [(0.0, 0.047), (0.3, 0.045), (0.7, 0.035), (1.0, 0.027)];
const SHIN: Profile = [(0.0, 0.027), (0.3, 0.028), (0.7, 0.019), (1.0, 0.0135)];
const UPPER_ARM: Profile = [(0.0, 0.027), (0.3, 0.0255), (0.7, 0.021), (1.0, 0.018)];
const FOREARM: Profile = [(0.0, 0.018), (0.3, 0.019), (0.7, 0.0145), (1.0, 0.012)];
/// Up the spine: the place, how far out each flank is as a share of the way to a hip or a
/// shoulder, and its radius.
const FLANK: [(f32, f32, f32); 7] = [
    (0.17, 0.3, 0.044),
    (0.28, 0.22, 0.041),
    (0.4, 0.17, 0.04),
    (0.52, 0.19, 0.042),
    (0.64, 0.25, 0.045),
    (0.76, 0.32, 0.047),
    (0.86, 0.36, 0.046),
];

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
        let light = Tone::ONE.lerp(Tone::new(0.74, 0.56, 0.62), self.backlit);
        let dye = |colour| from_tone(sketch.dye(colour).tone() * light);
        let [skin, helmet] = [self.skin, self.helmet].map(dye);
        // What is warm keeps some of its glow in any light.
        let [shirt, shoes] = [self.shirt, self.shoes].map(|colour| {
            let warmth = (colour.tone().x - colour.tone().z).max(0.0);
            let glowing = from_tone(colour.tone() * light * Tone::new(1.0, 0.72, 0.8));
            mix(dye(colour), glowing, 0.62 * warmth)
        });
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
    silhouette.clear();
    let mut dresser = Dresser { figure, trunk, clothes, to: silhouette };
    for side in 0..2 {
        dresser.leg(side);
        dresser.arm(side);
    }
    dresser.torso();
    dresser.head();
    if let Some(cloth) = cloth.filter(|_| sketch.is_fine()) {
        let Clothes { skin, shirt, legs, .. } = clothes;
        let dyes = Dyes { top: shirt, bottom: legs[0], skin, dark: HAIR, scarf: shirt };
        cloth.add_to(&figure.under_helmet(), &Outfit::for_sport(), &dyes, silhouette);
    }
    silhouette.settle();
    sketch.person(silhouette, figure.height());
}

/// A colour on its way into the cool shade, from 0 to 1.
fn shaded(colour: Colour, depth: f32) -> Colour {
    from_tone(colour.tone() * Tone::ONE.lerp(Tone::new(0.7, 0.56, 0.8), depth))
}

/// Its lengths are in heights of the person.
struct Dresser<'a> {
    figure: &'a Figure,
    trunk: Trunk,
    clothes: Clothes,
    to: &'a mut Silhouette,
}

impl Dresser<'_> {
    /// It goes from one depth of shade to another, so that it parts from what it crosses with no line.
    fn bone(&mut self, [from, to]: [Vec3; 2], profile: Profile, colour: Colour, shade: [f32; 2]) {
        for pair in profile.windows(2) {
            let colour = shaded(colour, lerp(shade[0], shade[1], pair[0].0));
            let ends = [pair[0].0, pair[1].0].map(|place| from.lerp(to, place));
            self.to.stroke(ends, [pair[0].1, pair[1].1], colour);
        }
    }

    fn leg(&mut self, side: usize) {
        let [_, knee, heel, toe] = self.figure.legs[side].map(|joint| joint / self.figure.height());
        let hip = self.trunk.hips[side];
        // Both legs pass behind the trunk, and the one that is nearer the rock behind the other.
        self.to.at_depth(self.trunk.waist.z - 1.0 + 0.2 * (hip.z + knee.z));
        // The shoe bends at the ball, so that its toe lies flat on the hold.
        let (ankle, tip) = (heel + Vec3::Y * 0.014, toe + Vec3::Y * 0.004);
        let ball = heel.lerp(tip, 0.62).with_y(lerp(heel.y, tip.y, 0.8) + 0.005);
        let shoes = shaded(self.clothes.shoes, 0.55);
        self.to.stroke([heel + Vec3::Y * 0.004, ball], [0.0165, 0.014], shoes);
        self.to.stroke([ball, tip], [0.014, 0.008], shoes);
        // One leg pales and the other darkens, so that they part where they cross.
        let shade = [-0.6, 0.2][side];
        self.bone([knee, knee.lerp(ankle, 0.95)], SHIN, self.clothes.legs[1], [shade, shade]);
        self.bone([hip, knee], THIGH, self.clothes.legs[0], [0.0, shade]);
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
            ((grip - elbow).normalize_or(Vec3::Y) - pull.extend(0.0) * 0.9).normalize_or(Vec3::Y);
        let wrist = grip - along * 0.036;
        let is_behind_back = grip.z > self.trunk.waist.z + 0.02;
        self.to
            .at_depth(self.trunk.waist.z + if is_behind_back { 0.3 } else { -0.5 + 0.2 * elbow.z });
        self.hand([wrist, grip], along, pull.length(), side);
        self.bone([elbow, elbow.lerp(wrist, 0.9)], FOREARM, self.clothes.shirt, [0.25, 0.45]);
        self.bone([shoulder, elbow], UPPER_ARM, self.clothes.shirt, [0.0, 0.25]);
    }

    /// The fingers lie together. They are long for a reach, and hook over the lip as the hand is `closed`.
    fn hand(&mut self, [wrist, grip]: [Vec3; 2], along: Vec3, closed: f32, side: usize) {
        let (skin, inward) =
            (self.clothes.skin, Vec3::Z.cross(along).normalize_or(Vec3::X) * OUTWARD[side]);
        let knuckles = grip - inward * (0.004 * closed);
        let tips = knuckles + (along * 0.034).lerp(along * 0.004 + inward * 0.017, closed);
        self.to.stroke(
            [knuckles, tips],
            [0.012, lerp(0.005, 0.008, closed)],
            shaded(skin, 0.5 * closed),
        );
        self.to.stroke([wrist - along * 0.012, knuckles - along * 0.003], [0.0095, 0.0135], skin);
        let thumb = wrist + along * 0.026 + inward * lerp(0.021, 0.013, closed);
        self.to.stroke([wrist + along * 0.008, thumb], [0.007, 0.004], skin);
    }

    fn torso(&mut self) {
        let Trunk { hips, waist, collar, shoulders, neck, .. } = self.trunk;
        let (pelvis, Clothes { shirt, legs, .. }) = (self.trunk.pelvis(), self.clothes);
        // The parabola through the pelvis, the waist and the collar.
        let bow = waist - pelvis.midpoint(collar);
        let spine = |up: f32| pelvis.lerp(collar, up) + bow * (4.0 * up * (1.0 - up));
        let [low, high] = [hips, shoulders].map(|[left, right]| (right - left) / 2.0);
        let flank = |(up, out, _): (f32, f32, f32), side: usize| {
            spine(up) + (low * 1.6).lerp(high, up) * (out * OUTWARD[side])
        };
        self.to.at_depth(waist.z);
        for pair in FLANK.windows(2) {
            for side in 0..2 {
                let ends = [flank(pair[0], side), flank(pair[1], side)];
                self.to.stroke(
                    ends,
                    [pair[0].2, pair[1].2],
                    shaded(shirt, 0.6 * (0.76 - pair[0].0)),
                );
            }
        }
        for (side, shoulder) in shoulders.into_iter().enumerate() {
            self.to.stroke([flank(FLANK[5], side), shoulder], [FLANK[5].2, UPPER_ARM[0].1], shirt);
            self.to.stroke([collar.lerp(neck, 0.3), shoulder], [0.022, UPPER_ARM[0].1], shirt);
        }
        // The seat lies over the shirt's hem.
        let belt = [0, 1].map(|side| flank((0.1, 0.5, 0.0), side));
        for (hip, top) in hips.into_iter().zip(belt) {
            self.to.stroke([hip, top], [THIGH[0].1, 0.035], legs[0]);
        }
        self.to.stroke(belt, [0.035; 2], legs[0]);
        if let Some(colour) = self.clothes.chalk_bag {
            // It hangs behind one hip, wherever that has turned to.
            let behind = low.cross(collar - pelvis).normalize_or_zero();
            let mouth = spine(0.15) + behind * 0.04 + low * 1.1;
            let down = (self.figure.swing.extend(0.0) * 0.6 - Vec3::Y).normalize_or_zero();
            self.to.stroke([mouth, mouth + down * 0.02], [0.015, 0.013], shaded(colour, 0.2));
        }
    }

    fn head(&mut self) {
        let Trunk { collar, neck, crown, facing, head_radius: size, waist, .. } = self.trunk;
        let at = |ahead: f32, up: f32| neck + (crown * up + facing * ahead) * size;
        let skin = shaded(self.clothes.skin, 0.5);
        self.to.at_depth(waist.z - 0.001);
        self.to.stroke([collar, at(0.0, 0.4)], [0.023, 0.021], skin);
        self.to.at_depth(waist.z.max(neck.z) + 0.002);
        self.to.stroke([at(0.15, 0.7), at(0.42, 0.1)], [0.72 * size, 0.42 * size], skin);
        self.to.ball(at(-0.1, 0.5), 0.68 * size, HAIR);
        let across = crown.cross(Vec3::Z).normalize_or(Vec3::X) * (0.42 * size);
        self.to.ball(at(0.1, 1.1), 0.74 * size, self.clothes.helmet);
        let rim = [at(0.1, 0.86) - across, at(0.1, 0.86) + across];
        self.to.stroke(rim, [0.42 * size; 2], self.clothes.helmet);
    }
}

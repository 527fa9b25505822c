//! A person, seen from behind.

use climber_ik::Joints;
use glam::Vec2;
use raster::colour::{BLACK, Colour, WHITE, channels, hex, mix};
use sim_kit::math::ease;

use super::looks::Looks;
use super::sketch::Sketch;

const OUTWARD: [f32; 2] = [-1.0, 1.0];
const UPPER_ARM: [f32; 5] = [4.6, 4.5, 4.3, 3.8, 3.2];
const HAIR: Colour = hex(0x54301c);
const WEBBING: Colour = hex(0x23262e);
const RUBBER: Colour = hex(0x1c1c20);
pub(super) const METAL: Colour = hex(0xd5dae0);
pub(super) const SHADOW: Colour = hex(0x10122a);

#[derive(Clone, Copy)]
pub(super) struct Outfit {
    pub skin: Colour,
    pub shirt: Colour,
    pub upper_legs: Colour,
    pub lower_legs: Colour,
    pub shoes: Colour,
    pub helmet: Colour,
    pub chalk_bag: Option<Colour>,
    pub has_ponytail: bool,
}

impl Outfit {
    pub(super) fn of(looks: &Looks) -> Self {
        Self {
            skin: looks.skin.into(),
            shirt: looks.shirt.into(),
            upper_legs: looks.upper_legs.into(),
            lower_legs: looks.lower_legs.into(),
            shoes: looks.shoes.into(),
            helmet: hex(0xf4f4f0),
            chalk_bag: Some(looks.chalk_bag.into()),
            has_ponytail: true,
        }
    }
}

/// The joints as they are drawn. Pairs are left, then right.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub pelvis: Vec2,
    pub girdle: Vec2,
    pub head: Vec2,
    /// Shoulder, elbow and hand.
    pub arms: [[Vec2; 3]; 2],
    /// Hip, knee, heel and toe.
    pub legs: [[Vec2; 4]; 2],
    /// Where the head is turned, each way from -1 to 1.
    pub gaze: Vec2,
    /// How far hanging things (hair, chalk bag, gear) have swung from straight down.
    pub swing: Vec2,
}

impl Figure {
    /// `sway` shifts the hips sideways, and `tremble` the heels up.
    pub(super) fn posed(j: &Joints, sway: f32, tremble: f32) -> Self {
        let sway = Vec2::X * sway;
        let mut arms = [
            [j.left_shoulder, j.left_elbow, j.left_hand],
            [j.right_shoulder, j.right_elbow, j.right_hand],
        ]
        .map(|arm| arm.map(Vec2::from));
        let mut legs = [
            [j.left_hip, j.left_knee, j.left_heel, j.left_toe],
            [j.right_hip, j.right_knee, j.right_heel, j.right_toe],
        ]
        .map(|leg| leg.map(Vec2::from));
        // Two hands on one hold lie side by side.
        let overlap = (6.0 - arms[0][2].distance(arms[1][2])).max(0.0);
        let lower_heel = j.left_heel[1].min(j.right_heel[1]);
        for (side, ([shoulder, elbow, hand], [hip, knee, heel, _])) in
            arms.iter_mut().zip(&mut legs).enumerate()
        {
            hand.x += OUTWARD[side] * overlap * 0.5;
            // Real knees and elbows bend partly out of the picture. Drawn flat, every stance would
            // be a frog's: only a knee that steps high turns right out, and elbows hang.
            let line = hip.midpoint(*heel);
            let stepping = ease((heel.y - lower_heel - 4.0) / 26.0);
            let turnout =
                0.24 + (0.34 + 0.3 * stepping) * ease((knee.distance(line) - 10.0) / 16.0);
            *knee = line.lerp(*knee, turnout) + sway * 0.5 + Vec2::Y * tremble;
            let line = shoulder.lerp(*hand, 0.55);
            let droop = 0.5 * ease((hand.y - shoulder.y + 20.0) / 24.0) * (elbow.x - line.x).abs();
            *elbow = line.lerp(*elbow, 0.74) - Vec2::Y * droop;
            *hip += sway;
            heel.y += tremble;
        }
        let girdle = Vec2::from(j.girdle);
        let head = Vec2::from(j.head).lerp(girdle, 0.2);
        let pelvis = Vec2::from(j.pelvis) + sway;
        Self { pelvis, girdle, head, arms, legs, gaze: Vec2::ZERO, swing: Vec2::ZERO }
    }

    /// Where the rope is tied on.
    pub(super) fn knot(&self) -> Vec2 {
        self.pelvis.lerp(self.girdle, 0.15)
    }

    /// The shadow on a wall that ends at height `top`. It meets the body at the hands and toes,
    /// unless the body is `airborne`.
    pub(super) fn cast_shadow(&self, sketch: &mut Sketch, sun_side: f32, top: f32, airborne: f32) {
        let cast = |point: Vec2, off_wall: f32| {
            point + Vec2::new(-0.8 * sun_side, -0.85) * (off_wall + airborne)
        };
        let mut add = |a: Vec2, b: Vec2, radius: f32| {
            let opacity = 0.42 * ease((top - radius - a.y.max(b.y)) / 10.0);
            if opacity > 0.0 {
                sketch.shadow([a, b], radius, 2.5, SHADOW, opacity);
            }
        };
        add(cast(self.pelvis, 13.0), cast(self.girdle - Vec2::Y * 6.0, 13.0), 12.0);
        add(cast(self.head - Vec2::Y * 3.0, 13.0), cast(self.head, 13.0), 8.5);
        for ([shoulder, elbow, hand], [hip, knee, _, toe]) in self.arms.into_iter().zip(self.legs) {
            add(cast(shoulder, 13.0), cast(elbow, 9.0), 4.2);
            add(cast(elbow, 9.0), cast(hand, 1.5), 3.2);
            add(cast(hip, 13.0), cast(knee, 7.0), 6.2);
            add(cast(knee, 7.0), cast(toe, 1.5), 4.2);
        }
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, outfit: &Outfit) {
        let up = (self.girdle - self.pelvis).normalize_or(Vec2::Y);
        for side in 0..2 {
            self.draw_leg(sketch, outfit, side);
        }
        self.draw_head(sketch, outfit);
        // A hand that is low, as in the chalk bag, is behind the back and so nearer to the viewer.
        let is_low = |side: &usize| self.arms[*side][2].y < self.arms[*side][0].y - 24.0;
        for side in 0..2 {
            if !is_low(&side) {
                self.draw_forearm(sketch, outfit, side);
            }
            self.draw_upper_arm(sketch, outfit, side);
        }
        sketch.shape(
            self.pelvis - up,
            self.pelvis + up * 9.0,
            [13.2, 13.2, 12.6, 11.8, 11.0],
            [8.0, 1.0],
            outfit.upper_legs,
        );
        let back = [10.8, 10.4, 11.8, 13.8, 14.6];
        sketch.shape(
            self.pelvis + up * 9.0,
            self.girdle - up * 2.0,
            back,
            [1.0, 8.0],
            outfit.shirt,
        );
        if sketch.is_fine() {
            self.draw_back(sketch, outfit, up);
            self.draw_harness(sketch, up);
        }
        for side in (0..2).filter(is_low) {
            self.draw_forearm(sketch, outfit, side);
        }
        if outfit.has_ponytail {
            self.draw_ponytail(sketch);
        }
        if let Some(colour) = outfit.chalk_bag {
            self.draw_chalk_bag(sketch, colour, up);
        }
    }

    fn draw_leg(&self, sketch: &mut Sketch, outfit: &Outfit, side: usize) {
        let [hip, knee, heel, toe] = self.legs[side];
        let (heel, toe) = (heel + Vec2::Y * 2.4, toe + Vec2::Y * 2.0);
        let hip = hip.lerp(self.pelvis, 0.36);
        let cuff = knee.lerp(heel, 0.68);
        sketch.limb(cuff, heel, [3.2, 2.9, 2.6, 2.5, 2.6], outfit.skin);
        let sole = Vec2::Y * -1.1;
        sketch.limb(
            heel + sole,
            toe + (toe - heel) * 0.15 + sole * 0.5,
            [3.2, 3.0, 2.9, 2.6, 2.0],
            RUBBER,
        );
        sketch.limb(heel - sole * 0.4, toe - sole * 0.4, [3.1, 3.1, 2.8, 2.3, 1.6], outfit.shoes);
        sketch.shape(knee, cuff, [5.2, 5.4, 5.3, 4.7, 4.1], [5.2, 1.0], outfit.lower_legs);
        sketch.limb(hip, knee, [7.6, 7.6, 7.0, 6.1, 5.2], outfit.upper_legs);
        if sketch.is_fine() {
            let along = (knee - hip).normalize_or(Vec2::NEG_Y);
            let (middle, across) = (hip + along * 11.5, along.perp() * 6.4);
            sketch.line(middle - across, middle + across, 1.3, WEBBING);
        }
    }

    fn draw_forearm(&self, sketch: &mut Sketch, outfit: &Outfit, side: usize) {
        let [_, elbow, hand] = self.arms[side];
        let wrist = hand.move_towards(elbow, 5.5);
        // Skin is often the colour of the rock, so an edge of shade parts the two.
        sketch.edge(elbow.move_towards(hand, 2.0), hand, [3.2, 3.6, 2.9, 2.3, 2.8]);
        sketch.limb(wrist, hand, [2.1, 2.7, 3.0, 3.0, 2.7], mix(outfit.skin, WHITE, 0.22));
        if sketch.is_fine() {
            let along = (hand - wrist).normalize_or(Vec2::Y);
            for gap in [-1.4, 0.0, 1.4] {
                let knuckle = hand + along.perp() * gap - along * 0.6;
                sketch.haze(
                    [knuckle, knuckle + along * 2.4],
                    0.15,
                    0.0,
                    mix(outfit.skin, BLACK, 0.6),
                    0.4,
                );
            }
        }
        sketch.limb(elbow, wrist, [3.2, 3.7, 3.3, 2.6, 2.1], outfit.skin);
    }

    fn draw_upper_arm(&self, sketch: &mut Sketch, outfit: &Outfit, side: usize) {
        let [shoulder, elbow, _] = self.arms[side];
        let shoulder = shoulder.lerp(self.girdle, 0.16) - Vec2::Y;
        sketch.edge(shoulder, elbow.move_towards(shoulder, 2.0), UPPER_ARM);
        sketch.limb(shoulder, elbow, UPPER_ARM, outfit.skin);
        sketch.shape(
            shoulder,
            shoulder.lerp(elbow, 0.42),
            [5.6, 5.6, 5.4, 5.2, 5.0],
            [5.6, 0.8],
            outfit.shirt,
        );
    }

    /// The neck, and the cheek that shows when the head turns.
    fn draw_head(&self, sketch: &mut Sketch, outfit: &Outfit) {
        let skull = self.skull();
        sketch.limb(self.girdle, skull, [5.4, 4.0, 3.5, 3.6, 3.6], mix(outfit.skin, SHADOW, 0.12));
        let face = skull + Vec2::new(2.6 * self.gaze.x, -1.8 + self.gaze.y);
        sketch.ball(face, [6.6, 8.0], outfit.skin);
        sketch.ball(skull + Vec2::new(-1.3 * self.gaze.x, -1.2 - self.gaze.y), [6.6, 7.0], HAIR);
        let helmet = skull + Vec2::new(-0.4 * self.gaze.x, 1.2 - 1.4 * self.gaze.y);
        let tilt = Vec2::new(-0.25 * self.gaze.x * self.gaze.y, 1.0);
        sketch.shape(helmet, helmet + tilt, [8.5; 5], [2.2, 8.2], outfit.helmet);
        if sketch.is_fine() {
            for offset in [-3.4, 0.0, 3.4] {
                let vent = helmet + Vec2::new(offset - 2.4 * self.gaze.x, 2.2);
                sketch.line(vent, vent + tilt * 2.2, 0.6, hex(0x70767f));
            }
        }
    }

    fn skull(&self) -> Vec2 {
        self.head + Vec2::new(1.6 * self.gaze.x, 1.2 * self.gaze.y.min(0.0))
    }

    fn draw_ponytail(&self, sketch: &mut Sketch) {
        let root = self.skull() + Vec2::new(-2.8 * self.gaze.x, -3.0 - 1.5 * self.gaze.y);
        let middle = root
            + (Vec2::new(-0.2 * self.gaze.x, -1.0) + self.swing * 0.7).normalize_or_zero() * 7.0;
        let tip = middle + (Vec2::NEG_Y + self.swing * 1.6).normalize_or_zero() * 9.0;
        sketch.limb(middle, tip, [2.9, 2.8, 2.3, 1.6, 0.6], HAIR);
        sketch.limb(root, middle, [1.7, 2.1, 2.6, 2.9, 2.9], HAIR);
    }

    /// The hollow of the spine, and folds that pull towards the higher arm.
    fn draw_back(&self, sketch: &mut Sketch, outfit: &Outfit, up: Vec2) {
        let fold = mix(outfit.shirt, SHADOW, 0.6);
        let spine = |share: f32| self.pelvis.lerp(self.girdle, share);
        sketch.haze([spine(0.35), spine(0.85)], 0.8, 2.6, fold, 0.3);
        let pull = ((self.arms[1][1].y - self.arms[0][1].y) / 25.0).clamp(-1.0, 1.0);
        for share in [0.34, 0.46] {
            let across = -up.perp() * 7.0 + up * (3.0 * pull);
            sketch.haze(
                [spine(share) - across, spine(share) + across],
                0.5,
                1.4,
                fold,
                0.35 * pull.abs(),
            );
        }
    }

    fn draw_harness(&self, sketch: &mut Sketch, up: Vec2) {
        let (waist, across) = (self.pelvis + up * 8.5, -up.perp());
        for (side, outward) in OUTWARD.into_iter().enumerate() {
            let [hip, knee, ..] = self.legs[side];
            let leg_loop = hip.lerp(self.pelvis, 0.36).move_towards(knee, 11.5);
            sketch.line(waist + across * (2.5 * outward), leg_loop, 0.55, WEBBING);
            for (place, colour) in [(8.6, hex(0x48b8e0)), (11.6, hex(0xf0b030))] {
                let hung = waist + across * (place * outward) - up * 2.0;
                let end =
                    hung + (Vec2::new(0.1 * outward, -1.0) + self.swing).normalize_or_zero() * 6.5;
                sketch.line(hung, end, 0.7, colour);
                sketch.ball(end, [1.2, 1.8], METAL);
            }
        }
        sketch.shape(
            waist - across * 10.6,
            waist + across * 10.6,
            [1.8, 2.3, 2.5, 2.3, 1.8],
            [1.0; 2],
            WEBBING,
        );
    }

    fn draw_chalk_bag(&self, sketch: &mut Sketch, colour: Colour, up: Vec2) {
        let mouth = self.pelvis + up * 4.5;
        let bottom = mouth + (Vec2::NEG_Y + self.swing * 0.6).normalize_or_zero() * 8.0;
        let is_dark = channels(colour).iter().all(|&channel| channel < 90);
        if sketch.is_fine() {
            let outline = mix(colour, if is_dark { WHITE } else { BLACK }, 0.7);
            sketch.shape(mouth, bottom, [5.2, 5.0, 5.1, 5.1, 4.8], [2.2, 3.2], outline);
        }
        sketch.shape(mouth, bottom, [4.4, 4.2, 4.3, 4.3, 4.0], [1.2, 2.4], colour);
        if sketch.is_fine() {
            sketch.ball(mouth, [3.8, 1.4], WHITE);
        }
    }
}

//! The climber, exactly where the joints are reported, and the gauges.

use climber_ik::{Joints, State};
use glam::Vec2;
use raster::colour::{self, BLACK, Colour, hex};
use raster::two_d::{Coat, Limb};
use raster::{Canvas, Damage, DisplayList, Rect};

use super::super::camera::Lens;
use super::super::looks::Looks;
use crate::cycle::wave;

const HAIR: Colour = hex(0x40_2010);
const GAUGE: Colour = hex(0x00_e000);

#[derive(PartialEq)]
enum Shape {
    Limb(Limb),
    Block(Rect),
}

pub(super) struct Foreground(DisplayList<(Shape, Colour)>);

/// Adds shapes that are given in the world's units.
struct Lister<'a> {
    list: &'a mut DisplayList<(Shape, Colour)>,
    lens: Lens,
    top_row: i32,
}

impl Foreground {
    pub(super) fn new() -> Self {
        Self(DisplayList::with_room_for(128))
    }

    /// Lists what the next frame has. The rope leaves the ground at `belay`.
    pub(super) fn list(
        &mut self,
        state: &State<'_>,
        looks: &Looks,
        belay: f32,
        lens: Lens,
        top_row: i32,
    ) {
        self.0.begin();
        let mut lister = Lister { list: &mut self.0, lens, top_row };
        if looks.gauges {
            lister.gauges(state);
        }
        if state.roped {
            lister.rope(state, belay, looks.rope.into());
        }
        lister.climber(&state.joints, looks);
    }

    pub(super) fn changes(&self, changed: &mut Damage) {
        self.0.changes(changed);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for (shape, colour) in self.0.groups_in(canvas.clip()).flatten() {
            match *shape {
                Shape::Limb(limb) => canvas.draw(limb, Coat::paint(*colour, 1.0)),
                Shape::Block(area) => canvas.fill(area, *colour),
            }
        }
    }
}

impl Lister<'_> {
    fn limb(&mut self, ends: [Vec2; 2], radii: [f32; 5], caps: [f32; 2], colour: Colour) {
        // With hard edges, anything thinner would fall between the pixels.
        let in_pixels = |units: f32| (units * self.lens.scale).max(0.6);
        let ends = ends.map(|end| self.lens.project(end, self.top_row));
        let limb = Limb::new(ends, radii.map(in_pixels), caps.map(in_pixels), 1.0);
        self.list.push((Shape::Limb(limb), colour), limb.bounds());
    }

    fn line(&mut self, ends: [Vec2; 2], radius: f32, colour: Colour) {
        self.limb(ends, [radius; 5], [radius; 2], colour);
    }

    fn oval(&mut self, centre: Vec2, [across, up]: [f32; 2], colour: Colour) {
        self.limb([centre; 2], [across; 5], [up; 2], colour);
    }

    fn climber(&mut self, joints: &Joints, looks: &Looks) {
        let Joints { left_shoulder, left_elbow, left_hand, left_hip, left_knee, .. } = *joints;
        let Joints { right_shoulder, right_elbow, right_hand, right_hip, right_knee, .. } = *joints;
        let arms =
            [[left_shoulder, left_elbow, left_hand], [right_shoulder, right_elbow, right_hand]];
        let legs = [
            [left_hip, left_knee, joints.left_heel, joints.left_toe],
            [right_hip, right_knee, joints.right_heel, joints.right_toe],
        ];
        let [girdle, pelvis, neck, head] =
            [joints.girdle, joints.pelvis, joints.neck, joints.head].map(Vec2::from);
        let (skin, shirt) = (looks.skin.into(), looks.shirt.into());

        self.list.begin_group();
        for [hip, knee, heel, toe] in legs.map(|leg| leg.map(Vec2::from)) {
            self.line([knee, heel], 4.0, looks.lower_legs.into());
            self.line([hip, knee], 5.2, looks.upper_legs.into());
            self.line([heel, toe], 3.2, looks.shoes.into());
        }
        self.line([left_hip.into(), right_hip.into()], 5.2, looks.upper_legs.into());
        self.line([girdle, neck], 3.8, skin);
        self.limb(
            [pelvis.lerp(girdle, 0.14), girdle],
            [11.0, 11.0, 12.5, 14.5, 15.5],
            [1.0, 3.8],
            shirt,
        );
        // Darker sleeves show an arm that crosses the back.
        for [shoulder, elbow, hand] in arms.map(|arm| arm.map(Vec2::from)) {
            self.line([elbow, hand], 2.8, skin);
            self.oval(hand, [3.8; 2], skin);
            self.line([shoulder, elbow], 3.8, colour::mix(shirt, BLACK, 0.2));
        }
        self.oval(head, [7.5, 10.0], skin);
        self.oval(head + Vec2::Y * 1.8, [7.5, 8.2], HAIR);
        let bag = looks.chalk_bag.into();
        self.limb([pelvis + Vec2::Y * 3.0, pelvis - Vec2::Y * 4.0], [4.5; 5], [0.8, 3.0], bag);
        self.oval(pelvis + Vec2::Y * 3.5, [4.0, 1.4], colour::WHITE);
    }

    /// Only the mixture with rules that have a rope shows one.
    fn rope(&mut self, state: &State<'_>, belay: f32, colour: Colour) {
        let mut last = Vec2::X * belay;
        self.list.begin_group();
        for bolt in state.protection.iter().copied().map(Vec2::from) {
            self.line([last, bolt], 0.8, colour);
            self.oval(bolt, [2.5; 2], BLACK);
            last = bolt;
        }
        self.list.begin_group();
        self.line([last, state.joints.pelvis.into()], 0.8, colour);
    }

    /// Energy on the left, and its present use on the right.
    fn gauges(&mut self, state: &State<'_>) {
        let side = self.lens.view.width.min(self.lens.view.height) as f32;
        let [width, height] =
            [(side / 40.0).max(3.0), (side / 5.0).max(10.0)].map(|size| size as i32);
        // They wander by more than their own width, so that nothing burns in.
        let wander = |ticks| (width as f32 * (1.6 + 1.1 * wave(state.tick, ticks, 0.0))) as i32;
        let (left, top) = (wander(41_000), wander(29_000));
        for (column, level) in (0..).zip([state.energy, state.effort]) {
            let case =
                Rect::new(left + column * (width + width / 2), top, width as u32, height as u32);
            let bar = case.inset(1, 1);
            let filled =
                Rect { top: bar.bottom - (level * bar.height() as f32 + 0.5) as i32, ..bar };
            self.list.begin_group();
            self.list.push((Shape::Block(case), BLACK), case);
            self.list.push((Shape::Block(filled), GAUGE), case);
        }
    }
}

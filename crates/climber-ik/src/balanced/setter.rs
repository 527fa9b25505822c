//! Makes crags as a route setter would: a line of few holds, in passages that each ask for
//! something else.

use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::Rng;
use sim_kit::math::lerp;

use crate::config::Config;
use crate::crag::{Hold, HoldKind, Shape};

/// The line turns back when it is this far from the middle.
const HALF_WIDTH: f32 = 60.0;
/// How far below a handhold the feet are when it is used.
const BODY: f32 = 128.0;
/// Crags are set for the usual body, and drawn closer for one shorter than this, in centimetres.
const SHORTEST_SUITED: f32 = 165.0;

/// More holds than a crag will have.
pub(super) fn most_holds(config: &Config) -> usize {
    (config.height / scale(config) / 7.0) as usize + 16
}

fn scale(config: &Config) -> f32 {
    (config.stature.min(config.arm_span.unwrap_or(config.stature)) / SHORTEST_SUITED).min(1.0)
}

/// Fills `holds` from the ground up. The `grade` runs from 0 to a little over 1.
pub(super) fn set(config: &Config, grade: f32, rng: &mut Rng, holds: &mut Vec<Hold>) {
    let scale = scale(config);
    holds.clear();
    let mut setter = Setter {
        hand: if rng.chance(0.5) { -1.0 } else { 1.0 },
        rng,
        holds,
        grade,
        stretch: lerp(0.92, 1.1, grade) * lerp(1.0, 1.12, config.hold_spacing - 1.0),
        at: Vec2::new(0.0, 100.0),
        top: config.height / scale,
    };
    setter.line();
    let middle = setter.at.x * scale;
    for hold in holds.iter_mut() {
        [hold.from, hold.to] = [hold.from, hold.to].map(|end| end.map(|it| it * scale));
    }
    holds.sort_unstable_by_key(|hold| (hold.from[1].to_bits(), hold.from[0].to_bits()));
    let lip = [-42.0, 42.0].map(|x| [middle + x, config.height]);
    holds.push(Hold::new(HoldKind::Ledge, lip, 1.0).shaped(Shape::Jug, Vec2::NEG_Y));
    holds.iter_mut().enumerate().for_each(|(id, hold)| hold.id = id);
}

struct Setter<'a> {
    rng: &'a mut Rng,
    holds: &'a mut Vec<Hold>,
    grade: f32,
    /// A factor on the rise from one handhold to the next.
    stretch: f32,
    /// The middle of the line, at the height of the last handhold.
    at: Vec2,
    /// The side of the hand whose turn it is.
    hand: f32,
    top: f32,
}

impl Setter<'_> {
    fn line(&mut self) {
        self.at.y += 25.0;
        self.handhold(22.0, Shape::Jug, 0.0);
        self.advance(0.0, 30.0);
        self.handhold(22.0, Shape::Jug, 0.0);
        let (mut next_leap, mut passage) = (self.rng.between(380.0, 760.0), 0);
        while self.has_room(0.0) {
            if self.at.y > next_leap && self.has_room(200.0) {
                next_leap = self.at.y + self.rng.between(520.0, 800.0);
                self.leap();
            }
            passage = (passage + 1 + self.rng.below(4)) % 5;
            match passage {
                0 => self.layback(),
                1 => self.traverse(),
                2 if self.has_room(110.0) => self.crack(),
                3 => self.face(true),
                _ => self.face(false),
            }
            if self.has_room(40.0)
                && self.at.y + 40.0 < next_leap
                && self.rng.chance(lerp(0.75, 0.3, self.grade))
            {
                self.rail();
            }
        }
        self.advance(0.0, (self.top - self.at.y) / self.stretch);
    }

    /// Whether a hold and so much more fit under the top.
    fn has_room(&self, more: f32) -> bool {
        self.at.y + 58.0 + more < self.top
    }

    /// A side to head for: back to the middle, or else either.
    fn way(&mut self) -> f32 {
        if self.rng.chance(0.5 - 0.5 * self.at.x / HALF_WIDTH) { 1.0 } else { -1.0 }
    }

    /// Moves the line on, and gives the feet something for that.
    fn advance(&mut self, aside: f32, rise: f32) {
        self.at = Vec2::new(self.at.x + aside, self.at.y + rise * self.stretch);
        self.hand = -self.hand;
        let out = if self.rng.chance(0.25) {
            self.rng.between(30.0, 42.0)
        } else {
            self.rng.between(8.0, 24.0)
        };
        let below = BODY + self.rng.between(-8.0, 8.0);
        self.foothold(Vec2::new(-self.hand * out, -below));
        if rise > 44.0 || self.rng.chance(0.75) {
            let out = self.rng.between(12.0, 34.0);
            self.foothold(Vec2::new(self.hand * out, -below - 16.0));
        }
    }

    fn foothold(&mut self, offset: Vec2) {
        let point = self.at + offset;
        let is_near = |hold: &Hold| hold.nearest_point(point).distance(point) < 17.0;
        if point.y > 18.0 && !self.holds.iter().rev().take(24).any(is_near) {
            let hold = Hold::new(HoldKind::Hold, [point.into(); 2], self.rng.between(0.05, 0.18));
            self.holds.push(hold.shaped(Shape::Foot, Vec2::NEG_Y));
        }
    }

    /// A hold `out` from the line on the side of the hand, pulled `slant` to the right of down.
    fn handhold(&mut self, out: f32, shape: Shape, slant: f32) {
        let point = Vec2::new(self.at.x + self.hand * out, self.at.y.min(self.top - 24.0));
        let size = self.rng.between(0.45, 1.0) - 0.2 * self.grade;
        let hold = Hold::new(HoldKind::Hold, [point.into(); 2], size);
        self.holds.push(hold.shaped(shape, Vec2::new(slant, -1.0)));
    }

    fn any_shape(&mut self) -> Shape {
        match self.rng.unit() / lerp(0.35, 0.95, self.grade) {
            ..0.55 => Shape::Crimp,
            ..1.0 => Shape::Sloper,
            _ => Shape::Jug,
        }
    }

    /// Holds to left and right in turn. Squeezed ones face away from each other.
    fn face(&mut self, is_squeezed: bool) {
        let drift = self.way() * self.rng.between(0.0, 11.0);
        for _ in 0..3 + self.rng.below(2) {
            if !self.has_room(0.0) {
                return;
            }
            let rise = self.rng.between(32.0, 50.0);
            self.advance(drift, rise);
            let (out, shape) = (self.rng.between(16.0, 30.0), self.any_shape());
            if is_squeezed && shape != Shape::Sloper {
                let slant = -self.hand * self.rng.between(0.7, 1.4);
                self.handhold(out + 6.0, shape, slant);
            } else {
                let slant = self.rng.between(-0.2, 0.2) - 0.15 * self.hand;
                self.handhold(out, shape, slant);
            }
        }
    }

    /// Holds in a column, which all pull to one side.
    fn layback(&mut self) {
        let side = self.way();
        for _ in 0..3 {
            if !self.has_room(0.0) {
                return;
            }
            let (rise, slant) = (self.rng.between(30.0, 40.0), self.rng.between(0.9, 1.5));
            self.advance(4.0 * side, rise);
            self.handhold(7.0 + 14.0 * side * self.hand, Shape::Jug, -side * slant);
        }
    }

    /// Sideways, on holds that the hands can share.
    fn traverse(&mut self) {
        let way = self.way();
        for _ in 0..2 {
            if !self.has_room(0.0) {
                return;
            }
            let (aside, rise) = (self.rng.between(26.0, 36.0), self.rng.between(20.0, 30.0));
            self.advance(way * aside, rise);
            self.hand = way;
            self.foothold(Vec2::new(way * 24.0, -BODY - 12.0));
            let shape = if self.rng.chance(0.5 * self.grade) { Shape::Sloper } else { Shape::Jug };
            self.handhold(16.0, shape, -0.2 * way);
        }
        self.hand = -way;
    }

    fn crack(&mut self) {
        let (from, drift) = (self.at + Vec2::Y * 26.0, self.way() * self.rng.between(1.0, 6.0));
        for _ in 0..3 {
            self.advance(drift, 40.0 / self.stretch);
        }
        let crack =
            Hold::new(HoldKind::Crack, [from.into(), (self.at + Vec2::Y * 8.0).into()], 0.1);
        self.holds.push(crack.shaped(Shape::Jug, Vec2::NEG_Y));
    }

    /// A ledge for both hands, to rest on or to leap from.
    fn rail(&mut self) {
        self.advance(0.0, 36.0);
        self.foothold(Vec2::new(self.hand * 20.0, -BODY));
        let half = Vec2::X * self.rng.between(14.0, 20.0);
        let ends = [self.at - half, self.at + half].map(Into::into);
        self.holds.push(Hold::new(HoldKind::Ledge, ends, 1.0).shaped(Shape::Jug, Vec2::NEG_Y));
    }

    /// A blank stretch, with a jug beyond the usual reach.
    fn leap(&mut self) {
        self.rail();
        let (aside, rise) =
            (self.way() * self.rng.between(0.0, 10.0), self.rng.between(43.0, 46.0));
        for _ in 0..2 {
            self.advance(aside, rise / self.stretch);
        }
        self.holds.push(
            Hold::new(HoldKind::Hold, [self.at.into(); 2], 1.0).shaped(Shape::Jug, Vec2::NEG_Y),
        );
        self.foothold(Vec2::new(26.0, -62.0));
        self.foothold(Vec2::new(-27.0, -44.0));
    }
}

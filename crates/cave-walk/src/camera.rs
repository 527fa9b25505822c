//! Choosing a viewpoint, and cutting or gliding to it without losing sight of the hero.

use core::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use serde::Serialize;
use sim_kit::{StateHasher, math};

use crate::heading::{above, facing, wrap};
use crate::hero::HeroState;
use crate::rock::Rock;
use crate::{Input, Transition, View};

/// Just under the half metre that is promised, to leave room for rounding.
const LONGEST_GLIDE: f32 = 0.48;
/// A viewpoint is clear if a ball of this radius can travel to it from the hero.
const ROOM: f32 = 0.25;
/// The line of sight always passes at least this far from rock.
const LEAST_ROOM: f32 = 0.06;
/// How long a better viewpoint must stay clear before the camera moves up to it.
const CLEAR_TICKS_TO_SWITCH: u32 = 45;
/// How long the camera puts up with a hidden viewpoint, in case it is only a passing column.
const HIDDEN_TICKS_TO_SWITCH: u32 = 12;
/// The furthest that the camera looks down, in radians.
const STEEPEST: f32 = 1.45;
/// How long a glance lasts after the last touch of its controls.
const GLANCE_TICKS: u32 = 60;

impl View {
    const ALL: [Self; 6] = [Self::Back, Self::Front, Self::Left, Self::Right, Self::Top, Self::Eye];

    fn boom(self, heading: f32) -> Boom {
        let (turn, pitch, length) = match self {
            Self::Back => (0.0, 0.2, 3.3),
            Self::Front => (PI, 0.08, 3.0),
            Self::Left => (-FRAC_PI_2, 0.1, 2.6),
            Self::Right => (FRAC_PI_2, 0.1, 2.6),
            Self::Top => (0.0, 1.3, 2.4),
            Self::Eye => (0.0, 0.05, 0.0),
        };
        Boom { yaw: heading + turn, pitch, length }
    }

    fn is_clear(self, hero: &HeroState, rock: &Rock) -> bool {
        let (boom, anchor) = (self.boom(hero.heading), hero.anchor());
        rock.sweep(anchor, anchor - boom.gaze() * boom.length, ROOM).is_none()
    }

    fn best(hero: &HeroState, rock: &Rock) -> Self {
        Self::ALL.into_iter().find(|view| view.is_clear(hero, rock)).unwrap_or(Self::Eye)
    }
}

/// The camera. It always has a clear line to the point 1.5 m above the hero's feet. Unless it
/// [cuts](Transition::Cut), it moves at most 0.5 m a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: [f32; 3],
    /// The viewpoint that it is at, or on its way to.
    pub view: View,
    /// The unit vector that it looks along.
    #[serde(skip)]
    pub gaze: [f32; 3],
}

/// An arm from the hero to the camera, which looks back along it.
#[derive(Clone, Copy, Debug)]
struct Boom {
    /// The heading that the camera faces.
    yaw: f32,
    /// How far it looks down.
    pitch: f32,
    length: f32,
}

impl Boom {
    fn gaze(&self) -> Vec3 {
        let (sin, cos) = math::sin_cos(self.pitch);
        (facing(self.yaw) * cos).with_y(-sin)
    }

    /// Its end, as far out as the rock allows, and the share of its length that that is.
    fn stretched(&self, anchor: Vec3, rock: &Rock) -> (Vec3, f32) {
        let arm = -self.gaze() * self.length;
        let extension = rock.sweep(anchor, anchor + arm, ROOM).map_or(1.0, |hit| hit.share);
        (anchor + arm * extension, extension)
    }
}

/// The camera's moving parts, of which [`Camera`] is the view.
#[derive(Clone, Debug)]
pub(crate) struct CameraState {
    transition: Transition,
    position: Vec3,
    view: View,
    pub(crate) fixed: Option<View>,
    /// How long each viewpoint above the present one has been clear.
    clear_ticks: [u32; 6],
    hidden_ticks: u32,
    boom: Boom,
    /// How fast the boom swings, in radians a tick.
    swing: f32,
    /// How much of the boom the rock leaves room for.
    extension: f32,
    /// The anchor as last seen.
    anchor: Vec3,
    /// The anchor's height, smoothed so that jumps do not jolt the picture.
    level: f32,
    glance: [f32; 2],
    glance_ticks: u32,
}

impl CameraState {
    pub(crate) fn new(
        hero: &HeroState,
        rock: &Rock,
        fixed: Option<View>,
        transition: Transition,
    ) -> Self {
        let view = fixed.unwrap_or_else(|| View::best(hero, rock));
        let (boom, anchor) = (view.boom(hero.heading), hero.anchor());
        let (position, extension) = boom.stretched(anchor, rock);
        Self {
            transition,
            position,
            view,
            fixed,
            clear_ticks: [0; 6],
            hidden_ticks: 0,
            boom,
            swing: 0.0,
            extension,
            anchor,
            level: anchor.y,
            glance: [0.0; 2],
            glance_ticks: 0,
        }
    }

    pub(crate) fn apply_input(&mut self, input: &Input) {
        if input.free_view || input.fix_view.is_some() {
            self.fixed = input.fix_view;
        }
        let [left, up] = input.look.map(|x| if x.is_finite() { x.clamp(-PI, PI) } else { 0.0 });
        if left != 0.0 || up != 0.0 {
            self.glance = [wrap(self.glance[0] + left), (self.glance[1] + up).clamp(-0.9, 0.7)];
            self.glance_ticks = GLANCE_TICKS;
        } else if self.glance_ticks > 0 {
            self.glance_ticks -= 1;
        } else {
            self.glance = [0.0; 2];
        }
    }

    /// Follows the hero, and returns false if he must wait where he was for it to keep up.
    pub(crate) fn step(&mut self, hero: &HeroState, rock: &Rock, lingering: bool) -> bool {
        match self.transition {
            Transition::Glide => {
                self.choose(hero, rock, lingering);
                self.glide(hero, rock)
            }
            Transition::Cut => {
                self.cut(hero, rock);
                true
            }
        }
    }

    fn cut(&mut self, hero: &HeroState, rock: &Rock) {
        self.view = self.fixed.unwrap_or_else(|| View::best(hero, rock));
        let (Boom { yaw, pitch, length }, [left, up]) = (self.view.boom(hero.heading), self.glance);
        self.boom = Boom { yaw: yaw + left, pitch: (pitch - up).min(STEEPEST), length };
        (self.anchor, self.level) = (hero.anchor(), hero.anchor().y);
        (self.position, self.extension) = self.boom.stretched(self.anchor, rock);
    }

    /// Picks the viewpoint. While `lingering`, a clear one is kept even if it is not the best.
    fn choose(&mut self, hero: &HeroState, rock: &Rock, lingering: bool) {
        let chosen = self.fixed.unwrap_or_else(|| {
            let better = &View::ALL[..self.view as usize];
            for (view, ticks) in better.iter().zip(&mut self.clear_ticks) {
                *ticks = if view.is_clear(hero, rock) { *ticks + 1 } else { 0 };
            }
            let clear = self.view.is_clear(hero, rock);
            self.hidden_ticks = if clear { 0 } else { self.hidden_ticks + 1 };
            let proven =
                better.iter().find(|&&v| self.clear_ticks[v as usize] >= CLEAR_TICKS_TO_SWITCH);
            match proven {
                _ if self.hidden_ticks >= HIDDEN_TICKS_TO_SWITCH => View::best(hero, rock),
                Some(&view) if !lingering => view,
                _ => self.view,
            }
        });
        if chosen != self.view {
            (self.view, self.hidden_ticks) = (chosen, 0);
            self.clear_ticks[chosen as usize..].fill(0);
        }
    }

    /// Glides toward the viewpoint. Returns false if no place within reach shows the hero where
    /// he now is. The camera has then closed in on where he was, and he must wait there.
    fn glide(&mut self, hero: &HeroState, rock: &Rock) -> bool {
        let anchor = hero.anchor();
        self.swing_boom(hero.heading);
        self.level = math::lerp(self.level, anchor.y, 0.1).clamp(anchor.y - 0.6, anchor.y + 0.6);
        let arm = self.pivot(anchor) - self.boom.gaze() * self.boom.length - anchor;
        let room = rock.sweep(anchor, anchor + arm, ROOM).map_or(1.0, |hit| hit.share);
        let rate = if room < self.extension { 0.2 } else { 0.05 };
        self.extension = math::lerp(self.extension, room, rate);

        let toward = |goal: Vec3, limit: f32| (goal - self.position).clamp_length_max(limit);
        let carried = (anchor - self.anchor).clamp_length_max(LONGEST_GLIDE);
        // The last line of sight is known to be clear, so closing in along it is always safe.
        let retreat = toward(self.anchor, LONGEST_GLIDE);
        let moves = [
            toward(anchor + arm * self.extension, LONGEST_GLIDE),
            carried + toward(self.anchor, (LONGEST_GLIDE - carried.length()).max(0.0)),
            retreat,
        ];
        let sees = |step: &Vec3| rock.sweep(anchor, self.position + step, LEAST_ROOM).is_none();
        let choice = moves.iter().position(sees);
        self.position += choice.map_or(retreat, |index| moves[index]);
        if choice.is_some() {
            self.anchor = anchor;
        }
        if choice != Some(0) {
            let reached = self.position.distance(self.anchor) / arm.length().max(0.1);
            self.extension = self.extension.min(reached);
        }
        choice.is_some()
    }

    fn swing_boom(&mut self, heading: f32) {
        let goal = self.view.boom(heading);
        let wanted = (wrap(goal.yaw + self.glance[0] - self.boom.yaw) * 0.1).clamp(-0.07, 0.07);
        self.swing = math::lerp(self.swing, wanted, 0.35);
        let pitch = (goal.pitch - self.glance[1]).min(STEEPEST);
        self.boom = Boom {
            yaw: wrap(self.boom.yaw + self.swing),
            pitch: math::lerp(self.boom.pitch, pitch, 0.08),
            length: math::lerp(self.boom.length, goal.length, 0.08),
        };
        // Decaying for ever would end in subnormal numbers, which are slow.
        for value in [&mut self.swing, &mut self.boom.length] {
            *value = if value.abs() < 1e-6 { 0.0 } else { *value };
        }
    }

    /// The point that the boom turns about.
    fn pivot(&self, anchor: Vec3) -> Vec3 {
        above(anchor, (self.level - anchor.y) * (self.boom.length / 3.0).min(1.0))
    }

    pub(crate) fn view(&self) -> Camera {
        // Aiming beyond the hero keeps the gaze steady when the camera is very close to him.
        let aim = self.pivot(self.anchor) + self.boom.gaze() * 1.5;
        let gaze = (aim - self.position).normalize_or(self.boom.gaze());
        Camera { position: self.position.into(), view: self.view, gaze: gaze.into() }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Boom { yaw, pitch, length } = self.boom;
        hasher.floats(&self.position.to_array());
        hasher.floats(&[yaw, pitch, length, self.swing, self.extension, self.level]);
        hasher.floats(&self.glance);
        let fixed = self.fixed.map_or(u32::MAX, |view| view as u32);
        let counts = [self.view as u32, fixed, self.hidden_ticks, self.glance_ticks];
        for value in counts.into_iter().chain(self.clear_ticks) {
            hasher.unsigned(value);
        }
    }
}

//! Choosing a viewpoint, and cutting or gliding to it without losing sight of the hero.

mod boom;
mod calm;

use core::f32::consts::PI;

use glam::Vec3;
use serde::Serialize;
use sim_kit::{StateHasher, math};

use self::boom::{Boom, ROOM, STEEPEST};
pub(crate) use self::calm::Shot;
use self::calm::{CLOSEST, Calm};
use crate::heading::{above, wrap};
use crate::hero::HeroState;
use crate::rock::Rock;
use crate::{Input, Transition, View};

/// Just under the half metre that is promised, to leave room for rounding.
const LONGEST_GLIDE: f32 = 0.48;
/// The line of sight always passes at least this far from rock.
const LEAST_ROOM: f32 = 0.06;
/// How long a better viewpoint must stay clear before the camera moves up to it.
const CLEAR_TICKS_TO_SWITCH: u32 = 45;
/// How long the camera puts up with a hidden viewpoint, in case it is only a passing column.
const HIDDEN_TICKS_TO_SWITCH: u32 = 12;
/// How long a glance lasts after the last touch of its controls.
const GLANCE_TICKS: u32 = 60;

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

/// The camera's moving parts, of which [`Camera`] is the view.
#[derive(Clone, Debug)]
pub(crate) struct CameraState {
    transition: Transition,
    calm: Option<Calm>,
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
        shot: &Shot,
    ) -> Self {
        let calm = (transition == Transition::Calm).then(|| Calm::new(hero, rock, shot, fixed));
        let view =
            calm.map_or_else(|| fixed.unwrap_or_else(|| View::best(hero, rock)), |it| it.view);
        let (boom, anchor) = (calm.map_or(view.boom(hero.heading), |it| it.goal), hero.anchor());
        let (position, extension) = boom.stretched(anchor, rock);
        Self {
            transition,
            calm,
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

    pub(crate) fn is_calm(&self) -> bool {
        self.calm.is_some()
    }

    /// Follows the hero, and returns false if he must wait where he was for it to keep up. Only
    /// the calm camera asks for the `shot`. While `lingering`, a clear viewpoint is kept even if
    /// it is not the best.
    pub(crate) fn step(
        &mut self,
        hero: &HeroState,
        rock: &Rock,
        lingering: bool,
        shot: impl FnOnce() -> Shot,
    ) -> bool {
        if let Some(calm) = &mut self.calm {
            let shot = shot();
            calm.choose(hero, rock, &shot, self.fixed, lingering && !shot.is_played);
            // What the rock took from the boom comes back at the calm camera's own pace.
            self.boom.length *= core::mem::replace(&mut self.extension, 1.0);
            let is_asked = self.fixed.is_some() || self.glance_ticks > 0;
            self.boom = calm.moved(self.boom, hero, rock, &shot, self.glance, is_asked);
            self.view = calm.view;
        } else if self.transition == Transition::Cut {
            self.cut(hero, rock);
            return true;
        } else {
            self.choose(hero, rock, lingering);
            self.swing_boom(hero.heading);
        }
        self.glide(hero, rock)
    }

    fn cut(&mut self, hero: &HeroState, rock: &Rock) {
        self.view = self.fixed.unwrap_or_else(|| View::best(hero, rock));
        let (Boom { yaw, pitch, length }, [left, up]) = (self.view.boom(hero.heading), self.glance);
        self.boom = Boom { yaw: yaw + left, pitch: (pitch - up).min(STEEPEST), length };
        (self.anchor, self.level) = (hero.anchor(), hero.anchor().y);
        (self.position, self.extension) = self.boom.stretched(self.anchor, rock);
    }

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
        self.level = math::lerp(self.level, anchor.y, 0.1).clamp(anchor.y - 0.6, anchor.y + 0.6);
        let arm = self.pivot(anchor) - self.boom.gaze() * self.boom.length - anchor;
        let room = rock.sweep(anchor, anchor + arm, ROOM).map_or(1.0, |hit| hit.share);
        let room =
            if self.is_calm() { room.max(CLOSEST / arm.length().max(CLOSEST)) } else { room };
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
        let gaze = self.calm.map_or(gaze, |calm| calm.framed(gaze, self.boom.length));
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
        self.calm.iter().for_each(|calm| calm.hash(hasher));
    }
}

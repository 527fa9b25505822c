//! The calm camera. It looks for the place near its viewpoint that is least trouble, pulling in,
//! rising or sliding, and drifts there. Only when there is none does it take another viewpoint.

use glam::Vec3;
use sim_kit::{StateHasher, math};

use super::boom::{Boom, ROOM, STEEPEST};
use crate::heading::{above, heading_of, level, wrap};
use crate::hero::HeroState;
use crate::rock::Rock;
use crate::{Hero, TICK, View};

/// It thinks again this often.
const THINKING_TICKS: u32 = 6;
/// It makes room for where the hero will be this many seconds on.
const FORESIGHT: f32 = 0.7;
/// The radius of the ball that must fit along the boom. It is just less than the hero's.
const ELBOW_ROOM: f32 = 0.32;
/// A viewpoint is given up after it has had less room than this for so long...
const CRAMPED: (f32, u32) = (1.5, 18);
/// ...and a better one is taken after it has had more room than this for so long.
const ROOMY: (f32, u32) = (2.2, 90);
/// Each metre of room less than this is more trouble than any slide.
const TIGHT: f32 = 3.5;
/// It comes closer than this only to keep him in sight, and not just to keep clear of rock.
pub(super) const CLOSEST: f32 = 1.3;
/// The fastest swing in radians a tick: 38 degrees a second, or enough to keep up with a player.
const SLOW_SWING: f32 = 0.011;
const QUICK_SWING: f32 = 0.05;
/// How far it slides round and rises, in radians, the least first.
const SLIDES: [f32; 9] = [0.0, 0.2, -0.2, 0.45, -0.45, 0.7, -0.7, 1.0, -1.0];
const RISES: [f32; 3] = [0.0, 0.3, -0.16];

/// The picture that is wanted, if the rock allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    /// The heading that the back viewpoint faces.
    pub(crate) yaw: f32,
    /// The radians by which it is raised more than usual, and the front one less.
    pub(crate) rise: f32,
    pub(crate) distance: f32,
    /// The radians to the left of the hero, and above him, that the picture's middle is.
    pub(crate) lead: [f32; 2],
    /// Those who should neither hide him nor be hidden by him.
    pub(crate) others: [Option<Vec3>; 2],
    pub(crate) is_played: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Calm {
    pub(super) view: View,
    /// The best place for the viewpoint. Its length is what there is room for.
    pub(super) goal: Boom,
    /// How far round from the viewpoint that is.
    slide: f32,
    /// How fast the boom swings and stretches, and the picture's lead.
    swing: f32,
    stretching: f32,
    lead: [f32; 2],
    ticks: u32,
    cramped_ticks: u32,
    roomy_ticks: u32,
}

/// Where the camera has to see from.
struct Watch<'a> {
    rock: &'a Rock,
    /// The hero's head: now, soon, and as long again after that.
    heads: [Vec3; 3],
}

impl<'a> Watch<'a> {
    fn new(hero: &HeroState, rock: &'a Rock) -> Self {
        let (head, ahead) = (hero.anchor(), hero.velocity() * (2.0 * FORESIGHT));
        let share = rock.sweep(head, head + ahead, ELBOW_ROOM).map_or(1.0, |hit| 0.8 * hit.share);
        Self { rock, heads: [0.0, 0.5, 1.0].map(|step| head + ahead * (step * share)) }
    }

    /// How much of a boom's length is free.
    fn room(&self, boom: Boom) -> f32 {
        let room = |head| self.rock.room(head, -boom.gaze(), boom.length, ELBOW_ROOM);
        self.heads.map(room).into_iter().fold(boom.length, f32::min)
    }

    fn hides_hips(&self, boom: Boom) -> bool {
        let hips = above(self.heads[0], 0.8 - Hero::EYE_HEIGHT);
        self.rock.sweep(hips, self.heads[0] - boom.gaze() * boom.length, 0.0).is_some()
    }
}

impl Calm {
    pub(super) fn new(hero: &HeroState, rock: &Rock, shot: &Shot, fixed: Option<View>) -> Self {
        let mut calm = Self {
            view: View::Eye,
            goal: View::Eye.boom(hero.heading),
            slide: 0.0,
            swing: 0.0,
            stretching: 0.0,
            lead: shot.lead,
            ticks: 0,
            cramped_ticks: 0,
            roomy_ticks: 0,
        };
        let watch = Watch::new(hero, rock);
        calm.view = fixed.unwrap_or_else(|| calm.first_with(ROOMY.0, hero, &watch, shot));
        (calm.goal, calm.slide) = calm.best_place(calm.view, hero, &watch, shot);
        calm
    }

    /// Picks the viewpoint, and the place for it.
    pub(super) fn choose(
        &mut self,
        hero: &HeroState,
        rock: &Rock,
        shot: &Shot,
        fixed: Option<View>,
        lingering: bool,
    ) {
        self.ticks = (self.ticks + 1) % THINKING_TICKS;
        if self.ticks > 0 && fixed.is_none_or(|view| view == self.view) {
            return;
        }
        let watch = Watch::new(hero, rock);
        let view = fixed.unwrap_or_else(|| {
            let count = |ticks: u32, holds: bool| if holds { ticks + THINKING_TICKS } else { 0 };
            let is_cramped = self.view != View::Eye && self.goal.length < CRAMPED.0;
            self.cramped_ticks = count(self.cramped_ticks, is_cramped);
            let roomy = self.first_with(ROOMY.0, hero, &watch, shot);
            self.roomy_ticks = count(self.roomy_ticks, (roomy as u8) < self.view as u8);
            if self.cramped_ticks >= CRAMPED.1 {
                self.first_with(CRAMPED.0, hero, &watch, shot)
            } else if self.roomy_ticks >= ROOMY.1 && !lingering {
                roomy
            } else {
                self.view
            }
        });
        if view != self.view {
            (self.view, self.slide, self.cramped_ticks, self.roomy_ticks) = (view, 0.0, 0, 0);
        }
        (self.goal, self.slide) = self.best_place(view, hero, &watch, shot);
    }

    /// The best viewpoint that has this much room.
    fn first_with(&self, room: f32, hero: &HeroState, watch: &Watch, shot: &Shot) -> View {
        let has_room = |&view: &View| self.best_place(view, hero, watch, shot).0.length >= room;
        View::ALL.into_iter().find(has_room).unwrap_or(View::Eye)
    }

    /// The least troublesome boom for a viewpoint, and how far it has slid.
    fn best_place(&self, view: View, hero: &HeroState, watch: &Watch, shot: &Shot) -> (Boom, f32) {
        let ideal = ideal(view, hero, shot);
        let (mut best, mut least) = ((ideal, 0.0), f32::MAX);
        let slides = if matches!(view, View::Top | View::Eye) { &SLIDES[..1] } else { &SLIDES };
        for (&slide, rise) in slides.iter().flat_map(|slide| RISES.map(|rise| (slide, rise))) {
            let pitch = (ideal.pitch + rise).min(STEEPEST);
            let boom = Boom { yaw: ideal.yaw + slide, pitch, ..ideal };
            let mut trouble =
                0.6 * slide.abs() + 1.1 * rise.abs() + 0.3 * (slide - self.slide).abs();
            trouble += shot
                .others
                .iter()
                .flatten()
                .map(|&it| overlap(boom, it - hero.body.feet))
                .sum::<f32>();
            if trouble >= least {
                continue;
            }
            let boom = Boom { length: watch.room(boom), ..boom };
            trouble += 1.3 * (1.0 - boom.length / ideal.length.max(0.1));
            trouble += (TIGHT.min(ideal.length) - boom.length).max(0.0)
                + 0.5 * f32::from(watch.hides_hips(boom));
            if trouble < least {
                (best, least) = ((boom, slide), trouble);
            }
        }
        best
    }

    /// The boom a tick later. It moves quickly if a person has `asked` for another view.
    pub(super) fn moved(
        &mut self,
        boom: Boom,
        hero: &HeroState,
        rock: &Rock,
        shot: &Shot,
        [left, up]: [f32; 2],
        is_asked: bool,
    ) -> Boom {
        let ideal = ideal(self.view, hero, shot);
        let error = wrap(ideal.yaw + self.slide + left - boom.yaw);
        // Where there is no room to go round him, it gets that over with.
        let is_squeezing = boom.length < CRAMPED.0 && error.abs() > 0.9;
        let is_quick = is_asked || is_squeezing || shot.is_played || self.view == View::Eye;
        let (pull, fastest, response) =
            if is_quick { (0.06, QUICK_SWING, 0.25) } else { (0.018, SLOW_SWING, 0.07) };
        self.swing = settled(self.swing, (error * pull).clamp(-fastest, fastest), response);
        let pitch = settled(boom.pitch, (self.goal.pitch - up).min(STEEPEST), pull);
        let next = Boom { yaw: wrap(boom.yaw + self.swing), pitch, length: ideal.length };

        let soon = Boom { yaw: next.yaw + self.swing * FORESIGHT / TICK, ..next };
        let watch = Watch::new(hero, rock);
        let foreseen = watch.room(next).min(watch.room(soon)).max(ROOMY.0);
        let room = rock.room(hero.anchor(), -next.gaze(), next.length, ROOM).max(CLOSEST);
        let length = room.min(foreseen).min(next.length);
        // Right behind his head it shows nothing, so it does not linger there.
        let is_hasty = length < boom.length || boom.length < CRAMPED.0;
        let rate = if is_hasty { 0.06 } else { 0.7 * pull };
        self.stretching = settled(self.stretching, (length - boom.length) * rate, 0.2);

        let lead = if self.view == View::Top { [0.0; 2] } else { shot.lead };
        self.lead = [0, 1].map(|axis| settled(self.lead[axis], lead[axis], 0.012));
        Boom { length: (boom.length + self.stretching).max(0.0), ..next }
    }

    /// A gaze at the hero, turned to put him off centre. Close up there is no room for that.
    pub(super) fn framed(&self, gaze: Vec3, length: f32) -> Vec3 {
        let [left, up] = self.lead.map(|lead| lead * math::ease((length - 1.0) / 5.0));
        let pitch = math::atan2(-gaze.y, level(gaze).length());
        Boom { yaw: heading_of(gaze) + left, pitch: pitch - up, length }.gaze()
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        hasher.floats(&[
            self.goal.pitch,
            self.goal.length,
            self.slide,
            self.swing,
            self.stretching,
        ]);
        for value in [self.ticks, self.cramped_ticks, self.roomy_ticks] {
            hasher.unsigned(value);
        }
    }
}

/// Where a viewpoint would be with no rock about. The back and the front go by the shot, so that
/// they stay put while the hero turns aside for a moment.
fn ideal(view: View, hero: &HeroState, shot: &Shot) -> Boom {
    let (usual, length) = (view.boom(shot.yaw), shot.distance);
    match view {
        View::Back => Boom { pitch: 0.15 + shot.rise, length, ..usual },
        View::Front => Boom { pitch: 0.04 - shot.rise, length, ..usual },
        View::Left | View::Right | View::Top => Boom { length: 0.8 * length, ..usual },
        View::Eye => view.boom(hero.heading),
    }
}

/// The trouble of looking along a boom, when someone stands at this offset from the hero.
fn overlap(boom: Boom, other: Vec3) -> f32 {
    let apart = level(other).cross(level(boom.gaze())).length();
    1.1 * math::ease(1.0 - apart / 1.5) * math::ease((13.0 - other.length()) / 2.0)
}

/// A share of the way to a goal. Closing in for ever would end in subnormal numbers, which are slow.
fn settled(value: f32, goal: f32, share: f32) -> f32 {
    if (goal - value).abs() < 1e-6 { goal } else { math::lerp(value, goal, share) }
}

use glam::Vec3;
use sim_kit::StateHasher;

use crate::Tunnel;
use crate::body::Body;
use crate::heading::{facing, heading_of, level, turn_toward};

/// Further along the tunnel than this from the hero, a monster sleeps.
const WAKING_RANGE: f32 = 30.0;
const SIGHT: f32 = 7.5;
/// It patrols this far each way from its home, and chases three times as far.
const PATROL_RANGE: f32 = 4.0;
const STRIKING_RANGE: f32 = 1.35;
const BITING_RANGE: f32 = 1.6;
/// The hero cannot walk closer than this.
const BLOCKING_RADIUS: f32 = 0.9;
const KICKS_TO_FELL: u32 = 2;
const REARING_TICKS: u32 = 36;
const STRIKING_TICKS: u32 = 64;
const REELING_TICKS: u32 = 28;

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// Pacing up and down.
    Patrolling,
    /// Running at the hero.
    Chasing,
    /// Rearing up, to bite.
    Striking,
    /// Thrown back by a kick.
    Reeling,
    /// On its back for good.
    Down,
}

/// A monster, about a metre across.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Monster {
    /// Where it stands.
    pub position: [f32; 3],
    /// The way it faces, in radians.
    pub heading: f32,
    /// What it is doing.
    pub mood: Mood,
    /// For how many ticks it has been doing so. Far from the hero it sleeps, and this stands still.
    pub mood_ticks: u32,
    /// The metres that it has covered, for pacing its legs.
    pub travelled: f32,
    pub(crate) body: Body,
    home: f32,
    at: f32,
    outward: bool,
    kicks: u32,
}

impl Monster {
    /// The [`mood_ticks`](Self::mood_ticks) at which the present mood ends by itself, if it does:
    /// when [`Striking`](Mood::Striking) or [`Reeling`](Mood::Reeling).
    pub fn mood_duration(&self) -> Option<u32> {
        match self.mood {
            Mood::Striking => Some(STRIKING_TICKS),
            Mood::Reeling => Some(REELING_TICKS),
            Mood::Patrolling | Mood::Chasing | Mood::Down => None,
        }
    }

    /// While it is [`Striking`](Mood::Striking), the [`mood_ticks`](Self::mood_ticks) at which it
    /// bites. The hero is [`Hurt`](crate::Event::Hurt) only on such a tick.
    pub fn bite_tick(&self) -> Option<u32> {
        (self.mood == Mood::Striking).then_some(REARING_TICKS)
    }

    pub(crate) fn new(tunnel: &Tunnel, home: f32) -> Self {
        let feet = tunnel.beside(home, 0.0);
        Self {
            position: feet.into(),
            body: Body::standing_at(feet),
            heading: heading_of(-tunnel.route.direction(home)),
            mood: Mood::Patrolling,
            mood_ticks: 0,
            travelled: 0.0,
            home,
            at: home,
            outward: false,
            kicks: 0,
        }
    }

    pub(crate) fn is_up(&self) -> bool {
        self.mood != Mood::Down
    }

    pub(crate) fn is_awake(&self, progress: f32) -> bool {
        (self.at - progress).abs() < WAKING_RANGE
    }

    fn set_mood(&mut self, mood: Mood) {
        (self.mood, self.mood_ticks) = (mood, 0);
    }

    /// One tick, with the hero at `prey`. Returns whether it bit him.
    pub(crate) fn step(&mut self, tunnel: &Tunnel, prey: Vec3) -> bool {
        self.mood_ticks = self.mood_ticks.saturating_add(1);
        let (gap, ticks) = (prey - self.body.feet, self.mood_ticks);
        let (distance, strayed) = (gap.length(), (self.at - self.home).abs());
        let speed = match self.mood {
            Mood::Patrolling => {
                if distance < STRIKING_RANGE || (distance < SIGHT && strayed < 2.0 * PATROL_RANGE) {
                    self.set_mood(Mood::Chasing);
                }
                self.patrol(tunnel);
                0.8
            }
            Mood::Chasing => {
                if distance < STRIKING_RANGE {
                    self.set_mood(Mood::Striking);
                } else if distance > 1.5 * SIGHT || strayed > 3.0 * PATROL_RANGE {
                    self.set_mood(Mood::Patrolling);
                }
                self.face(gap, 0.1);
                2.3 * facing(self.heading).dot(gap.normalize_or_zero()).max(0.0)
            }
            Mood::Striking => {
                if ticks >= STRIKING_TICKS {
                    self.set_mood(Mood::Chasing);
                }
                self.face(gap, 0.1);
                0.0
            }
            Mood::Reeling | Mood::Down => {
                if self.mood == Mood::Reeling && ticks >= REELING_TICKS {
                    self.set_mood(Mood::Chasing);
                }
                -5.0 * (1.0 - ticks as f32 / REELING_TICKS as f32).max(0.0)
            }
        };
        let before = self.body.feet;
        self.body.travel(&tunnel.rock, facing(self.heading) * speed);
        if self.body.feet != before {
            self.position = self.body.feet.into();
            self.travelled += level(self.body.feet - before).length();
            self.at = tunnel.route.progress(self.body.feet, self.at);
        }
        self.bite_tick() == Some(self.mood_ticks) && distance < BITING_RANGE
    }

    fn patrol(&mut self, tunnel: &Tunnel) {
        let way = if self.outward { 1.0 } else { -1.0 };
        // Turning back on the clock too frees a monster that has met an obstacle.
        if (self.at - self.home) * way > PATROL_RANGE || self.mood_ticks % 720 == 719 {
            self.outward = !self.outward;
        }
        self.face(tunnel.route.point(self.at + 1.5 * way) - self.body.feet, 0.05);
    }

    fn face(&mut self, direction: Vec3, limit: f32) {
        self.heading = turn_toward(self.heading, heading_of(direction), limit);
    }

    /// Takes a kick from a hero at `from`. Returns whether that felled it.
    pub(crate) fn take_kick(&mut self, from: Vec3) -> bool {
        self.kicks += 1;
        self.heading = heading_of(from - self.body.feet);
        self.body.leap(3.0);
        self.set_mood(if self.kicks >= KICKS_TO_FELL { Mood::Down } else { Mood::Reeling });
        !self.is_up()
    }

    /// The part of a hero's velocity that does not take him into this monster.
    pub(crate) fn deflect(&self, hero: Vec3, velocity: Vec3) -> Vec3 {
        let gap = self.body.feet - hero;
        if !self.is_up() || gap.length_squared() > BLOCKING_RADIUS * BLOCKING_RADIUS {
            return velocity;
        }
        let inward = level(gap).normalize_or_zero();
        velocity - inward * velocity.dot(inward).max(0.0)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.body.hash(hasher);
        hasher.floats(&[self.heading, self.home, self.at]);
        for value in [self.mood as u32, self.mood_ticks, self.outward.into(), self.kicks] {
            hasher.unsigned(value);
        }
    }
}

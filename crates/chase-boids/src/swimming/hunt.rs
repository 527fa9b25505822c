//! What a fish of the pack wishes for: to roam, feed, hunt or bolt, and always to have room.

use core::f32::consts::TAU;

use glam::Vec2;
use sim_kit::{TICKS_PER_SECOND, math};

use super::body::{Wish, swim};
use crate::motion::direction;
use crate::rules::Rules;
use crate::{Mood, Role, Runner};

const CRUISE: f32 = 0.24;
const PURSUIT: f32 = 0.6;
/// In radians a tick.
const AGILITY: f32 = 0.05;
/// Each may lunge for the first ticks of a round of so many, if it is this near.
const LUNGE_TICKS: u32 = 46;
const ROUND_TICKS: u32 = 70;
const LUNGES_WITHIN: f32 = 170.0;
const SNAPS_SHORT: f32 = 62.0;
/// Between lunges it hangs back by this much, and by less as the chase wears on.
const WARINESS: f32 = 145.0;
const TICKS_TO_BOLDNESS: u32 = 24 * TICKS_PER_SECOND;
/// It wants this many times the distance at which two touch.
const ROOM: f32 = 4.6;
const SCARE_TICKS: u32 = 62;
const SCARES_WITHIN: f32 = 300.0;
/// It turns back from the shallows, which begin this share of the way to the border.
const SHALLOWS: f32 = 0.68;

/// An escapist, and the ticks since it was chosen.
pub(crate) struct Quarry {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) age: u32,
}

/// The place of the last catch, and the ticks since.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scare {
    pub(crate) at: Vec2,
    pub(crate) age: u32,
}

impl Scare {
    pub(crate) fn later(self) -> Option<Self> {
        (self.age < SCARE_TICKS).then_some(Self { age: self.age + 1, ..self })
    }
}

/// All that one fish knows during a tick.
pub(crate) struct Hunt<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) all: &'a [Runner],
    pub(crate) index: usize,
    pub(crate) tick: u64,
    pub(crate) quarry: Option<Quarry>,
    pub(crate) to_food: Option<Vec2>,
    pub(crate) scare: Option<Scare>,
    /// Any direction.
    pub(crate) whim: Vec2,
}

impl Hunt<'_> {
    pub(crate) fn swim(&self, me: &mut Runner) {
        let heading = direction(me.velocity(), self.whim);
        let scare = self.scare.map(|scare| me.position() - scare.at);
        let (mut wish, shyness) = match (scare, self.to_food, &self.quarry, me.mood) {
            (Some(away), ..) if away.length() < SCARES_WITHIN => (bolt(away, heading), 0.5),
            (_, Some(way), ..) => (feed(way, heading), (way.length() / 300.0).min(1.0)),
            (.., Some(quarry), Mood::Chase) => self.chase(me, heading, quarry),
            (.., Some(quarry), Mood::Avoid) if quarry.position.distance(me.position()) < 250.0 => {
                (Wish { speed: PURSUIT, ..bolt(me.position() - quarry.position, heading) }, 1.0)
            }
            _ => (self.roam(heading), 0.6),
        };
        let room = self.way_to_room(me) * shyness;
        let outward = 2.0 * me.position() / self.rules.world - 1.0;
        let ashore =
            if self.to_food.is_some() { 0.0 } else { (outward.length() - SHALLOWS).max(0.0) };
        wish.way += room - outward * ashore * 3.0;
        wish.speed *= (1.0 + 0.5 * room.dot(heading)).clamp(0.45, 1.2);
        swim(me, &wish, heading, self.rules);
    }

    /// A number from 0 to 1 that differs as much as it can from those of the fish before and after.
    fn character(&self) -> f32 {
        (self.index as f32 * 0.618_034) % 1.0
    }

    fn roam(&self, heading: Vec2) -> Wish {
        let sway = |ticks: u64| {
            let ticks = ticks + 37 * (self.index as u64 % 7);
            math::sin(TAU * ((self.tick % ticks) as f32 / ticks as f32 + self.character()))
        };
        let way = heading + heading.perp() * 0.09 * (sway(410) + sway(670));
        Wish { way, speed: CRUISE * (1.0 + 0.4 * sway(230)), agility: 0.7 * AGILITY }
    }

    /// The wish, and how much it cares for room meanwhile.
    fn chase(&self, me: &Runner, heading: Vec2, quarry: &Quarry) -> (Wish, f32) {
        let offset = quarry.position - me.position();
        let (distance, towards) = (offset.length(), direction(offset, heading));
        let ticks_away = distance / self.rules.max_speed;
        let aim = |lead: f32| {
            let ahead = quarry.position + quarry.velocity * lead;
            direction(ahead.clamp(Vec2::ZERO, self.rules.world) - me.position(), towards)
        };
        let boldness = quarry.age.min(TICKS_TO_BOLDNESS) as f32 / TICKS_TO_BOLDNESS as f32;
        // In a large pack each waits longer for its turn.
        let round = ROUND_TICKS + 16 * self.all.len() as u32;
        let turn = quarry.age.wrapping_add((self.character() * round as f32) as u32) % round;
        let is_its_turn = turn < LUNGE_TICKS && quarry.age > 2 * TICKS_PER_SECOND;
        if is_its_turn && distance < LUNGES_WITHIN && heading.dot(towards) > -0.2 {
            // The first lunges snap at its tail.
            let short =
                direction(quarry.velocity, heading) * SNAPS_SHORT * (1.0 - 2.0 * boldness).max(0.0);
            let way = aim(ticks_away * boldness.min(0.5)) * distance - short;
            return (Wish { way: direction(way, towards), speed: 1.0, agility: AGILITY }, 0.25);
        }
        // Every third one makes for where the escapist will be, and the rest follow it.
        let cuts_off = self.index % 3 == 1;
        let way = if cuts_off { aim((1.6 * ticks_away).min(80.0)) } else { towards };
        // It gives way to where the escapist is about to be.
        let soon = offset + (quarry.velocity - me.velocity()) * (ticks_away * 0.6).min(10.0);
        let nearness = (1.0 - soon.length() / (WARINESS * (1.01 - boldness * boldness))).max(0.0);
        let speed = PURSUIT * (0.85 + 0.3 * self.character());
        let speed = speed * (1.0 - 1.5 * nearness * heading.dot(towards)).max(0.0);
        let way = way - direction(soon, towards) * 4.0 * nearness;
        (
            Wish { way, speed, agility: AGILITY * (1.0 + 1.5 * nearness) },
            (1.0 - 2.0 * nearness).max(0.1),
        )
    }

    /// Away from the others that are too near, and the longer the nearer they are.
    fn way_to_room(&self, me: &Runner) -> Vec2 {
        let others = self.all.iter().enumerate();
        let others = others.filter(|&(index, it)| index != self.index && it.role == Role::Runner);
        others.fold(Vec2::ZERO, |sum, (_, other)| {
            // From where both are about to be, so that two give way before they meet.
            let closing = (me.velocity() - other.velocity()) * 7.0 / self.rules.pace();
            let away = me.position() - other.position() + closing;
            let room = ROOM * (me.radius + other.radius);
            if away.length_squared() >= room * room {
                return sum;
            }
            sum + direction(away, self.whim) * 3.2 * (1.0 - away.length() / room)
        })
    }
}

fn bolt(away: Vec2, heading: Vec2) -> Wish {
    Wish { way: direction(away, heading), speed: 0.85, agility: 2.0 * AGILITY }
}

fn feed(way: Vec2, heading: Vec2) -> Wish {
    // It slows as it comes near, or it would circle the crumb for ever.
    let speed = (way.length() / 260.0).clamp(0.16, PURSUIT);
    Wish { way: direction(way, heading), speed, agility: 1.6 * AGILITY }
}

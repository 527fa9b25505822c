//! How a fish turns, speeds up and keeps off the bank.

use glam::Vec2;
use sim_kit::math;

use crate::Runner;
use crate::motion::{advance, direction};
use crate::rules::Rules;

/// The ticks that a turn takes to build up.
const TURN_BUILDS: f32 = 9.0;
/// The share of the angle to its wish that a fish would turn in a tick.
const TURN_GAIN: f32 = 0.11;
/// The share of the way to a higher speed that a tick covers, and to a lower one: it glides.
const THRUST: f32 = 0.07;
const GLIDE: f32 = 0.035;
/// It turns from a bank that is this many ticks ahead, and brakes for one that is half as far.
const FORESIGHT: f32 = 36.0;
/// It never quite stops, so it always has a heading.
const SLOWEST: f32 = 0.06;

pub(super) struct Wish {
    /// Of about length 1.
    pub(super) way: Vec2,
    pub(super) speed: f32,
    /// The fastest turn, in radians a tick.
    pub(super) agility: f32,
}

/// `fallback` is the heading of one that stands still.
pub(super) fn swim(me: &mut Runner, wish: &Wish, fallback: Vec2, rules: &Rules) {
    let (heading, top_speed) = (direction(me.velocity(), fallback), rules.top_speed(me.radius));
    // Any faster, and a turn would overshoot within a tick.
    let pace = rules.pace().min(4.0);
    let (low, high) = rules.bounds(me.radius);
    let ahead = me.position() + heading * (24.0 + FORESIGHT / pace * me.velocity().length());
    let inward = (ahead.clamp(low, high) - ahead) / 14.0;
    let way = wish.way + inward;

    let error = math::atan2(heading.perp_dot(way), heading.dot(way));
    // With its wish right behind it, a fish keeps to the turn that it has begun.
    let error = if error.abs() > 2.4 && me.turn != 0.0 { error.copysign(me.turn) } else { error };
    let most = wish.agility * pace;
    let wanted = (error * TURN_GAIN * pace).clamp(-most, most);
    let change = most * pace / TURN_BUILDS;
    me.turn += (wanted - me.turn).clamp(-change, change);

    let bank = Vec2::select(heading.cmpgt(Vec2::ZERO), high, low) - me.position();
    let room = (bank.abs() / heading.abs().max(Vec2::splat(1e-3))).min_element();
    let speed = me.velocity().length();
    let wanted = wish.speed * top_speed * (1.0 - 0.14 * error.abs());
    let speed = math::lerp(speed, wanted, pace * if wanted > speed { THRUST } else { GLIDE });
    let speed = speed.min(room * 2.0 * pace / FORESIGHT).max(SLOWEST * top_speed);
    let (sin, cos) = math::sin_cos(me.turn);
    let velocity = heading.rotate(Vec2::new(cos, sin)) * speed;
    // At the very bank it slides along, where any other runner would bounce.
    let (low, high) = (low.min(me.position()), high.max(me.position()));
    let velocity = velocity.clamp((low - me.position()) / 2.0, (high - me.position()) / 2.0);
    advance(me, velocity - me.velocity(), top_speed, rules);
}

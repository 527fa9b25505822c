//! The escapist's choice: it swims a few turns in its mind, and takes the safest.

use glam::Vec2;
use sim_kit::{TICKS_PER_SECOND, math};

use super::body::{Wish, swim};
use crate::motion::direction;
use crate::rules::Rules;
use crate::{Role, Runner};

const TICKS_TO_TIRE: u32 = 20 * TICKS_PER_SECOND;
/// Fresh, and tired.
const SPEED: [f32; 2] = [1.0, 0.32];
const AGILITY: [f32; 2] = [0.115, 0.05];
/// The changes of heading that it thinks of, in radians.
const TURNS: [f32; 11] = [0.0, -0.35, 0.35, -0.75, 0.75, -1.25, 1.25, -1.9, 1.9, -2.4, 2.4];
/// It thinks this many strides ahead, of so many ticks each.
const STRIDES: u32 = 6;
const STRIDE_TICKS: f32 = 7.0;
/// It keeps to an oval of open water, which reaches this share of the way to the border.
const OPEN_WATER: f32 = 0.42;
const MINDS_WITHIN: f32 = 330.0;

/// Steers and moves `me`, who was chosen `age` ticks ago. `whim` is where it would go unchased.
pub(crate) fn flee(me: &mut Runner, age: u32, whim: Vec2, all: &[Runner], rules: &Rules) {
    let tiredness = age.min(TICKS_TO_TIRE) as f32 / TICKS_TO_TIRE as f32;
    let [speed, agility] = [SPEED, AGILITY].map(|it| math::lerp(it[0], it[1], tiredness));
    let (start, heading) = (me.position(), direction(me.velocity(), whim));
    let threats = all.iter().filter(|other| {
        other.role == Role::Runner && other.position().distance(start) < MINDS_WITHIN
    });
    let nearest =
        threats.clone().map(|it| it.position().distance(start)).fold(MINDS_WITHIN, f32::min);
    // It spares itself while nobody is near.
    let speed = speed * math::lerp(1.0, 0.5, math::ease((nearest - 60.0) / 130.0));
    let ticks = STRIDE_TICKS / rules.pace();
    let stride = ticks * 0.5 * (me.velocity().length() + speed * rules.top_speed(me.radius));

    let mut best = (f32::INFINITY, heading);
    for turn in TURNS {
        let way = turned(heading, turn);
        // Changing its mind costs a little, or it would dither.
        let mut cost = 0.05 * (turn - me.turn * 9.0 / rules.pace()).abs() - 0.12 * way.dot(whim);
        let mut at = start;
        for count in 1..=STRIDES {
            let most = agility * STRIDE_TICKS * (count as f32 - 0.75);
            at += turned(heading, turn.clamp(-most, most)) * stride;
            let ashore = ((2.0 * at / rules.world - 1.0).length() - OPEN_WATER).max(0.0);
            cost += ashore * (1.2 + 9.0 * ashore);
            for other in threats.clone() {
                let then = other.position() + other.velocity() * ticks * count as f32;
                let reach = me.radius + other.radius;
                let apart = at.distance_squared(then) / (reach * reach);
                cost += 60.0 / (count + 1) as f32 / (4.0 + apart * apart * 0.25 + apart * 2.0);
            }
        }
        if cost < best.0 {
            best = (cost, way);
        }
    }
    swim(me, &Wish { way: best.1, speed, agility }, whim, rules);
}

fn turned(heading: Vec2, angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    heading.rotate(Vec2::new(cos, sin))
}

//! What the calm camera would like to show.

use glam::Vec3;
use sim_kit::math;

use crate::Tunnel;
use crate::camera::Shot;
use crate::heading::{facing, heading_of, level, wrap};
use crate::hero::HeroState;
use crate::set_piece::Stance;

/// From this far off the hero is a quarter of the frame high.
const DISTANCE: f32 = 6.4;
const PLAYERS_DISTANCE: f32 = 5.4;
/// The radians by which he stands beside the picture's middle, and under it.
const LEAD: [f32; 2] = [0.23, 0.2];

/// The shot of a hero who is `at` metres along. A player needs to see where he is pointed. The
/// autopilot's hero is seen along the tunnel, and from further off to one side in a chamber.
pub(crate) fn shot(
    tunnel: &Tunnel,
    hero: &HeroState,
    at: f32,
    others: [Option<Vec3>; 2],
    is_played: bool,
) -> Shot {
    let route = &tunnel.route;
    let (behind, ahead) =
        (route.point(at + 1.5) - route.point(at - 5.0), route.point(at + 11.0) - route.point(at));
    let (along, slope) = (heading_of(behind), behind.y / level(behind).length().max(1.0));
    let bend = wrap(heading_of(ahead) - along).clamp(-0.5, 0.5);
    if is_played {
        let onward = facing(along).dot(facing(hero.heading));
        let lead = [0.08 + 0.4 * bend * onward.max(0.0), 0.8 * LEAD[1]];
        let (yaw, rise) = (hero.heading - 0.08, -0.8 * slope * onward);
        return Shot { yaw, rise, distance: PLAYERS_DISTANCE, lead, others: [None; 2], is_played };
    }

    // The picture opens toward the next sight.
    let piece = tunnel.set_piece_near(at);
    let side = piece.map_or(1.0, |piece| (piece.focus[0] - route.point(piece.at).x).signum());
    let inside = piece.map_or(0.0, |piece| math::ease((17.0 - (at + 1.0 - piece.at).abs()) / 10.0));
    let usual = Stance { aside: -0.14, rise: 0.0, distance: DISTANCE };
    let Stance { aside, rise, distance } = piece.map_or(usual, |it| it.sight.stance());
    let yaw = along + 0.35 * bend + side * math::lerp(usual.aside, aside, inside);
    let lead = [side * LEAD[0], LEAD[1] + inside * (0.06 - 2.0 * rise.max(0.0))];
    let yaw = into_side_passage(tunnel, hero.body.feet, at, yaw);
    Shot {
        yaw,
        rise: rise * inside - 0.8 * slope,
        distance: math::lerp(DISTANCE, distance, inside),
        lead,
        others,
        is_played,
    }
}

/// A yaw, turned to look down a side passage as far as the hero has gone into it.
fn into_side_passage(tunnel: &Tunnel, feet: Vec3, at: f32, yaw: f32) -> f32 {
    let Some(passage) = tunnel.side_passages.iter().find(|it| (it.at - at).abs() < 6.0) else {
        return yaw;
    };
    let mouth = tunnel.route.point(passage.at);
    let inward = (passage.end - mouth).normalize();
    yaw + wrap(heading_of(inward) - yaw) * math::ease(((feet - mouth).dot(inward) - 0.5) / 4.0)
}

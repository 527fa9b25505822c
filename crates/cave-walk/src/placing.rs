//! Where gems, monsters and Alice are when a game starts.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec3;
use sim_kit::Rng;

use crate::heading::above;
use crate::{Sight, Tunnel};

/// A gem, which floats at the height of the hero's hands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gem {
    /// Where it is.
    pub position: [f32; 3],
    /// Metres along the tunnel.
    pub at: f32,
    /// Whether the hero has it.
    pub taken: bool,
    /// Whether it lies down a side passage.
    pub(crate) is_hidden: bool,
}

/// A place in one of `count` equal stretches, which end just short of the exit.
pub(crate) fn scatter(rng: &mut Rng, index: u32, count: u32, along: Range<f32>) -> f32 {
    let share = (index as f32 + rng.between(0.15, 0.85)) / count as f32;
    along.start + (0.96 * along.end - along.start) * share
}

/// One at the end of each side passage, and the rest beside the way, in order along it.
pub(crate) fn place_gems(tunnel: &Tunnel, count: u32, rng: &mut Rng) -> Vec<Gem> {
    let gem = |floor, at, is_hidden| Gem {
        position: above(floor, 1.1).into(),
        at,
        taken: false,
        is_hidden,
    };
    let passages = tunnel.side_passages.iter().take(count as usize);
    let mut gems: Vec<_> = passages.map(|passage| gem(passage.end, passage.at, true)).collect();
    let (length, count) = (tunnel.route.length(), count - gems.len() as u32);
    let (first, offset) = match (tunnel.has_caverns, tunnel.is_generated()) {
        (true, _) => ((0.45 * length).min(20.0), 2.2),
        (false, is_generated) => ((0.2 * length).min(8.0), if is_generated { 4.5 } else { 0.5 }),
    };
    for index in 0..count {
        let at = clear_of_chasms(tunnel, scatter(rng, index, count, first..length));
        let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
        gems.push(gem(tunnel.beside(at, side * offset), at, false));
    }
    gems.sort_by(|a, b| a.at.total_cmp(&b.at));
    gems
}

fn clear_of_chasms(tunnel: &Tunnel, at: f32) -> f32 {
    let bridge = tunnel.set_piece_near(at).filter(|piece| piece.sight == Sight::Bridge);
    bridge.map_or(at, |it| it.at + (at - it.at).abs().max(15.0).copysign(at - it.at))
}

/// Where Alice waits, a little over half way in: in a chamber, or else under the highest roof.
pub(crate) fn roomiest_place(tunnel: &Tunnel) -> f32 {
    if let Some(piece) = tunnel.set_piece_near(0.6 * tunnel.route.length()) {
        return clear_of_chasms(tunnel, piece.at + 2.0);
    }
    let headroom = |at| tunnel.rock.room(above(tunnel.route.point(at), 1.0), Vec3::Y, 20.0, 0.0);
    let places = (50..70_u8).map(|percent| tunnel.route.length() * f32::from(percent) / 100.0);
    places.reduce(|best, at| if headroom(at) > headroom(best) { at } else { best }).unwrap_or(0.0)
}

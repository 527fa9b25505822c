//! The keys that take the hero somewhere.

use glam::Vec3;

use crate::game::{GRABBING_RANGE, Game};
use crate::heading::{heading_of, level, wrap};
use crate::way_ahead::is_in_sight;
use crate::{Gem, Input};

/// Walks along the middle: toward the exit if `way` is 1, and back if it is -1.
pub(super) fn follow_route(game: &Game, way: f32) -> Input {
    let (tunnel, feet) = (&game.tunnel, game.hero.body.feet);
    let along = |distance: &f32| tunnel.route.point(game.progress + way * distance);
    // With more room, he comes back to the middle in a wider curve.
    let distances: &[f32] = if tunnel.has_caverns { &[4.5, 1.7] } else { &[1.7] };
    let goal = distances.iter().map(along).find(|&goal| is_in_sight(&tunnel.rock, feet, goal));
    walk_along(game, goal.unwrap_or_else(|| along(&0.6)) - feet)
}

/// Turns to face `direction`, and walks once that is roughly ahead.
pub(super) fn walk_along(game: &Game, direction: Vec3) -> Input {
    let error = wrap(heading_of(direction) - game.hero.coasting_heading());
    Input {
        forward: error.abs() < 0.7,
        left: error > 0.04,
        right: error < -0.04,
        ..Input::default()
    }
}

/// Walks up to a gem, and grabs it.
pub(super) fn take_gem(game: &Game, gem: &Gem) -> Input {
    let gap = level(Vec3::from(gem.position) - game.hero.body.feet);
    let input = walk_along(game, gap);
    let grab = input.forward && gap.length() < GRABBING_RANGE - 0.15;
    Input { grab, forward: input.forward && !grab, ..input }
}

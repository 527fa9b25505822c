//! The autopilot's sightseeing. How much of it there is depends on the game's mood.

use glam::Vec3;
use sim_kit::{Rng, StateHasher};

use super::keys::{take_gem, walk_along};
use crate::game::Game;
use crate::heading::level;
use crate::set_piece::SidePassage;
use crate::{Input, Sight};

/// It gives up on a side passage after this long.
const PERSISTENCE_TICKS: u32 = 1500;

#[derive(Clone, Debug)]
pub(super) struct Tour {
    /// From 0, which hurries on, to 1, which stops for everything.
    curiosity: f32,
    /// The set pieces and side passages before these have been seen or passed by.
    next_piece: usize,
    next_passage: usize,
    /// The ticks that are left of a look, and that a side passage has taken.
    gazing_ticks: u32,
    passage_ticks: u32,
}

impl Tour {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let curiosity = rng.unit();
        Self { curiosity, next_piece: 0, next_passage: 0, gazing_ticks: 0, passage_ticks: 0 }
    }

    /// An incurious hero runs, though not through the chambers.
    pub(super) fn hurries(&self, game: &Game) -> bool {
        let piece = game.tunnel.set_piece_near(game.progress);
        self.curiosity < 0.25
            && piece.is_some_and(|piece| (piece.at - 4.0 - game.progress).abs() > 11.0)
    }

    /// The keys, while there is something to look at or to search.
    pub(super) fn explore(&mut self, game: &Game, rng: &mut Rng) -> Option<Input> {
        self.search(game, rng).or_else(|| self.gaze(game, rng))
    }

    fn gaze(&mut self, game: &Game, rng: &mut Rng) -> Option<Input> {
        let piece = game.tunnel.set_pieces.get(self.next_piece)?;
        let before = if piece.sight == Sight::Bridge { 1.0 } else { 5.0 };
        if self.gazing_ticks == 0 {
            if game.progress < piece.at - before {
                return None;
            }
            let is_here = game.progress < piece.at + 3.0;
            let ticks = (100.0 + 420.0 * self.curiosity * rng.between(0.7, 1.3)) as u32;
            self.gazing_ticks = if is_here { ticks } else { 1 };
        }
        self.gazing_ticks -= 1;
        self.next_piece += usize::from(self.gazing_ticks == 0);
        let turning = walk_along(game, Vec3::from(piece.focus) - game.hero.body.feet);
        Some(Input { forward: false, ..turning })
    }

    /// Goes down a side passage for its gem, and comes back.
    fn search(&mut self, game: &Game, rng: &mut Rng) -> Option<Input> {
        let &SidePassage { at, end } = game.tunnel.side_passages.get(self.next_passage)?;
        if self.passage_ticks == 0 && game.progress < at - 1.5 {
            return None;
        }
        let (feet, mouth) = (game.hero.body.feet, game.tunnel.route.point(at));
        let gem = game.gems.iter().find(|gem| gem.is_hidden && gem.at == at && !gem.taken);
        let depth = (feet - mouth).dot((end - mouth).normalize());
        let is_wanted = self.passage_ticks > 0
            || (game.progress < at + 3.0 && rng.chance(0.25 + self.curiosity));
        self.passage_ticks += 1;
        match gem {
            Some(gem) if is_wanted && self.passage_ticks < PERSISTENCE_TICKS => {
                Some(take_gem(game, gem))
            }
            _ if depth > 3.0 && self.passage_ticks < 2 * PERSISTENCE_TICKS => {
                Some(walk_along(game, level(mouth - feet)))
            }
            _ => {
                (self.next_passage, self.passage_ticks) = (self.next_passage + 1, 0);
                None
            }
        }
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        hasher.float(self.curiosity);
        let seen = [self.next_piece as u32, self.next_passage as u32];
        for value in seen.into_iter().chain([self.gazing_ticks, self.passage_ticks]) {
            hasher.unsigned(value);
        }
    }
}

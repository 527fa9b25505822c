//! Whether a player has the escapist, and for how long.

use glam::Vec2;
use sim_kit::{StateHasher, TICKS_PER_SECOND};

use crate::Play;

/// How long a turn is remembered once it is over.
const LINGERS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Player {
    pub(crate) play: Option<Play>,
    /// Where the player points. After a catch it takes letting go to start another turn.
    pointer: Option<Vec2>,
    ticks_over: u32,
}

impl Player {
    /// Takes a tick's pointer, and returns it if that starts a turn.
    pub(crate) fn point(&mut self, pointer: Option<Vec2>) -> Option<Vec2> {
        let before = core::mem::replace(&mut self.pointer, pointer);
        if let Some(play) = &mut self.play {
            play.is_over |= pointer.is_none();
            let clock = if play.is_over { &mut self.ticks_over } else { &mut play.ticks };
            *clock = clock.saturating_add(1);
        }
        self.play.take_if(|_| self.ticks_over > LINGERS);
        pointer.filter(|_| before.is_none())
    }

    pub(crate) fn start(&mut self, runner: usize) {
        (self.play, self.ticks_over) = (Some(Play { runner, ticks: 0, is_over: false }), 0);
    }

    /// Where a runner is being led, if it is the player's.
    pub(crate) fn lead(&self, runner: usize) -> Option<Vec2> {
        self.pointer.filter(|_| self.play.is_some_and(|it| it.runner == runner && !it.is_over))
    }

    pub(crate) fn note_catch(&mut self, caught: usize) {
        if let Some(play) = &mut self.play {
            play.is_over |= play.runner == caught;
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.pointer.is_some());
        if let Some(Play { runner, ticks, is_over }) = self.play {
            hasher.unsigned(runner as u64);
            [ticks, self.ticks_over, is_over.into()].into_iter().for_each(|it| hasher.unsigned(it));
        }
    }
}

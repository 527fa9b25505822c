//! The help that a player gets from assisted controls.
//!
//! He is led along the tunnel until a key turns him. Then he goes where he is pointed until
//! something is in the way, and from there is led again, up the tunnel or down it as he was pointed.

use glam::Vec3;
use sim_kit::StateHasher;

use crate::game::Game;
use crate::heading::{above, facing, heading_of, left_of, level, wrap};
use crate::way_ahead::{has_hurdle, is_in_sight};
use crate::{Input, TICK};

/// A press waits this long for the hero to be ready, which outlasts any jump on the level.
const BUFFER_TICKS: u32 = 60;
/// He turns away from what is this close ahead.
const WARY: f32 = 2.2;
/// The radians a second at which he is turned in the open, and right against a wall.
const TURN_RATES: [f32; 2] = [0.55, 3.0];
/// The headings that are tried, to each side of the one that is wanted.
const FAN: [f32; 7] = [0.0, 0.3, 0.6, 0.95, 1.35, 1.8, 2.4];
/// After this long without getting anywhere, he jumps, makes for the middle of the tunnel for as
/// long again, and tries the other way round.
const STALLED_TICKS: u32 = 70;

#[derive(Clone, Debug, Default)]
pub(crate) struct Assist {
    /// The keys for a kick, a flip and a jump: as last seen, and as still to be acted on.
    held: [bool; 3],
    waiting: [bool; 3],
    waited_ticks: u32,
    is_pointed: bool,
    goes_back: bool,
    prefers_right: bool,
    mark: Vec3,
    stalled_ticks: u32,
    retreating_ticks: u32,
}

impl Assist {
    /// The keys as the hero should get them, and how far to turn him to the left besides.
    pub(crate) fn help(&mut self, game: &Game, keys: &Input) -> (Input, f32) {
        let [kick, flip, jump] =
            self.buffer([keys.kick, keys.flip, keys.jump], game.hero.is_ready());
        let mut input = Input { kick, flip, jump, ..*keys };
        let is_steered = keys.left || keys.right || keys.step_left || keys.step_right;
        if keys.left || keys.right {
            let along = game.tunnel.route.direction(game.progress);
            self.goes_back = along.dot(facing(game.hero.heading)) < -0.5;
        }
        let walks = keys.forward && !keys.back;
        input.jump |= walks && has_hurdle(&game.tunnel.rock, &game.hero, keys.fast);
        if is_steered || !walks {
            (self.is_pointed, self.stalled_ticks) = (self.is_pointed || is_steered, 0);
            return (input, 0.0);
        }
        input.jump |= self.has_stalled(game.hero.body.feet);
        let turn = self.turn(game);
        if let Some(is_to_the_left) = rearing_ahead(game).filter(|_| !self.is_pointed) {
            (input.fast, input.step_left, input.step_right) =
                (true, !is_to_the_left, is_to_the_left);
        }
        (input, turn)
    }

    /// Keeps the latest press until it can be acted on.
    fn buffer(&mut self, held: [bool; 3], is_ready: bool) -> [bool; 3] {
        let pressed = [0, 1, 2].map(|key| held[key] && !self.held[key]);
        self.held = held;
        self.waited_ticks = (self.waited_ticks + 1).min(BUFFER_TICKS);
        if pressed != [false; 3] {
            (self.waiting, self.waited_ticks) = (pressed, 0);
        }
        let is_due = is_ready && self.waited_ticks < BUFFER_TICKS && self.waiting != [false; 3];
        if is_due { core::mem::take(&mut self.waiting) } else { held }
    }

    fn has_stalled(&mut self, feet: Vec3) -> bool {
        self.stalled_ticks += 1;
        self.retreating_ticks = self.retreating_ticks.saturating_sub(1);
        if level(feet - self.mark).length() > 0.7 {
            (self.mark, self.stalled_ticks) = (feet, 0);
        }
        let has_stalled = self.stalled_ticks >= STALLED_TICKS;
        if has_stalled {
            (self.stalled_ticks, self.is_pointed, self.prefers_right) =
                (0, false, !self.prefers_right);
            self.retreating_ticks = STALLED_TICKS;
        }
        has_stalled
    }

    fn turn(&mut self, game: &Game) -> f32 {
        let heading = game.hero.heading;
        let room = room(game, heading);
        self.is_pointed &= room >= WARY || is_making_for_something(game, room);
        if self.is_pointed {
            return 0.0;
        }
        let error = wrap(self.open_heading(game) - heading);
        let urgency = (1.0 - room / WARY).max(error.abs() - 0.6).min(1.0);
        let limit = (TURN_RATES[0] + (TURN_RATES[1] - TURN_RATES[0]) * urgency) * TICK;
        (0.15 * error).clamp(-limit, limit)
    }

    /// The open heading that is nearest to the way on.
    fn open_heading(&mut self, game: &Game) -> f32 {
        let (feet, way) = (game.hero.body.feet, if self.goes_back { -1.0 } else { 1.0 });
        let along = |ahead: f32| game.tunnel.route.point(game.progress + way * ahead);
        let is_worth_it = |&place: &Vec3| {
            level(place - feet).length() > 0.5 && is_in_sight(&game.tunnel.rock, feet, place)
        };
        let retreats = self.retreating_ticks > 0 && level(along(0.0) - feet).length() > 0.9;
        let goals = &[7.0, 4.0, 2.0, 0.8, 0.0, -1.5, -3.5][if retreats { 4 } else { 0 }..];
        let goal = goals.iter().copied().map(along).find(is_worth_it);
        let offset = goal.unwrap_or_else(|| along(2.0)) - feet;
        let (wanted, needed) = (heading_of(offset), level(offset).length().min(WARY) - 0.01);
        // Keeping to one side of a thing stops him from dithering before it.
        let tries = FAN.into_iter().enumerate().flat_map(|(index, turn)| {
            let other = FAN[index.max(1) - 1];
            [(turn, self.prefers_right), (other, !self.prefers_right)]
        });
        let heading = |(turn, is_right): (f32, bool)| wanted + if is_right { -turn } else { turn };
        let open = tries.into_iter().find(|&it| room(game, heading(it)) >= needed);
        self.prefers_right = open.map_or(self.prefers_right, |it| it.1);
        open.map_or(wanted, heading)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let moods = [self.is_pointed, self.goes_back, self.prefers_right];
        hasher.bytes([self.held, self.waiting, moods].map(|it| it.map(u8::from)).as_flattened());
        hasher.floats(&self.mark.to_array());
        for ticks in [self.waited_ticks, self.stalled_ticks, self.retreating_ticks] {
            hasher.unsigned(ticks);
        }
    }
}

/// How far the hero could walk on a heading, up to [`WARY`].
fn room(game: &Game, heading: f32) -> f32 {
    let (rock, feet, way) = (&game.tunnel.rock, game.hero.body.feet, facing(heading));
    let hit = rock.sweep(above(feet, 1.25), above(feet, 1.25) + way * WARY, 0.33);
    // Rising ground is not in the way.
    let room = hit.filter(|hit| hit.normal.y < 0.8).map_or(WARY, |hit| hit.share * WARY);
    let before_pit = [0.3, 0.6, 1.0].map(|share| share * room);
    let nears_pit = |&far: &f32| {
        [-0.25, 0.25]
            .into_iter()
            .any(|aside| rock.crosses_pit(feet, feet + (way + left_of(way) * aside) * far))
    };
    let pit = before_pit.into_iter().find(nears_pit);
    pit.map_or(room, |far| 0.5 * far)
}

/// If a monster before him is about to bite, whether it is to his left.
fn rearing_ahead(game: &Game) -> Option<bool> {
    let rearing =
        game.monsters.iter().filter(|it| it.bite_tick().is_some_and(|bite| it.mood_ticks < bite));
    let ahead = facing(game.hero.heading);
    let mut gaps = rearing.map(|monster| monster.body.feet - game.hero.body.feet);
    gaps.find(|gap| gap.length() < 1.8 && gap.dot(ahead) > -0.8)
        .map(|gap| gap.dot(left_of(ahead)) > 0.0)
}

/// Whether a gem, Alice or a monster is ahead of him, before the rock that is `room` away.
fn is_making_for_something(game: &Game, room: f32) -> bool {
    let gems = game.gems.iter().filter(|gem| !gem.taken).map(|gem| gem.position);
    let monsters = game.monsters.iter().filter(|it| it.is_up()).map(|it| it.position);
    let alice = &game.follower.alice;
    let alice = (alice.present && !alice.following).then_some(alice.position);
    gems.chain(monsters).chain(alice).any(|place| {
        let gap = level(Vec3::from(place) - game.hero.body.feet);
        gap.length() < room + 0.5 && gap.dot(facing(game.hero.heading)) > 0.85 * gap.length()
    })
}

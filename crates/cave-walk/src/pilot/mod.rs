//! The autopilot. It sees what a player sees, and answers with the same keys.

mod keys;
mod tour;

use glam::Vec3;
use sim_kit::{Rng, StateHasher};

use self::keys::{follow_route, take_gem, walk_along};
use self::tour::Tour;
use crate::game::{Game, KICKING_RANGE};
use crate::heading::{above, facing, left_of, level};
use crate::way_ahead::{has_hurdle, is_in_sight};
use crate::{Event, Input};

/// A monster this close gets its full attention.
const THREAT_RANGE: f32 = 3.6;
/// It gives up on a gem or a fight after this long.
const PERSISTENCE_TICKS: u32 = 480;
/// Trying to walk for this long without getting anywhere means that it is stuck.
const STUCK_TICKS: u32 = 80;
/// After this long with nothing achieved it gives the game up. Only a model can bring that about.
const GIVE_UP_TICKS: u32 = 3600;

#[derive(Clone, Debug)]
pub(crate) struct Autopilot {
    rng: Rng,
    running: bool,
    pace_ticks: u32,
    /// Gems before this index have been fetched or passed by.
    next_gem: usize,
    gem_ticks: u32,
    fight_ticks: u32,
    /// How long it dithers before the next kick, which gives monsters their chance.
    dither_ticks: u32,
    /// Counts down through a pause that has a back flip in it.
    cheer_ticks: u32,
    /// Where it last got to, and how long it has been trying to leave.
    mark: Vec3,
    stalled_ticks: u32,
    detour_heading: f32,
    detour_ticks: u32,
    /// The progress at which it last achieved something, and how long ago that was.
    milestone: f32,
    fruitless_ticks: u32,
    look_ticks: u32,
    looks_left: bool,
    /// Only caverns have anything to explore.
    tour: Option<Tour>,
}

impl Autopilot {
    pub(crate) fn new(mut rng: Rng, game: &Game) -> Self {
        Self {
            tour: game.tunnel.has_caverns.then(|| Tour::new(&mut rng)),
            rng,
            running: false,
            pace_ticks: 600,
            next_gem: 0,
            gem_ticks: 0,
            fight_ticks: 0,
            dither_ticks: 0,
            cheer_ticks: 0,
            mark: Vec3::ZERO,
            stalled_ticks: 0,
            detour_heading: 0.0,
            detour_ticks: 0,
            milestone: 0.0,
            fruitless_ticks: 0,
            look_ticks: 0,
            looks_left: false,
        }
    }

    /// The keys for the next tick, given the events of the last.
    pub(crate) fn drive(&mut self, game: &Game, events: &[Event]) -> Input {
        self.fruitless_ticks += 1;
        if !events.is_empty() || (game.progress - self.milestone).abs() > 6.0 {
            (self.milestone, self.fruitless_ticks) = (game.progress, 0);
        }
        for event in events {
            match event {
                Event::Rescued => self.cheer_ticks = 130,
                Event::MonsterDown { .. } if self.rng.chance(0.4) => self.cheer_ticks = 100,
                _ => {}
            }
        }
        let mut input = (self.detour(game))
            .or_else(|| self.fight(game))
            .or_else(|| self.cheer())
            .or_else(|| self.tour.as_mut()?.explore(game, &mut self.rng))
            .or_else(|| self.fetch_gem(game))
            .or_else(|| fetch_alice(game))
            .unwrap_or_else(|| self.press_on(game));
        input.look[0] = if game.camera.is_calm() { 0.0 } else { self.look_round(game) };
        if input.forward {
            input.jump |= has_hurdle(&game.tunnel.rock, &game.hero, input.fast);
            self.watch_for_stall(game);
        }
        input
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.fruitless_ticks >= GIVE_UP_TICKS
    }

    /// From straight behind, the hero hides what he faces. So it looks round him at a fight or a
    /// gem, from the side that has more room.
    fn look_round(&mut self, game: &Game) -> f32 {
        if self.fight_ticks == 0 && self.gem_ticks == 0 && self.cheer_ticks == 0 {
            self.look_ticks = 0;
            return 0.0;
        }
        if self.look_ticks == 0 {
            let (anchor, ahead) = (game.hero.anchor(), facing(game.hero.heading));
            let room = |side: f32| {
                let way = (left_of(ahead) * side - ahead).normalize();
                game.tunnel.rock.room(anchor, way, 3.3, 0.25)
            };
            self.looks_left = room(-1.0) >= room(1.0);
        }
        self.look_ticks += 1;
        let rate = if self.look_ticks < 45 { 0.014 } else { 0.0003 };
        if self.looks_left { rate } else { -rate }
    }

    fn detour(&mut self, game: &Game) -> Option<Input> {
        self.detour_ticks = self.detour_ticks.checked_sub(1)?;
        let input = walk_along(game, facing(self.detour_heading));
        Some(Input { jump: input.forward, ..input })
    }

    fn watch_for_stall(&mut self, game: &Game) {
        let feet = game.hero.body.feet;
        self.stalled_ticks += 1;
        if level(feet - self.mark).length() > 0.8 {
            (self.mark, self.stalled_ticks) = (feet, 0);
        } else if self.stalled_ticks > STUCK_TICKS {
            self.stalled_ticks = 0;
            self.detour_heading = game.hero.heading + self.rng.between(-2.6, 2.6);
            self.detour_ticks = 50 + self.rng.below(60);
        }
    }

    fn fight(&mut self, game: &Game) -> Option<Input> {
        let threats = game.monsters.iter().filter(|monster| monster.is_up());
        let gaps = threats.map(|monster| monster.body.feet - game.hero.body.feet);
        let nearer = |a: Vec3, b: Vec3| if b.length_squared() < a.length_squared() { b } else { a };
        let Some(gap) = gaps.reduce(nearer).filter(|gap| gap.length() < THREAT_RANGE) else {
            self.fight_ticks = 0;
            return None;
        };
        if game.hero.kick_lands() {
            self.dither_ticks = self.rng.below(if game.health > 2 { 50 } else { 1 });
        }
        // A monster that cannot be reached is left alone for a while.
        self.fight_ticks = (self.fight_ticks + 1) % (PERSISTENCE_TICKS * 3 / 2);
        if self.fight_ticks > PERSISTENCE_TICKS {
            return None;
        }
        let mut input = walk_along(game, gap);
        let in_range = gap.length() < KICKING_RANGE - 0.1;
        if in_range {
            self.dither_ticks = self.dither_ticks.saturating_sub(1);
        }
        input.kick = in_range && input.forward && self.dither_ticks == 0;
        input.fast = !input.forward;
        input.forward &= !in_range && self.fight_ticks % 240 > 150;
        Some(input)
    }

    fn cheer(&mut self) -> Option<Input> {
        self.cheer_ticks = self.cheer_ticks.checked_sub(1)?;
        Some(Input { flip: self.tour.is_none() && self.cheer_ticks == 66, ..Input::default() })
    }

    fn fetch_gem(&mut self, game: &Game) -> Option<Input> {
        let gem = game.gems.get(self.next_gem)?;
        let passed = gem.at < game.progress - 4.0;
        if gem.taken || gem.is_hidden || passed || self.gem_ticks > PERSISTENCE_TICKS {
            (self.next_gem, self.gem_ticks) = (self.next_gem + 1, 0);
            return None;
        }
        let hands = above(game.hero.body.feet, 1.1);
        let in_sight = || game.tunnel.rock.sweep(hands, gem.position.into(), 0.3).is_none();
        let ahead = gem.at - game.progress;
        if self.gem_ticks == 0 && ahead > 0.0 && (ahead > 4.0 || !in_sight()) {
            return None;
        }
        self.gem_ticks += 1;
        Some(take_gem(game, gem))
    }

    fn press_on(&mut self, game: &Game) -> Input {
        if self.pace_ticks == 0 {
            self.running = !self.running;
            let usual = if self.running { 150 } else { 700 };
            self.pace_ticks = usual + self.rng.below(usual);
        }
        self.pace_ticks -= 1;
        let straight =
            game.tunnel.route.direction(game.progress + 4.0).dot(facing(game.hero.heading)) > 0.8;
        let running = self.tour.as_ref().map_or(self.running, |tour| tour.hurries(game));
        Input { fast: running && straight, ..follow_route(game, 1.0) }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.rng(&self.rng);
        hasher.floats(&self.mark.to_array());
        hasher.floats(&[self.detour_heading, self.milestone]);
        let errands = [self.next_gem as u32, self.gem_ticks, self.fight_ticks, self.dither_ticks];
        let moods = [self.running.into(), self.pace_ticks, self.cheer_ticks, self.fruitless_ticks];
        let rest = [self.stalled_ticks, self.detour_ticks, self.look_ticks, self.looks_left.into()];
        for value in errands.into_iter().chain(moods).chain(rest) {
            hasher.unsigned(value);
        }
        self.tour.iter().for_each(|tour| tour.hash(hasher));
    }
}

/// Goes to Alice once she is near, or has been left behind.
fn fetch_alice(game: &Game) -> Option<Input> {
    let (alice, ahead) = (&game.follower.alice, game.follower.waits_at - game.progress);
    if !alice.present || alice.following || ahead > 5.0 {
        return None;
    }
    let feet = Vec3::from(alice.position);
    Some(match ahead > -5.0 && is_in_sight(&game.tunnel.rock, game.hero.body.feet, feet) {
        true => walk_along(game, feet - game.hero.body.feet),
        false => follow_route(game, ahead.signum()),
    })
}

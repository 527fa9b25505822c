use alloc::sync::Arc;
use alloc::vec::Vec;

use sim_kit::settings::Settings;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::assist::Assist;
use crate::game::{FULL_HEALTH, Game};
use crate::generate::generate;
use crate::heading::wrap;
use crate::pilot::Autopilot;
use crate::rules::Rules;
use crate::survey::survey;
use crate::{Config, ConfigError, Controls, Event, Input, State, Tunnel, lamps};

/// How long the keys must be left alone before the autopilot takes over again.
const TAKEOVER_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// One game after another, each in a new cave unless the config has a model.
#[derive(Clone, Debug)]
pub struct Cave {
    rules: Rules,
    rng: Rng,
    tick: u64,
    game: Game,
    games_ended: u32,
    autopilot: Autopilot,
    assist: Option<Assist>,
    /// Ticks since a key last moved the hero, up to `TAKEOVER_TICKS`.
    idle_ticks: u32,
    events: Vec<Event>,
}

impl Cave {
    /// Raised whenever the same config, seed and inputs come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts the first game, or says what is wrong with the config: a setting may be out of
    /// range, or the model broken or with nowhere to walk.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        let mut rng = Rng::new(seed, 0);
        let tunnel = match &config.model {
            Some(model) => survey(model, config.model_scale, config.model_up)
                .map_err(|reason| ConfigError::new("model", reason))?,
            None => generate(config.generator, config.length, config.logs, &mut rng),
        };
        let rules = Rules::of(config);
        let game = Game::new(&rules, Arc::new(tunnel), &mut rng, None);
        Ok(Self {
            tick: 0,
            games_ended: 0,
            autopilot: Autopilot::new(Rng::new(rng.next_u64(), 1), &game),
            assist: (rules.controls == Controls::Assisted).then(Assist::default),
            game,
            rules,
            rng,
            idle_ticks: TAKEOVER_TICKS,
            events: Vec::with_capacity(config.monsters as usize + 4),
        })
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: &Input) {
        self.tick += 1;
        let input = &input.within(self.rules.controls);
        self.idle_ticks =
            if input.moves_hero() { 0 } else { (self.idle_ticks + 1).min(TAKEOVER_TICKS) };

        let opening = self.game.opening_move().filter(|_| self.idle_ticks == TAKEOVER_TICKS);
        let is_played = opening.is_none() && !self.on_autopilot();
        let controls = match opening {
            Some(opening) => opening,
            None if !self.game.is_being_played() => input.clone(),
            None if is_played => self.assisted(input),
            None => self.autopilot.drive(&self.game, &self.events).within(self.rules.controls),
        };
        let look = if input.look == [0.0; 2] { controls.look } else { input.look };
        self.game.camera.apply_input(&Input { look, ..*input });
        self.events.clear();
        if self.game.is_over() || self.autopilot.has_given_up() {
            self.start_next_game();
        } else {
            self.game.step(&controls, is_played, &mut self.events);
        }
    }

    /// A player's keys, with whatever help the controls give.
    fn assisted(&mut self, keys: &Input) -> Input {
        let Some(assist) = &mut self.assist else { return keys.clone() };
        let (input, turn) = assist.help(&self.game, keys);
        self.game.hero.heading = wrap(self.game.hero.heading + turn);
        input
    }

    fn on_autopilot(&self) -> bool {
        self.rules.has_autopilot && self.idle_ticks == TAKEOVER_TICKS
    }

    fn start_next_game(&mut self) {
        let tunnel = match self.rules.length {
            Some(length) => {
                // The old one goes first, so that two are never held at once.
                self.game.tunnel = Arc::new(Tunnel::empty());
                Arc::new(generate(self.rules.generator, length, self.rules.has_logs, &mut self.rng))
            }
            None => Arc::clone(&self.game.tunnel),
        };
        self.game = Game::new(&self.rules, tunnel, &mut self.rng, self.game.camera.fixed);
        self.autopilot = Autopilot::new(Rng::new(self.rng.next_u64(), 1), &self.game);
        self.assist = self.assist.take().map(|_| Assist::default());
        self.games_ended = self.games_ended.wrapping_add(1);
        self.events.push(Event::NewGame);
    }

    /// The cave as it is now.
    pub fn state(&self) -> State<'_> {
        let game = &self.game;
        State {
            tick: self.tick,
            game: self.games_ended,
            hero: game.hero.view(),
            camera: game.camera.view(),
            progress: game.progress,
            length: game.tunnel.route.length(),
            lamps: &game.lamps.all,
            lamp_range: lamps::RANGE,
            gems_taken: game.gems_taken,
            health: game.health,
            full_health: FULL_HEALTH,
            alice: game.follower.alice,
            phase: game.phase,
            phase_ticks: game.phase_ticks,
            phase_duration: game.phase_duration(),
            rockfall_ticks: game.rockfall_ticks(),
            score: game.score(),
            seconds: game.seconds(),
            gem_in_reach: game.gem_in_reach(),
            monster_in_reach: game.monster_in_reach(),
            set_pieces: &game.tunnel.set_pieces,
            autopilot: self.on_autopilot(),
            controls: self.rules.controls,
            gems: &game.gems,
            monsters: &game.monsters,
            tunnel: &game.tunnel,
        }
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of everything that decides the future, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.unsigned(self.tick);
        hasher.unsigned(self.idle_ticks);
        self.rules.hash(&mut hasher);
        hasher.rng(&self.rng);
        self.game.hash(&mut hasher);
        self.autopilot.hash(&mut hasher);
        self.assist.iter().for_each(|assist| assist.hash(&mut hasher));
        hasher.finish()
    }
}

sim_kit::forward_simulation!(Cave);

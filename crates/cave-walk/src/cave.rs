use alloc::sync::Arc;
use alloc::vec::Vec;

use sim_kit::settings::Settings;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::game::{FULL_HEALTH, Game};
use crate::generate::generate;
use crate::pilot::Autopilot;
use crate::survey::survey;
use crate::{Config, ConfigError, Event, Input, Pilot, State, lamps};

/// How long the keys must be left alone before the autopilot takes over again.
const TAKEOVER_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// One game after another, each in a new cave unless the config has a model.
#[derive(Clone, Debug)]
pub struct Cave {
    config: Config,
    rng: Rng,
    tick: u64,
    game: Game,
    autopilot: Autopilot,
    /// Ticks since a key last moved the hero, up to `TAKEOVER_TICKS`.
    idle_ticks: u32,
    events: Vec<Event>,
}

impl Cave {
    /// Raised whenever the same config, seed and inputs come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts the first game.
    ///
    /// # Errors
    /// If a setting is out of range, or the model is broken or has nowhere to walk.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        let mut rng = Rng::new(seed, 0);
        let tunnel = match &config.model {
            Some(model) => survey(model, config.model_scale, config.model_up)
                .map_err(|reason| ConfigError::new("model", reason))?,
            None => generate(config.length, &mut rng),
        };
        Ok(Self {
            config: config.clone(),
            tick: 0,
            game: Game::new(config, Arc::new(tunnel), &mut rng, None),
            autopilot: Autopilot::new(Rng::new(rng.next_u64(), 1)),
            rng,
            idle_ticks: TAKEOVER_TICKS,
            events: Vec::with_capacity(config.monsters as usize + 4),
        })
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: &Input) {
        self.tick += 1;
        self.idle_ticks =
            if input.moves_hero() { 0 } else { (self.idle_ticks + 1).min(TAKEOVER_TICKS) };

        let controls = match self.game.opening_move() {
            Some(opening) if self.idle_ticks == TAKEOVER_TICKS => opening,
            _ if self.on_autopilot() && self.game.is_being_played() => {
                self.autopilot.drive(&self.game, &self.events)
            }
            _ => *input,
        };
        let look = if input.look == [0.0; 2] { controls.look } else { input.look };
        self.game.rig.obey(&Input { look, ..*input });
        self.events.clear();
        if self.game.is_over() || self.autopilot.has_given_up() {
            self.start_next_game();
        } else {
            self.game.step(&controls, &mut self.events);
        }
    }

    fn on_autopilot(&self) -> bool {
        self.config.pilot == Pilot::Auto && self.idle_ticks == TAKEOVER_TICKS
    }

    fn start_next_game(&mut self) {
        let tunnel = match self.config.model {
            Some(_) => Arc::clone(&self.game.tunnel),
            None => Arc::new(generate(self.config.length, &mut self.rng)),
        };
        self.game = Game::new(&self.config, tunnel, &mut self.rng, self.game.rig.fixed);
        self.autopilot = Autopilot::new(Rng::new(self.rng.next_u64(), 1));
        self.events.push(Event::NewGame);
    }

    /// The cave as it is now.
    pub fn state(&self) -> State<'_> {
        let game = &self.game;
        State {
            tick: self.tick,
            hero: game.hero.view(),
            camera: game.rig.view(),
            progress: game.progress,
            length: game.tunnel.route.length(),
            lamps: &game.lamps,
            lamp_range: lamps::RANGE,
            gems: game.gems_taken,
            health: game.health,
            full_health: FULL_HEALTH,
            alice: game.follower.alice,
            phase: game.phase,
            phase_ticks: game.phase_ticks,
            autopilot: self.on_autopilot(),
            hidden_gems: &game.gems,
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
        hasher.unsigned(self.config.pilot == Pilot::Auto);
        hasher.rng(&self.rng);
        self.game.hash(&mut hasher);
        self.autopilot.hash(&mut hasher);
        hasher.finish()
    }
}

sim_kit::forward_simulation!(Cave);

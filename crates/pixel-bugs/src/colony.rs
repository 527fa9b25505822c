use alloc::vec::Vec;

use sim_kit::settings::Settings;
use sim_kit::{ConfigError, Rng, StateHasher};

use crate::round::Round;
use crate::{After, Config, Event, State};

sim_kit::input! {
    /// What the outside does during a tick. It counts only with [`Config::pointer`], and only at
    /// cells of the picture. The default is nothing.
    pub struct Input {
        /// Bugs run from this cell.
        pub scare: Option<[u32; 2]>,
        /// A brush puts food back around this cell, and on its way from where it was a tick before.
        pub brush: Option<[u32; 2]>,
    }
}

/// Bugs on a picture, round after round.
#[derive(Clone)]
pub struct Colony {
    round: Round,
    rounds_ended: u32,
    next_round: Option<Config>,
    tick: u64,
    rng: Rng,
    events: Vec<Event>,
}

impl Colony {
    /// Raised whenever the same config and seed come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts the first round, or says which setting is out of range.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        let mut rng = Rng::new(seed, 0);
        let round = Round::new(config.clone(), &mut rng);
        let events = Vec::with_capacity(16);
        Ok(Self { round, rounds_ended: 0, next_round: None, tick: 0, rng, events })
    }

    /// Gives the rounds after this one another picture or other rules. Without it they repeat.
    ///
    /// It changes the state hash, so a replay must make the same call before the same step.
    pub fn set_next_round(&mut self, config: &Config) -> Result<(), ConfigError> {
        config.check()?;
        self.next_round = Some(config.clone());
        Ok(())
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: &Input) {
        self.tick += 1;
        self.events.clear();
        self.round.clear_tick_log();
        if self.round.is_over() {
            return;
        }
        self.round.obey(input.scare, input.brush);
        self.round.step(&mut self.rng, &mut self.events);
        if self.round.is_over() {
            self.events.push(Event::RoundEnd);
            if self.round.config.after == After::Restart {
                let config = self.next_round.take().unwrap_or_else(|| self.round.config.clone());
                self.round = Round::new(config, &mut self.rng);
                self.rounds_ended = self.rounds_ended.wrapping_add(1);
            }
        }
    }

    /// The colony as it is now.
    pub fn state(&self) -> State<'_> {
        State::new(&self.round, self.rounds_ended, self.tick)
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of everything that decides the future, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.unsigned(self.tick);
        hasher.unsigned(self.rounds_ended);
        hasher.rng(&self.rng);
        self.round.hash(&mut hasher);
        if let Some(config) = &self.next_round {
            config.hash(&mut hasher);
        }
        hasher.finish()
    }
}

sim_kit::forward_simulation!(Colony);

impl core::fmt::Debug for Colony {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Colony").field(&self.state()).finish()
    }
}

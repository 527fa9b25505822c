//! The simulation, which is one of two climbers.

use alloc::boxed::Box;

use sim_kit::ConfigError;

use crate::balanced::Balanced;
use crate::config::{Config, Input};
use crate::square::Square;
use crate::state::{Event, State};

/// A figure that climbs one crag after another.
#[derive(Clone, Debug)]
pub struct Climber(Rules);

#[derive(Clone, Debug)]
enum Rules {
    Square(Box<Square>),
    Balanced(Box<Balanced>),
}

impl Climber {
    /// Raised whenever the same config and seed come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// A climber at the foot of the first crag, or what is wrong with the config.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self(if config.is_balanced() {
            Rules::Balanced(Box::new(Balanced::new(config, seed)))
        } else {
            Rules::Square(Box::new(Square::new(config, seed)))
        }))
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, _input: &Input) {
        match &mut self.0 {
            Rules::Square(climber) => climber.step(),
            Rules::Balanced(climber) => climber.step(),
        }
    }

    /// The climber and the crag as they are now.
    pub fn state(&self) -> State<'_> {
        match &self.0 {
            Rules::Square(climber) => climber.state(),
            Rules::Balanced(climber) => climber.state(),
        }
    }

    /// What happened during the last step. Before the first, it is the first crag.
    pub fn events(&self) -> &[Event] {
        match &self.0 {
            Rules::Square(climber) => climber.events(),
            Rules::Balanced(climber) => climber.events(),
        }
    }

    /// A hash of everything that decides the future, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        match &self.0 {
            Rules::Square(climber) => climber.state_hash(),
            Rules::Balanced(climber) => climber.state_hash(),
        }
    }
}

sim_kit::forward_simulation!(Climber);

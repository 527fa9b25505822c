use sim_kit::StateHasher;

use crate::{Config, Controls, Generator, Pilot, Transition};

/// What later games need of the config. A model is not kept, since its tunnel is.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) has_autopilot: bool,
    /// The length of each generated cave, or `None` if all games are played in a model.
    pub(crate) length: Option<u32>,
    pub(crate) gems: u32,
    pub(crate) monsters: u32,
    pub(crate) lamps: Option<u32>,
    pub(crate) has_alice: bool,
    pub(crate) has_logs: bool,
    pub(crate) transition: Transition,
    pub(crate) controls: Controls,
    pub(crate) generator: Generator,
}

impl Rules {
    pub(crate) fn of(config: &Config) -> Self {
        Self {
            has_autopilot: config.pilot == Pilot::Auto,
            length: config.model.is_none().then_some(config.length),
            gems: config.gems,
            monsters: config.monsters,
            lamps: config.lamps,
            has_alice: config.alice,
            has_logs: config.logs,
            transition: config.camera,
            controls: config.controls,
            generator: config.generator,
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.has_autopilot);
        // Settings that are newer than the first release add nothing at their defaults.
        let (lacks_alice, lacks_logs) = (!self.has_alice, !self.has_logs);
        let newer =
            [lacks_alice.into(), lacks_logs.into(), self.transition as u8, self.controls as u8];
        if newer != [0; 4] {
            hasher.bytes(&newer);
        }
        if self.generator != Generator::Tube {
            hasher.unsigned(self.generator as u8);
        }
    }
}

use crate::{Config, Pilot};

/// What later games need of the config. A model is not kept, since its tunnel is.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) has_autopilot: bool,
    /// The length of each generated cave, or `None` if all games are played in a model.
    pub(crate) length: Option<u32>,
    pub(crate) gems: u32,
    pub(crate) monsters: u32,
    pub(crate) lamps: Option<u32>,
}

impl Rules {
    pub(crate) fn of(config: &Config) -> Self {
        Self {
            has_autopilot: config.pilot == Pilot::Auto,
            length: config.model.is_none().then_some(config.length),
            gems: config.gems,
            monsters: config.monsters,
            lamps: config.lamps,
        }
    }
}

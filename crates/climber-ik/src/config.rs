use serde::{Deserialize, Serialize};

sim_kit::choices! {
    /// The part of the foot that stands on a hold.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Feet {
        /// The toe, with the heel 8 inward of it and 3 above.
        Toes = "toes",
        /// The heel, with the foot pointing outward, parallel to the hips.
        Heels = "heels",
    }
}

sim_kit::settings! {
    /// The rules of a run.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// How hard the crags are: fewer holds, longer leaps and quicker tiring.
        difficulty: f32 = 0.5, 0.0..=1.0;
        /// The height of each crag. The climber is about 150 tall.
        height: f32 = 1200.0, 300.0..=5000.0;
        /// How far the climber can leap for a hold.
        dyno_reach: f32 = 100.0, 0.0..=200.0;
        /// The pace of the climbing. Leaps and falls keep to gravity's.
        speed: f32 = 1.0, 0.25..=4.0;
        /// The part of the foot that stands on a hold.
        feet: Feet = Feet::Toes => { Original: Feet::Heels };
    }
}

sim_kit::editions!(Config);

sim_kit::input! {
    /// What the outside does during a tick: nothing, since the climber takes no advice.
    pub struct Input {}
}

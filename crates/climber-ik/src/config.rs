use serde::{Deserialize, Serialize};
use sim_kit::StateHasher;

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

sim_kit::choices! {
    /// How the next move is chosen.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Planner {
        /// Look five moves ahead, for height and a comfortable stance.
        Beam = "beam",
        /// Make the legal move that gains most height, with no thought for the next.
        Greedy = "greedy",
    }
}

sim_kit::choices! {
    /// How moves follow each other.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Rhythm {
        /// Snatches and careful reaches, long and short rests, and pauses to chalk up or shake out.
        Varied = "varied",
        /// Every limb travels at one pace, with the same short rest after each move.
        Steady = "steady",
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
        /// Whether the climber looks ahead, or makes the move that gains most height.
        planner: Planner = Planner::Beam => { Original: Planner::Greedy };
        /// Whether the pace varies, with pauses to chalk up, or each move is timed alike.
        rhythm: Rhythm = Rhythm::Varied => { Original: Rhythm::Steady };
        /// Whether there is a rope. Without one, every fall ends on the ground.
        roped: bool = true => { Original: false };
        /// How far apart the holds are, against what the difficulty gives.
        hold_spacing: f32 = 1.0, 1.0..=3.0 => { Original: 1.8 };
    }
}

sim_kit::editions!(Config);

impl Config {
    /// Adds the settings that are newer than the first release. At their defaults they add nothing.
    pub(crate) fn hash_newer_settings(&self, hasher: &mut StateHasher) {
        let newer = [self.planner as u8, self.rhythm as u8, (!self.roped).into()];
        if newer != [0; 3] || self.hold_spacing != 1.0 {
            hasher.bytes(&newer);
            hasher.float(self.hold_spacing);
        }
    }
}

sim_kit::input! {
    /// What the outside does during a tick: nothing, since the climber takes no advice.
    pub struct Input {}
}

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use sim_kit::settings::Settings;
use sim_kit::{ConfigError, StateHasher};

use crate::proportions::{Proportions, USUAL_STATURE};
use crate::route::{self, RouteHold};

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

sim_kit::choices! {
    /// How the body is carried.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Posture {
        /// Flat and square to the wall, midway between hands and heels. All holds are alike.
        Square = "square",
        /// In three dimensions, on straight arms and turned hips. Holds have a shape and a
        /// direction of pull.
        Balanced = "balanced",
    }
}

sim_kit::settings! {
    /// The rules of a run.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// How hard the crags are: fewer holds, longer leaps and quicker tiring.
        #[label("Difficulty", first)]
        difficulty: f32 = 0.5, 0.0..=1.0;
        /// The height of each crag. The climber is about 150 tall.
        #[label("Height of a crag", first)]
        height: f32 = 1200.0, 300.0..=5000.0;
        /// How far the climber can leap for a hold.
        #[label("Longest leap")]
        dyno_reach: f32 = 100.0, 0.0..=200.0;
        /// The pace of the climbing. Leaps and falls keep to gravity's.
        #[label("Pace" in "×", first)]
        speed: f32 = 1.0, 0.25..=4.0;
        /// The part of the foot that stands on a hold.
        #[label("Stands on")]
        feet: Feet = Feet::Toes => { Original: Feet::Heels };
        /// Whether the climber looks ahead, or makes the move that gains most height.
        #[label("Choice of moves")]
        planner: Planner = Planner::Beam => { Original: Planner::Greedy };
        /// Whether the pace varies, with pauses to chalk up, or each move is timed alike.
        #[label("Rhythm")]
        rhythm: Rhythm = Rhythm::Varied => { Original: Rhythm::Steady };
        /// Whether there is a rope. Without one, every fall ends on the ground.
        #[label("On a rope")]
        roped: bool = true => { Original: false };
        /// How far apart the holds are, against what the difficulty gives.
        #[label("Space between holds" in "×")]
        hold_spacing: f32 = 1.0, 1.0..=3.0 => { Original: 1.8 };
        /// Whether the climber stays square to the wall, or hangs on straight arms and turns the
        /// hips. A route, stature or arm span of your own is always climbed balanced.
        #[label("Posture")]
        posture: Posture = Posture::Square => { Modern: Posture::Balanced };
        /// How tall the climber is, in centimetres.
        #[label("Climber's height" in "cm")]
        stature: f32 = 175.0, 100.0..=230.0;
        /// From fingertip to fingertip, in centimetres; automatic is the stature.
        #[label("Arm span" in "cm")]
        arm_span: Option<f32> = None, 100.0..=250.0;
    }
    content {
        /// A wall to climb again and again, in place of generated crags. The highest hold is the
        /// top. It has at most [`RouteHold::MAX_HOLDS`] holds.
        route: Option<Vec<RouteHold>> = None;
    }
}

sim_kit::editions!(Config);

impl Config {
    /// Checks each setting, and the route.
    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        self.check()?;
        let checked = self.route.as_deref().map_or(Ok(()), route::check);
        checked.map_err(|reason| ConfigError::new("route", reason))
    }

    pub(crate) fn proportions(&self) -> Proportions {
        Proportions::of(self.stature, self.arm_span.unwrap_or(self.stature))
    }

    /// The square posture knows one body, and only the crags that are made for it.
    pub(crate) fn is_balanced(&self) -> bool {
        self.posture == Posture::Balanced
            || self.route.is_some()
            || self.stature != USUAL_STATURE
            || self.arm_span.is_some_and(|span| span != USUAL_STATURE)
    }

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

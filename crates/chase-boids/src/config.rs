//! What a caller decides: the config at the start, and the input of each tick.

use serde::{Deserialize, Serialize};

/// The most escapists that can run at once, which is the top of that setting's range.
pub(crate) const MAX_ESCAPISTS: usize = 16;

sim_kit::choices! {
    /// A set of values for the settings that are left at `None`.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Preset {
        /// 2 to 40 runners, or 7 to 14 that swim, after one escapist at a top speed of 5.
        Classic = "classic",
        /// 12 to 40 runners after three escapists, at a top speed of 7.
        Deluxe = "deluxe",
        /// 20,000 runners with moods after four escapists, at a top speed of 30.
        Swarm = "swarm",
    }
}

sim_kit::choices! {
    /// How everyone moves.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Steering {
        /// Wanderers curve, chasers correct their drift, and a crowd flocks. An escapist is chosen
        /// where it has room, gets a head start, and tires.
        Smooth = "smooth",
        /// Each velocity is a point inside a circle, pushed about by the toss of a coin. Any runner
        /// may be chosen, none tires, and only a tagged one gets a head start.
        Jittery = "jittery",
        /// All swim as fish do, and a turn takes time to start and to stop. The pack spreads out,
        /// follows, cuts off and lunges, and scatters after a catch. The escapist picks its way
        /// through open water, and tires. A crowd of 200 or more flocks as under `smooth`.
        Swimming = "swimming",
    }
}

sim_kit::settings! {
    /// The rules of a [`Chase`](crate::Chase). `None`, written `auto`, follows the preset.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// The game to start from; any other setting that is not auto overrides it.
        #[label("Game", first)]
        preset: Preset = Preset::Classic;
        /// How many runners; auto is 2 to 40 at random (swimming: 7 to 14, deluxe: 12 to 40, swarm: 20,000).
        #[label("Runners", first)]
        runners: Option<u32> = None, 2..=1_000_000;
        /// How many escapists may run at once; auto is 1 (deluxe: 3, swarm: 4).
        #[label("Escapists at once")]
        escapists: Option<u32> = None, 1..=16;
        /// The top speed, in world units a tick; auto is 5 (deluxe: 7, swarm: 30).
        #[label("Top speed" in "units a tick")]
        max_speed: Option<f32> = None, 1.0..=40.0;
        /// Runners avoid a new escapist, then wander, then chase; auto is off (swarm: on).
        #[label("Runners have moods")]
        moods: Option<bool> = None;
        /// The catcher becomes the escapist.
        #[label("Catcher is chased next", first)]
        tag: bool = false;
        /// A bigger runner has a lower top speed.
        #[label("Bigger is slower")]
        size_slows: bool = false;
        /// Whether runners steer smoothly, move by the toss of a coin, or swim and hunt as fish do.
        #[label("Way of moving")]
        steering: Steering = Steering::Smooth
            => { Original: Steering::Jittery, Modern: Steering::Swimming };
        /// Sizes drift back to the starting one between catches.
        #[label("Sizes drift back")]
        size_drifts: bool = true => { Original: false, Modern: false };
        /// A click drops food, and holding the button makes the pointer the escapist.
        #[label("Play with the pointer")]
        pointer: bool = false => { Modern: true };
    }
    content {
        /// The world's width divided by its height. It must be positive and finite. A shape
        /// longer than 1024 to 1, either way, counts as that.
        aspect: f32 = 16.0 / 9.0;
    }
}

sim_kit::editions!(Config);

sim_kit::input! {
    /// What the outside does during one tick. The default is nothing.
    pub struct Input {
        /// Starts again with new runners, who stand still until the next tick.
        pub refresh: bool,
        /// Gives the world a new [`Config::aspect`], and moves the runners along with it. A value
        /// that is not positive and finite is ignored.
        pub aspect: Option<f32>,
        /// Drops food at this place in the world. It counts only with [`Config::pointer`].
        pub food: Option<[f32; 2]>,
        /// Where a player leads the escapist, for as long as this is given in every tick. At first
        /// the runner nearest to it is chosen. It counts only with [`Config::pointer`].
        pub lead: Option<[f32; 2]>,
    }
}

pub(crate) fn is_valid_aspect(aspect: f32) -> bool {
    aspect.is_finite() && aspect > 0.0
}

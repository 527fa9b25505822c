use serde::{Deserialize, Serialize};

use crate::Mesh;

sim_kit::choices! {
    /// Who plays when no key is pressed.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Pilot {
        /// The autopilot, until a key is pressed and again ten seconds after the last.
        Auto = "auto",
        /// Nobody.
        Manual = "manual",
    }
}

sim_kit::choices! {
    /// The axis that points up in a model.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Up {
        /// The model is used as it is.
        Y = "y",
        /// The model's `[x, y, z]` becomes `[x, z, -y]`.
        Z = "z",
    }
}

sim_kit::choices! {
    /// How the camera gets from one viewpoint to another.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Transition {
        /// It waits to be sure, and then swings round.
        Glide = "glide",
        /// At every tick it is exactly at the best viewpoint that is clear.
        Cut = "cut",
        /// It stands well back and turns slowly, and pulls in, rises or slides before it gives a
        /// viewpoint up.
        Calm = "calm",
    }
}

sim_kit::choices! {
    /// What a player, or the autopilot, can do.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Controls {
        /// All that [`Input`](crate::Input) has, except the sidestep.
        Full = "full",
        /// Walk, turn, hurry, grab and jump.
        Basic = "basic",
        /// All of it, for a score. A press waits for the action before it to end, and walking on
        /// steers round what is in the way, or vaults it.
        Assisted = "assisted",
    }
}

sim_kit::choices! {
    /// How caves are made.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Generator {
        /// One tunnel, which widens and narrows.
        Tube = "tube",
        /// Large chambers with a [set piece](crate::SetPiece) each, slopes and side passages.
        Caverns = "caverns",
    }
}

sim_kit::settings! {
    /// The rules of the game, and the tunnel if it is not to be generated.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// Whether the autopilot plays when the keys are left alone.
        #[label("Autopilot", first)]
        pilot: Pilot = Pilot::Auto;
        /// The length of a generated cave, in metres.
        #[label("Length of the cave" in "m", first)]
        length: u32 = 360, 30..=2000;
        /// How many gems are hidden along the way.
        #[label("Gems", first)]
        gems: u32 = 12, 0..=200 => { Original: 0 };
        /// How many monsters patrol.
        #[label("Monsters", first)]
        monsters: u32 = 6, 0..=100 => { Original: 0 };
        /// How many lamps light the tunnel; auto is one every 9 metres.
        #[label("Lamps")]
        lamps: Option<u32> = None, 0..=10_000;
        /// Metres to a unit of the model; auto fits the model to the hero.
        #[label("Scale of the model" in "m a unit")]
        model_scale: Option<f32> = None, 0.0001..=10_000.0;
        /// The axis that points up in the model.
        #[label("Up in the model")]
        model_up: Up = Up::Y;
        /// Whether Alice waits to be found.
        #[label("Alice waits")]
        alice: bool = true => { Original: false };
        /// Whether logs lie across a generated cave.
        #[label("Logs in the way")]
        logs: bool = true => { Original: false };
        /// Whether the camera glides to another viewpoint, cuts to it at once, or calmly keeps its own while it can.
        #[label("Camera")]
        camera: Transition = Transition::Glide => { Original: Transition::Cut, Modern: Transition::Calm };
        /// Basic controls have no kick, flip, looking round or choice of view; assisted ones add a sidestep, a score and steering round obstacles.
        #[label("Controls")]
        controls: Controls = Controls::Full => { Original: Controls::Basic, Modern: Controls::Assisted };
        /// Whether a generated cave is one tube, or caverns with set pieces and side passages.
        #[label("Kind of cave")]
        generator: Generator = Generator::Tube => { Modern: Generator::Caverns };
    }
    content {
        /// A tunnel to play in, in place of generated caves. It runs along its longest level
        /// axis, and the hero starts at the end with the lower coordinate.
        model: Option<Mesh> = None;
    }
}

sim_kit::editions!(Config);

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Animation, Command, Figure};

sim_kit::choices! {
    /// What the figures do.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Mode {
        /// Make up a dance.
        Boogie = "boogie",
        /// Loop through the frames in use, one to a beat.
        Play = "play",
        /// Hold the first frame in use.
        Still = "still",
        /// Obey the editor's commands, with only the first dancer on stage.
        Edit = "edit",
    }
}

sim_kit::choices! {
    /// How a boogie is made up.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Dance {
        /// Flat figures each keep to their spot, and face the front.
        OnTheSpot = "on_the_spot",
        /// They share a floor: they turn, travel and take solos, in styles that follow the music.
        Ensemble = "ensemble",
    }
}

sim_kit::choices! {
    /// Which editor it is.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum EditorKind {
        /// One figure, with sixteen boxes for its frames.
        Classic = "classic",
        /// A whole [`Animation`].
        Studio = "studio",
    }
}

sim_kit::settings! {
    /// Who is on stage, and what they do.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// Make up a dance, play the figure's frames, hold the first of them, or edit them.
        #[label("What they do")]
        mode: Mode = Mode::Boogie => { Original: Mode::Play };
        /// Beats a minute in silence; auto is 120 for a dance, and the figure's own tempo for
        /// its frames.
        #[label("Tempo in silence" in "beats a minute")]
        bpm: Option<f32> = None, 30.0..=480.0;
        /// How many figures are on stage.
        #[label("Dancers", first)]
        dancers: u32 = 3, 1..=12 => { Original: 1 };
        /// Whether a figure that plays its frames moves smoothly between them, or steps on each beat.
        #[label("Smooth between frames")]
        tween: bool = true => { Original: false };
        /// Whether dancers keep to their spots, or share a floor, turn and travel.
        #[label("Kind of dance")]
        dance: Dance = Dance::OnTheSpot => { Modern: Dance::Ensemble };
        /// Whether the editor has one figure in sixteen boxes, or is a studio for whole animations.
        #[label("Editor")]
        editor: EditorKind = EditorKind::Classic => { Modern: EditorKind::Studio };
    }
    content {
        /// The first dancer's figure.
        figure: Figure = crate::built_in::man();
        /// Figures that the other dancers take in turn. With none, they copy the first.
        guests: Vec<Figure> = Vec::new();
        /// Takes the place of `figure` and `guests`. All its figures come on, and when several
        /// play their frames, they are the only ones. The classic editor has only the first.
        animation: Option<Animation> = None;
    }
}

sim_kit::editions!(Config);

sim_kit::input! {
    /// What is heard and done during one tick. The default is silence, with nobody editing.
    pub struct Input {
        /// Whether a beat of the music falls in this tick.
        pub beat: bool,
        /// How loud the music is, from 0 to 1.
        pub loudness: f32,
        /// Edits, carried out in order. They count only in [`Mode::Edit`].
        pub commands: Vec<Command>,
        /// The place of this tick's beat in its bar, from 1 to 4; or 0 if that is not known.
        pub in_bar: u8,
        /// Whether music is being listened for, even if none is heard just now. While there is
        /// that, or any sound, but no beat, a [`Dance::Ensemble`] sways.
        pub has_source: bool,
    }
}

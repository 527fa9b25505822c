//! All that the window can be asked to do, and the keys that ask.

use stage::SceneInfo;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Scene(&'static SceneInfo),
    Edition,
    Pause,
    NewSeed,
    Open,
    Picture,
    Clip,
    Settings,
    FullScreen,
    Help,
    /// Takes the keyboard to the bar, or back.
    Bar,
}

/// Those that have a key, in the order of the help.
pub(super) const KEYS: [Action; 10] = [
    Action::Help,
    Action::Settings,
    Action::Open,
    Action::Edition,
    Action::NewSeed,
    Action::Clip,
    Action::Bar,
    Action::FullScreen,
    Action::Picture,
    Action::Pause,
];

impl Action {
    /// Its key, and what it does. Letters are left to the scenes.
    pub(super) fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Scene(scene) => ("", scene.about),
            Self::Help => ("F1", "Help"),
            Self::Settings => ("F2", "Settings"),
            Self::Open => ("F3", "Open a file"),
            Self::Edition => ("F4", "Original or modern"),
            Self::NewSeed => ("F5", "New seed"),
            Self::Clip => ("F9", "Record a clip"),
            Self::Bar => ("F10", "Go to the bar"),
            Self::FullScreen => ("F11", "Full screen"),
            Self::Picture => ("F12", "Save a picture"),
            Self::Pause => ("P", "Pause"),
        }
    }

    /// The one that a key asks for, by the stage's name for the key.
    pub(super) fn of_key(name: &str) -> Option<Self> {
        let name = if name == "?" { "f1" } else { name };
        KEYS.into_iter().find(|action| action.described().0.eq_ignore_ascii_case(name))
    }
}

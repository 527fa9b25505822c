//! What screen saver hosts say, and what they want to be told.

pub(crate) mod arguments;
#[cfg(free_desktop)]
mod controls;
#[cfg(free_desktop)]
pub(crate) mod descriptions;
#[cfg(free_desktop)]
pub(crate) mod dotfile;

#[cfg(free_desktop)]
pub(crate) use controls::escape;
use stage::{SCENES, SceneInfo};

use crate::program::PROGRAM;

/// A name that hosts start us by. They keep one dialog and one menu entry for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alias {
    /// The scene that the name stands for; `None` is the playlist.
    pub scene: Option<&'static SceneInfo>,
}

impl Alias {
    /// The playlist, then every scene.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [None].into_iter().chain(SCENES.iter().copied().map(Some)).map(|scene| Self { scene })
    }

    /// The alias that a program's file name is, if any.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|alias| alias.name().eq_ignore_ascii_case(name))
    }

    /// The file name.
    pub(crate) fn name(self) -> String {
        self.scene.map_or(PROGRAM.into(), |scene| format!("{PROGRAM}-{}", scene.name))
    }

    /// The name in menus, which sorts ours together.
    #[cfg(free_desktop)]
    pub(crate) fn title(self) -> String {
        self.scene.map_or("Idlewild".into(), |scene| format!("Idlewild: {}", scene.title))
    }
}

use sim_kit::Rng;

use crate::{SCENES, SceneInfo};

/// The order in which scenes come.
pub(super) struct Playlist {
    scenes: Vec<&'static SceneInfo>,
    position: usize,
    cycles: bool,
}

impl Playlist {
    /// With none chosen, all scenes in a random order. With one, Tab still reaches the others.
    pub(super) fn new(chosen: &[&'static SceneInfo], rng: &mut Rng) -> Self {
        let mut scenes = if chosen.len() > 1 { chosen } else { SCENES }.to_vec();
        if chosen.is_empty() {
            for index in 1..scenes.len() {
                scenes.swap(index, rng.below(index as u32 + 1) as usize);
            }
        }
        let mut playlist = Self { scenes, position: 0, cycles: chosen.len() != 1 };
        if let Some(first) = chosen.first() {
            playlist.go_to(first);
        }
        playlist
    }

    pub(super) fn current(&self) -> &'static SceneInfo {
        self.scenes[self.position]
    }

    pub(super) fn next(&mut self) -> &'static SceneInfo {
        self.position = (self.position + 1) % self.scenes.len();
        self.current()
    }

    pub(super) fn go_to(&mut self, scene: &SceneInfo) {
        let found = self.scenes.iter().position(|listed| listed.name == scene.name);
        self.position = found.unwrap_or(self.position);
    }

    /// Whether it moves on by itself.
    pub(super) fn cycles(&self) -> bool {
        self.cycles
    }
}

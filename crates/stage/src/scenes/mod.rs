//! The list of scenes. Each module binds one core to its painter and its keys.

mod blitzman;
mod bugs;
mod cave;
mod climber;
mod escapist;

use crate::{Error, SceneInfo, nearest};

/// Every scene, in the order that Tab goes through them.
#[rustfmt::skip]
pub static SCENES: &[&SceneInfo] = &[
    &bugs::INFO,
    &climber::INFO,
    &escapist::INFO,
    &blitzman::INFO,
    &cave::INFO,
];

/// The scene of this name, or an error that names the nearest one.
pub fn find_scene(name: &str) -> Result<&'static SceneInfo, Error> {
    let found = SCENES.iter().find(|scene| scene.name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| {
        let near = nearest(name, SCENES.iter().map(|scene| scene.name));
        Error::input(format!("there is no scene {name:?}; did you mean {near:?}?"))
    })
}

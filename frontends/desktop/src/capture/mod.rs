//! Pictures of the desktop. They stay in memory, and any failure just means that there is none.

#[cfg(free_desktop)]
pub(crate) mod helpers;
#[cfg(windows)]
pub(crate) mod windows;

use host::Launch;
use raster::{Image, colour};
use stage::{Content, SCENES, SceneInfo};

/// Takes a picture with `capture`, if the user allows it and a scene would use it.
pub(crate) fn desktop(launch: &Launch, capture: impl FnOnce() -> Option<Image>) -> Option<Image> {
    let preferences = &launch.preferences;
    let wants_one = |scene: &&SceneInfo| {
        let is_open = |key| preferences.values(scene).get(key).is_none_or(|value| value == "auto");
        scene.opens.iter().any(|&(content, key)| content == Content::Picture && is_open(key))
    };
    let scenes = if preferences.playlist.is_empty() { SCENES } else { &preferences.playlist };
    let is_wanted = launch.allows_capture() && scenes.iter().any(wants_one);
    // A system that refuses often hands over black.
    let has_light = |image: &Image| image.pixels().iter().any(|&pixel| pixel != colour::BLACK);
    is_wanted.then(capture).flatten().filter(has_light)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::saver::tests::launch;

    fn plain(colour: raster::Colour) -> impl FnOnce() -> Option<Image> {
        move || Some(Image::from_fn(4, 4, |_, _| colour))
    }

    #[test]
    fn the_desktop_is_not_even_looked_at_unless_it_is_allowed_and_wanted() {
        assert!(desktop(&launch(&[]), plain(colour::hex(1))).is_some());
        for settings in ["capture_desktop=false", "bugs.picture=photo.png"] {
            assert!(desktop(&launch(&[settings]), || panic!("captured")).is_none());
        }
    }

    #[test]
    fn a_black_capture_is_no_capture() {
        assert!(desktop(&launch(&[]), plain(colour::BLACK)).is_none());
    }
}

//! Pictures of the desktop. They stay in memory, and any failure just means that there is none.

#[cfg(free_desktop)]
mod background;
#[cfg(free_desktop)]
pub(crate) mod hosted;
#[cfg(free_desktop)]
pub(crate) mod wayland;
#[cfg(windows)]
pub(crate) mod windows;

use host::Launch;
use raster::Image;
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
    // A system that refuses hands over black, and Windows a bare desktop of the saver's own.
    let is_varied = |image: &Image| image.words().windows(2).any(|pair| pair[0] != pair[1]);
    is_wanted.then(capture).flatten().filter(is_varied)
}

/// The user's wallpaper, on the same terms. It covers a square of this side, if it is that large.
#[cfg(free_desktop)]
pub(crate) fn wallpaper(launch: &Launch, side: u32) -> Option<Image> {
    desktop(launch, || background::picture(side))
}

/// Only X11 and Wayland desktops are asked for their wallpaper.
#[cfg(not(free_desktop))]
pub(crate) fn wallpaper(_: &Launch, _: u32) -> Option<Image> {
    None
}

#[cfg(test)]
mod tests {
    use raster::colour;

    use super::*;
    use crate::saver::tests::launch;

    fn plain(colour: raster::Colour) -> impl FnOnce() -> Option<Image> {
        move || Some(Image::from_fn(4, 4, |_, _| colour))
    }

    #[test]
    fn the_desktop_is_not_even_looked_at_unless_it_is_allowed_and_wanted() {
        let one_dot = || Some(Image::from_fn(4, 4, |x, y| colour::hex(u32::from(x + y == 6))));
        assert!(desktop(&launch(&[]), one_dot).is_some());
        for settings in ["capture_desktop=false", "bugs.picture=photo.png"] {
            assert!(desktop(&launch(&[settings]), || panic!("captured")).is_none());
        }
    }

    #[test]
    fn a_capture_of_one_colour_is_no_capture() {
        for colour in [colour::BLACK, colour::hex(0x00_78d7)] {
            assert!(desktop(&launch(&[]), plain(colour)).is_none());
        }
    }
}

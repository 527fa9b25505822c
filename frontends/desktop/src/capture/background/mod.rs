//! The picture that the user has chosen as their wallpaper.

mod desktops;
mod files;

use raster::Image;

use self::desktops::Sources;
use crate::desktop::{Family, processes};

/// The wallpaper, scaled down until its shorter side is at most `side`.
pub(super) fn picture(side: u32) -> Option<Image> {
    let sources = Sources { ask: &processes::printed, config: &dirs::config_dir()? };
    let chosen = sources.chosen_on(Family::stated()).into_iter();
    let shrunk = |size: [u32; 2]| {
        let shorter = u64::from(size[0].min(size[1]).max(side).max(1));
        size.map(|length| (u64::from(length) * u64::from(side)).div_ceil(shorter) as u32)
    };
    (chosen.flat_map(|name| files::pictures_named(&name)))
        .find_map(|file| host::pictures::read(&file, shrunk).ok())
}

//! The picture that the user has chosen as their wallpaper.

mod desktops;
mod files;

use std::process::Command;
use std::time::Duration;

use raster::Image;

use self::desktops::Sources;
use super::child::output_of;

/// The wallpaper, scaled down until its shorter side is at most `side`.
pub(super) fn picture(side: u32) -> Option<Image> {
    let ask = |line: &[&str]| {
        let answer =
            output_of(Command::new(line[0]).args(&line[1..]), Duration::from_secs(1), &|| false);
        String::from_utf8(answer?).ok()
    };
    let sources = Sources { ask: &ask, config: &dirs::config_dir()? };
    let named = std::env::var("XDG_CURRENT_DESKTOP").ok()?;
    let chosen = named.split(':').flat_map(|desktop| sources.chosen_on(desktop));
    let shrunk = |size: [u32; 2]| {
        let shorter = u64::from(size[0].min(size[1]).max(side).max(1));
        size.map(|length| (u64::from(length) * u64::from(side)).div_ceil(shorter) as u32)
    };
    (chosen.flat_map(|name| files::pictures_named(&name)))
        .find_map(|file| host::pictures::read(&file, shrunk).ok())
}

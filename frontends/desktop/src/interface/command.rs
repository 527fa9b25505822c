//! The command line that gives a run again.

use std::path::Path;

use formats::settings::is_path;
use stage::{Player, Preferences, SceneInfo, Start};

use crate::program::PROGRAM;

/// The line to paste into a shell on this computer.
pub(super) fn for_run(scene: &SceneInfo, start: &Start) -> String {
    let stored =
        host::paths::settings_file().and_then(|file| host::settings_file::open(&file).ok());
    let arguments = arguments(scene, start, &stored.unwrap_or_default().0);
    let words = [program()].into_iter().chain(arguments);
    words.map(|word| crate::program::for_shell(&word)).collect::<Vec<_>>().join(" ")
}

/// Our name, or our path if a shell would not find us.
fn program() -> String {
    let file = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    let search = std::env::var_os("PATH").unwrap_or_default();
    let is_found = std::env::split_paths(&search).any(|folder| folder.join(&file).is_file());
    let path = std::env::current_exe().ok().filter(|_| !is_found);
    path.map_or(PROGRAM.into(), |path| path.to_string_lossy().into())
}

/// A default is left out, unless what is `stored` would take its place.
pub(super) fn arguments(scene: &SceneInfo, start: &Start, stored: &Preferences) -> Vec<String> {
    let mut own = Preferences::default();
    own.values_mut(scene).clone_from(&start.values);
    // The bugs' food and the runners' world have the shape of the frame.
    let size = format!("{}x{}", start.view.width, start.view.height);
    let mut words =
        vec![scene.name.into(), "--seed".into(), start.seed.to_string(), "--size".into(), size];
    for setting in scene.settings() {
        let (key, Some(value)) = (setting.key, start.values.get(setting.key)) else { continue };
        if value != own.default_in_force(scene, key, Player::EDITION)
            || stored.values(scene).get(key).is_some()
        {
            let whole = std::path::absolute(value).ok().filter(|_| is_path(&setting, value));
            let value = whole.as_deref().unwrap_or(Path::new(value)).display();
            words.extend(["--set".into(), format!("{key}={value}")]);
        }
    }
    words
}

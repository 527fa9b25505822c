//! Keeping off the sound devices. One that was held all day would keep the computer awake.

use host::{Error, Launch, SceneOptions};
use stage::{Content, SCENES};

/// The setting that opens the microphone, in any scene that has it.
const LISTEN: &str = "listen";

/// The user's own settings are the saver's too, so sound must be asked of the wallpaper itself.
pub(super) fn unless_asked(launch: &mut Launch, options: &SceneOptions) -> Result<(), Error> {
    let is_asked = |key: &str| {
        let keys =
            options.set.iter().filter_map(|pair| pair.split(['=']).next()?.rsplit('.').next());
        options.config.is_some() || keys.into_iter().any(|it| it.trim().eq_ignore_ascii_case(key))
    };
    let mut tunes = SCENES.iter().flat_map(|scene| scene.opens).filter(|it| it.0 == Content::Tune);
    launch.muted |= !is_asked("volume") && !tunes.any(|&(_, key)| is_asked(key));
    for scene in SCENES.iter().filter(|_| !is_asked(LISTEN)) {
        if let Some(setting) = scene.settings().iter().find(|setting| setting.key == LISTEN) {
            launch.preferences.values_mut(scene).set(setting, "false")?;
        }
    }
    Ok(())
}

#[test]
fn only_its_own_command_line_or_file_opens_a_sound_device() {
    let plays_and_listens = |set: &[&str], config: Option<&str>| {
        let mut launch = crate::saver::tests::launch(&["blitzman.listen=true"]);
        let set = set.iter().map(|&pair| pair.into()).collect();
        let options = SceneOptions { set, config: config.map(Into::into), ..Default::default() };
        launch.muted = false;
        unless_asked(&mut launch, &options).unwrap();
        let values = launch.preferences.values(stage::find_scene("blitzman").unwrap());
        [!launch.muted, values.get(LISTEN) == Some("true")]
    };
    assert_eq!(plays_and_listens(&["fps=9"], None), [false, false]);
    assert_eq!(plays_and_listens(&["blitzman.music=a.listen"], None), [true, false]);
    assert_eq!(plays_and_listens(&["volume=0.5"], None), [true, false]);
    assert_eq!(plays_and_listens(&["listen=true"], None), [false, true]);
    assert_eq!(plays_and_listens(&[], Some("paper.ron")), [true, true]);
}

//! A session, driven as a frontend drives it.

use std::time::{Duration, Instant};

use host::{Launch, Machine, Recording, SceneOptions, pictures};
use render::{Image, Purpose, View};

#[test]
fn dropped_files_open_or_are_refused_and_the_run_on_show_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let [config, picture, nonsense, saved] =
        ["settings.ron", "picture", "nonsense", "run.ron"].map(|name| folder.path().join(name));
    std::fs::write(&config, "(scene: climber)").unwrap();
    std::fs::write(&nonsense, "neither a figure nor a model").unwrap();
    pictures::write_png(&picture, &Image::from_fn(9, 9, |x, _| 0x80_4000 + x)).unwrap();
    let options =
        SceneOptions { config: Some(config), save: Some(saved.clone()), ..Default::default() };
    let launch = Launch::new(&options, Purpose::Viewer).unwrap();
    let mut session = launch.start(View::exact(64, 36), 30, None).unwrap();

    session.open(&picture);
    session.open(&nonsense);
    assert!(session.take_warnings()[0].to_string().contains("nonsense"));
    let began = Instant::now();
    for frame in 0..=30 {
        session.catch_up(began + Duration::from_secs(frame) / 30);
    }
    session.finish().unwrap();

    let recording = Recording::read(&saved).unwrap();
    let replayed = recording.replay(&mut Machine::unattended(), |_| {}).unwrap();
    assert_eq!((replayed.info().name, replayed.tick()), ("bugs", 60));
    std::fs::write(&picture, "changed").unwrap();
    let refusal = recording.replay(&mut Machine::unattended(), |_| {}).err().unwrap();
    assert!(refusal.to_string().contains("has changed"), "{refusal}");
}

#[test]
fn a_broken_settings_file_never_turns_capture_back_on() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("settings.ron");
    let options = SceneOptions { config: Some(config.clone()), ..Default::default() };
    for (typed, captures) in [("(capture_desktop: false, cylce: 2)", false), ("(cylce: 2)", true)] {
        std::fs::write(&config, typed).unwrap();
        let launch = Launch::new(&options, Purpose::Saver).unwrap();
        assert!(launch.warning.is_some() && launch.allows_capture() == captures, "{typed}");
    }
}

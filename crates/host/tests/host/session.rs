//! A session, driven as a frontend drives it.

use std::path::Path;
use std::time::{Duration, Instant};

use host::{Launch, Machine, RecordingFile, SceneOptions, Session, pictures};
use raster::{Image, View};
use stage::Role;
use stage::{Event, Key};

#[test]
fn dropped_files_open_or_are_refused_and_the_run_on_show_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let [config, picture, nonsense, saved] =
        ["settings.ron", "picture", "nonsense", "run.ron"].map(|name| folder.path().join(name));
    std::fs::write(&config, "(scene: climber)").unwrap();
    std::fs::write(&nonsense, "neither a figure nor a model").unwrap();
    pictures::write_png(&picture, &Image::from_fn(9, 9, |x, _| raster::colour::hex(0x80_4000 + x)))
        .unwrap();
    let options =
        SceneOptions { config: Some(config), save: Some(saved.clone()), ..Default::default() };
    let launch = patient(&options).unwrap();
    let mut session = launch.start(View::full(64, 36), 30, None).unwrap();

    session.open(&picture);
    session.open(&nonsense);
    assert!(session.take_warnings()[0].to_string().contains("nonsense"));
    let began = Instant::now();
    for frame in 0..=30 {
        session.catch_up(began + Duration::from_secs(frame) / 30);
    }
    session.finish().unwrap();

    let recording = RecordingFile::read(&saved).unwrap();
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
    for typed in ["(capture_desktop: false, cylce: 2)", "(captrue_desktop: false)", "\0"] {
        std::fs::write(&config, typed).unwrap();
        let launch = Launch::new(&options, Role::Saver).unwrap();
        assert!(launch.warning.is_some() && !launch.allows_capture(), "{typed}");
    }
}

/// A small run of the bugs, with a settings file that is not this computer's.
fn start(folder: &Path, settings: &str, options: SceneOptions) -> Result<Session, host::Error> {
    let config = folder.join("settings.ron");
    std::fs::write(&config, settings).unwrap();
    let options = SceneOptions { scene: Some("bugs".into()), config: Some(config), ..options };
    patient(&options)?.start(View::full(64, 36), 30, None)
}

/// A viewer whose every call waits for its work, however busy this computer is.
fn patient(options: &SceneOptions) -> Result<Launch, host::Error> {
    let mut launch = Launch::new(options, Role::Viewer)?;
    launch.patience = Duration::MAX;
    Ok(launch)
}

#[test]
fn a_pause_that_was_slept_through_ends_with_no_jump() {
    let (folder, began) = (tempfile::tempdir().unwrap(), Instant::now());
    let mut session = start(folder.path(), "()", SceneOptions::default()).unwrap();
    let pause = Event::KeyDown(Key::new("p").unwrap());
    session.handle(pause.clone());
    session.catch_up(began);
    session.draw();
    session.handle(pause);
    session.catch_up(began + Duration::from_secs(60));
    assert_eq!(session.on_show().tick, 0);
    session.catch_up(began + Duration::from_secs(60) + Duration::from_secs(1) / 30);
    assert_eq!(session.on_show().tick, 2);
}

#[test]
fn a_panic_loses_no_recording_and_a_named_settings_file_must_agree_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), Some(folder.path().join("run.ron")));
    let options = SceneOptions { save: file.clone(), ..Default::default() };
    let panicked = std::panic::catch_unwind(|| {
        let _session = start(folder, "(bugs: (red: 50))", options);
        panic!("a bug in a frontend");
    });
    assert!(panicked.is_err());

    let load =
        |typed| start(folder, typed, SceneOptions { load: file.clone(), ..Default::default() });
    assert!(load("(fps: 9, bugs: (red: 50, green: 100), cave: (length: 40))").is_ok());
    let refusal = load("(bugs: (red: 60))").err().unwrap().to_string();
    assert!(refusal.contains("red=50") && refusal.contains("--config"), "{refusal}");
}

//! A session, driven as a frontend drives it.

use std::path::Path;
use std::time::{Duration, Instant};

use host::{Command, Launch, Machine, RecordingFile, SceneOptions, Session, pictures};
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
    // The run that was left still knows its files.
    for scene in ["climber", "bugs"] {
        session.command(Command::GoTo(stage::find_scene(scene).unwrap()));
    }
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

#[test]
fn a_session_that_is_deep_in_work_still_hears_escape_and_ends_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (config, year) = (folder.path().join("settings.ron"), folder.path().join("year.ron"));
    let text = "(version: 1, scene: \"climber\", rules: 1, seed: 1, size: (64, 36), ticks: 1800000000, hash: \"0\")";
    std::fs::write(&year, text).unwrap();
    let loading =
        SceneOptions { load: Some(year.clone()), save: Some(year.clone()), ..Default::default() };
    let swarming = SceneOptions { scene: Some("bugs".into()), ..Default::default() };
    let swarm = "(bugs: (start_bugs: 100000, max_bugs: 100000, speed: 1000, sustenance: 0))";
    for (options, settings) in [(loading, "()"), (swarming, swarm)] {
        std::fs::write(&config, settings).unwrap();
        let options = SceneOptions { config: Some(config.clone()), ..options };
        let mut launch = Launch::new(&options, Role::Viewer).unwrap();
        launch.patience = Duration::from_millis(1);
        let (mut session, now) =
            (launch.start(View::full(64, 36), 1, None).unwrap(), Instant::now());
        // A picture is on show, or none is ready: either way the calls return.
        for second in 0..3 {
            assert_eq!(session.catch_up(now + Duration::from_secs(second)), None);
            session.draw();
        }
        let escape = Event::KeyDown(Key::new("escape").unwrap());
        assert_eq!(session.handle(escape), Some(stage::Request::Quit));
        assert_eq!(session.finish(), Ok(()));
    }
    assert_eq!(std::fs::read_to_string(&year).unwrap(), text);
}

#[test]
fn the_seeds_that_we_pick_can_be_typed() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("run.ron");
    for restarts in 0..2 {
        let options = SceneOptions { save: Some(saved.clone()), ..Default::default() };
        let mut session = start(folder.path(), "()", options).unwrap();
        (0..restarts).for_each(|_| _ = session.handle(Event::KeyDown(Key::new("f5").unwrap())));
        session.finish().unwrap();
        assert!(RecordingFile::read(&saved).unwrap().recording.start.seed.to_string().len() <= 9);
    }
}

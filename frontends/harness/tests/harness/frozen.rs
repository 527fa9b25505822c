//! What worked in an earlier release still does.

use std::path::{Path, PathBuf};

use crate::TestHome;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/frozen").join(name)
}

fn home_with(names: &[&str]) -> TestHome {
    let home = TestHome::new();
    names.iter().for_each(|name| home.write(name, std::fs::read(frozen(name)).unwrap()));
    home
}

#[test]
fn frozen_command_lines_run() {
    let home = home_with(&["settings-1.ron", "inputs-1.ron", "figure-v1.ron", "figure-v2.ron"]);
    let files =
        ["", "-sweep", "-figure"].map(|part| format!("commands/idlewild-harness{part}.txt"));
    for line in files.map(|name| std::fs::read_to_string(frozen(&name)).unwrap()).concat().lines() {
        let output = home.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn every_frozen_setting_still_takes_its_old_values() {
    let scenes: serde_json::Value =
        serde_json::from_slice(&std::fs::read(frozen("list-1.json")).unwrap()).unwrap();
    for scene in scenes.as_array().unwrap() {
        let settings = stage::find_scene(scene["name"].as_str().unwrap()).unwrap().settings();
        for old in scene["settings"].as_array().unwrap() {
            let setting = stage::Values::find(&settings, old["key"].as_str().unwrap()).unwrap();
            let names =
                ["choices", "built_in"].into_iter().filter_map(|key| old[key].as_array()).flatten();
            for value in
                names.chain(["default", "min", "max"].into_iter().filter_map(|key| old.get(key)))
            {
                let text = value.as_str().map_or(value.to_string(), Into::into);
                assert!(
                    !formats::settings::is_path(setting, &setting.normalize(&text).unwrap()),
                    "{old}"
                );
            }
        }
    }
}

#[test]
fn frozen_settings_open_whole() {
    let read = host::settings_file::read(&frozen("settings-1.ron")).unwrap();
    let general = read.general();
    assert_eq!(read.playlist.iter().map(|scene| scene.name).collect::<Vec<_>>(), ["cave", "bugs"]);
    assert_eq!((general.cycle, general.fps, general.blank_after), (2.5, Some(24), 30.0));
    assert!(general.monitors == stage::Monitors::Mirror && !general.capture_desktop);
    let music = frozen("tunes/song.mod");
    for (scene, expected) in [
        ("bugs", "after=blank picture=hills show_dead=false speed=auto sustenance=40"),
        ("climber", "difficulty=0.25 feet=heels shirt=#d94f30"),
        ("escapist", "preset=deluxe runners=12 tag=true"),
        ("blitzman", &format!("dancers=2 figure=horse music={}", music.display())),
        ("cave", "detail=1 length=100 pilot=manual"),
    ] {
        let values = read.values(stage::find_scene(scene).unwrap());
        let pairs: Vec<_> = values.iter().map(|(key, value)| format!("{key}={value}")).collect();
        assert_eq!(pairs.join(" "), expected);
    }
}

#[test]
fn a_frozen_recording_plays_with_its_picture_and_inputs() {
    let home = home_with(&["recording-1.ron", "recording-1.png"]);
    let report = home.report("run --load recording-1.ron --ticks 0 --png last.png");
    assert_eq!([&report["seed"], &report["tick"]], [1992, 300]);
    assert_eq!(image::image_dimensions(home.path("last.png")).unwrap(), (80, 60));
    let recording = host::RecordingFile::read(&frozen("recording-1.ron")).unwrap().recording;
    let inputs = host::files::read_document(&frozen("inputs-1.ron"), formats::inputs::LIMIT);
    let cues = formats::inputs::parse(&inputs.unwrap()).unwrap();
    assert_eq!((cues.len(), recording.course), (7, stage::Course::Events(cues)));
}

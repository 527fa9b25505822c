//! What users of other savers have reported, as far as it shows without a display.

use std::time::{Duration, Instant};

use host::{Error, Launch, SceneOptions};
use raster::colour;
use stage::Role;
use stage::SCENES;

use super::playback::Playback;
use crate::present::Fit;

const FRAME: Duration = Duration::from_millis(33);

fn launch_from(file: &[u8], settings: &[&str], role: Role) -> Result<Launch, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.ron");
    std::fs::write(&path, file).unwrap();
    let set = settings.iter().map(|&pair| pair.into()).collect();
    let options =
        SceneOptions { config: Some(path.clone()), seed: Some(1), set, ..Default::default() };
    let mut launch = Launch::new(&options, role);
    assert_eq!(std::fs::read(&path).unwrap(), file);
    launch.iter_mut().for_each(|launch| (launch.muted, launch.patience) = (true, Duration::MAX));
    launch
}

/// A saver with these settings, and none of this computer's.
pub(crate) fn launch(settings: &[&str]) -> Launch {
    launch_from(b"()", settings, Role::Saver).unwrap()
}

fn start(launch: &Launch) -> Playback {
    Playback::start(launch, Fit::new([320, 180]), None).unwrap()
}

fn shows_something(mut playback: Playback) -> bool {
    let now = Instant::now();
    (0..60).any(|frame| {
        playback
            .frame(now + FRAME * frame)
            .unwrap()
            .image
            .pixels()
            .iter()
            .any(|&pixel| pixel != colour::BLACK)
    })
}

#[test]
fn the_run_goes_on_through_sizes_of_nothing_one_pixel_and_odd_numbers() {
    for scene in SCENES {
        let (mut playback, mut now) =
            (start(&launch(&[&format!("scene={}", scene.name)])), Instant::now());
        playback.frame(now);
        for (size, drawn) in [([0, 0], [320, 180]), ([1, 1], [1, 1]), ([333, 187], [333, 187])] {
            let before = playback.tick();
            playback.resize(Fit::new(size));
            now += FRAME;
            let image = &playback.frame(now).unwrap().image;
            assert_eq!([image.width(), image.height()], drawn, "{}", scene.name);
            assert_eq!(playback.tick(), before + 2, "{}", scene.name);
        }
    }
}

#[test]
fn eight_hours_asleep_cost_a_few_ticks() {
    let (mut playback, now) = (start(&launch(&[])), Instant::now());
    playback.frame(now);
    playback.frame(now + Duration::from_secs(8 * 3600));
    assert!((1..=10).contains(&playback.tick()), "{} ticks", playback.tick());
}

#[test]
fn past_blank_after_it_is_black_and_has_nothing_to_draw() {
    let (blanking, now) = (launch(&["blank_after=1.5"]), Instant::now());
    assert_eq!(launch(&[]).blanks_at(now), None);
    assert_eq!(blanking.blanks_at(now), Some(now + Duration::from_secs(90)));
    let mut playback = start(&blanking);
    playback.go_black().unwrap();
    playback.frame(now).unwrap().damage.clear();
    assert!(playback.frame(now + FRAME).unwrap().damage.is_empty());
    assert!(playback.is_black() && !shows_something(playback));
}

#[test]
fn a_broken_settings_file_stops_a_viewer_but_not_a_saver() {
    for (file, place) in [(&b"(\n  fps: 20,\n  cycel: 3,\n)"[..], "line 3"), (&[0; 512], "line 1")]
    {
        let refusal = launch_from(file, &[], Role::Viewer).err().unwrap();
        assert!(refusal.to_string().contains(&format!("settings.ron: {place}")), "{refusal}");
        assert_eq!(refusal.status(), 2);
        let saver = launch_from(file, &[], Role::Saver).unwrap();
        assert!(saver.warning.as_ref().unwrap().to_string().contains(place));
        assert_eq!(saver.preferences.general().fps, None);
        assert!(shows_something(start(&saver)));
    }
}

#[cfg(any(free_desktop, windows))]
#[test]
fn under_a_host_a_bad_value_costs_only_itself_and_the_capture() {
    let settings = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&settings, "()").unwrap();
    let set = ["height=0", "difficulty=0.25", "climber.shirt=1", "scene=climber", "gone=1"];
    let (config, set) = (Some(settings.path().into()), set.map(String::from).into());
    let (kept, mistakes) =
        super::without_mistakes(&SceneOptions { config, set, ..Default::default() });
    assert_eq!(kept.set, ["scene=climber", "difficulty=0.25", "capture_desktop=false"]);
    for (mistake, key) in mistakes.iter().zip(["height", "shirt", "gone"]) {
        assert!(mistake.to_string().contains(key), "{mistake}");
    }
}

#[test]
fn an_empty_playlist_still_shows_something() {
    assert!(shows_something(start(&launch_from(b"(scene: [])", &[], Role::Saver).unwrap())));
}

#[test]
fn a_missing_file_still_shows_something() {
    for scene in SCENES {
        for (_, key) in scene.opens {
            let settings = [format!("scene={}", scene.name), format!("{key}=/no/such/file")];
            let launch = launch(&settings.each_ref().map(String::as_str));
            assert!(shows_something(start(&launch)), "{settings:?}");
        }
    }
}

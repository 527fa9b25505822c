//! The controls with no window, used by clicking on what they say.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, RawInput, Shape};
use host::SceneOptions;
use stage::{SCENES, Start};

use super::*;
use crate::viewer::layer::for_one_frame;

struct User {
    interface: Interface,
    backlog: Vec<Event>,
    time: f64,
    folder: tempfile::TempDir,
}

impl User {
    fn new(file: &str, purpose: impl FnOnce(PathBuf) -> Purpose) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.ron"), file).unwrap();
        let mut purpose = purpose(folder.path().join("settings.ron"));
        purpose.launch.patience = Duration::MAX;
        let interface = Interface::start(purpose, View::full(64, 36), 30).unwrap();
        Self { interface, backlog: Vec::new(), time: 0.0, folder }
    }

    fn in_dialog(file: &str) -> Self {
        Self::new(file, |path| Purpose::settings(Some(&path)))
    }

    fn in_window(file: &str, scene: &str, set: &[&str]) -> Self {
        Self::new(file, |path| {
            let (scene, set) = (Some(scene.into()), set.iter().map(|&it| it.into()).collect());
            let options =
                SceneOptions { scene, set, config: Some(path.clone()), ..Default::default() };
            Purpose::scenes(Launch::new(&options, Role::Viewer).unwrap(), Some(&path))
        })
    }

    /// Runs a tenth of a second's frame, and returns each text with its middle.
    fn frame(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
        self.backlog.extend(events);
        self.time += 0.1;
        self.interface.follow_session();
        // Tall enough for any page to be unfolded.
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 4000.0)));
        let (events, time) = (for_one_frame(&mut self.backlog), Some(self.time));
        let input = RawInput { events, screen_rect, time, ..Default::default() };
        let context = self.interface.context.clone();
        let output = context.run_ui(input, |ui| _ = self.interface.show(ui, false));
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(it) => Some((it.galley.text().into(), it.visual_bounding_rect().center())),
            _ => None,
        });
        texts.collect()
    }

    fn texts(&mut self) -> Vec<(String, Pos2)> {
        // Long enough for anything to unfold or fade.
        for _ in 0..4 {
            self.frame(Vec::new());
        }
        self.frame(Vec::new())
    }

    fn reads(&mut self, words: &str) -> bool {
        self.texts().iter().any(|text| text.0.contains(words))
    }

    fn find(&mut self, text: &str) -> Pos2 {
        self.texts().into_iter().find(|it| it.0 == text).expect(text).1
    }

    fn click(&mut self, text: &str) {
        let place = self.find(text);
        self.tap(place);
    }

    /// Clicks on the control at the end of a label's line.
    fn click_beside(&mut self, label: &str) {
        let place = egui::pos2(1250.0, self.find(label).y);
        self.tap(place);
    }

    /// Moves, presses and lets go between two frames, as a touchpad does.
    fn tap(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::PointerMoved(pos), press(true), press(false)]);
        self.texts();
    }

    /// Presses keys, which are shared out as a window does it.
    fn press(&mut self, keys: &str) {
        for name in keys.split(' ') {
            let (name, modifiers) = match name.split_once('+') {
                Some(("Shift", name)) => (name, Modifiers::SHIFT),
                Some((_, name)) => (name, Modifiers::COMMAND),
                None => (name, Modifiers::NONE),
            };
            let (key, has_keys) = (Key::from_name(name).unwrap(), self.interface.has_keys());
            if !self.interface.press(&name.to_lowercase()) && has_keys {
                let event = |pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                };
                self.frame(vec![event(true), event(false)]);
            }
            self.texts();
        }
    }

    fn type_over(&mut self, old: &str, new: &str) {
        self.click(old);
        self.press("Ctrl+A");
        self.frame(vec![Event::Text(new.into())]);
    }

    /// Waits for work on other threads. The limit only keeps a failure from hanging.
    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let waits = (0..6000).take_while(|_| !is_done(self));
        assert!(waits.inspect(|_| std::thread::sleep(Duration::from_millis(10))).count() < 6000);
    }

    fn start(&mut self) -> Start {
        self.interface.session.start_of_run().unwrap()
    }

    fn scene(&mut self) -> &'static str {
        self.interface.session.on_show().scene.unwrap().name
    }

    fn saved(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("settings.ron")).unwrap()
    }
}

const FILE: &str = "(\n    cycle: 0.123456, // quick\n    fps: 17,\n    future: 1,\n)\n";

#[test]
fn looking_at_every_page_changes_nothing() {
    let mut user = User::in_dialog(FILE);
    user.click("More settings (1 changed)");
    for scene in SCENES {
        let picture = user.texts().into_iter().rfind(|it| it.0 == scene.title).unwrap().1;
        user.tap(picture);
        let settings = scene.settings();
        let shown = |user: &mut User| {
            let texts = user.texts();
            settings.iter().filter(|it| texts.iter().any(|text| text.0 == it.label)).count()
        };
        assert!((2..=7).contains(&shown(&mut user)), "{}", scene.name);
        user.click("More settings");
        assert_eq!((shown(&mut user), user.scene()), (settings.len(), scene.name));
    }
    user.click("OK");
    assert!(user.interface.is_closing);
    assert_eq!(user.saved(), FILE);
}

#[test]
fn a_number_may_be_typed_as_anyone_writes_it_and_a_slip_changes_nothing() {
    for (key, old, typed, new) in [
        ("climber: (difficulty", "0.625", "0,35", "0.35"),
        ("climber: (difficulty", "0.625", "0;35", "0.625"),
        ("bugs: (max_bugs", "123", "20.000", "20000"),
        ("bugs: (max_bugs", "123", "20,000", "20000"),
    ] {
        let file =
            |value| format!("(scene: {}, {key}: {value}))\n", &key[..key.find(':').unwrap()]);
        let mut user = User::in_dialog(&file(old));
        user.type_over(old, typed);
        user.press("Enter");
        user.click("OK");
        assert_eq!(user.saved(), file(new), "{typed}");
    }
}

#[test]
fn only_ok_saves() {
    for (button, saved) in [("Cancel", FILE.into()), ("OK", FILE.replace("    fps: 17,\n", ""))] {
        let mut user = User::in_dialog(FILE);
        user.click("More settings (1 changed)");
        user.click_beside("Frame rate");
        assert_eq!(user.saved(), FILE);
        user.click(button);
        assert!(user.interface.is_closing);
        assert_eq!(user.saved(), saved);
    }
}

#[test]
fn a_page_shows_the_defaults_in_force_and_saves_what_differs_from_them() {
    let mut user = User::in_dialog("(scene: climber, edition: original)\n");
    user.click("More settings");
    user.click("Heels");
    user.click("Toes");
    user.click("OK");
    assert_eq!(user.saved(), "(scene: climber, edition: original, climber: (feet: \"toes\"))\n");

    // The preset has no scouts, and 4 is what the edition would have.
    let mut user = User::in_dialog("(scene: bugs, bugs: (preset: evolution))\n");
    user.type_over("0", "4");
    user.press("Enter");
    user.click("OK");
    assert_eq!(user.saved(), "(scene: bugs, bugs: (preset: evolution, scouts: 4))\n");
}

#[test]
fn a_quick_tap_moves_a_slider_and_the_same_seed_starts_again() {
    let mut user = User::in_window("()", "climber", &[]);
    let seed = user.start().seed;
    user.press("F2");
    let number = user.find("0.5");
    user.tap(number - vec2(60.0, 0.0));
    let start = user.start();
    assert!(start.values.get("difficulty").unwrap().parse::<f32>().unwrap() > 0.8);
    assert_eq!((start.seed, user.saved()), (seed, "()".into()));
}

#[test]
fn keeping_saves_what_is_shown_but_not_the_scene_that_was_named() {
    let mut user = User::in_window("(fps: 17)", "climber", &["height=900"]);
    user.press("F4 F2");
    user.click("Keep");
    assert_eq!(user.saved(), "(fps: 17, edition: \"original\", climber: (height: 900))\n");
    assert_eq!(user.start().values.edition(), Edition::Original);
    assert!(user.reads("Kept in") && !user.interface.is_closing);
}

#[test]
fn defaults_resets_the_open_page_and_no_other() {
    let mut user = User::in_dialog("(fps: 17, future: 1, bugs: (cell: 4))\n");
    user.click("Defaults");
    user.click("OK");
    assert_eq!(user.saved(), "(future: 1, bugs: (cell: 4))\n");
}

#[test]
fn a_typed_path_is_checked_before_ok_saves_it() {
    let file = "(scene: bugs, bugs: (picture: hills))\n";
    let mut user = User::in_dialog(file);
    let photos = user.folder.path().join("photos");
    std::fs::create_dir(&photos).unwrap();
    let photos = photos.to_str().unwrap();
    user.type_over("hills", photos);
    user.click("OK");
    user.wait_until(|user| user.reads("this folder has no picture"));
    assert!(!user.interface.is_closing && user.saved() == file);

    let picture = raster::Image::from_fn(9, 9, |_, _| raster::colour::WHITE);
    host::pictures::write_png(&Path::new(photos).join("a.png"), &picture).unwrap();
    user.click(photos);
    user.click("OK");
    user.wait_until(|user| user.reads("OK") && user.interface.is_closing);
    assert!(user.saved().contains("photos"));
}

#[test]
fn a_scene_whose_file_has_gone_says_so_and_can_be_mended() {
    let mut user = User::in_dialog("(scene: bugs, cave: (model: \"gone.obj\"))");
    user.click("Cave");
    assert!(user.reads("cannot read") && user.scene() == "bugs");
    user.click("Defaults");
    assert_eq!(user.scene(), "cave");
}

#[test]
fn a_file_that_cannot_be_opened_says_why_each_time() {
    let mut user = User::in_window("()", "climber", &[]);
    let missing = user.folder.path().join("gone.png");
    for _ in 0..2 {
        assert!(!user.reads("gone.png"));
        user.interface.session.open(&missing);
        assert!(user.reads("gone.png: there is no such file"));
        user.time += 20.0;
    }
}

#[test]
fn a_menu_works_by_keyboard_and_escape_closes_it_before_the_dialog() {
    let mut user = User::in_dialog("(scene: climber)");
    // The two tabs come first, and then the look.
    user.press("Tab Tab Tab Enter Down Down Enter");
    let look = &stage::find_scene("climber").unwrap().settings()[1];
    let stage::Kind::Choice(names) = look.kind else { panic!("{look:?}") };
    assert_eq!(user.start().values.get("look"), Some(names[1]));
    user.press("Enter Escape");
    assert!(!user.interface.is_closing);
    user.press("Escape");
    assert!(user.interface.is_closing);
}

#[test]
fn the_playlist_is_ticked_and_put_in_order_by_keyboard() {
    let mut user = User::in_dialog("(scene: [climber, cave])");
    // Unticks the climber, cannot untick the last scene, and ticks the bugs and moves them first.
    user.press("Tab Tab Tab Space Tab Space Tab Space Shift+Left Shift+Left");
    user.click("OK");
    assert_eq!(user.saved(), "(scene: [\"bugs\", \"cave\"])\n");
}

#[test]
fn a_broken_file_is_named_and_cannot_be_saved_over() {
    let mut user = User::in_dialog("(\nfps: lots)");
    user.click("Every scene, in random order");
    user.click("OK");
    assert!(user.reads("line 2") && !user.interface.is_closing);
    assert_eq!(user.saved(), "(\nfps: lots)");
}

#[test]
fn the_bar_comes_for_a_moving_pointer_or_f10_and_goes_again() {
    let mut user = User::in_window("()", "bugs", &[]);
    for (x, comes) in [(10.0, false), (10.0, false), (20.0, true)] {
        user.frame(vec![Event::PointerMoved(egui::pos2(x, 10.0))]);
        assert_eq!(user.reads("Modern"), comes);
    }
    user.time += 3.0;
    assert!(user.texts().is_empty() && !user.interface.context.has_requested_repaint());

    user.press("F10 Right Enter");
    user.time += 60.0;
    assert!(user.reads("Modern") && user.scene() == "climber");
    user.press("Escape");
    user.time += 3.0;
    assert!(user.texts().is_empty() && !user.interface.has_keys());
}

#[test]
fn a_copied_command_starts_the_same_run_whatever_is_stored() {
    let stored = "(edition: original, bugs: (edition: standard, red: 50, preset: evolution))";
    let mut user = User::in_window(stored, "bugs", &["red=100", "preset=rounds", "scouts=30"]);
    user.press("F4 F4");
    user.interface.act(Action::NewSeed);
    let (start, file) = (user.start(), user.folder.path().join("settings.ron"));
    let words = command::arguments(SCENES[0], &start, &host::settings_file::read(&file).unwrap());
    let line = format!("idlewild {}", words.join(" "));
    let mut cli = <crate::cli::Cli as clap::Parser>::try_parse_from(line.split(' ')).unwrap();
    cli.show.scene.config = Some(file);
    let mut launch = Launch::new(&cli.show.scene, Role::Viewer).unwrap();
    launch.patience = Duration::MAX;
    let [width, height] = cli.size.unwrap();
    let again = launch.start(View::full(width, height), 30, None).unwrap().start_of_run().unwrap();
    assert_eq!((again.seed, again.view, again.values), (start.seed, start.view, start.values));
}

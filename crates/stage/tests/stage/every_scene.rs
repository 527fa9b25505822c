//! A scene that is in the list is tested here, with no more work.

use raster::{Frame, Image, Quality, View};
use sim_kit::Rng;
use stage::outside::Nowhere;
use stage::{Event, Key, Kind, Run, SCENES, SceneInfo, Setting, Start, Values};

fn start(scene: &'static SceneInfo, seed: u64, view: View, values: Values) -> Run {
    let run = Run::new(scene, Start { seed, view, values }, false, &mut Nowhere);
    run.unwrap_or_else(|error| panic!("{}: {error}", scene.name))
}

fn tick(run: &mut Run) {
    run.step(&mut Nowhere);
    run.advance();
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

fn random_event(rng: &mut Rng, view: View) -> Event {
    let names = ["w", "a", "s", "d", "f", "c", "v", "z", "1", "0", "space", "shift", "f5", "up"];
    let key = Key::new(pick(&names, rng)).unwrap();
    match rng.below(12) {
        0..3 => Event::KeyDown(key),
        3..6 => Event::KeyUp(key),
        6..9 => Event::PointerMove(rng.unit() * view.width as f32, rng.unit() * view.height as f32),
        9 => Event::PointerDown,
        10 => Event::PointerUp,
        _ => Event::Resize(1 + rng.below(200), 1 + rng.below(120)),
    }
}

fn of_edition(scene: &SceneInfo, edition: &str) -> Values {
    let mut values = Values::default();
    values.set(Values::find(&scene.settings(), "edition").unwrap(), edition).unwrap();
    values
}

/// The defaults, with each flag and choice at random.
fn random_choices(scene: &SceneInfo, rng: &mut Rng) -> Values {
    let mut values = Values::default();
    for setting in scene.settings() {
        match setting.kind {
            Kind::Flag => values.set(&setting, pick(&["true", "false"], rng)).unwrap(),
            Kind::Choice(names) => values.set(&setting, pick(names, rng)).unwrap(),
            _ => {}
        }
    }
    values
}

#[test]
fn drawing_only_what_changed_equals_a_full_redraw_and_changes_no_hash() {
    for (scene, seed) in SCENES.iter().flat_map(|&scene| (0..6).map(move |seed| (scene, seed))) {
        let [mut rng, mut scribbles] = [0, 1].map(|stream| Rng::new(seed, stream));
        let view = View::new(176, 100, if seed % 3 == 1 { Quality::Coarse } else { Quality::Full });
        let values = match seed {
            0..2 => Values::default(),
            2..4 => random_choices(scene, &mut rng),
            _ => of_edition(scene, "original"),
        };
        let [mut run, mut unseen] = [(); 2].map(|()| start(scene, seed, view, values.clone()));
        let mut frame = Frame::new(view);
        // What a frontend shows that is sent only the damage.
        let mut screen = Image::new(1, 1);
        for _ in 0..30 {
            if rng.chance(0.5) {
                let event = random_event(&mut rng, run.view());
                run.feed(event.clone());
                unseen.feed(event);
            }
            for _ in 0..pick(&[0, 1, 1, 2, 2, 5, 40], &mut rng) {
                tick(&mut run);
                unseen.step(&mut Nowhere);
            }
            if scribbles.chance(0.2) {
                frame.image.fill(frame.image.bounds(), raster::colour::hex(0xff_00ff));
                frame.spoil();
            }
            run.draw(&mut frame);
            if screen.bounds() != frame.image.bounds() {
                screen = Image::new(frame.image.width(), frame.image.height());
            }
            frame.damage.rects().for_each(|area| screen.copy_from(&frame.image, area));
            frame.damage.clear();

            let whole = run.picture();
            let place = format!("{}, seed {seed}, tick {}, {values:?}", scene.name, run.tick());
            assert_eq!(frame.image, whole.image, "pixels differ: {place}");
            assert_eq!(screen, whole.image, "a change was not reported: {place}");
            assert_eq!(frame.labels.shown, whole.labels.shown, "{place}");
            assert!(whole.image.pixels().iter().all(|pixel| pixel.is_opaque()), "{place}");
        }
        assert_eq!(run.scene().hash(), unseen.scene().hash(), "{}", scene.name);
    }
}

fn ends(setting: &Setting) -> Vec<String> {
    match setting.kind {
        Kind::Flag => vec!["true".into(), "false".into()],
        Kind::Whole { min, max } => vec![min.to_string(), max.to_string()],
        Kind::Number { min, max } => vec![min.to_string(), max.to_string()],
        Kind::Choice(names) | Kind::Source(names) => {
            names.iter().map(|&name| name.into()).collect()
        }
        _ => vec!["#000000".into(), "#ffffff".into()],
    }
}

/// JSON has no NaN, and writes one as null. A null that is meant is a missing grip.
fn assert_runs(mut run: Run, what: &str) {
    let before = run.scene().hash();
    (0..3).for_each(|_| tick(&mut run));
    assert_eq!(run.picture().image.width(), run.view().width, "{what}");
    assert_ne!(run.scene().hash(), before, "{what}");
    let state = run.scene().state(true).to_string();
    assert!(!state.contains("[null") && !state.contains("null]"), "{what}: {state}");
}

#[test]
fn every_setting_runs_at_both_ends_of_its_range() {
    for &scene in SCENES {
        for setting in scene.settings() {
            for text in ends(&setting) {
                let mut values = Values::default();
                values.set(&setting, &text).unwrap();
                let what = format!("{}.{}={text}", scene.name, setting.key);
                assert_runs(start(scene, 1, View::full(64, 36), values), &what);
            }
        }
    }
}

#[test]
fn frames_of_any_shape_run() {
    for &scene in SCENES {
        for (width, height, coarse) in
            [(1, 1, false), (1, 2, true), (7, 3000, false), (3000, 7, false)]
        {
            let view =
                View::new(width, height, if coarse { Quality::Coarse } else { Quality::Full });
            let what = format!("{} at {width}x{height}", scene.name);
            for edition in ["standard", "original"] {
                assert_runs(start(scene, 2, view, of_edition(scene, edition)), &what);
            }
            let mut resized = start(scene, 2, View::full(160, 90), Values::default());
            resized.feed(Event::Resize(width, height));
            assert_runs(resized, &what);
        }
    }
}

#[test]
fn settings_have_distinct_keys_valid_defaults_and_help() {
    for scene in SCENES {
        let settings = scene.settings();
        for setting in &settings {
            let what = format!("{}.{}", scene.name, setting.key);
            assert_eq!(
                settings.iter().filter(|other| other.key == setting.key).count(),
                1,
                "{what}"
            );
            assert_eq!(
                setting.normalize(&setting.default).as_ref(),
                Ok(&setting.default),
                "{what}"
            );
            assert!(setting.about.ends_with('.'), "{what}");
        }
    }
}

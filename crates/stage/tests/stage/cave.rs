//! The cave's keys.

use raster::View;
use stage::outside::Nowhere;
use stage::{Event, Json, Key, Run, Start, Values, find_scene};

/// A short cave, just after the rockfall.
fn cave() -> Run {
    cave_with(&[])
}

fn cave_with(settings: &[(&str, &str)]) -> Run {
    let (scene, mut values) = (find_scene("cave").unwrap(), Values::default());
    for (key, value) in settings.iter().chain(&[("length", "30")]) {
        values.set(Values::find(&scene.settings(), key).unwrap(), value).unwrap();
    }
    let start = Start { seed: 1, view: View::full(400, 300), values };
    let mut run = Run::new(scene, start, false, &mut Nowhere).unwrap();
    after(&mut run, [], 210);
    run
}

fn after(run: &mut Run, events: impl IntoIterator<Item = Event>, ticks: u32) -> Json {
    events.into_iter().for_each(|event| run.feed(event));
    (0..ticks).for_each(|_| run.step(&mut Nowhere));
    run.scene().state(true)
}

fn down(name: &str) -> Event {
    Event::KeyDown(Key::new(name).unwrap())
}

fn tap(name: &str) -> [Event; 2] {
    [down(name), Event::KeyUp(Key::new(name).unwrap())]
}

#[test]
fn a_tap_shorter_than_a_tick_still_acts_and_takes_the_controls() {
    for (key, action) in
        [("space", "jump"), ("f", "kick"), ("b", "flip"), ("e", "grab"), ("ctrl", "grab")]
    {
        let mut run = cave();
        assert!(!run.scene().is_attended());
        assert_eq!(after(&mut run, tap(key), 5)["hero"]["action"], action);
        assert!(run.scene().is_attended() && run.scene().claims(key));
    }
}

#[test]
fn arrows_do_what_letters_do() {
    for pair in [["w", "up"], ["s", "down"], ["a", "left"], ["d", "right"]] {
        let [letter, arrow] = pair.map(|key| after(&mut cave(), [down(key), down("shift")], 30));
        assert_eq!((&letter, &arrow["autopilot"]), (&arrow, &false.into()));
    }
}

#[test]
fn the_cameras_controls_leave_the_autopilot_playing() {
    let mut run = cave();
    for (key, view) in ["1", "2", "3", "4", "5", "6"]
        .into_iter()
        .zip(["back", "front", "left", "right", "top", "eye"])
    {
        assert_eq!(after(&mut run, tap(key), 1)["camera"]["view"], view);
    }
    assert_ne!(after(&mut run, tap("0"), 50)["camera"]["view"], "eye");

    let once_settled = |events: Vec<Event>| {
        let mut run = cave();
        after(&mut run, [], 150);
        after(&mut run, events, 30)
    };
    let plain = once_settled(Vec::new());
    let pointer = vec![Event::PointerMove(200.0, 150.0), Event::PointerMove(120.0, 150.0)];
    for events in [pointer, vec![down("q")], vec![down("r")]] {
        let looking = once_settled(events);
        assert_eq!(looking["hero"], plain["hero"]);
        assert_ne!(looking["camera"], plain["camera"]);
    }
}

#[test]
fn only_assisted_controls_have_the_sidestep_keys() {
    let mut run = cave();
    assert_eq!(after(&mut run, [down("z")], 30), after(&mut cave(), [], 30));
    assert!(!run.scene().claims("z") && !run.scene().is_attended());

    let [left, right] = ["z", "c"].map(|key| {
        let mut run = cave_with(&[("controls", "assisted")]);
        assert!(run.scene().claims(key));
        after(&mut run, [down(key)], 30)["hero"]["position"][0].as_f64().unwrap()
    });
    assert!(left > right + 1.0, "{left}, {right}");
}

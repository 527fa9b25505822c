//! The figure editor, worked with pointer and keys as a person would.

use raster::{Frame, Quality, View};
use sim_kit::Rng;
use stage::outside::{Nowhere, Pulse};
use stage::{Event, Json, Key, Run, Start, Values};

const TERMINAL: View = View { width: 80, height: 48, quality: Quality::Coarse };

struct User(Run);

impl User {
    fn new(view: View, settings: &[(&str, &str)]) -> Self {
        let (scene, mut values) = (stage::find_scene("blitzman").unwrap(), Values::default());
        for (key, value) in settings {
            values.set(Values::find(&scene.settings(), key).unwrap(), value).unwrap();
        }
        Self(Run::new(scene, Start { seed: 0, view, values }, false, &mut Nowhere).unwrap())
    }

    fn with_horse(view: View) -> Self {
        Self::new(view, &[("mode", "edit"), ("figure", "horse")])
    }

    fn sees(&self, key: &str) -> Json {
        self.0.scene().state(false)[key].clone()
    }

    fn does(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.0.feed(event));
        self.0.step(&mut Nowhere);
    }

    fn presses(&mut self, chord: &str) {
        let keys = || chord.split('+').map(|name| Key::new(name).unwrap());
        self.does(keys().map(Event::KeyDown).chain(keys().map(Event::KeyUp)));
    }

    /// A terminal knows only which character cell the pointer is in.
    fn pointer(&self, [x, y]: [f32; 2]) -> Event {
        match self.0.view().is_coarse() {
            true => Event::PointerMove(x.floor() + 0.5, (y / 2.0).floor() * 2.0 + 1.0),
            false => Event::PointerMove(x, y),
        }
    }

    fn clicks(&mut self, area: &Json) {
        let [x, y, width, height]: [f32; 4] = serde_json::from_value(area.clone()).unwrap();
        let middle = self.pointer([x + width / 2.0, y + height / 2.0]);
        self.does([middle, Event::PointerDown, Event::PointerUp]);
    }

    fn joint(&self, index: usize) -> [f32; 2] {
        serde_json::from_value(self.sees("screen_joints")[index].clone()).unwrap()
    }

    /// Drags a joint by shares of the frame's width, and holds on.
    fn pulls(&mut self, joint: usize, by: [f32; 2]) {
        let ([x, y], width) = (self.joint(joint), self.0.view().width as f32);
        self.does([self.pointer([x, y]), Event::PointerDown]);
        self.does([self.pointer([x + by[0] * width, y + by[1] * width])]);
    }

    fn drags(&mut self, joint: usize, by: [f32; 2]) {
        self.pulls(joint, by);
        self.does([Event::PointerUp]);
    }
}

#[test]
fn every_joint_can_be_dragged_and_sets_off_the_way_the_pointer_goes() {
    for view in [View::full(1280, 720), TERMINAL] {
        for (joint, way) in (0..12).flat_map(|joint| [(joint, 0.02), (joint, -0.02)]) {
            let mut user = User::with_horse(view);
            let (before, from) = (user.sees("angles"), user.joint(joint));
            user.pulls(joint, [way, 0.0]);
            let changed: Vec<_> =
                (0..12).filter(|&i| user.sees("angles")[i] != before[i]).collect();
            assert_eq!(changed, [joint]);
            // The root has no length, and the back is level.
            assert!(matches!(joint, 0 | 5) || (user.joint(joint)[0] - from[0]) * way > 0.0);
            user.presses("escape");
            assert_eq!(user.sees("angles"), before);
        }
    }
}

#[test]
fn the_mouse_alone_gives_the_horse_a_tail_and_a_gallop() {
    for view in [View::full(800, 600), TERMINAL] {
        let mut user = User::with_horse(view);
        let (buttons, boxes) = (user.sees("buttons"), user.sees("frame_boxes"));
        user.clicks(&buttons["draw"]);
        user.drags(0, [-0.05, -0.05]);
        assert!(user.joint(12)[0] < user.joint(0)[0] && user.joint(12)[1] < user.joint(0)[1]);
        user.clicks(&buttons["turn"]);
        for frame in 1..4 {
            user.clicks(&boxes[frame]);
            user.drags(6, [0.03, 0.0]);
        }
        user.clicks(&buttons["undo"]);
        assert_eq!(user.sees("frames_in_use").to_string(), "[0,1,2]");
        user.clicks(&buttons["redo"]);
        user.clicks(&buttons["play"]);
        for frame in [0, 1, 2, 3, 0] {
            assert_eq!(user.sees("frame"), frame);
            (0..30).for_each(|_| user.does([]));
        }
        user.clicks(&buttons["quit"]);
        assert!(user.0.scene().wants_quit());
    }
}

#[test]
fn keys_copy_paste_undo_and_quit_and_the_viewers_keys_do_nothing() {
    let mut user = User::with_horse(View::full(640, 360));
    let table = user.sees("angles");
    user.presses("c");
    user.drags(10, [0.1, 0.0]);
    let posed = user.sees("angles");
    for (chord, expected) in [("v", &table), ("ctrl+z", &posed), ("ctrl+y", &table), ("z", &table)]
    {
        user.presses(chord);
        assert_eq!(&user.sees("angles"), expected, "{chord}");
    }
    let picture = user.0.picture().image;
    for key in ["tab", "f5", "escape", "q"] {
        assert!(user.0.scene().claims(key));
        user.presses(key);
        assert!(user.0.picture().image == picture && !user.0.scene().wants_quit(), "{key}");
    }
    user.presses("ctrl+q");
    assert!(user.0.scene().wants_quit());
}

#[test]
fn whatever_is_pressed_the_editor_redraws_exactly_and_at_rest_not_at_all() {
    let keys = "t f e d m a delete = - o x c v space [ ] h r left right up down , . home escape ctrl+z ctrl+s";
    let keys: Vec<_> = keys.split(' ').collect();
    let mut rng = Rng::new(5, 0);
    for view in [View::full(420, 260), TERMINAL, View::full(7, 300), View::full(1, 1)] {
        let (mut user, mut frame) = (User::with_horse(view), Frame::new(view));
        for _ in 0..250 {
            let at = [view.width, view.height].map(|side| rng.between(-0.1, 1.1) * side as f32);
            match rng.below(6) {
                0 | 1 => user.presses(keys[rng.below(keys.len() as u32) as usize]),
                2 => user.does([Event::PointerDown]),
                3 => user.does([Event::PointerUp]),
                _ => user.does([user.pointer(at)]),
            }
            user.0.draw(&mut frame);
            assert_eq!(frame.image, user.0.picture().image, "{view:?}, tick {}", user.0.tick());
        }
        frame.damage.clear();
        user.0.draw(&mut frame);
        assert!(view.is_coarse() || frame.damage.is_empty());
    }
}

#[test]
fn heard_beats_set_the_tempo() {
    let mut user = User::new(View::full(64, 36), &[("bpm", "75")]);
    assert_eq!(user.sees("bpm"), 75.0);
    let pulse = |tick| Pulse { beat: tick % 24 == 0, loudness: 0.5, in_bar: 0 };
    (0..200).for_each(|tick| user.does([Event::Heard(pulse(tick))]));
    assert_eq!(user.sees("bpm"), 150.0);
}

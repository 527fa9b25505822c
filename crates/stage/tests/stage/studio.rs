//! The studio, worked with pointer and keys as a person would, where files come and go as in a browser.

use raster::{Frame, Quality, View};
use sim_kit::Rng;
use skeleton_tree::{Easing, Figure};
use stage::outside::{
    Animation, Exported, FigureSource, Figures, Found, Models, Outside, Pictures, Routes, Sound,
};
use stage::{Error, Event, Json, Key, Recording, Run, Start, Values};

const WINDOW: View = View { width: 1000, height: 640, quality: Quality::Full };
const TERMINAL: View = View { width: 80, height: 48, quality: Quality::Coarse };

/// It has no folders. What is saved or exported piles up, and its chooser always picks the cat.
#[derive(Default)]
struct Downloads {
    saved: Vec<(String, Animation)>,
    exported: Vec<Exported>,
    chosen: Option<String>,
}

impl Figures for Downloads {
    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let figure = Figure::built_in("cat").filter(|_| matches!(source, FigureSource::File(_)));
        Ok(Found { figure: figure.map(Into::into), unsaved: None })
    }

    fn ask_for_figure(&mut self) -> bool {
        self.chosen.replace("cat.ron".into()).is_none()
    }

    fn take_chosen_figure(&mut self) -> Option<String> {
        self.chosen.take()
    }

    fn save_figure(&mut self, figure: &Animation) -> Result<String, Error> {
        self.save_figure_as("same.ron", figure)
    }

    fn save_figure_as(&mut self, name: &str, figure: &Animation) -> Result<String, Error> {
        self.saved.push((name.into(), figure.clone()));
        Ok(name.into())
    }

    fn export(&mut self, files: &[Exported]) -> Result<String, Error> {
        self.exported.extend_from_slice(files);
        Ok(files[0].name.clone())
    }
}

impl Models for Downloads {}
impl Outside for Downloads {}
impl Pictures for Downloads {}
impl Routes for Downloads {}
impl Sound for Downloads {}

struct User {
    run: Run,
    files: Downloads,
}

fn strokes(chord: &str) -> impl Iterator<Item = Event> {
    let keys = || chord.split('+').map(|name| Key::new(name).unwrap());
    keys().map(Event::KeyDown).chain(keys().map(Event::KeyUp)).collect::<Vec<_>>().into_iter()
}

impl User {
    fn new(view: View) -> Self {
        let (scene, mut values) = (stage::find_scene("blitzman").unwrap(), Values::default());
        for (key, value) in [("mode", "edit"), ("edition", "modern")] {
            values.set(Values::find(&scene.settings(), key).unwrap(), value).unwrap();
        }
        let mut files = Downloads::default();
        Self {
            run: Run::new(scene, Start { seed: 0, view, values }, true, &mut files).unwrap(),
            files,
        }
    }

    fn sees(&self, key: &str) -> Json {
        self.run.scene().state(false)[key].clone()
    }

    fn does(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.run.feed(event));
        self.run.step(&mut self.files);
    }

    fn waits(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.does([]));
    }

    fn presses(&mut self, chords: &str) {
        chords.split(' ').for_each(|chord| self.does(strokes(chord)));
    }

    /// A terminal knows only which character cell the pointer is in.
    fn pointer(&self, [x, y]: [f32; 2]) -> Event {
        match self.run.view().is_coarse() {
            true => Event::PointerMove(x.floor() + 0.5, (y / 2.0).floor() * 2.0 + 1.0),
            false => Event::PointerMove(x, y),
        }
    }

    fn clicks(&mut self, names: &str) {
        for name in names.split(' ') {
            let middle = middle(&self.sees("buttons")[name]);
            self.does([self.pointer(middle), Event::PointerDown, Event::PointerUp]);
            self.waits(1);
        }
    }

    fn joint(&self, index: usize) -> [f32; 2] {
        serde_json::from_value(self.sees("screen_joints")[index].clone()).unwrap()
    }

    fn drags(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.does([self.pointer(from), Event::PointerDown]);
        self.does([self.pointer(to)]);
        self.does([Event::PointerUp]);
    }

    /// By shares of the frame's height.
    fn drags_joint(&mut self, joint: usize, by: [f32; 2]) {
        let (from, height) = (self.joint(joint), self.run.view().height as f32);
        self.drags(from, [0, 1].map(|axis| from[axis] + by[axis] * height));
    }

    fn saves(&mut self) -> Animation {
        self.presses("ctrl+s");
        self.files.saved.last().unwrap().1.clone()
    }
}

fn middle(area: &Json) -> [f32; 2] {
    let [x, y, width, height]: [f32; 4] = serde_json::from_value(area.clone()).unwrap();
    [x + width / 2.0, y + height / 2.0]
}

#[test]
fn the_mouse_alone_makes_a_figure_from_blank_and_takes_it_away() {
    for view in [WINDOW, TERMINAL] {
        let mut user = User::new(view);
        user.clicks("new row_0");
        for (joint, by) in [(0, [0.08, 0.12]), (1, [-0.04, 0.12]), (0, [0.0, -0.2])] {
            user.drags_joint(joint, by);
        }
        user.clicks("shape fill swatch_4 tool_pose duplicate_frame");
        let knee = user.joint(1);
        user.drags_joint(2, [0.1, -0.12]);
        assert!(user.joint(1)[1] < knee[1] - 1.0, "the knee follows the foot");
        user.clicks("hold_more ease add_figure row_2 save accept");

        let [(name, saved)] = &user.files.saved[..] else { panic!() };
        let counts: Vec<_> = saved.actors().iter().map(|actor| actor.segments.len()).collect();
        assert_eq!((&**name, &counts[..]), ("untitled.ron", &[4, 12][..]));
        assert!(
            saved.actors()[0].strokes[3].filled && saved.actors()[0].strokes[3].colour.is_some()
        );
        assert_eq!((saved.seconds(), saved.frame(1).unwrap().easing), (1.25, Easing::Linear));

        user.clicks("export row_0 row_0 row_1 row_1 row_1 accept");
        user.waits(40);
        let names: Vec<_> = user.files.exported.iter().map(|file| &*file.name).collect();
        assert_eq!(names, ["untitled.png", "untitled.json"]);
        assert_eq!((user.sees("dialog"), user.sees("unsaved")), (Json::Null, false.into()));
    }
}

#[test]
fn keys_alone_do_it_too_and_the_same_however_fast_they_come() {
    let keys = "a shift+down shift+right a a o shift+o 5 up up w j ) { p k up shift+down n s y q \
                h g i < shift+w shift+y tab u x right right shift+g ] ctrl+z ctrl+y";
    let [slow, fast] = [false, true].map(|at_once| {
        let mut user = User::new(WINDOW);
        user.presses("shift+n enter up");
        // Cloning fits the view at the next tick, and how far a key drags goes by the view.
        for burst in keys.split_inclusive("shift+w ") {
            match at_once {
                true => user.does(burst.split_whitespace().flat_map(strokes)),
                false => user.presses(burst.trim()),
            }
        }
        user.presses("ctrl+s shift+w a l k enter");
        user.files.saved
    });
    assert_eq!(slow, fast);
    let [(name, saved)] = &slow[..] else { panic!() };
    assert_eq!((&**name, saved.actors().len(), saved.frames().len()), ("Walk.ron", 2, 2));
    assert_eq!((saved.actors()[0].segments.len(), saved.tempo()), (7, 130.0));
}

#[test]
fn legs_that_lie_on_each_other_can_be_told_apart_and_the_floor_draws_a_foot() {
    let mut user = User::new(WINDOW);
    user.presses("shift+n enter");
    user.drags_joint(0, [0.02, 0.1]);
    user.drags_joint(1, [-0.02, 0.1]);
    user.presses("up w y p");
    let (foot, floor) = (user.joint(2), user.sees("screen_floor").as_f64().unwrap() as f32);
    for expected in [4, 2, 4] {
        user.drags(foot, foot);
        assert_eq!(user.sees("selected"), expected);
    }
    let hips = user.joint(0);
    user.drags(hips, [hips[0], hips[1] + floor - foot[1] - 3.0]);
    assert!((user.joint(2)[1] - floor).abs() < 0.1);
}

#[test]
fn unsaved_work_is_asked_about_before_another_is_opened() {
    let mut user = User::new(WINDOW);
    let segments = |user: &User| user.sees("joints").as_array().unwrap().len();
    user.presses("a ctrl+o escape");
    assert_eq!((segments(&user), user.files.saved.len()), (18, 0));
    user.presses("ctrl+o enter");
    user.waits(3);
    assert_eq!(user.files.saved[0].1.actors()[0].segments.len(), 18);
    user.presses("ctrl+z");
    assert_eq!(user.saves().to_figure(), Figure::built_in("cat"));
}

#[test]
fn the_view_zooms_about_the_pointer_and_pans_and_the_floor_stays_where_it_is_put() {
    let mut user = User::new(WINDOW);
    let ([hand, head], floor) =
        ([11, 16].map(|joint| user.joint(joint)), user.sees("screen_floor"));
    user.does([user.pointer(hand)]);
    user.presses("wheelup");
    assert!((user.joint(11)[0] - hand[0]).abs() < 0.01);
    assert!(((user.joint(16)[1] - hand[1]) / (head[1] - hand[1]) - 1.15).abs() < 1e-3);
    user.presses("f");
    user.drags([20.0, 150.0], [50.0, 140.0]);
    assert!((user.joint(11)[0] - hand[0] - 30.0).abs() < 0.01);
    user.presses("f");
    user.drags_joint(0, [0.0, 0.1]);
    assert_eq!(user.sees("screen_floor"), floor);
    assert!(user.saves().to_figure().is_some());

    let y = floor.as_f64().unwrap() as f32;
    user.drags([20.0, y], [20.0, y - 40.0]);
    assert!((user.sees("screen_floor").as_f64().unwrap() as f32 - (y - 40.0)).abs() < 0.2);
    assert!(user.saves().to_figure().is_none());
    user.presses("ctrl+z");
    assert_eq!(user.sees("screen_floor"), floor);
}

#[test]
fn a_thumbnail_that_is_dragged_to_the_edge_scrolls_the_strip_to_its_end() {
    for view in [WINDOW, TERMINAL] {
        let mut user = User::new(view);
        user.presses("home h end");
        user.does((0..32).flat_map(|_| strokes("n")));
        let shown = user.sees("frame_boxes").as_array().unwrap().len();
        assert_eq!(user.sees("first_box"), 40 - shown);
        user.presses("home");
        let from = middle(&user.sees("frame_boxes")[0]);
        user.does([user.pointer(from), Event::PointerDown]);
        user.does([user.pointer([view.width as f32 + 5.0, from[1]])]);
        user.waits(45);
        user.does([Event::PointerUp]);
        let held = |animation: Animation| animation.frames().position(|frame| frame.hold > 0.0);
        assert_eq!(held(user.saves()), Some(39));
        user.presses("ctrl+z");
        assert_eq!(held(user.saves()), Some(0));
    }
}

fn does_anything(user: &mut User, rng: &mut Rng) {
    let keys = "p t e d m l a w delete - o c v x n n i h g space / z shift+z f k b s y q j 3 ) { \
                tab u < > left right up down shift+up ctrl+left wheelup home escape escape enter \
                ctrl+z shift+a shift+w shift+x shift+n shift+s # f1";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let at = user.run.view().size().map(|side| rng.between(-0.05, 1.05) * side as f32);
    match rng.below(8) {
        0..3 => user.presses(keys[rng.below(keys.len() as u32) as usize]),
        3 => user.does([Event::PointerDown]),
        4 => user.does([Event::PointerUp]),
        5 => user.does([user.pointer(user.joint(0))]),
        _ => user.does([user.pointer(at)]),
    }
}

#[test]
fn whatever_is_pressed_the_studio_redraws_exactly_and_at_rest_not_at_all() {
    let mut rng = Rng::new(5, 0);
    let odd = [View::full(7, 300), View::full(1, 1), View::full(900, 90), TERMINAL.resized(30, 9)];
    for view in [View::full(660, 400), View::full(500, 420), TERMINAL].into_iter().chain(odd) {
        let (mut user, mut frame) = (User::new(view), Frame::new(view));
        for _ in 0..500 {
            does_anything(&mut user, &mut rng);
            user.run.draw(&mut frame);
            assert_eq!(frame.image, user.run.picture().image, "{view:?}, tick {}", user.run.tick());
        }
        frame.damage.clear();
        user.run.draw(&mut frame);
        assert!(view.is_coarse() || frame.damage.is_empty());
    }
}

#[test]
fn a_recording_ends_on_the_same_picture_and_writes_nothing() {
    let mut rng = Rng::new(6, 0);
    for view in [View::full(660, 400), TERMINAL] {
        let mut user = User::new(view);
        for _ in 0..8 {
            (0..100).for_each(|_| does_anything(&mut user, &mut rng));
            user.presses("escape");
            user.waits(2);
            let mut files = Downloads::default();
            let replay = Recording::of(&user.run).unwrap().replay(&mut files, |_| ()).unwrap();
            assert_eq!(replay.scene().state(false), user.run.scene().state(false));
            assert_eq!(replay.picture().image, user.run.picture().image);
            assert!(files.saved.is_empty() && files.exported.is_empty());
        }
    }
}

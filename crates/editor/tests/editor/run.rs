//! A troupe with its editor, and someone who works it at random.

use editor::{Editor, Gesture};
use raster::{Frame, Image, Label, Quality, View};
use sim_kit::Rng;
use skeleton_tree::{Config, Figure, Input, Mode, Troupe};

pub(crate) const VIEWS: [View; 3] = [
    View { width: 640, height: 360, quality: Quality::Full },
    View { width: 80, height: 48, quality: Quality::Coarse },
    View { width: 333, height: 250, quality: Quality::High },
];

const KEYS: &str = "t f e d m a delete + - o x c v space [ ] f1 r left right up down , . home \
                    escape z y s ctrl shift";

pub(crate) struct Run {
    pub(crate) troupe: Troupe,
    pub(crate) editor: Editor,
    pub(crate) input: Input,
    pub(crate) view: View,
}

impl Run {
    /// BlitzMan is being edited, and a cat is on offer.
    pub(crate) fn new(view: View) -> Self {
        let mut config = Config::default();
        config.mode = Mode::Edit;
        let troupe = Troupe::new(&config, 0).unwrap();
        let editor = Editor::new(&troupe.state(), view, "man", Figure::built_in("cat"), true);
        Self { troupe, editor, input: Input::default(), view }
    }

    pub(crate) fn handle(&mut self, gesture: Gesture<'_>) {
        if let Gesture::Resize(view) = gesture {
            self.view = view;
        }
        self.editor.handle(gesture, &self.troupe.state(), &mut self.input.commands);
    }

    pub(crate) fn step(&mut self) {
        self.troupe.step(&std::mem::take(&mut self.input));
        self.editor.settle(&self.troupe.state());
    }

    pub(crate) fn draw(&self, frame: &mut Frame) {
        frame.begin(self.view);
        self.editor.draw(&self.troupe.state(), frame);
    }

    pub(crate) fn picture(&self) -> (Image, Vec<Label>) {
        let mut frame = Frame::new(self.view);
        self.draw(&mut frame);
        (frame.image, frame.labels.shown)
    }

    pub(crate) fn report(&self) -> serde_json::Value {
        serde_json::to_value(self.editor.report(&self.troupe.state())).unwrap()
    }

    pub(crate) fn random_gesture(&self, rng: &mut Rng) -> Gesture<'static> {
        let keys: Vec<_> = KEYS.split(' ').collect();
        match rng.below(40) {
            0 => Gesture::Resize(VIEWS[rng.below(3) as usize]),
            1..=3 => Gesture::KeyUp(["ctrl", "shift"][rng.below(2) as usize]),
            4..=14 => Gesture::KeyDown(keys[rng.below(keys.len() as u32) as usize]),
            15..=22 => Gesture::PointerDown,
            23..=26 => Gesture::PointerUp,
            _ => Gesture::PointerMove(self.view.size().map(|side| rng.between(0.0, side as f32))),
        }
    }
}

//! Escapist: gives the world the frame's shape, F5 its refresh, and the pointer its place.

use chase_boids::{Chase, Config, Input};
use raster::{Frame, View};
use render::Painter;
use render::escapist::{EscapistPainter, Looks};
use sim_kit::settings::Settings;

use crate::outside::Outside;
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Error, Event, Json, Scene, SceneInfo, Setting, Start, Values};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "escapist",
    title: "Escapist",
    about: "Runners mill about until one is singled out, and all the others give chase.",
    poster: (1, 400),
    rules: Chase::RULES_REVISION,
    keys: &[(REFRESH, "new runners")],
    opens: &[],
    editor: None,
    presets: &[],
    own_settings: || [Config::describe(), Looks::describe()].concat(),
    start: |start, _| Ok(stepper(EscapistScene::new(start)?)),
};

const REFRESH: &str = "f5";
/// A button that is down for this many ticks is being held, and not clicked.
const HOLD_TICKS: u32 = 15;

struct EscapistScene {
    chase: Chase,
    painter: EscapistPainter,
    input: Input,
    view: View,
    /// In shares of the frame. `None` in a run that ignores the pointer.
    pointer: Option<[f32; 2]>,
    /// For how many ticks the button has been down.
    pressed: Option<u32>,
}

impl EscapistScene {
    fn new(start: &Start) -> Result<Self, Error> {
        let View { width, height, .. } = start.view;
        let mut config: Config = start.values.read()?;
        config.aspect = width as f32 / height as f32;
        let chase = Chase::new(&config, start.seed)?;
        let painter = EscapistPainter::new(&start.values.read()?, &chase, start.seed, start.view);
        let pointer = config.pointer.then_some([0.5; 2]);
        Ok(Self {
            chase,
            painter,
            input: Input::default(),
            view: start.view,
            pointer,
            pressed: None,
        })
    }

    fn pointed_at(&self) -> Option<[f32; 2]> {
        let ([across, down], [width, height]) = (self.pointer?, self.chase.state().world);
        Some([across * width, down * height])
    }
}

impl Steps for EscapistScene {
    type Input = Input;

    fn take_input(&mut self) -> Input {
        self.pressed = self.pressed.map(|ticks| ticks.saturating_add(1));
        self.input.lead = self.pointed_at().filter(|_| self.pressed >= Some(HOLD_TICKS));
        std::mem::take(&mut self.input)
    }

    fn step(&mut self, input: &Input, _: &mut dyn Outside) {
        self.chase.step(input);
    }
}

impl Scene for EscapistScene {
    fn handle(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(ref key) if key.name() == REFRESH => self.input.refresh = true,
            Event::Resize(width, height) => self.input.aspect = Some(width as f32 / height as f32),
            Event::PointerMove(x, y) => {
                let place = [x / self.view.width as f32, y / self.view.height as f32];
                self.pointer = self.pointer.map(|_| place.map(|share| share.clamp(0.0, 1.0)));
            }
            Event::PointerDown => self.pressed = Some(0),
            Event::PointerUp => {
                let is_click = self.pressed.take().is_some_and(|ticks| ticks < HOLD_TICKS);
                self.input.food = self.pointed_at().filter(|_| is_click).or(self.input.food);
            }
            _ => {}
        }
    }

    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        self.view = view;
        self.painter.resize(view);
    }

    fn is_shaped_by_frame(&self) -> bool {
        true
    }

    fn advance(&mut self) {
        self.painter.advance(&self.chase);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.chase, frame);
    }

    fn looks(&self) -> Vec<Setting> {
        Looks::describe()
    }

    fn restyle(&mut self, values: &Values, seed: u64, view: View) -> Result<(), Error> {
        let looks = values.read()?;
        self.painter = EscapistPainter::new(&looks, &self.chase, seed, view);
        Ok(())
    }

    fn state(&self, brief: bool) -> Json {
        let state = self.chase.state();
        if brief {
            return serde_json::json!({ "tick": state.tick, "world": state.world });
        }
        json(state)
    }

    fn events(&self, _brief: bool) -> Vec<Json> {
        self.chase.events().iter().map(json).collect()
    }

    fn hash(&self) -> u64 {
        self.chase.state_hash()
    }

    fn claims(&self, key: &str) -> bool {
        key == REFRESH
    }

    fn is_attended(&self) -> bool {
        self.chase.state().play.is_some()
    }

    fn uses_pointer(&self) -> bool {
        self.pointer.is_some()
    }
}

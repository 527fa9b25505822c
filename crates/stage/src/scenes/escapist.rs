//! Escapist: gives the world the frame's shape, and F5 its refresh.

use chase_boids::{Chase, Config, Input};
use raster::{Frame, View};
use render::Painter;
use render::escapist::{EscapistPainter, Looks};
use sim_kit::settings::Settings;

use crate::outside::Outside;
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Error, Event, Json, Scene, SceneInfo, Start};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "escapist",
    title: "Escapist",
    about: "Runners mill about until one is singled out, and all the others give chase.",
    rules: Chase::RULES_REVISION,
    keys: &[(REFRESH, "new runners")],
    opens: &[],
    editor: None,
    own_settings: || [Config::describe(), Looks::describe()].concat(),
    start: |start, _| Ok(stepper(EscapistScene::new(start)?)),
};

const REFRESH: &str = "f5";

struct EscapistScene {
    chase: Chase,
    painter: EscapistPainter,
    input: Input,
}

impl EscapistScene {
    fn new(start: &Start) -> Result<Self, Error> {
        let View { width, height, .. } = start.view;
        let mut config: Config = start.values.read()?;
        config.aspect = width as f32 / height as f32;
        let chase = Chase::new(&config, start.seed)?;
        let painter = EscapistPainter::new(&start.values.read()?, &chase, start.seed, start.view);
        Ok(Self { chase, painter, input: Input::default() })
    }
}

impl Steps for EscapistScene {
    type Input = Input;

    fn take_input(&mut self) -> Input {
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
            _ => {}
        }
    }

    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        self.painter.resize(view);
    }

    fn advance(&mut self) {
        self.painter.advance(&self.chase);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.chase, frame);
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
}

//! Escapist: gives the world the frame's shape, and F5 its refresh.

use chase_boids::{Chase, Config, Input};
use render::escapist::{Looks, Painter};
use render::{Frame, View};
use sim_kit::settings::Settings;

use crate::outside::Outside;
use crate::scene::json;
use crate::{Error, Event, Json, Scene, SceneInfo, Start};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "escapist",
    title: "Escapist",
    about: "Runners mill about until one is singled out, and all the others give chase.",
    rules: Chase::RULES_REVISION,
    keys: &[(REFRESH, "new runners")],
    opens: &[],
    editor: None,
    settings: || [Config::describe(), Looks::describe()].concat(),
    start: |start, _| Ok(Box::new(Escapist::new(start)?)),
};

const REFRESH: &str = "f5";

struct Escapist {
    chase: Chase,
    painter: Painter,
    input: Input,
}

impl Escapist {
    fn new(start: &Start) -> Result<Self, Error> {
        let View { width, height, .. } = start.view;
        let mut config: Config = start.values.read()?;
        config.aspect = width as f32 / height as f32;
        let chase = Chase::new(&config, start.seed)?;
        let looks: Looks = start.values.read()?;
        let painter = Painter::new(&looks, config.preset, &chase.state(), start.seed, start.view);
        Ok(Self { chase, painter, input: Input::default() })
    }
}

impl Scene for Escapist {
    fn handle(&mut self, event: &Event, _: &mut dyn Outside) {
        match *event {
            Event::KeyDown(ref key) if key.name() == REFRESH => self.input.refresh = true,
            Event::Resize(width, height) => {
                self.input.aspect = Some(width as f32 / height as f32);
                self.painter.resize(width, height);
            }
            _ => {}
        }
    }

    fn step(&mut self, _: &mut dyn Outside) {
        self.chase.step(&std::mem::take(&mut self.input));
    }

    fn advance(&mut self) {
        self.painter.advance(&self.chase.state(), self.chase.events());
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.chase.state(), frame);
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

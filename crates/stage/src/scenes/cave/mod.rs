//! The cave: fetches a model if one is named, and hands the keys to whoever takes them.

mod controls;

use cave_walk::{Cave, Config, Input};
use raster::{Frame, View};
use render::cave::{CavePainter, Looks};
use render::{Look, Painter};
use sim_kit::settings::{Settings, Source};

use crate::outside::{Material, Model, Outside};
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Content, Error, Event, Json, Keys, Scene, SceneInfo, Setting, Start, Stored, Values};
use controls::{Controls, Lasting};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "cave",
    title: "Cave",
    about: "A hero with a lantern, shut in a cave, looks for Alice and the way out, until you take the keys.",
    poster: (1, 900),
    rules: Cave::RULES_REVISION,
    keys: &[
        ("W S, Up Down", "forward, back"),
        ("A D, Left Right", "turn"),
        ("Shift", "move and turn faster"),
        ("E, Ctrl", "grab"),
        ("Space", "jump"),
        ("F", "kick"),
        ("B", "back flip"),
        ("Q R, mouse", "look around"),
        ("1 to 6, 0", "fix the viewpoint, free it"),
        ("Z C", "step aside"),
    ],
    opens: &[(Content::Model, "model")],
    editor: None,
    presets: &[],
    own_settings: || [Config::describe(), Place::describe(), Looks::describe()].concat(),
    start: |start, outside| Ok(stepper(CaveScene::new(start, outside)?)),
};

/// How many of the keys, from the first, the basic controls have. Only assisted ones have the last.
const BASIC_KEYS: usize = 5;

sim_kit::settings! {
    /// Where the game is played.
    struct Place {
        /// A Wavefront OBJ tunnel to play in; auto is a new generated cave for each game.
        #[label("Your own tunnel")]
        model: Option<Source> = None, &[];
    }
}

struct CaveScene {
    cave: Cave,
    painter: CavePainter,
    look: Look,
    controls: Controls,
    view: View,
}

impl CaveScene {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let mut config: Config = start.values.read()?;
        let path = start.values.read::<Place>()?.model.map(|Source(path)| path);
        let model = path.as_deref().map(|path| outside.model(path)).transpose()?;
        let (mesh, materials) = model.map(|model| (model.mesh, model.materials)).unzip();
        config.model = mesh;
        let cave = Cave::new(&config, start.seed).map_err(|error| match &path {
            Some(path) if error.key == "model" => Error::input(error.reason).at(path),
            _ => error.into(),
        })?;
        let looks: Looks = start.values.read()?;
        let painter = CavePainter::with_materials(&looks, materials, start.view);
        Ok(Self {
            cave,
            painter,
            look: looks.look,
            controls: Controls::default(),
            view: start.view,
        })
    }

    fn has_all_controls(&self) -> bool {
        self.cave.state().controls != cave_walk::Controls::Basic
    }

    fn has_sidestep(&self) -> bool {
        self.cave.state().controls == cave_walk::Controls::Assisted
    }

    fn materials(&self) -> Vec<Material> {
        self.painter.materials(self.cave.state().tunnel)
    }
}

impl Steps for CaveScene {
    type Input = Input;

    fn take_input(&mut self) -> Input {
        self.controls.take_input()
    }

    fn step(&mut self, input: &Input, _: &mut dyn Outside) {
        self.cave.step(input);
    }
}

impl Scene for CaveScene {
    fn handle(&mut self, event: &Event) {
        if !matches!(event, Event::KeyDown(key) | Event::KeyUp(key) if !self.claims(key.name())) {
            self.controls.handle(event, self.view.width);
        }
    }

    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        self.view = view;
        self.painter.resize(view);
    }

    fn advance(&mut self) {
        self.painter.advance(&self.cave);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.cave, frame);
    }

    /// The original ran at 10 frames a second or fewer, so 15 suit its look.
    fn ticks_per_saver_picture(&self) -> u64 {
        if self.look == Look::Original { 4 } else { 0 }
    }

    fn looks(&self) -> Vec<Setting> {
        Looks::describe()
    }

    fn restyle(&mut self, values: &Values, _: u64, view: View) -> Result<(), Error> {
        let looks: Looks = values.read()?;
        let materials = values.read::<Place>()?.model.map(|_| self.materials());
        (self.painter, self.look) =
            (CavePainter::with_materials(&looks, materials, view), looks.look);
        Ok(())
    }

    fn state(&self, _brief: bool) -> Json {
        json(self.cave.state())
    }

    fn events(&self, _brief: bool) -> Vec<Json> {
        self.cave.events().iter().map(json).collect()
    }

    fn hash(&self) -> u64 {
        self.cave.state_hash()
    }

    fn claims(&self, key: &str) -> bool {
        controls::uses(key) && (self.has_sidestep() || !controls::SIDESTEP.contains(&key))
    }

    fn has_keys_by_place(&self) -> bool {
        true
    }

    fn working_keys(&self, listed: Keys) -> Keys {
        match (self.has_all_controls(), self.has_sidestep()) {
            (false, _) => &listed[..BASIC_KEYS],
            (true, false) => &listed[..listed.len() - 1],
            (true, true) => listed,
        }
    }

    fn is_attended(&self) -> bool {
        self.controls.played && !self.cave.state().autopilot
    }

    fn uses_pointer(&self) -> bool {
        self.is_attended() && self.has_all_controls()
    }

    fn write_model(&self, path: &str, outside: &mut dyn Outside) -> Result<(), Error> {
        let mesh = self.cave.state().tunnel.mesh().clone();
        outside.write_model(path, &Model { mesh, materials: self.materials() })
    }

    fn controls(&self) -> Option<Stored> {
        Some(Stored::of(&self.controls.lasting()))
    }

    fn restore(&mut self, controls: &Stored) -> Result<(), Error> {
        self.controls = controls.read::<Lasting>()?.into();
        Ok(())
    }
}

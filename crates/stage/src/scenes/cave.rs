//! The cave: turns keys into the hero's controls, and fetches a model if one is named.

use cave_walk::{Cave, Config, Input, View};
use render::Frame;
use render::cave::{Looks, Painter};
use sim_kit::settings::{Settings, Source};

use crate::outside::{Model, Outside};
use crate::scene::json;
use crate::{Content, Error, Event, Json, Scene, SceneInfo, Start};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "cave",
    title: "Cave",
    about: "A hero shut in a dark cave looks for Alice and the way out, until you take the keys.",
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
    ],
    opens: &[(Content::Model, "model")],
    editor: None,
    settings: || [Config::describe(), Place::describe(), Looks::describe()].concat(),
    start: |start, outside| Ok(Box::new(CaveScene::new(start, outside)?)),
};

sim_kit::settings! {
    /// Where the game is played.
    struct Place {
        /// A Wavefront OBJ tunnel to play in; auto is a new generated cave for each game.
        model: Option<Source> = None, &[];
    }
}

/// The keys that act for as long as they are held.
const HELD: [&str; 16] = [
    "w", "s", "a", "d", "up", "down", "left", "right", "shift", "ctrl", "e", "space", "f", "b",
    "q", "r",
];
/// The keys that choose a viewpoint. `None` leaves it to the camera.
const VIEWS: [(&str, Option<View>); 7] = [
    ("0", None),
    ("1", Some(View::Back)),
    ("2", Some(View::Front)),
    ("3", Some(View::Left)),
    ("4", Some(View::Right)),
    ("5", Some(View::Top)),
    ("6", Some(View::Eye)),
];
/// The radians that a look key turns in a tick.
const LOOK_RATE: f32 = 0.035;
/// The radians that the pointer turns across the frame's width.
const POINTER_SWEEP: f32 = 4.0;

/// The keys and the pointer, gathered between ticks.
#[derive(Default)]
struct Controls {
    held: [bool; HELD.len()],
    /// Pressed since the last tick, so that the shortest tap still counts.
    tapped: [bool; HELD.len()],
    pointer: Option<[f32; 2]>,
    width: u32,
    /// What has been asked of the camera since the last tick.
    camera: Input,
}

impl Controls {
    fn handle(&mut self, event: &Event) {
        match event {
            Event::KeyDown(key) | Event::KeyUp(key) => {
                let down = matches!(event, Event::KeyDown(_));
                if let Some(index) = HELD.iter().position(|&name| name == key.name()) {
                    self.held[index] = down;
                    self.tapped[index] |= down;
                } else if down && let Some(&(_, view)) = VIEWS.iter().find(|it| it.0 == key.name())
                {
                    (self.camera.fix_view, self.camera.free_view) = (view, view.is_none());
                }
            }
            &Event::PointerMove(x, y) => {
                let before = self.pointer.replace([x, y]).unwrap_or([x, y]);
                self.camera.look[0] += (before[0] - x) * POINTER_SWEEP / self.width as f32;
                self.camera.look[1] += (before[1] - y) * POINTER_SWEEP / self.width as f32;
            }
            &Event::Resize(width, _) => (self.width, self.pointer) = (width, None),
            _ => {}
        }
    }

    fn take_input(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let [w, s, a, d, up, down, left, right, shift, ctrl, e, space, f, b, q, r] =
            std::array::from_fn(|index| self.held[index] || tapped[index]);
        let mut input = std::mem::take(&mut self.camera);
        [input.forward, input.back] = [w || up, s || down];
        [input.left, input.right] = [a || left, d || right];
        [input.fast, input.grab, input.jump, input.kick, input.flip] =
            [shift, ctrl || e, space, f, b];
        input.look[0] += LOOK_RATE * (f32::from(q) - f32::from(r));
        input
    }
}

struct CaveScene {
    cave: Cave,
    painter: Painter,
    controls: Controls,
    /// Whether a person has the keys, as opposed to there merely being no autopilot.
    played: bool,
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
        let controls = Controls { width: start.view.width, ..Controls::default() };
        Ok(Self {
            cave,
            painter: Painter::new(start.values.read()?, materials),
            controls,
            played: false,
        })
    }
}

impl Scene for CaveScene {
    fn handle(&mut self, event: &Event, _outside: &mut dyn Outside) {
        self.played |= matches!(event, Event::KeyDown(key) if self.claims(key.name()));
        self.controls.handle(event);
    }

    fn step(&mut self, _outside: &mut dyn Outside) {
        self.cave.step(&self.controls.take_input());
    }

    fn advance(&mut self) {
        self.painter.advance(&self.cave.state(), self.cave.events());
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.cave.state(), frame);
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
        HELD.contains(&key) || VIEWS.iter().any(|&(name, _)| name == key)
    }

    fn is_attended(&self) -> bool {
        self.played && !self.cave.state().autopilot
    }

    fn uses_pointer(&self) -> bool {
        self.is_attended()
    }

    fn write_model(&self, path: &str, outside: &mut dyn Outside) -> Result<(), Error> {
        let mesh = self.cave.state().tunnel.mesh().clone();
        outside.write_model(path, &Model { mesh, materials: self.painter.materials() })
    }
}

//! Turns keys and the pointer into the hero's controls.

use cave_walk::{Input, View};
use serde::{Deserialize, Serialize};

use crate::Event;

/// The keys that act for as long as they are held.
const HELD: [&str; 18] = [
    "w", "s", "a", "d", "up", "down", "left", "right", "shift", "ctrl", "e", "space", "f", "b",
    "q", "r", "z", "c",
];
pub(super) const SIDESTEP: [&str; 2] = ["z", "c"];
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
pub(super) struct Controls {
    held: [bool; HELD.len()],
    /// Pressed since the last tick, so that the shortest tap still counts.
    tapped: [bool; HELD.len()],
    pointer: Option<[f32; 2]>,
    /// What has been asked of the camera since the last tick.
    camera: Input,
    /// Whether a person has the keys, as opposed to there merely being no autopilot.
    pub(super) played: bool,
}

/// What outlasts a tick, as a recording stores it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Lasting {
    held: Vec<String>,
    pointer: Option<[f32; 2]>,
    played: bool,
}

pub(super) fn uses(key: &str) -> bool {
    HELD.contains(&key) || VIEWS.iter().any(|&(name, _)| name == key)
}

impl Controls {
    /// Takes in an event, in a frame of this width.
    pub(super) fn handle(&mut self, event: &Event, width: u32) {
        self.played |= matches!(event, Event::KeyDown(key) if uses(key.name()));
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
                self.camera.look[0] += (before[0] - x) * POINTER_SWEEP / width as f32;
                self.camera.look[1] += (before[1] - y) * POINTER_SWEEP / width as f32;
            }
            Event::Resize(..) => self.pointer = None,
            _ => {}
        }
    }

    pub(super) fn take_input(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let [w, s, a, d, up, down, left, right, shift, ctrl, e, space, f, b, q, r, z, c] =
            std::array::from_fn(|index| self.held[index] || tapped[index]);
        let mut input = std::mem::take(&mut self.camera);
        [input.forward, input.back] = [w || up, s || down];
        [input.left, input.right] = [a || left, d || right];
        [input.step_left, input.step_right] = [z, c];
        [input.fast, input.grab, input.jump, input.kick, input.flip] =
            [shift, ctrl || e, space, f, b];
        input.look[0] += LOOK_RATE * (f32::from(q) - f32::from(r));
        input
    }

    pub(super) fn lasting(&self) -> Lasting {
        let held = HELD.iter().zip(self.held).filter(|key| key.1).map(|key| key.0.to_string());
        Lasting { held: held.collect(), pointer: self.pointer, played: self.played }
    }
}

impl From<Lasting> for Controls {
    fn from(Lasting { held, pointer, played }: Lasting) -> Self {
        let held = HELD.map(|key| held.iter().any(|name| name == key));
        Self { held, pointer, played, ..Self::default() }
    }
}

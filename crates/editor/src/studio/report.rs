//! What a script needs to work the studio.

use std::collections::BTreeMap;

use raster::Rect;
use serde::Serialize;
use skeleton_tree::State;

use super::seen::Seen;
use super::state::Studio;

/// Places are in pixels, and an area is its left, top, width and height.
#[derive(Serialize)]
struct Report {
    screen_joints: Vec<[f32; 2]>,
    screen_floor: f32,
    /// Those on the strip, from `first_box` on.
    frame_boxes: Vec<[i32; 4]>,
    first_box: usize,
    buttons: BTreeMap<String, [i32; 4]>,
    frames: usize,
    figures: usize,
    figure: usize,
    selected: usize,
    playing: bool,
    unsaved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialog: Option<&'static str>,
}

fn edges(area: Rect) -> [i32; 4] {
    [area.left, area.top, area.right - area.left, area.bottom - area.top]
}

/// `Tool(Pose)` is `tool_pose`.
fn name_of(thing: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{thing:?}").chars().filter(char::is_ascii_alphanumeric) {
        if !letter.is_ascii_lowercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

impl Studio {
    /// Where things are, and how editing stands. While a dialog is open, the buttons are its own.
    pub fn report(&self, state: &State<'_>) -> Option<impl Serialize + use<>> {
        let (seen, layout, first) = (Seen::of(state)?, &self.layout, self.controls.first);
        let joints = seen.figure().joints(&seen.poses()[seen.actor]);
        let cells = layout.cells().min(seen.frames().saturating_sub(first));
        Some(Report {
            screen_joints: joints.into_iter().map(|joint| self.camera.pixel(joint)).collect(),
            screen_floor: self.camera.pixel([0.0, seen.animation.floor()])[1],
            frame_boxes: (0..cells).map(|place| edges(layout.cell(place))).collect(),
            first_box: first,
            buttons: match &self.dialog {
                Some(dialog) => {
                    let parts = dialog.places(layout).parts.into_iter();
                    parts.map(|(part, area)| (name_of(part), edges(area))).collect()
                }
                None => {
                    layout.buttons.iter().map(|&(it, area)| (name_of(it), edges(area))).collect()
                }
            },
            frames: seen.frames(),
            figures: seen.animation.actors().len(),
            figure: seen.actor,
            selected: seen.editing.selected,
            playing: seen.editing.playing,
            unsaved: self.unsaved,
            dialog: self.dialog.as_ref().map(|dialog| dialog.title),
        })
    }
}

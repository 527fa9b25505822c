//! What a script needs to work the editor.

use raster::Rect;
use serde::{Serialize, Serializer};
use skeleton_tree::{Figure, State};

use crate::buttons::Button;
use crate::editor::Editor;
use crate::screen::Screen;

/// Where things are, in pixels, and how editing stands. An area is its left, top, width and height.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    screen_joints: Vec<[f32; 2]>,
    frame_boxes: [[i32; 4]; Figure::FRAMES],
    #[serde(serialize_with = "by_label")]
    buttons: Vec<(Button, Rect)>,
    frames_in_use: Vec<usize>,
    selected: usize,
    playing: bool,
    unsaved: bool,
}

impl Editor {
    /// What a script needs to work the editor.
    pub fn report(&self, state: &State<'_>) -> Report {
        let (lead, Screen { camera, layout, unsaved, .. }) = (state.lead(), &self.screen);
        let on_screen = |&[x, y]: &[f32; 2]| camera.pixel([x + lead.shift[0], y + lead.shift[1]]);
        let in_use = (0..Figure::FRAMES).filter(|&frame| lead.figure.frame(frame).is_some());
        Report {
            screen_joints: lead.joints.iter().map(on_screen).collect(),
            frame_boxes: layout.frame_boxes.map(edges),
            buttons: layout.buttons.clone(),
            frames_in_use: in_use.collect(),
            selected: state.editing.map_or(0, |editing| editing.selected),
            playing: state.editing.is_some_and(|editing| editing.playing),
            unsaved: *unsaved,
        }
    }
}

fn edges(area: Rect) -> [i32; 4] {
    [area.left, area.top, area.right - area.left, area.bottom - area.top]
}

fn by_label<S: Serializer>(buttons: &[(Button, Rect)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        buttons.iter().map(|&(button, area)| (button.label().to_lowercase(), edges(area))),
    )
}

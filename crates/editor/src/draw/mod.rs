//! Draws the editor, as far as it has changed.

mod figure;
mod panels;
mod wireframe;

use raster::Frame;
use render::Look;
use skeleton_tree::{Editing, State};

use crate::editor::Editor;
use crate::layout::Layout;
use crate::screen::{Hover, Screen};
use crate::widgets::Widgets;

/// What a frame shows.
#[derive(Default)]
struct Memo {
    screen: Option<Screen>,
    /// The state of editing, what the pointer is over, the frame on show and the tempo.
    status: Option<(Editing, Hover, usize, f32)>,
    /// The joints and the shift.
    pose: (Vec<[f32; 2]>, [f32; 2]),
}

impl Editor {
    /// Brings a frame up to date. An editor that nobody touches draws nothing.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let Some(editing) = state.editing else { return };
        let (screen, hover, lead) = (&self.screen, self.hover(state), state.lead());
        if frame.is_spoiled() {
            frame.forget();
        }
        frame.with_memo(
            |_| Memo::default(),
            |frame, memo| {
                let status = Some((editing, hover, state.frame, state.bpm.round()));
                let moved = memo.pose.0 != lead.joints || memo.pose.1 != lead.shift;
                let is_news = memo.screen.as_ref() != Some(screen) || memo.status != status;
                // A terminal's text has to be written every time.
                let changed = is_news || frame.view().is_coarse() || (moved && screen.shows_help);
                let Layout { text_size, em, .. } = screen.layout;
                let (look, colours) = (screen.look, screen.colours());
                let widgets = Widgets { frame, colours, look, text_size, em };
                let mut panels = panels::Panels { state, editing, screen, colours, hover, widgets };
                if changed || moved {
                    let draw =
                        if screen.look == Look::Original { wireframe::draw } else { figure::draw };
                    draw(&lead, editing, screen, hover.joint, panels.widgets.frame);
                    panels.draw_banner();
                    memo.pose = (lead.joints.to_vec(), lead.shift);
                }
                if changed {
                    panels.draw();
                    (memo.screen, memo.status) = (Some(screen.clone()), status);
                }
            },
        );
    }
}

//! The editor's painter, and the layout that it shares with whoever handles the pointer.

mod canvas;
mod chrome;
mod controls;
mod layout;

use skeleton_tree::{Editing, State};

pub use super::puppet::Camera;
use crate::Frame;
pub use controls::{Button, KEYS, Tool};
pub use layout::Layout;

const BAR: u32 = 0x1a_1d27;
const PANEL: u32 = 0x22_2633;
const PAPER: u32 = 0x2c_3244;
const RAISED: u32 = 0x36_3d52;
const TEXT: u32 = 0xe4_e8f2;
const MUTED: u32 = 0x98_a1b8;
const FAINT: u32 = 0x5a_627a;
const ACCENT: u32 = 0xff_c928;
const TROUBLE: u32 = 0xff_8a7a;

/// All that the editor shows beyond the core's state.
#[derive(Clone, Debug, PartialEq)]
pub struct Desk {
    /// Where everything is.
    pub layout: Layout,
    /// How the canvas shows the figure.
    pub camera: Camera,
    /// The file's name, or a built-in figure's.
    pub title: String,
    /// Whether the figure differs from its file.
    pub unsaved: bool,
    /// What dragging does.
    pub tool: Tool,
    /// The button under the pointer.
    pub hovered_button: Option<Button>,
    /// The joint that a press would take hold of.
    pub hovered_joint: Option<usize>,
    /// Whether the keys are listed.
    pub shows_help: bool,
    /// Whether unsaved work from an earlier run is on offer.
    pub offers_work: bool,
    /// What has just happened.
    pub message: Option<Message>,
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The words.
    pub text: String,
    /// Whether something failed.
    pub is_trouble: bool,
}

/// What a frame shows.
#[derive(Default)]
struct Memo {
    desk: Option<Desk>,
    /// The state of editing, the frame on show and the tempo.
    status: Option<(Editing, usize, f32)>,
    /// The joints and the shift.
    pose: (Vec<[f32; 2]>, [f32; 2]),
}

/// Brings a frame up to date. An editor that nobody touches draws nothing.
pub fn draw(state: &State<'_>, desk: &Desk, frame: &mut Frame) {
    let Some(editing) = state.editing else { return };
    frame.with_memo(
        |_| Memo::default(),
        |frame, memo| {
            let lead = state.lead();
            let status = Some((editing, state.frame, state.bpm.round()));
            let moved = memo.pose.0 != lead.joints || memo.pose.1 != lead.shift;
            let is_news = memo.desk.as_ref() != Some(desk) || memo.status != status;
            // A terminal's text has to be written every time.
            let changed = is_news || frame.view().coarse || (moved && desk.shows_help);
            if changed || moved {
                canvas::draw(&lead, editing, desk, frame);
                chrome::draw_banner(state, editing, desk, frame);
                memo.pose = (lead.joints.to_vec(), lead.shift);
            }
            if changed {
                chrome::draw(state, editing, desk, frame);
                (memo.desk, memo.status) = (Some(desk.clone()), status);
            }
        },
    );
}

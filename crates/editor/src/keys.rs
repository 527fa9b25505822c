//! What each key does.

use skeleton_tree::{Command, Figure, State};

use crate::buttons::{Button, Tool};
use crate::editor::Editor;

/// How far a key turns a segment, in 256ths.
const NUDGE: f32 = 4.0;

/// The editor's keys, each with what it does.
pub(crate) const KEYS: [(&str, &str); 18] = [
    ("T", "tool: drag left or right to turn"),
    ("F", "tool: the limb follows the pointer"),
    ("E", "tool: stretch the limb to the pointer"),
    ("D", "tool: draw a new limb from a joint"),
    ("M", "tool: move the figure (or hold Shift)"),
    ("Up Down", "select a joint"),
    (", .", "turn it a little"),
    ("A Delete", "add a limb, delete a limb"),
    ("+ - O", "longer, shorter, line or circle"),
    ("Left Right", "pick a frame"),
    ("C V X", "copy, paste, clear the frame"),
    ("Space [ ]", "play or stop, slower, faster"),
    ("Home", "fit the figure in the view"),
    ("Ctrl+Z Ctrl+Y", "undo, redo"),
    ("Ctrl+S", "save"),
    ("Ctrl+Q", "quit; unsaved work is kept"),
    ("Escape", "cancel a drag, or close this"),
    ("F1 ? H", "this help"),
];

impl Editor {
    pub(crate) fn key(&mut self, key: &str, state: &State<'_>, commands: &mut Vec<Command>) {
        if matches!(key, "tab" | "f5" | "alt") {
            return;
        }
        self.screen.message = None;
        if key == "escape" {
            self.screen.shows_help = false;
            return commands.extend(self.drag.take().map(|_| Command::CancelDrag));
        }
        let (selected, picked) = cursor(state, commands);
        let segments = state.joints.len();
        let button = match (self.ctrl, key) {
            (true, "z") if self.shift => Button::Redo,
            (true, "z") => Button::Undo,
            (true, "y") => Button::Redo,
            (true, "s") => Button::Save,
            (true, "q") => Button::Quit,
            _ if self.drag.is_some() => return,
            (_, "c") => Button::Copy,
            (_, "v") => Button::Paste,
            (true, _) => return,
            (_, "t") => Button::Tool(Tool::Turn),
            (_, "f") => Button::Tool(Tool::Follow),
            (_, "e") => Button::Tool(Tool::Stretch),
            (_, "d") => Button::Tool(Tool::Draw),
            (_, "m") => Button::Tool(Tool::Move),
            (_, "a" | "insert") => Button::Add,
            (_, "delete" | "backspace") => Button::Delete,
            (_, "+" | "=") => Button::Longer,
            (_, "-") => Button::Shorter,
            (_, "o") => Button::Shape,
            (_, "x") => Button::Clear,
            (_, "space") => Button::Play,
            (_, "[") => Button::Slower,
            (_, "]") => Button::Faster,
            (_, "f1" | "?" | "h") => Button::Help,
            (_, "r") => Button::Restore,
            (_, "left") => Button::Frame((picked + Figure::FRAMES - 1) % Figure::FRAMES),
            (_, "right") => Button::Frame((picked + 1) % Figure::FRAMES),
            (_, "up") => {
                return commands.push(Command::Select((selected + segments - 1) % segments));
            }
            (_, "down") => return commands.push(Command::Select((selected + 1) % segments)),
            (_, ",") => return commands.push(Command::Turn(-NUDGE)),
            (_, ".") => return commands.push(Command::Turn(NUDGE)),
            (_, "home") => return self.screen.camera = self.screen.layout.fit(state.lead().bounds),
            _ => return,
        };
        self.end_drag(commands);
        self.click(button, state, commands);
    }
}

/// The selected segment and the picked frame, once the waiting commands have moved them.
fn cursor(state: &State<'_>, commands: &[Command]) -> (usize, usize) {
    let now = state.editing.map_or((0, 0), |editing| (editing.selected, editing.picked));
    commands.iter().fold(now, |(selected, picked), command| match *command {
        Command::Select(segment) => (segment, picked),
        Command::PickFrame(frame) => (selected, frame),
        _ => (selected, picked),
    })
}

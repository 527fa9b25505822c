//! What a person does to the editor.

use raster::View;
use skeleton_tree::{Command, State};

use crate::editor::Editor;
use crate::layout::Layout;

/// A key, the pointer or the window changing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture<'a> {
    /// A key goes down, by its lower-case name. It may repeat while held.
    KeyDown(&'a str),
    /// A key comes up.
    KeyUp(&'a str),
    /// The pointer moves to this place, in pixels.
    PointerMove([f32; 2]),
    /// The main button goes down.
    PointerDown,
    /// The main button comes up.
    PointerUp,
    /// Later frames are drawn for this view.
    Resize(View),
}

impl Editor {
    /// Adds a gesture's commands to those that wait for the next step, which it also reads: two
    /// presses of Right within a tick move on by two frames.
    pub fn handle(&mut self, gesture: Gesture<'_>, state: &State<'_>, commands: &mut Vec<Command>) {
        match gesture {
            Gesture::KeyDown("ctrl") => self.ctrl = true,
            Gesture::KeyUp("ctrl") => self.ctrl = false,
            Gesture::KeyDown("shift") => self.shift = true,
            Gesture::KeyUp("shift") => self.shift = false,
            Gesture::KeyDown(key) => self.key(key, state, commands),
            Gesture::KeyUp(_) => {}
            Gesture::PointerMove(pointer) => {
                self.pointer = Some(pointer);
                commands.extend(self.drag_to(pointer));
            }
            Gesture::PointerDown => self.press(state, commands),
            Gesture::PointerUp => self.end_drag(commands),
            Gesture::Resize(view) => {
                self.end_drag(commands);
                self.screen.layout = Layout::new(view);
                self.screen.camera = self.screen.layout.fit(state.lead().bounds);
            }
        }
    }
}

//! What keys and a new size do, and what follows each step.

use glam::Vec2;
use raster::View;
use render::blitzman::Camera;
use skeleton_tree::{Command, Scope, State};

use super::buttons::{Button, Tool};
use super::camera::middle;
use super::controls::{Drag, Grip};
use super::dialog::Purpose;
use super::layout::Layout;
use super::pointer::command_of;
use super::seen::Seen;
use super::state::Studio;
use crate::gesture::Gesture;

/// How far a key turns a segment, in 256ths.
const NUDGE: f32 = 4.0;

impl Studio {
    /// Adds a gesture's commands to those that wait for the next step. For a press of a key or the
    /// button, `state` is how things will stand once those that wait have been carried out.
    pub fn handle(&mut self, gesture: Gesture<'_>, state: &State<'_>, commands: &mut Vec<Command>) {
        let Some(seen) = Seen::of(state) else { return };
        match gesture {
            Gesture::KeyDown("ctrl") => self.controls.ctrl = true,
            Gesture::KeyUp("ctrl") => self.controls.ctrl = false,
            Gesture::KeyDown("shift") => self.controls.shift = true,
            Gesture::KeyUp("shift") => self.controls.shift = false,
            Gesture::KeyDown("alt") | Gesture::KeyUp(_) => {}
            Gesture::KeyDown(key) => self.key(key, seen, commands),
            Gesture::PointerMove(pointer) => {
                self.controls.pointer = Some(pointer);
                self.drag_on(seen, commands);
            }
            Gesture::PointerDown => self.press(seen, commands),
            Gesture::PointerUp => self.release(seen, commands),
            Gesture::Resize(view) => {
                self.end_drag(Command::EndDrag, commands);
                self.resize(view, seen);
            }
        }
    }

    /// Catches up with the step just taken. Any commands are for the next.
    pub fn settle(&mut self, state: &State<'_>, commands: &mut Vec<Command>) {
        let Some(seen) = Seen::of(state) else { return };
        self.controls.message.take_if(|message| message.ends.is_some_and(|end| seen.tick >= end));
        if std::mem::take(&mut self.must_fit) {
            self.fit(seen.animation, seen.editing.picked);
        }
        let is_held =
            matches!(self.controls.drag, Some(Drag { grip: Grip::Frame | Grip::ScrollBar(_), .. }));
        if std::mem::replace(&mut self.followed, seen.on_show) != seen.on_show && !is_held {
            // Its neighbours show too, where there is room. In play it goes on a page at a time.
            let (cells, frame) = (self.layout.cells(), seen.on_show);
            let spare = usize::from(cells > 2);
            let (least, most) =
                ((frame + 1 + spare).saturating_sub(cells), frame.saturating_sub(spare));
            let turns_page = seen.editing.playing && self.controls.first < least;
            self.controls.first =
                if turns_page { most } else { self.controls.first.clamp(least, most) };
        }
        self.scroll(0, seen);
        self.scroll_under_drag(seen, commands);
    }

    /// A view that the user has chosen keeps its middle and its scale.
    fn resize(&mut self, view: View, seen: Seen<'_>) {
        let before = std::mem::replace(&mut self.layout, Layout::new(view));
        self.camera.origin += middle(self.layout.stage) - middle(before.stage);
        if self.controls.is_fitted || before.view.is_coarse() != view.is_coarse() {
            self.fit(seen.animation, seen.editing.picked);
        }
    }

    fn key(&mut self, key: &str, seen: Seen<'_>, commands: &mut Vec<Command>) {
        // Shift is part of typing a sign, and which signs need it depends on the keyboard.
        let has_shift = self.controls.shift && key.starts_with(|it: char| it.is_ascii_alphabetic());
        let prefixes = [(self.controls.ctrl, "ctrl+"), (has_shift, "shift+"), (true, key)];
        let chord: String = prefixes.iter().filter(|part| part.0).map(|part| part.1).collect();
        let button = Button::of_key(&chord);
        if let Some(dialog) = self.dialog.as_ref().filter(|_| button != Some(Button::Quit)) {
            if dialog.purpose != Purpose::Help || !key.starts_with("wheel") {
                self.dialog_key(key, commands);
            }
            return;
        }
        self.controls.message = None;
        match (key, button) {
            ("escape", _) if self.is_dragging() => self.end_drag(Command::CancelDrag, commands),
            ("escape", _) => commands.extend(seen.editing.playing.then_some(Command::TogglePlay)),
            (_, Some(button @ (Button::Undo | Button::Redo | Button::Save | Button::Quit))) => {
                let was_dragging = self.is_dragging();
                self.end_drag(Command::EndDrag, commands);
                match button {
                    // The drag has yet to be counted among the edits.
                    Button::Undo if was_dragging => commands.push(Command::Undo),
                    _ => self.click(button, seen, commands),
                }
            }
            _ if self.is_dragging() => {}
            ("wheelup" | "wheeldown", _) => self.wheel(key == "wheelup", seen),
            (_, Some(Button::Scope(_))) => {
                self.controls.scope = match self.controls.scope {
                    Scope::Segment => Scope::Limb,
                    Scope::Limb => Scope::Figure,
                    _ => Scope::Segment,
                };
            }
            (_, Some(button)) => self.click(button, seen, commands),
            _ => commands.extend(self.key_with_no_button(key, &chord, seen)),
        }
    }

    fn key_with_no_button(&mut self, key: &str, chord: &str, seen: Seen<'_>) -> Option<Command> {
        let (frame, frames, em) = (seen.on_show, seen.frames(), self.layout.em as f32);
        let (joint, joints) = (seen.editing.selected, seen.figure().segments.len());
        let figures = seen.animation.actors().len();
        let step = (0.7 * em).max(1.0) / self.camera.scale;
        let ways = [("left", -Vec2::X), ("right", Vec2::X), ("up", -Vec2::Y), ("down", Vec2::Y)];
        let way = ways.iter().find(|way| way.0 == key).map(|way| way.1);
        Some(match (chord, way) {
            ("left", _) => Command::PickFrame((frame + frames - 1) % frames),
            ("right", _) => Command::PickFrame((frame + 1) % frames),
            ("pageup", _) => Command::PickFrame(frame.saturating_sub(10)),
            ("pagedown", _) => Command::PickFrame((frame + 10).min(frames - 1)),
            ("home", _) => Command::PickFrame(0),
            ("end", _) => Command::PickFrame(frames - 1),
            ("<", _) => Command::MoveFrame(seen.editing.picked.checked_sub(1)?),
            (">", _) => Command::MoveFrame(seen.editing.picked + 1),
            ("up", _) => Command::Select((joint + joints - 1) % joints),
            ("down", _) => Command::Select((joint + 1) % joints),
            ("tab", _) => Command::SelectActor((seen.actor + 1) % figures),
            ("shift+tab", _) => Command::SelectActor((seen.actor + figures - 1) % figures),
            (",", _) => Command::Turn(-NUDGE),
            (".", _) => Command::Turn(NUDGE),
            ("u", _) => Command::Floor(seen.animation.floor() - step),
            ("shift+u", _) => Command::Floor(seen.animation.floor() + step),
            (_, Some(way)) if self.controls.ctrl => {
                let origin = self.camera.origin - way * 4.0 * em;
                self.look_through(Camera { origin, ..self.camera });
                return None;
            }
            (_, Some(way)) => {
                let at = seen.joints()[joint];
                let tool = match self.controls.tool {
                    Tool::Pose | Tool::Turn if joint == 0 => Tool::Move,
                    Tool::Draw => Tool::Stretch,
                    tool => tool,
                };
                command_of(tool, at + way * step, way * step)
            }
            _ => return None,
        })
    }
}

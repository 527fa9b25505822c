//! What the pointer is over, and what pressing and dragging do.

use skeleton_tree::{Command, State};

use crate::buttons::{Button, Tool};
use crate::controls::Drag;
use crate::editor::Editor;
use crate::screen::{Hover, Screen};

impl Editor {
    pub(crate) fn end_drag(&mut self, commands: &mut Vec<Command>) {
        commands.extend(self.drag.take().map(|_| Command::EndDrag));
    }

    fn button_under_pointer(&self) -> Option<Button> {
        self.screen.layout.button_at(self.pointer?, self.screen.offers_work)
    }

    fn pointer_in_figure_area(&self) -> Option<[f32; 2]> {
        self.pointer.filter(|&[x, y]| self.screen.layout.figure_area.contains(x as i32, y as i32))
    }

    fn joint_under_pointer(&self, state: &State<'_>) -> Option<usize> {
        let Screen { camera, layout, .. } = &self.screen;
        let (joint, distance) =
            state.lead().nearest_joint(camera.point(self.pointer_in_figure_area()?));
        (distance * camera.scale <= layout.reach()).then_some(joint)
    }

    /// It is worked out afresh, and so is no part of the controls.
    pub(crate) fn hover(&self, state: &State<'_>) -> Hover {
        if self.drag.is_some() || self.screen.shows_help {
            return Hover::default();
        }
        let button = self.button_under_pointer();
        let picks = button.is_none() && state.editing.is_some_and(|editing| !editing.playing);
        Hover { button, joint: picks.then(|| self.joint_under_pointer(state)).flatten() }
    }

    pub(crate) fn press(&mut self, state: &State<'_>, commands: &mut Vec<Command>) {
        self.end_drag(commands);
        self.screen.message = None;
        if std::mem::take(&mut self.screen.shows_help) {
            return;
        }
        if let Some(button) = self.button_under_pointer() {
            return self.click(button, state, commands);
        }
        let Some(from) = self.pointer_in_figure_area() else { return };
        let tool = if self.shift { Tool::Move } else { self.screen.tool };
        if state.editing.is_some_and(|editing| editing.playing) {
            commands.push(Command::PickFrame(state.frame));
        }
        let mut reversed = false;
        if tool != Tool::Move {
            let Some(joint) = self.joint_under_pointer(state) else { return };
            let parent = state.lead().figure.segments()[joint].parent;
            reversed = parent
                .is_some_and(|parent| state.joints[joint][1] > state.joints[parent][1] + 1e-3);
            commands.push(Command::Select(joint));
        }
        commands.push(Command::BeginDrag);
        self.drag = Some(Drag { tool, from, reversed, has_moved: false });
    }

    pub(crate) fn drag_to(&mut self, pointer: [f32; 2]) -> Option<Command> {
        let (drag, Screen { camera, layout, .. }) = (self.drag.as_mut()?, &self.screen);
        let moved = [pointer[0] - drag.from[0], pointer[1] - drag.from[1]];
        // A click that slips a little must not snap a limb to the pointer, or grow a stub.
        let slack = if matches!(drag.tool, Tool::Turn | Tool::Move) { 0.0 } else { layout.slack() };
        drag.has_moved |= moved[0].abs().max(moved[1].abs()) > slack;
        let sense = if drag.reversed { -1.0 } else { 1.0 };
        let quarters = |number: f32| (number * 4.0).round() / 4.0;
        drag.has_moved.then(|| match drag.tool {
            Tool::Turn => Command::Turn(quarters(sense * moved[0] * layout.turn_per_pixel())),
            Tool::Follow => Command::Aim(camera.point(pointer)),
            Tool::Stretch => Command::Reach(camera.point(pointer)),
            Tool::Draw => Command::AddLimb(Some(camera.point(pointer))),
            Tool::Move => Command::Move(moved.map(|pixels| quarters(pixels / camera.scale))),
        })
    }
}

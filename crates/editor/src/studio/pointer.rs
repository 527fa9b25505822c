//! What pressing, dragging and the wheel do.

use glam::Vec2;
use render::blitzman::Camera;
use skeleton_tree::Command;

use super::buttons::{Button, Tool};
use super::camera::{middle, zoomed};
use super::controls::{Drag, Grip};
use super::layout::holds;
use super::picking::Target;
use super::seen::Seen;
use super::state::Studio;

const WHEEL_ZOOM: f32 = 1.15;

/// To the nearest sixteenth, which keeps files readable.
fn tidy(number: f32) -> f32 {
    (number * 16.0).round() / 16.0
}

/// What a tool does with a joint that goes to a point, which is so far from where it was.
pub(super) fn command_of(tool: Tool, to: Vec2, by: Vec2) -> Command {
    let (to, by) = (to.to_array(), by.to_array().map(tidy));
    match tool {
        Tool::Pose => Command::Pull(to),
        Tool::Turn => Command::Aim(to),
        Tool::Stretch => Command::Reach(to),
        Tool::Draw => Command::AddLimb(Some(to)),
        Tool::Move => Command::Move(by),
        Tool::Place => Command::MoveActor(by),
    }
}

impl Studio {
    pub(super) fn press(&mut self, seen: Seen<'_>, commands: &mut Vec<Command>) {
        self.end_drag(Command::EndDrag, commands);
        self.controls.message = None;
        let Some(from) = self.controls.pointer else { return };
        if self.dialog.is_some() {
            return self.dialog_press(from, commands);
        }
        let tool = if self.controls.shift { Tool::Move } else { self.controls.tool };
        let moves_figure = matches!(tool, Tool::Move | Tool::Place);
        let target = self.target(seen);
        let is_repeat = matches!(target, Some(Target::Joint(actor, joint, _)) if (actor, joint) == (seen.actor, seen.editing.selected));
        let grip = match target {
            None => return,
            Some(Target::Button(button)) => return self.click(button, seen, commands),
            Some(Target::Cell(cell)) if cell == seen.frames() => {
                commands.push(Command::PickFrame(cell - 1));
                return self.click(Button::DuplicateFrame, seen, commands);
            }
            Some(Target::Cell(frame)) => {
                commands.push(Command::PickFrame(frame));
                Grip::Frame
            }
            Some(Target::ScrollBar) => Grip::ScrollBar(self.jump_to(from[0], seen)),
            Some(_) if self.controls.ctrl => Grip::View(self.camera.origin.into()),
            Some(Target::Joint(actor, joint, at)) => {
                commands.extend(seen.editing.playing.then_some(Command::PickFrame(seen.on_show)));
                commands.extend((actor != seen.actor).then_some(Command::SelectActor(actor)));
                commands.push(Command::Select(joint));
                let offset = Vec2::from(at) - Vec2::from(self.camera.point(from));
                match tool {
                    Tool::Move | Tool::Place => Grip::Figure(tool, seen.clearance(actor)),
                    Tool::Pose if joint == 0 => Grip::Figure(Tool::Move, seen.clearance(actor)),
                    Tool::Turn if joint == 0 => Grip::Root,
                    Tool::Draw => Grip::Joint(tool, [0.0; 2]),
                    _ => Grip::Joint(tool, offset.into()),
                }
            }
            Some(Target::Floor) => Grip::Floor(seen.animation.floor()),
            Some(Target::Background) if moves_figure => {
                Grip::Figure(tool, seen.clearance(seen.actor))
            }
            Some(Target::Background) => Grip::View(self.camera.origin.into()),
        };
        commands.extend(edits(grip).then_some(Command::BeginDrag));
        self.controls.drag = Some(Drag { grip, from, has_moved: false, is_repeat });
    }

    /// A second click on a joint goes to any that lies under it.
    pub(super) fn release(&mut self, seen: Seen<'_>, commands: &mut Vec<Command>) {
        let is_second_click =
            self.controls.drag.is_some_and(|drag| drag.is_repeat && !drag.has_moved);
        self.end_drag(Command::EndDrag, commands);
        commands.extend(
            is_second_click.then(|| self.joint_beneath(seen)).flatten().map(Command::Select),
        );
    }

    /// Lets go. `how` ends the core's drag, if there is one.
    pub(super) fn end_drag(&mut self, how: Command, commands: &mut Vec<Command>) {
        commands.extend(self.controls.drag.take().filter(|drag| edits(drag.grip)).map(|_| how));
    }

    pub(super) fn drag_on(&mut self, seen: Seen<'_>, commands: &mut Vec<Command>) {
        let (Some(drag), Some(pixel)) = (&mut self.controls.drag, self.controls.pointer) else {
            return;
        };
        let moved = Vec2::from(pixel) - Vec2::from(drag.from);
        // A click that slips a little must not pose a limb, or grow a stub.
        drag.has_moved |= moved.abs().max_element() > self.layout.slack();
        if !drag.has_moved {
            return;
        }
        let (point, by) = (Vec2::from(self.camera.point(pixel)), moved / self.camera.scale);
        // The floor draws what comes near it, so that feet need no aiming.
        let pull = 0.55 * self.layout.em as f32 / self.camera.scale;
        let snap = |y: f32, floor: f32| if (y - floor).abs() < pull { floor } else { y };
        let command = match drag.grip {
            Grip::Joint(tool, offset) => {
                let to = point + Vec2::from(offset);
                command_of(tool, to.with_y(snap(to.y, seen.animation.floor())), by)
            }
            Grip::Figure(tool, above) => command_of(tool, point, by.with_y(snap(by.y, above))),
            Grip::Root => Command::Turn((moved.x * 4.0 / self.layout.em as f32).round()),
            Grip::Floor(y) => Command::Floor(tidy(y + by.y)),
            Grip::Frame => {
                let cell = self.controls.first + self.layout.cell_at(pixel[0]);
                Command::MoveFrame(cell.min(seen.frames() - 1))
            }
            Grip::View(origin) => {
                return self
                    .look_through(Camera { origin: Vec2::from(origin) + moved, ..self.camera });
            }
            Grip::ScrollBar(first) => {
                let frames = (moved.x * self.frames_to_a_pixel(seen)).round() as isize;
                let first = first.saturating_add_signed(frames);
                return self.controls.first = first.min(self.last_first(seen));
            }
        };
        // Each edit of a drag replaces the one before, so only a tick's last need be made.
        commands.pop_if(|last| std::mem::discriminant(last) == std::mem::discriminant(&command));
        commands.push(command);
    }

    /// The scroll bar's thumb: where it starts, and its width.
    pub(super) fn thumb(&self, seen: Seen<'_>) -> [f32; 2] {
        let track = self.layout.scroll_bar.inset(self.layout.margin(), 0);
        let (width, last) = (track.width() as f32, self.last_first(seen).max(1) as f32);
        let share = self.layout.cells() as f32 / (seen.frames() + 1) as f32;
        let thumb = (width * share).max(4.0 * self.layout.em as f32).min(width);
        [track.left as f32 + (width - thumb) * self.controls.first as f32 / last, thumb]
    }

    fn frames_to_a_pixel(&self, seen: Seen<'_>) -> f32 {
        let track = self.layout.scroll_bar.inset(self.layout.margin(), 0).width() as f32;
        self.last_first(seen) as f32 / (track - self.thumb(seen)[1]).max(1.0)
    }

    /// Brings the thumb under a press beside it, and returns the first frame on the strip.
    fn jump_to(&mut self, x: f32, seen: Seen<'_>) -> usize {
        let [left, width] = self.thumb(seen);
        if !(left..=left + width).contains(&x) {
            self.scroll(
                ((x - left - width / 2.0) * self.frames_to_a_pixel(seen)).round() as isize,
                seen,
            );
        }
        self.controls.first
    }

    pub(super) fn scroll(&mut self, frames: isize, seen: Seen<'_>) {
        self.controls.first =
            self.controls.first.saturating_add_signed(frames).min(self.last_first(seen));
    }

    /// A thumbnail that is dragged to an end of the strip scrolls it, the faster the nearer.
    pub(super) fn scroll_under_drag(&mut self, seen: Seen<'_>, commands: &mut Vec<Command>) {
        let Some(Drag { grip: Grip::Frame, has_moved: true, .. }) = self.controls.drag else {
            return;
        };
        let Some([x, _]) = self.controls.pointer else { return };
        let edge = self.layout.cell(0).width() as f32 / 2.0;
        let depth = ((edge - x).max(x - (self.layout.strip.right as f32 - edge)) / edge).min(1.0);
        if depth > 0.0 && seen.tick.is_multiple_of((12.0 - 11.0 * depth) as u64) {
            self.scroll(if x < edge { -1 } else { 1 }, seen);
            self.drag_on(seen, commands);
        }
    }

    pub(super) fn wheel(&mut self, is_up: bool, seen: Seen<'_>) {
        let pixel = self.controls.pointer.unwrap_or(middle(self.layout.stage).into());
        if holds(self.layout.strip, pixel) {
            self.scroll(if is_up { -2 } else { 2 }, seen);
        } else if holds(self.layout.stage, pixel) {
            let factor = if is_up { WHEEL_ZOOM } else { 1.0 / WHEEL_ZOOM };
            self.look_through(zoomed(self.camera, factor, pixel.into()));
        }
    }
}

/// Whether dragging it changes the animation.
fn edits(grip: Grip) -> bool {
    !matches!(grip, Grip::View(_) | Grip::ScrollBar(_))
}

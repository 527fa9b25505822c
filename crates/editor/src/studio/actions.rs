//! What each button does, whether it is clicked or its key is pressed.

use raster::colour;
use skeleton_tree::{Animation, Command, Figure, Scope};

use super::buttons::{Button, EASINGS, SWATCHES, Tool};
use super::camera::{middle, zoomed};
use super::dialog::{Dialog, Purpose};
use super::requests::Request;
use super::seen::Seen;
use super::state::Studio;
use crate::controls::Message;

const ZOOM: f32 = 1.25;

impl Studio {
    pub(super) fn click(&mut self, button: Button, seen: Seen<'_>, commands: &mut Vec<Command>) {
        let refusal = refusal(button, seen);
        let words = refusal.or_else(|| remark(button, seen));
        self.controls.message = words.map(|words| Message::passing(words, seen.tick));
        // A new frame is for posing, and a drag would otherwise grow a limb.
        if button == Button::DuplicateFrame && self.controls.tool == Tool::Draw {
            self.controls.tool = Tool::Pose;
        }
        if refusal.is_none() {
            commands.extend(self.edit_of(button, seen).or_else(|| self.operate(button, seen)));
        }
    }

    /// The command of a button that does nothing else.
    fn edit_of(&self, button: Button, seen: Seen<'_>) -> Option<Command> {
        let (scope, tempo, hold) = (self.controls.scope, seen.bpm.round(), seen.frame.hold);
        let notch = seen.figure().usual_thickness() / 3.0;
        let stride = |tempo: f32| {
            [10.0, 30.0, 120.0][usize::from(tempo > 180.0) + usize::from(tempo > 480.0)]
        };
        Some(match button {
            Button::Undo => Command::Undo,
            Button::Redo => Command::Redo,
            Button::Pin => Command::Pin,
            Button::Bend => Command::Bend,
            Button::Swap => Command::SwapSides,
            Button::Mirror => Command::Mirror(Scope::Limb),
            Button::Flip => Command::Mirror(Scope::Figure),
            Button::SpinLeft => Command::Spin(-1),
            Button::SpinRight => Command::Spin(1),
            Button::Copy => Command::Copy,
            Button::Paste => Command::Paste,
            Button::AddLimb => Command::AddLimb(None),
            Button::Twin => Command::TwinLimb,
            Button::DeleteLimb => Command::DeleteLimb,
            Button::Longer => Command::Lengthen(notch),
            Button::Shorter => Command::Lengthen(-notch),
            Button::Shape => Command::SwitchShape,
            Button::Swatch(place) => Command::Colour(
                scope,
                place.checked_sub(1).map(|it| colour::channels(SWATCHES[it])),
            ),
            Button::Thicker => Command::Thickness(scope, thickness(seen, 1.0)),
            Button::Thinner => Command::Thickness(scope, thickness(seen, -1.0)),
            Button::Front => Command::ToFront(scope),
            Button::Back => Command::ToBack(scope),
            Button::Fill => {
                let is_circle = seen.segment().length < 0.0;
                Command::Fill(if is_circle { scope } else { Scope::Figure }, !is_filled(seen))
            }
            Button::Figure(actor) => Command::SelectActor(actor),
            Button::RemoveFigure => Command::DeleteActor,
            Button::Play => Command::TogglePlay,
            Button::Slower => Command::Tempo(tempo - stride(tempo)),
            Button::Faster => Command::Tempo(tempo + stride(tempo + 1.0)),
            Button::InsertFrame => Command::InsertFrame,
            Button::DuplicateFrame => Command::DuplicateFrame,
            Button::DeleteFrame => Command::Clear,
            Button::HoldLess => Command::Hold(hold - 0.5),
            Button::HoldMore => Command::Hold(hold + 0.5),
            Button::Ease => Command::Ease(EASINGS[next_easing(seen)].0),
            Button::EaseAll => Command::EaseAll(seen.frame.easing),
            _ => return None,
        })
    }

    /// Works a button that changes the studio itself.
    fn operate(&mut self, button: Button, seen: Seen<'_>) -> Option<Command> {
        let centre = middle(self.layout.stage);
        match button {
            Button::New | Button::Open => self.leave_for(button, !self.unsaved),
            Button::Save => self.requests.push(Request::Save),
            Button::SaveAs => self.ask_for_name(),
            Button::Export => self.ask_how_to_export(),
            Button::Help => self.dialog = Some(Dialog::new(Purpose::Help, "Keys")),
            Button::Quit => self.wants_quit = true,
            Button::Tool(tool) => self.controls.tool = tool,
            Button::Scope(scope) => self.controls.scope = scope,
            Button::Onion => self.controls.onion = (self.controls.onion + 1) % 3,
            Button::ZoomIn => self.look_through(zoomed(self.camera, ZOOM, centre)),
            Button::ZoomOut => self.look_through(zoomed(self.camera, 1.0 / ZOOM, centre)),
            Button::Fit => self.fit(seen.animation, seen.editing.picked),
            Button::Colour => self.ask_for_colour(seen),
            Button::AddFigure => self.ask_which_figure(),
            Button::CloneFigure => {
                self.must_fit = true;
                return Some(Command::DuplicateActor);
            }
            Button::Restore | Button::Discard if self.offers_work() => {
                (self.controls.offer_answered, self.must_fit) = (true, button == Button::Restore);
                self.requests.push(Request::ForgetOffer);
                return self
                    .offer
                    .clone()
                    .filter(|_| button == Button::Restore)
                    .map(Command::Restore);
            }
            _ => {}
        }
        None
    }
}

/// The selected segment's thickness, so many notches on. None is the usual one.
fn thickness(seen: Seen<'_>, notches: f32) -> Option<f32> {
    let usual = seen.figure().usual_thickness();
    let sixths = (6.0 * seen.stroke().thickness.unwrap_or(usual) / usual).round();
    let sixths = (sixths + notches * if sixths + notches > 8.0 { 2.0 } else { 1.0 }).max(0.0);
    (sixths != 6.0).then_some(sixths * usual / 6.0)
}

/// Whether the selected circle is solid; or if a line is selected, all of the figure's are.
pub(super) fn is_filled(seen: Seen<'_>) -> bool {
    let all = seen.figure().segments.iter().zip(&seen.figure().strokes);
    let mut circles = all.filter(|(segment, _)| segment.length < 0.0).peekable();
    match seen.segment().length < 0.0 {
        true => seen.stroke().filled,
        false => circles.peek().is_some() && circles.all(|(_, stroke)| stroke.filled),
    }
}

fn next_easing(seen: Seen<'_>) -> usize {
    let place = EASINGS.iter().position(|entry| entry.0 == seen.frame.easing);
    place.map_or(0, |place| (place + 1) % EASINGS.len())
}

/// Why a button can do nothing just now.
pub(super) fn refusal(button: Button, seen: Seen<'_>) -> Option<&'static str> {
    let (editing, figures) = (seen.editing, seen.animation.actors().len());
    let segments = &seen.figure().segments;
    Some(match button {
        Button::Undo if !editing.can_undo => "There is nothing to undo.",
        Button::Redo if !editing.can_redo => "There is nothing to redo.",
        Button::Paste if !editing.can_paste => "Copy a pose first.",
        Button::DeleteLimb | Button::Twin | Button::Bend if editing.selected == 0 => {
            "This is the root. Click a joint of a limb first."
        }
        Button::AddLimb | Button::Twin
            if segments.len() == Figure::MAX_SEGMENTS || !seen.has_room_for(0, 1) =>
        {
            "There is no room for more segments."
        }
        Button::Fill if segments.iter().all(|segment| segment.length >= 0.0) => {
            "This figure has no circle to fill."
        }
        Button::Figure(actor) if actor >= figures => "There is no such figure yet. Press Add.",
        Button::AddFigure | Button::CloneFigure if figures == Animation::MAX_ACTORS => {
            "An animation has at most 8 figures."
        }
        Button::CloneFigure if !seen.has_room_for(0, segments.len()) => {
            "There is no room for more segments."
        }
        Button::RemoveFigure if figures == 1 => "The only figure cannot be removed.",
        Button::InsertFrame | Button::DuplicateFrame if !seen.has_room_for(1, 0) => {
            "There is no room for more frames."
        }
        Button::DeleteFrame if seen.frames() == 1 => "The only frame cannot be deleted.",
        Button::HoldLess if seen.frame.hold == 0.0 => "This frame is not held.",
        _ => return None,
    })
}

/// What to tell someone who presses a button whose effect they will not see.
fn remark(button: Button, seen: Seen<'_>) -> Option<&'static str> {
    let is_pinned = seen.pinned.contains(&seen.editing.selected);
    let is_still = seen.frames() == 1 && seen.frame.spins.is_empty();
    Some(match button {
        Button::Copy => "Copied. Pick another frame or figure, and paste.",
        Button::Pin if !is_pinned => "Pinned. Now drag the body.",
        Button::SpinLeft | Button::SpinRight => {
            "It turns on the way to the next frame. Press Play."
        }
        Button::Ease => EASINGS[next_easing(seen)].2,
        Button::EaseAll => "Every frame now has this easing.",
        Button::Play if is_still && !seen.editing.playing => {
            "There is only one frame. Duplicate it, and pose the copy."
        }
        _ => return None,
    })
}

//! What each button does, whether it is clicked or its key is pressed.

use skeleton_tree::{Command, Editing, Figure, State};

use crate::buttons::Button;
use crate::editor::Editor;

impl Editor {
    pub(crate) fn click(&mut self, button: Button, state: &State<'_>, commands: &mut Vec<Command>) {
        if let Some(remark) = commands.is_empty().then(|| remark(button, state)).flatten() {
            self.say(state, remark);
        }
        self.screen.shows_help = button == Button::Help && !self.screen.shows_help;
        let notch = (8.0 / self.screen.camera.scale).clamp(1.0, 4.0).round();
        let tempo = commands.iter().fold(state.bpm, |tempo, command| match command {
            &Command::Tempo(later) => later,
            _ => tempo,
        });
        commands.push(match button {
            Button::Frame(frame) => Command::PickFrame(frame),
            Button::Add => Command::AddLimb(None),
            Button::Delete => Command::DeleteLimb,
            Button::Longer => Command::Lengthen(notch),
            Button::Shorter => Command::Lengthen(-notch),
            Button::Shape => Command::SwitchShape,
            Button::Copy => Command::Copy,
            Button::Paste => Command::Paste,
            Button::Clear => Command::Clear,
            Button::Play => Command::TogglePlay,
            Button::Slower => {
                Command::Tempo(tempo.round() - if tempo > 180.0 { 30.0 } else { 10.0 })
            }
            Button::Faster => {
                Command::Tempo(tempo.round() + if tempo < 180.0 { 10.0 } else { 30.0 })
            }
            Button::Undo => Command::Undo,
            Button::Redo => Command::Redo,
            Button::Restore | Button::Discard => {
                let Some(work) = self.offer.as_ref().filter(|_| self.screen.offers_work) else {
                    return;
                };
                (self.screen.offers_work, self.requests.forget_offer) = (false, true);
                if button == Button::Discard {
                    return;
                }
                Command::Replace(work.clone())
            }
            Button::Tool(tool) => return self.screen.tool = tool,
            Button::Save => return self.requests.save = true,
            Button::Quit => return self.wants_quit = true,
            Button::Help => return,
        });
    }
}

/// What to tell someone who presses a button whose effect they will not see.
fn remark(button: Button, state: &State<'_>) -> Option<&'static str> {
    let Editing { selected, can_undo, can_redo, can_paste, playing, .. } = state.editing?;
    let figure = state.lead().figure;
    let has_one_frame = (0..Figure::FRAMES).filter_map(|frame| figure.frame(frame)).count() == 1;
    Some(match button {
        Button::Undo if !can_undo => "There is nothing to undo.",
        Button::Redo if !can_redo => "There is nothing to redo.",
        Button::Paste if !can_paste => "Copy a frame first.",
        Button::Copy => "Copied. Pick another frame and paste.",
        Button::Delete if selected == 0 => "The root cannot be deleted. Click another joint first.",
        Button::Add if state.joints.len() == Figure::MAX_SEGMENTS => "The figure is full.",
        Button::Clear if has_one_frame => "The only frame in use cannot be cleared.",
        Button::Play if has_one_frame && !playing => {
            "Only one frame is in use. Pick another and pose it."
        }
        Button::Frame(frame) if figure.frame(frame).is_none() => {
            "This frame is empty. It starts from the one before when you pose it."
        }
        _ => return None,
    })
}

//! Turns gestures and keys into the core's commands.

use render::View;
use render::blitzman::editor::{Button, Desk, Layout, Message, Tool};
use skeleton_tree::{Command, Editing, Figure, State};

use super::document::Document;
use crate::outside::Outside;
use crate::scene::json;
use crate::{Error, Event, Json, TICKS_PER_SECOND};

const MESSAGE_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// While edits keep coming, unsaved work is written out no more often than this.
const KEEPING_TICKS: u64 = TICKS_PER_SECOND as u64 / 4;
/// How far a key turns a segment, in 256ths.
const NUDGE: f32 = 4.0;

#[derive(Clone, Copy)]
struct Drag {
    tool: Tool,
    from: [f32; 2],
    /// 1 or -1, so that a joint sets off the way that the pointer goes.
    sense: f32,
    has_moved: bool,
}

/// What is to be done outside once the step's edits are in.
#[derive(Default)]
struct Errands {
    save: bool,
    forget_offer: bool,
    /// The figure has changed since it was last kept.
    keep: bool,
}

pub(super) struct Editor {
    desk: Desk,
    document: Document,
    pointer: Option<[f32; 2]>,
    drag: Option<Drag>,
    ctrl: bool,
    shift: bool,
    errands: Errands,
    revision: u64,
    keep_from: u64,
    message_ends: u64,
    wants_quit: bool,
}

impl Editor {
    pub(super) fn new(document: Document, state: &State<'_>, view: View) -> Self {
        let layout = Layout::new(view);
        let desk = Desk {
            camera: layout.fit(state.lead().bounds),
            layout,
            title: document.title().into(),
            unsaved: false,
            tool: Tool::Turn,
            hovered_button: None,
            hovered_joint: None,
            shows_help: false,
            offers_work: document.offer.is_some(),
            message: None,
        };
        let mut editor = Self {
            desk,
            document,
            pointer: None,
            drag: None,
            ctrl: false,
            shift: false,
            errands: Errands::default(),
            revision: 0,
            keep_from: 0,
            message_ends: 0,
            wants_quit: false,
        };
        if editor.document.is_new {
            editor.say(state, "This is a new figure. Ctrl+S writes its file.");
        }
        editor
    }

    pub(super) fn desk(&self) -> &Desk {
        &self.desk
    }

    pub(super) fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    pub(super) fn handle(&mut self, event: &Event, state: &State<'_>, commands: &mut Vec<Command>) {
        match event {
            Event::KeyDown(key) | Event::KeyUp(key) if matches!(key.name(), "ctrl" | "shift") => {
                let held = if key.name() == "ctrl" { &mut self.ctrl } else { &mut self.shift };
                *held = matches!(event, Event::KeyDown(_));
            }
            Event::KeyDown(key) => self.key(key.name(), state, commands),
            &Event::PointerMove(x, y) => {
                self.pointer = Some([x, y]);
                commands.extend(self.drag_to([x, y]));
            }
            Event::PointerDown => self.press(state, commands),
            Event::PointerUp => self.end_drag(commands),
            &Event::Resize(width, height) => {
                self.end_drag(commands);
                self.desk.layout = Layout::new(self.desk.layout.view.resized(width, height));
                self.desk.camera = self.desk.layout.fit(state.lead().bounds);
            }
            _ => {}
        }
    }

    fn end_drag(&mut self, commands: &mut Vec<Command>) {
        commands.extend(self.drag.take().map(|_| Command::EndDrag));
    }

    fn button_under_pointer(&self) -> Option<Button> {
        self.desk.layout.button_at(self.pointer?, self.desk.offers_work)
    }

    fn pointer_on_canvas(&self) -> Option<[f32; 2]> {
        self.pointer.filter(|&[x, y]| self.desk.layout.canvas.contains(x as i32, y as i32))
    }

    fn joint_under_pointer(&self, state: &State<'_>) -> Option<usize> {
        let Desk { camera, layout, .. } = &self.desk;
        let (joint, distance) = state.lead().nearest_joint(camera.point(self.pointer_on_canvas()?));
        (distance * camera.scale() <= layout.reach()).then_some(joint)
    }

    fn press(&mut self, state: &State<'_>, commands: &mut Vec<Command>) {
        self.end_drag(commands);
        self.desk.message = None;
        if std::mem::take(&mut self.desk.shows_help) {
            return;
        }
        if let Some(button) = self.button_under_pointer() {
            return self.click(button, state, commands);
        }
        let Some(from) = self.pointer_on_canvas() else { return };
        let tool = if self.shift { Tool::Move } else { self.desk.tool };
        if state.editing.is_some_and(|editing| editing.playing) {
            commands.push(Command::PickFrame(state.frame));
        }
        let mut sense = 1.0;
        if tool != Tool::Move {
            let Some(joint) = self.joint_under_pointer(state) else { return };
            let parent = state.lead().figure.segments()[joint].parent;
            if parent.is_some_and(|parent| state.joints[joint][1] > state.joints[parent][1] + 1e-3)
            {
                sense = -1.0;
            }
            commands.push(Command::Select(joint));
        }
        commands.push(Command::BeginDrag);
        self.drag = Some(Drag { tool, from, sense, has_moved: false });
    }

    fn drag_to(&mut self, pointer: [f32; 2]) -> Option<Command> {
        let (drag, Desk { camera, layout, .. }) = (self.drag.as_mut()?, &self.desk);
        let moved = [pointer[0] - drag.from[0], pointer[1] - drag.from[1]];
        // A click that slips a little must not snap a limb to the pointer, or grow a stub.
        let slack = if matches!(drag.tool, Tool::Turn | Tool::Move) { 0.0 } else { layout.slack() };
        drag.has_moved |= moved[0].abs().max(moved[1].abs()) > slack;
        let quarters = |number: f32| (number * 4.0).round() / 4.0;
        drag.has_moved.then(|| match drag.tool {
            Tool::Turn => Command::Turn(quarters(drag.sense * moved[0] * layout.turn_per_pixel())),
            Tool::Follow => Command::Aim(camera.point(pointer)),
            Tool::Stretch => Command::Reach(camera.point(pointer)),
            Tool::Draw => Command::AddLimb(Some(camera.point(pointer))),
            Tool::Move => Command::Move(moved.map(|pixels| quarters(pixels / camera.scale()))),
        })
    }

    fn key(&mut self, key: &str, state: &State<'_>, commands: &mut Vec<Command>) {
        if matches!(key, "tab" | "f5" | "alt") {
            return;
        }
        self.desk.message = None;
        if key == "escape" {
            self.desk.shows_help = false;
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
            (_, "home") => return self.desk.camera = self.desk.layout.fit(state.lead().bounds),
            _ => return,
        };
        self.end_drag(commands);
        self.click(button, state, commands);
    }

    fn click(&mut self, button: Button, state: &State<'_>, commands: &mut Vec<Command>) {
        if let Some(remark) = commands.is_empty().then(|| remark(button, state)).flatten() {
            self.say(state, remark);
        }
        self.desk.shows_help = button == Button::Help && !self.desk.shows_help;
        let notch = (8.0 / self.desk.camera.scale()).clamp(1.0, 4.0).round();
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
                let Some(work) = self.document.offer.take() else { return };
                (self.desk.offers_work, self.errands.forget_offer) = (false, true);
                if button == Button::Discard {
                    return;
                }
                Command::Replace(work)
            }
            Button::Tool(tool) => return self.desk.tool = tool,
            Button::Save => return self.errands.save = true,
            Button::Quit => return self.wants_quit = true,
            Button::Help => return,
        });
    }

    fn say(&mut self, state: &State<'_>, text: impl Into<String>) {
        self.desk.message = Some(Message { text: text.into(), is_trouble: false });
        self.message_ends = state.tick + MESSAGE_TICKS;
    }

    /// Trouble stays on show until the user does something.
    fn complain(&mut self, error: Error, outside: &mut dyn Outside) {
        self.desk.message = Some(Message { text: error.to_string(), is_trouble: true });
        self.message_ends = u64::MAX;
        outside.warn(error);
    }

    /// Catches up with the step just taken.
    pub(super) fn settle(&mut self, state: &State<'_>, outside: &mut dyn Outside) {
        let (Some(editing), figure) = (state.editing, state.lead().figure) else { return };
        self.desk.message.take_if(|_| state.tick >= self.message_ends);
        let saves = std::mem::take(&mut self.errands.save);
        if saves {
            match self.document.save(figure, outside).map(|path| format!("Saved {path}")) {
                Ok(message) => self.say(state, message),
                Err(error) => self.complain(error.at("not saved"), outside),
            }
            self.desk.title = self.document.title().into();
        }
        if saves || editing.revision != self.revision {
            (self.revision, self.errands.keep) = (editing.revision, true);
            self.desk.unsaved = figure != self.document.saved();
        }
        let is_due = saves || self.errands.forget_offer || state.tick >= self.keep_from;
        if is_due && self.drag.is_none() && (self.errands.keep || self.errands.forget_offer) {
            self.keep_from = state.tick + KEEPING_TICKS;
            if let Err(error) = self.finish(state, outside) {
                self.complain(error, outside);
            }
        }
        if self.drag.is_none() {
            self.keep_in_view(state);
        }
        let is_free = self.drag.is_none() && !self.desk.shows_help;
        self.desk.hovered_button = self.button_under_pointer().filter(|_| is_free);
        let picks = is_free && !editing.playing && self.desk.hovered_button.is_none();
        self.desk.hovered_joint = picks.then(|| self.joint_under_pointer(state)).flatten();
    }

    /// The view holds still unless the figure has left it, or shrunk to a speck.
    fn keep_in_view(&mut self, state: &State<'_>) {
        let (Desk { layout, camera, .. }, bounds) = (&mut self.desk, state.lead().bounds);
        let corners = [[bounds[0], bounds[1]], [bounds[2], bounds[3]]].map(|at| camera.pixel(at));
        let fitted = layout.fit(bounds);
        let is_shown = corners.iter().all(|&[x, y]| layout.canvas.contains(x as i32, y as i32));
        if !is_shown || fitted.scale() > 5.0 * camera.scale() {
            *camera = fitted;
        }
    }

    /// Keeps unsaved work. Restored work is forgotten in its old place only once that is done.
    pub(super) fn finish(
        &mut self,
        state: &State<'_>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        let Errands { forget_offer, .. } = std::mem::take(&mut self.errands);
        self.document.keep(state.lead().figure, outside)?;
        if forget_offer {
            outside.forget_found();
        }
        Ok(())
    }

    /// Adds what a script needs to work the editor.
    pub(super) fn report(&self, state: &State<'_>, report: &mut Json) {
        let (lead, Desk { camera, layout, .. }) = (state.lead(), &self.desk);
        let on_screen = |&[x, y]: &[f32; 2]| camera.pixel([x + lead.shift[0], y + lead.shift[1]]);
        let edges = |area: render::Rect| {
            [area.left, area.top, area.right - area.left, area.bottom - area.top]
        };
        let in_use = (0..Figure::FRAMES).filter(|&frame| lead.figure.frame(frame).is_some());
        let buttons = layout
            .buttons
            .iter()
            .map(|&(button, area)| (button.label().to_lowercase(), json(edges(area))));
        report["screen_joints"] = json(lead.joints.iter().map(on_screen).collect::<Vec<_>>());
        report["frame_boxes"] = json(layout.frame_boxes.map(edges));
        report["buttons"] = Json::Object(buttons.collect());
        report["frames_in_use"] = json(in_use.collect::<Vec<_>>());
        report["selected"] = json(cursor(state, &[]).0);
        report["playing"] = json(state.editing.is_some_and(|editing| editing.playing));
        report["unsaved"] = json(self.desk.unsaved);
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

//! The conversation with the terminal: its modes, our questions, and handing it back as it was.

use std::time::{Duration, Instant};

use crate::capabilities::{ASK_ATTRIBUTES, ASK_CELL_SIZE, ASK_GRAPHICS, ASK_MODES, Capabilities};
use crate::input::{Input, Parser, Reply};
use crate::link::{ASK_RECEIPT, Link};
use crate::screen::Screen;
use crate::tty::{Signal, Tty};

/// The other screen, no cursor, no wrapping at the last column, and reports of focus.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h";
const LEAVE: &str = "\x1b[m\x1b[?1004l\x1b[?7h\x1b[?1049l\x1b[?25h";
/// Kitty's keyboard protocol: every key, with its releases and its shifted form.
const PUSH_KEYBOARD: &str = "\x1b[>15u";
const POP_KEYBOARD: &str = "\x1b[<u";
const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";

/// How long after our questions a terminal that has said nothing may still be about to answer.
const FIRST_ANSWER_WITHIN: Duration = Duration::from_millis(1500);
/// How long a terminal that has stalled may keep us from ending.
const LEAVE_WITHIN: Duration = Duration::from_secs(3);

/// What the terminal reports of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    Off,
    InCells,
    InPixels,
}

pub(crate) struct Terminal {
    tty: Tty,
    parser: Parser,
    link: Link,
    pub(crate) capabilities: Capabilities,
    /// What the user has done, for the viewer to take.
    pub(crate) inputs: Vec<Input>,
    /// What the system has told us, likewise.
    pub(crate) signals: Vec<Signal>,
    wants_releases: bool,
    entered: bool,
    gone: bool,
    pointer: Pointer,
    /// The number of sixel colours to put back, if we have asked for more.
    usual_colours: Option<u32>,
    asked: Instant,
    /// Rounds of questions whose last answer has yet to come.
    unanswered: u32,
    has_answered: bool,
    last_read: Instant,
}

impl Terminal {
    /// Takes the terminal over, and asks what it can do.
    pub(crate) fn open(tty: Tty, wants_releases: bool, wants_graphics: bool) -> Self {
        let now = Instant::now();
        let mut terminal = Self {
            tty,
            parser: Parser::default(),
            link: Link::new(now),
            capabilities: Capabilities::default(),
            inputs: Vec::new(),
            signals: Vec::new(),
            wants_releases,
            entered: false,
            gone: false,
            pointer: Pointer::Off,
            usual_colours: None,
            asked: now,
            unanswered: 0,
            has_answered: false,
            last_read: now,
        };
        terminal.enter();
        let graphics = if wants_graphics { ASK_GRAPHICS } else { "" };
        terminal.ask(&[ASK_RECEIPT, ASK_MODES, ASK_CELL_SIZE, graphics].concat());
        terminal
    }

    fn ask(&mut self, questions: &str) {
        self.link.queue_text(questions);
        self.link.queue_text(ASK_ATTRIBUTES);
        self.unanswered += 1;
    }

    /// Whether answers are still to come.
    pub(crate) fn is_being_asked(&self) -> bool {
        self.unanswered > 0
    }

    /// Asks again for the size of a cell, which changes with the font.
    pub(crate) fn measure_cell(&mut self) {
        if self.capabilities.cell.is_some() {
            self.link.queue_text(ASK_CELL_SIZE);
        }
    }

    /// Asks for more sixel colours if there are few: xterm as a VT340 starts with 16.
    pub(crate) fn ask_for_sixel_colours(&mut self) {
        if self.usual_colours.is_none() && self.capabilities.sixel_colours.is_some_and(|n| n < 256)
        {
            self.usual_colours = self.capabilities.sixel_colours;
            self.ask("\x1b[?1;3;256S\x1b[?1;3;1024S");
        }
    }

    /// Sets our modes. It may be called again, after something else has used the terminal.
    pub(crate) fn enter(&mut self) {
        self.gone |= self.tty.make_raw().is_err();
        if self.entered {
            self.reset_modes();
        }
        self.entered = true;
        self.link.queue_text(ENTER);
        self.link.queue_text(if self.wants_releases { PUSH_KEYBOARD } else { "" });
    }

    fn reset_modes(&mut self) {
        self.set_pointer(Pointer::Off);
        self.link.queue_text(if self.wants_releases { POP_KEYBOARD } else { "" });
        self.link.queue_text(LEAVE);
    }

    /// Hands the terminal back as it was, with none of its answers left for the shell to read.
    /// `erase` takes away what leaving the screen would not.
    pub(crate) fn leave(&mut self, erase: &str) {
        if !std::mem::take(&mut self.entered) {
            return;
        }
        self.link.abandon_frame();
        self.link.queue_text(if self.capabilities.synchronized { END_UPDATE } else { "" });
        self.link.queue_text(erase);
        if let Some(colours) = self.usual_colours.take() {
            self.capabilities.sixel_colours = Some(colours);
            self.ask(&format!("\x1b[?1;3;{colours}S"));
        }
        self.reset_modes();
        // Its receipt comes after any report of a key or the mouse that was already on its way.
        let now = Instant::now();
        self.link.send(now, |out| out.extend(b"\x1b[m"));
        loop {
            let awaits = self.link.awaits_receipt() || self.is_being_asked();
            let deadline = match (self.link.unwritten().is_empty(), awaits) {
                (true, false) => break,
                (true, true) if !self.has_answered => self.asked + FIRST_ANSWER_WITHIN,
                _ => now + LEAVE_WITHIN,
            };
            if self.gone || Instant::now() >= deadline {
                break;
            }
            self.wait(Some(deadline));
        }
        self.inputs.clear();
        self.tty.restore();
    }

    /// Stops until the shell brings us back. Call it between leaving and entering.
    pub(crate) fn suspend(&mut self, whole_job: bool) {
        self.tty.suspend(whole_job, &mut self.signals);
    }

    /// Whether there is no terminal any more.
    pub(crate) fn is_gone(&self) -> bool {
        self.gone
    }

    pub(crate) fn pointer(&self) -> Pointer {
        self.pointer
    }

    pub(crate) fn set_pointer(&mut self, pointer: Pointer) {
        let before = std::mem::replace(&mut self.pointer, pointer);
        for (mode, switch) in [(before, 'l'), (pointer, 'h')] {
            let numbers: &[u32] = match mode {
                _ if before == pointer => &[],
                Pointer::Off => &[],
                // Some terminals know drags, 1002, but not every move, 1003.
                Pointer::InCells => &[1002, 1003, 1006],
                Pointer::InPixels => &[1002, 1003, 1016],
            };
            for number in numbers {
                self.link.queue_text(&format!("\x1b[?{number}{switch}"));
            }
        }
    }

    /// Sends a few bytes that are no part of a frame.
    pub(crate) fn queue_text(&mut self, text: &str) {
        self.link.queue_text(text);
    }

    /// How large a frame may be, if one may be sent now.
    pub(crate) fn room(&mut self, now: Instant) -> Option<usize> {
        self.link.room(now)
    }

    /// Sends as much as there is room for of what the screen has yet to show.
    pub(crate) fn show(&mut self, screen: &mut dyn Screen, room: usize) {
        let synchronized = self.capabilities.synchronized;
        self.link.send(Instant::now(), |out| {
            let start = out.len();
            out.extend(if synchronized { BEGIN_UPDATE } else { "" }.as_bytes());
            let opened = out.len();
            screen.write(room, out);
            if out.len() == opened {
                out.truncate(start);
            } else if synchronized {
                out.extend(END_UPDATE.as_bytes());
            }
        });
    }

    /// Writes what it can, then sleeps until something happens or the deadline comes.
    pub(crate) fn wait(&mut self, deadline: Option<Instant>) {
        let had_output = !self.link.unwritten().is_empty();
        if had_output {
            match self.tty.write(self.link.unwritten()) {
                Ok(count) => self.link.wrote(count, Instant::now()),
                Err(_) => self.gone = true,
            }
        }
        let has_output = !self.link.unwritten().is_empty();
        let flushes_at =
            self.escape_timeout().map(|escape_timeout| self.last_read + escape_timeout);
        let timeout = if self.gone || had_output && !has_output {
            // Whoever waited for the output to go may have more to do.
            Some(Duration::ZERO)
        } else {
            let soonest = deadline.into_iter().chain(flushes_at).min();
            soonest.map(|at| at.saturating_duration_since(Instant::now()))
        };
        let mut bytes = [0; 1024];
        let read = self.tty.wait(timeout, has_output, &mut bytes, &mut self.signals);
        let now = Instant::now();
        match read {
            Err(_) => self.gone = true,
            Ok(0) if flushes_at.is_some_and(|at| now >= at) => {
                self.inputs.extend(self.parser.flush());
            }
            Ok(0) => {}
            Ok(count) => self.take_in(&bytes[..count], now),
        }
    }

    /// How long to wait for the rest of what may be a whole key, or only the start of an answer.
    fn escape_timeout(&self) -> Option<Duration> {
        let wait = match self.parser.pending() {
            [0x1b, _] => Duration::from_secs(2),
            [0x1b] if !self.is_being_asked() && !self.link.awaits_receipt() => {
                Duration::from_millis(40)
            }
            // An answer that follows the Escape key settles the matter sooner.
            [0x1b] if self.has_answered => Duration::from_secs(1),
            [0x1b] => (self.asked + FIRST_ANSWER_WITHIN)
                .saturating_duration_since(self.last_read)
                .max(Duration::from_millis(200)),
            _ => return None,
        };
        Some(wait)
    }

    fn take_in(&mut self, bytes: &[u8], now: Instant) {
        self.last_read = now;
        self.parser.feed(bytes);
        while let Some(input) = self.parser.next() {
            let Input::Reply(reply) = input else {
                self.inputs.push(input);
                continue;
            };
            self.has_answered = true;
            self.capabilities.note_reply(reply);
            match reply {
                Reply::Receipt => self.link.receipt(now),
                Reply::Attributes { .. } => self.unanswered = self.unanswered.saturating_sub(1),
                _ => {}
            }
            if reply != Reply::Receipt {
                self.inputs.push(input);
            }
        }
    }
}

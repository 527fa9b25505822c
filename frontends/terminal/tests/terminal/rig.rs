//! A terminal for tests. They wait for conditions, so a busy machine only makes them slower.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_idlewild-term");
const TIMEOUT: Duration = Duration::from_secs(60);

/// Questions, each with its answer.
pub(crate) type Answers = &'static [(&'static str, &'static str)];

pub(crate) const SILENT: Answers = &[];
pub(crate) const PLAIN: Answers = &[("\x1b[5n", "\x1b[0n"), ("\x1b[c", "\x1b[?62;22c")];
pub(crate) const KITTY: Answers = &[
    ("\x1b[5n", "\x1b[0n"),
    ("\x1b[?u", "\x1b[?15u"),
    ("\x1b[?2026$p", "\x1b[?2026;2$y"),
    ("\x1b[16t", "\x1b[6;10;5t"),
    ("a=q", "\x1b_Gi=1;OK\x1b\\"),
    ("\x1b[c", "\x1b[?62;c"),
];
pub(crate) const VT340: Answers = &[
    ("\x1b[5n", "\x1b[0n"),
    ("\x1b[16t", "\x1b[6;10;5t"),
    ("\x1b[?1;1;0S", "\x1b[?1;0;16S"),
    ("\x1b[?1;3;256S", "\x1b[?1;0;256S"),
    ("\x1b[c", "\x1b[?63;1;4c"),
];

pub(crate) struct Rig {
    /// Taken away to play a terminal that has gone.
    pub(crate) pty: Option<Pty>,
    pts: Pts,
    child: Child,
    usual_settings: String,
    emulator: vt100::Parser,
    pub(crate) answers: Answers,
    /// All that the program has sent.
    pub(crate) output: Vec<u8>,
    pub(crate) home: TempDir,
}

impl Rig {
    /// Runs the program in a 24-bit, UTF-8 terminal of 60x16. The line is split at spaces, and may
    /// start with variables, as in a shell.
    pub(crate) fn new(line: &str, answers: Answers) -> Self {
        Self::running(PROGRAM, line, answers)
    }

    pub(crate) fn running(program: &str, line: &str, answers: Answers) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(16, 60)).unwrap();
        let home = TempDir::new().unwrap();
        let variables = line.split(' ').map_while(|word| word.split_once('='));
        let arguments = line.split(' ').skip(variables.clone().count());
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        let command = Command::new(program).args(arguments).current_dir(home.path()).env_clear();
        let usual_settings = line_settings(&pts);
        let mut child = command.env("HOME", home.path()).envs(usual).envs(variables);
        let child = child.spawn_borrowed(&pts).unwrap();
        let emulator = vt100::Parser::new(16.try_into().unwrap(), 60.try_into().unwrap(), 0);
        let (pty, output) = (Some(pty), Vec::new());
        Self { pty, pts, child, usual_settings, emulator, answers, output, home }
    }

    pub(crate) fn send(&mut self, text: &str) {
        self.pty.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// A terminal that gives its size as nothing is 80x24.
    pub(crate) fn resize(&mut self, columns: u16, rows: u16) {
        self.pty.as_ref().unwrap().resize(pty_process::Size::new(rows, columns)).unwrap();
        // A blank screen, since terminals differ in what they keep.
        self.emulator.process(b"\x1b[2J");
        let (columns, rows) = if columns == 0 { (80, 24) } else { (columns, rows) };
        self.emulator.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
    }

    /// Takes in what comes within a moment, and tells whether anything did.
    pub(crate) fn pump(&mut self) -> bool {
        let Some(mut pty) = self.pty.as_ref() else {
            std::thread::sleep(Duration::from_millis(10));
            return false;
        };
        let moment = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
        if poll(&mut [PollFd::new(pty, PollFlags::IN)], Some(&moment)).unwrap_or(0) == 0 {
            return false;
        }
        let mut bytes = [0; 1 << 14];
        let count = pty.read(&mut bytes).unwrap_or(0);
        self.emulator.process(&bytes[..count]);
        for &byte in &bytes[..count] {
            self.output.push(byte);
            let asked = self.answers.iter().find(|pair| self.output.ends_with(pair.0.as_bytes()));
            asked.inspect(|pair| pty.write_all(pair.1.as_bytes()).unwrap());
        }
        count > 0
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < TIMEOUT, "never saw {what}:\n{}", self.text());
            self.pump();
        }
    }

    #[track_caller]
    pub(crate) fn until_sent(&mut self, text: &str) {
        self.until(text, |rig| rig.has_sent(text));
    }

    #[track_caller]
    pub(crate) fn until_shown(&mut self, text: &str) {
        self.until(text, |rig| rig.text().contains(text));
    }

    /// Waits until every cell has been drawn, in colour.
    #[track_caller]
    pub(crate) fn until_drawn(&mut self) {
        self.until("a whole picture", |rig| {
            let (rows, columns) = rig.screen().size();
            let mut places = (0..rows.get()).flat_map(|y| (0..columns.get()).map(move |x| (y, x)));
            rig.screen().alternate_screen()
                && places.all(|(row, column)| {
                    let cell = rig.screen().cell(row, column).unwrap();
                    cell.has_contents() && cell.bgcolor() != vt100::Color::Default
                })
        });
    }

    /// Waits for the program's end, and gives its status, or `None` if a signal killed it.
    #[track_caller]
    pub(crate) fn end(&mut self) -> Option<i32> {
        self.until("the end", |rig| rig.status().is_some());
        while self.pump() {}
        self.status()?.code()
    }

    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub(crate) fn text(&self) -> String {
        self.screen().contents()
    }

    pub(crate) fn has_sent(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    /// Checks that the terminal is as a shell needs it.
    #[track_caller]
    pub(crate) fn assert_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!([screen.fgcolor(), screen.bgcolor()], [vt100::Color::Default; 2]);
        assert_eq!(line_settings(&self.pts), self.usual_settings);
        let output = String::from_utf8_lossy(&self.output);
        let modes = ["?7l ?7h", "?1004h ?1004l", "?1006h ?1006l", "?2026h ?2026l", ">15u <u"];
        for (set, reset) in modes.map(|pair| pair.split_once(' ').unwrap()) {
            assert!(output.rfind(set) <= output.rfind(reset), "{set} is still in force");
        }
    }

    /// What a shell would find waiting for it.
    pub(crate) fn left_for_the_shell(&mut self) -> String {
        self.send("\n");
        let mut line = [0; 1024];
        let count = rustix::io::read(&self.pts, &mut line).unwrap();
        String::from_utf8_lossy(&line[..count - 1]).into()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn line_settings(pts: &Pts) -> String {
    format!("{:?}", rustix::termios::tcgetattr(pts).unwrap())
}

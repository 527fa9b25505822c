//! Measures the terminal program. It reads `/proc`, so it needs Linux.

mod blocks;
mod pixels;
mod slow_link;

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use pty_process::blocking::Pty;

use crate::shell::{Checked, build};

/// Ends every frame, once a terminal has answered it.
const ASK_RECEIPT: &str = "\x1b[5n";
/// What a modern terminal answers: receipts, synchronized output, and its attributes.
const ANSWERS: [(&str, &str); 3] =
    [(ASK_RECEIPT, "\x1b[0n"), ("\x1b[?2026$p", "\x1b[?2026;2$y"), ("\x1b[c", "\x1b[?62;22c")];
/// Keeps the user's settings file out of it.
const NO_SETTINGS: (&str, &str) = ("XDG_CONFIG_HOME", "/nonexistent");
/// The start, with its full first frame, is left out of every figure.
const WARM_UP: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these measurements
    #[arg(value_enum)]
    only: Vec<Measurement>,
    /// How long each scene is watched
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// The program to measure, in place of a fresh release build
    #[arg(long)]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measurement {
    /// CPU and bytes at 200x50, beside cmatrix
    Blocks,
    /// Frames, and the time to quit, through a link of 100 kB a second
    Link,
    /// Frames a second in xterm, which needs an X display
    Sixel,
    /// Frames a second in kitty, likewise
    Kitty,
}

/// What is measured, and for how long.
struct Trial {
    program: PathBuf,
    scenes: Vec<String>,
    span: Duration,
}

pub(crate) fn measure(options: Options) -> Result<()> {
    let program = match options.program {
        Some(program) => std::path::absolute(program)?,
        None => build("idlewild-term", true)?,
    };
    let help = Command::new(&program).arg("--help").said()?;
    let scenes = help.lines().filter_map(|line| line.strip_prefix("Scene ")?.split_once(':'));
    let scenes = scenes.map(|(name, _)| name.into()).collect();
    let trial = Trial { program, scenes, span: Duration::from_secs(options.seconds) };
    let chosen = |one: &&Measurement| options.only.is_empty() || options.only.contains(one);
    Measurement::value_variants().iter().filter(chosen).try_for_each(|one| match one {
        Measurement::Blocks => blocks::measure(&trial),
        Measurement::Link => slow_link::measure(&trial),
        Measurement::Sixel => pixels::measure(&trial, "sixel", pixels::XTERM),
        Measurement::Kitty => pixels::measure(&trial, "kitty", pixels::KITTY),
    })
}

fn arguments<'a>(scene: &'a str, graphics: &'a str) -> [&'a str; 5] {
    [scene, "--seed", "1", "--graphics", graphics]
}

/// Starts a program on a pseudo-terminal of 200x50, with 24-bit colour.
fn start(program: &Path, arguments: &[&str]) -> Result<(Pty, Child)> {
    let (pty, pts) = pty_process::blocking::open()?;
    pty.resize(pty_process::Size::new(50, 200))?;
    let variables = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")];
    let command = pty_process::blocking::Command::new(program).args(arguments).envs(variables);
    let child = command.envs([NO_SETTINGS]).env_remove("NO_COLOR").spawn(pts);
    Ok((pty, child.with_context(|| format!("cannot start {}", program.display()))?))
}

/// Counts a text in a stream that comes in pieces.
struct Counter {
    text: &'static [u8],
    matched: usize,
    count: usize,
}

impl Counter {
    /// The text's first byte must not come again in it.
    fn new(text: &'static str) -> Self {
        Self { text: text.as_bytes(), matched: 0, count: 0 }
    }

    /// Gives the number of times that the text ends in this piece.
    fn feed(&mut self, bytes: &[u8]) -> usize {
        let before = self.count;
        for &byte in bytes {
            let goes_on = byte == self.text[self.matched];
            self.matched = if goes_on { self.matched + 1 } else { (byte == self.text[0]).into() };
            if self.matched == self.text.len() {
                (self.matched, self.count) = (0, self.count + 1);
            }
        }
        self.count - before
    }
}

/// Gives a terminal's answers to each piece of output.
fn answerer(answers: &[(&'static str, &'static str)]) -> impl FnMut(&[u8]) -> String + use<> {
    let mut asked: Vec<_> = answers.iter().map(|pair| (Counter::new(pair.0), pair.1)).collect();
    move |bytes| {
        asked.iter_mut().map(|(counter, answer)| answer.repeat(counter.feed(bytes))).collect()
    }
}

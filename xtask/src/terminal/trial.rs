//! Starting the program that is measured.

use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;

use anyhow::{Context, Result};
use pty_process::blocking::Pty;

/// Keeps the user's settings file out of it.
pub(super) const NO_SETTINGS: (&str, &str) = ("XDG_CONFIG_HOME", "/nonexistent");
/// The start, with its full first frame, is left out of every figure.
pub(super) const WARM_UP: Duration = Duration::from_secs(3);

/// What is measured, and for how long.
pub(super) struct Trial {
    pub(super) program: PathBuf,
    pub(super) scenes: Vec<String>,
    pub(super) span: Duration,
}

pub(super) fn arguments<'a>(scene: &'a str, graphics: &'a str) -> [&'a str; 5] {
    [scene, "--seed", "1", "--graphics", graphics]
}

/// Starts a program on a pseudo-terminal of 200x50, with 24-bit colour.
pub(super) fn start(program: &Path, arguments: &[&str]) -> Result<(Pty, Child)> {
    let (pty, pts) = pty_process::blocking::open()?;
    pty.resize(pty_process::Size::new(50, 200))?;
    let variables = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")];
    let command = pty_process::blocking::Command::new(program).args(arguments).envs(variables);
    let child = command.envs([NO_SETTINGS]).env_remove("NO_COLOR").spawn(pts);
    Ok((pty, child.with_context(|| format!("cannot start {}", program.display()))?))
}

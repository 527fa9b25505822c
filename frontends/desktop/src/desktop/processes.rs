//! Other programs: those that are running, and those that are installed.

use std::fs;
use std::process::{Command, Stdio};

use super::found::Display;

/// A process's name, which Linux cuts to 15 bytes.
pub(crate) fn name(process: u32) -> Option<String> {
    Some(fs::read_to_string(format!("/proc/{process}/comm")).ok()?.trim_end().into())
}

fn words(process: u32, file: &str) -> Vec<String> {
    let bytes = fs::read(format!("/proc/{process}/{file}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).split_terminator('\0').map(String::from).collect()
}

/// The command line of one of this user's programs that has one of these names and this display.
pub(crate) fn running(names: &[&str], display: &Display) -> Option<Vec<String>> {
    let ours = format!("{}={}", display.variable, display.name);
    let entries = fs::read_dir("/proc").ok()?.flatten();
    let mut all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let found = all.find(|&process| {
        name(process).is_some_and(|name| names.contains(&name.as_str()))
            && words(process, "environ").contains(&ours)
    })?;
    Some(words(found, "cmdline"))
}

pub(crate) fn is_installed(program: &str) -> bool {
    let search = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&search).any(|folder| folder.join(program).is_file())
}

/// What a command of plain words prints, if it succeeds.
pub(super) fn printed(line: &str) -> Option<String> {
    let mut words = line.split(' ');
    let output = Command::new(words.next()?).args(words).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

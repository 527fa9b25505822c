//! Other programs: those that are running, those that are installed, and what they print.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::display::Display;

/// How long a program may take to print a setting.
const PATIENCE: Duration = Duration::from_secs(3);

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
    let ours = format!("{}={}", display.variable(), display.name);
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

/// What a command of plain words prints, if it succeeds in time.
pub(crate) fn printed(line: &str) -> Option<String> {
    let mut words = line.split(' ');
    let bytes = output_of(Command::new(words.next()?).args(words), PATIENCE, &|| false)?;
    Some(String::from_utf8_lossy(&bytes).trim().into())
}

/// What a program writes, if it succeeds in time.
pub(crate) fn output_of(
    command: &mut Command,
    limit: Duration,
    gives_up: &dyn Fn() -> bool,
) -> Option<Vec<u8>> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (sender, receiver) = mpsc::channel();
    let mut pipe = child.stdout.take()?.take(formats::text::MIB);
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.read_to_end(&mut bytes).ok().map(|_| bytes))
    });
    let deadline = Instant::now() + limit;
    while Instant::now() < deadline && !gives_up() {
        if let Some(status) = child.try_wait().ok()? {
            let bytes = receiver.recv_timeout(limit).ok()?;
            return bytes.filter(|_| status.success());
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}

#[test]
fn a_helper_that_fails_or_hangs_gives_nothing() {
    let run = |script, limit| {
        output_of(Command::new("sh").args(["-c", script]), Duration::from_millis(limit), &|| false)
    };
    assert_eq!(run("echo hello", 60_000), Some(b"hello\n".to_vec()));
    assert_eq!(run("echo hello; exit 1", 60_000), None);
    assert_eq!(run("exec sleep 600", 20), None);
}

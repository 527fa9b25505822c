//! Asking another program, which may hang.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// What a program writes, if it succeeds in time.
pub(super) fn output_of(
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

//! Capturing through other programs: `grim` on Wayland, and XScreenSaver's own.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use raster::{Image, Rect, colour};
use x11rb::protocol::xproto::{ConnectionExt, PixmapWrapper, Window};

use crate::hosts::dotfile::Dotfile;
use crate::x11::X11;

/// The most that a helper may write: an 8K screen, and room to spare.
const MOST_BYTES: u64 = 128 * formats::text::MIB;

/// What a Wayland output shows.
pub(crate) fn wayland(output: &str) -> Option<Image> {
    let mut grim = Command::new("grim");
    grim.args(["-t", "ppm", "-o", output, "-"]);
    from_ppm(&output_of(&mut grim, Duration::from_secs(1), &|| false)?)
}

/// The picture that XScreenSaver gives its savers: the desktop or a photograph, as its user chose.
pub(crate) fn xscreensaver(
    x11: &X11,
    window: Window,
    gives_up: &dyn Fn() -> bool,
) -> Option<Image> {
    // With neither allowed it would give colour bars, and our own pictures are better than those.
    let choices = Dotfile::read(&Dotfile::path()?).ok()?;
    let has_pictures = choices.is_on("grabDesktopImages") || choices.is_on("chooseRandomImages");
    if !has_pictures || !x11.belongs_to(window, "xscreensaver") {
        return None;
    }
    let connection = &x11.connection;
    let shape = connection.get_geometry(window).ok()?.reply().ok()?;
    let (width, height) = (shape.width, shape.height);
    let (pixmap, made) =
        PixmapWrapper::create_pixmap_and_get_cookie(connection, shape.depth, window, width, height)
            .ok()?;
    made.check().ok()?;
    let mut helper = Command::new("xscreensaver-getimage");
    helper.args([window, pixmap.pixmap()].map(|id| format!("{id:#x}")));
    output_of(&mut helper, Duration::from_secs(10), gives_up)?;
    x11.picture(pixmap.pixmap(), Rect::new(0, 0, width.into(), height.into()))
}

/// What a program writes, if it succeeds in time.
fn output_of(
    command: &mut Command,
    limit: Duration,
    gives_up: &dyn Fn() -> bool,
) -> Option<Vec<u8>> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (sender, receiver) = mpsc::channel();
    let mut pipe = child.stdout.take()?.take(MOST_BYTES);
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

fn from_ppm(bytes: &[u8]) -> Option<Image> {
    let mut parts = bytes.splitn(5, u8::is_ascii_whitespace);
    let mut word = || str::from_utf8(parts.next()?).ok();
    let ("P6", width, height, "255") = (word()?, word()?, word()?, word()?) else { return None };
    let [width, height] = formats::size::check(width.parse().ok()?, height.parse().ok()?).ok()?;
    let pixels = parts.next()?.as_chunks().0;
    (pixels.len() == width as usize * height as usize).then(|| {
        Image::from_fn(width, height, |x, y| colour::rgb(pixels[(y * width + x) as usize]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grims_pictures_are_read_only_when_whole() {
        let whole = b"P6\n2 1\n255\n\x0a\x20\x03\xff\x00\x09";
        assert_eq!(from_ppm(whole).unwrap().words(), [0xff0a_2003, 0xffff_0009]);
        assert!((0..whole.len()).all(|length| from_ppm(&whole[..length]).is_none()));
        assert!(from_ppm(b"P6\n99999 99999\n255\n").is_none());
    }

    #[test]
    fn a_helper_that_fails_or_hangs_gives_nothing() {
        let run = |script, limit| {
            output_of(
                Command::new("sh").args(["-c", script]),
                Duration::from_millis(limit),
                &|| false,
            )
        };
        assert_eq!(run("echo hello", 60_000), Some(b"hello\n".to_vec()));
        assert_eq!(run("echo hello; exit 1", 60_000), None);
        assert_eq!(run("exec sleep 600", 20), None);
    }
}

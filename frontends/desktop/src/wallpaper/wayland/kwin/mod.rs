//! Asking KWin what its windows hide, through a script. It wants frames even under a film.

use std::path::PathBuf;
use std::time::Duration;

use raster::Rect;
use zbus::blocking::{Connection, MessageIterator};
use zbus::message::Type;

use super::state::News;
use crate::desktop::bus::{Bus, KWIN_SCRIPTS};
use crate::program::tell;

const NAME: &str = "idlewild-wallpaper";
/// The script waits for an answer, which comes this late so that dragging a window costs little.
const SETTLING: Duration = Duration::from_millis(100);

/// The script, which is in KWin until this is dropped.
pub(super) struct Script {
    bus: Bus,
    file: PathBuf,
}

/// Tells of what is covered from now on.
pub(super) fn follow(pass_on: impl Fn(News) + Send + 'static) -> Option<Script> {
    let warn =
        |error: &_| tell(format!("cannot ask KWin what is covered, so it never rests: {error}"));
    load(pass_on).inspect_err(warn).ok()
}

fn load(pass_on: impl Fn(News) + Send + 'static) -> Result<Script, Box<dyn std::error::Error>> {
    let bus = Bus::session().ok_or("there is no session bus")?;
    let receiver = bus.0.unique_name().ok_or("the bus gave no name")?;
    let text = format!("const RECEIVER = \"{receiver}\";\n{}", include_str!("covers.js"));
    let file = dirs::runtime_dir().ok_or("XDG_RUNTIME_DIR is not set")?.join(format!("{NAME}.js"));
    host::atomic::write(&file, text.as_bytes())?;
    let (script, messages) = (Script { bus: bus.clone(), file }, MessageIterator::from(&bus.0));
    std::thread::spawn(move || {
        listen(&bus.0, messages, &pass_on);
        // What can no longer be known must not keep the picture still.
        pass_on(News::Covers(Vec::new()));
    });
    // A wallpaper that was killed leaves its script behind.
    script.unload()?;
    script.bus.call::<i32>(KWIN_SCRIPTS, "loadScript", (script.file.to_string_lossy(), NAME))?;
    script.bus.call::<()>(KWIN_SCRIPTS, "start", ())?;
    Ok(script)
}

fn listen(bus: &Connection, messages: MessageIterator, pass_on: &impl Fn(News)) {
    for message in messages.map_while(Result::ok) {
        let header = message.header();
        if header.message_type() == Type::MethodCall {
            if let Some(covers) = message.body().deserialize().ok().and_then(covers) {
                pass_on(News::Covers(covers));
                std::thread::sleep(SETTLING);
            }
            // If the bus has gone, so have the messages.
            let _ = bus.reply(&header, &());
        }
    }
}

fn covers(text: &str) -> Option<Vec<Rect>> {
    let edges: Vec<[i32; 4]> = serde_json::from_str(text).ok()?;
    Some(
        edges
            .into_iter()
            .map(|[left, top, right, bottom]| Rect { left, top, right, bottom })
            .collect(),
    )
}

impl Script {
    fn unload(&self) -> zbus::Result<bool> {
        self.bus.call(KWIN_SCRIPTS, "unloadScript", NAME)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.unload();
        let _ = std::fs::remove_file(&self.file);
    }
}

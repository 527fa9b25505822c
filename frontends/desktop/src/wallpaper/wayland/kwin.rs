//! Asking KWin what its windows hide, through a script. It wants frames even under a film.

use std::path::PathBuf;
use std::time::Duration;

use raster::Rect;
use zbus::blocking::{Connection, MessageIterator, Proxy, connection};
use zbus::message::Type;

use super::state::News;
use crate::program::tell;

const NAME: &str = "idlewild-wallpaper";
const PATIENCE: Duration = Duration::from_secs(5);
/// The script waits for an answer, which comes this late so that dragging a window costs little.
const SETTLING: Duration = Duration::from_millis(100);

/// The script, which is in KWin until this is dropped.
pub(super) struct Script {
    scripting: Proxy<'static>,
    file: PathBuf,
}

/// Tells of what is covered from now on.
pub(super) fn follow(pass_on: impl Fn(News) + Send + 'static) -> Option<Script> {
    let warn =
        |error: &_| tell(format!("cannot ask KWin what is covered, so it never rests: {error}"));
    load(pass_on).inspect_err(warn).ok()
}

fn load(pass_on: impl Fn(News) + Send + 'static) -> Result<Script, Box<dyn std::error::Error>> {
    let bus = connection::Builder::session()?.method_timeout(PATIENCE).build()?;
    let receiver = bus.unique_name().ok_or("the bus gave no name")?;
    let text = format!("const RECEIVER = \"{receiver}\";\n{}", include_str!("kwin.js"));
    let file = dirs::runtime_dir().ok_or("XDG_RUNTIME_DIR is not set")?.join(format!("{NAME}.js"));
    std::fs::write(&file, text)?;
    let scripting = Proxy::new(&bus, "org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting")?;
    let (script, messages) = (Script { scripting, file }, MessageIterator::from(&bus));
    std::thread::spawn(move || {
        listen(&bus, messages, &pass_on);
        // What can no longer be known must not keep the picture still.
        pass_on(News::Covers(Vec::new()));
    });
    // A wallpaper that was killed leaves its script behind.
    script.scripting.call_method("unloadScript", &NAME)?;
    script.scripting.call_method("loadScript", &(script.file.to_string_lossy(), NAME))?;
    script.scripting.call_method("start", &())?;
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

impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.scripting.call_noreply("unloadScript", &NAME);
        let _ = std::fs::remove_file(&self.file);
    }
}

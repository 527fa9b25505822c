//! What a scene may ask of a browser, a kind of thing to a file.

mod content;
mod figures;
mod files;
mod sound;

use serde_json::json;
use stage::outside::Outside;
use stage::{Error, Json};

pub(crate) use content::content_of;
pub(crate) use files::Delivery;
use files::Files;

/// A browser, as scenes see it. Nothing here can wait, so it leaves errands for the script.
#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) files: Files,
    pub(crate) errands: Vec<Json>,
    /// The bytes that errands point to, until the next call.
    pub(crate) downloads: Vec<Vec<u8>>,
    own: OfRun,
    /// What a run had, kept while its successor tries to start.
    last_run: Option<OfRun>,
}

#[derive(Default)]
struct OfRun {
    listener: Option<sound::Listener>,
    edited: figures::Edited,
}

impl Browser {
    /// Returns the name that it goes by, which has no folders.
    pub(crate) fn download(&mut self, path: &str, bytes: Vec<u8>) -> String {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        self.errands.push(json!(["download", name, bytes.as_ptr().addr(), bytes.len()]));
        self.downloads.push(bytes);
        name.into()
    }

    /// Called when a start has come to an end, with no more files to wait for.
    pub(crate) fn settle(&mut self, started: bool) {
        self.files.tidy(started);
    }
}

impl Outside for Browser {
    fn warn(&mut self, warning: Error) {
        self.errands.push(json!(["warn", warning.to_string()]));
    }

    fn begin_run(&mut self) {
        self.errands.push(json!(["hush"]));
        self.files.begin_run();
        self.last_run = Some(std::mem::take(&mut self.own));
    }

    fn settle_run(&mut self, started: bool) {
        if let Some(had) = self.last_run.take().filter(|_| !started) {
            self.own = had;
        }
    }
}

//! What the script may ask. `site/lib/calls.d.ts` has the same list, with the answers.

use serde::Deserialize;
use serde_json::json;
use stage::{Error, Event, Json};

use crate::browser::{Browser, Delivery, content_of};
use crate::choice::{self, Choice, Pairs};
use crate::describe;
use crate::keys::Stroke;
use crate::showing::Showing;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Scenes(()),
    /// For the errands alone.
    Nothing(()),
    Check(Pairs),
    /// With the size of the frame, if the pairs name none.
    Start(Pairs, [u32; 2]),
    Deliver(Delivery),
    Forget(String),
    /// The file that an editor is to open.
    Choose(String),
    /// Where a dropped file opens, by its name, whether it is a picture, and its first bytes.
    Opener(String, bool),
    /// It comes with samples from the microphone, at this rate.
    Hear(u32),
    Run(RunCall),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum RunCall {
    Describe(()),
    Hash(()),
    /// The size, and whether the rules are to learn of it.
    Resize([u32; 2], bool),
    Key(Stroke),
    /// Whether Ctrl and Shift are down.
    Modifiers([bool; 2]),
    Point([f32; 2]),
    Button(bool),
    Release(()),
    Photograph(()),
    Finish(()),
}

/// The answer to a call that is made each frame, where JSON would cost as much as a light scene.
pub(crate) type Numbers = [f64; 5];

#[derive(Default)]
pub(crate) struct Engine {
    browser: Browser,
    showing: Option<Showing>,
}

impl Engine {
    /// The reply has a `value` or an `error`, and the `errands` that have come up.
    pub(crate) fn call(&mut self, text: &[u8], bytes: Vec<u8>) -> Json {
        if self.browser.errands.is_empty() {
            self.browser.downloads.clear();
        }
        let call = serde_json::from_slice(text).map_err(Error::failure);
        let mut reply = match call.and_then(|call| self.answer(call, bytes)) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        reply["errands"] = std::mem::take(&mut self.browser.errands).into();
        reply
    }

    /// Takes the run on, and gives its tick, whether it uses the pointer, whether it asks to quit,
    /// and how many errands wait.
    pub(crate) fn advance(&mut self, how: impl FnOnce(&mut Showing, &mut Browser)) -> Numbers {
        let Some(showing) = &mut self.showing else { return Numbers::default() };
        how(showing, &mut self.browser);
        let (tick, scene) = (showing.run().tick() as f64, showing.run().scene());
        let errands = self.browser.errands.len() as f64;
        [tick, scene.uses_pointer().into(), scene.wants_quit().into(), errands, 0.0]
    }

    /// Gives the frame's width and height, where its pixels are, and where and how many its patches.
    pub(crate) fn draw(&mut self, whole: bool) -> Numbers {
        let Some(mirror) = self.showing.as_mut().map(|it| it.draw(whole)) else {
            return Numbers::default();
        };
        let [width, height] = mirror.size().map(|side| side as usize);
        let (pixels, patches) = (mirror.pixels().as_ptr().addr(), mirror.patches());
        [width, height, pixels, patches.as_ptr().addr(), patches.len()].map(|it| it as f64)
    }

    fn answer(&mut self, call: Call, bytes: Vec<u8>) -> Result<Json, Error> {
        match call {
            Call::Scenes(()) => return Ok(describe::scenes()),
            Call::Nothing(()) => {}
            Call::Check(pairs) => return Ok(choice::read(&pairs).1.to_json()),
            Call::Start(pairs, size) => return self.start(&choice::read(&pairs).0, size),
            Call::Deliver(delivery) => self.browser.files.deliver(delivery, bytes),
            Call::Choose(name) => self.browser.choose(name),
            Call::Forget(name) => self.browser.files.forget(&name),
            Call::Opener(name, is_picture) => {
                return Ok(describe::opener(content_of(&name, is_picture, &bytes)));
            }
            Call::Hear(rate) => self.browser.hear(rate, &bytes),
            Call::Run(call) => return self.answer_for_run(call),
        }
        Ok(Json::Null)
    }

    /// Answers with the files that must be delivered first. With none, it has started. Until then,
    /// and after an error, the last run goes on.
    fn start(&mut self, choice: &Choice, size: [u32; 2]) -> Result<Json, Error> {
        if let Some(showing) = &mut self.showing {
            showing.finish(&mut self.browser)?;
        }
        let earlier = self.browser.errands.len();
        let started = Showing::new(choice, size, &mut self.browser);
        let wanted = self.browser.files.take_wanted();
        if started.is_err() || !wanted.is_empty() {
            self.browser.errands.truncate(earlier);
        }
        if wanted.is_empty() {
            self.browser.settle(started.is_ok());
            self.showing = Some(started?);
        }
        Ok(json!(wanted))
    }

    fn answer_for_run(&mut self, call: RunCall) -> Result<Json, Error> {
        let showing = self.showing.as_mut().ok_or_else(|| Error::failure("no scene is running"))?;
        let browser = &mut self.browser;
        match call {
            RunCall::Describe(()) => return Ok(describe::run(showing.run(), showing.choice())),
            RunCall::Hash(()) => return Ok(format!("{:016x}", showing.run().scene().hash()).into()),
            RunCall::Resize(size, reshapes) => showing.resize(size, reshapes, browser),
            RunCall::Key(stroke) => return Ok(showing.key(&stroke).into()),
            RunCall::Modifiers(held) => showing.modifiers(held),
            RunCall::Point([x, y]) => showing.point(Event::PointerMove(x, y)),
            RunCall::Button(true) => showing.point(Event::PointerDown),
            RunCall::Button(false) => showing.point(Event::PointerUp),
            RunCall::Release(()) => showing.release_keys(),
            RunCall::Photograph(()) => showing.photograph(browser)?,
            RunCall::Finish(()) => showing.finish(browser)?,
        }
        Ok(Json::Null)
    }
}

//! Turns a browser's keys into the stage's, and leaves the browser its own.

use serde::Deserialize;
use stage::{Event, Key, Keys, Scene};

/// With Ctrl, only these reach an editor. The browser keeps the rest, such as R, L, T, F and +.
const SHORTCUTS: [&str; 11] = ["z", "y", "s", "o", "e", "c", "v", "up", "down", "left", "right"];

/// A `KeyboardEvent`, or a touch on a key that is drawn on the page.
#[derive(Deserialize)]
pub(crate) struct Stroke {
    /// Where the key is, such as `KeyW`.
    code: String,
    /// What it types, such as `z` or `ArrowUp`.
    key: String,
    down: bool,
}

/// What is held down. A key comes up under the name that it went down with, whatever Shift did.
#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<(String, Key)>,
    has_ctrl: bool,
    has_shift: bool,
}

impl Keyboard {
    /// The event for a stroke, if the scene takes it.
    pub(crate) fn stroke(&mut self, stroke: &Stroke, scene: &dyn Scene) -> Option<Event> {
        let held = self.held.iter().position(|held| held.0 == stroke.code);
        match (stroke.down, held) {
            (false, held) => Some(Event::KeyUp(self.held.remove(held?).1)),
            (true, Some(held)) => Some(Event::KeyDown(self.held[held].1.clone())),
            (true, None) => {
                let key = name(stroke, scene.has_keys_by_place(), self.has_ctrl)?;
                let is_ours =
                    !self.has_ctrl || scene.is_editor() && SHORTCUTS.contains(&key.name());
                if !is_ours || is_the_browsers(key.name()) || !scene.claims(key.name()) {
                    return None;
                }
                self.held.push((stroke.code.clone(), key.clone()));
                Some(Event::KeyDown(key))
            }
        }
    }

    /// Follows Ctrl and Shift. Only an editor gets Ctrl: in a game, Ctrl+W would close the tab.
    pub(crate) fn modifiers(&mut self, [ctrl, shift]: [bool; 2], scene: &dyn Scene) -> Vec<Event> {
        let mut events = Vec::new();
        // A Mac tells of no key that comes up while Command is down.
        if self.has_ctrl && !ctrl && scene.is_editor() {
            events.extend(self.held.drain(..).map(|held| Event::KeyUp(held.1)));
        }
        for (name, was, is, is_told) in [
            ("ctrl", &mut self.has_ctrl, ctrl, scene.is_editor()),
            ("shift", &mut self.has_shift, shift, scene.claims("shift")),
        ] {
            if std::mem::replace(was, is) != is && is_told {
                events.extend(Key::new(name).map(if is { Event::KeyDown } else { Event::KeyUp }));
            }
        }
        events
    }

    /// Lets go of everything, since an element without the focus is not told when keys come up.
    pub(crate) fn release_all(&mut self, scene: &dyn Scene) -> Vec<Event> {
        let mut events: Vec<_> = self.held.drain(..).map(|held| Event::KeyUp(held.1)).collect();
        events.extend(self.modifiers([false; 2], scene));
        events
    }
}

fn is_the_browsers(name: &str) -> bool {
    let is_function_key = name.strip_prefix('f').is_some_and(|rest| rest.parse::<u8>().is_ok());
    is_function_key || matches!(name, "tab" | "alt" | "ctrl")
}

fn name(Stroke { code, key, .. }: &Stroke, by_place: bool, has_ctrl: bool) -> Option<Key> {
    let mut characters = key.chars();
    let name = match (characters.next(), characters.next()) {
        (Some(typed), None) if typed != ' ' => {
            Key::on_any_layout(Some(typed), on_us_keyboard(code), by_place, has_ctrl)?.into()
        }
        _ => key.replace("Arrow", ""),
    };
    Key::new(&name).ok()
}

fn on_us_keyboard(code: &str) -> Option<char> {
    let marks = [("Comma", ','), ("Period", '.'), ("BracketLeft", '['), ("BracketRight", ']')];
    let mark = marks.into_iter().find(|mark| mark.0 == code).map(|mark| mark.1);
    mark.or_else(|| code.strip_prefix("Key").or(code.strip_prefix("Digit"))?.to_lowercase().pop())
}

/// A scene's list of keys, less those that the browser keeps. Each has its names, what it does,
/// and the one key that does it, if a button on a touch screen can stand for that.
pub(crate) fn listed(keys: Keys) -> Vec<(String, &'static str, Option<String>)> {
    let entries = keys.iter().filter_map(|&(names, does)| {
        let names: Vec<_> =
            names.split(", ").filter(|name| !is_the_browsers(&name.to_lowercase())).collect();
        let button = Key::new(names.first()?).ok().map(|key| key.name().into());
        Some((names.join(", "), does, button))
    });
    entries.collect()
}

#[test]
fn the_list_leaves_out_what_the_browser_keeps() {
    let keys = &[("f5", "again"), ("E, Ctrl", "grab"), ("F", "kick"), ("W S, Up Down", "walk")];
    let expected =
        [("E", "grab", Some("e")), ("F", "kick", Some("f")), ("W S, Up Down", "walk", None)];
    assert_eq!(listed(keys), expected.map(|it| (it.0.into(), it.1, it.2.map(String::from))));
}

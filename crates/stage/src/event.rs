use crate::outside::Pulse;
use crate::{Error, nearest};

/// Something that a person or a device does. Every frontend turns its own events into these.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key goes down. It may repeat while held.
    KeyDown(Key),
    /// A key comes up.
    KeyUp(Key),
    /// The pointer moves to this place, in frame pixels.
    PointerMove(f32, f32),
    /// The main button goes down.
    PointerDown,
    /// The main button comes up.
    PointerUp,
    /// The frame takes this size, in pixels.
    Resize(u32, u32),
    /// What was heard live in a tick.
    Heard(Pulse),
}

/// An event, and the tick from which it takes effect.
pub type Cue = (u64, Event);

/// A key by its lower-case name: one character, such as `w` or `?`, or a word such as `space`.
/// A notch of the mouse's wheel is a press of `wheelup` or `wheeldown`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(String);

#[rustfmt::skip]
const NAMED: [&str; 32] = [
    "space", "enter", "tab", "escape", "backspace", "delete", "insert", "home", "end", "pageup",
    "pagedown", "up", "down", "left", "right", "shift", "ctrl", "alt", "wheelup", "wheeldown",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
];

impl Key {
    /// The key of this name, in any letter case.
    pub fn new(name: &str) -> Result<Self, Error> {
        let lower = name.to_lowercase();
        let mut characters = name.chars();
        match (lower.as_str(), characters.next(), characters.next()) {
            (" ", ..) => Ok(Self("space".into())),
            ("esc", ..) => Ok(Self("escape".into())),
            ("return", ..) => Ok(Self("enter".into())),
            ("control", ..) => Ok(Self("ctrl".into())),
            (_, Some(only), None) if !only.is_control() => {
                Ok(Self(only.to_lowercase().take(1).collect()))
            }
            (word, ..) if NAMED.contains(&word) => Ok(Self(lower)),
            _ => Err(Error::input(format!(
                "there is no key {name:?}; did you mean {:?}?",
                nearest(name, NAMED)
            ))),
        }
    }

    /// The character that a key stands for, from what it types and what it would on a US keyboard.
    /// `by_place` is [`Scene::has_keys_by_place`](crate::Scene::has_keys_by_place).
    pub fn on_any_layout(
        typed: Option<char>,
        us: Option<char>,
        by_place: bool,
        has_ctrl: bool,
    ) -> Option<char> {
        let goes_by_place = match (typed.filter(char::is_ascii), us) {
            // Another alphabet.
            (None, _) => true,
            // The viewer's help, wherever a layout has it.
            (Some('?'), _) if by_place => false,
            (_, Some(us)) if by_place => us.is_ascii_alphanumeric(),
            // Greek has a semicolon where Q would be.
            (Some(typed), us) => {
                has_ctrl && !typed.is_ascii_alphabetic() && us.is_some_and(char::is_alphabetic)
            }
        };
        if goes_by_place { us } else { typed }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.0
    }
}

//! What comes from the terminal: keys, the mouse, and answers to our questions.

mod keyboard;
mod parser;

pub(crate) use keyboard::Keyboard;
pub(crate) use parser::Parser;

/// Bits for the modifier keys, as terminals number them.
const SHIFT: u8 = 1;
const ALT: u8 = 2;
const CTRL: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Stroke),
    /// A key that scenes have no name for.
    OtherKey,
    Mouse(Mouse),
    Focus(bool),
    Reply(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Character(char),
    Named(&'static str),
}

/// A key going down, repeating or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    /// What it means, such as `?`. Letters are lower case.
    symbol: Symbol,
    /// The key itself, such as `/`, which is the same when it comes up after Shift has.
    key: Symbol,
    /// What a US keyboard has in its place, if that differs and the terminal tells.
    on_us_keyboard: Option<char>,
    modifiers: u8,
    down: bool,
}

impl Stroke {
    fn press(symbol: Symbol, modifiers: u8) -> Self {
        Self { symbol, key: symbol, on_us_keyboard: None, modifiers, down: true }
    }

    /// See [`stage::Key::on_any_layout`].
    pub(crate) fn on_any_layout(self, by_place: bool) -> Self {
        let (Symbol::Character(typed), Some(us)) = (self.symbol, self.on_us_keyboard) else {
            return self;
        };
        let has_ctrl = self.modifiers & CTRL != 0;
        let meant = stage::Key::on_any_layout(Some(typed), Some(us), by_place, has_ctrl);
        // Its place is the same when it comes up, whatever Ctrl has done since.
        Self {
            symbol: Symbol::Character(meant.unwrap_or(typed)),
            key: Symbol::Character(us),
            ..self
        }
    }

    /// The character, if this is one going down with Ctrl held.
    pub(crate) fn control_character(self) -> Option<char> {
        let Symbol::Character(character) = self.symbol else { return None };
        (self.down && self.modifiers & CTRL != 0).then_some(character)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mouse {
    /// From 0, in cells or in pixels.
    pub(crate) place: [u32; 2],
    /// Whether the main button went down or came up, if it did either.
    pub(crate) button: Option<bool>,
    pub(crate) modifiers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Attributes { sixel: bool },
    Receipt,
    KittyGraphics,
    KeyboardFlags(u32),
    HasMode(u32),
    CellSize([u32; 2]),
    SixelColours(u32),
    SixelWidth(u32),
}

//! Cuts the terminal's bytes into inputs, however they are split on the way.

use super::Symbol::{Character, Named};
use super::{ALT, CTRL, Input, Mouse, Reply, SHIFT, Stroke, Symbol};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
/// No sequence that matters is longer.
const LONGEST: usize = 512;

#[rustfmt::skip]
const FUNCTION_KEYS: [(u32, &str); 12] = [
    (11, "f1"), (12, "f2"), (13, "f3"), (14, "f4"), (15, "f5"), (17, "f6"),
    (18, "f7"), (19, "f8"), (20, "f9"), (21, "f10"), (23, "f11"), (24, "f12"),
];

/// The number of bytes used and what they meant, or `None` if more must come first.
type Parsed = Option<(usize, Option<Input>)>;

#[derive(Default)]
pub(crate) struct Parser {
    pending: Vec<u8>,
}

impl Parser {
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        self.pending.extend(bytes);
    }

    /// The next whole input.
    pub(crate) fn next(&mut self) -> Option<Input> {
        loop {
            let overlong = (self.pending.len() > LONGEST).then_some((LONGEST, None));
            let (length, input) = parse(&self.pending).or(overlong)?;
            self.pending.drain(..length);
            if input.is_some() {
                return input;
            }
        }
    }

    /// The start of an input that is not yet whole.
    pub(crate) fn pending(&self) -> &[u8] {
        &self.pending
    }

    /// Takes what is pending for a key, since no more has come.
    pub(crate) fn flush(&mut self) -> Option<Input> {
        match std::mem::take(&mut self.pending)[..] {
            [ESC] => press(Named("escape"), 0),
            [ESC, byte] => plain(&[byte], ALT)?.1,
            _ => None,
        }
    }
}

fn press(symbol: Symbol, modifiers: u8) -> Option<Input> {
    Some(Input::Key(Stroke::press(symbol, modifiers)))
}

fn parse(bytes: &[u8]) -> Parsed {
    let after =
        |skipped: usize, parsed: Parsed| parsed.map(|(used, input)| (skipped + used, input));
    match bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        [ESC, 0..0x20, ..] => Some((1, press(Named("escape"), 0))),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => {
            Some((4, press(Named(FUNCTION_KEYS[usize::from(letter - b'A')].1), 0)))
        }
        [ESC, b'[', rest @ ..] => after(2, control_sequence(rest)),
        [ESC, b'O', letter @ (0x20..), ..] => Some((3, key(*letter, &[]))),
        [ESC, b'P' | b'_' | b']', rest @ ..] => after(2, string(rest)),
        [ESC, rest @ ..] => after(1, plain(rest, ALT)),
        _ => plain(bytes, 0),
    }
}

/// A character as it is typed.
fn plain(bytes: &[u8], modifiers: u8) -> Parsed {
    let (symbol, held) = match *bytes.first()? {
        b'\r' | b'\n' => (Named("enter"), 0),
        b'\t' => (Named("tab"), 0),
        0x08 | 0x7f => (Named("backspace"), 0),
        0 => (Character(' '), CTRL),
        byte @ ..0x20 => (Character(char::from(byte + 0x40).to_ascii_lowercase()), CTRL),
        _ => {
            let head = &bytes[..bytes.len().min(4)];
            let chunk = head.utf8_chunks().next()?;
            let Some(typed) = chunk.valid().chars().next() else {
                let is_broken = str::from_utf8(head).is_err_and(|e| e.error_len().is_some());
                return is_broken.then_some((chunk.invalid().len(), Some(Input::OtherKey)));
            };
            let shift = if typed.is_uppercase() { SHIFT } else { 0 };
            let lower = typed.to_lowercase().next().unwrap_or(typed);
            return Some((typed.len_utf8(), press(Character(lower), modifiers | shift)));
        }
    };
    Some((1, press(symbol, modifiers | held)))
}

/// An answer in free text. Any control character cuts it short, so that Ctrl+C is never lost.
fn string(bytes: &[u8]) -> Parsed {
    let end = bytes.iter().position(|&byte| byte < 0x20)?;
    let used = match bytes[end..] {
        [ESC] => return None,
        [ESC, b'\\', ..] => end + 2,
        [BELL, ..] => end + 1,
        _ => end,
    };
    let accepted = bytes.starts_with(b"G") && bytes[..end].ends_with(b";OK");
    Some((used, accepted.then_some(Input::Reply(Reply::KittyGraphics))))
}

/// What follows `ESC [`.
fn control_sequence(bytes: &[u8]) -> Parsed {
    // A terminal that has only the oldest form of mouse report sends three bytes after this.
    if let [b'M', report @ ..] = bytes {
        let [code, x, y] = report.first_chunk()?.map(|byte| u32::from(byte.saturating_sub(32)));
        let released = code & 0b110_0011 == 3;
        return Some((4, mouse(if released { code - 3 } else { code }, [x, y], !released)));
    }
    let end = bytes.iter().position(|byte| !(0x20..0x40).contains(byte))?;
    let last = bytes[end];
    if !(0x40..0x7f).contains(&last) {
        return Some((end, None));
    }
    let (marker, body) = match &bytes[..end] {
        [marker @ b'<'..=b'?', body @ ..] => (Some(*marker), body),
        body => (None, body),
    };
    let fields: Vec<[u32; 3]> = body.split(|&byte| byte == b';').map(field).collect();
    let numbers: Vec<u32> = fields.iter().map(|field| field[0]).collect();
    let reply = |reply| Some(Input::Reply(reply));
    let input = match (marker, last, &numbers[..]) {
        (Some(b'?'), b'c', [_, features @ ..]) => {
            reply(Reply::Attributes { sixel: features.contains(&4) })
        }
        (Some(b'?'), b'u', &[flags]) => reply(Reply::KeyboardFlags(flags)),
        (Some(b'?'), b'y', &[mode, 1..=3]) => reply(Reply::HasMode(mode)),
        (Some(b'?'), b'S', &[1, 0, count]) => reply(Reply::SixelColours(count)),
        (Some(b'?'), b'S', &[2, 0, width @ (1..), _]) => reply(Reply::SixelWidth(width)),
        (Some(b'<'), b'M' | b'm', &[code, x, y]) => mouse(code, [x, y], last == b'M'),
        (None, b'n', _) => reply(Reply::Receipt),
        (None, b't', &[6, height, width]) => reply(Reply::CellSize([width, height])),
        (None, b'I' | b'O', _) => Some(Input::Focus(last == b'I')),
        (Some(_), ..) | (None, b't' | b'y', _) => None,
        (None, ..) => key(last, &fields),
    };
    Some((end + 1, input))
}

/// Up to three numbers with colons between. One that is missing or negative is 0.
fn field(text: &[u8]) -> [u32; 3] {
    let mut parts = text.split(|&byte| byte == b':');
    [(); 3].map(|()| {
        let digits = parts.next().unwrap_or_default().iter().take_while(|b| b.is_ascii_digit());
        digits
            .fold(0_u32, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
    })
}

fn mouse(code: u32, place: [u32; 2], down: bool) -> Option<Input> {
    const MODIFIERS: u32 = 0b1_1100;
    // Kitty's report that the pointer has left the window, which has no place in it.
    if code >= 256 {
        return None;
    }
    let modifiers = ((code & MODIFIERS) >> 2) as u8;
    if let notch @ (64 | 65) = code & !MODIFIERS {
        let name = if notch == 64 { "wheelup" } else { "wheeldown" };
        return Some(Input::Key(Stroke::press(Named(name), modifiers)));
    }
    Some(Input::Mouse(Mouse {
        place: place.map(|from_one| from_one.saturating_sub(1)),
        button: (code & !MODIFIERS == 0).then_some(down),
        modifiers,
    }))
}

/// A key that is sent as a sequence, in xterm's forms or kitty's.
fn key(last: u8, fields: &[[u32; 3]]) -> Option<Input> {
    let [code, shifted, in_us_layout] = fields.first().copied().unwrap_or_default();
    let [modifiers, action, _] = fields.get(1).copied().unwrap_or_default();
    let modifiers = modifiers.saturating_sub(1) as u8 & (SHIFT | ALT | CTRL);
    let down = action != 3;
    let key = match last {
        b'u' => kitty_symbol(code),
        _ => key_name(last, code).map(Named),
    };
    let Some(key) = key else { return down.then_some(Input::OtherKey) };
    let is_letter = matches!(key, Character(character) if character.is_alphabetic());
    let shifted = kitty_symbol(shifted).filter(|_| modifiers & SHIFT != 0 && !is_letter);
    let on_us_keyboard = char::from_u32(in_us_layout).filter(char::is_ascii_graphic);
    Some(Input::Key(Stroke {
        symbol: shifted.unwrap_or(key),
        key,
        on_us_keyboard,
        modifiers,
        down,
    }))
}

fn key_name(last: u8, code: u32) -> Option<&'static str> {
    Some(match (last, code) {
        (b'A', _) => "up",
        (b'B', _) => "down",
        (b'C', _) => "right",
        (b'D', _) => "left",
        (b'H', _) | (b'~', 1 | 7) => "home",
        (b'F', _) | (b'~', 4 | 8) => "end",
        (b'P'..=b'S', _) => FUNCTION_KEYS[usize::from(last - b'P')].1,
        (b'~', 2) => "insert",
        (b'~', 3) => "delete",
        (b'~', 5) => "pageup",
        (b'~', 6) => "pagedown",
        (b'~', _) => FUNCTION_KEYS.iter().find(|key| key.0 == code)?.1,
        _ => return None,
    })
}

fn kitty_symbol(code: u32) -> Option<Symbol> {
    const KEYPAD: &[u8; 17] = b"0123456789./*-+\r=";
    const KEYPAD_MOVES: [&str; 10] =
        ["left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete"];
    match code {
        9 => Some(Named("tab")),
        13 => Some(Named("enter")),
        27 => Some(Named("escape")),
        127 => Some(Named("backspace")),
        57_399..=57_415 => kitty_symbol(KEYPAD[code as usize - 57_399].into()),
        57_417..=57_426 => Some(Named(KEYPAD_MOVES[code as usize - 57_417])),
        57_441 | 57_447 => Some(Named("shift")),
        57_442 | 57_448 => Some(Named("ctrl")),
        57_443 | 57_449 => Some(Named("alt")),
        ..32 | 57_344..=63_743 => None,
        _ => char::from_u32(code).map(Character),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
        let mut parser = Parser::default();
        let mut inputs = Vec::new();
        for piece in pieces {
            parser.feed(piece);
            inputs.extend(std::iter::from_fn(|| parser.next()));
        }
        inputs
    }

    #[test]
    fn each_form_is_read_whole_or_byte_by_byte() {
        let stroke = |symbol, key, modifiers, down| {
            Some(Input::Key(Stroke { symbol, key, on_us_keyboard: None, modifiers, down }))
        };
        let mouse = |place, button| Some(Input::Mouse(Mouse { place, button, modifiers: 0 }));
        let reply = |reply| Some(Input::Reply(reply));
        for (text, input) in [
            ("W", press(Character('w'), SHIFT)),
            ("É", press(Character('é'), SHIFT)),
            ("\x13", press(Character('s'), CTRL)),
            ("\x1bx", press(Character('x'), ALT)),
            ("\x1bOP", press(Named("f1"), 0)),
            ("\x1b[[E", press(Named("f5"), 0)),
            ("\x1b[24~", press(Named("f12"), 0)),
            ("\x1b[1;2A", press(Named("up"), SHIFT)),
            ("\x1b[34~", Some(Input::OtherKey)),
            ("\x1b[119;129:3u", stroke(Character('w'), Character('w'), 0, false)),
            ("\x1b[47:63;2u", stroke(Character('?'), Character('/'), SHIFT, true)),
            ("\x1b[57442;5u", press(Named("ctrl"), CTRL)),
            ("\x1b[57413u", press(Character('+'), 0)),
            ("\x1b[<0;10;5M", mouse([9, 4], Some(true))),
            ("\x1b[<32;-3;5M", mouse([0, 4], None)),
            ("\x1b[<0;10;5m", mouse([9, 4], Some(false))),
            ("\x1b[<64;10;5M", press(Named("wheelup"), 0)),
            ("\x1b[<66;10;5M", mouse([9, 4], None)),
            ("\x1b[M#*%", mouse([9, 4], Some(false))),
            ("\x1b[?63;1;4;22c", reply(Reply::Attributes { sixel: true })),
            ("\x1b[?4;6c", reply(Reply::Attributes { sixel: false })),
            ("\x1b[?2026;2$y", reply(Reply::HasMode(2026))),
            ("\x1b[?2026;0$y", None),
            ("\x1b[6;20;10t", reply(Reply::CellSize([10, 20]))),
            ("\x1b_Gi=1;OK\x1b\\", reply(Reply::KittyGraphics)),
            ("\x1b_Gi=1;ENOTSUPPORTED:no\x1b\\", None),
            ("\x1b]11;rgb:0000/0000/0000\x07", None),
        ] {
            assert_eq!(read([text.as_bytes()]), Vec::from_iter(input), "{text:?}");
            assert_eq!(read(text.as_bytes().chunks(1)), Vec::from_iter(input), "{text:?}");
        }
    }

    #[test]
    fn keys_keep_their_places_on_other_layouts() {
        for (layout, text, by_place, meant) in [
            ("Russian Ctrl+C", "\x1b[1089::99;5u", false, 'c'),
            ("Greek Ctrl+Q", "\x1b[59::113;5u", false, 'q'),
            ("AZERTY, walking", "\x1b[122::119u", true, 'w'),
            ("AZERTY Ctrl+Z", "\x1b[122::119;5u", false, 'z'),
        ] {
            let [Input::Key(stroke)] = read([text.as_bytes()])[..] else { panic!("{layout}") };
            assert_eq!(stroke.on_any_layout(by_place).symbol, Character(meant), "{layout}");
        }
    }

    #[test]
    fn escape_is_a_key_when_an_answer_or_nothing_follows() {
        let escape = press(Named("escape"), 0);
        assert_eq!(read([&b"\x1b\x1b[0n"[..]]), [escape.unwrap(), Input::Reply(Reply::Receipt)]);
        let mut parser = Parser::default();
        parser.feed(b"\x1b");
        assert_eq!((parser.next(), parser.flush()), (None, escape));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn ctrl_c_gets_through_after_any_noise(
            noise in prop::collection::vec(
                prop::sample::select(&b"\x1b\x1b\x1b[[OP_]\\;:<?019~uc \xc3\xe2\x96\xff"[..]), 0..20)
        ) {
            let inputs = read([&noise[..], b"\x03"]);
            prop_assert_eq!(inputs.last().copied(), press(Character('c'), CTRL));
        }
    }
}

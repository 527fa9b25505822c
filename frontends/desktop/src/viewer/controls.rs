//! Turns winit's keys and buttons into the stage's events.

use stage::{Event, Key};
use winit::event::MouseScrollDelta;
use winit::keyboard::{self, NamedKey, PhysicalKey};

const PIXELS_A_NOTCH: f32 = 50.0;

/// What is held down. A key comes up under the name that it went down with, whatever Shift did.
#[derive(Default)]
pub(super) struct Controls {
    keys: Vec<(PhysicalKey, Key)>,
    button: bool,
    /// The part of a notch that a touchpad has scrolled.
    notches: f32,
}

impl Controls {
    /// `by_place` names letters and digits as a US keyboard has them.
    pub(super) fn key_down(
        &mut self,
        place: PhysicalKey,
        meaning: &keyboard::Key,
        by_place: bool,
    ) -> Option<Event> {
        if let Some((_, key)) = self.keys.iter().find(|held| held.0 == place) {
            return repeats(key.name()).then(|| Event::KeyDown(key.clone()));
        }
        let has_ctrl = self.keys.iter().any(|held| held.1.name() == "ctrl");
        let key = name(place, meaning, by_place, has_ctrl)?;
        self.keys.push((place, key.clone()));
        Some(Event::KeyDown(key))
    }

    pub(super) fn key_up(&mut self, place: PhysicalKey) -> Option<Event> {
        let (_, key) = self.keys.remove(self.keys.iter().position(|held| held.0 == place)?);
        // The other Shift may still be down.
        self.keys.iter().all(|held| held.1 != key).then_some(Event::KeyUp(key))
    }

    pub(super) fn button(&mut self, is_down: bool) -> Option<Event> {
        let event = if is_down { Event::PointerDown } else { Event::PointerUp };
        (std::mem::replace(&mut self.button, is_down) != is_down).then_some(event)
    }

    /// The wheel is a key, pressed once for each notch.
    pub(super) fn wheel(&mut self, delta: MouseScrollDelta) -> Vec<Event> {
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
        };
        let whole = self.notches.trunc();
        self.notches -= whole;
        let key = Key::new(if whole > 0.0 { "wheelup" } else { "wheeldown" });
        key.map_or(Vec::new(), |key| vec![Event::KeyDown(key); whole.abs() as usize])
    }

    pub(super) fn is_button_down(&self) -> bool {
        self.button
    }

    /// Lets go of everything, since a window without the focus is not told when keys come up.
    pub(super) fn release_all(&mut self) -> Vec<Event> {
        let places: Vec<_> = self.keys.iter().map(|held| held.0).collect();
        let button = self.button(false);
        places.into_iter().filter_map(|place| self.key_up(place)).chain(button).collect()
    }
}

/// Whether holding a key goes on pressing it. Those that switch something would flicker.
fn repeats(name: &str) -> bool {
    let is_function_key = name.len() > 1 && name.starts_with('f');
    !is_function_key && !matches!(name, "p" | "?" | "tab" | "escape" | "space" | "enter")
}

fn name(
    place: PhysicalKey,
    meaning: &keyboard::Key,
    by_place: bool,
    has_ctrl: bool,
) -> Option<Key> {
    // winit's names for keys are the web's, such as `ArrowUp`, `PageDown` and `KeyW`.
    let name = match meaning {
        keyboard::Key::Named(NamedKey::Super) if cfg!(target_os = "macos") => "ctrl".into(),
        keyboard::Key::Named(named) => format!("{named:?}").replace("Arrow", ""),
        other => {
            let typed = other.to_text().and_then(|text| text.chars().next());
            Key::on_any_layout(typed, on_us_keyboard(place), by_place, has_ctrl)?.into()
        }
    };
    Key::new(&name).ok()
}

fn on_us_keyboard(place: PhysicalKey) -> Option<char> {
    let PhysicalKey::Code(code) = place else { return None };
    let name = format!("{code:?}");
    let marks = [("Comma", ','), ("Period", '.'), ("BracketLeft", '['), ("BracketRight", ']')];
    let mark = marks.into_iter().find(|mark| mark.0 == name).map(|mark| mark.1);
    mark.or_else(|| name.strip_prefix("Key").or(name.strip_prefix("Digit"))?.to_lowercase().pop())
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    fn key(name: &str) -> Key {
        Key::new(name).unwrap()
    }

    fn typed(text: &str) -> keyboard::Key {
        keyboard::Key::Character(text.into())
    }

    #[test]
    fn keys_get_the_stages_names() {
        let named = |named| name(KeyCode::F35.into(), &keyboard::Key::Named(named), false, false);
        assert_eq!(named(NamedKey::ArrowUp), Some(key("up")));
        assert_eq!(named(NamedKey::Control), Some(key("ctrl")));
        assert_eq!(named(NamedKey::PageDown), Some(key("pagedown")));
        assert_eq!(named(NamedKey::Space), Some(key("space")));
        assert_eq!(named(NamedKey::F11), Some(key("f11")));
        assert_eq!(named(NamedKey::AudioVolumeUp), None);
    }

    #[test]
    fn letters_go_by_name_but_by_place_for_walking_and_in_other_alphabets() {
        use KeyCode::{BracketLeft, Digit1, KeyM, KeyQ, KeyW, Slash};
        // Each with its name as it is, in a scene with keys by place, and with Ctrl.
        for (layout, place, text, names) in [
            ("AZERTY", KeyW, "z", ["z", "w", "z"]),
            ("AZERTY", KeyQ, "A", ["a", "q", "a"]),
            ("AZERTY", Digit1, "&", ["&", "1", "&"]),
            ("AZERTY", KeyM, "?", ["?", "?", "m"]),
            ("Dvorak", KeyW, ",", [",", "w", "w"]),
            ("Greek", KeyQ, ";", [";", "q", "q"]),
            ("Russian", KeyW, "ц", ["w"; 3]),
            ("Russian", BracketLeft, "х", ["["; 3]),
            ("US", Slash, "?", ["?"; 3]),
        ] {
            let named = [(false, false), (true, false), (false, true)]
                .map(|(by_place, ctrl)| name(place.into(), &typed(text), by_place, ctrl));
            assert_eq!(named, names.map(|name| Some(key(name))), "{layout}: {text}");
        }
    }

    #[test]
    fn a_held_key_repeats_unless_it_switches_something() {
        let mut controls = Controls::default();
        for _ in 0..2 {
            let step = controls.key_down(KeyCode::Period.into(), &typed("."), false);
            assert_eq!(step, Some(Event::KeyDown(key("."))));
        }
        assert!(controls.key_down(KeyCode::Slash.into(), &typed("?"), false).is_some());
        assert_eq!(controls.key_down(KeyCode::Slash.into(), &typed("/"), false), None);
        assert_eq!(controls.key_up(KeyCode::Slash.into()), Some(Event::KeyUp(key("?"))));
    }

    #[test]
    fn losing_the_focus_lets_go_of_everything_once() {
        let mut controls = Controls::default();
        let shift = keyboard::Key::Named(NamedKey::Shift);
        controls.key_down(KeyCode::KeyW.into(), &typed("w"), false);
        controls.key_down(KeyCode::ShiftLeft.into(), &shift, false);
        controls.key_down(KeyCode::ShiftRight.into(), &shift, false);
        controls.button(true);
        let released = [Event::KeyUp(key("w")), Event::KeyUp(key("shift")), Event::PointerUp];
        assert_eq!(controls.release_all(), released);
        assert_eq!(controls.release_all(), []);
        assert_eq!(controls.key_up(KeyCode::KeyW.into()), None);
    }
}

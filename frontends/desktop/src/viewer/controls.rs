//! Turns winit's keys and buttons into the stage's events.

use stage::{Event, Key};
use winit::keyboard::{self, NamedKey, PhysicalKey};

/// What is held down. A key comes up under the name that it went down with, whatever Shift did.
#[derive(Default)]
pub(super) struct Controls {
    keys: Vec<(PhysicalKey, Key)>,
    button: bool,
}

impl Controls {
    pub(super) fn key_down(
        &mut self,
        place: PhysicalKey,
        meaning: &keyboard::Key,
    ) -> Option<Event> {
        if let Some((_, key)) = self.keys.iter().find(|held| held.0 == place) {
            return repeats(key.name()).then(|| Event::KeyDown(key.clone()));
        }
        let key = name(place, meaning)?;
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

fn name(place: PhysicalKey, meaning: &keyboard::Key) -> Option<Key> {
    // winit's names for keys are the web's, such as `ArrowUp`, `PageDown` and `KeyW`.
    let name = match (meaning, place) {
        (keyboard::Key::Named(NamedKey::Super), _) if cfg!(target_os = "macos") => "ctrl".into(),
        (keyboard::Key::Named(named), _) => format!("{named:?}").replace("Arrow", ""),
        (keyboard::Key::Character(text), _) if text.is_ascii() => text.to_string(),
        // In another alphabet, a letter key means what it does on a US keyboard.
        (_, PhysicalKey::Code(code)) => format!("{code:?}").strip_prefix("Key")?.into(),
        _ => return None,
    };
    Key::new(&name).ok()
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
        let named = |named| name(KeyCode::F35.into(), &keyboard::Key::Named(named));
        assert_eq!(named(NamedKey::ArrowUp), Some(key("up")));
        assert_eq!(named(NamedKey::Control), Some(key("ctrl")));
        assert_eq!(named(NamedKey::PageDown), Some(key("pagedown")));
        assert_eq!(named(NamedKey::Space), Some(key("space")));
        assert_eq!(named(NamedKey::F11), Some(key("f11")));
        assert_eq!(named(NamedKey::AudioVolumeUp), None);
        assert_eq!(name(KeyCode::KeyQ.into(), &typed("A")), Some(key("a")));
        assert_eq!(name(KeyCode::KeyW.into(), &typed("ц")), Some(key("w")));
    }

    #[test]
    fn a_held_key_repeats_unless_it_switches_something() {
        let mut controls = Controls::default();
        for _ in 0..2 {
            let step = controls.key_down(KeyCode::Period.into(), &typed("."));
            assert_eq!(step, Some(Event::KeyDown(key("."))));
        }
        assert!(controls.key_down(KeyCode::Slash.into(), &typed("?")).is_some());
        assert_eq!(controls.key_down(KeyCode::Slash.into(), &typed("/")), None);
        assert_eq!(controls.key_up(KeyCode::Slash.into()), Some(Event::KeyUp(key("?"))));
    }

    #[test]
    fn losing_the_focus_lets_go_of_everything_once() {
        let mut controls = Controls::default();
        let shift = keyboard::Key::Named(NamedKey::Shift);
        controls.key_down(KeyCode::KeyW.into(), &typed("w"));
        controls.key_down(KeyCode::ShiftLeft.into(), &shift);
        controls.key_down(KeyCode::ShiftRight.into(), &shift);
        controls.button(true);
        let released = [Event::KeyUp(key("w")), Event::KeyUp(key("shift")), Event::PointerUp];
        assert_eq!(controls.release_all(), released);
        assert_eq!(controls.release_all(), []);
        assert_eq!(controls.key_up(KeyCode::KeyW.into()), None);
    }
}

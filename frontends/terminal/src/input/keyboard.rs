//! Turns strokes into keys that go down and come up.
//!
//! Most terminals report no releases. A held key is sent once, and after a pause again and again,
//! until it comes up or another key goes down. So a key counts as held until its repeats stop.

use std::time::{Duration, Instant};

use stage::{Event, Key};

use super::Symbol::{Character, Named};
use super::{ALT, CTRL, SHIFT, Stroke, Symbol};

/// How long one press lasts: short, so that a tap turns only a little.
const TAP: Duration = Duration::from_millis(150);
/// The longest usual pause before a key repeats.
const FIRST_REPEAT: Duration = Duration::from_millis(680);
const MODIFIERS: [(u8, &str); 3] = [(SHIFT, "shift"), (ALT, "alt"), (CTRL, "ctrl")];

struct Held {
    stroke: Stroke,
    /// When it is taken to have come up, if the terminal will not say.
    until: Option<Instant>,
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Held>,
    modifiers: u8,
    /// What has happened, for the viewer to take.
    pub(crate) events: Vec<Event>,
}

/// Keys for going forward and back, which people hold down while they press others.
fn is_for_travel(key: Symbol) -> bool {
    matches!(key, Character('w' | 's') | Named("up" | "down"))
}

impl Keyboard {
    pub(crate) fn take(&mut self, stroke: Stroke, reports_releases: bool, now: Instant) {
        if let Some((bit, _)) = MODIFIERS.iter().find(|(_, name)| stroke.key == Named(name)) {
            let others = stroke.modifiers & !bit;
            return self.set_modifiers(if stroke.down { others | bit } else { others });
        }
        if !stroke.down {
            return self.release(|held| held.stroke.key == stroke.key);
        }
        let until = (!reports_releases).then(|| self.guess_release(stroke, now));
        self.set_modifiers(stroke.modifiers);
        // Shift may have come up, and made `/` of what went down as `?`.
        self.release(|held| held.stroke.key == stroke.key && held.stroke.symbol != stroke.symbol);
        self.held.retain(|held| held.stroke.key != stroke.key);
        self.held.push(Held { stroke, until });
        self.events.extend(key(stroke.symbol).map(Event::KeyDown));
    }

    /// When a key that has just been sent will have come up, and what it means for the others.
    fn guess_release(&mut self, stroke: Stroke, now: Instant) -> Instant {
        let repeats = self.held.iter().any(|held| held.stroke.key == stroke.key);
        let travels = is_for_travel(stroke.key) && stroke.modifiers & CTRL == 0;
        // The new key has silenced the others. Only travel goes on, so that one can steer.
        self.release(|held| {
            let goes_on = is_for_travel(held.stroke.key) && held.stroke.modifiers & CTRL == 0;
            held.stroke.key != stroke.key && (travels || !goes_on)
        });
        for held in &mut self.held {
            held.until = Some(now + if repeats { 2 * TAP } else { FIRST_REPEAT });
        }
        // Travel outlasts the pause before the first repeat, so that a walk does not stumble.
        now + if travels && !repeats { FIRST_REPEAT } else { TAP }
    }

    pub(crate) fn set_modifiers(&mut self, modifiers: u8) {
        let changed = std::mem::replace(&mut self.modifiers, modifiers) ^ modifiers;
        for (bit, name) in MODIFIERS.into_iter().filter(|(bit, _)| changed & bit != 0) {
            let event = if modifiers & bit != 0 { Event::KeyDown } else { Event::KeyUp };
            self.events.extend(key(Named(name)).map(event));
        }
    }

    /// When [`Keyboard::release_overdue`] next has something to do.
    pub(crate) fn next_release(&self) -> Option<Instant> {
        self.held.iter().filter_map(|held| held.until).min()
    }

    pub(crate) fn release_overdue(&mut self, now: Instant) {
        if self.next_release().is_some_and(|at| at <= now) {
            self.release(|held| held.until.is_some_and(|at| at <= now));
            if self.held.is_empty() {
                self.set_modifiers(0);
            }
        }
    }

    /// Lets go of everything, when releases would go elsewhere.
    pub(crate) fn release_all(&mut self) {
        self.release(|_| true);
        self.set_modifiers(0);
    }

    fn release(&mut self, chosen: impl Fn(&Held) -> bool) {
        let released = self.held.extract_if(.., |held| chosen(held));
        self.events.extend(released.filter_map(|held| key(held.stroke.symbol)).map(Event::KeyUp));
    }
}

fn key(symbol: Symbol) -> Option<Key> {
    match symbol {
        Character(character) => Key::new(character.encode_utf8(&mut [0; 4])).ok(),
        Named(name) => Key::new(name).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Input, Parser};

    /// Types each text at its millisecond, and tells when keys go down (+) and come up (-).
    fn play(typed: impl IntoIterator<Item = (u64, &'static str)>, releases: bool) -> String {
        let typed: Vec<_> = typed.into_iter().collect();
        let (start, mut keyboard) = (Instant::now(), Keyboard::default());
        let (mut parser, mut down, mut log) = (Parser::default(), Vec::new(), Vec::new());
        for ms in 0..4000 {
            let now = start + Duration::from_millis(ms);
            typed.iter().filter(|at| at.0 == ms).for_each(|at| parser.feed(at.1.as_bytes()));
            while let Some(Input::Key(stroke)) = parser.next() {
                keyboard.take(stroke, releases, now);
            }
            keyboard.release_overdue(now);
            for event in keyboard.events.drain(..) {
                match event {
                    Event::KeyDown(key) if !down.contains(&key) => {
                        log.push(format!("+{}@{ms}", key.name()));
                        down.push(key);
                    }
                    Event::KeyUp(key) => {
                        log.push(format!("-{}@{ms}", key.name()));
                        down.retain(|other| *other != key);
                    }
                    _ => {}
                }
            }
        }
        log.join(" ")
    }

    /// A key held from one time to another, with a pause of 500 ms and then 25 repeats a second.
    fn hold(text: &'static str, from: u64, to: u64) -> impl Iterator<Item = (u64, &'static str)> {
        [from].into_iter().chain((from + 500..=to).step_by(40)).map(move |ms| (ms, text))
    }

    #[test]
    fn a_held_key_walks_without_a_break_and_stops_soon_after() {
        assert_eq!(play(hold("w", 0, 1500), false), "+w@0 -w@1650");
        assert_eq!(play(hold("W", 0, 1500), false), "+shift@0 +w@0 -w@1650 -shift@1650");
    }

    #[test]
    fn walking_goes_on_through_a_turn_but_turning_does_not_go_on_through_a_walk() {
        let steered = play(hold("w", 0, 900).chain(hold("d", 920, 1820)), false);
        assert_eq!(steered, "+w@0 +d@920 -d@1070 +d@1420 -d@1970 -w@2120");
        assert_eq!(
            play([(0, "a"), (50, "w"), (100, "s")], false),
            "+a@0 -a@50 +w@50 -w@100 +s@100 -s@780"
        );
    }

    #[test]
    fn ctrl_is_up_again_before_the_next_plain_key() {
        let log = play([(0, "\x13"), (10, "c")], false);
        assert_eq!(log, "+ctrl@0 +s@0 -s@10 -ctrl@10 +c@10 -c@160");
    }

    #[test]
    fn reported_releases_are_waited_for() {
        let typed = [
            (0, "\x1b[57441;2u"),
            (10, "\x1b[47:63;2u"),
            (2000, "\x1b[57441;1:3u"),
            (3000, "\x1b[47;1:3u"),
        ];
        assert_eq!(play(typed, true), "+shift@0 +?@10 -shift@2000 -?@3000");
    }
}

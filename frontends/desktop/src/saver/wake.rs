//! Telling a person who has come back from a desk that was knocked.

use std::time::{Duration, Instant};

use winit::keyboard::PhysicalKey;

/// How far the pointer may stray from where it was, in pixels.
const SLACK: f64 = 12.0;
/// For this long after the first frame, windows may still be moving under the pointer.
const SETTLING: Duration = Duration::from_millis(250);

/// What the saver's windows hear of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stir {
    /// The pointer is at this place on the desktop.
    Pointer([f64; 2]),
    /// A key was found to be down when a window got the focus.
    Held(PhysicalKey),
    KeyDown(PhysicalKey),
    KeyUp(PhysicalKey),
    /// A button, the wheel or a finger.
    Press,
}

/// Decides what ends the saver.
#[derive(Default)]
pub(super) struct Wake {
    /// Where the pointer lay. Measuring from here, and not step by step, catches a slow move too.
    anchor: Option<[f64; 2]>,
    shown_at: Option<Instant>,
    /// Such as the Enter that started the saver, whose repeats are not news.
    held: Vec<PhysicalKey>,
}

impl Wake {
    /// Notes that a frame was shown.
    pub(super) fn shown(&mut self, now: Instant) {
        self.shown_at.get_or_insert(now);
    }

    /// Whether this means that someone is there.
    pub(super) fn wakes(&mut self, stir: Stir, now: Instant) -> bool {
        let is_settled = self.shown_at.is_some_and(|shown| now >= shown + SETTLING);
        match (stir, self.anchor) {
            (Stir::Pointer([x, y]), Some([from_x, from_y])) if is_settled => {
                return (x - from_x) * (x - from_x) + (y - from_y) * (y - from_y) > SLACK * SLACK;
            }
            (Stir::Pointer(at), _) => self.anchor = Some(at),
            (Stir::Held(key), _) => self.held.push(key),
            (Stir::KeyUp(key), _) => self.held.retain(|&held| held != key),
            (Stir::KeyDown(key), _) => return !self.held.contains(&key),
            (Stir::Press, _) => return true,
        }
        false
    }
}

/// What a window's event says of the user, for a window whose corner is at `origin`.
pub(super) fn stir(event: &winit::event::WindowEvent, origin: [i32; 2]) -> Option<Stir> {
    use winit::event::WindowEvent::*;
    match event {
        CursorMoved { position, .. } => Some(Stir::Pointer([
            position.x + f64::from(origin[0]),
            position.y + f64::from(origin[1]),
        ])),
        KeyboardInput { event, is_synthetic, .. } => match (event.state.is_pressed(), is_synthetic)
        {
            (true, true) => Some(Stir::Held(event.physical_key)),
            (true, false) => (!event.repeat).then_some(Stir::KeyDown(event.physical_key)),
            (false, _) => Some(Stir::KeyUp(event.physical_key)),
        },
        MouseInput { state, .. } => state.is_pressed().then_some(Stir::Press),
        MouseWheel { .. } | Touch(_) => Some(Stir::Press),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState, MouseButton, WindowEvent};
    use winit::keyboard::KeyCode;

    use super::*;

    /// A saver that started with the pointer at (500, 500), and a time when it has settled.
    fn started() -> (Wake, Instant) {
        let (mut wake, now) = (Wake::default(), Instant::now());
        wake.shown(now);
        assert!(!wake.wakes(Stir::Pointer([500.0, 500.0]), now));
        (wake, now + SETTLING)
    }

    #[test]
    fn pointer_moves_at_start_up_keep_it_running() {
        let (mut wake, now) = (Wake::default(), Instant::now());
        assert!(!wake.wakes(Stir::Pointer([0.0, 0.0]), now));
        wake.shown(now);
        assert!(!wake.wakes(Stir::Pointer([960.0, 540.0]), now));

        let mut told_late = Wake::default();
        told_late.shown(now);
        assert!(!told_late.wakes(Stir::Pointer([960.0, 540.0]), now + 10 * SETTLING));
    }

    #[test]
    fn a_minute_of_jitter_keeps_it_running() {
        let (mut wake, now) = started();
        for step in 0..60_000_u32 {
            let at = [step % 5, step / 5 % 5].map(|offset| 498.0 + f64::from(offset));
            assert!(!wake.wakes(Stir::Pointer(at), now + Duration::from_millis(step.into())));
        }
    }

    #[test]
    fn thirty_pixels_end_it_at_once_or_slowly() {
        let (mut wake, now) = started();
        assert!(wake.wakes(Stir::Pointer([500.0, 470.0]), now));
        let (mut wake, now) = started();
        assert!((1..=30).any(|step| {
            let later = now + Duration::from_secs(60) * step;
            wake.wakes(Stir::Pointer([500.0 + f64::from(step), 500.0]), later)
        }));
    }

    #[test]
    fn any_key_or_button_ends_it_even_before_the_first_frame() {
        let (mut wake, now) = (Wake::default(), Instant::now());
        assert!(wake.wakes(Stir::KeyDown(KeyCode::ShiftLeft.into()), now));
        let (device_id, state) = (DeviceId::dummy(), ElementState::Pressed);
        let click = WindowEvent::MouseInput { device_id, state, button: MouseButton::Back };
        assert!(wake.wakes(stir(&click, [0, 0]).unwrap(), now));
    }

    #[test]
    fn the_key_that_started_it_ends_it_only_when_pressed_again() {
        let ((mut wake, now), enter) = (started(), KeyCode::Enter.into());
        for stir in [Stir::Held(enter), Stir::KeyDown(enter), Stir::KeyUp(enter)] {
            assert!(!wake.wakes(stir, now));
        }
        assert!(wake.wakes(Stir::KeyDown(enter), now));
    }

    #[test]
    fn focus_and_jitter_moving_among_our_windows_keep_it_running() {
        for has_focus in [false, true] {
            assert!(stir(&WindowEvent::Focused(has_focus), [0, 0]).is_none());
        }
        let (mut wake, now) = started();
        let position = (1.0, 500.0).into();
        let over_the_seam = WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position };
        assert!(!wake.wakes(stir(&over_the_seam, [501, 0]).unwrap(), now));
    }
}

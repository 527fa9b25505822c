//! Telling a person who has come back from a desk that was knocked.

use std::time::{Duration, Instant};

use winit::keyboard::PhysicalKey;

/// How far the pointer may stray from where it was, in pixels.
const SLACK: f64 = 12.0;
/// For this long after the first frame, windows may still be moving under the pointer.
const SETTLING: Duration = Duration::from_millis(250);

/// What the saver's windows hear of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Activity {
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
pub(super) struct WakeDetector {
    /// Where the pointer lay. Measuring from here, and not step by step, catches a slow move too.
    anchor: Option<[f64; 2]>,
    shown_at: Option<Instant>,
    /// Such as the Enter that started the saver, whose repeats are not news.
    held: Vec<PhysicalKey>,
}

impl WakeDetector {
    /// Notes that a frame was shown.
    pub(super) fn shown(&mut self, now: Instant) {
        self.shown_at.get_or_insert(now);
    }

    /// Whether this means that someone is there.
    pub(super) fn wakes(&mut self, activity: Activity, now: Instant) -> bool {
        let is_settled = self.shown_at.is_some_and(|shown| now >= shown + SETTLING);
        match (activity, self.anchor) {
            (Activity::Pointer([x, y]), Some([from_x, from_y])) if is_settled => {
                return (x - from_x) * (x - from_x) + (y - from_y) * (y - from_y) > SLACK * SLACK;
            }
            (Activity::Pointer(at), _) => self.anchor = Some(at),
            (Activity::Held(key), _) => self.held.push(key),
            (Activity::KeyUp(key), _) => self.held.retain(|&held| held != key),
            (Activity::KeyDown(key), _) => return !self.held.contains(&key),
            (Activity::Press, _) => return true,
        }
        false
    }
}

/// What a window's event says of the user, for a window whose corner is at `origin`.
pub(super) fn activity_of(event: &winit::event::WindowEvent, origin: [i32; 2]) -> Option<Activity> {
    use winit::event::WindowEvent::*;
    match event {
        CursorMoved { position, .. } => Some(Activity::Pointer([
            position.x + f64::from(origin[0]),
            position.y + f64::from(origin[1]),
        ])),
        KeyboardInput { event, is_synthetic, .. } => match (event.state.is_pressed(), is_synthetic)
        {
            (true, true) => Some(Activity::Held(event.physical_key)),
            (true, false) => (!event.repeat).then_some(Activity::KeyDown(event.physical_key)),
            (false, _) => Some(Activity::KeyUp(event.physical_key)),
        },
        MouseInput { state, .. } => state.is_pressed().then_some(Activity::Press),
        MouseWheel { .. } | Touch(_) => Some(Activity::Press),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState, MouseButton, WindowEvent};
    use winit::keyboard::KeyCode;

    use super::*;

    /// A saver that started with the pointer at (500, 500), and a time when it has settled.
    fn started() -> (WakeDetector, Instant) {
        let (mut wake, now) = (WakeDetector::default(), Instant::now());
        wake.shown(now);
        assert!(!wake.wakes(Activity::Pointer([500.0, 500.0]), now));
        (wake, now + SETTLING)
    }

    #[test]
    fn pointer_moves_at_start_up_keep_it_running() {
        let (mut wake, now) = (WakeDetector::default(), Instant::now());
        assert!(!wake.wakes(Activity::Pointer([0.0, 0.0]), now));
        wake.shown(now);
        assert!(!wake.wakes(Activity::Pointer([960.0, 540.0]), now));

        let mut told_late = WakeDetector::default();
        told_late.shown(now);
        assert!(!told_late.wakes(Activity::Pointer([960.0, 540.0]), now + 10 * SETTLING));
    }

    #[test]
    fn a_minute_of_jitter_keeps_it_running() {
        let (mut wake, now) = started();
        for step in 0..60_000_u32 {
            let at = [step % 5, step / 5 % 5].map(|offset| 498.0 + f64::from(offset));
            assert!(!wake.wakes(Activity::Pointer(at), now + Duration::from_millis(step.into())));
        }
    }

    #[test]
    fn thirty_pixels_end_it_at_once_or_slowly() {
        let (mut wake, now) = started();
        assert!(wake.wakes(Activity::Pointer([500.0, 470.0]), now));
        let (mut wake, now) = started();
        assert!((1..=30).any(|step| {
            let later = now + Duration::from_secs(60) * step;
            wake.wakes(Activity::Pointer([500.0 + f64::from(step), 500.0]), later)
        }));
    }

    #[test]
    fn any_key_or_button_ends_it_even_before_the_first_frame() {
        let (mut wake, now) = (WakeDetector::default(), Instant::now());
        assert!(wake.wakes(Activity::KeyDown(KeyCode::ShiftLeft.into()), now));
        let (device_id, state) = (DeviceId::dummy(), ElementState::Pressed);
        let click = WindowEvent::MouseInput { device_id, state, button: MouseButton::Back };
        assert!(wake.wakes(activity_of(&click, [0, 0]).unwrap(), now));
    }

    #[test]
    fn the_key_that_started_it_ends_it_only_when_pressed_again() {
        let ((mut wake, now), enter) = (started(), KeyCode::Enter.into());
        for activity in [Activity::Held(enter), Activity::KeyDown(enter), Activity::KeyUp(enter)] {
            assert!(!wake.wakes(activity, now));
        }
        assert!(wake.wakes(Activity::KeyDown(enter), now));
    }

    #[test]
    fn focus_and_jitter_moving_among_our_windows_keep_it_running() {
        for has_focus in [false, true] {
            assert!(activity_of(&WindowEvent::Focused(has_focus), [0, 0]).is_none());
        }
        let (mut wake, now) = started();
        let position = (1.0, 500.0).into();
        let over_the_seam = WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position };
        assert!(!wake.wakes(activity_of(&over_the_seam, [501, 0]).unwrap(), now));
    }
}

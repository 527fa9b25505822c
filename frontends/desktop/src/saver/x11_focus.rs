//! Getting the keyboard on X11, with no grab: one would keep a locker from starting.

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus, Window};

use crate::x11::X11;

/// The focus, where no window manager gives it to us. Without it, the waking key would be typed
/// into the window beneath.
#[derive(Default)]
pub(super) struct Focus {
    /// Who had it before we took it.
    lender: Option<(Window, InputFocus)>,
    /// The window that we gave it to.
    holder: Window,
}

impl Focus {
    /// Sees that one of our windows has it. That fails until the first is on the screen.
    pub(super) fn take(&mut self, x11: &X11, ours: &[Window]) -> Option<()> {
        let (connection, &first) = (&x11.connection, ours.first()?);
        let before = connection.get_input_focus().ok()?.reply().ok()?;
        if !ours.contains(&before.focus) {
            let asked = connection.set_input_focus(InputFocus::POINTER_ROOT, first, CURRENT_TIME);
            asked.ok()?.check().ok()?;
            self.lender.get_or_insert((before.focus, before.revert_to));
            self.holder = first;
        }
        Some(())
    }

    /// Hands it back, unless another program has taken it since.
    pub(super) fn give_back(&mut self, x11: &X11) -> Option<()> {
        let (connection, (lender, revert_to)) = (&x11.connection, self.lender.take()?);
        connection.get_input_focus().ok()?.reply().ok().filter(|it| it.focus == self.holder)?;
        connection.set_input_focus(revert_to, lender, CURRENT_TIME).ok()?.check().ok()
    }
}

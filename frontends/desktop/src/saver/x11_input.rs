//! Getting the keyboard and the pointer on X11, with no grab: one would keep a locker from starting.

use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus, InputFocus, Window};
use x11rb::{CURRENT_TIME, NONE};

use crate::x11::X11;

/// Whether a menu, a drag or a locker holds the keyboard or the pointer.
pub(super) fn is_held(x11: &X11) -> bool {
    let (connection, mode) = (&x11.connection, GrabMode::ASYNC);
    // Only trying tells. The server hears nobody else meanwhile, so a locker never finds them taken.
    let try_both = || -> Result<_, ReplyError> {
        let (root, mask) = (x11.root, EventMask::NO_EVENT);
        connection.grab_server()?;
        let pointer =
            connection.grab_pointer(false, root, mask, mode, mode, NONE, NONE, CURRENT_TIME)?;
        let keyboard = connection.grab_keyboard(false, root, CURRENT_TIME, mode, mode)?;
        connection.ungrab_keyboard(CURRENT_TIME)?;
        connection.ungrab_pointer(CURRENT_TIME)?;
        connection.ungrab_server()?;
        Ok([pointer.reply()?.status, keyboard.reply()?.status])
    };
    try_both().is_ok_and(|statuses| statuses != [GrabStatus::SUCCESS; 2])
}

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

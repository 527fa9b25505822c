//! `idlewild wallpaper`, on each kind of desktop.

mod common;
mod wayland;
mod x11;

use super::check::Check;

pub(super) const CHECKS: &[Check] = &[
    ("the wallpaper on X11 with no window manager", x11::bare),
    ("the wallpaper on X11 with a window manager", x11::managed),
    ("the wallpaper on X11 with a compositor", x11::composited),
    ("the wallpaper on X11 over another desktop window", x11::over_a_desktop),
    ("the wallpaper on sway", wayland::sway),
    ("the wallpaper on sway follows scales, outputs and a reload", wayland::sway_outputs),
    ("the wallpaper on sway leaves the bar in sight", wayland::sway_bar),
    ("the wallpaper on KWin", wayland::kwin),
    ("the wallpaper on Mutter", wayland::mutter),
    ("the wallpaper says so on Mutter with no Xwayland", wayland::refusal),
];

//! Which desktop this is, and our connections to it.

use super::bus::{self, Bus};
use crate::display::Display;
use crate::x11::X11;

/// Desktops that keep their settings and start their programs alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Gnome,
    Kde,
    Cinnamon,
    Mate,
    Xfce,
    Lxqt,
    /// Another that starts the entries in `autostart`.
    Other,
    /// A compositor or a window manager by itself.
    Bare,
}

impl Family {
    /// The one that the environment names. Finding that takes no connection.
    pub(crate) fn stated() -> Self {
        Self::named(&stated_name())
    }

    /// From `XDG_CURRENT_DESKTOP`, which lists names with the most exact one first.
    fn named(names: &str) -> Self {
        let family = |name: &str| match name.to_lowercase().trim_start_matches("x-") {
            name if name.starts_with("gnome") => Some(Self::Gnome),
            "budgie" | "pantheon" | "unity" => Some(Self::Gnome),
            "kde" => Some(Self::Kde),
            "cinnamon" => Some(Self::Cinnamon),
            "mate" => Some(Self::Mate),
            "xfce" => Some(Self::Xfce),
            "lxqt" => Some(Self::Lxqt),
            "cosmic" | "dde" | "deepin" | "lxde" => Some(Self::Other),
            _ => None,
        };
        names.split(':').find_map(family).unwrap_or(Self::Bare)
    }
}

fn stated_name() -> String {
    std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default()
}

/// The desktop that we were started in.
pub(crate) struct Desktop {
    /// What it calls itself, which may be nothing.
    pub name: String,
    pub family: Family,
    pub display: Option<Display>,
    pub bus: Option<Bus>,
    /// The X server, unless the display is Wayland.
    pub x11: Option<X11>,
}

impl Desktop {
    pub(crate) fn find() -> Self {
        let (name, display) = (stated_name(), Display::named());
        let bus = display.as_ref().and_then(|_| Bus::session());
        let has = |service| bus.as_ref().is_some_and(|bus| bus.has(service));
        let family = match name.as_str() {
            "" if has(bus::MUTTER_IDLE.name) => Family::Gnome,
            "" if has(bus::KWIN_SCRIPTS.name) => Family::Kde,
            names => Family::named(names),
        };
        let x11 = display.as_ref().filter(|it| !it.is_wayland).and_then(|_| X11::connect().ok());
        Self { name, family, display, bus, x11 }
    }

    pub(crate) fn is_wayland(&self) -> bool {
        self.display.as_ref().is_some_and(|display| display.is_wayland)
    }
}

#[test]
fn a_desktop_is_known_by_any_of_its_names() {
    for (names, family) in [
        ("ubuntu:GNOME", Family::Gnome),
        ("GNOME-Classic:GNOME", Family::Gnome),
        ("KDE", Family::Kde),
        ("X-Cinnamon", Family::Cinnamon),
        ("LXQt:labwc:wlroots", Family::Lxqt),
        ("sway:wlroots", Family::Bare),
        ("", Family::Bare),
    ] {
        assert_eq!(Family::named(names), family, "{names}");
    }
}

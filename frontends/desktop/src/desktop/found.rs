//! Which desktop this is, and our connections to it.

use super::bus::{self, Bus};
use crate::x11::X11;

/// Desktops that keep their settings and start their programs alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Gnome,
    Kde,
    Cinnamon,
    Mate,
    Xfce,
    /// Another that starts the entries in `autostart`.
    Other,
    /// A compositor or a window manager by itself.
    Bare,
}

impl Family {
    /// From `XDG_CURRENT_DESKTOP`, which lists names with the most exact one first.
    fn named(names: &str) -> Self {
        let family = |name: &str| match name.to_lowercase().trim_start_matches("x-") {
            name if name.starts_with("gnome") => Some(Self::Gnome),
            "budgie" | "pantheon" | "unity" => Some(Self::Gnome),
            "kde" => Some(Self::Kde),
            "cinnamon" => Some(Self::Cinnamon),
            "mate" => Some(Self::Mate),
            "xfce" => Some(Self::Xfce),
            "cosmic" | "dde" | "deepin" | "lxde" | "lxqt" => Some(Self::Other),
            _ => None,
        };
        names.split(':').find_map(family).unwrap_or(Self::Bare)
    }
}

/// Where a saver's windows would open.
#[derive(Clone, Debug)]
pub(crate) struct Display {
    pub is_wayland: bool,
    /// The environment variable that names it.
    pub variable: &'static str,
    pub name: String,
}

impl Display {
    fn find() -> Option<Self> {
        [(true, "WAYLAND_DISPLAY"), (false, "DISPLAY")].into_iter().find_map(
            |(is_wayland, variable)| {
                let name = std::env::var(variable).ok().filter(|name| !name.is_empty())?;
                Some(Self { is_wayland, variable, name })
            },
        )
    }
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
        let name = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
        let display = Display::find();
        let bus = display.as_ref().and_then(|_| Bus::session());
        let has = |service| bus.as_ref().is_some_and(|bus| bus.has(service));
        let family = match name.as_str() {
            "" if has(bus::MUTTER_IDLE.name) => Family::Gnome,
            "" if has("org.kde.KWin") => Family::Kde,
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
        ("LXQt:labwc:wlroots", Family::Other),
        ("sway:wlroots", Family::Bare),
        ("", Family::Bare),
    ] {
        assert_eq!(Family::named(names), family, "{names}");
    }
}

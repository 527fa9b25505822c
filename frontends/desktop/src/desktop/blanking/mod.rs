//! When the desktop itself blanks or locks the screen.

mod daemons;
mod kde;
mod timer;

use std::path::PathBuf;

pub(crate) use timer::Timer;
use x11rb::protocol::dpms::ConnectionExt as _;
use x11rb::protocol::xproto::ConnectionExt as _;

use super::found::{Desktop, Family};
use super::processes::printed;
use crate::x11::X11;

/// Every timer that is switched on, the soonest first.
pub(crate) fn timers(desktop: &Desktop) -> Vec<Timer> {
    let mut timers = match desktop.family {
        Family::Gnome => gsettings("GNOME blanks the screen", "org.gnome.desktop.session", 1),
        Family::Cinnamon => gsettings("Cinnamon goes idle", "org.cinnamon.desktop.session", 1),
        Family::Mate => gsettings("MATE goes idle", "org.mate.session", 60),
        Family::Kde => kde::timers(),
        Family::Xfce => xfce(desktop),
        Family::Lxqt | Family::Other | Family::Bare => {
            desktop.display.iter().flat_map(daemons::timers).collect()
        }
    };
    timers.extend(desktop.x11.iter().flat_map(x_server));
    timers.sort_by_key(|timer| timer.after);
    timers
}

/// The files whose change may change [`timers`].
pub(crate) fn files(desktop: &Desktop) -> Vec<PathBuf> {
    let names = match desktop.family {
        Family::Gnome | Family::Cinnamon | Family::Mate => {
            &["dconf/user", "glib-2.0/settings/keyfile"][..]
        }
        Family::Kde => &kde::FILES,
        Family::Xfce => &["xfce4/xfconf/xfce-perchannel-xml/xfce4-screensaver.xml"],
        Family::Lxqt | Family::Other | Family::Bare => &[],
    };
    names.iter().filter_map(|name| Some(dirs::config_dir()?.join(name))).collect()
}

fn gsettings(deed: &'static str, schema: &str, unit: u32) -> Vec<Timer> {
    let value = printed(&format!("gsettings get {schema} idle-delay"));
    // An unsigned number is printed after its type.
    let count = value.and_then(|text| text.rsplit(' ').next()?.parse().ok());
    let change = format!("gsettings set {schema} idle-delay");
    Vec::from_iter(count.and_then(|count| Timer::new(deed, count, unit, change)))
}

fn xfce(desktop: &Desktop) -> Vec<Timer> {
    let query = |key| format!("xfconf-query -c xfce4-screensaver -p /saver/{key}");
    let is_off = |key| printed(&query(key)).is_some_and(|value| value == "false");
    let is_running = desktop.bus.as_ref().is_some_and(|bus| bus.has("org.xfce.ScreenSaver"));
    if !is_running || is_off("enabled") || is_off("idle-activation/enabled") {
        return Vec::new();
    }
    let delay = query("idle-activation/delay");
    let minutes = printed(&delay).and_then(|text| text.parse().ok()).unwrap_or(5.0);
    Vec::from_iter(Timer::new("Xfce's own saver starts", minutes, 60, delay + " -n -t int -s"))
}

fn x_server(X11 { connection, .. }: &X11) -> Vec<Timer> {
    let blank = || {
        let seconds = connection.get_screen_saver().ok()?.reply().ok()?.timeout;
        Timer::new("The X server blanks the screen", seconds.into(), 1, "xset s".into())
    };
    let sleep = || {
        connection.dpms_info().ok()?.reply().ok().filter(|info| info.state)?;
        let times = connection.dpms_get_timeouts().ok()?.reply().ok()?;
        let times = [times.standby_timeout, times.suspend_timeout, times.off_timeout];
        let seconds = times.into_iter().filter(|&seconds| seconds > 0).min()?;
        Timer::new("The X server turns the display off", seconds.into(), 1, "xset dpms 0 0".into())
    };
    blank().into_iter().chain(sleep()).collect()
}

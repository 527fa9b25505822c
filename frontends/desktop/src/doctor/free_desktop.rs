//! The findings on X11 and Wayland.

use host::SceneOptions;

use crate::desktop::bus::Bus;
use crate::desktop::wayland::Protocols;
use crate::desktop::{Desktop, Family, x11};
use crate::install::{autostart, user, xscreensaver};
use crate::instance;
use crate::watch::{self, Obstacle, Timing, obstacles};

/// A topic, and what there is to say of it.
type Finding = (&'static str, String);

pub(super) fn findings() -> Vec<Finding> {
    let desktop = Desktop::find();
    let name = if desktop.name.is_empty() { "Unnamed" } else { &desktop.name }.escape_debug();
    let Some(display) = &desktop.display else {
        let advice = "Run this in a terminal on your desktop. `idlewild-term` needs no display.";
        return vec![("Desktop", format!("{name}, with no display. {advice}"))];
    };
    let system = if display.is_wayland { "Wayland" } else { "X11" };
    let found = format!("{name}, on {system} ({})", display.name.escape_debug());
    let protocols = display.is_wayland.then(Protocols::ask).and_then(Result::ok);
    if protocols.is_none() && desktop.x11.is_none() {
        return vec![(
            "Desktop",
            format!("{found}, which does not answer. Check {}.", display.variable()),
        )];
    }
    let mut findings = vec![("Desktop", found)];
    findings.extend(if user::suits_xscreensaver(&desktop) {
        hosted(&desktop)
    } else {
        watched(&desktop)
    });
    findings.extend(pictures(&desktop, protocols.as_ref()));
    findings
}

fn hosted(desktop: &Desktop) -> Vec<Finding> {
    let listed = match xscreensaver::lists_ours() {
        true => "XScreenSaver lists idlewild. Choose it, and the time, in xscreensaver-settings.",
        false => "XScreenSaver does not list idlewild. Run `idlewild install`.",
    };
    let is_stopped = !desktop.x11.as_ref().is_some_and(x11::has_xscreensaver);
    let warning = is_stopped.then(|| ("Warning", user::NO_DAEMON.into()));
    [("Saver", listed.into())].into_iter().chain(warning).collect()
}

fn watched(desktop: &Desktop) -> Vec<Finding> {
    let clock = match watch::clock_name(desktop) {
        Ok(clock) => clock,
        Err(error) => {
            let advice = "Bind a key to `idlewild --saver`.";
            return vec![("Saver", format!("It cannot start by itself: {error}. {advice}"))];
        }
    };
    let watcher = match instance::running(watch::JOB) {
        Some(process) => format!("Running, as process {process}."),
        None => "Not running, so the saver will not start. Run `idlewild install`.".into(),
    };
    let login = match autostart::is_in_force() {
        true => "An autostart entry starts the watcher.",
        false => "No autostart entry starts this program. `idlewild install` writes one.",
    };
    let mut findings = vec![
        ("Idle time", format!("From {clock}.")),
        ("Watcher", watcher),
        ("At login", login.into()),
    ];
    findings.extend(autostart::by_hand(desktop).map(|advice| ("At login", advice)));
    match Timing::read(&SceneOptions::default(), desktop) {
        Ok(timing) => {
            findings.push(("Saver", timing.summary()));
            findings.extend(timing.warnings().into_iter().map(|warning| ("Warning", warning)));
        }
        Err(error) => findings.push(("Warning", error.to_string())),
    }
    let films = match &desktop.bus {
        Some(bus) => watch::unheard(bus).unwrap_or("A player that inhibits holds it off.".into()),
        None => "There is no session bus, so some players cannot hold it off. Start the desktop \
                 under dbus-run-session."
            .into(),
    };
    findings.push(("Films", films));
    findings
        .extend(obstacle(desktop).map(|why| ("Just now", format!("It would not start: {why}."))));
    findings
}

fn obstacle(desktop: &Desktop) -> Option<&'static str> {
    let announced = obstacles::announced(desktop, Bus::system().as_ref()).obstacle;
    Some(match announced.or_else(|| obstacles::unannounced(desktop).obstacle)? {
        Obstacle::Locked => "the screen is locked",
        Obstacle::DisplayOff => "the display is off",
        Obstacle::SwitchedAway => "another session is on the screen",
        Obstacle::Grabbed => "a locker or a menu holds the keyboard or the pointer",
        Obstacle::Inhibited => "a program is keeping the screen on",
    })
}

/// What the bugs will eat, and whether there can be a wallpaper. X11 has no `protocols`.
fn pictures(desktop: &Desktop, protocols: Option<&Protocols>) -> [Finding; 2] {
    let food = match protocols.is_none_or(Protocols::has_capture) {
        true => "They can eat your desktop, unless capture_desktop is false.",
        false => "This desktop cannot be captured without a prompt, so they eat your wallpaper.",
    };
    let wallpaper = match (protocols.is_none_or(Protocols::has_layers), desktop.family) {
        (true, _) => "`idlewild wallpaper` can draw behind your windows.",
        (false, Family::Gnome) => {
            "There is no layer shell, so `idlewild wallpaper` tries Xwayland."
        }
        (false, _) => "There is no layer shell, which `idlewild wallpaper` needs.",
    };
    [("Bugs", food.into()), ("Wallpaper", wallpaper.into())]
}

//! How each desktop is started, inhibited, locked and darkened.

use anyhow::{Result, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, GrabMode, GrabStatus};

use super::stand_ins::{StandIn, Undo, player};
use crate::rig::{Desktop, Rig, wait_for};

/// What differs between desktops.
pub(crate) trait Kind: Sized {
    const NAME: &str;
    /// What `doctor` should call its source of idle time.
    const CLOCK: &str;

    fn start(rig: &mut Rig) -> Result<(Desktop, Self)>;

    /// Inhibits in the way that players do there.
    fn play_a_film<'a>(&'a self, rig: &'a Rig) -> Result<Undo<'a>> {
        player(rig, "/org/freedesktop/ScreenSaver", true)
    }

    /// Inhibits in the way that games do, and never lets go.
    fn play_a_game<'a>(&'a self, rig: &'a Rig) -> Result<Undo<'a>> {
        player(rig, "/ScreenSaver", false)
    }

    /// Starts a timer like the desktop's own for its lock, and returns whether it has run out.
    fn lock_timer(rig: &Rig, seconds: u32) -> Result<Timer<'_>> {
        let daemon = rig.start(&format!("swayidle timeout {seconds} 'touch timer'"))?;
        Ok(Box::new(move || {
            ensure!(daemon.process().is_alive(), "swayidle has ended");
            Ok(rig.home.join("timer").exists())
        }))
    }

    /// The other things that must keep the saver off, each with its name.
    fn obstacles() -> Vec<(&'static str, Obstacle<Self>)>;
}

type Timer<'a> = Box<dyn Fn() -> Result<bool> + 'a>;
pub(super) type Obstacle<K> = for<'a> fn(&'a K, &'a Rig) -> Result<Undo<'a>>;

/// Runs one line now, and another to undo it.
fn lines<'a>(rig: &'a Rig, line: &str, undo: String) -> Result<Undo<'a>> {
    rig.run(line)?;
    Ok(Box::new(move || rig.run(&undo).map(drop)))
}

/// Starts a program, which is ended to undo it.
fn program<'a>(rig: &Rig, line: &str) -> Result<Undo<'a>> {
    let running = rig.start(line)?;
    Ok(Box::new(move || {
        drop(running);
        Ok(())
    }))
}

/// A connection to the X server, and its root window.
fn x_client(rig: &Rig) -> Result<(impl Connection + use<>, u32)> {
    let (x11, screen) = x11rb::connect(Some(rig.variable("DISPLAY")?))?;
    let root = x11.setup().roots[screen].root;
    Ok((x11, root))
}

pub(crate) struct Gnome {
    session: StandIn,
    lock: StandIn,
}

impl Kind for Gnome {
    const NAME: &str = "gnome";
    const CLOCK: &str = "Mutter's IdleMonitor";

    fn start(rig: &mut Rig) -> Result<(Desktop, Self)> {
        let desktop = rig.mutter("--no-x11")?;
        Ok((
            desktop,
            Self { session: StandIn::gnome_session(rig)?, lock: StandIn::gnome_lock(rig)? },
        ))
    }

    fn play_a_film<'a>(&'a self, _: &'a Rig) -> Result<Undo<'a>> {
        self.session.set()
    }

    fn lock_timer(rig: &Rig, seconds: u32) -> Result<Timer<'_>> {
        let name = "org.gnome.Mutter.IdleMonitor";
        let ask = format!(
            "dbus-send --print-reply --dest={name} /org/gnome/Mutter/IdleMonitor/Core {name}.GetIdletime"
        );
        Ok(Box::new(move || {
            let idle: u32 = rig.run(&ask)?.rsplit(' ').next().unwrap_or_default().parse()?;
            Ok(idle >= 1000 * seconds)
        }))
    }

    /// The session manager sees to games that leave.
    fn play_a_game<'a>(&'a self, _: &'a Rig) -> Result<Undo<'a>> {
        self.session.set()
    }

    fn obstacles() -> Vec<(&'static str, Obstacle<Self>)> {
        vec![
            ("the lock", |gnome, _| gnome.lock.set()),
            ("a dark display", |_, rig| {
                let name = "org.gnome.Mutter.DisplayConfig";
                let set = format!(
                    "dbus-send --print-reply --dest={name} /org/gnome/Mutter/DisplayConfig \
                     org.freedesktop.DBus.Properties.Set string:{name} string:PowerSaveMode"
                );
                lines(rig, &format!("{set} variant:int32:3"), format!("{set} variant:int32:0"))
            }),
        ]
    }
}

pub(crate) struct Kde {
    _power: StandIn,
}

impl Kind for Kde {
    const NAME: &str = "kde";
    const CLOCK: &str = "ext-idle-notify";

    fn start(rig: &mut Rig) -> Result<(Desktop, Self)> {
        let desktop = rig.kwin("")?;
        rig.wait_for_name("org.freedesktop.ScreenSaver")?;
        Ok((desktop, Self { _power: StandIn::powerdevil(rig)? }))
    }

    fn obstacles() -> Vec<(&'static str, Obstacle<Self>)> {
        Vec::new()
    }
}

pub(crate) struct Sway;

impl Kind for Sway {
    const NAME: &str = "sway";
    const CLOCK: &str = "idle";

    fn start(rig: &mut Rig) -> Result<(Desktop, Self)> {
        Ok((rig.sway("for_window [title=\"- cave\"] inhibit_idle open")?, Self))
    }

    /// A headless output cannot be turned off.
    fn obstacles() -> Vec<(&'static str, Obstacle<Self>)> {
        vec![
            ("swaylock", |_, rig| program(rig, "swaylock")),
            ("a window that inhibits", |_, rig| {
                let window = program(rig, "idlewild cave --set fps=1")?;
                let is_open = || Ok(rig.run("swaymsg -t get_tree")?.find("- cave"));
                wait_for("the window", is_open).map(|_| window)
            }),
        ]
    }
}

pub(crate) struct PlainX11;

impl Kind for PlainX11 {
    const NAME: &str = "plain-x11";
    const CLOCK: &str = "the X server";

    fn start(rig: &mut Rig) -> Result<(Desktop, Self)> {
        // A desktop that starts the entries in autostart, so that XScreenSaver is not chosen.
        rig.environment.push(("XDG_CURRENT_DESKTOP", "LXDE".into()));
        Ok((rig.plain_x11()?, Self))
    }

    fn lock_timer(rig: &Rig, seconds: u32) -> Result<Timer<'_>> {
        let (x11, root) = x_client(rig)?;
        Ok(Box::new(move || {
            Ok(x11.screensaver_query_info(root)?.reply()?.ms_since_user_input >= 1000 * seconds)
        }))
    }

    fn obstacles() -> Vec<(&'static str, Obstacle<Self>)> {
        vec![
            ("xsecurelock", |_, rig| program(rig, "env XSECURELOCK_SAVER=saver_blank xsecurelock")),
            ("a blanked screen", |_, rig| lines(rig, "xset s activate", "xset s reset".into())),
            ("an unknown locker's grab", |_, rig| {
                let ((x11, root), mode) = (x_client(rig)?, GrabMode::ASYNC);
                let status = x11.grab_keyboard(false, root, 0_u32, mode, mode)?.reply()?.status;
                ensure!(status == GrabStatus::SUCCESS, "the keyboard is held");
                Ok(Box::new(move || Ok(x11.ungrab_keyboard(0_u32)?.check()?)))
            }),
            ("XScreenSaverSuspend", |_, rig| {
                let (x11, _) = x_client(rig)?;
                x11.screensaver_suspend(1)?.check()?;
                Ok(Box::new(move || Ok(x11.screensaver_suspend(0)?.check()?)))
            }),
        ]
    }
}

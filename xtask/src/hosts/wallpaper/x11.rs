//! The wallpaper on X11.

use anyhow::{Result, ensure};

use super::common::{Trial, WALLPAPER};
use crate::hosts::check::PICTURE_COLOUR;
use crate::rig::{Rig, pause, wait_for};

/// Clicks on the wallpaper until a window beneath, which xev watches, has heard it.
fn click_through(rig: &Rig) -> Result<()> {
    wait_for("a click to get through", || {
        rig.run("xdotool mousemove 200 200 click 1")?;
        Ok(rig.log().find("ButtonPress").map(drop))
    })
}

pub(super) fn bare(rig: &mut Rig) -> Result<String> {
    let desktop = rig.plain_x11()?;
    let trial = Trial { name: "x11", rig, desktop: &desktop };
    let (wallpaper, figures) = trial.run(WALLPAPER)?;
    let _root = rig.start("xev -root -event button")?;
    click_through(rig)?;
    let second = rig.run(WALLPAPER).map_err(|error| error.to_string());
    ensure!(second.is_err_and(|it| it.contains("already running")), "a second one did not say so");
    rig.run("xrandr --delmonitor right")?;
    trial.sees("unplugged", |shot| (0.3..=0.5).contains(&shot.share(PICTURE_COLOUR)))?;
    trial.end(wallpaper).map(|()| figures)
}

pub(super) fn managed(rig: &mut Rig) -> Result<String> {
    let desktop = rig.plain_x11()?;
    let (trial, manager) = (Trial { name: "openbox", rig, desktop: &desktop }, rig.openbox()?);
    let (wallpaper, figures) = trial.run(WALLPAPER)?;
    rig.run("xdotool set_desktop 1")?;
    trial.sees_it_move("second-workspace")?;
    rig.run("xdotool mousemove 200 100 click 3")?;
    trial.sees("menu", |shot| shot.part([210, 110, 60, 30]).share(PICTURE_COLOUR) == 0.0)?;
    drop(manager);
    pause(1.0);
    trial.sees_it_move("manager-gone")?;
    trial.end(wallpaper).map(|()| figures)
}

pub(super) fn composited(rig: &mut Rig) -> Result<String> {
    let desktop = rig.plain_x11()?;
    let _compositor = rig.start("picom --backend xrender --config /dev/null")?;
    let (trial, _manager) = (Trial { name: "picom", rig, desktop: &desktop }, rig.openbox()?);
    let (wallpaper, figures) = trial.run(WALLPAPER)?;
    trial.end(wallpaper).map(|()| figures)
}

/// As Plasma, Xfce and MATE have. It comes after the wallpaper, as it may at login.
pub(super) fn over_a_desktop(rig: &mut Rig) -> Result<String> {
    let desktop = rig.plain_x11()?;
    let (trial, _manager) = (Trial { name: "icons", rig, desktop: &desktop }, rig.openbox()?);
    let wallpaper = rig.start(WALLPAPER)?;
    trial.sees_it_move("alone")?;
    let _icons = rig.start("xev -name icons -geometry 1280x480+0+0 -bw 0 -event button")?;
    let (icons, kind) = (rig.x_window("icons")?, "_NET_WM_WINDOW_TYPE");
    rig.run(&format!("xdotool windowunmap --sync {icons}"))?;
    rig.run(&format!("xprop -id {icons} -f {kind} 32a -set {kind} {kind}_DESKTOP"))?;
    rig.run(&format!("xdotool windowmap --sync {icons}"))?;
    pause(1.0);
    trial.sees_it_move("over")?;
    click_through(rig)?;
    rig.run(&format!("xdotool windowraise {icons}"))?;
    pause(1.0);
    trial.sees_it_move("clicked")?;
    trial.end(wallpaper).map(|()| String::new())
}

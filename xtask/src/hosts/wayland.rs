//! Wayland: sway with two outputs, one of them upright and at scale 2.

use anyhow::{Context, Result};

use super::check::{Check, PICTURE_COLOUR, check_idle, is_being_eaten, wait_for_screen};
use crate::rig::{DESKTOP, Rig, Running, Screenshot, wait_for};

pub(super) const CHECKS: &[Check] = &[
    ("swayidle starts the saver on both outputs, and a key ends it", swayidle),
    ("the saver eats the Wayland desktop, and covers a new output", desktop),
    ("the viewer takes an odd size at scale 2, and rests when hidden", viewer),
];

const OUTPUTS: [&str; 2] = ["HEADLESS-1", "HEADLESS-2"];

fn sway(rig: &mut Rig) -> Result<Running> {
    let [wide, upright] = OUTPUTS;
    let config = format!(
        "xwayland disable\ndefault_border none\noutput * bg #{DESKTOP:06x} solid_color\n\
         output {wide} mode 1280x720 position 400 0\n\
         output {upright} mode 1200x800 position 0 0 transform 90 scale 2\n"
    );
    rig.write("sway.conf", config)?;
    rig.environment.push(("SWAYSOCK", format!("{}/sway.sock", rig.home.display())));
    // Headless outputs take any buffer for scan-out, and screenshots then show stale pixels.
    let sway = rig.start(
        "env WLR_BACKENDS=headless WLR_HEADLESS_OUTPUTS=2 WLR_RENDERER=pixman \
         WLR_LIBINPUT_NO_DEVICES=1 sway -D noscanout -c sway.conf",
    )?;
    rig.environment.push(("WAYLAND_DISPLAY", "wayland-1".into()));
    wait_for("sway", || Ok(rig.run("swaymsg -t get_version").ok()))?;
    sees_on_both(rig, "desktop", |shot| shot.share(DESKTOP) == 1.0)?;
    Ok(sway)
}

fn sees(
    rig: &Rig,
    output: &str,
    name: &str,
    test: impl Fn(&Screenshot) -> bool,
) -> Result<Screenshot> {
    let grim = format!("grim -t ppm -o {output} -");
    let take = || Screenshot::from_ppm(&rig.output(&grim)?).context("an unreadable screenshot");
    wait_for_screen(&format!("wayland-{name}-{output}"), take, test)
}

fn sees_on_both(rig: &Rig, name: &str, test: impl Fn(&Screenshot) -> bool) -> Result<()> {
    OUTPUTS.iter().try_for_each(|output| sees(rig, output, name, &test).map(drop))
}

/// A new keyboard appears, and a moment later a key is pressed on it.
fn press_a_key(rig: &Rig) -> Result<()> {
    rig.run("wtype -s 1500 -k Escape -s 200").map(drop)
}

fn swayidle(rig: &mut Rig) -> Result<String> {
    let _sway = sway(rig)?;
    let idle =
        rig.start("swayidle timeout 1 'idlewild --saver; echo status $?' timeout 8 'echo idle'")?;
    sees_on_both(rig, "saver", |shot| {
        is_being_eaten(shot, PICTURE_COLOUR) && shot.share(DESKTOP) == 0.0
    })?;
    wait_for("the later timeout, which we must not hold off", || Ok(rig.log().find("idle\n")))?;
    drop(idle);
    press_a_key(rig)?;
    wait_for("the saver to end well", || Ok(rig.log().find("status 0")))?;
    sees_on_both(rig, "gone", |shot| shot.share(DESKTOP) == 1.0).map(|()| String::new())
}

fn desktop(rig: &mut Rig) -> Result<String> {
    let _sway = sway(rig)?;
    let mut saver = rig.start("idlewild --saver --set picture=auto")?;
    sees_on_both(rig, "desktop-eaten", |shot| is_being_eaten(shot, DESKTOP))?;
    // A headless output cannot be unplugged, but one can be plugged in.
    rig.run("swaymsg create_output")?;
    let is_covered = |shot: &Screenshot| shot.share(DESKTOP) < 0.1 && shot.share(0) < 0.9;
    wait_for("the new output", || Ok(rig.run("grim -o HEADLESS-3 /dev/null").ok()))?;
    sees(rig, "HEADLESS-3", "plugged-in", is_covered)?;
    sees_on_both(rig, "plugged-in", is_covered)?;
    saver.goes_on()?;
    press_a_key(rig)?;
    saver.ends().map(|()| String::new())
}

fn viewer(rig: &mut Rig) -> Result<String> {
    let (_sway, output) = (sway(rig)?, OUTPUTS[1]);
    rig.run(&format!("swaymsg focus output {output}"))?;
    let mut viewer = rig.start("idlewild")?;
    sees(rig, output, "viewer", |shot| shot.share(PICTURE_COLOUR) > 0.5)?;
    rig.run("swaymsg floating enable, resize set 1 1")?;
    viewer.goes_on()?;
    rig.run("swaymsg resize set 333 187, move position center")?;
    let share = (333.0 * 187.0) / (400.0 * 600.0);
    sees(rig, output, "odd-size", |shot| {
        (1.0 - shot.share(DESKTOP) - share).abs() < 0.01 && shot.share(PICTURE_COLOUR) > share / 2.0
    })?;
    rig.run("swaymsg move scratchpad")?;
    let hidden = check_idle(viewer.process())?;
    rig.run("swaymsg scratchpad show")?;
    let back = sees(rig, output, "viewer-back", |shot| shot.share(PICTURE_COLOUR) > 0.0)?;
    sees(rig, output, "viewer-back", |shot| *shot != back)?;
    press_a_key(rig)?;
    viewer.ends()?;
    Ok(format!("CPU hidden {hidden}"))
}

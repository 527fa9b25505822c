//! Wayland: sway with two outputs, one of them upright and at scale 2, and Mutter and KWin.

use anyhow::Result;

use super::check::{Check, PICTURE_COLOUR, check_idle, is_being_eaten, wait_for_screen};
use crate::rig::{DESKTOP, Desktop, OUTPUTS, Rig, Screenshot, wait_for};

pub(super) const CHECKS: &[Check] = &[
    ("swayidle starts the saver on both outputs, and a key ends it", swayidle),
    ("the saver eats the Wayland desktop, and covers a new output", desktop),
    ("the viewer takes an odd size at scale 2, and rests when hidden", viewer),
    ("on Mutter the saver eats GNOME's wallpaper", gnome_wallpaper),
    ("on KWin the saver eats Plasma's wallpaper", plasma_wallpaper),
];

const CAPTURING: &str = "idlewild --saver --set picture=auto";

fn sway(rig: &mut Rig) -> Result<Desktop> {
    let [wide, upright] = OUTPUTS;
    let sway = rig.sway(&format!(
        "output {wide} mode 1280x720 position 400 0\n\
         output {upright} mode 1200x800 position 0 0 transform 90 scale 2"
    ))?;
    sees_on_both(rig, "desktop", |shot| shot.share(DESKTOP) == 1.0)?;
    Ok(sway)
}

fn sees(
    rig: &Rig,
    output: &str,
    name: &str,
    test: impl Fn(&Screenshot) -> bool,
) -> Result<Screenshot> {
    let take = || rig.output_screen(output);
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

/// The desktop's colour, with the top left quarter in another.
fn marked_picture() -> Vec<u8> {
    let mut bmp = Screenshot::plain(64, DESKTOP).to_bmp();
    // The top row comes last.
    for row in bmp.rchunks_mut(4 * 64).take(32) {
        row[..4 * 32].as_chunks_mut().0.fill(PICTURE_COLOUR.to_le_bytes());
    }
    bmp
}

fn eats_the_wallpaper(rig: &Rig, desktop: &Desktop, name: &str) -> Result<String> {
    rig.write("my wallpaper.bmp", marked_picture())?;
    let _saver = rig.start(CAPTURING)?;
    let is_eaten = |it: &Screenshot| it.share(DESKTOP) > 0.5 && it.share(PICTURE_COLOUR) > 0.1;
    let on_both = |shot: &Screenshot| Desktop::monitors(shot).iter().all(is_eaten);
    wait_for_screen(name, || desktop.screen(rig), on_both).map(|_| String::new())
}

fn gnome_wallpaper(rig: &mut Rig) -> Result<String> {
    let desktop = rig.mutter("--no-x11")?;
    rig.run(
        "gsettings set org.gnome.desktop.background picture-uri file://$HOME/my%20wallpaper.bmp",
    )?;
    eats_the_wallpaper(rig, &desktop, "gnome-wallpaper-eaten")
}

fn plasma_wallpaper(rig: &mut Rig) -> Result<String> {
    let desktop = rig.kwin("--no-lockscreen")?;
    let group = "[Containments][1][Wallpaper][org.kde.image][General]";
    let text = format!("{group}\nImage=file://{}/my wallpaper.bmp\n", rig.home.display());
    rig.write(".config/plasma-org.kde.plasma.desktop-appletsrc", text)?;
    eats_the_wallpaper(rig, &desktop, "plasma-wallpaper-eaten")
}

fn desktop(rig: &mut Rig) -> Result<String> {
    let _sway = sway(rig)?;
    rig.write("marked.bmp", marked_picture())?;
    rig.run("swaymsg output '*' bg $HOME/marked.bmp stretch")?;
    let is_upright = |shot: &Screenshot| {
        let [corner, beside, below] =
            [[0, 0], [690, 0], [0, 620]].map(|[x, y]| shot.part([x, y, 100, 100]));
        corner.share(PICTURE_COLOUR) > 0.5
            && beside.share(DESKTOP) > 0.5
            && below.share(DESKTOP) > 0.5
    };
    for turn in ["flipped-90", "180", "90"] {
        let mode = if turn == "180" { "800x1200" } else { "1200x800" };
        rig.run(&format!("swaymsg output {} mode {mode} transform {turn}", OUTPUTS[1]))?;
        sees_on_both(rig, "marked", |shot| is_upright(shot) && shot.share(0) == 0.0)?;
        let _saver = rig.start(CAPTURING)?;
        sees_on_both(rig, "desktop-eaten", |shot| is_upright(shot) && shot.share(0) > 0.0)?;
    }
    let mut saver = rig.start(CAPTURING)?;
    sees_on_both(rig, "desktop-eaten", |shot| is_upright(shot) && shot.share(0) > 0.0)?;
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

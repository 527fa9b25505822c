//! The README's films, made with the harness's exporter.

use anyhow::{Result, ensure};

use crate::shell::{Checked, cargo, root, target};

/// All of them together must stay small enough to load with the page.
const MOST_BYTES: u64 = 5_000_000;

/// A scene, how it starts, the tick at which its film begins, and the film's options.
const FILMS: &[(&str, &str, u32, &str)] = &[
    (
        "bugs",
        "--size 400x225 --seed 1992 --set picture=retro --set across=100 --set speed=0.3",
        120,
        "--ticks 360 --fps 15",
    ),
    ("climber", "--size 400x225 --seed 7", 900, "--ticks 480 --fps 15"),
    ("escapist", "--size 400x225 --seed 10 --set runners=10", 290, "--ticks 208 --fps 15"),
    ("blitzman", "--size 400x225 --seed 402", 4000, "--ticks 240 --fps 15"),
    ("cave", "--size 400x225 --seed 75", 11_050, "--ticks 160 --fps 10"),
];

pub(crate) fn run() -> Result<()> {
    let harness = |arguments: String| {
        let mut command =
            cargo(&format!("run --quiet --release --bin idlewild-harness -- {arguments}"));
        command.stdout(std::process::Stdio::null());
        command
    };
    let lead_in = target().join("lead-in.ron");
    let mut bytes = 0;
    for (scene, start, from, film) in FILMS {
        let path = root().join(format!("docs/pictures/{scene}.gif"));
        harness(format!("run {scene} --set edition=modern {start} --ticks {from} --save"))
            .arg(&lead_in)
            .run()?;
        harness(format!("export {film} --load")).arg(&lead_in).arg("--out").arg(&path).run()?;
        bytes += path.metadata()?.len();
    }
    ensure!(bytes < MOST_BYTES, "the films take {bytes} bytes");
    Ok(())
}

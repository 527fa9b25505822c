//! The automatic values give a round worth watching.

use pixel_bugs::{Colony, Event};

use crate::{config, run};

fn photograph(x: u32, y: u32) -> [u8; 3] {
    [(x * 3 % 256) as u8, (y % 200) as u8, ((x + y) / 4 % 256) as u8]
}

fn dark_editor(x: u32, y: u32) -> [u8; 3] {
    let is_text = y % 9 < 5 && x % 200 < (y / 9 * 37) % 150 && (x * 7 + y * 3).is_multiple_of(3);
    if is_text { [200, 200, 170] } else { [24, 24, 28] }
}

fn black_terminal(x: u32, y: u32) -> [u8; 3] {
    if dark_editor(x, y)[0] > 100 { [190; 3] } else { [0; 3] }
}

#[test]
fn a_round_keeps_its_pace_on_bright_and_dark_pictures_of_any_size() {
    for (name, picture) in [
        ("photograph", photograph as fn(u32, u32) -> [u8; 3]),
        ("dark editor", dark_editor),
        ("black terminal", black_terminal),
    ] {
        for (width, height, seed) in [(80, 48, 1), (80, 48, 2), (200, 100, 3), (960, 540, 4)] {
            let mut config = config(width, height, picture);
            config.speed = None;
            config.suit_picture();
            let mut colony = Colony::new(&config, seed).unwrap();
            let what = format!("{name} at {width}x{height}");
            run(&mut colony, 60);
            let opening = colony.state().population;
            assert!(
                name == "black terminal" || (10..1000).contains(&opening),
                "{what}: {opening} bugs"
            );
            run(&mut colony, 3540);
            assert!((0.05..0.5).contains(&colony.state().eaten_fraction), "{what}: {colony:?}");
            let mut last_tenth = 0;
            while !colony.events().contains(&Event::RoundEnd) {
                run(&mut colony, 1);
                last_tenth += u64::from(colony.state().eaten_fraction >= 0.9);
            }
            let ticks = colony.state().tick;
            assert!((7200..36_000).contains(&ticks), "{what}: {ticks} ticks");
            assert!(last_tenth * 4 < ticks, "{what}: {last_tenth} of {ticks} ticks");
        }
    }
}

//! Lets bugs loose on a disc, and prints what is left of it every half minute.

use pixel_bugs::{After, Colony, Config, ConfigError, Input, Picture};

fn main() -> Result<(), ConfigError> {
    let mut config = Config::default();
    config.picture = Picture::from_fn(60, 24, |x, y| {
        let [dx, dy] = [x as i32 - 30, (y as i32 - 12) * 2];
        if dx * dx + dy * dy < 23 * 23 { [250, 180, 40] } else { [0; 3] }
    })?;
    config.after = After::Blank;
    config.suit_picture();

    let mut colony = Colony::new(&config, 1992)?;
    while colony.state().fade < 1.0 {
        let state = colony.state();
        for y in 0..state.size[1] {
            let cell = |x| if state.has_colour([x, y]) { '#' } else { ' ' };
            println!("{}", (0..state.size[0]).map(cell).collect::<String>());
        }
        println!("{} bugs have eaten {:.0}%", state.population, state.eaten_fraction * 100.0);
        for _ in 0..30 * 60 {
            colony.step(&Input::default());
        }
    }
    Ok(())
}

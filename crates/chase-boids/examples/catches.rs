//! Plays a minute of tag among eight runners, and tells who caught whom.
//!
//! `cargo run -p chase-boids --example catches`

use chase_boids::{Chase, Config, ConfigError, Event, Input};

fn main() -> Result<(), ConfigError> {
    let mut config = Config::default();
    config.runners = Some(8);
    config.tag = true;
    config.moods = Some(true);
    let mut chase = Chase::new(&config, 2009)?;

    for _ in 0..60 * 60 {
        chase.step(&Input::default());
        let state = chase.state();
        let seconds = state.tick as f64 / 60.0;
        for event in chase.events() {
            match *event {
                Event::Chosen { runner, .. } => println!("{seconds:5.1} s  {runner} is on the run"),
                Event::Catch { catcher, escapist, .. } => {
                    let [x, y] = state.runners[escapist].position;
                    println!("{seconds:5.1} s  {catcher} catches {escapist} at ({x:.0}, {y:.0})");
                }
                _ => {}
            }
        }
    }
    Ok(())
}

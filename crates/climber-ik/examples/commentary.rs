//! Commentates on ten minutes of climbing: `cargo run -p climber-ik --example commentary`.

use climber_ik::{Climber, Config, ConfigError, Event, FallCause, Input};

fn main() -> Result<(), ConfigError> {
    let mut config = Config::default();
    config.difficulty = 0.6;
    let mut climber = Climber::new(&config, 7)?;

    for tick in 0..10 * 60 * 60 {
        let state = climber.state();
        for event in climber.events() {
            let news = match event {
                Event::Crag { holds, .. } => format!("a new crag, of {} holds", holds.len()),
                Event::Dyno { hold, .. } => format!("a leap for hold {hold}"),
                Event::Fall { cause: FallCause::Exhausted, .. } => "off, too tired".into(),
                Event::Fall { .. } => "off, with nowhere to go".into(),
                Event::Top => "the top!".into(),
                _ => continue,
            };
            let (minutes, seconds) = (tick / 3600, tick / 60 % 60);
            let (height, energy) = (state.joints.pelvis[1], state.energy * 100.0);
            println!("{minutes}:{seconds:02}  height {height:4.0}  energy {energy:3.0}%  {news}");
        }
        climber.step(&Input::default());
    }
    Ok(())
}

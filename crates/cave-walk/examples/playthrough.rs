//! Lets the autopilot play one cave, and tells the story.

use cave_walk::{Cave, Config, ConfigError, Event, Input};

fn main() -> Result<(), ConfigError> {
    let seed = std::env::args().nth(1).and_then(|text| text.parse().ok()).unwrap_or(1);
    let mut cave = Cave::new(&Config::default(), seed)?;
    loop {
        cave.step(&Input::default());
        let state = cave.state();
        for event in cave.events() {
            let news = match event {
                Event::Gem { .. } => format!("grabs gem number {}", state.gems_taken),
                Event::Hurt => format!("is bitten, and has {} health left", state.health),
                Event::MonsterDown { .. } => "kicks a monster over".into(),
                Event::Rescued => "finds Alice".into(),
                Event::Escaped { gems, .. } => format!("reaches daylight with {gems} gems"),
                Event::Died => "falls".into(),
                _ => return Ok(()),
            };
            println!("{:3} s, {:3.0} m in: the hero {news}", state.tick / 60, state.progress);
        }
    }
}

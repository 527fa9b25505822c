//! Prints a bar of BlitzMan's dance as text, one pose for each beat.

use skeleton_tree::{Config, ConfigError, Event, Input, Troupe};

fn main() -> Result<(), ConfigError> {
    let mut troupe = Troupe::new(&Config::default(), 1)?;
    let mut page = [[' '; 120]; 24];
    for beat in 0..4 {
        troupe.step(&Input::default());
        while !troupe.events().contains(&Event::Beat) {
            troupe.step(&Input::default());
        }
        let dancer = troupe.state().lead();
        for (segment, end) in dancer.figure.segments().iter().zip(dancer.joints) {
            let start = segment.parent.map_or([0.0; 2], |parent| dancer.joints[parent]);
            let (mark, from) = if segment.length < 0.0 { ('O', 10) } else { ('#', 0) };
            for tenth in from..=10 {
                let along = |axis: usize| {
                    dancer.shift[axis]
                        + start[axis]
                        + (end[axis] - start[axis]) * tenth as f32 / 10.0
                };
                let (column, row) = (along(0) / 5.0 + 15.0, along(1) / 10.0 + 13.0);
                page[(row as usize).min(23)][(30 * beat + column as usize).min(119)] = mark;
            }
        }
    }
    for line in page {
        println!("{}", String::from_iter(line).trim_end());
    }
    Ok(())
}

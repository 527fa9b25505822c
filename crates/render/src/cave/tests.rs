use cave_walk::{Cave, Config, Input, Phase};
use raster::{Frame, Image, Quality, View, colour};

use super::{CavePainter, Looks};
use crate::Painter;

fn cave(length: u32, seed: u64) -> Cave {
    let mut config = Config::default();
    config.length = length;
    let mut cave = Cave::new(&config, seed).unwrap();
    (0..300).for_each(|_| cave.step(&Input::default()));
    cave
}

fn picture(painter: &CavePainter, cave: &Cave) -> Image {
    let mut frame = Frame::new(View::full(96, 54));
    painter.draw(cave, &mut frame);
    frame.image
}

#[test]
fn a_painter_draws_the_tunnel_that_it_is_handed() {
    let [long, short] = [cave(90, 1), cave(60, 2)];
    let [used, unused] = [&long, &short]
        .map(|cave| CavePainter::new(&Looks::default(), cave, 1, View::full(96, 54)));
    assert_ne!(picture(&used, &long), picture(&unused, &short));
    assert_eq!(picture(&used, &short), picture(&unused, &short));
}

/// A short game of the modern edition, and a painter that has followed it up to an event.
fn up_to(wanted: impl Fn(&Cave) -> bool, input: &Input) -> (Cave, CavePainter) {
    let mut config = Config::modern();
    (config.length, config.monsters) = (30, 0);
    let mut cave = Cave::new(&config, 3).unwrap();
    let mut painter = CavePainter::new(&Looks::modern(), &cave, 1, View::full(96, 54));
    while !wanted(&cave) {
        cave.step(input);
        painter.advance(&cave);
    }
    (cave, painter)
}

#[test]
fn one_cave_dissolves_into_the_next_with_no_jump_and_no_blink() {
    let is_ending =
        |cave: &Cave| cave.state().phase == Phase::Escaped && cave.state().phase_ticks > 320;
    let (mut cave, mut painter) = up_to(is_ending, &Input::default());
    let mut before = picture(&painter, &cave);
    for _ in 0..270 {
        cave.step(&Input::default());
        painter.advance(&cave);
        let now = picture(&painter, &cave);
        let pairs = now.pixels().iter().zip(before.pixels());
        let change: f32 = pairs.map(|(a, b)| (a.tone() - b.tone()).abs().max_element()).sum();
        assert!(change / (96.0 * 54.0) < 0.02, "{change} at {}", cave.state().tick);
        assert!(colour::mean(now.pixels().iter().copied()).tone().max_element() > 0.12);
        before = now;
    }
    assert_eq!(cave.state().game, 1);
}

#[test]
fn only_a_player_is_shown_words() {
    let words = |input: &Input, wanted: fn(&Cave) -> bool| {
        let (cave, painter) = up_to(wanted, input);
        let mut frame = Frame::new(View::new(120, 60, Quality::Coarse));
        painter.draw(&cave, &mut frame);
        frame
            .labels
            .shown
            .iter()
            .map(|label| label.text.to_string())
            .collect::<Vec<_>>()
            .join(" | ")
    };
    let mut forward = Input::default();
    forward.forward = true;
    let [early, out]: [fn(&Cave) -> bool; 2] =
        [|it| it.state().tick == 60, |it| it.state().phase == Phase::Escaped];
    assert_eq!([words(&Input::default(), early), words(&Input::default(), out)], ["", ""]);
    assert!(words(&forward, early).contains("Z C sidestep"));
    let tally = words(&forward, out);
    assert!(tally.contains("0:16") && tally.contains("score"), "{tally}");
}

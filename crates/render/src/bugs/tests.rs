use pixel_bugs::{Colony, Config, Input, Picture};
use raster::{Frame, Image, View, colour};

use super::{BugsPainter, Looks};
use crate::Painter;

const VIEW: View = View { width: 96, height: 48, quality: raster::Quality::Full };

fn config([columns, rows]: [u32; 2], blue: u8) -> Config {
    let mut config = Config::default();
    let colour = |x, y| [(x * 37) as u8, (y * 53) as u8, blue];
    config.picture = Picture::from_fn(columns, rows, colour).unwrap();
    config.speed = Some(20.0);
    config
}

fn fresh(painter: &BugsPainter, colony: &Colony) -> Image {
    let mut frame = Frame::new(VIEW);
    painter.draw(colony, &mut frame);
    frame.image
}

#[test]
fn each_round_shows_the_colonys_cells_as_squares() {
    let looks =
        Looks { show_bugs: false, show_babies: false, show_dead: false, ..Looks::default() };
    let mut colony = Colony::new(&config([32, 16], 200), 1).unwrap();
    colony.set_next_round(&config([16, 8], 90)).unwrap();
    let mut painter = BugsPainter::new(&looks, &colony, 1, VIEW);
    for (round, side) in [(0, 3), (1, 6)] {
        while colony.state().round < round {
            colony.step(&Input::default());
            painter.advance(&colony);
        }
        let cell = |x, y| colour::rgb(colony.state().colour([x / side, y / side]));
        assert_eq!(fresh(&painter, &colony), Image::from_fn(VIEW.width, VIEW.height, cell));
    }
}

#[test]
fn a_kept_frame_equals_a_fresh_one_though_steps_go_unnoted() {
    let mut colony = Colony::new(&config([48, 24], 200), 2).unwrap();
    let mut painter = BugsPainter::new(&Looks::default(), &colony, 2, VIEW);
    let mut frame = Frame::new(VIEW);
    for tick in 0..400 {
        colony.step(&Input::default());
        if tick % 7 != 0 {
            painter.advance(&colony);
        }
        if tick % 3 != 0 {
            painter.draw(&colony, &mut frame);
            assert_eq!(frame.image, fresh(&painter, &colony), "tick {tick}");
        }
    }
    let other = Colony::new(&config([5, 70], 90), 3).unwrap();
    painter.draw(&other, &mut frame);
    painter.advance(&other);
    painter.draw(&other, &mut frame);
    assert_eq!(frame.image, fresh(&BugsPainter::new(&Looks::default(), &other, 3, VIEW), &other));
}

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

fn modern(size: [u32; 2], regrow: f32) -> Config {
    let mut config = config(size, 200);
    (config.speed, config.pointer, config.regrow) = (Some(0.5), true, regrow);
    (config.max_bugs, config.cull_every, config.heredity) = (30, 1.0, regrow > 0.0);
    config
}

#[test]
fn a_kept_frame_equals_a_fresh_one_through_culls_regrowth_and_rounds() {
    for (size, regrow) in [
        ([7, 4], 0.0),
        ([12, 6], 0.0),
        ([40, 20], 0.0),
        ([30, 9], 900.0),
        ([200, 99], 0.0),
        ([1, 1], 50.0),
    ] {
        let mut colony = Colony::new(&modern(size, regrow), 4).unwrap();
        let mut painter = BugsPainter::new(&Looks::default(), &colony, 4, VIEW);
        let (mut frame, mut screen) = (Frame::new(VIEW), Image::new(VIEW.width, VIEW.height));
        for tick in 0..700 {
            let mut input = Input::default();
            input.brush = (tick % 200 == 9).then_some([3, 3]);
            colony.step(&input);
            painter.advance(&colony);
            if tick % 5 == 0 {
                painter.draw(&colony, &mut frame);
                frame.damage.rects().for_each(|area| screen.copy_from(&frame.image, area));
                frame.damage.clear();
                assert!(screen == fresh(&painter, &colony), "{size:?} at tick {tick}");
            }
        }
    }
}

#[test]
fn without_its_bugs_a_run_starts_as_the_picture_itself_black_parts_and_all() {
    let mut config = Config::modern();
    let colour = |x: u32, y: u32| if x < 9 { [0; 3] } else { [(x * 37) as u8, (y * 53) as u8, 9] };
    config.picture = Picture::from_fn(VIEW.width, VIEW.height, colour).unwrap();
    config.speed = Some(0.0);
    let mut colony = Colony::new(&config, 1).unwrap();
    let mut painter =
        BugsPainter::new(&Looks { show_bugs: false, ..Looks::default() }, &colony, 1, VIEW);
    let picture = Image::from_fn(VIEW.width, VIEW.height, |x, y| colour::rgb(colour(x, y)));
    for tick in 0..40 {
        assert!(fresh(&painter, &colony) == picture, "tick {tick}");
        colony.step(&Input::default());
        painter.advance(&colony);
    }
}

#[test]
fn one_round_gives_way_to_the_next_without_a_jump_or_a_blink_of_black() {
    let mut colony = Colony::new(&modern([24, 12], 0.0), 5).unwrap();
    let mut painter = BugsPainter::new(&Looks::default(), &colony, 5, VIEW);
    let (mut before, mut ticks_in_next) = (None, 0);
    while ticks_in_next < 60 {
        colony.step(&Input::default());
        painter.advance(&colony);
        ticks_in_next += colony.state().round;
        let [_, _, blue] =
            colour::channels(colour::mean(fresh(&painter, &colony).pixels().iter().copied()));
        assert!(
            blue > 30 && before.replace(blue).is_none_or(|before: u8| before.abs_diff(blue) < 16),
            "{blue}"
        );
    }
}

#[test]
fn the_modern_look_shows_what_was_eaten_before_it_was_chosen() {
    let mut colony = Colony::new(&modern([48, 24], 0.0), 6).unwrap();
    let plain =
        Looks { show_bugs: false, show_babies: false, show_dead: false, ..Looks::default() };
    let mut painter = BugsPainter::new(&plain, &colony, 6, VIEW);
    let picture = fresh(&painter, &colony);
    while colony.state().eaten_fraction < 0.5 {
        colony.step(&Input::default());
        painter.advance(&colony);
    }
    painter.set_looks(&Looks { show_dead: true, ..plain }, &colony);
    let shown = fresh(&painter, &colony);
    let changed = shown.pixels().iter().zip(picture.pixels()).filter(|(a, b)| a != b).count();
    // Half is eaten. Some of that is mere glints, and some of the rest has crumbled.
    assert!((0.35..0.9).contains(&(changed as f32 / picture.pixels().len() as f32)), "{changed}");
}

use chase_boids::{Chase, Config, Event, Input, Role};
use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use raster::colour::{BLACK, Colour, channels};
use raster::{Frame, Image, Quality, View};

use super::geometry::place;
use super::painter::Backdrop;
use super::painting::{LIFE, Painting};
use super::pond::STAY;
use super::{EscapistPainter, Looks, Paint};
use crate::{Painter, dissolve};

const DISSOLVE: u32 = dissolve::TICKS as u32;

struct Show {
    chase: Chase,
    painter: EscapistPainter,
    view: View,
}

impl Show {
    fn new(paint: Paint, runners: u32, seed: u64, view: View) -> Self {
        let mut config = Config::modern();
        (config.runners, config.aspect) = (Some(runners), view.width as f32 / view.height as f32);
        let (chase, looks) =
            (Chase::new(&config, seed).unwrap(), Looks { paint: Some(paint), ..Looks::default() });
        let painter = EscapistPainter::new(&looks, &chase, seed, view);
        Self { chase, painter, view }
    }

    fn tick(&mut self, input: &Input) {
        self.chase.step(input);
        self.painter.advance(&self.chase);
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&Input::default()));
    }

    fn run_until(&mut self, wanted: fn(&[Event]) -> bool) {
        while !wanted(self.chase.events()) {
            self.run(1);
        }
    }

    fn painting(&self) -> &Painting {
        let Backdrop::Painting(painting, _) = &self.painter.backdrop else { panic!("a pond") };
        painting
    }

    fn picture(&self) -> Image {
        let mut frame = Frame::new(self.view);
        self.painter.draw(&self.chase, &mut frame);
        frame.image
    }

    /// Draws on a kept frame, and copies to `screen` only what is reported as changed.
    fn assert_incremental(&self, frame: &mut Frame, screen: &mut Image) {
        self.painter.draw(&self.chase, frame);
        frame.damage.rects().for_each(|area| screen.copy_from(&frame.image, area));
        frame.damage.clear();
        assert!(*screen == self.picture(), "at tick {}", self.chase.state().tick);
    }

    /// The share of the canvas that is plainly not bare.
    fn painted(&self) -> f32 {
        let bare = channels(self.painting().work.scheme.ground().middle);
        let pixels = self.painting().image.pixels();
        let differs = |pixel: Colour| (0..3).any(|c| channels(pixel)[c].abs_diff(bare[c]) > 30);
        pixels.iter().filter(|&&pixel| differs(pixel)).count() as f32 / pixels.len() as f32
    }
}

fn brightness(pixel: Colour) -> u32 {
    let [red, green, blue] = channels(pixel).map(u32::from);
    (2 * red + 7 * green + blue) / 10
}

fn any_paint() -> impl Strategy<Value = Paint> {
    prop::sample::select([&Paint::STYLES[..], &[Paint::Random], &[Paint::Off; 6]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn incremental_drawing_equals_a_full_redraw(
        paint in any_paint(), runners in prop_oneof![5 => 2..=40_u32, 1 => Just(320)], seed: u64,
        sizes in [[1..200_u32, 1..120], [1..200_u32, 1..120]], coarse: bool,
        gaps in prop::collection::vec(prop_oneof![0..16_u32, 16..70_u32], 8),
    ) {
        let quality = if coarse { Quality::Coarse } else { Quality::Full };
        let mut show = Show::new(paint, runners, seed, View::new(160, 90, quality));
        for [width, height] in sizes {
            let mut input = Input::default();
            input.aspect = Some(width as f32 / height as f32);
            show.view = show.view.resized(width, height);
            show.painter.resize(show.view);
            let (mut frame, mut screen) = (Frame::new(show.view), Image::new(width, height));
            show.assert_incremental(&mut frame, &mut screen);
            for (number, &gap) in gaps.iter().enumerate() {
                input.refresh = number == 1;
                (input.food, input.lead) = ((number == 3).then_some([9.0; 2]), (number == 5).then_some([90.0; 2]));
                show.tick(&std::mem::take(&mut input));
                show.run(gap);
                show.assert_incremental(&mut frame, &mut screen);
            }
        }
    }
}

#[test]
fn every_style_makes_a_picture_with_few_runners_or_many_and_then_starts_afresh() {
    for (paint, runners) in Paint::STYLES.into_iter().flat_map(|paint| [(paint, 2), (paint, 40)]) {
        let mut show = Show::new(paint, runners, 3, View::full(320, 180));
        assert_eq!(show.painted(), 0.0);
        show.run(3600);
        assert!(show.painted() > 0.12, "{paint:?} with {runners}: {}", show.painted());
        if runners == 2 {
            show.run(LIFE - 3600);
            assert_eq!(show.painted(), 0.0, "{paint:?}");
            let (mut frame, mut screen) = (Frame::new(show.view), Image::new(320, 180));
            for _ in 0..DISSOLVE / 7 + 2 {
                show.run(7);
                show.assert_incremental(&mut frame, &mut screen);
            }
        }
    }
}

#[test]
fn paper_gives_way_to_a_dark_ground_so_that_no_pixel_stays_bright() {
    let mut show = Show::new(Paint::Watercolour, 5, 1, View::full(64, 36));
    assert!(
        show.picture().pixels().iter().filter(|&&pixel| brightness(pixel) > 200).count() > 2000
    );
    show.run(LIFE);
    assert!(show.painting().image.pixels().iter().all(|&pixel| brightness(pixel) < 40));
}

#[test]
fn extreme_frames_work_in_every_style() {
    for paint in Paint::STYLES.into_iter().chain([Paint::Off]) {
        for [width, height] in [[1, 1], [7, 3000], [16_384, 1]] {
            let mut show = Show::new(paint, 9, 1, View::full(width, height));
            show.run(400);
            assert!(
                show.picture().pixels().iter().all(|&pixel| pixel.is_opaque() && pixel != BLACK)
            );
        }
    }
}

#[test]
fn every_fish_shows_in_open_water_and_the_escapist_alone_is_gold() {
    for seed in 0..8 {
        let mut show = Show::new(Paint::Off, 12, seed, View::full(640, 360));
        show.run_until(|events| matches!(events, [Event::Chosen { .. }]));
        show.run(100);
        let picture = show.picture();
        let (mut pack, mut gold) = (Vec::new(), 0);
        for runner in show.chase.state().runners {
            let at = place(runner) / 2.0;
            let pixel = picture.row(at.y as usize)[at.x as usize];
            let [red, _, blue] = channels(pixel).map(i32::from);
            gold += u32::from(red - blue > 90 && runner.role == Role::Escapist);
            assert!(red - blue < 90 || runner.role == Role::Escapist, "seed {seed}");
            pack.push(brightness(pixel));
        }
        pack.sort_unstable();
        assert!(gold == 1 && pack[4] > 90, "seed {seed}: {gold}, {pack:?}");
    }
}

#[test]
fn a_catch_sends_out_rings_of_warm_light() {
    let mut show = Show::new(Paint::Off, 3, 1, View::full(640, 360));
    show.run_until(|events| matches!(events, [.., Event::Catch { .. }]));
    let [.., Event::Catch { escapist, .. }] = *show.chase.events() else { unreachable!() };
    let at = place(&show.chase.state().runners[escapist]) / 2.0;
    // Beyond the gold fish's own light.
    let red = |show: &Show| {
        let picture = show.picture();
        let places = (0..).map(|index| Vec2::new((index % 640) as f32, (index / 640) as f32));
        let ring =
            places.zip(picture.pixels()).filter(|it| (45.0..70.0).contains(&it.0.distance(at)));
        ring.filter(|it| channels(*it.1)[0] > 70).count()
    };
    let before = red(&show);
    show.run(40);
    assert!(red(&show) > before + 200, "{before}, then {}", red(&show));
}

#[test]
fn the_water_moves_where_no_fish_is() {
    let mut show = Show::new(Paint::Off, 2, 3, View::new(640, 360, Quality::Medium));
    let far_from_fish = |show: &Show, index: usize| {
        let at = Vec2::new((index % 640) as f32, (index / 640) as f32) * 2.0;
        show.chase.state().runners.iter().all(|runner| place(runner).distance(at) > 170.0)
    };
    show.run(60);
    let before = show.picture();
    show.run(30);
    let after = show.picture();
    let pairs = before.pixels().iter().zip(after.pixels()).enumerate();
    let moved = pairs.filter(|&(index, (a, b))| a != b && far_from_fish(&show, index)).count();
    assert!(moved > 1000, "{moved}");
}

#[test]
fn one_pond_gives_way_to_the_next_without_a_jump() {
    let mut show = Show::new(Paint::Off, 2, 4, View::full(320, 180));
    show.run(STAY - 301);
    let (mut frame, mut screen) = (Frame::new(show.view), Image::new(320, 180));
    for _ in 0..6 {
        show.run(50);
        show.assert_incremental(&mut frame, &mut screen);
    }
    let total = |image: &Image| image.pixels().iter().map(|&it| brightness(it)).sum::<u32>();
    let differing = |a: &Image, b: &Image, by: u32| {
        let pairs = a.pixels().iter().zip(b.pixels());
        pairs.filter(|&(&a, &b)| brightness(a).abs_diff(brightness(b)) > by).count()
    };
    let first = screen.clone();
    for tick in 0..=DISSOLVE {
        let before = frame.image.clone();
        show.run(1);
        show.painter.draw(&show.chase, &mut frame);
        assert!(differing(&before, &frame.image, 25) < 500, "at tick {tick}");
        assert!(total(&frame.image) > total(&first) * 2 / 3, "it goes dark at tick {tick}");
        if tick % 30 == 0 {
            show.assert_incremental(&mut frame, &mut screen);
        }
    }
    assert!(differing(&first, &screen, 8) > 320 * 180 / 3);
}

#[test]
fn no_pixel_of_a_pond_is_bright_for_long() {
    let mut show = Show::new(Paint::Off, 2, 5, View::full(320, 180));
    let mut times_bright = vec![0; 320 * 180];
    for _ in 0..15 {
        show.run(STAY / 2);
        for (times, &pixel) in times_bright.iter_mut().zip(show.picture().pixels()) {
            *times += u32::from(brightness(pixel) > 128);
        }
        show.run(STAY / 2);
    }
    assert!((1..=5).contains(times_bright.iter().max().unwrap()));
}

#[test]
fn a_saver_changes_a_small_part_of_the_screen_with_few_runners_or_many() {
    for (runners, most) in [(2, 8), (12, 4), (40, 2)] {
        let view = View::new(1920, 1080, Quality::Medium);
        let mut show = Show::new(Paint::Off, runners, 2, view);
        show.run(200);
        let (mut frame, mut changed) = (Frame::new(view), 0);
        for _ in 0..200 {
            show.run(2);
            show.painter.draw(&show.chase, &mut frame);
            changed += frame.damage.rects().map(|area| area.width() * area.height()).sum::<u32>();
            frame.damage.clear();
        }
        assert!(changed / 200 < 1920 * 1080 / most, "{} pixels a frame", changed / 200);
    }
}

#[test]
fn steady_painting_and_drawing_allocate_nothing() {
    let painted = Paint::STYLES.map(|paint| (paint, 12));
    for (paint, runners) in painted.into_iter().chain([(Paint::Off, 12), (Paint::Off, 400)]) {
        let mut show = Show::new(paint, runners, 1, View::full(160, 90));
        let mut frame = Frame::new(show.view);
        let mut play = |frames| {
            for _ in 0..frames {
                show.run(10);
                show.painter.draw(&show.chase, &mut frame);
            }
        };
        play(1);
        assert_eq!(allocation_counter::measure(|| play(70)).count_total, 0, "{paint:?}");
    }
}

#[test]
fn a_frame_that_missed_a_resize_and_the_way_back_still_catches_up() {
    let mut show = Show::new(Paint::Oil, 5, 1, View::full(160, 90));
    let (mut frame, mut screen) = (Frame::new(show.view), Image::new(160, 90));
    show.run(100);
    show.assert_incremental(&mut frame, &mut screen);
    show.painter.resize(View::full(40, 30));
    show.painter.resize(show.view);
    for _ in 0..20 {
        show.run(3);
        show.assert_incremental(&mut frame, &mut screen);
    }
}

#[test]
fn a_painter_draws_another_run_with_fewer_runners_or_more() {
    for paint in [Paint::Off, Paint::Silk] {
        let mut show = Show::new(paint, 40, 1, View::full(160, 90));
        show.run_until(|events| matches!(events, [Event::Chosen { runner: 2.., .. }]));
        let (mut frame, mut screen) = (Frame::new(show.view), Image::new(160, 90));
        for runners in [2, 400, 9] {
            show.chase = Show::new(paint, runners, 2, show.view).chase;
            show.assert_incremental(&mut frame, &mut screen);
            show.run(3);
            show.assert_incremental(&mut frame, &mut screen);
        }
    }
}

//! Puts the figures in the window, and draws only when one has moved.

use raster::{Canvas, Frame, Image, Rect, Repainter};
use skeleton_tree::{Dancer, Figure, Mode, State};

use super::super::camera::Camera;
use super::super::frames::in_frame;
use super::window::Window;
use super::wireframe::Wireframe;
use crate::period_screen::PeriodScreen;

/// In a smaller box, a figure would be a blot.
const LEAST_THUMBNAIL: u32 = 14;

/// What a frame shows.
struct Memo {
    screen: PeriodScreen,
    /// The window with its thumbnails, and what that was drawn from.
    background: Image,
    drawn: Option<(Window, Figure)>,
    /// Every dancer's shift and joints, and the frame on show.
    poses: (Vec<[f32; 2]>, usize),
    repainter: Repainter,
}

pub(in super::super) fn draw(state: &State<'_>, frame: &mut Frame) {
    let fresh = |view| {
        let screen = PeriodScreen::new(view, Wireframe::pixel_in(view));
        Memo {
            background: screen.frame.image.clone(),
            drawn: None,
            poses: (Vec::new(), 0),
            repainter: Repainter::with_tile(screen.frame.view(), PeriodScreen::TILE),
            screen,
        }
    };
    frame.with_memo(fresh, |frame, Memo { screen, background, drawn, poses, repainter }| {
        let (window, lead) = (Window::at(state.tick, screen.frame.view()), state.lead());
        let points = || state.dancers().flat_map(|it| it.joints.iter().copied().chain([it.shift]));
        if drawn.as_ref().is_none_or(|drawn| drawn.0 != window || drawn.1 != *lead.figure) {
            draw_background(&window, &lead, &mut Canvas::new(background));
            *drawn = Some((window, lead.figure.clone()));
            repainter.outdated().add_all();
        } else if poses.1 == state.frame && points().eq(poses.0.iter().copied()) {
            return screen.show(frame);
        }
        poses.0.clear();
        poses.0.extend(points());
        poses.1 = state.frame;

        let mut canvas =
            repainter.repaint(&mut screen.frame, |image, area| image.copy_from(background, area));
        mark_box(&window, state.frame % Figure::FRAMES, &mut canvas);
        draw_dancers(&window, state, &mut canvas.within(window.stage));
        screen.show(frame);
    });
}

fn draw_background(window: &Window, lead: &Dancer<'_>, canvas: &mut Canvas<'_>) {
    window.draw(canvas);
    for index in 0..Figure::FRAMES {
        let area = window.frame_box(index).inset(1, 1);
        in_frame(lead, index, |posed| {
            if area.height() < LEAST_THUMBNAIL {
                return canvas.fill(area, window.ink);
            }
            let (wireframe, camera) = (
                Wireframe { pixel: 1, colour: window.ink },
                Camera::fitting(lead.bounds, area, 0.9),
            );
            wireframe.draw(posed, camera, &mut canvas.reborrow().within(area));
        });
    }
}

fn mark_box(window: &Window, frame: usize, canvas: &mut Canvas<'_>) {
    let area = window.frame_box(frame);
    let (outer, inner) = match area.height() < LEAST_THUMBNAIL {
        true => (area, Rect { bottom: area.top, ..area }),
        false => (area.inset(-1, -1), area.inset(1, 1)),
    };
    let beside = Rect { top: inner.top, bottom: inner.bottom, ..outer };
    for side in [
        Rect { bottom: inner.top, ..outer },
        Rect { top: inner.bottom, ..outer },
        Rect { right: inner.left, ..beside },
        Rect { left: inner.right, ..beside },
    ] {
        canvas.fill(side, window.highlight);
    }
}

/// Side by side, in as many rows as suits the stage's shape.
fn draw_dancers(window: &Window, state: &State<'_>, canvas: &mut Canvas<'_>) {
    let count = if state.lead().is_placed { 1 } else { state.dancers().len() as u32 };
    let stage = window.stage;
    let size_in =
        |rows: u32| (stage.width() / count.div_ceil(rows) * 3 / 2).min(stage.height() / rows);
    let rows = (1..=count).rev().max_by_key(|&rows| size_in(rows)).unwrap_or(1);
    let columns = count.div_ceil(rows);
    let [width, height] = [stage.width() / columns, stage.height() / rows];
    for (place, dancer) in (0..count).cycle().zip(state.dancers()) {
        let [left, top] = [place % columns * width, place / columns * height].map(|at| at as i32);
        let area = Rect::new(stage.left + left, stage.top + top, width, height);
        // A dance reaches well beyond the pose that its bounds are of.
        let camera = Camera::fitting(
            dancer.bounds,
            area,
            if state.mode == Mode::Boogie { 0.62 } else { 0.9 },
        );
        let floor = camera.pixel([0.0, dancer.bounds[3]])[1] as i32;
        let boards = Rect { top: floor, bottom: floor.saturating_add(2), ..area };
        canvas.fill(boards.inset(width as i32 / 8, 0), window.shade);
        Wireframe { pixel: 1, colour: window.ink }.draw(&dancer, camera, canvas);
    }
}

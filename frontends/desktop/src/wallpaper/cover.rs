//! Whether windows hide all of a monitor.

use raster::Rect;

/// An area that is cut into more pieces than this is taken to show.
const MOST_PIECES: usize = 1000;

/// Whether nothing of an area shows between these windows.
pub(super) fn is_hidden(area: Rect, windows: &[Rect]) -> bool {
    let mut showing = vec![area];
    for &window in windows {
        showing = showing.into_iter().flat_map(|piece| without(piece, window)).collect();
        if showing.len() > MOST_PIECES {
            return false;
        }
    }
    showing.is_empty()
}

/// What is left of a piece above, below and beside a window.
fn without(piece: Rect, window: Rect) -> impl Iterator<Item = Rect> {
    let (hole, none) = (piece.intersect(window), Rect::default());
    let parts = match hole.is_empty() {
        true => [piece, none, none, none],
        false => [
            Rect { bottom: hole.top, ..piece },
            Rect { top: hole.bottom, ..piece },
            Rect { left: piece.left, right: hole.left, ..hole },
            Rect { left: hole.right, right: piece.right, ..hole },
        ],
    };
    parts.into_iter().filter(|part| !part.is_empty())
}

#[test]
fn it_agrees_with_looking_at_every_pixel() {
    let (area, mut hidden) = (Rect::new(2, 2, 4, 3), 0);
    let spans = [(0, 9), (0, 3), (3, 1), (3, 6), (4, 4), (7, 2)];
    let all = spans.map(|(x, width)| spans.map(|(y, height)| Rect::new(x, y, width, height)));
    let all = all.as_flattened();
    for number in 0..all.len().pow(3) {
        let windows = [0, 1, 2].map(|digit| all[number / all.len().pow(digit) % all.len()]);
        let is_under = |x, y| windows.iter().any(|window| window.contains(x, y));
        let expected = (2..6).all(|x| (2..5).all(|y| is_under(x, y)));
        assert_eq!(is_hidden(area, &windows), expected, "{windows:?}");
        hidden += usize::from(expected);
    }
    assert!(hidden > 0 && !is_hidden(area, &[]));
}

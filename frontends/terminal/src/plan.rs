//! Choosing how to draw, and at what size.

use raster::{Quality, View};

use crate::capabilities::Capabilities;
use crate::cli::Graphics;
use crate::environment::{self, Environment};
use crate::medium::{CellStyle, Medium, Protocol};
use crate::tty::Size;

/// For a terminal that gives its size as nothing, as a serial line does.
const USUAL_GRID: [u32; 2] = [80, 24];
const LARGEST_GRID: [u32; 2] = [2000, 1000];
/// A VT340's cell, for terminals that do not tell theirs.
const USUAL_CELL: [u32; 2] = [10, 20];
/// A larger window is drawn smaller and stretched by kitty, or only partly filled with sixels.
const MOST_KITTY_PIXELS: u32 = 2560 * 1600;
const MOST_SIXEL_SIDE: u32 = 4096;

/// Everything that decides what bytes a frame becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) medium: Medium,
    /// The frame's width and height in pixels.
    pub(crate) frame: [u32; 2],
    /// The frame's pixels in one character cell.
    pub(crate) cell: [u32; 2],
    /// The terminal's own pixels in one, if it has told.
    pub(crate) real_cell: Option<[u32; 2]>,
    /// Where our pane is, if pixels go through tmux.
    pub(crate) tmux_corner: Option<[u32; 2]>,
}

impl Plan {
    pub(crate) fn new(
        graphics: Graphics,
        environment: Environment,
        capabilities: &Capabilities,
        size: Size,
    ) -> Self {
        let grid = if size.grid.contains(&0) { USUAL_GRID } else { size.grid };
        let is_sane = |cell: &[u32; 2]| cell.iter().all(|side| (2..=256).contains(side));
        let measured = Some([0, 1].map(|axis| size.pixels[axis] / grid[axis]));
        let real_cell = measured.filter(is_sane).or(capabilities.cell.filter(is_sane));
        let grid = [0, 1].map(|axis| grid[axis].min(LARGEST_GRID[axis]));

        let sixel = Protocol::Sixel {
            colours: capabilities.sixel_colours.unwrap_or(256),
            widest: capabilities.sixel_width.unwrap_or(1000),
        };
        // Images that pass through tmux stay on the screen when it changes window.
        let may_choose = environment.depth.is_some() && !environment.multiplexed;
        let has_sixel = capabilities.sixel && !environment.always_claims_sixel;
        let protocol = match graphics {
            Graphics::Kitty => Some(Protocol::Kitty),
            Graphics::Sixel => Some(sixel),
            Graphics::Auto if may_choose && capabilities.kitty => Some(Protocol::Kitty),
            // Sixels are not stretched to fit, so a guess at the cell would leave gaps.
            Graphics::Auto if may_choose && has_sixel && real_cell.is_some() => Some(sixel),
            _ => None,
        };
        let tmux_corner = protocol
            .filter(|_| environment.multiplexed)
            .and_then(|_| environment::tmux_passthrough());
        let medium = match (protocol, environment.depth) {
            (Some(protocol), _) if !environment.multiplexed || tmux_corner.is_some() => {
                Medium::Pixels(protocol)
            }
            _ if graphics == Graphics::Ascii => Medium::Cells(CellStyle::Ascii),
            (_, Some(depth)) if environment.unicode => Medium::Cells(CellStyle::HalfBlocks(depth)),
            (_, Some(depth)) => Medium::Cells(CellStyle::Spaces(depth)),
            (_, None) if environment.unicode => Medium::Cells(CellStyle::Shades),
            (_, None) => Medium::Cells(CellStyle::Ascii),
        };
        let (frame, cell) = fit(medium, grid, real_cell.unwrap_or(USUAL_CELL));
        Self { medium, frame, cell, real_cell, tmux_corner }
    }

    pub(crate) fn is_coarse(&self) -> bool {
        matches!(self.medium, Medium::Cells(_))
    }

    pub(crate) fn view(&self) -> View {
        let quality = if self.is_coarse() { Quality::Coarse } else { Quality::Low };
        View::new(self.frame[0], self.frame[1], quality)
    }

    /// The place in the frame of a pointer that is reported in cells, or in the terminal's pixels.
    pub(crate) fn locate(&self, place: [u32; 2], in_pixels: bool) -> [f32; 2] {
        let unit = self.real_cell.filter(|_| in_pixels).unwrap_or([1, 1]);
        [0, 1].map(|axis| (place[axis] as f32 + 0.5) * self.cell[axis] as f32 / unit[axis] as f32)
    }
}

/// The sizes of the frame and of a cell in it.
fn fit(medium: Medium, [columns, rows]: [u32; 2], mut cell: [u32; 2]) -> ([u32; 2], [u32; 2]) {
    match medium {
        Medium::Cells(_) => ([columns, rows * 2], [1, 2]),
        Medium::Pixels(Protocol::Kitty) => loop {
            let frame = [columns * cell[0], rows * cell[1]];
            if frame[0].saturating_mul(frame[1]) <= MOST_KITTY_PIXELS
                && frame[0].max(frame[1]) <= View::MAX_SIDE
            {
                break (frame, cell);
            }
            cell = cell.map(|side| side.div_ceil(2));
        },
        // An image that reaches the last row, even by rounding up to six pixels, scrolls the screen.
        Medium::Pixels(Protocol::Sixel { .. }) => {
            let height = ((rows - 1) * cell[1]).min(MOST_SIXEL_SIDE) / 6 * 6;
            ([(columns * cell[0]).min(MOST_SIXEL_SIDE), height.max(1)], cell)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::medium::Depth;

    fn plan(graphics: Graphics, grid: [u32; 2], pixels: [u32; 2]) -> Plan {
        Plan::new(graphics, MODERN, &Capabilities::default(), Size { grid, pixels })
    }

    const MODERN: Environment = Environment {
        dumb: false,
        depth: Some(Depth::True),
        unicode: true,
        multiplexed: false,
        always_claims_sixel: false,
    };

    #[test]
    fn zellij_gets_sixel_only_when_the_user_asks() {
        let claims = Capabilities { sixel: true, ..Capabilities::default() };
        let zellij = Environment { always_claims_sixel: true, ..MODERN };
        let is_coarse = |graphics, environment| {
            let size = Size { grid: [80, 24], pixels: [800, 480] };
            Plan::new(graphics, environment, &claims, size).is_coarse()
        };
        assert!(is_coarse(Graphics::Auto, zellij));
        assert!(!is_coarse(Graphics::Auto, MODERN) && !is_coarse(Graphics::Sixel, zellij));
    }

    #[test]
    fn frames_fit_the_window() {
        assert_eq!(plan(Graphics::Blocks, [0, 0], [0, 0]).frame, [80, 48]);
        assert_eq!(plan(Graphics::Kitty, [100, 30], [904, 544]).frame, [900, 540]);
        assert_eq!(plan(Graphics::Kitty, [240, 60], [3840, 2160]).frame, [1920, 1080]);
        // 23 rows of 13 pixels are 299, which hold 49 bands of six.
        assert_eq!(plan(Graphics::Sixel, [80, 24], [480, 312]).frame, [480, 294]);
    }

    #[test]
    fn absurd_sizes_give_modest_frames() {
        for graphics in [Graphics::Blocks, Graphics::Kitty, Graphics::Sixel] {
            for grid in [[1, 1], [65_535, 1], [256, 256], [65_535, 65_535]] {
                let [width, height] = plan(graphics, grid, [65_535, 65_535]).frame;
                assert!((1..=4096 * 4096).contains(&(width * height)), "{graphics:?} {grid:?}");
            }
        }
    }

    #[test]
    fn the_pointer_is_in_the_middle_of_what_it_points_at() {
        let blocks = plan(Graphics::Blocks, [80, 24], [800, 480]);
        assert_eq!(blocks.locate([3, 5], false), [3.5, 11.0]);
        assert_eq!(blocks.locate([32, 102], true), [3.25, 10.25]);
    }
}

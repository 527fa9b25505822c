//! Which windows lie over ours. Under a compositor the server calls every window visible.

use raster::Rect;
use x11rb::protocol::shape::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, MapState, Window, WindowClass};

use crate::x11::X11;

/// The root's children, from the bottom up.
#[derive(Default)]
pub(super) struct Stack(Vec<Layer>);

struct Layer {
    /// Our window, if this is it or its frame.
    ours: Option<Window>,
    /// What it hides.
    area: Option<Rect>,
}

impl Stack {
    pub(super) fn read(x11: &X11, ours: &[Window]) -> Option<Self> {
        let connection = &x11.connection;
        let top_of = |&window: &Window| x11.ancestry(window).filter(|&it| it != x11.root).last();
        let tops: Vec<_> = ours.iter().map(top_of).collect();
        let children = connection.query_tree(x11.root).ok()?.reply().ok()?.children;
        // All are asked about at once, as there may be hundreds.
        let asked: Vec<_> =
            children.iter().map(|&it| connection.get_window_attributes(it)).collect();
        let layers = children.iter().zip(asked).filter_map(|(&child, asked)| {
            let attributes = asked.ok()?.reply().ok()?;
            let is_drawn = attributes.map_state == MapState::VIEWABLE
                && attributes.class == WindowClass::INPUT_OUTPUT;
            let ours = tops.iter().position(|&top| top == Some(child)).map(|index| ours[index]);
            is_drawn.then(|| Layer { ours, area: hidden_by(x11, child) })
        });
        Some(Self(layers.collect()))
    }

    /// What the windows above one of ours hide.
    pub(super) fn above(&self, window: Window) -> Vec<Rect> {
        let above = self.0.iter().skip_while(|layer| layer.ours != Some(window)).skip(1);
        above.filter_map(|layer| layer.area).collect()
    }
}

/// A window's area, unless it has a shape or lets clicks through, as clear overlays do.
fn hidden_by(x11: &X11, window: Window) -> Option<Rect> {
    let connection = &x11.connection;
    let geometry = connection.get_geometry(window).ok()?;
    let extents = connection.shape_query_extents(window).ok();
    let input = connection.shape_get_rectangles(window, x11rb::protocol::shape::SK::INPUT).ok();
    let is_shaped = extents.and_then(|it| it.reply().ok()).is_some_and(|it| it.bounding_shaped);
    let is_clear = input.and_then(|it| it.reply().ok()).is_some_and(|it| it.rectangles.is_empty());
    let it = geometry.reply().ok().filter(|_| !is_shaped && !is_clear)?;
    let [width, height] =
        [it.width, it.height].map(|side| u32::from(side) + 2 * u32::from(it.border_width));
    Some(Rect::new(it.x.into(), it.y.into(), width, height))
}

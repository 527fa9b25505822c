//! All that the editor shows beyond the core's state.

use render::Look;
use render::blitzman::Camera;

use crate::buttons::{Button, Tool};
use crate::controls::Message;
use crate::layout::Layout;
use crate::palette::Palette;

/// A change to any of this has the editor drawn again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screen {
    pub(crate) layout: Layout,
    pub(crate) look: Look,
    pub(crate) camera: Camera,
    /// The file's name, or a built-in figure's.
    pub(crate) title: String,
    /// Whether the figure differs from its file.
    pub(crate) unsaved: bool,
    pub(crate) tool: Tool,
    pub(crate) shows_help: bool,
    /// Whether unsaved work from an earlier run is on offer.
    pub(crate) offers_work: bool,
    pub(crate) message: Option<Message>,
}

impl Screen {
    pub(crate) fn colours(&self) -> &'static Palette {
        Palette::of(self.look, self.layout.view)
    }
}

/// What a press would act on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hover {
    pub(crate) button: Option<Button>,
    pub(crate) joint: Option<usize>,
}

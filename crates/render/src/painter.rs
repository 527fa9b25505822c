use raster::{Frame, View};
use sim_kit::Simulation;
use sim_kit::settings::Settings;

/// A core that a [`Renderer`](crate::Renderer) can draw. Only this crate implements it.
pub trait Drawable: Simulation {
    /// The settings of its picture.
    type Looks: Settings;

    #[doc(hidden)]
    type Painter: Painter<Self>;
}

/// What draws one core. It is internal to idlewild, with no promise of stability.
///
/// `draw` changes only the frame, so a picture does not depend on how often pictures are drawn.
pub trait Painter<Core: Drawable>: Send {
    /// A painter for a core as it is now. The seed decides the decoration.
    fn new(looks: &Core::Looks, core: &Core, seed: u64, view: View) -> Self;

    /// Follows each step, and keeps whatever outlasts one, such as trails and marks.
    fn advance(&mut self, _core: &Core) {}

    /// Says what later frames will be drawn for.
    fn resize(&mut self, _view: View) {}

    /// Brings a frame up to date.
    fn draw(&self, core: &Core, frame: &mut Frame);
}

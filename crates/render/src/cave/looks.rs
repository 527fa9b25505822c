use crate::Look;

sim_kit::settings! {
    /// How the cave is drawn. With no `detail`, a `Renderer` draws the modern look at full size.
    pub struct Looks {
        /// The style of the picture.
        #[label("Look", first)]
        look: Look = Look::Modern => { Original: Look::Original };
        /// The share of the full resolution to draw at; auto keeps a viewer to 1920x1080 and a saver to 960x540, and the original look to about 400 lines, or 300 in a saver.
        #[label("Sharpness")]
        detail: Option<f32> = None, 0.1..=1.0;
    }
}

sim_kit::editions!(Looks);

sim_kit::choices! {
    /// The style in which a scene is drawn. Any look draws any rules, and none changes a hash.
    pub enum Look {
        /// As the scene's first author described it.
        Original = "original",
        /// The best that we can draw.
        Modern = "modern",
    }
}

crate::choices! {
    /// A set of defaults. Every `Config` has one of each.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Edition {
        /// As the scene's first author described it.
        Original = "original",
        /// The first release's rules, which never change. It is what `Default` gives.
        Standard = "standard",
        /// The best that we know. A later release may choose other values for it.
        Modern = "modern",
    }
}

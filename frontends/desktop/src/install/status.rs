//! What the settings dialog is told of starting when idle.

pub(crate) struct Status {
    /// Whether the saver is set up to start by itself.
    pub is_on: bool,
    /// What else the user should know, in sentences.
    pub notes: Vec<String>,
}

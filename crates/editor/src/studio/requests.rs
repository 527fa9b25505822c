//! What the studio asks of whoever has the files.

use super::exporting::ExportChoice;

/// Something to be done once the next step's edits are in. A name is taken from the folder that
/// was last listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Start on this built-in figure, or with none on a blank one.
    New(Option<&'static str>),
    /// Let the user choose a file in the platform's own way, or else list the figure's folder.
    Choose,
    /// List a folder; with none, the figure's own.
    Browse(Option<String>),
    /// Open a file.
    Open(String),
    /// Save the figure where it belongs.
    Save,
    /// Save it under a name.
    SaveAs {
        /// The name, with its ending.
        name: String,
        /// Whether a file of that name may go.
        replace: bool,
    },
    /// Export it.
    Export {
        /// The name, whose ending says in which format.
        name: String,
        /// Whether files of that name may go.
        replace: bool,
        /// The rest.
        choice: ExportChoice,
    },
    /// Give up the export in progress.
    StopExport,
    /// The offered work has been taken or refused, and need not be offered again.
    ForgetOffer,
}

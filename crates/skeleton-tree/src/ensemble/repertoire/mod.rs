//! The styles. They are seen as silhouettes, so poses are made of long lines, are seldom square to
//! the audience, and keep sky between arms and body.

mod ballet;
mod charleston;
mod disco;
mod flamenco;
mod manner;
mod positions;
mod street;
mod sway;

pub(super) use manner::{Manner, Move};

use super::view::Style;

pub(super) const DANCED: [Style; 5] =
    [Style::Disco, Style::Flamenco, Style::Street, Style::Ballet, Style::Charleston];

pub(super) fn manner(style: Style) -> &'static Manner {
    match style {
        Style::Disco => &disco::MANNER,
        Style::Street => &street::MANNER,
        Style::Ballet => &ballet::MANNER,
        Style::Charleston => &charleston::MANNER,
        Style::Flamenco => &flamenco::MANNER,
        Style::Sway => &sway::MANNER,
    }
}

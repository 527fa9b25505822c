//! Telling picture formats apart.

use std::path::Path;

use image::ImageFormat;

/// A format that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Common(ImageFormat),
    /// HEIC and AVIF, which share a container.
    Heif,
    JpegXl,
}

impl Kind {
    pub(super) const NAMES: &str = "PNG, JPEG, GIF, BMP, WebP, TIFF, TGA, JPEG XL, HEIC or AVIF";

    /// That of a file that starts with these bytes. Only TGA, which has no signature, goes by name.
    pub(crate) fn of(head: &[u8], path: &Path) -> Option<Self> {
        const HEIF_BRANDS: [&[u8]; 8] =
            [b"heic", b"heix", b"hevc", b"heim", b"mif1", b"msf1", b"avif", b"avis"];
        let brand = head.get(4..12).and_then(|box_start| box_start.strip_prefix(b"ftyp"));
        if brand.is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
            return Some(Self::Heif);
        }
        if head.starts_with(b"\xff\x0a") || head.starts_with(b"\0\0\0\x0cJXL ") {
            return Some(Self::JpegXl);
        }
        let named = ImageFormat::from_path(path).ok().filter(|&it| it == ImageFormat::Tga);
        let guessed = image::guess_format(head).ok().filter(ImageFormat::reading_enabled);
        guessed.or(named).map(Self::Common)
    }

    pub(super) fn was_in_first_release(self) -> bool {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
        matches!(self, Self::Common(Png | Jpeg | Gif | Bmp | WebP))
    }
}

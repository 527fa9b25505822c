//! HEIC and AVIF, through the system's libheif, which is loaded when one is met.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::Read;
use std::ptr::null_mut;
use std::sync::LazyLock;

use image::{DynamicImage, RgbImage, RgbaImage};
use libloading::Library;
use moxcms::{CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics};

const NAMES: &[&str] = if cfg!(windows) {
    &["heif.dll", "libheif.dll"]
} else if cfg!(target_os = "macos") {
    &["libheif.1.dylib", "/opt/homebrew/lib/libheif.1.dylib", "/usr/local/lib/libheif.1.dylib"]
} else {
    &["libheif.so.1"]
};
const HOW_TO_GET: &str = if cfg!(windows) {
    "put heif.dll and its decoders beside the program"
} else if cfg!(target_os = "macos") {
    "brew install libheif"
} else {
    "install the package libheif1 or libheif, and its plug-ins for libde265 and dav1d"
};

// From heif.h.
const RGB: c_int = 1;
const INTERLEAVED: c_int = 10;
const INTERLEAVED_WITH_ALPHA: c_int = 11;
const UNSUPPORTED_FEATURE: c_int = 4;
const PLUGIN_LOADING_ERROR: c_int = 11;

type Handle = *mut c_void;
type Picture = (DynamicImage, Option<ColorProfile>);

#[repr(C)]
struct Outcome {
    code: c_int,
    subcode: c_int,
    message: *const c_char,
}

/// The start of `heif_color_profile_nclx`.
#[repr(C)]
struct Nclx {
    version: u8,
    primaries: c_int,
    transfer: c_int,
}

macro_rules! functions {
    ($($name:ident: fn($($argument:ty),*) $(-> $result:ty)?;)*) => {
        struct Heif {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Heif {
            fn load(names: &[&str]) -> Option<Self> {
                // SAFETY: libheif's initializers have no preconditions, the types are those of
                // heif.h, and the library is kept for as long as its functions.
                unsafe {
                    let library = names.iter().find_map(|&name| Library::new(name).ok())?;
                    Some(Self {
                        $($name: *library.get(concat!("heif_", stringify!($name))).ok()?,)*
                        _library: library,
                    })
                }
            }
        }
    };
}

functions! {
    context_alloc: fn() -> Handle;
    context_free: fn(Handle);
    context_read_from_memory_without_copy: fn(Handle, *const u8, usize, Handle) -> Outcome;
    context_get_primary_image_handle: fn(Handle, *mut Handle) -> Outcome;
    image_handle_release: fn(Handle);
    image_handle_get_width: fn(Handle) -> c_int;
    image_handle_get_height: fn(Handle) -> c_int;
    image_handle_has_alpha_channel: fn(Handle) -> c_int;
    image_handle_get_raw_color_profile_size: fn(Handle) -> usize;
    image_handle_get_raw_color_profile: fn(Handle, *mut u8) -> Outcome;
    image_handle_get_nclx_color_profile: fn(Handle, *mut Handle) -> Outcome;
    nclx_color_profile_free: fn(Handle);
    decode_image: fn(Handle, *mut Handle, c_int, c_int, Handle) -> Outcome;
    image_release: fn(Handle);
    image_get_width: fn(Handle, c_int) -> c_int;
    image_get_height: fn(Handle, c_int) -> c_int;
    image_get_plane_readonly: fn(Handle, c_int, *mut c_int) -> *const u8;
}

/// Something of libheif's, with the function that frees it.
struct Owned(Handle, unsafe extern "C" fn(Handle));

impl Drop for Owned {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: libheif made it, this is its function, and it is not used again.
            unsafe { (self.1)(self.0) }
        }
    }
}

/// The main picture, upright. `check_size` may refuse it before it is decoded.
pub(super) fn decode(
    file: &mut dyn Read,
    check_size: fn([u32; 2]) -> Result<(), String>,
) -> Result<Picture, String> {
    static HEIF: LazyLock<Option<Heif>> = LazyLock::new(|| Heif::load(NAMES));
    let heif = HEIF.as_ref().ok_or(format!("HEIC and AVIF need libheif: {HOW_TO_GET}"))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    heif.decode(&bytes, check_size)
}

impl Heif {
    fn decode(
        &self,
        bytes: &[u8],
        check_size: fn([u32; 2]) -> Result<(), String>,
    ) -> Result<Picture, String> {
        // SAFETY: each handle is used only once the call that makes it has succeeded, and is freed
        // before what it came from, `bytes` last. The plane has `height` rows, `stride` apart.
        unsafe {
            let context = Owned((self.context_alloc)(), self.context_free);
            let read = self.context_read_from_memory_without_copy;
            read(context.0, bytes.as_ptr(), bytes.len(), null_mut()).checked()?;
            let mut main = Owned(null_mut(), self.image_handle_release);
            (self.context_get_primary_image_handle)(context.0, &mut main.0).checked()?;
            let sides = [self.image_handle_get_width, self.image_handle_get_height];
            check_size(sides.map(|side| side(main.0) as u32))?;

            let has_alpha = (self.image_handle_has_alpha_channel)(main.0) != 0;
            let layout = if has_alpha { INTERLEAVED_WITH_ALPHA } else { INTERLEAVED };
            let mut image = Owned(null_mut(), self.image_release);
            (self.decode_image)(main.0, &mut image.0, RGB, layout, null_mut()).checked()?;
            let sides = [self.image_get_width, self.image_get_height];
            let [width, height] = sides.map(|side| side(image.0, INTERLEAVED) as u32);
            check_size([width, height])?;
            let (row_bytes, mut stride) = (width as usize * (3 + usize::from(has_alpha)), 0);
            let plane = (self.image_get_plane_readonly)(image.0, INTERLEAVED, &mut stride);
            if plane.is_null() || stride < row_bytes as c_int {
                return Err("the picture is damaged".into());
            }
            let row = |y| std::slice::from_raw_parts(plane.add(y * stride as usize), row_bytes);
            let rows = (0..height as usize).map(row).collect::<Vec<_>>().concat();
            let pixels = match has_alpha {
                true => RgbaImage::from_raw(width, height, rows).map(DynamicImage::from),
                false => RgbImage::from_raw(width, height, rows).map(DynamicImage::from),
            };
            Ok((pixels.ok_or("the picture is damaged")?, self.profile(&main)))
        }
    }

    /// An ICC profile, or else the numbers by which video names its colours.
    fn profile(&self, main: &Owned) -> Option<ColorProfile> {
        // SAFETY: `main` is a live image handle, `icc` has the size that libheif states, and
        // `nclx` is read only once it has been made.
        let (primaries, transfer) = unsafe {
            let mut icc = vec![0; (self.image_handle_get_raw_color_profile_size)(main.0)];
            if !icc.is_empty() {
                (self.image_handle_get_raw_color_profile)(main.0, icc.as_mut_ptr())
                    .checked()
                    .ok()?;
                return ColorProfile::new_from_slice(&icc).ok();
            }
            let mut nclx = Owned(null_mut(), self.nclx_color_profile_free);
            (self.image_handle_get_nclx_color_profile)(main.0, &mut nclx.0).checked().ok()?;
            nclx.0.cast::<Nclx>().as_ref().map(|it| (it.primaries as u8, it.transfer as u8))?
        };
        // Photographs that name video's curve, or none, are shown with sRGB's by other programs.
        let transfer_characteristics = match transfer {
            1 | 2 | 6 | 14 | 15 => TransferCharacteristics::Srgb,
            other => other.try_into().ok()?,
        };
        Some(ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: primaries.try_into().ok().filter(|_| primaries != 2)?,
            transfer_characteristics,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        }))
    }
}

impl Outcome {
    fn checked(self) -> Result<(), String> {
        // SAFETY: libheif's message is never null, and lasts until its next call.
        let message = || unsafe { CStr::from_ptr(self.message) }.to_string_lossy();
        match self.code {
            0 => Ok(()),
            UNSUPPORTED_FEATURE | PLUGIN_LOADING_ERROR => {
                Err(format!("libheif cannot decode it ({}): {HOW_TO_GET}", message()))
            }
            _ => Err(format!("the picture is damaged: {}", message())),
        }
    }
}

//! Capturing through GDI.

use std::ptr::null_mut;

use raster::{Image, Rect, colour};
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BitBlt, CAPTUREBLT, CreateCompatibleBitmap,
    CreateCompatibleDC, DIB_RGB_COLORS, DeleteDC, DeleteObject, GetDC, GetDIBits, ReleaseDC,
    SRCCOPY, SelectObject,
};

/// Part of the desktop, in real pixels: winit has made the process aware of each monitor's scale.
#[allow(unsafe_code)]
pub(crate) fn picture(area: Rect) -> Option<Image> {
    formats::size::check(area.width().into(), area.height().into()).ok()?;
    let mut image = Image::new(area.width(), area.height());
    let (width, height) = (area.width() as i32, area.height() as i32);
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: width,
        // A negative height puts the top row first.
        biHeight: -height,
        biPlanes: 1,
        biBitCount: 32,
        biCompression: BI_RGB,
        ..Default::default()
    };
    let mut info = BITMAPINFO { bmiHeader: header, ..Default::default() };
    let pixels = image.pixels_mut().as_mut_ptr().cast();
    // SAFETY: `pixels` has room for the rows that `info` describes. GDI refuses a null handle, and
    // each one that is made here is freed here.
    let is_whole = unsafe {
        let screen = GetDC(null_mut());
        let memory = CreateCompatibleDC(screen);
        let bitmap = CreateCompatibleBitmap(screen, width, height);
        let before = SelectObject(memory, bitmap);
        let how = SRCCOPY | CAPTUREBLT;
        let copied = BitBlt(memory, 0, 0, width, height, screen, area.left, area.top, how);
        SelectObject(memory, before);
        let rows = GetDIBits(memory, bitmap, 0, area.height(), pixels, &mut info, DIB_RGB_COLORS);
        DeleteObject(bitmap);
        DeleteDC(memory);
        ReleaseDC(null_mut(), screen);
        copied != 0 && rows == height
    };
    image.pixels_mut().iter_mut().for_each(|pixel| *pixel = colour::hex(pixel.word()));
    is_whole.then_some(image)
}

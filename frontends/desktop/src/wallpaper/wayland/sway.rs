//! Asking sway what its windows hide. Before 1.10 it wants frames even under tiles.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use raster::Rect;
use serde_json::Value;

use super::state::News;

/// See sway-ipc(7).
const MAGIC: &[u8] = b"i3-ipc";
const SUBSCRIBE: u32 = 2;
const GET_TREE: u32 = 4;
const LONGEST_MESSAGE: u32 = 16 << 20;
/// The tree is asked for after this long, by when a change has been laid out.
const SETTLING: Duration = Duration::from_millis(100);

/// Tells of what is covered from now on, if this is sway.
pub(super) fn follow(tell: impl Fn(News) + Send + 'static) {
    let Some(path) = std::env::var_os("SWAYSOCK") else { return };
    std::thread::spawn(move || {
        let _ = UnixStream::connect(path).and_then(|socket| listen(socket, &tell));
        // What can no longer be known must not keep the picture still.
        tell(News::Covers(Vec::new()));
    });
}

fn listen(mut socket: UnixStream, tell: &impl Fn(News)) -> io::Result<()> {
    send(&mut socket, SUBSCRIBE, r#"["window", "workspace"]"#)?;
    let mut is_asking = false;
    loop {
        let (kind, message) = receive(&mut socket)?;
        let change = message["change"].as_str();
        if kind == GET_TREE {
            is_asking = false;
            tell(News::Covers(covers(&message)));
        } else if change != Some("title") && !std::mem::replace(&mut is_asking, true) {
            std::thread::sleep(SETTLING);
            send(&mut socket, GET_TREE, "")?;
        }
    }
}

fn send(socket: &mut impl Write, kind: u32, text: &str) -> io::Result<()> {
    let [length, kind] = [text.len() as u32, kind].map(u32::to_ne_bytes);
    socket.write_all(&[MAGIC, &length, &kind, text.as_bytes()].concat())
}

fn receive(socket: &mut impl Read) -> io::Result<(u32, Value)> {
    let mut header = [0; MAGIC.len() + 8];
    socket.read_exact(&mut header)?;
    let [length, kind] =
        [0, 1].map(|it| u32::from_ne_bytes(header[MAGIC.len()..].as_chunks().0[it]));
    if !header.starts_with(MAGIC) || length > LONGEST_MESSAGE {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut text = vec![0; length as usize];
    socket.read_exact(&mut text)?;
    // A window's title need not be UTF-8.
    Ok((kind, serde_json::from_str(&String::from_utf8_lossy(&text))?))
}

fn children<'a>(node: &'a Value, kind: &str) -> &'a [Value] {
    node[kind].as_array().map_or(&[], Vec::as_slice)
}

fn rect(value: &Value) -> Rect {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| value[key].as_i64().unwrap_or(0) as i16);
    Rect::new(x.into(), y.into(), width.max(0) as u32, height.max(0) as u32)
}

/// The outputs that tiles fill, up to their bars, and the floating windows.
fn covers(tree: &Value) -> Vec<Rect> {
    let on_output = |output: &Value| {
        let mut workspaces = children(output, "nodes").iter();
        let shown = workspaces.find(|it| it["name"] == output["current_workspace"])?;
        let (whole, inner) = (rect(&output["rect"]), rect(&shown["rect"]));
        // Bars take a side or two from a workspace, and gaps all four.
        let has_gaps = whole.inset(1, 1).intersect(inner) == inner;
        let is_filled = !has_gaps && !children(shown, "nodes").is_empty() && is_seamless(shown);
        let floating = children(shown, "floating_nodes").iter().map(|it| rect(&it["rect"]));
        Some(Vec::from_iter(floating.chain(is_filled.then_some(whole))))
    };
    children(tree, "nodes").iter().filter_map(on_output).flatten().collect()
}

/// Whether there is no gap between a container's tiles. A title bar is above its window's `rect`.
fn is_seamless(node: &Value) -> bool {
    let touches = |pair: &[Value]| {
        let [first, second] = [&pair[0], &pair[1]].map(|it| rect(&it["rect"]));
        let title = rect(&pair[1]["deco_rect"]).height() as i32;
        match node["layout"].as_str() {
            Some("splith") => second.left <= first.right,
            Some("splitv") => second.top - title <= first.bottom,
            _ => true,
        }
    };
    let tiles = children(node, "nodes");
    tiles.windows(2).all(touches) && tiles.iter().all(is_seamless)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Whether an output of 800x600 is covered, with this workspace and tiles side by side on it.
    fn is_covered(workspace: [i32; 4], tiles: &[[i32; 4]]) -> bool {
        let rect = |[x, y, w, h]: [i32; 4]| json!({"x": x, "y": y, "width": w, "height": h});
        let tiles: Vec<_> = tiles.iter().map(|&tile| json!({"rect": rect(tile)})).collect();
        let whole = rect([0, 0, 800, 600]);
        let workspaces = json!([
            {"name": "away", "rect": whole, "nodes": [{"rect": whole}]},
            {"name": "here", "rect": rect(workspace), "layout": "splith", "nodes": tiles},
        ]);
        let output = json!({"rect": whole, "current_workspace": "here", "nodes": workspaces});
        covers(&json!({"nodes": [output]})) == [Rect::new(0, 0, 800, 600)]
    }

    #[test]
    fn tiles_cover_an_output_below_its_bar_unless_there_are_gaps() {
        let below_bar = [0, 20, 800, 580];
        assert!(is_covered(below_bar, &[[0, 20, 400, 580], [400, 20, 400, 580]]));
        assert!(!is_covered(below_bar, &[]));
        assert!(!is_covered(below_bar, &[[0, 20, 395, 580], [405, 20, 395, 580]]));
        assert!(!is_covered([10, 30, 780, 560], &[[10, 30, 780, 560]]));
    }

    #[test]
    fn only_a_whole_message_of_a_sane_length_is_read() {
        let mut bytes = Vec::new();
        send(&mut bytes, GET_TREE, "[7]").unwrap();
        assert_eq!(receive(&mut &bytes[..]).unwrap(), (GET_TREE, json!([7])));
        assert!((0..bytes.len()).all(|length| receive(&mut &bytes[..length]).is_err()));
        bytes[MAGIC.len()..][..4].fill(0xff);
        assert_eq!(receive(&mut &bytes[..]).unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}

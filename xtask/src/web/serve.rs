//! A plain file server, for this computer alone.

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

const TYPES: [(&str, &str); 6] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("txt", "text/plain; charset=utf-8"),
    ("wasm", "application/wasm"),
];

pub(super) fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}; try another --port"))?;
    println!("Serving it at http://{}/ until Ctrl+C", server.server_addr());
    for request in server.incoming_requests() {
        let path = file_for(request.url()).map(|file| site.join(file)).filter(|it| it.is_file());
        let response = match path.and_then(|path| Some((File::open(&path).ok()?, path))) {
            Some((file, path)) => {
                let known = TYPES.iter().find(|it| path.extension().is_some_and(|own| own == it.0));
                let kind = known.map_or("application/octet-stream", |known| known.1);
                let kind = Header::from_bytes("Content-Type", kind).expect("it is ASCII");
                Response::from_file(file).with_header(kind).boxed()
            }
            None => Response::from_string("There is no such file.").with_status_code(404).boxed(),
        };
        // A browser that has gone away needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

/// The file within the site that an address means.
fn file_for(address: &str) -> Option<PathBuf> {
    let path = address.split('?').next()?.strip_prefix('/')?;
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    let file = PathBuf::from(format!("{path}{index}"));
    file.components().all(|part| matches!(part, Component::Normal(_))).then_some(file)
}

#[test]
fn only_files_within_the_site_are_served() {
    assert_eq!(file_for("/?scene=bugs"), Some("index.html".into()));
    assert_eq!(file_for("/lib/engine.js"), Some("lib/engine.js".into()));
    assert_eq!(["/../secret", "//secret", "/lib/../../secret"].map(file_for), [None, None, None]);
}

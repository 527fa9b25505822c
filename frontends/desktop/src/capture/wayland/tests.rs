//! A stand-in for a compositor that has ext-image-copy-capture, which Debian's sway lacks.

use std::fs::File;
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use wayland_backend::protocol::{Argument, Message};
use wayland_backend::rs::server::{
    Backend, ClientId, GlobalHandler, GlobalId, Handle, ObjectData, ObjectId,
};
use wayland_client::Proxy;
use wayland_client::protocol::wl_output::Transform;
use wayland_client::protocol::wl_shm::{Format, WlShm};

use super::*;

#[derive(Default)]
struct Compositor {
    refuses: bool,
    memory: Option<File>,
    stride: u64,
    has_buffer: bool,
}

struct Object;

fn send(handle: &Handle, object: &ObjectId, event: &str, args: Vec<Argument<ObjectId, RawFd>>) {
    let opcode = object.interface().events.iter().position(|it| it.name == event).unwrap() as u16;
    handle.send_event(Message { sender_id: object.clone(), opcode, args: args.into() }).unwrap();
}

impl GlobalHandler<Compositor> for Object {
    fn bind(
        self: Arc<Self>,
        handle: &Handle,
        _: &mut Compositor,
        _: ClientId,
        _: GlobalId,
        object: ObjectId,
    ) -> Arc<dyn ObjectData<Compositor>> {
        if object.interface().name == "wl_output" {
            send(handle, &object, "name", vec![Argument::Str(Some(Box::new(c"DP-1".into())))]);
            send(handle, &object, "done", vec![]);
        }
        self
    }
}

impl ObjectData<Compositor> for Object {
    fn request(
        self: Arc<Self>,
        handle: &Handle,
        state: &mut Compositor,
        _: ClientId,
        Message { sender_id: object, opcode, args }: Message<ObjectId, OwnedFd>,
    ) -> Option<Arc<dyn ObjectData<Compositor>>> {
        let number = |number: u32| vec![Argument::Uint(number)];
        match (object.interface().requests[usize::from(opcode)].name, &args[..]) {
            ("create_session", [Argument::NewId(session), ..]) => {
                send(handle, session, "buffer_size", vec![Argument::Uint(1), Argument::Uint(2)]);
                send(handle, session, "shm_format", number(Format::Nv12.into()));
                send(handle, session, "shm_format", number(Format::Xbgr8888.into()));
                send(handle, session, "done", vec![]);
            }
            ("create_pool", [_, Argument::Fd(memory), _]) => {
                state.memory = Some(memory.try_clone().unwrap().into());
            }
            ("create_buffer", [.., Argument::Int(stride), _]) => state.stride = *stride as u64,
            ("attach_buffer", _) => state.has_buffer = true,
            ("capture", _) if state.refuses || !state.has_buffer => {
                send(handle, &object, "failed", number(0));
            }
            ("capture", _) => {
                let memory = state.memory.as_ref().unwrap();
                memory.write_all_at(&[1, 2, 3, 0], 0).unwrap();
                memory.write_all_at(&[4, 5, 6, 0], state.stride).unwrap();
                send(handle, &object, "transform", number(Transform::_90.into()));
                send(handle, &object, "ready", vec![]);
            }
            _ => {}
        }
        matches!(args.first(), Some(Argument::NewId(_))).then_some(self)
    }

    fn destroyed(self: Arc<Self>, _: &Handle, _: &mut Compositor, _: ClientId, _: ObjectId) {}
}

fn captured(mut compositor: Compositor, output: &'static str) -> Option<Image> {
    let (mut server, (ours, theirs)) = (Backend::new().unwrap(), UnixStream::pair().unwrap());
    for it in [WlOutput::interface(), WlShm::interface(), Sources::interface(), Copier::interface()]
    {
        server.handle().create_global(it, it.version, Arc::new(Object));
    }
    server.handle().insert_client(theirs, Arc::new(())).unwrap();
    let connection = Connection::from_socket(ours).unwrap();
    let client = std::thread::spawn(move || picture_from(connection, output, 600 * PATIENCE));
    while !client.is_finished() {
        server.dispatch_all_clients(&mut compositor).unwrap();
        server.flush(None).unwrap();
        std::thread::yield_now();
    }
    client.join().unwrap()
}

#[test]
#[ignore = "needs libwayland-client"]
fn ext_image_copy_capture_gives_the_named_output_upright_or_nothing() {
    let image = captured(Compositor::default(), "DP-1").unwrap();
    assert_eq!((image.size(), image.words()), ([2, 1], &[0xff04_0506, 0xff01_0203][..]));
    assert!(captured(Compositor::default(), "DP-2").is_none());
    assert!(captured(Compositor { refuses: true, ..Default::default() }, "DP-1").is_none());
}

//! Serves HTTP/1 through hyper, with limits on connections, on requests' sizes and on silence.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cartwright_base::{Colour, Diagnostic};
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{StatusCode, http};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutStream;

use crate::routes::Routes;

const LONGEST_HEAD: usize = 64 << 10;
const LONGEST_BODY: u64 = 1 << 20;
const MOST_CONNECTIONS: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// Accepting fails while the process has no file descriptor to spare.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

/// The page runs only its own scripts, talks only to this server, and cannot be framed or embedded.
const POLICY: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub type Request = http::Request<Bytes>;

pub struct Response {
    pub status: StatusCode,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(status: StatusCode, text: impl Into<String>) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8", body: text.into().into_bytes() }
    }

    pub fn json(value: serde_json::Value) -> Self {
        Self { status: StatusCode::OK, media_type: "application/json", body: value.to_string().into_bytes() }
    }

    pub fn refusal(problem: Diagnostic) -> Self {
        Self::text(StatusCode::UNPROCESSABLE_ENTITY, problem.render(Colour::Plain))
    }

    fn into_http(self) -> http::Response<Full<Bytes>> {
        let mut response = http::Response::new(self.body.into());
        *response.status_mut() = self.status;
        for (name, value) in POLICY.into_iter().chain([(header::CONTENT_TYPE.as_str(), self.media_type)]) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

/// The thread that serves. Dropping this closes the port and every connection.
pub struct Listener {
    stop: Option<oneshot::Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn start(socket: std::net::TcpListener, routes: Routes) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        socket.set_nonblocking(true)?;
        let socket = runtime.block_on(async { TcpListener::from_std(socket) })?;
        runtime.spawn(accept(socket, Arc::new(routes)));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || _ = runtime.block_on(stopped));
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        drop(self.stop.take());
        drop(self.thread.take().map(JoinHandle::join));
    }
}

async fn accept(socket: TcpListener, routes: Arc<Routes>) {
    let mut connections = JoinSet::new();
    loop {
        let Ok((stream, _)) = socket.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        while connections.try_join_next().is_some() {}
        if connections.len() < MOST_CONNECTIONS {
            connections.spawn(serve_connection(stream, routes.clone()));
        }
    }
}

async fn serve_connection(stream: TcpStream, routes: Arc<Routes>) -> io::Result<()> {
    // Otherwise the end of each frame would wait for the browser to acknowledge its start.
    stream.set_nodelay(true)?;
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(LONGEST_SILENCE));
    let service = service_fn(|request| async {
        let response = match read_body(request).await {
            Ok(request) => routes.answer(&request).await,
            Err(problem) => Response::text(StatusCode::BAD_REQUEST, problem.to_string()),
        };
        Ok::<_, Infallible>(response.into_http())
    });
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_SILENCE)
        .max_buf_size(LONGEST_HEAD)
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .await
        .map_err(io::Error::other)
}

async fn read_body(request: http::Request<Incoming>) -> io::Result<Request> {
    let (head, body) = request.into_parts();
    if body.size_hint().exact().is_none_or(|length| length > LONGEST_BODY) {
        return Err(io::Error::other("a body must state its length, which is at most 1 MiB"));
    }
    let body = tokio::time::timeout(LONGEST_SILENCE, body.collect()).await?.map_err(io::Error::other)?;
    Ok(Request::from_parts(head, body.to_bytes()))
}

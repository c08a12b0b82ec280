//! Who may ask, and for what.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use hyper::header::{AUTHORIZATION, HOST, HeaderName, ORIGIN};
use hyper::{Method, StatusCode};
use include_dir::{Dir, include_dir};
use tokio::sync::oneshot;

use crate::command::Command;
use crate::editor;
use crate::http::{Request, Response};
use crate::session::Message;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub struct Routes {
    pub port: u16,
    pub token: String,
    pub root: PathBuf,
    pub session: Sender<Message>,
}

impl Routes {
    pub async fn answer(&self, request: &Request) -> Response {
        // Another site can point its own name at this address, but cannot choose what the browser puts in these.
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
        };
        let origin = header(request, ORIGIN).map(|origin| origin.strip_prefix("http://"));
        if !header(request, HOST).is_some_and(is_ours) || !origin.is_none_or(|host| host.is_some_and(is_ours))
        {
            return Response::text(StatusCode::FORBIDDEN, "this server answers only its own page");
        }
        match (request.method(), request.uri().path()) {
            (&Method::GET | &Method::HEAD, "/") => page_file("/index.html"),
            (&Method::GET | &Method::HEAD, path) => page_file(path),
            (&Method::POST, "/api") if self.has_token(request) => self.ask_session(request.body()).await,
            (&Method::POST, "/api") => Response::text(
                StatusCode::FORBIDDEN,
                "Open the whole address that `cartwright tune` printed. It changes with each run.",
            ),
            _ => Response::text(StatusCode::NOT_FOUND, "there is nothing here"),
        }
    }

    /// Takes the same time however much of a guess is right.
    fn has_token(&self, request: &Request) -> bool {
        let given = header(request, AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        given.is_some_and(|given| {
            let difference = given.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
            given.len() == self.token.len() && difference == 0
        })
    }

    async fn ask_session(&self, body: &[u8]) -> Response {
        let command = match serde_json::from_slice(body) {
            // Reading a large area must not hold up the game.
            Ok(Command::Read { what }) => {
                let root = self.root.clone();
                let read = tokio::task::spawn_blocking(move || editor::read(&root, &what));
                return match read.await {
                    Ok(answer) => answer.map_or_else(Response::refusal, Response::json),
                    Err(_) => Response::text(
                        StatusCode::INTERNAL_SERVER_ERROR,
                        "reading has crashed: see the terminal",
                    ),
                };
            }
            Ok(command) => command,
            Err(problem) => return Response::text(StatusCode::BAD_REQUEST, problem.to_string()),
        };
        let (reply, answer) = oneshot::channel();
        // If the session has ended, this drops `reply`, which ends the wait.
        drop(self.session.send(Message::Asked(command, reply)));
        answer
            .await
            .unwrap_or_else(|_| Response::text(StatusCode::SERVICE_UNAVAILABLE, "the game has stopped"))
    }
}

/// A value that is not text counts as empty, so that it matches nothing.
fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn page_file(path: &str) -> Response {
    let Some(file) = PAGE.get_file(path.trim_start_matches('/')) else {
        return Response::text(StatusCode::NOT_FOUND, "there is nothing here");
    };
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Response { status: StatusCode::OK, media_type, body: file.contents().to_vec() }
}

//! Who may ask, and for what. No request names a file.

use std::sync::mpsc::{self, Sender};

use crate::http::{Request, Response, Status};
use crate::session::Message;

macro_rules! page_files {
    ($($name:literal)*) => { [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = &page_files! {
    "index.html" "style.css" "main.js" "common.js" "controls.js" "game.js" "sound.js"
    "tables.js" "map.js" "sprites.js" "memory.js"
};

pub struct Routes {
    pub port: u16,
    pub token: String,
    pub session: Sender<Message>,
}

impl Routes {
    pub fn answer(&self, request: &Request) -> Response {
        // Another site can point its own name at this address, but cannot choose what the browser puts in these.
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
        };
        let origin = request.header("Origin").map(|origin| origin.strip_prefix("http://"));
        if !request.header("Host").is_some_and(is_ours)
            || !origin.is_none_or(|host| host.is_some_and(is_ours))
        {
            return Response::text(Status::Forbidden, "this server answers only its own page");
        }
        match (&*request.method, &*request.path) {
            ("GET", "/") => page_file("/index.html"),
            ("GET", path) => page_file(path),
            ("POST", "/api") if self.has_token(request) => self.ask_session(&request.body),
            ("POST", "/api") => Response::text(
                Status::Forbidden,
                "Open the whole address that `cartwright tune` printed. It changes with each run.",
            ),
            _ => Response::text(Status::NotFound, "there is nothing here"),
        }
    }

    /// Takes the same time however much of a guess is right.
    fn has_token(&self, request: &Request) -> bool {
        let given = request.header("Authorization").and_then(|value| value.strip_prefix("Bearer "));
        given.is_some_and(|given| {
            let difference = given.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
            given.len() == self.token.len() && difference == 0
        })
    }

    fn ask_session(&self, body: &[u8]) -> Response {
        let command = match serde_json::from_slice(body) {
            Ok(command) => command,
            Err(problem) => return Response::text(Status::BadRequest, problem.to_string()),
        };
        let (reply, answer) = mpsc::channel();
        let answered =
            self.session.send(Message::Asked(command, reply)).ok().and_then(|()| answer.recv().ok());
        answered.unwrap_or_else(|| Response::text(Status::Unavailable, "the game has stopped"))
    }
}

fn page_file(path: &str) -> Response {
    let Some((_, text)) = PAGE.iter().find(|(name, _)| *name == path) else {
        return Response::text(Status::NotFound, "there is nothing here");
    };
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Response { status: Status::Ok, media_type, body: text.as_bytes().to_vec() }
}

//! A page on which a Cartwright game is changed while it runs.
//!
//! One thread rebuilds the project when a file changes (`builder`), one has the game (`session`, `play`) and
//! writes to the sources (`editor`, `edit`), and one serves the page (`http`, `routes`).
//!
//! ```no_run
//! let server = cartwright_tune::Server::start(cartwright_build::Project::find(".")?, 0)?;
//! println!("{}", server.url());
//! server.wait()?;
//! # Ok::<(), cartwright_base::Diagnostic>(())
//! ```

mod builder;
mod command;
mod describe;
mod edit;
mod editor;
mod http;
mod play;
mod routes;
mod session;
mod testing;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use cartwright_base::Diagnostic;
use cartwright_build::Project;

use crate::routes::Routes;
use crate::session::Session;

/// Serves the page on loopback until it is dropped.
pub struct Server {
    port: u16,
    token: String,
    is_stopping: Arc<AtomicBool>,
    game: Option<JoinHandle<()>>,
    builder: Option<JoinHandle<()>>,
    _listener: http::Listener,
}

impl Server {
    /// Returns at once: the page shows how the first build goes. Port 0 is any that is free.
    pub fn start(project: Project, port: u16) -> Result<Self, Diagnostic> {
        let cannot_listen = |error| {
            Diagnostic::error(format!("cannot listen on port {port}: {error}"))
                .help("choose another with `--port`, or leave that out for any free one")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let port = listener.local_addr().map_err(cannot_listen)?.port();
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|error| Diagnostic::error(format!("cannot make a token: {error}")))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));

        let (sender, messages) = mpsc::channel();
        let root = project.root().to_owned();
        let routes = Routes { port, token: token.clone(), root: root.clone(), session: sender.clone() };
        let _listener = http::Listener::start(listener, routes).map_err(cannot_listen)?;
        let is_stopping = Arc::new(AtomicBool::new(false));
        let game = thread::spawn(move || Session::new(root).serve(&messages));
        let builder = thread::spawn({
            let is_stopping = is_stopping.clone();
            move || builder::watch(project, &sender, &is_stopping)
        });
        Ok(Self { port, token, is_stopping, game: Some(game), builder: Some(builder), _listener })
    }

    /// The page's address. The token is in the fragment, which a browser sends to no server.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#{}", self.port, self.token)
    }

    /// Serves until the process is ended.
    pub fn wait(mut self) -> Result<(), Diagnostic> {
        let ended = self.game.take().map_or(Ok(()), JoinHandle::join);
        ended.map_err(|_| Diagnostic::error("the tuning server has failed"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Relaxed);
        drop(self.builder.take().map(JoinHandle::join));
    }
}

use cartwright_tune::*;

fn Server_start(project: cartwright_build::Project, port: u16) -> Result<Server, cartwright_base::Diagnostic> { Server::start(project, port) }
fn Server_url(this: &Server) -> String { Server::url(this) }
fn Server_wait(this: Server) -> Result<(), cartwright_base::Diagnostic> { Server::wait(this) }
implements!(Server: Send + Sync);

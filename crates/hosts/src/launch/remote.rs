//! Remote servers, for hosts that have to be given another URL.

use std::{io, thread};

use didcall_tap::{Proxies, Upstream};

use super::Draft;
use crate::{Host, Launch, Node, Remote, Server};

impl Draft<'_> {
    /// The URL to give the host for each remote server that a proxy would not break.
    pub fn tap_remotes<'s>(&mut self, host: &Host, servers: &'s [Server]) -> io::Result<Vec<(&'s Server, String)>> {
        let (proxies, machine) = (&self.run.proxies, &self.machine);
        let examined: Vec<_> = thread::scope(|scope| {
            let examine = |server: &'s Server| {
                let Launch::Remote(remote) = &server.launch else { return None };
                let url = host.expand(&remote.url, machine);
                Some((server, scope.spawn(move || upstream(&url, remote, &server.entry, proxies))))
            };
            let begun: Vec<_> = servers.iter().filter_map(examine).collect();
            begun.into_iter().filter_map(|(server, thread)| Some((server, thread.join().ok()?))).collect()
        });
        let mut tapped = Vec::new();
        for (server, upstream) in examined {
            match upstream {
                Ok(upstream) => {
                    self.plan.servers.push(server.name.clone());
                    tapped.push((server, self.proxy(Some(&server.name), &upstream)?));
                }
                Err(reason) => self.leave_alone(&server.name, reason),
            }
        }
        Ok(tapped)
    }
}

/// An OAuth token is bound to the server's URL, so under another the host would be signed out.
fn upstream(url: &str, remote: &Remote, entry: &Node, proxies: &Proxies) -> Result<Upstream, &'static str> {
    let upstream = url.parse().map_err(|_| "no-http-url")?;
    let from_variables = entry.get("env_http_headers").into_iter().flat_map(Node::members).map(|header| &header.key);
    let mut headers = remote.headers.iter().map(|(name, _)| name).chain(from_variables);
    let has_token =
        entry.get("bearer_token_env_var").is_some() || headers.any(|name| name.eq_ignore_ascii_case("authorization"));
    let oauth = match entry.get("oauth") {
        Some(setting) => setting.as_bool() != Some(false),
        None => !has_token && proxies.offers_oauth(&upstream).ok_or("oauth-unknown")?,
    };
    if oauth { Err("oauth") } else { Ok(upstream) }
}

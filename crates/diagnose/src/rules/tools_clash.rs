//! Two servers in one host's config have tools that go by one name.

use super::prelude::*;
use crate::fit::CONSUMERS;

pub static RULE: Rule = rule!("tools-clash", Offered, Host, [Forecast(foresee)]);

fn foresee<'l>(scene: &Scene<'l>, server: &'l Server, listing: &'l Listing) -> Vec<Finding> {
    let hosts = scene.checkup.hosts_of(&server.name);
    let clashes = scene.ledger.servers.iter().filter(|other| other.name < server.name).filter_map(|other| {
        let shared = |host: &str| hosts.contains(&host) && scene.checkup.hosts_of(&other.name).contains(&host);
        let theirs = scene.ledger.whole_listing(other).filter(|_| hosts.iter().any(|host| shared(host)))?;
        let finding = RULE.finding().with("other", &other.name).caused_by(&other.name);
        let tools: Vec<_> = [(other, theirs), (server, listing)]
            .into_iter()
            .flat_map(|(owner, listing)| listing.names().map(|tool| (owner.name.as_str(), tool)))
            .collect();
        let lost = CONSUMERS.iter().filter(|host| shared(host.id)).find_map(|host| {
            let across = |&(first, later): &(usize, usize)| tools[first].0 != tools[later].0;
            let (first, later) = host.naming.as_ref()?.merged(tools.iter().copied()).into_iter().find(across)?;
            let finding = finding.clone().with("host", host.name).with("theirs", tools[first].1);
            Some((finding.likely(), tools[first].1, tools[later].1))
        });
        let (finding, their_tool, tool) = lost.or_else(|| {
            let taken: foldhash::HashSet<_> = theirs.names().collect();
            let same = || listing.names().filter(|name| taken.contains(name));
            let finding = finding.saying("message-same").advising("fix-same").with("tools", some_of(same())).note();
            same().next().map(|tool| (finding, tool, tool))
        })?;
        Some(finding.on_tool(tool).citing([theirs.evidence().marking(their_tool), listing.evidence().marking(tool)]))
    });
    clashes.collect()
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn two_servers(hosts: [&'static str; 2]) -> Stage {
        let stage = Stage::default();
        stage.server("git", Wire::Stdio).with_tool(tool("hub_search", "", &[])).connect();
        stage.server("git_hub", Wire::Stdio).with_tool(tool("search", "", &[])).connect();
        let hosts = [("git".into(), vec![hosts[0]]), ("git_hub".into(), vec![hosts[1]])].into();
        stage.checking(Checkup { hosts, ..Checkup::default() })
    }

    #[test]
    fn a_host_joins_two_names_into_one() {
        two_servers(["opencode"; 2]).fires("tools-clash", &["opencode", "hub_search", "git_hub"]);
    }

    #[test]
    fn a_shared_name_that_prefixes_keep_apart_is_a_note() {
        assert!(!two_servers(["claude-code"; 2]).finds("tools-clash", &["get_quota, search_contacts"]).is_alarm());
    }

    #[test]
    fn servers_of_different_hosts_never_meet() {
        assert!(two_servers(["opencode", "cursor"]).findings().is_empty());
    }
}

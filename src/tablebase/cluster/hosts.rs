//! The list of hosts, as people write it.

use std::net::{IpAddr, SocketAddr};

use crate::error::{ParseError, excerpt};
use crate::tablebase::build::lot::SHARDS;

/// The most that the domain name system allows.
const LONGEST_NAME: usize = 253;

/// Each address in one spelling, so that lists which mean the same are equal.
pub(super) fn parse(lines: &mut dyn Iterator<Item = String>) -> Result<Vec<String>, ParseError> {
    let (mut hosts, mut number) = (Vec::new(), 0);
    for text in lines {
        for line in text.trim_end_matches(['\r', '\n']).split(['\r', '\n']) {
            number += 1;
            let entry = line.split('#').next().unwrap_or(line);
            let entry = entry.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            if entry.is_empty() {
                continue;
            }
            let fault = |reason: &str| {
                let reason = format!("`{}` {reason}", excerpt(entry));
                ParseError::at(line, line.find(entry).unwrap_or(0), reason).on_line(number)
            };
            let host = address(entry).map_err(fault)?;
            if hosts.contains(&host) {
                return Err(fault("is listed twice"));
            } else if hosts.len() == SHARDS {
                return Err(fault(&format!(
                    "is one too many: a build takes {SHARDS} hosts at most"
                )));
            }
            hosts.push(host);
        }
    }
    Ok(hosts)
}

fn address(entry: &str) -> Result<String, &'static str> {
    const MALFORMED: &str = "is not `host:port`";
    let (name, port) = entry.rsplit_once(':').ok_or(MALFORMED)?;
    let Ok(port @ 1..) = port.parse::<u16>() else {
        return Err("does not end in a port from 1 to 65535");
    };
    let is_of_name = |it: char| it.is_ascii_alphanumeric() || "-._".contains(it);
    match entry.parse::<SocketAddr>() {
        Ok(address) if !is_of_one_machine(address.ip()) => Err("is not the address of one machine"),
        Ok(address) => Ok(address.to_string()),
        Err(_) if name.parse::<IpAddr>().is_ok() => Err("needs brackets, as in `[::1]:7400`"),
        // The system reads some such names as addresses: `0` as all of this machine's.
        Err(_) if name.chars().all(|it| it.is_ascii_digit() || it == '.') => Err(MALFORMED),
        Err(_) if name.len() > LONGEST_NAME || !name.chars().all(is_of_name) => Err(MALFORMED),
        Err(_) => Ok(format!("{}:{port}", name.to_ascii_lowercase())),
    }
}

/// Not so for `0.0.0.0`, at which a process would listen on every network.
pub(super) fn is_of_one_machine(address: IpAddr) -> bool {
    !address.to_canonical().is_unspecified()
}

#pragma once

#include <string>
#include <vector>

namespace tracecmp::serve {

/// "http://192.168.1.20:8023/". There is one for a server that listens on one address. One that
/// listens on all has one for each network that the machine is on, with the likeliest first.
std::vector<std::string> urls_of(const std::string& address, int port);

/// Whether other machines cannot reach it.
bool is_loopback(const std::string& address);

} // namespace tracecmp::serve

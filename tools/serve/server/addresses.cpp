#include "tools/serve/server/addresses.hpp"

#include <array>

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <fmt/format.h>

#include "tools/support/mapped.hpp"

namespace tracecmp::serve {
namespace {

/// The machine's IPv4 addresses. Those of a bridge for containers, which has no cable, come last.
std::vector<std::string> network_addresses() {
    std::vector<std::string> connected;
    std::vector<std::string> idle;
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return {};
    for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
        if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET ||
            (one->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
            continue;
        std::array<char, NI_MAXHOST> text{};
        getnameinfo(one->ifa_addr, sizeof(sockaddr_in), text.data(), text.size(), nullptr, 0,
                    NI_NUMERICHOST);
        ((one->ifa_flags & IFF_RUNNING) != 0 ? connected : idle).emplace_back(text.data());
    }
    freeifaddrs(all);
    connected.insert(connected.end(), idle.begin(), idle.end());
    return connected;
}

} // namespace

std::vector<std::string> urls_of(const std::string& address, int port) {
    std::vector<std::string> hosts{address};
    if (address == "0.0.0.0" || address == "::") hosts = network_addresses();
    if (hosts.empty()) hosts = {"127.0.0.1"};
    return mapped(hosts, [&](const std::string& host) {
        return fmt::format("http://{}:{}/", host.contains(':') ? '[' + host + ']' : host, port);
    });
}

bool is_loopback(const std::string& address) {
    return address.starts_with("127.") || address == "::1" || address == "localhost";
}

} // namespace tracecmp::serve

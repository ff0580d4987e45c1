// This side of the C# host, tools/csharp/host. The host and the UnityEngine stand-in are
// embedded as source, and built into the cache on first need. docs/csharp-host.md has the protocol.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/process/child_process.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::csharp {

enum class Optimize : std::uint8_t { on, off };

/// Holds host.dll and UnityEngine.dll.
const std::filesystem::path& host_folder();

/// The catalog's C# originals, as one assembly.
std::filesystem::path catalog_assembly(Optimize optimize);

/// A request of that command with the scenario's keys filled in.
trace::Json host_request(const std::string& command, const std::filesystem::path& assembly,
                         const trace::Scenario& scenario);

/// How to run the host on `request`.
process::Launch host_launch(const trace::Json& request);

/// Runs it to its end, and gives its replies. Throws Trouble for an error among them, or a crash.
std::vector<trace::Json> ask_host(const trace::Json& request);

} // namespace tracecmp::csharp

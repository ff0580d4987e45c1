// The host's two turns in lowering a script: it binds the script, and later checks what the passes
// made of that. Both answers are cached, and the host is started only if one of them is missing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/csharp/host.hpp"
#include "tools/process/cache.hpp"

namespace tracecmp::prove {

class LowerSession {
public:
    /// `request` is that for compiling the script.
    LowerSession(csharp::Runtime runtime, trace::Json request);

    /// The host's first replies as one object: "errors", and then "methods" or else an "error".
    trace::Json bind();

    /// Its replies about these twins. If it hangs or dies among them, the last is {"stopped": why}.
    /// If made-up arguments did that, a new host goes on with the next twin instead.
    std::vector<trace::Json> prove(const trace::Json& twins, const trace::Scenario& scenario);

private:
    trace::Json start_and_bind();
    /// Adds one host's replies. If that stops early, gives what it last said was running, which is
    /// an empty object if nothing was.
    std::optional<trace::Json> read_proofs(const trace::Json& answer,
                                           std::vector<trace::Json>& replies);
    [[nodiscard]] std::filesystem::path cache_file(const std::string& question) const;

    csharp::Runtime runtime_;
    trace::Json request_;
    process::ScratchFolder scratch_;
    std::optional<process::ChildProcess> host_;
};

} // namespace tracecmp::prove

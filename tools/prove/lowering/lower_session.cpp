#include "tools/prove/lowering/lower_session.hpp"

#include <chrono>

#include "tools/process/child_run.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

using trace::Json;

constexpr process::Limits while_compiling{.silence = std::chrono::minutes{10}};

/// As the end of a sentence.
std::string cause_of_stop(process::Exit exit) {
    if (exit.kind != process::Exit::Kind::timed_out) return "crashed: " + process::cause_of(exit);
    return fmt::format("took more than {:g} s, as a loop that never yields would",
                       process::effect_limits().silence.count());
}

} // namespace

LowerSession::LowerSession(csharp::Runtime runtime, Json request)
    : runtime_{runtime}, request_(std::move(request)) {
    request_["command"] = "lower";
}

Json LowerSession::bind() {
    const std::filesystem::path cached = cache_file("bind");
    if (exists(cached)) return trace::parse_json(read_file(cached));
    Json replies = start_and_bind();
    write_file(cached, trace::json_text(replies));
    subjects::prune_script_cache();
    return replies;
}

std::vector<Json> LowerSession::prove(const Json& twins, const trace::Scenario& scenario) {
    Json answer = csharp::host_request("prove", {}, scenario);
    answer["twins"] = twins;
    const std::string text = trace::json_text(answer);
    const std::filesystem::path cached = cache_file(text);
    if (exists(cached)) return trace::parse_json(read_file(cached));

    if (!host_) start_and_bind();
    write_file(scratch_.path() / "answer.json", text);
    std::vector<Json> replies;
    Json running;
    // Once the fields have come, it is the user's code that runs.
    for (process::Limits limits = while_compiling; const auto line = host_->read_line(limits);) {
        const Json reply = trace::parse_json(*line);
        if (reply.contains("shapes")) limits = process::effect_limits();
        if (reply.contains("error")) replies.push_back({{"stopped", reply["error"]}});
        if (reply.contains("running")) running = reply;
        if (reply.contains("index")) replies.push_back(reply);
        if (reply.contains("done")) {
            write_file(cached, trace::json_text(replies));
            return replies;
        }
    }
    const std::string cause = cause_of_stop(host_->exit());
    if (running.is_object()) {
        replies.push_back(
            running["ours"] == true
                ? Json{{"index", running["running"]},
                       {"difference", "Roslyn's class ran to its end, but this one " + cause}}
                : Json{{"index", running["running"]}, {"obstacle", "it " + cause}});
    }
    replies.push_back(
        {{"stopped", (running.is_object() ? "an iterator before it " : "the check ") + cause}});
    return replies;
}

Json LowerSession::start_and_bind() {
    Json request = request_;
    request["answer"] = scratch_.path() / "answer.json";
    host_.emplace(csharp::host_launch(runtime_, request));
    Json replies = Json::object();
    while (const auto line = host_->read_line(while_compiling)) {
        replies.update(trace::parse_json(*line));
        if (replies.contains("methods")) return replies;
    }
    // Roslyn's errors are an answer. Any other, such as a full disk, is thrown, and so is not
    // cached.
    if (replies.contains("error") && replies.contains("errors")) return replies;
    throw Trouble{"{}",
                  replies.value("error", fmt::format("the C# host failed: {}",
                                                     trimmed(host_->output()).substr(0, 400)))};
}

std::filesystem::path LowerSession::cache_file(const std::string& question) const {
    const auto leave_empty = [](const std::filesystem::path& /*folder*/) {};
    return process::cached_folder(
               subjects::script_cache,
               {csharp::host_folder(runtime_).native(), trace::json_text(request_), question},
               leave_empty) /
           "replies.json";
}

} // namespace tracecmp::prove

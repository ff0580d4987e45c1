#include "tools/serve/room/result_cache.hpp"

#include "tools/serve/room/json.hpp"
#include "tools/serve/room/limits.hpp"

namespace tracecmp::serve {
namespace {

constexpr std::size_t most_slot_bytes = 2 * limits::mebibyte;

struct Slot {
    std::string job;
    int status = 0;
    std::string out;
    std::string err;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, job, status, out, err)

/// The folders that a job may read are left out. They follow from its arguments.
std::string identity_of(const jobs::SandboxJob& job) {
    return text_of(Json::array({job.arguments, job.files}));
}

} // namespace

std::filesystem::path ResultCache::slot_of(const std::string& job) const {
    return folder_ / std::to_string(std::hash<std::string>{}(job) % slots_);
}

std::optional<jobs::SandboxResult> ResultCache::find(const jobs::SandboxJob& job) const {
    const std::string identity = identity_of(job);
    if (!exists(slot_of(identity))) return std::nullopt;
    auto slot = read_record<Slot>(slot_of(identity));
    if (slot.job != identity) return std::nullopt;
    return jobs::SandboxResult{slot.status, std::move(slot.out), std::move(slot.err)};
}

void ResultCache::keep(const jobs::SandboxJob& job, const jobs::SandboxResult& result) const {
    const std::string identity = identity_of(job);
    if (result.cap || identity.size() + result.out.size() + result.err.size() > most_slot_bytes)
        return;
    try {
        write_file(slot_of(identity),
                   text_of(Slot{identity, result.status, result.out, result.err}));
    } catch (const Trouble&) {
        return; // With a full disk, the job just runs again next time.
    }
}

} // namespace tracecmp::serve

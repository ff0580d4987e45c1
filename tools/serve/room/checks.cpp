#include "tools/serve/room/checks.hpp"

#include "tools/serve/room/durable.hpp"
#include "tools/support/fingerprint.hpp"
#include "tools/workshop/progress.hpp"

namespace tracecmp::serve {
namespace {

std::string fingerprint_of(const workshop::Exercise& exercise, const workshop::Course& course) {
    const std::string& rules = course.files.texts.at(exercise.paths.front());
    return fingerprint({rules, exercise.starter, exercise.solution});
}

std::string word_for(workshop::Standing standing) {
    return std::string{workshop::standing_words.at(std::to_underlying(standing))};
}

} // namespace

Checks::Checks(std::filesystem::path record, const Work& work)
    : record_{std::move(record)}, work_{work} {
    if (!exists(record_)) return;
    last_ = read_record<decltype(last_)>(record_);
    const workshop::Course& course = work_.folder().course();
    for (const workshop::Exercise& exercise : course.exercises) {
        const auto check = last_.find(exercise.name);
        if (check != last_.end() && check->second.exercise != fingerprint_of(exercise, course))
            last_.erase(check);
    }
}

void Checks::note(const workshop::Exercise& exercise, RunNumber run,
                  const std::map<std::string, WorkFile>& files, bool is_solved,
                  const std::string& error) {
    const std::scoped_lock lock{mutex_};
    if (run < newest_run_[exercise.name]) return;
    newest_run_[exercise.name] = run;
    Check& check = last_[exercise.name] = {
        {}, fingerprint_of(exercise, work_.folder().course()), is_solved, error};
    for (const auto& [path, file] : files) check.revisions[path] = file.revision;
    write_durably(record_, text_of(last_));
}

Progress Checks::progress_in(const workshop::Exercise& exercise) const {
    using enum workshop::Standing;
    const std::optional<WorkFile> file = work_.file(exercise.file_name());
    if (!file) return {word_for(missing)};
    if (file->text == exercise.starter) return {word_for(not_started)};

    const std::scoped_lock lock{mutex_};
    const auto found = last_.find(exercise.name);
    if (found == last_.end()) return {"edited"};
    const Check& check = found->second;
    for (const auto& [path, revision] : check.revisions) {
        if (work_.file(path).value_or(WorkFile{}).revision != revision)
            return {"edited", check.error};
    }
    return {word_for(check.solved ? solved : not_yet), check.error};
}

} // namespace tracecmp::serve

#include "tools/views/findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/event_words.hpp"

namespace tracecmp::views {

std::vector<std::string> notice_lines(const trace::Comparison& comparison) {
    std::vector<std::string> lines;
    for (const trace::Trace& trace : comparison.traces) {
        for (const std::string& notice : trace.main_notices()) lines.push_back(trace.says(notice));
        const auto minor = std::ranges::count_if(trace.notices, &trace::Notice::is_minor);
        if (minor == 0) continue;
        lines.push_back(trace.says(fmt::format("and {}, which --format json --summary lists",
                                               counted(minor, "lesser notice"))));
    }
    return lines;
}

std::vector<std::string> fallback_sentences(const trace::Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const trace::Trace& trace : comparison.traces) {
        const auto* script = trace.as<trace::ScriptRun>();
        if (script == nullptr || script->fallback.empty()) continue;
        sentences.push_back(fmt::format("{} ran on .NET, so its allocations are not those of "
                                        "Unity's C# 9 on Mono. The reason: {}.",
                                        trace.name, trimmed(script->fallback, ".")));
    }
    return sentences;
}

std::vector<std::string> mistake_sentences(const trace::Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const trace::Trace& trace : comparison.traces) {
        const auto* program = trace.as<trace::ProgramRun>();
        if (program == nullptr) continue;
        for (const trace::Mistake& mistake : program->mistakes) {
            const std::string& file = mistake.file.empty() ? trace.source.path : mistake.file;
            const std::string place = mistake.line == 0 ? file : line_text(mistake.line, file);
            std::string sentence = fmt::format("{}: {}", place, mistake.text);
            if (!std::ranges::contains(sentences, sentence))
                sentences.push_back(std::move(sentence));
        }
    }
    return sentences;
}

std::vector<std::string> finding_sentences(const trace::Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const trace::Trace& trace : comparison.traces) {
        const auto add = [&](const std::string& sentence) {
            sentences.push_back(comparison.traces.size() > 1 ? trace.says(sentence) : sentence);
        };
        if (const auto* program = trace.as<trace::ProgramRun>()) {
            if (program->exit_status.value_or(0) != 0)
                add(fmt::format("It exited with status {}.", *program->exit_status));
            std::ranges::for_each(program->remarks, add);
        }
        const trace::CppMemory memory = trace.cpp_memory();
        for (const trace::Elision& elision : memory.elisions) {
            add(fmt::format("The allocation of {} is elided in {}: its frame of {} B lies among "
                            "that caller's own locals.",
                            elision.coroutine, elision.caller, elision.bytes));
        }
    }
    return sentences;
}

} // namespace tracecmp::views

#include "tools/views/findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/views/event_words.hpp"

namespace tracecmp::views {

std::vector<std::string> mistake_sentences(const trace::Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const trace::Trace& trace : comparison.traces) {
        for (const trace::Mistake& mistake : trace.mistakes) {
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
        if (trace.exit_status.value_or(0) != 0)
            add(fmt::format("It exited with status {}.", *trace.exit_status));
        std::ranges::for_each(trace.remarks, add);
        for (const trace::Elision& elision : trace.elisions) {
            add(fmt::format("The allocation of {} is elided in {}: its frame of {} B lies among "
                            "that caller's own locals.",
                            elision.coroutine, elision.caller, elision.bytes));
        }
    }
    return sentences;
}

} // namespace tracecmp::views

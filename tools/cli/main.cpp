#include <algorithm>
#include <csignal>
#include <exception>
#include <filesystem>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "tools/cli/output.hpp"
#include "tools/cli/page_answer.hpp"
#include "tools/cli/parser.hpp"
#include "tools/prove/port/ported_script.hpp"
#include "tools/subjects/nothing_to_start.hpp"
#include "tools/support/missing_flags.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::cli {
namespace {

/// If it lacks flags, it is shown again with those added, once for each way to mend it.
Status run_or_ask(const Command& command, const CommandLine& line) {
    try {
        return command.run(line);
    } catch (const MissingFlags& missing) {
        tell(missing.what());
        for (const FlagValues& remedy : missing.remedies) {
            const std::string mended = printable(line.with(remedy).text());
            if (PageAnswer* answer = page_answer())
                answer->notices.back() += "\n  " + mended;
            else
                fmt::print(stderr, "  {}\n", mended);
        }
        return Status::trouble;
    }
}

Status run(Words words) {
    const Command command = take_command(words);
    Inquiry inquiry;
    const CommandLine line = parse(command, words, inquiry);
    if (page_answer() != nullptr && line.flags.contains("--watch"))
        throw Trouble{"--watch needs a terminal"};
    Status status = Status::ok;
    if (inquiry.help) {
        print(help(command, Registration::all()));
    } else if (inquiry.version) {
        print("tracecmp " TRACECMP_VERSION "\n");
    } else {
        status = run_or_ask(command, line);
    }
    flush();
    return status;
}

/// The user's code may well compile, and still be declined.
void answer_with(const TroubleInCode& trouble, PageAnswer& answer) {
    answer.note(trouble.diagnostics);
    if (dynamic_cast<const prove::PortRefused*>(&trouble) != nullptr)
        answer.conclusion = Conclusion::not_ported;
    else if (dynamic_cast<const subjects::NothingToStart*>(&trouble) == nullptr &&
             std::ranges::any_of(trouble.diagnostics, &Diagnostic::is_error))
        answer.conclusion = Conclusion::does_not_compile;
}

Status run_or_tell(const Words& words) {
    try {
        return run(words);
    } catch (const std::bad_alloc&) {
        tell("out of memory; --summary keeps only the totals");
    } catch (const std::filesystem::filesystem_error& error) {
        tell(fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
    } catch (const TroubleInCode& trouble) {
        if (PageAnswer* answer = page_answer()) answer_with(trouble, *answer);
        tell(trouble.what());
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return Status::trouble;
}

} // namespace
} // namespace tracecmp::cli

int main(int argc, char** argv) {
    using namespace tracecmp::cli;
    std::signal(SIGPIPE, SIG_IGN); // print() deals with a closed pipe.
    try {
        Words words{argv + 1, argv + argc};
        if (words.empty() || words.front() != "--for-page")
            return std::to_underlying(run_or_tell(words));
        words.erase(words.begin());
        return std::to_underlying(answer_for_page([&] { return run_or_tell(words); }));
    } catch (const std::exception& error) {
        tell(error.what());
        return std::to_underlying(Status::trouble);
    }
}

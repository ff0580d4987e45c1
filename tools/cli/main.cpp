#include <csignal>
#include <exception>
#include <filesystem>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "tools/cli/output.hpp"
#include "tools/cli/parser.hpp"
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
        for (const FlagValues& remedy : missing.remedies)
            fmt::print(stderr, "  {}\n", printable(line.with(remedy).text()));
        return Status::trouble;
    }
}

Status run(Words words) {
    const Command command = take_command(words);
    Inquiry inquiry;
    const CommandLine line = parse(command, words, inquiry);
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

} // namespace
} // namespace tracecmp::cli

int main(int argc, char** argv) {
    using namespace tracecmp::cli;
    std::signal(SIGPIPE, SIG_IGN); // print() deals with a closed pipe.
    try {
        return std::to_underlying(run({argv + 1, argv + argc}));
    } catch (const std::bad_alloc&) {
        tell("out of memory; --summary keeps only the totals");
    } catch (const std::filesystem::filesystem_error& error) {
        tell(fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return std::to_underlying(Status::trouble);
}

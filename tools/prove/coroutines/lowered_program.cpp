#include "tools/prove/coroutines/lowered_program.hpp"

#include <future>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/clang/plugin.hpp"
#include "tools/lower/cpp/program.hpp"
#include "tools/prove/coroutines/clang_tree.hpp"
#include "tools/prove/coroutines/real_frames.hpp"
#include "tools/prove/coroutines/run_check.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/cpp_compiler.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::prove {
namespace {

using lower::cpp::Program;
using toolchain::Compiler;

/// With #line directives, so that each line has the number of the line that it came from.
std::string with_source_lines(const Program& program) {
    std::string text;
    int expected = 1;
    for (const lower::ListingLine& line : program.listing) {
        const bool needs_number =
            line.source_line != 0 && line.source_line != expected && !text.ends_with("\\\n");
        if (needs_number) text += fmt::format("#line {}\n", expected = line.source_line);
        text += line.text + '\n';
        ++expected;
    }
    return text;
}

/// Empty if there is none.
std::string first_warning(const Build& build) {
    constexpr std::string_view marker = ": warning: ";
    for (const std::string_view line : lines_in(build.messages)) {
        if (line.contains(marker))
            return std::string{line.substr(line.find(marker) + marker.size())};
    }
    return {};
}

class Lowerer {
public:
    explicit Lowerer(const CppInput& input)
        : input_{input}, unit_{whole_unit(input.source, input.recipe)},
          original_text_{unit_.with_line_numbers()},
          gcc_side_{std::async(std::launch::async, [this, text = unit_.text] {
              return Side{*this, text, Compiler::gcc};
          })} {}

    lower::LoweredFile lower() && {
        Side clang{*this, unit_.text, Compiler::clang};
        read_tree(clang);
        lower::LoweredFile file{.name = toolchain::compiled_name(input_.source),
                                .built_with = clang.builder->title,
                                .is_cpp = true};
        if (tree_.at("coroutines").empty()) return file;
        if (const std::vector<int> lines = unit_.settle_conditionals(tree_); !lines.empty()) {
            file.remarks.push_back(fmt::format(
                "An #if in a coroutine is lowered only as these flags decide it, and its other "
                "branches are left out: at line {}.",
                first_few(mapped(lines, [](int line) { return std::to_string(line); }))));
        }

        Side gcc = gcc_side_.get();
        Program program = lower_until_it_compiles(clang, gcc);
        file.lowerings = std::move(program.coroutines);
        for (lower::Lowering& lowering : file.lowerings)
            lowering.path = path_of(lowering.cpp->path);
        file.program =
            asks_for_line_numbers() ? with_source_lines(program) : text_of(program.listing);
        add_real_frames(gcc.original.get().program, clang.original.get().program, file);
        check(clang, gcc, program.helpers, file);
        return file;
    }

private:
    /// One compiler's part. It begins to build the original at once.
    struct Side {
        Side(const Lowerer& lowerer, std::string_view text, Compiler compiler)
            : builder{std::make_unique<Builder>(lowerer.input_.source, text, lowerer.input_.recipe,
                                                compiler)},
              original{std::async(std::launch::async, [&lowerer, builder = builder.get()] {
                  return builder->build("original", lowerer.original_text_, /*is_original=*/true);
              })} {}

        std::unique_ptr<Builder> builder;
        std::shared_future<Build> original;
        Build lowered;
    };

    [[nodiscard]] bool asks_for_line_numbers() const {
        return unit_.text.contains("__LINE__") || unit_.text.contains("source_location");
    }

    /// The unit names a header from the main file's folder, and a part as the user has.
    [[nodiscard]] std::string path_of(const std::string& in_unit) const {
        if (in_unit.empty()) return input_.source.path;
        if (std::ranges::contains(input_.recipe.parts, in_unit, &trace::Source::path))
            return in_unit;
        return (std::filesystem::path{input_.source.path}.parent_path() / in_unit)
            .lexically_normal();
    }

    void read_tree(const Side& clang) {
        auto tree = clang_tree(*clang.builder, unit_);
        if (!tree && !clang.original.get().compiles) throw compile_error(clang.original.get());
        if (!tree) {
            throw Trouble{"{}: Clang compiles it, but could not describe its coroutines: {}",
                          input_.source.path,
                          toolchain::first_error(tree.error(), {}, "\n").message};
        }
        tree_ = std::move(*tree);
    }

    /// The lines of the author's headers have their own numbers but the main file's name, so it
    /// takes a build of the file as it stands to say where an error is.
    [[nodiscard]] toolchain::CompileError compile_error(const Build& original) const {
        const toolchain::Recipe& recipe = input_.recipe;
        toolchain::check_compiles(input_.source, recipe);
        Diagnostic error = toolchain::first_error(original.messages, input_.source, "\n");
        error.message +=
            recipe.parts.empty()
                ? " (GCC accepts this, but lower needs Clang to)"
                : " (lower joins the source files into one, and needs Clang to accept that)";
        return toolchain::CompileError{std::move(error), {}, original.messages};
    }

    /// A coroutine whose lowered form does not compile is refused, and stays as it was.
    Program lower_until_it_compiles(Side& clang, Side& gcc) {
        const auto points = unit_.points(input_.source);
        const lower::cpp::UnitText text{unit_.text, unit_.origins};
        lower::cpp::ProgramOptions options{.has_probes = true};
        while (true) {
            const Program probed = lower_program(tree_, text, points, options);
            // An effect's trace has the line of each wait.
            const bool has_line_numbers =
                asks_for_line_numbers() || input_.recipe.form != toolchain::Form::program;
            std::string code =
                has_line_numbers ? with_source_lines(probed) : text_of(probed.listing);
            if (input_.tamper) input_.tamper(code);
            auto with_gcc = std::async(std::launch::async, [&] {
                return gcc.builder->build("lowered", code, /*is_original=*/false);
            });
            clang.lowered = clang.builder->build("lowered", code, /*is_original=*/false);
            gcc.lowered = with_gcc.get();

            const Side* failed = nullptr;
            if (!gcc.lowered.compiles && gcc.original.get().compiles) failed = &gcc;
            if (!clang.lowered.compiles) failed = &clang;
            if (failed == nullptr)
                return lower_program(tree_, text, points, {.refusals = options.refusals});
            refuse_the_culprits(probed, *failed, options.refusals);
        }
    }

    /// An error belongs to the first lowered coroutine that it, or a note after it, has a line of.
    /// If none has, the first of them is refused.
    void refuse_the_culprits(const Program& program, const Side& side,
                             std::map<std::size_t, std::string>& refusals) const {
        // Without any #line, a message has the number of a line of the listing.
        const std::string messages =
            side.builder->build("lowered", text_of(program.listing), /*is_original=*/false)
                .messages;
        const std::size_t refused_before = refusals.size();
        const auto refuse = [&](std::size_t index, int line, std::string_view error) {
            if (program.coroutines[index].cpp->is_left_out) {
                refusals.try_emplace(index, "the compiler only tries it out, as in a "
                                            "requires-expression, and keeps no types for it");
            }
            refusals.try_emplace(
                index,
                fmt::format("line {} has something that tracecmp cannot write as plain C++ ({} "
                            "rejects its attempt: {})",
                            line != 0 ? line : program.coroutines[index].first_line,
                            side.builder->title, toolchain::first_error(error, {}, "\n").message));
        };
        std::string_view error;
        for (const std::string_view message : lines_in(messages)) {
            if (message.contains(" error: ")) error = message;
            const auto row =
                static_cast<std::size_t>(toolchain::first_line_named(message, input_.source));
            if (error.empty() || row == 0 || row > program.owners.size() ||
                !program.owners[row - 1])
                continue;
            refuse(*program.owners[row - 1], program.listing[row - 1].source_line,
                   std::exchange(error, {}));
        }
        if (refusals.size() > refused_before) return;
        const auto any = std::ranges::find_if(program.owners,
                                              [](const auto& owner) { return owner.has_value(); });
        if (any == program.owners.end())
            throw Trouble{"{}: {}", input_.source.path,
                          toolchain::first_error(messages, {}, "\n").message};
        refuse(**any, 0, messages);
    }

    void check(const Side& clang, const Side& gcc, const std::string& helpers,
               lower::LoweredFile& file) const {
        const Build& original = clang.original.get();
        const bool has_gcc = gcc.original.get().compiles;
        if (!has_gcc)
            file.remarks.push_back(fmt::format(
                "{} does not compile the original, so only Clang was used.", gcc.builder->title));
        for (const Side* side : {&clang, &gcc}) {
            const std::string warning = first_warning(side->lowered);
            if (!warning.empty() && side->original.get().compiles &&
                first_warning(side->original.get()).empty())
                file.remarks.push_back(fmt::format(
                    "{} warns about the lowered program, and not about the original: {}.",
                    side->builder->title, warning));
        }

        std::string obstacle;
        if (!original.is_whole)
            obstacle = "the program does not link: " +
                       toolchain::first_error(original.messages, {}, "\n").message;
        if (original.lacks_main) obstacle = "the file has no main";
        if (original.is_whole && !clang.lowered.is_whole)
            obstacle = "the lowered program does not link: " +
                       toolchain::first_error(clang.lowered.messages, {}, "\n").message;
        if (!obstacle.empty()) {
            for (lower::Lowering& lowering : file.lowerings) lowering.cpp->proof.remark = obstacle;
            return;
        }
        CheckPlan plan{.clang = {*original.program, *clang.lowered.program},
                       .gcc_title = gcc.builder->title};
        std::vector programs{plan.clang.original, plan.clang.lowered};
        if (gcc.original.get().is_whole && gcc.lowered.is_whole) {
            plan.gcc = {*gcc.original.get().program, *gcc.lowered.program};
            append(programs, std::array{plan.gcc->original, plan.gcc->lowered});
        }
        const CallNames names{programs, tree_.at("watched"), helpers};
        plan.record = [&](const RecordingPlan& run) {
            return record(run, input_.arguments, names);
        };
        check_by_running(plan, file);
    }

    const CppInput& input_;
    WholeUnit unit_;
    const std::string original_text_;
    trace::Json tree_;
    std::future<Side> gcc_side_;
};

} // namespace

lower::LoweredFile lowered_program(const CppInput& input) {
    // These may install and build, which is best done before any thread starts.
    toolchain::require_kit();
    clang::require_plugin();
    return Lowerer{input}.lower();
}

} // namespace tracecmp::prove

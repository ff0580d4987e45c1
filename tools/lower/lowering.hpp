// What the compiler has made of one iterator, async function or coroutine, as a plain value. Views
// read these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/lower/flow_graph.hpp"
#include "tools/lower/listing.hpp"
#include "tools/support/diagnostic.hpp"

namespace tracecmp::lower {

/// A diagram of more would be unreadable, and their transitions can be as many as their square.
inline constexpr std::size_t most_states_drawn = 24;

/// The method after one pass.
struct Stage {
    std::string name;
    /// What the pass did to this method.
    std::string summary;
    Listing listing;
};

/// What became of a local or a parameter.
struct Fate {
    std::string name;
    /// Empty if the machine does not hold it.
    std::optional<std::string> field;
    /// A sentence that begins with its name.
    std::string reason;

    // Only C++ has the rest.
    /// What a compiler's own frame could have for it. It has nothing for a capture or a static.
    enum class Role : std::uint8_t { elsewhere, named, temporary, awaiter };
    Role role = Role::elsewhere;
    std::string type;
    std::size_t bytes = 0;
    int line = 0;
    /// Whether it must outlive a suspension.
    bool is_needed = false;
    /// Whether it is a local of the author's.
    bool is_local = false;
};

/// A generated class, as far as it can be held against Roslyn's without running it.
struct Shape {
    struct Field {
        std::string name;
        Type type;
    };

    std::string name;
    std::vector<Field> fields;
};

/// The same code with legal names, to be compiled into the user's class and run beside the
/// original.
struct Twin {
    std::string code;
    /// The name of its method.
    std::string method;
    /// The machine's fields, by index, that a pattern assigns. Roslyn also writes such a field when
    /// the pattern fails to match, and nothing reads that value.
    std::vector<std::size_t> pattern_fields;
    /// Why it cannot be compiled, if that is known already.
    std::string obstacle;
    /// The closure whose class the machine's is nested in. Empty if that is the user's class.
    std::string closure;
};

/// The type arguments and values that were made up for one run: the text of each, by its name.
using MadeUp = std::vector<std::pair<std::string, std::string>>;

struct Proof {
    enum class Standing : std::uint8_t { unchecked, agrees, disagrees };

    Standing fields = Standing::unchecked;
    Standing steps = Standing::unchecked;
    /// An item for each lockstep run that agreed, or else one for the run that did not.
    std::vector<MadeUp> runs;
    /// What those runs compared: calls of MoveNext in their whole walks, calls of Dispose on a
    /// machine that was suspended, and exceptions.
    int step_count = 0;
    int disposals = 0;
    int exceptions = 0;
    /// The states of the awaits that were made to complete in each of the four ways: at once,
    /// later, with an exception and by cancellation.
    std::vector<int> states_tried_fully;
    /// The states that they reached, and whether any came to an end.
    std::vector<int> states_reached;
    bool has_ended = false;
    /// The type of the exception that ended one, if one did.
    std::string thrown;
    /// The first difference, or why the rest is unchecked.
    std::string remark;
    /// If the fields disagree: the machine and its closures as Roslyn made them.
    std::vector<Shape> roslyns;

    [[nodiscard]] bool disagrees() const {
        return fields == Standing::disagrees || steps == Standing::disagrees;
    }
};

/// What running a C++ program beside its lowered form has shown about one of its coroutines.
struct RunProof {
    /// It is `inconclusive` if the two differ, but the original has no one behaviour to match.
    enum class Standing : std::uint8_t { not_run, inconclusive, agrees, disagrees };

    Standing standing = Standing::not_run;
    /// The calls of the whole program that were compared.
    std::int64_t calls = 0;
    /// At how many of its suspensions a destroy was compared.
    int destroys = 0;
    bool has_ended = false;
    /// "died (Aborted)". Empty if both ended with status 0.
    std::string bad_ending;
    /// False if threads kept the order of the calls from being compared.
    bool is_in_order = true;
    std::vector<int> points_not_reached;
    std::vector<int> points_not_destroyed;
    /// The first difference, or why it was not run.
    std::string remark;
    /// The compiler that the standing is about, if that is not the file's usual one.
    std::string compiler;
};

/// What a C++ coroutine has in place of shapes, a twin and a proof.
struct CppFacts {
    /// Of the author's header that it is in. Empty for the main file.
    std::string path;
    /// 1 unless it is a template.
    std::size_t instantiations = 1;
    /// For a template that the program never uses: the instantiation that its types come from.
    std::string made_up;
    /// Whether it is such a template that could not be lowered. The program is whole without it.
    bool is_left_out = false;
    /// Each is 0 if it was not measured.
    std::size_t frame_bytes = 0;
    std::size_t gcc_frame_bytes = 0;
    std::size_t clang_frame_bytes = 0;
    /// A sentence for each place where plain C++ cannot do just what Clang does, and the author's
    /// classes whose objects that affects.
    std::vector<std::string> deviations;
    std::vector<std::string> deviating_classes;
    RunProof proof;
};

struct Lowering {
    /// "Run", and the name of the class that it is in.
    std::string method;
    std::string owner;
    int first_line = 0;
    int last_line = 0;
    /// Why it could not be lowered. If this is not empty, it has no shapes or stages.
    std::string refusal;

    /// An async iterator is both.
    bool is_async = false;
    bool is_iterator = false;
    /// If it is, `method` is the member that it stands in.
    bool is_lambda = false;
    bool is_struct = false;

    /// The machine, and then its closures.
    std::vector<Shape> shapes;
    std::vector<Fate> fates;
    /// The source comes first, and the finished class last.
    std::vector<Stage> stages;
    /// For each suspension, in the order of their ordinals: its point, and for C#, the value that
    /// the state field then has.
    std::vector<int> points;
    std::vector<int> states;
    /// Empty if there are too many states to draw.
    std::vector<Transition> transitions;
    Twin twin;
    Proof proof;
    std::optional<CppFacts> cpp;
    /// The file that its lines are of, as the user would name it from the current folder.
    std::string path;
    /// The line that `refusal` is about, or 0 if it is about the whole function.
    int refused_line = 0;

    [[nodiscard]] bool disagrees() const {
        return cpp ? cpp->proof.standing == RunProof::Standing::disagrees : proof.disagrees();
    }
    [[nodiscard]] std::string_view point_word() const {
        return lower::point_word(is_async, is_iterator);
    }
    [[nodiscard]] const Listing& code() const { return stages.back().listing; }
};

/// The iterators and async functions of one file, or its coroutines.
struct LoweredFile {
    std::string name;
    std::vector<Lowering> lowerings;
    /// The compiler that they were held against.
    std::string built_with;
    /// Why that was not Unity's, if Unity's would have been the default.
    std::string fallback;
    /// How to supply a package that it lacks, or else which files of its project it was compiled
    /// with. Empty if there is neither.
    std::string project_notice;
    /// Roslyn's errors and warnings.
    std::vector<Diagnostic> diagnostics;

    // Only C++ has the rest.
    bool is_cpp = false;
    /// The whole program, with each coroutine that could be lowered in its place.
    std::string program;
    /// Sentences about the check as a whole.
    std::vector<std::string> remarks;
};

} // namespace tracecmp::lower

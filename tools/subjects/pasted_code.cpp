#include "tools/subjects/pasted_code.hpp"

#include <fmt/ranges.h>

#include "tools/support/text.hpp"

namespace tracecmp::subjects {
namespace {

/// In Unity, System would make Random and Object ambiguous.
std::vector<std::string> assumed_namespaces(bool uses_unity) {
    if (!uses_unity)
        return {"System", "System.Collections", "System.Collections.Generic", "System.Linq"};
    return {"System.Collections", "System.Collections.Generic", "UnityEngine", "UnityEngine.UI",
            "TMPro"};
}

/// C# allows an extension method only in a static class.
std::string class_opening(bool uses_unity, bool is_static) {
    std::string text;
    for (const std::string& name : assumed_namespaces(uses_unity))
        text += fmt::format("using {}; ", name);
    return fmt::format("{}public {}class {} {}{{ ", text, is_static ? "static " : "",
                       source::pasted_class, uses_unity && !is_static ? ": MonoBehaviour " : "");
}

constexpr std::string_view class_closing = "\n}";

} // namespace

std::string with_class_around(std::string text, const source::ScriptOutline& outline) {
    const std::string opening =
        class_opening(outline.uses_unity, !outline.declared.extension_methods.empty());
    return text.insert(outline.first_member, opening).append(class_closing);
}

std::string without_class_around(std::string text) {
    for (const std::string& opening : {class_opening(true, false), class_opening(false, false),
                                       class_opening(true, true), class_opening(false, true)}) {
        const std::size_t at = text.find(opening);
        if (at != std::string::npos && text.ends_with(class_closing))
            return text.erase(text.size() - class_closing.size()).erase(at, opening.size());
    }
    return text;
}

std::string what_is_assumed(const source::ScriptOutline& outline) {
    return fmt::format(
        "it has no class, so its code is taken as members of a {} named {}, which uses {}",
        outline.uses_unity && outline.declared.extension_methods.empty() ? "MonoBehaviour"
                                                                         : "class",
        source::pasted_class, listed(assumed_namespaces(outline.uses_unity)));
}

toolchain::Recipe for_snippet(toolchain::Recipe recipe, const CppOutline& snippet) {
    recipe.preamble = fmt::format("using namespace tracecmp;\nusing namespace tracecmp::{};\n"
                                  "using tracecmp::engine::GameObject;",
                                  snippet.library);
    std::vector<std::string> names{snippet.function};
    append(names, snippet.parameters);
    recipe.postscript = fmt::format("TRACECMP_EFFECT({})", fmt::join(names, ", "));
    return recipe;
}

std::string what_is_assumed(const CppOutline& snippet) {
    return fmt::format("it has neither a main nor a TRACECMP_EFFECT, so it runs as if it used the "
                       "namespace tracecmp::{} and ended with {}",
                       snippet.library, for_snippet({}, snippet).postscript);
}

} // namespace tracecmp::subjects

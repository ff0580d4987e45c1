#include "tools/views/pictures/pictures.hpp"

#include <cctype>
#include <set>

#include <fmt/format.h>

#include "tools/support/text.hpp"

namespace tracecmp::views::pictures {
namespace {

/// Turns names into the parts of a file's name. A part has no dash, since dashes separate them.
class NameParts {
public:
    /// "Fade.cs" gives "Fade_cs", and a second time "Fade_cs_2".
    std::string next(std::string_view name) {
        const std::string wanted = plain(name);
        std::string part = wanted;
        for (int n = 2; !taken_.insert(in_lower_case(part)).second; ++n)
            part = fmt::format("{}_{}", wanted, n);
        return part;
    }

private:
    static std::string plain(std::string_view name) {
        constexpr std::size_t most_letters = 48;
        std::string part;
        for (const char letter : name) {
            const auto byte = static_cast<unsigned char>(letter);
            const bool is_plain = byte < 0x80 && std::isalnum(byte) != 0;
            if (is_plain || !part.ends_with('_')) part += is_plain ? letter : '_';
        }
        // Paths differ at their ends, so a long name loses its middle.
        if (part.size() > most_letters)
            part.replace(most_letters / 3, part.size() - most_letters + 1, "_");
        part = std::string{trimmed(part, "_")};
        return part.empty() ? "unnamed" : part;
    }

    std::set<std::string> taken_;
};

Picture named(Picture picture, std::string name) {
    picture.name = std::move(name);
    return picture;
}

// A name is EFFECT-KIND[-VARIANT][-COROUTINE]. It has the variant only if there are several.
EffectPictures pictures_named(const ReportedEffect& effect, const std::string& name) {
    const trace::Comparison& comparison = effect.comparison;
    const auto stem = [&](std::string_view kind, NameParts& variants, std::string_view variant) {
        return fmt::format("{}-{}{}", name, kind,
                           comparison.traces.size() > 1 ? '-' + variants.next(variant) : "");
    };
    EffectPictures pictures{named(timeline_picture(effect), name + "-timeline")};

    NameParts with_sequence;
    NameParts with_bytes;
    for (const trace::Trace& trace : comparison.traces) {
        pictures.sequences.push_back(named(sequence_picture(comparison, trace),
                                           stem("sequence", with_sequence, trace.name)));
        const std::string bytes = stem("bytes", with_bytes, trace.name);
        NameParts coroutines;
        pictures.byte_maps.push_back(mapped(trace.layouts, [&](const trace::Layout& layout) {
            return named(byte_map_picture(comparison, trace, layout),
                         bytes + '-' + coroutines.next(layout.coroutine));
        }));
    }

    NameParts with_states;
    NameParts methods_of_sole_trace;
    for (const Generated& generated : effect.generated) {
        const std::string states = stem("states", with_states, generated.script);
        NameParts own_methods;
        NameParts& methods = comparison.traces.size() > 1 ? own_methods : methods_of_sole_trace;
        pictures.states.push_back(mapped(generated.file.lowerings, [&](const lower::Lowering& it) {
            return named(states_picture(generated.file, it),
                         states + '-' + methods.next(it.method));
        }));
    }
    return pictures;
}

} // namespace

std::string Picture::file_name(std::size_t slide) const {
    return slides.size() > 1 ? fmt::format("{}-{:02}.svg", name, slide + 1) : name + ".svg";
}

std::vector<const Picture*> EffectPictures::all() const {
    std::vector<const Picture*> list{&timeline};
    const auto add = [&](const std::vector<Picture>& some) {
        for (const Picture& picture : some) list.push_back(&picture);
    };
    add(sequences);
    std::ranges::for_each(byte_maps, add);
    std::ranges::for_each(states, add);
    return list;
}

std::vector<EffectPictures> pictures_of(const std::vector<ReportedEffect>& effects) {
    NameParts names;
    return mapped(effects, [&](const ReportedEffect& effect) {
        return pictures_named(effect, names.next(effect.comparison.effect));
    });
}

} // namespace tracecmp::views::pictures

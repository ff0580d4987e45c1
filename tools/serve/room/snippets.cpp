#include "tools/serve/room/snippets.hpp"

#include "tools/serve/room/durable.hpp"
#include "tools/serve/room/key.hpp"
#include "tools/serve/room/limits.hpp"

namespace tracecmp::serve {

std::string Snippets::share(const std::string& author, const Submission& snippet) {
    const std::scoped_lock lock{mutex_};
    const std::filesystem::path own = folder_ / author;
    const std::string text = text_of(snippet);
    make_folder(own);
    std::size_t count = 0;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator{own}) {
        if (file.extension() == ".json" && read_file(file) == text) return file.stem();
        ++count;
    }
    if (count >= limits::snippets_of_attendee) {
        throw Refusal{Why::too_large, "you have shared {} snippets, which is the limit",
                      limits::snippets_of_attendee};
    }
    const std::string id = new_key();
    write_durably(own / (id + ".json"), text);
    return id;
}

Submission Snippets::find(std::string_view id) const {
    // The id is only ever compared, and never becomes a part of a path.
    std::error_code none_yet;
    for (const std::filesystem::path& file :
         std::filesystem::recursive_directory_iterator{folder_, none_yet}) {
        if (is_same_key(id, file.stem().native())) return read_record<Submission>(file);
    }
    throw Refusal{Why::not_found, "this class has no such snippet: the link may be cut short"};
}

} // namespace tracecmp::serve

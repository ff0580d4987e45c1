// The keys of a saved trace that the schema does not have. A reader passes over such a key, so a
// typing mistake would otherwise take a value out of the comparison without a word.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/json.hpp"

namespace tracecmp::trace {

class UnknownKeys {
public:
    /// Each looks through that part of a document, and through all the parts within it.
    void find_in_frame(const Json& frame);
    void find_in_variant(const Json& variant);
    /// A document without "variants" is also its one variant.
    void find_in_document(const Json& document);

    /// "logs is not compared: did you mean log?", for the first few keys.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
    /// Adds those to the run's notices, and one sentence to what the run leaves out.
    void report_into(Ending& ending) const;

private:
    struct Part;
    static const std::vector<Part>& parts();
    static const Part& part_named(std::string_view name);
    static std::string advice(const std::string& key, const Part& part);

    /// `path` ends in a dot, or is empty.
    void find(const Json& json, const Part& part, const std::string& path);
    void note(const std::string& path, const std::string& advice);

    std::vector<std::string> paths_;
    std::vector<std::string> notices_;
    bool has_more_ = false;
};

} // namespace tracecmp::trace

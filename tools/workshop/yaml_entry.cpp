#include "tools/workshop/yaml_entry.hpp"

#include <algorithm>

#include <yaml-cpp/yaml.h>

#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

constexpr std::size_t longest_list = 1'000;

int line_at(const YAML::Mark& mark) { return std::max(mark.line, 0) + 1; }

} // namespace

YamlEntry::YamlEntry(std::string path, int line, std::string key, const YAML::Node& value)
    : path_{std::move(path)}, line_{line}, key_{std::move(key)},
      value_{std::make_shared<YAML::Node>(value)} {}

YamlEntry YamlEntry::of_file(const trace::Source& file) {
    std::vector<YAML::Node> documents;
    try {
        documents = YAML::LoadAll(file.text);
    } catch (const YAML::Exception& error) {
        // No editor shows that it is not a space.
        if (const int line = file.line_of("\u00A0"); line != 0)
            throw Trouble{"{}:{}: this line has a no-break space: type an ordinary one", file.path,
                          line};
        throw Trouble{"{}:{}: this is not YAML ({}). Indent with spaces, close each bracket, and "
                      "put a text that has a colon in quotes",
                      file.path, line_at(error.mark), error.msg};
    }
    std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
    if (documents.size() > 1) {
        throw Trouble{"{}:{}: a second document begins here: remove the line of dashes before it",
                      file.path, line_at(documents[1].Mark())};
    }
    return {file.path, 1, "", documents.empty() ? YAML::Node{YAML::NodeType::Map} : documents[0]};
}

std::string YamlEntry::label() const {
    return fmt::format("{}:{}: {}", path_, line_, key_.empty() ? "the file" : '`' + key_ + '`');
}

void YamlEntry::refuse(const std::string& complaint) const {
    throw Trouble{"{} {}", label(), complaint};
}

std::string YamlEntry::text() const {
    if (value_->IsNull())
        refuse("has no value: write one after the colon, in quotes if it begins with #");
    if (!value_->IsScalar())
        refuse("takes one value: put it in quotes if it has a colon or begins with a bracket");
    return std::string{trimmed(value_->Scalar(), "\n")};
}

bool YamlEntry::boolean() const {
    bool value = false;
    if (!YAML::convert<bool>::decode(*value_, value))
        refuse(fmt::format("must be true or false, not '{}'", text()));
    return value;
}

std::int64_t YamlEntry::integer(std::int64_t least, std::int64_t most) const {
    return parse_integer(label(), text(), least, most);
}

float YamlEntry::number(float most) const {
    const std::optional<float> value = parse_float(text());
    if (value && *value >= 0.0f && *value <= most) return *value;
    refuse(fmt::format("must be a number from 0 to {}, not '{}'{}", most, text(),
                       decimal_point_hint(text())));
}

std::size_t YamlEntry::choice(const std::vector<std::string>& choices) const {
    const std::string word = text();
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end())
        refuse(fmt::format("cannot be '{}': {}", word, suggestion(word, choices)));
    return static_cast<std::size_t>(found - choices.begin());
}

std::vector<YamlEntry> YamlEntry::items() const {
    if (!value_->IsSequence()) return {*this};
    if (value_->size() > longest_list) refuse("has more than " + counted(longest_list, "item"));
    return mapped(*value_, [&](const YAML::Node& item) {
        return YamlEntry{path_, item.IsNull() ? line_ : line_at(item.Mark()), key_, item};
    });
}

std::vector<YamlEntry> YamlEntry::entries() const {
    if (!value_->IsMap())
        refuse("must hold lines such as `name: value`, with a space after the colon");
    if (value_->size() > longest_list) refuse("has more than " + counted(longest_list, "key"));
    std::vector<YamlEntry> all;
    for (const auto& pair : *value_) {
        const YamlEntry entry{path_, line_at(pair.first.Mark()), pair.first.Scalar(), pair.second};
        if (const auto first = std::ranges::find(all, entry.key_, &YamlEntry::key_);
            first != all.end())
            entry.refuse(fmt::format("is on line {} too: keep one of them", first->line_));
        all.push_back(entry);
    }
    return all;
}

void YamlEntry::check_keys(const std::vector<Key>& keys) const {
    const std::vector<YamlEntry> given = entries();
    const std::vector<std::string> names = mapped(keys, &Key::name);
    for (const YamlEntry& entry : given) {
        if (!std::ranges::contains(names, entry.key_))
            entry.refuse("is no key here: " + suggestion(entry.key_, names));
    }
    for (const Key& key : keys) {
        if (!key.needed_as.empty() && !std::ranges::contains(given, key.name, &YamlEntry::key_))
            refuse(fmt::format("has no `{}`: add a line such as `{}`", key.name, key.needed_as));
    }
}

void YamlEntry::read_keys(const std::vector<Key>& keys) const {
    check_keys(keys);
    const std::vector<YamlEntry> given = entries();
    for (const Key& key : keys) {
        const auto entry = std::ranges::find(given, key.name, &YamlEntry::key_);
        if (entry != given.end() && key.read) key.read(*entry);
    }
}

} // namespace tracecmp::workshop

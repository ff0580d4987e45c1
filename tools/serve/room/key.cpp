#include "tools/serve/room/key.hpp"

#include <ranges>

#include <unistd.h>

#include "tools/support/trouble.hpp"

namespace tracecmp::serve {
namespace {

constexpr std::size_t key_length = 26;

} // namespace

std::string new_key() {
    constexpr std::string_view alphabet = "23456789abcdefghijkmnpqrstuvwxyz";
    static_assert(256 % alphabet.size() == 0, "Otherwise some letters would be likelier.");
    std::string key(key_length, '\0');
    if (getentropy(key.data(), key.size()) != 0) throw Trouble{"the kernel gives no random bytes"};
    for (char& letter : key)
        letter = alphabet[static_cast<unsigned char>(letter) % alphabet.size()];
    return key;
}

bool is_same_key(std::string_view given, std::string_view key) {
    if (given.size() != key_length || key.size() != key_length) return false;
    int differences = 0;
    for (const auto [left, right] : std::views::zip(given, key)) differences |= left ^ right;
    return differences == 0;
}

} // namespace tracecmp::serve

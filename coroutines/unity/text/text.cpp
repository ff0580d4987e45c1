#include "coroutines/unity/text/text.hpp"

#include <iterator>

#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity {

int Text::length() const {
    return static_cast<int>(std::distance(utf16::Iterator{bytes_}, utf16::Iterator{}));
}

std::string Text::to_utf8() const { return utf16::without_lone_surrogates(bytes_); }

} // namespace tracecmp::unity

#include "coroutines/unity/text/character.hpp"

#include <string_view>

namespace tracecmp::unity::character {
namespace {

constexpr int from_upper_to_lower = u'a' - u'A';

bool is_between(char16_t first, char16_t last, char16_t unit) {
    return unit >= first && unit <= last;
}

bool is_one_of(std::u16string_view units, char16_t unit) { return units.contains(unit); }

/// Whether it is a small letter whose capital is in Latin-1 too.
bool has_capital(char16_t unit) {
    return is_between(u'a', u'z', unit) || (is_between(u'à', u'þ', unit) && unit != u'÷');
}

} // namespace

bool is_white_space(char16_t unit) {
    return is_between(u'\t', u'\r', unit) || is_between(u'\u2000', u'\u200A', unit) ||
           is_one_of(u" \u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u3000", unit);
}

bool is_digit(char16_t unit) { return is_between(u'0', u'9', unit); }
bool is_letter(char16_t unit) { return is_upper(unit) || is_lower(unit); }
bool is_letter_or_digit(char16_t unit) { return is_letter(unit) || is_digit(unit); }

bool is_upper(char16_t unit) {
    return is_between(u'A', u'Z', unit) || (is_between(u'À', u'Þ', unit) && unit != u'×');
}

bool is_lower(char16_t unit) { return has_capital(unit) || is_one_of(u"ªµºßÿ", unit); }

bool is_punctuation(char16_t unit) {
    return is_one_of(u"!\"#%&'()*,-./:;?@[\\]_{}¡«\u00AD·»¿", unit);
}

char16_t to_upper(char16_t unit) {
    if (unit == u'ÿ') return u'Ÿ';
    return has_capital(unit) ? static_cast<char16_t>(unit - from_upper_to_lower) : unit;
}

char16_t to_lower(char16_t unit) {
    if (unit == u'Ÿ') return u'ÿ';
    return is_upper(unit) ? static_cast<char16_t>(unit + from_upper_to_lower) : unit;
}

} // namespace tracecmp::unity::character

// As an ordinary function, spell() would be correct.
#include <cstdio>
#include <generator>
#include <string>

std::generator<char> spell(const std::string& word) {
    for (const char letter : word) co_yield letter;
}

int main() {
    auto letters = spell("tea");
    for (const char letter : letters) std::putchar(letter);
}

// Each kind of dangling, once. A comment with a coroutine's name marks the lines of its mistake.
#include <generator>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "queue.hpp"

int sum = 0;

Job by_reference(const std::string& name) {
    co_await Later{}; // by_reference waits
    co_await Later{};
    sum += static_cast<int>(name.size()); // by_reference uses
}

Job by_pointer(const int* count) {
    co_await Later{}; // by_pointer waits
    sum += *count;    // by_pointer uses
}

Job by_view(std::string_view text) {
    co_await Later{};                                                  // by_view waits
    std::printf("%.*s\n", static_cast<int>(text.size()), text.data()); // by_view uses
}

Job by_span(std::span<const int> numbers) {
    co_await Later{};  // by_span waits
    sum += numbers[1]; // by_span uses
}

void capture_by_value(int hp) {
    const auto lambda = [hp]() -> Job { // captures makes
        co_await Later{};               // captures waits
        sum += hp;                      // captures uses
    };
    lambda();
} // captures dies

void capture_by_reference(int mana) { // captured makes
    static const auto lambda = [&mana]() -> Job {
        co_await Later{}; // captured waits
        sum += mana;      // captured uses
    };
    lambda();
} // captured dies

struct Door {
    int angle = 0;
    Job swing() {
        co_await Later{}; // swing waits
        ++angle;          // swing uses
    }
};

struct Send : Later {
    std::string_view text;
    void await_resume() const { sum += text[0]; } // send uses
};
Send send_later(std::string_view text) { return {{}, text}; }

Job send() {
    Send operation = send_later(std::string(40, 'x')); // send makes, send dies
    co_await operation;                                // send waits
}

Job of_block(const int& round) {
    co_await Later{}; // of_block waits
    sum += round;     // of_block uses
}

Job of_frame(std::string_view word) {
    co_await Later{};
    co_await Later{}; // of_frame waits
    sum += word[0];   // of_frame uses
}

Job lender() {
    const std::string word = "short"; // of_frame makes
    of_frame(word);
    {
        const int round = sum; // of_block makes
        of_block(round);
    } // of_block dies
    co_await Later{};
} // of_frame dies

PooledJob of_pool(const int& score) {
    co_await Later{}; // of_pool waits
    sum += score;     // of_pool uses
}

PooledJob pooled_lender(int start) {
    const int score = start; // of_pool makes
    if (start == 1) of_pool(score);
    co_return;
} // of_pool dies

std::generator<char> letters(const std::string& word) { // letters waits
    for (const char letter : word) co_yield letter;     // letters uses
}

Job passed_on(const int& level) {
    co_await Later{};   // passed_on waits
    by_pointer(&level); // passed_on uses
}

void misuse_each() {
    by_reference("Ada"); // by_reference makes, by_reference dies
    {
        const int count = 3; // by_pointer makes
        by_pointer(&count);
    } // by_pointer dies
    by_view(std::string{"Bob"});     // by_view makes, by_view dies
    by_span(std::vector<int>(3, 1)); // by_span makes, by_span dies
    capture_by_value(100);
    capture_by_reference(50);
    auto door = std::make_unique<Door>(); // swing makes
    door->swing();
    door.reset(); // swing dies
    send();
    lender();
    pooled_lender(1);
    pooled_lender(2);
    passed_on(sum + 1); // passed_on makes, passed_on dies
    drain();

    auto lazy = letters("abc"); // letters makes, letters dies
    sum += *lazy.begin();
}

int main() {
    misuse_each();
    std::puts("end");
}

// The first save still holds the mutex when the second wants it.
#include <generator>
#include <mutex>

std::mutex file;

std::generator<int> save() {
    const std::scoped_lock lock{file};
    co_yield 50;
}

int main() {
    auto first = save();
    auto second = save();
    first.begin();
    second.begin();
}

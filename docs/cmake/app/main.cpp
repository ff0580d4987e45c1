#include <cstdio>

#include "kettle.hpp"

relay::Task make_tea() {
    co_await boil(CUPS);
    std::puts("the tea is ready");
}

int main() { relay::run(make_tea()); }

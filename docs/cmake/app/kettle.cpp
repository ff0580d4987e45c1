#include "kettle.hpp"

#include <cstdio>

relay::Task boil(int cups) {
    co_await relay::sleep(cups);
    std::puts("the water boils");
}

#include <catch2/catch_test_macros.hpp>

#include <cstdint>
#include <cstring>
#include <set>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/engine/player_loop.hpp"

namespace tracecmp::testing::frame_pool_test {

using namespace awaitable;

namespace {

Task count_frames(int& frames) {
    while (true) {
        ++frames;
        co_await next_frame();
    }
}

} // namespace

TEST_CASE("A freed frame serves the next of its size, and no other") {
    FramePool pool;
    void* first = pool.allocate(56);
    pool.deallocate(first, 56);
    CHECK(pool.allocate(120) != first);
    CHECK(pool.allocate(56) == first);
}

TEST_CASE("Live frames are aligned and do not overlap, whatever their size") {
    for (const std::size_t bytes :
         {24UZ, 64UZ, FramePool::largest_frame, FramePool::largest_frame + 8}) {
        FramePool pool;
        std::set<std::byte*> frames;
        for (int i = 0; i < 100; ++i) {
            frames.insert(static_cast<std::byte*>(std::memset(pool.allocate(bytes), 0xFF, bytes)));
        }
        REQUIRE(frames.size() == 100);
        std::uintptr_t end_of_last = 0;
        for (std::byte* frame : frames) {
            const auto address = reinterpret_cast<std::uintptr_t>(frame);
            CHECK((address % __STDCPP_DEFAULT_NEW_ALIGNMENT__ == 0 && address >= end_of_last));
            end_of_last = address + bytes;
            pool.deallocate(frame, bytes);
        }
    }
}

TEST_CASE("A task's body waits for its start, and one without a Behaviour still runs on a pooled "
          "runner") {
    Runner runner{Frames::pooled};
    Behaviour self{runner};
    int frames = 0;
    Task task = count_frames(frames);
    CHECK(frames == 0);
    self.start(std::move(task));
    run_frame(runner, 0.01f);
    CHECK(frames == 2);
}

#ifdef __SANITIZE_ADDRESS__
TEST_CASE("Under AddressSanitizer a free frame is poisoned") {
    FramePool pool;
    auto* frame = static_cast<std::byte*>(pool.allocate(56));
    CHECK(__asan_region_is_poisoned(frame, 56) == nullptr);
    pool.deallocate(frame, 56);
    CHECK(__asan_address_is_poisoned(frame) == 1);
    CHECK(__asan_address_is_poisoned(frame + 55) == 1);
}
#endif

} // namespace tracecmp::testing::frame_pool_test

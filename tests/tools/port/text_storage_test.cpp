// Counts what the two storages of a port's strings allocate.
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include "coroutines/unity/text/string.hpp"
#include "tools/record/allocation_meter.hpp"

namespace tracecmp::testing::port_text_storage_test {

using unity::Text;
using Owned = unity::BasicString<unity::OwnedText>;
using Shared = unity::BasicString<unity::SharedText>;
using Words = std::vector<std::string>;

namespace {

/// What is charged for `work`: "string(5)" for a C# string of that length, "new" for the rest.
Words allocations_of(const std::function<void()>& work) {
    record::AllocationMeter meter;
    {
        const record::AllocationMeter::Charging charging{&meter};
        work();
    }
    CHECK(meter.live().count == 0);
    trace::Frame frame;
    meter.report_into(frame);
    Words kinds;
    for (const trace::Allocation& allocation : frame.allocations)
        kinds.push_back(allocation.cause == "string" ? allocation.csharp_type : "new");
    return kinds;
}

constexpr const char* long_text = "A text that is too long to be kept inside a std::string itself";

struct Door {};
std::string to_text(Door /*door*/) { return long_text; }

template <class S> struct Statics {
    // NOLINTNEXTLINE(bugprone-throwing-static-initialization): ports have such fields.
    static inline const S greeting = S::concat("Level ", 1);
};

} // namespace

TEMPLATE_TEST_CASE("A string is a value that may be null", "[port]", Owned, Shared) {
    TestType text;
    CHECK((text == nullptr && text != "" && text == Text{}));
    text += nullptr;
    CHECK((text != nullptr && "" == text));
    const TestType copy = text;
    text += Door{};
    CHECK((text == long_text && copy == "" && text != copy));
    CHECK((Statics<TestType>::greeting == "Level 1"));
}

TEST_CASE("An owned string allocates as a std::string does", "[port]") {
    const Owned message = long_text;
    const Words of_std_string = allocations_of([] {
        std::string shown;
        for (const char letter : std::string_view{long_text}) shown += letter;
    });
    REQUIRE_FALSE(of_std_string.empty());
    CHECK(of_std_string == allocations_of([&] {
              Owned shown = "";
              for (const char16_t letter : message) shown += letter;
              Owned moved = std::move(shown);
              shown = std::move(moved);
          }));
    CHECK(allocations_of([&] { Owned{message} += ""; }) == Words{"new"});
    CHECK(allocations_of([&] { Owned::concat(message, Door{}, 1.5f); }) == Words{"new"});
    CHECK(allocations_of([&] { message.to_upper().substring(0, 5); }) == Words{"new"});
    CHECK(allocations_of([] { Owned::concat("Score: ", 12); }).empty());
}

TEST_CASE("A shared string allocates each string that Mono would", "[port]") {
    const Shared message = "Hé😀";
    CHECK(allocations_of([&] {
              Shared shown = "";
              for (const char16_t letter : message) shown += letter;
          }) == Words{"string(1)", "string(1)", "string(2)", "string(1)", "string(3)", "string(1)",
                      "string(4)"});
    CHECK(allocations_of([&] { Shared::concat("Score: ", 12, message); }) ==
          Words{"string(2)", "string(13)"});
    CHECK(allocations_of([] { Shared::concat("", Door{}); }) == Words{"string(62)"});
    CHECK(allocations_of([] { Shared::of(1.5f, "F20"); }) == Words{"string(22)"});
    CHECK(allocations_of([&] { message.pad_left(40); }) == Words{"string(40)"});
    CHECK(allocations_of([] { Shared{"a,bc"}.split(u','); }) ==
          Words{"new", "string(1)", "string(2)"});
    CHECK(allocations_of([&] {
              Shared copy = message;
              copy += "";
              copy = Shared::concat(nullptr, long_text);
              copy.trim().contains(long_text);
          }).empty());
}

} // namespace tracecmp::testing::port_text_storage_test

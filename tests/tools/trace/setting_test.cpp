// tests/set_values.json is the grammar of --set, case by case. Both of its readers are held to it:
// the one in C++, which the catalog and users' files share, and the C# host's.
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tools/entry/values.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/components.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::testing::setting_test {
namespace {

trace::Json set_cases() {
    return trace::Json::parse(read_file(source_dir() / "tests/set_values.json"));
}

template <class T> trace::Json value_as_json(const T& value) {
    if constexpr (std::same_as<T, float>) {
        return trace::json_of(value);
    } else if constexpr (requires { trace::components(value); }) {
        return trace::json_of(trace::as_list(value));
    } else if constexpr (std::same_as<T, std::vector<engine::Vector3>>) {
        trace::Json list = trace::Json::array();
        for (const engine::Vector3 item : value) list.push_back(value_as_json(item));
        return list;
    } else {
        return value;
    }
}

template <class T> trace::Json read_as(const std::string& text) {
    return value_as_json(entry::value_of<T>({"x", text}));
}

TEST_CASE("C++ reads each value of --set as the table says", "[set]") {
    const std::map<std::string, trace::Json (*)(const std::string&)> readers{
        {"bool", read_as<bool>},
        {"int", read_as<int>},
        {"char", read_as<char>},
        {"float", read_as<float>},
        {"double", read_as<double>},
        {"string", read_as<std::string>},
        {"Vector3", read_as<engine::Vector3>},
        {"Quaternion", read_as<engine::Quaternion>},
        {"Color", read_as<engine::Color>},
        {"int[]", read_as<std::vector<int>>},
        {"string[]", read_as<std::vector<std::string>>},
        {"Vector3[]", read_as<std::vector<engine::Vector3>>}};
    for (const trace::Json& row : set_cases()) {
        INFO(row.dump());
        const auto reader = readers.at(row["type"]);
        if (row.contains("refused")) {
            CHECK_THROWS_AS(reader(row["text"]), Trouble);
        } else {
            CHECK(reader(row["text"]) == row["value"]);
        }
    }
}

TEST_CASE("C# reads each value of --set as the table says", "[set][csharp][elsewhere]") {
    needs_csharp();
    // A trace shows a list only as its type, so the script logs how long one is, and hands each of
    // its items to a coroutine, whose parameter the trace does show.
    std::string fields;
    std::string calls;
    const std::string runtime = GENERATE("--runtime=unity", "--runtime=dotnet");
    Words accepted{"Values.cs", runtime, "--coroutine", "Run", "--format", "json"};
    std::vector<Words> refused;
    trace::Json values = trace::Json::array();
    trace::Json lengths = trace::Json::array();
    for (int number = 0; const trace::Json& row : set_cases()) {
        const std::string type = row["type"];
        const std::string name = fmt::format("x{}", ++number);
        const std::string setting = fmt::format("{}={}", name, row["text"].get<std::string>());
        fields += fmt::format("public {} {};\n", type, name);
        if (row.contains("refused")) {
            refused.push_back({name, setting});
            continue;
        }
        accepted.insert(accepted.end(), {"--set", setting});
        if (type.ends_with("[]")) {
            calls += fmt::format("Debug.Log({0}.Length); foreach (var x in {0}) Show(x);\n", name);
            lengths.push_back(std::to_string(row["value"].size()));
            values.insert(values.end(), row["value"].begin(), row["value"].end());
        } else {
            calls += fmt::format("Show({});\n", name);
            values.push_back(row["value"]);
        }
    }
    const Folder folder;
    folder.write("Values.cs", fmt::format(R"(using System.Collections; using UnityEngine;
        public class Values : MonoBehaviour {{ {}
            IEnumerator Run() {{ {} yield break; }}
            void Show<T>(T value) => StartCoroutine(Keep(value));
            IEnumerator Keep<T>(T value) {{ yield return null; value.ToString(); }} }})",
                                          fields, calls));

    const trace::Json frame = folder.tracecmp(accepted).json()["variants"][0]["frames"][0];
    REQUIRE(frame["steps"].size() == 1 + values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        CHECK(frame["steps"][i + 1]["fields"]["value"] == values[i]);
    REQUIRE(frame["log"].size() == lengths.size());
    for (std::size_t i = 0; i < lengths.size(); ++i) CHECK(frame["log"][i]["text"] == lengths[i]);

    for (const Words& row : refused) {
        INFO(row[1]);
        check_refused(
            folder.tracecmp({"Values.cs", runtime, "--coroutine", "Run", "--set", row[1]}), row[0]);
    }
}

TEST_CASE("The catalog takes --set in the same grammar, in both languages", "[set][csharp]") {
    needs_csharp();
    const Ran ran = tracecmp({"Countdown", "--csharp", "--set", "beats={ 1 }", "--format", "json"});
    CHECK(ran.status == 0);
    CHECK(ran.json()["variants"][3]["frame_count"] ==
          tracecmp({"Countdown", "--set", "beats=1", "--format", "json"})
              .json()["variants"][0]["frame_count"]);
}

} // namespace
} // namespace tracecmp::testing::setting_test

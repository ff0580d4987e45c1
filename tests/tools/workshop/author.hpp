// An instructor with a course of their own, who runs the real program beside it.
#pragma once

#include "tests/tools/workshop/learner.hpp"

namespace tracecmp::testing {

class Author : public Folder {
public:
    /// Wide, so that no sentence is wrapped.
    [[nodiscard]] Ran types(Words words) const {
        words.insert(words.begin(), {"workshop", "--width", "400"});
        return tracecmp(words);
    }

    /// With `workshop new`, to the course "mine".
    void adds(Words words) const {
        words.insert(words.begin(), {"new", "mine"});
        REQUIRE(types(words).status == 0);
    }

    [[nodiscard]] std::string reads(const std::string& file) const {
        return read_file(*this / file);
    }
    [[nodiscard]] std::string changed(const std::string& file, const std::string& piece,
                                      const std::string& replacement) const {
        std::string text = reads(file);
        REQUIRE(text.contains(piece));
        return text.replace(text.find(piece), piece.size(), replacement);
    }
    void appends(const std::string& file, const std::string& text) const {
        write(file, reads(file) + text);
    }

    /// What a learner would read who had `text` in that exercise's file.
    [[nodiscard]] std::string feedback_on(const std::string& file, const std::string& text) const {
        write("try/" + file, text);
        const Ran ran = types({"check", "try/" + file, "--course", "mine"});
        CHECK(ran.status == (ran.out.starts_with("SOLVED") ? 0 : 1));
        return ran.out + ran.err;
    }
};

} // namespace tracecmp::testing

#include "tools/workshop/new_exercise.hpp"

#include <algorithm>
#include <map>

#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"
#include "tools/workshop/folder.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

std::string template_text(const std::string& name) {
    return std::string{embedded_file("tools/workshop/templates/" + name + ".in")};
}

/// After all that the course has. Throws Trouble if one of those has this name.
int next_number(const fs::path& folder, const std::string& name) {
    int last = 0;
    for (const Exercise& exercise : open_course({folder}).exercises) {
        if (same_name(exercise.name, name))
            throw Trouble{"{} already has the exercise {}", folder.string(), exercise.name};
        last = std::max(last, exercise.number.value_or(0));
    }
    return last + 1;
}

void check_place_for_course(const fs::path& folder) {
    if (folder == builtin_course) {
        throw Trouble{"the shipped course cannot be changed: name a folder for your own, or for a "
                      "copy of docs/workshop"};
    }
    if (Folder::is_at(folder))
        throw Trouble{"{} is a learner's folder: give the course one of its own", folder.string()};
}

/// The folder's name, as a text in YAML's single quotes.
std::string title_for(const fs::path& folder) {
    std::string title = (weakly_canonical(absolute(folder)) / "").parent_path().filename();
    replace_all(title, "'", "''");
    return '\'' + printable(title) + '\'';
}

} // namespace

std::vector<std::string> add_exercise(const fs::path& course, const std::string& typed,
                                      bool is_program) {
    const bool is_csharp = typed.ends_with(".cs");
    const std::string extension = is_csharp ? ".cs" : ".cpp";
    const std::string name =
        typed.ends_with(extension) ? typed.substr(0, typed.size() - extension.size()) : typed;
    check_exercise_name(name);
    check_place_for_course(course);
    std::error_code ignored;
    const bool has_course = exists(course / course_file_name, ignored);

    const std::string file = name + extension;
    const std::string kind =
        fmt::format("{}_{}/", is_csharp ? "csharp" : "cpp", is_program ? "program" : "effect");
    std::vector<NewFile> files;
    if (!has_course) {
        files = {{std::string{course_file_name}, template_text("course.yaml")},
                 {"01-first-lesson.md", template_text("lesson.md")}};
    }
    append(files, std::vector<NewFile>{
                      {"exercises/" + name + ".yaml",
                       template_text("exercise.yaml") + template_text(kind + "judged.yaml")},
                      {"exercises/" + file, template_text(kind + "starter")},
                      {"solutions/" + file, template_text(kind + "solution")},
                      {"hints/" + name + ".txt", template_text(kind + "hints.txt")}});

    const std::string number = std::to_string(has_course ? next_number(course, name) : 1);
    for (auto& [path, text] : files) {
        replace_all(text, "@name@", name);
        replace_all(text, "@file@", file);
        replace_all(text, "@number@", number);
        replace_all(text, "@title@", title_for(course));
        path = course / path;
        make_folder(fs::path{path}.parent_path());
    }
    create_files(files);
    return mapped(files, &NewFile::name);
}

} // namespace tracecmp::workshop

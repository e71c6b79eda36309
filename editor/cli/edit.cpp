#include "core/base/text.hpp"
#include "core/base/user_folders.hpp"
#include "editor/cli/command.hpp"

#include <cerrno>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace gulch::cli {
namespace {

// The editor is a program of its own, so that this one needs no window or GL library.
Result<ExitStatus> edit(const Arguments& arguments) {
    const Path editor = program_folder() / "gulch-editor";
    std::vector<std::string> words{editor.string()};
    for (const Path& file : arguments.paths("FILE"))
        words.push_back(absolute_path(file).string());
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words)
        argv.push_back(word.data());
    argv.push_back(nullptr);
    execv(argv[0], argv.data());
    return fail("the editor could not be started: " + lowered(std::generic_category().message(errno)), editor);
}

} // namespace

Command edit_command() {
    return {.name = "edit",
            .summary = "Open the editor.",
            .parameters = {{.name = "FILE",
                            .help = "Maps, tilesets, carts, images, or a project or its folder",
                            .repeats = true}},
            .examples = {"gulch edit", "gulch edit desert.tmx tower.tmx"},
            .run = edit};
}

} // namespace gulch::cli

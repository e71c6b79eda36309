#include "editor/app/instant_saving.hpp"

#include "core/base/text.hpp"
#include "core/formats/write_output.hpp"

namespace gulch::app {

Result<bool> save_if_unchanged(const OutputFile& file, std::optional<FileStamp> seen) {
    Output output{.files = {file}, .in_place = {{file.path, seen.value_or(FileStamp{})}}};
    GULCH_LET(conflicts, write_output(output, {}));
    return conflicts.empty();
}

void save_instantly(Editor& editor, const OutputFile& file, std::optional<FileStamp> seen,
                    const std::function<void(bool)>& then) {
    const Result<bool> saved = save_if_unchanged(file, seen);
    if (saved.value_or(false)) return then(true);
    const std::string name = to_utf8(file.path.filename());
    const auto again = [&editor, file, then, over = saved ? stamp_of(file.path) : seen] {
        save_instantly(editor, file, over, then);
    };
    const auto give_up = [then] { then(false); };
    if (!saved)
        return editor.ask({"Could not save " + name,
                           describe(saved.error()),
                           {{"Try again", again}, {"Give up my change", give_up}}});
    editor.ask({"Changed on disk",
                formatted("Another program changed {}. Saving now would replace those changes with yours.", name),
                {{"Overwrite", again}, {"Keep theirs", give_up}}});
}

} // namespace gulch::app

#include "core/formats/format.hpp"

#include "core/base/text.hpp"
#include "core/formats/write_output.hpp"

#include <algorithm>

namespace gulch {

std::span<const Format> all_formats() {
    static const std::vector<Format> formats = [] {
        std::vector<Format> rows;
        for (const auto part : {tiled_formats, engine_formats, cart_formats})
            rows.append_range(part());
        return rows;
    }();
    return formats;
}

Result<const Format*> find_format(const Path& file, std::string_view name) {
    const std::string file_name = lowered(to_utf8(file.filename()));
    const Format* best = nullptr;
    std::size_t longest = 0; // ".p8.png" must beat ".png".
    std::string choices;
    for (const Format& format : all_formats()) {
        if (format.name == lowered(name)) return &format;
        choices += formatted("{}{}", choices.empty() ? "" : ", ", format.name);
        for (const std::string_view extension : format.extensions) {
            if (!file_name.ends_with(extension) || extension.size() < longest) continue;
            if (extension.size() == longest && !(name.empty() && format.recognises && format.recognises(file)))
                continue;
            best = &format;
            longest = extension.size();
        }
    }
    if (!name.empty()) return fail(formatted("there is no format \"{}\"; choose one of {}", name, choices), file);
    if (!best) return fail(formatted("the file's extension names no format; choose one of {}", choices), file);
    return best;
}

Result<Output> save_map(const Map& map, const Path& file, const WriteOptions& options, std::string_view format) {
    GULCH_LET(chosen, find_format(file, format));
    GULCH_LET(output, output_for(*chosen, map, file, options));
    if (chosen->lossless) save_in_place(output);
    const WritePolicy policy{.replace = options.overwrite ? Replace::anything : Replace::own_output,
                             .file = file,
                             .format = chosen,
                             .map = &map};
    GULCH_TRY(write_or_fail(output, policy));
    return std::move(output);
}

} // namespace gulch

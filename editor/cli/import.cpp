#include "core/formats/carts/import.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/export.hpp"
#include "core/level/check.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/writing.hpp"

#include <chrono>

namespace gulch::cli {
namespace {

// Beside the map, and never in the place of a different file.
Path place_for(const Picture& picture, const Path& map_file) {
    for (int number = 1;; ++number) {
        const std::string name =
            formatted("{}-sprites{}.png", to_utf8(map_file.stem()), number > 1 ? formatted("-{}", number) : "");
        Path file = map_file.parent_path() / path_from_utf8(name);
        if (!stamp_of(file) || read_file(file) == picture.bytes()) return file;
    }
}

void print_verdict(const Map& map, const Path& file) {
    if (!mode_of(map)) return;
    if (const auto report = check_map(map, {.deadline = std::chrono::steady_clock::now() + export_check_time}))
        print_line(headline(*report));
    else
        print_warnings({{"the map cannot be checked yet: " + report.error().cause, file}});
}

Result<ExitStatus> run_import(const Arguments& arguments) {
    const Path target = arguments.path("OUT");
    GULCH_LET(format, find_format(target));
    if (!format->lossless)
        return fail("a cart is imported as a .tmx or .tmj map; gulch export writes the rest", target);
    GULCH_LET(loaded, import_input(arguments.path("CART"), arguments));
    print_warnings(loaded.warnings);

    ImageRef& image = loaded.map.tilesets.front().tileset.edit().image;
    const Path image_file = place_for(*image.picture, target);
    image.file = FileRef::to(image_file);
    GULCH_LET(output, output_for(*format, loaded.map, target));
    output.files.push_back({image_file, image.picture->bytes()});
    output.in_place.try_emplace(image_file); // It is the designer's art from now on.
    GULCH_TRY(write(output, {.file = target, .format = format}, arguments));
    print_warnings(output.warnings);
    print_line(formatted("Wrote {} and {}.", to_utf8(target), to_utf8(image_file)));
    print_verdict(loaded.map, target);
    return ExitStatus::done;
}

} // namespace

Command import_command() {
    return {
        .name = "import",
        .summary = "Make a map and its tileset image from a PICO-8 or TIC-80 cart",
        .parameters = with_cart_options(
            {{.name = "CART", .help = "The .p8, .p8.png, .tic or text cart to read", .required = true},
             {.name = "OUT", .help = "The .tmx or .tmj to write", .required = true},
             force_option}),
        .examples =
            {"gulch import game.p8 level.tmx --lower-half map --kinds flag0=solid",
             "gulch import game.p8 desert.tmx --group 2x2 --regions 4x16 --floor 15 --kinds 32=solid,34=breakable"},
        .run = run_import,
    };
}

} // namespace gulch::cli

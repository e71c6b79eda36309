#include "core/formats/carts/source.hpp"
#include "core/formats/carts/writers.hpp"

namespace gulch {
namespace {

Result<LoadedMap> read_plain(std::string_view, const Path& file, const Task&) {
    GULCH_LET(source, carts::load_source(file));
    return carts::import_source(source, source.usual_cut());
}

} // namespace

std::vector<Format> cart_formats() {
    using namespace carts;
    return {
        {.name = "p8",
         .title = "PICO-8 cart",
         .extensions = {".p8"},
         .read = read_plain,
         .write = write_p8,
         .merges = true},
        {.name = "p8.png",
         .title = "PICO-8 picture cart",
         .extensions = {".p8.png"},
         .read = read_plain,
         .write = write_p8_png,
         .merges = true},
        {.name = "tic",
         .title = "TIC-80 cart",
         .extensions = {".tic"},
         .read = read_plain,
         .write = write_tic,
         .merges = true},
        {.name = "tic-text",
         .title = "TIC-80 text cart",
         .extensions = {".lua", ".js", ".py", ".moon", ".yue", ".fnl", ".scm", ".rb", ".janet", ".wren", ".nut",
                        ".wasmp"},
         .read = read_plain,
         .write = write_tic_text,
         .merges = true,
         .recognises = is_tic_text},
        {.name = "map", .title = "TIC-80 map", .extensions = {".map"}, .write = write_tic_map},
    };
}

} // namespace gulch

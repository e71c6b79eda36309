#pragma once

#include "core/base/random.hpp"
#include "core/formats/engines/names.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/engines/table_writer.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace gulch::engines::ldtk {

// LDtk's tileset: one image, cut into squares.
struct Sheet {
    int uid = 0;
    std::string identifier;
    std::string path;
    Size size;
    int side = 0;
    int spacing = 0;
    int padding = 0;
    std::map<int, const Properties*> tile_properties;

    // LDtk counts a cut-off square at the edge too.
    int squares_in(int pixels) const { return ceil_div(std::max(0, pixels - 2 * padding), side + spacing); }
    int id_at(Point pixel) const;
};

// One of LDtk's layers. A tile layer makes one for each sheet that it uses.
struct Part {
    std::string_view type;
    std::string name;
    PlacedLayer style;
    const Sheet* sheet = nullptr;
    std::function<void(TableWriter&)> content; // Writes the items of the type's own list.

    Point offset() const { return rounded(style.offset); }
};

// What the parts of the file share.
class Project {
public:
    Project(PreparedMap& source, Rect cells);

    PreparedMap& prepared;
    const Rect bounds; // The level, in the map's cells.
    const int grid;

    int new_uid() { return next_uid_++; }
    // The same in every export to this file name, which keeps diffs quiet.
    std::string new_iid();

    // Null for a tile without an image. A square tile is one square of its sheet, unless it is to be `cut` into cells.
    const Sheet* sheet_of(TileRef tile, bool cut = false);
    void write_sheets(TableWriter& out) const;

private:
    int next_uid_ = 1;
    Random random_;
    std::deque<Sheet> sheets_;
    std::map<std::tuple<std::string, int, int, int>, Sheet*> sheet_index_;
    UniqueNames sheet_names_;
};

// LDtk reads a project as one JavaScript string, which holds 512 MB.
inline constexpr std::int64_t max_tiles = 6'000'000;

// `room` is how many more tiles the project can take.
Result<std::vector<Part>> tile_parts(Project& project, const PlacedLayer& placed, TextBuilder& file,
                                     std::int64_t& room);

} // namespace gulch::engines::ldtk

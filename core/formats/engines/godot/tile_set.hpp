#pragma once

#include "core/formats/engines/godot/scene.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gulch::engines::godot {

// Marks a cell whose tile must not collide there. The flag is free, since Godot cannot turn hexagons.
inline constexpr std::uint32_t opened = Gid::turn_120;

// A cell as tile_map_data stores it.
struct CellCode {
    std::uint16_t source = 0;
    std::uint16_t atlas_x = 0;
    std::uint16_t atlas_y = 0;
    std::uint16_t alternative = 0;
};

// The scene's one TileSet, which holds the tiles that its layers use.
class TileSet {
public:
    static Result<TileSet> of(Scene& scene);

    const std::string& reference() const { return reference_; }
    // What to add to a layer's position for its cells to land where Tiled puts them.
    PointF origin() const { return origin_; }
    // Nothing for a tile that has no image.
    std::optional<CellCode> code_of(const Layer& layer, Gid gid) const;

private:
    // A tile with the flips that a cell cannot give it, and the kind that it has in place of its own.
    using Variant = std::pair<Gid, std::optional<Kind>>;

    explicit TileSet(Scene& scene) : scene_(&scene) {}
    Variant variant_of(const Layer& layer, Gid gid) const;
    std::string grid_lines();
    void add(const Layer& layer, const TileUse& use);
    CellCode place(TileRef ref);
    void declare(const Variant& variant, CellCode code);

    Scene* scene_;
    std::string reference_;
    PointF origin_;
    std::vector<std::string> sources_; // The lines of each.
    std::map<const MapTileset*, std::uint16_t> sheets_;
    std::map<Variant, CellCode> codes_;
};

} // namespace gulch::engines::godot

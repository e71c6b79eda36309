#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <cstddef>
#include <map>
#include <memory>

// Following images and tilesets that changed on disk, so that the map keeps its look. The warnings tell the designer
// what was renumbered or could not follow. A function that fails leaves the map as it was.
namespace gulch {

// An image file as it is now. It is decoded once for each clear colour, however many maps take it.
class FreshImage {
public:
    static Result<FreshImage> open(const Path& file);

    bool outdates(const ImageRef& image) const;
    void give_to(ImageRef& image);

private:
    Path file_;
    std::shared_ptr<const Picture> picture_;
    std::map<Pixel, std::shared_ptr<const Picture>> keyed_; // By clear colour.
};

// Puts the image wherever the map uses its file. If it holds the same bytes, the map does not change.
Result<Warnings> reload_image(Map& map, FreshImage& fresh);
Result<Warnings> reload_image(Map& map, const Path& file);

// True if a sheet's image has other columns than its file declares, or outgrew its gids.
bool has_resized_sheets(const Map& map);
// Renumbers such sheets' cells, objects, tile properties, animations and terrain sets.
Result<Warnings> follow_resized_sheets(Map& map);

// Takes a tileset that was just read from `file` in the place of Map::tilesets[index], which may be missing.
Result<Warnings> reload_tileset(Map& map, std::size_t index, const Path& file, Shared<Tileset> fresh);

// Whether they cut the same image, and number it in different columns.
bool is_numbered_otherwise(const Tileset& a, const Tileset& b);
// Gives Map::tilesets[index] the change from `before` to `after` that was made through another map. See `rebased`.
Result<> follow_tileset(Map& map, std::size_t index, const Shared<Tileset>& before, const Shared<Tileset>& after);

} // namespace gulch

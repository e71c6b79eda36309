#pragma once

#include "core/base/files.hpp"
#include "core/map/map.hpp"

#include <functional>
#include <vector>

namespace gulch::app {

// Decodes all of a map's images on every core. A warning for each that is damaged.
Warnings decode_pictures(const Map& map);

// Where an image that has no home of its own goes when a new map is first saved.
struct AdoptedPicture {
    std::shared_ptr<const Picture> picture;
    Path file;
};
// A file in `folder` for each image that `is_homeless`. None takes the place of a different file.
std::vector<AdoptedPicture> plan_adoption(const Map& map, const Path& folder,
                                          const std::function<bool(const ImageRef&)>& is_homeless);
void point_at_adopted(Map& map, const std::vector<AdoptedPicture>& adopted);

} // namespace gulch::app

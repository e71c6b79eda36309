#pragma once

#include "core/edit/stamp.hpp"
#include "editor/ui/texture.hpp"

namespace gulch::ui {

// A small picture of a stamp, drawn again only when the stamp changes.
class StampPicture {
public:
    // Fits it into a box on the screen. `map` lends its grid.
    void draw(const Map& map, const Stamp& stamp, ImVec2 min, ImVec2 max);

private:
    Stamp shown_;
    Size room_;
    Texture texture_;
};

} // namespace gulch::ui

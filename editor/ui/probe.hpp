#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

namespace gulch::ui {

// Something named on the screen, by which a test finds what to read or click.
struct Sighting {
    std::string name;
    ImVec2 min;
    ImVec2 max;
    bool enabled = true;
};

// While `list` is not null, every mark is added to it.
void record_sightings(std::vector<Sighting>* list);

// Names the item just drawn, or any rectangle. All in widgets.hpp do this themselves.
void mark(std::string_view name);
void mark(std::string_view name, ImVec2 min, ImVec2 max);

} // namespace gulch::ui

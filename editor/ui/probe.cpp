#include "editor/ui/probe.hpp"

#include <imgui_internal.h>

namespace gulch::ui {
namespace {

std::vector<Sighting>* sightings = nullptr;

} // namespace

void record_sightings(std::vector<Sighting>* list) {
    sightings = list;
}

void mark(std::string_view name) {
    if (sightings) mark(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void mark(std::string_view name, ImVec2 min, ImVec2 max) {
    if (!sightings) return;
    const ImGuiWindow* window = ImGui::GetCurrentWindowRead();
    ImRect visible(min, max);
    visible.ClipWithFull(window->ClipRect);
    if (window->SkipItems || visible.GetArea() <= 0) return;
    const bool disabled = (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
    sightings->push_back({std::string(name), visible.Min, visible.Max, !disabled});
}

} // namespace gulch::ui

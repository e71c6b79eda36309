#include "editor/ui/shell/new_frame.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace gulch::ui {
namespace {

bool is_modifier(const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key &&
           ((event.Key.Key & ImGuiMod_Mask_) != 0 || ImGui::IsLRModKey(event.Key.Key));
}

bool is_press_or_click(const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_MouseButton ||
           (event.Type == ImGuiInputEventType_Key && event.Key.Down && !is_modifier(event));
}

} // namespace

// After a slow frame, ImGui would apply "S down" and the "Ctrl up" behind it at once, and Ctrl+S would act as S. So
// the next press or change of modifier waits for the next frame.
void new_frame() {
    ImVector<ImGuiInputEvent>& queue = GImGui->InputEventsQueue;
    ImGuiInputEvent* cut = std::find_if(queue.begin(), queue.end(), is_press_or_click);
    // Items that may overlap take a click only if the mouse was over them a frame before.
    const bool click_follows_move =
        cut != queue.end() && cut->Type == ImGuiInputEventType_MouseButton && cut->MouseButton.Down &&
        std::any_of(queue.begin(), cut,
                    [](const ImGuiInputEvent& event) { return event.Type == ImGuiInputEventType_MousePos; });
    if (cut != queue.end() && !click_follows_move)
        cut = std::find_if(cut + 1, queue.end(),
                           [](const ImGuiInputEvent& event) { return is_modifier(event) || is_press_or_click(event); });
    const std::vector<ImGuiInputEvent> later(cut, queue.end());
    queue.shrink(queue.Size - static_cast<int>(later.size()));
    ImGui::NewFrame();
    for (const ImGuiInputEvent& event : later)
        queue.push_back(event);
}

} // namespace gulch::ui

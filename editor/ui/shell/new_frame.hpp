#pragma once

namespace gulch::ui {

// ImGui::NewFrame, except that a key or a click is always seen with the modifiers that were held for it.
void new_frame();

} // namespace gulch::ui

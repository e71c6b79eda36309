#pragma once

namespace gulch::ui {

// Lets the font that was added last take the characters that it lacks from the system's fonts, when they first show.
void merge_system_fonts(float size, bool bold);

} // namespace gulch::ui

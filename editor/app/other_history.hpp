#pragma once

#include <functional>

namespace gulch::app {

// An attachment of the editor. While `is_active`, Undo and Redo work on something that is not the current map.
struct OtherHistory {
    enum class Way { undo, redo };

    std::function<bool()> is_active = [] { return false; };
    std::function<bool(Way)> can_go;
    std::function<void(Way)> go;
};

} // namespace gulch::app

#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Reloads an imported map's sprites whenever its cart changes on disk, and says if the cart's map has changed too.
void watch_carts(Editor& editor);

// One undo step that takes the cells and flags that only the cart has changed.
void take_cart_changes(Editor& editor, Document& document);

} // namespace gulch::app

#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Keeps unsaved edits in the state folder, a second or two behind the designer.
void keep_unsaved_work(Editor& editor);
// Asks about what editors that did not close left there. Another editor that still runs is left alone.
void offer_unsaved_work(Editor& editor);
// For a clean exit, when every unsaved edit has been saved or given up.
void forget_unsaved_work(Editor& editor);

} // namespace gulch::app

#pragma once

#include "tests/ui/driver.hpp"

namespace gulch::test {

// Writes a file as another program would, and lets the editor notice.
inline void change_outside(Driver& ui, const Path& name, std::string_view bytes) {
    // Two writes in one tick of the file system's clock would look like one.
    const auto before = std::filesystem::last_write_time(ui.folder / name);
    std::filesystem::last_write_time(ui.folder.write(name, bytes), before + std::chrono::seconds(2));
    ui.do_chores();
}

} // namespace gulch::test

#pragma once

#include "editor/ui/cpu_painter.hpp"
#include "editor/ui/probe.hpp"
#include "editor/ui/workbench.hpp"
#include "tests/support/support.hpp"

#include <map>
#include <memory>

namespace gulch::test {

// The real panels with no window, worked by mouse and key events. After each call, background work has ended and
// the screen has settled. What cannot be found ends the test, with a list of what is on screen.
class Driver {
public:
    // With `home`, it starts from the settings and the unsaved work that another driver left there.
    explicit Driver(Size window = {1440, 900}, const Path& home = {});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    app::Editor& editor() { return *editor_; }
    ui::Workbench& workbench() { return *workbench_; }
    app::Document& document();
    const Map& map() { return document().map(); }

    void open(const Path& file);
    // Copies its folder into `folder` and opens the copy: open_sample("canyon/broken-canyon.tmx").
    Path open_sample(const Path& sample);
    void open(Map untitled);

    // Frames of 1/60 s, which do not wait for background work.
    void frames(int count);
    // With no frames meanwhile, so that a test's clock does not depend on the machine's speed.
    void finish_jobs();
    void settle();
    bool leaves_jobs = false; // Then settle() does not wait for them.
    // What the editor does once a second: reloading and keeping unsaved work.
    void do_chores();

    // Things are found by the text that they show or were marked with. `shows` takes part of it.
    bool shows(std::string_view part) const;
    bool has(std::string_view name) const;
    const std::vector<ui::Sighting>& sightings() const { return sightings_; }
    // The last drawn of that name, so the one in front; or with `index`, counting from the first drawn.
    const ui::Sighting& find(std::string_view name, std::optional<int> index = {}) const;
    ImVec2 centre_of(std::string_view name, std::optional<int> index = {}) const;

    void move_to(ImVec2 screen);
    void mouse(ImGuiMouseButton button, bool down);
    void wheel(float notches);
    void click(ImVec2 screen, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void click(std::string_view name, std::optional<int> index = {}) { click(centre_of(name, index)); }
    void double_click(ImVec2 screen);
    void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left);
    // menu({"File", "New", "Canyon"})
    void menu(std::initializer_list<std::string_view> path);

    // Where a map pixel, or the middle of a cell, is on the canvas.
    ImVec2 on_canvas(PointF pixel) const;
    ImVec2 on_cell(Point cell) const;
    void click_cell(Point cell, ImGuiMouseButton button = ImGuiMouseButton_Left) { click(on_cell(cell), button); }
    void drag_cells(Point from, Point to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
        drag(on_cell(from), on_cell(to), button);
    }

    // press("Ctrl+Z")
    void press(std::string_view shortcut);
    // Takes ImGuiMod_Shift and the like too. One frame passes.
    void hold(ImGuiKey key, bool down);
    void type(std::string_view characters);
    // Clicks a field and types over what it holds.
    void fill_in(std::string_view name, std::string_view characters);
    // Answers the file dialog.
    void choose_file(const Path& file);

    // The last frame, painted.
    const Image& picture();
    const Image& texture(ImTextureID id) const { return painter_->texture(id); }

    TempFolder folder;

private:
    std::unique_ptr<ui::CpuPainter> painter_;
    Image picture_;
    std::vector<ui::Sighting> sightings_;
    std::unique_ptr<app::Editor> editor_;
    std::unique_ptr<ui::Workbench> workbench_;
};

} // namespace gulch::test

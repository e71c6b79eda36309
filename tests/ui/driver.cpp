#include "tests/ui/driver.hpp"

#include "core/base/text.hpp"
#include "editor/app/opening.hpp"
#include "editor/ui/shell/new_frame.hpp"
#include "editor/ui/shell/shell.hpp"

#include <imgui_internal.h>
#include <implot.h>

#include <algorithm>
#include <thread>

namespace gulch::test {

Driver::Driver(Size window, const Path& home) {
    const Path base = home.empty() ? folder / ".home" : home;
    const app::Folders folders{base / "config", base / "state", absolute_path(built_program("../share/gulch"))};
    ImGui::CreateContext();
    ImPlot::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(window.width), static_cast<float>(window.height)};
    painter_ = std::make_unique<ui::CpuPainter>();
    // Misuse of ImGui, which a user would see as a red tooltip.
    GImGui->ErrorCallback = [](ImGuiContext*, void*, const char* message) { ADD_FAILURE() << "ImGui: " << message; };
    io.ConfigErrorRecoveryEnableAssert = false;
    must(ui::load_fonts(folders.resources / "fonts"));
    ui::apply_theme(1);
    ui::record_sightings(&sightings_);
    editor_ = std::make_unique<app::Editor>(folders);
    workbench_ = std::make_unique<ui::Workbench>(*editor_);
    settle();
}

Driver::~Driver() {
    workbench_.reset();
    editor_.reset();
    ui::record_sightings(nullptr);
    painter_.reset();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
}

app::Document& Driver::document() {
    if (!editor_->current()) throw std::runtime_error("no map is open");
    return *editor_->current();
}

void Driver::open(const Path& file) {
    open_file(*editor_, file);
    settle();
}

Path Driver::open_sample(const Path& sample) {
    folder.copy_from(source_file("samples" / *sample.begin()));
    Path file = folder / sample.lexically_relative(*sample.begin());
    open(file);
    return file;
}

void Driver::open(Map untitled) {
    editor_->add_untitled(std::move(untitled), "untitled.tmx");
    settle();
}

void Driver::frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
        sightings_.clear();
        painter_->delete_released();
        ImGui::GetIO().DeltaTime = 1.0F / 60;
        ui::new_frame();
        workbench_->frame();
        ImGui::Render();
    }
}

const Image& Driver::picture() {
    painter_->paint(*ImGui::GetDrawData(), picture_);
    return picture_;
}

void Driver::finish_jobs() {
    for (editor_->update(); !editor_->jobs.idle(); editor_->update())
        std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void Driver::settle() {
    if (leaves_jobs) return frames(2);
    for (int calm = 0; calm < 3;) {
        finish_jobs();
        frames(1);
        const bool busy = !editor_->jobs.idle() || !workbench_->pages_finished || !GImGui->InputEventsQueue.empty();
        calm = busy ? 0 : calm + 1;
    }
}

void Driver::do_chores() {
    editor_->do_chores();
    settle();
}

bool Driver::shows(std::string_view part) const {
    return std::ranges::any_of(sightings_, [&](const ui::Sighting& seen) { return seen.name.contains(part); });
}

bool Driver::has(std::string_view name) const {
    return std::ranges::contains(sightings_, name, &ui::Sighting::name);
}

const ui::Sighting& Driver::find(std::string_view name, std::optional<int> index) const {
    std::vector<const ui::Sighting*> found;
    std::string all;
    for (const ui::Sighting& seen : sightings_) {
        if (seen.name == name) found.push_back(&seen);
        all += formatted(" [{}]", seen.name);
    }
    if (std::ssize(found) <= index.value_or(0)) throw std::runtime_error(formatted("no \"{}\" among{}", name, all));
    return index ? *found[*index] : *found.back();
}

ImVec2 Driver::centre_of(std::string_view name, std::optional<int> index) const {
    const ui::Sighting& seen = find(name, index);
    return {(seen.min.x + seen.max.x) / 2, (seen.min.y + seen.max.y) / 2};
}

void Driver::move_to(ImVec2 screen) {
    ImGui::GetIO().AddMousePosEvent(screen.x, screen.y);
    frames(2);
}

void Driver::mouse(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
    frames(1);
}

void Driver::wheel(float notches) {
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    settle();
}

void Driver::click(ImVec2 screen, ImGuiMouseButton button) {
    // Two calls are two clicks, however few frames lie between.
    ImGui::GetIO().MouseClickedTime[button] = -FLT_MAX;
    move_to(screen);
    mouse(button, true);
    mouse(button, false);
    settle();
}

void Driver::double_click(ImVec2 screen) {
    click(screen);
    mouse(ImGuiMouseButton_Left, true);
    mouse(ImGuiMouseButton_Left, false);
    settle();
}

void Driver::drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button) {
    ImGui::GetIO().MouseClickedTime[button] = -FLT_MAX;
    move_to(from);
    mouse(button, true);
    move_to({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move_to(to);
    mouse(button, false);
    settle();
}

void Driver::menu(std::initializer_list<std::string_view> path) {
    // The menu bar is drawn first, and an open menu straight after its title.
    for (const std::string_view name : path)
        click(name, 0);
}

ImVec2 Driver::on_canvas(PointF pixel) const {
    const ui::CanvasPainter& view = workbench_->canvas.value();
    if (!view.visible_pixels().contains(pixel))
        throw std::runtime_error(formatted("pixel {}, {} is off the canvas", pixel.x, pixel.y));
    return view.to_screen(pixel);
}

ImVec2 Driver::on_cell(Point cell) const {
    return on_canvas(workbench_->canvas.value().placement.cell_centre(cell));
}

void Driver::hold(ImGuiKey key, bool down) {
    ImGui::GetIO().AddKeyEvent(key, down);
    frames(1);
}

void Driver::press(std::string_view shortcut) {
    const ImGuiKeyChord chord = ui::parse_shortcut(shortcut);
    if (chord == 0) throw std::runtime_error(formatted("\"{}\" is no key", shortcut));
    for (const bool down : {true, false}) {
        for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt})
            if (chord & modifier) ImGui::GetIO().AddKeyEvent(modifier, down);
        hold(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
    }
    settle();
}

void Driver::type(std::string_view characters) {
    ImGui::GetIO().AddInputCharactersUTF8(std::string(characters).c_str());
    settle();
}

void Driver::fill_in(std::string_view name, std::string_view characters) {
    click(name);
    press("Ctrl+A");
    if (characters.empty()) press("Backspace");
    type(characters);
}

void Driver::choose_file(const Path& file) {
    fill_in("File name", to_utf8(file));
    press("Enter");
}

} // namespace gulch::test

#include "core/formats/format.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "core/render/draw_map.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/project/survey.hpp"
#include "editor/ui/mode.hpp"
#include "editor/ui/project/project.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/texture.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace gulch::ui {
namespace {

const std::vector<Sample>& samples() {
    static const auto all =
        editor_rows() | std::views::transform(&EditorRow::samples) | std::views::join | std::ranges::to<std::vector>();
    return all;
}

constexpr Size thumbnail_size{168, 116};

struct Thumbnails {
    std::vector<Texture> textures;
    std::optional<app::Job> drawing;
};

Path file_of(const Editor& editor, const Sample& sample) {
    return editor.folders.resources / "samples" / sample.file;
}

Image draw_thumbnail(const Path& file, const Sample& sample) {
    const Result<LoadedMap> loaded = load_map(file);
    Image image(thumbnail_size, to_pixel(sample.backdrop));
    if (loaded) draw_map(image.view(), loaded->map, sample.corner, sample.zoom);
    return image;
}

const std::vector<Texture>& thumbnails(Editor& editor) {
    Thumbnails& all = editor.attachments.get<Thumbnails>();
    if (all.drawing) return all.textures;
    const auto draw = [&editor](const Task&) {
        // Once for all editors of a process: it takes a tenth of a second.
        static const auto images = samples() | std::views::transform([&](const Sample& sample) {
                                       return draw_thumbnail(file_of(editor, sample), sample);
                                   }) |
                                   std::ranges::to<std::vector>();
        return images;
    };
    all.drawing = editor.jobs.start("", draw, [&all](const std::vector<Image>& images) {
        for (const Image& image : images)
            all.textures.emplace_back().upload(image.view());
    });
    return all.textures;
}

bool sample_card(const Sample& sample, const Texture* texture) {
    const ImVec2 picture = px(thumbnail_size.width, thumbnail_size.height), min = ImGui::GetCursorScreenPos();
    const float line = ImGui::GetTextLineHeight();
    ImGui::PushID(&sample);
    const bool pressed = ImGui::InvisibleButton("card", {picture.x, picture.y + 2 * line + px(18)});
    ImGui::PopID();
    mark(formatted("{} sample", sample.title));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, ImGui::GetItemRectMax(), packed(ImGui::IsItemHovered() ? colour::hovered : colour::panel),
                       px(6));
    if (texture)
        list.AddImageRounded(texture->id(), min, {min.x + picture.x, min.y + picture.y}, {0, 0}, {1, 1}, IM_COL32_WHITE,
                             px(6), ImDrawFlags_RoundCornersTop);
    ImGui::PushFont(bold_font(), 0);
    draw_text({min.x + px(8), min.y + picture.y + px(8)}, sample.title);
    ImGui::PopFont();
    ImGui::PushFont(nullptr, 14);
    draw_text({min.x + px(8), min.y + picture.y + px(11) + line}, sample.about, colour::quiet);
    ImGui::PopFont();
    return pressed;
}

void section(std::string_view name) {
    ImGui::Dummy(px(0, 14));
    heading(name, 0, colour::quiet);
}

void draw_start(Workbench& workbench) {
    section("Start");
    std::vector<std::pair<const app::Action*, std::string>> choices;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    float spare = ImGui::GetContentRegionAvail().x - px(4);
    for (const app::Action* action : sorted_actions(workbench.editor)) {
        if (action->menu != "File/New" && !action->id.starts_with("file.open")) continue;
        if (!is_enabled(*action, nullptr)) continue;
        choices.emplace_back(action, action->menu == "File/New" ? "New " + lowered(action->title) : action->title);
        spare -= button_width(choices.back().second, action->icon) + gap;
    }
    // They share one row if they can, and else stand in the columns of the samples.
    for (const auto& [action, label] : choices) {
        const float width =
            spare < 0 ? px(thumbnail_size.width)
                      : button_width(label, action->icon) + std::floor(spare / static_cast<float>(choices.size()));
        if (action != choices.front().first) same_line_if_fits(width);
        if (button(label, action->icon, Emphasis::normal, {width, px(40)})) workbench.run_later(action->id);
    }
    wrapped("Or drop a game's folder, a Tiled map, a PICO-8 cart or a tileset image on this window.", colour::quiet);
}

void draw_samples(Editor& editor) {
    section("Samples");
    const std::vector<Texture>& textures = thumbnails(editor);
    for (std::size_t index = 0; index < samples().size(); ++index) {
        if (index > 0) same_line_if_fits(px(thumbnail_size.width));
        if (sample_card(samples()[index], index < textures.size() ? &textures[index] : nullptr))
            open_file(editor, file_of(editor, samples()[index]));
    }
}

void draw_recent(Editor& editor) {
    const std::vector<Path> files = recent_files(editor);
    if (!files.empty()) section("Recent");
    for (const Path& file : files) {
        ImGui::PushID(&file);
        const std::string name = to_utf8(file.filename());
        const float start = ImGui::GetCursorPosX();
        const bool is_project = !file.has_extension() || is_project_file(file);
        if (selectable(name, false, 0, is_project ? icon::folder : icon::map)) open_file(editor, file);
        ImGui::SameLine(start + std::max(px(260), text_size(name).x + px(40)));
        clipped(to_utf8(file.parent_path()), colour::quiet);
        ImGui::PopID();
    }
}

void draw_page(Workbench& workbench) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float gap = px(12), cards = std::min<std::size_t>(samples().size(), 5);
    const float width = std::min(room.x - gap, cards * (px(thumbnail_size.width) + gap) + px(4));
    ImGui::SetCursorPos({std::round((room.x - width) / 2), std::round(std::max(gap, (room.y - px(800)) / 2))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, px(8)});
    ImGui::BeginChild("page", {width, 0});
    heading("Gulch", 44, colour::accent);
    wrapped("Paint a level, see at once whether a player can get stuck, play it, export it.");
    draw_start(workbench);
    draw_samples(workbench.editor);
    draw_recent(workbench.editor);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void draw_project_side(Workbench& workbench, app::OpenProject& project) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::panel));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(16, 14));
    ImGui::BeginChild("project", {ImGui::GetContentRegionAvail().x * 0.56F, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    heading(to_utf8(project.file().stem()) + (project.dirty() ? " •" : ""), 26);
    const app::Survey& survey = survey_of(project);
    const std::size_t maps = survey.files() ? survey.files()->maps.size() : 0;
    if (maps > 0 && survey.count(app::MapStatus::State::no_level) == maps)
        wrapped("No game is set up yet. Open a level and choose Map > Set up game, or fill in the project's settings.",
                colour::quiet);
    draw_project(workbench, project);
    ImGui::EndChild();
    ImGui::SameLine(0, px(16));
}

} // namespace

void draw_welcome(Workbench& workbench) {
    if (app::OpenProject* project = current_project(workbench.editor)) draw_project_side(workbench, *project);
    ImGui::BeginChild("start");
    draw_page(workbench);
    ImGui::EndChild();
}

} // namespace gulch::ui

#include "editor/ui/properties/missing_files.hpp"

#include "core/base/image_io.hpp"
#include "core/edit/tileset_reload.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

// For each document.
struct MissingFiles {
    std::uint64_t revision = 0;
    std::vector<Dependency> files;
    std::size_t dismissed = 0; // How many there were when the banner was closed.
};

// Not during a stroke, whose cost must not grow with the map.
MissingFiles& missing_files(Document& document) {
    auto& missing = document.attachments.get<MissingFiles>();
    if (document.has_staged() || std::exchange(missing.revision, document.revision()) == document.revision())
        return missing;
    missing.files = dependencies_of(document.map());
    std::erase_if(missing.files, [](const Dependency& dependency) { return !dependency.missing; });
    return missing;
}

std::string short_name(const Dependency& file) {
    const std::string name = file.shown_name();
    return name.substr(name.find_last_of("/\\") + 1);
}

std::vector<std::string> extensions_for(Dependency::Kind kind) {
    if (kind == Dependency::Kind::image) return image_extensions();
    if (kind == Dependency::Kind::tileset) return {".tsx", ".tsj", ".xml", ".json"};
    return {".tx", ".tj", ".xml", ".json"};
}

void draw_list(Editor& editor, Document& document, const std::vector<Dependency>& files) {
    ImGui::SetNextWindowSizeConstraints(px(320, 0), px(320, 360));
    if (!ImGui::BeginPopup("files")) return;
    wrapped("Choose one to locate. Those that moved with it are found too.", colour::quiet);
    for (const Dependency& file : files) {
        ImGui::PushID(&file);
        if (selectable(short_name(file), false, 0, file.kind == Dependency::Kind::image ? icon::image : icon::file))
            locate(editor, document, file);
        tooltip(file.shown_name());
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void draw_banner(Editor& editor, Document& document) {
    MissingFiles& missing = missing_files(document);
    const std::vector<Dependency>& files = missing.files;
    if (files.size() <= missing.dismissed) return;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::caution, 0.14F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 5));
    ImGui::BeginChild("missing files", {0, ImGui::GetFrameHeight() + px(10)}, ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    const float gap = ImGui::GetStyle().ItemSpacing.x,
                buttons = button_width("Locate...") + gap + ImGui::GetFrameHeight();
    const std::string others = files.size() > 1 ? " and " + count_of(files.size() - 1, "other file") : "";
    ImGui::AlignTextToFramePadding();
    clipped(with_icon(icon::triangle_exclamation, formatted("Cannot open {}{}", short_name(files.front()), others)),
            colour::caution, std::max(1.0F, ImGui::GetContentRegionAvail().x - buttons - gap));
    ImGui::SameLine();
    align_right(buttons);
    if (button("Locate...")) files.size() > 1 ? ImGui::OpenPopup("files") : locate(editor, document, files.front());
    tooltip(files.size() > 1 ? "List the files" : files.front().shown_name());
    ImGui::SameLine();
    if (icon_button(icon::xmark, "Hide this warning")) missing.dismissed = files.size();
    draw_list(editor, document, files);
    ImGui::EndChild();
}

} // namespace

void add_missing_files(Workbench& workbench) {
    Editor& editor = workbench.editor;
    workbench.banners.emplace_back([&editor](Document& document) { draw_banner(editor, document); });
    editor.add_action({.id = "map.locate",
                       .title = "Locate missing file...",
                       .menu = "Map",
                       .order = 901,
                       .run =
                           [&editor](Document* document) {
                               missing_files(*document).dismissed = 0;
                               locate(editor, *document, missing_files(*document).files.front());
                           },
                       .enabled = [](Document* document) { return !missing_files(*document).files.empty(); }});
}

void locate(Editor& editor, Document& document, const Dependency& missing) {
    const auto chosen = [&editor, kept = document.shared_from_this(), missing](const std::vector<Path>& files) {
        editor.edit(*kept, "Locate " + short_name(missing), [&](Map& map) -> Result<> {
            GULCH_LET(found, locate_file(map, missing, files.front()));
            map = std::move(found.map);
            editor.notify(found.warnings);
            if (!has_resized_sheets(map)) return {};
            return follow_resized_sheets(map).transform([&](const Warnings& changes) { editor.notify(changes); });
        });
    };
    editor.choose_file({.title = "Locate " + short_name(missing),
                        .extensions = extensions_for(missing.kind),
                        .start = document.file().parent_path(),
                        .chosen = chosen});
}

} // namespace gulch::ui

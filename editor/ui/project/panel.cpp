#include "editor/app/fuzzy_match.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/project/survey.hpp"
#include "editor/app/tileset_sharing.hpp"
#include "editor/ui/project/project.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

using app::OpenProject;
using FileKind = ListedFile::Kind;
using State = app::MapStatus::State;

struct StateStyle {
    State state;
    std::string_view glyph;
    Colour tint;
    std::string_view words; // After a count.
};
constexpr std::array state_styles{
    StateStyle{State::unsafe, icon::circle_xmark, colour::bad, "unsafe"},
    StateStyle{State::faulty, icon::triangle_exclamation, colour::caution, "cannot be checked"},
    StateStyle{State::undecided, icon::circle_question, colour::caution, "undecided"},
    StateStyle{State::waiting, icon::spinner, colour::quiet, "to check"},
    StateStyle{State::safe, icon::circle_check, colour::good, "safe"},
    StateStyle{State::no_level, icon::map, colour::quiet, "with no game"}};

struct GroupStyle {
    std::string_view title;
    std::string_view glyph;
    std::vector<Path> ProjectFiles::* files;
};
constexpr std::array group_styles{GroupStyle{"Maps", icon::map, &ProjectFiles::maps},
                                  GroupStyle{"Rule maps", icon::wand_magic_sparkles, &ProjectFiles::rule_maps},
                                  GroupStyle{"Tilesets", icon::table_cells_large, &ProjectFiles::tilesets},
                                  GroupStyle{"Templates", icon::stamp, &ProjectFiles::templates},
                                  GroupStyle{"Worlds", icon::object_group, &ProjectFiles::worlds}};

// For each project.
struct PanelState {
    std::string filter;
    bool only_problems = false;
    std::array<bool, group_styles.size()> folded{};
};

// A file, or with no file the title of a group.
struct Row {
    FileKind kind = FileKind::map;
    const ListedFile* listed = nullptr;
    std::size_t count = 0;
};

std::vector<Row> rows_for(const std::vector<ListedFile>& files, const app::Survey& survey, const PanelState& state) {
    std::vector<Row> rows;
    std::size_t title = 0;
    for (const ListedFile& listed : files) {
        if (state.only_problems && survey.status(listed.file).state > State::undecided) continue;
        if (!state.filter.empty() && !app::match_cost(state.filter, listed.path)) continue;
        if (rows.empty() || rows[title].kind != listed.kind) {
            title = rows.size();
            rows.push_back({listed.kind});
        }
        ++rows[title].count;
        if (!state.folded[std::to_underlying(listed.kind)] || !state.filter.empty())
            rows.push_back({listed.kind, &listed});
    }
    return rows;
}

void draw_title(const Row& row, PanelState& state) {
    bool& folded = state.folded[std::to_underlying(row.kind)];
    ImGui::PushFont(bold_font(), 0);
    if (selectable(formatted("{} ({})", group_styles[std::to_underlying(row.kind)].title, row.count), false, 0,
                   folded ? icon::chevron_right : icon::chevron_down))
        folded = !folded;
    ImGui::PopFont();
}

void draw_tileset_menu(Workbench& workbench, const ListedFile& listed) {
    if (!ImGui::BeginPopupContextItem("menu")) return;
    Document* document = workbench.editor.current();
    if (menu_item("Open")) open_listed(workbench.editor, listed);
    if (menu_item("Add to this map", {}, {}, false,
                  document && !document->is_tileset() && !app::tileset_from(document->map(), listed.file)))
        add_tileset_file(workbench, *document, listed.file);
    ImGui::EndPopup();
}

void draw_file(Workbench& workbench, const app::Survey& survey, const ListedFile& listed) {
    Editor& editor = workbench.editor;
    const bool is_map = listed.kind == FileKind::map;
    const app::MapStatus& status = survey.status(listed.file);
    const StateStyle& style = state_styles[std::to_underlying(status.state)];
    const auto open = std::ranges::find(editor.documents(), listed.file, &Document::file);
    const Document* document = open == editor.documents().end() ? nullptr : open->get();

    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (ImGui::Selectable("##row", document && document == editor.current())) {
        open_listed(editor, listed);
        workbench.show_panel("Project");
    }
    mark(listed.path + " in the project");
    if (is_map) mark(formatted("{}: {}", listed.path, style.words));
    tooltip(is_map && !status.line.empty() ? formatted("{}\n{}", listed.path, status.line) : listed.path);
    if (listed.kind == FileKind::tileset) draw_tileset_menu(workbench, listed);

    const std::size_t name_start = listed.path.rfind('/') + 1;
    const std::string name = listed.path.substr(name_start) + (document && document->dirty() ? " •" : "");
    const float name_x = px(34), folder_x = name_x + text_size(name).x + px(8);
    draw_text({start.x + px(10), start.y}, is_map ? style.glyph : icon_of(listed.kind),
              is_map ? style.tint : colour::quiet);
    draw_text({start.x + name_x, start.y}, name);

    // The verdict gets a column where there is room for one.
    const bool shows_line = is_map && width > px(460) && status.state != State::no_level;
    const float line_x = shows_line ? std::max(width * 0.45F, folder_x) : width;
    ImGui::PushClipRect(start, {start.x + line_x - px(8), start.y + ImGui::GetTextLineHeight()}, true);
    if (name_start > 0) draw_text({start.x + folder_x, start.y}, listed.path.substr(0, name_start - 1), colour::quiet);
    ImGui::PopClipRect();
    if (shows_line) draw_text({start.x + line_x, start.y}, status.line.substr(0, status.line.find('\n')), style.tint);
}

void draw_files(Workbench& workbench, OpenProject& project, PanelState& state) {
    const app::Survey& survey = survey_of(project);
    const std::vector<ListedFile> files = listed_files(project);
    const std::vector<Row> rows = rows_for(files, survey, state);
    if (!survey.files()) return empty_state("Reading the folders...");
    for (const Error& problem : survey.files()->problems)
        wrapped(with_icon(icon::triangle_exclamation, describe(problem)), colour::caution);
    if (files.empty()) return empty_state("There is no map here yet. Make one with File > New.");
    if (rows.empty()) return empty_state(state.filter.empty() ? "No map has a problem." : "No file has that name.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            if (rows[index].listed)
                draw_file(workbench, survey, *rows[index].listed);
            else
                draw_title(rows[index], state);
            ImGui::PopID();
        }
    }
}

void draw_head(Workbench& workbench, OpenProject& project, PanelState& state) {
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(2));
    ImGui::SetNextItemWidth(-buttons);
    const std::string name = "Find in " + to_utf8(project.file().stem()) + (project.dirty() ? " •" : "");
    text_field("Filter files", state.filter, 0, with_icon(icon::magnifying_glass, name));
    tooltip(to_utf8(project.exists() ? project.file() : project.folder()));
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::triangle_exclamation, "Only maps with problems", state.only_problems))
        state.only_problems = !state.only_problems;
    ImGui::SameLine(0, px(2));
    workbench.action_button("project.settings");
}

} // namespace

std::vector<ListedFile> listed_files(OpenProject& project) {
    const ProjectFiles* files = survey_of(project).files();
    std::vector<ListedFile> listed;
    const std::string folder = to_utf8(project.folder() / "");
    for (std::size_t kind = 0; files && kind < group_styles.size(); ++kind) {
        for (const Path& file : files->*group_styles[kind].files) {
            const std::string whole = to_utf8(file);
            listed.push_back({static_cast<FileKind>(kind), file,
                              whole.starts_with(folder) ? whole.substr(folder.size())
                                                        : to_utf8(file.lexically_relative(project.folder()))});
        }
    }
    return listed;
}

std::string_view icon_of(FileKind kind) {
    return group_styles[std::to_underlying(kind)].glyph;
}

void open_listed(Editor& editor, const ListedFile& listed) {
    if (listed.kind == FileKind::tileset)
        open_tileset(editor, listed.file);
    else
        open_file(editor, listed.file);
}

void draw_verdict_counts(OpenProject& project) {
    const app::Survey& survey = survey_of(project);
    bool first = true;
    for (const StateStyle& style : state_styles) {
        const std::size_t count = survey.count(style.state);
        if (count == 0) continue;
        const std::string words = formatted("{} {}", with_commas(count), style.words);
        if (!std::exchange(first, false)) same_line_if_fits(text_size(words).x + px(4));
        text(words, style.tint);
    }
    if (first) ImGui::NewLine();
}

void draw_project(Workbench& workbench, OpenProject& project) {
    PanelState& state = project.attachments.get<PanelState>();
    draw_head(workbench, project, state);
    if (const std::optional<Error>& problem = project.value().problem)
        wrapped(with_icon(icon::circle_xmark, describe({problem->cause, problem->file.filename(), problem->line})),
                colour::bad);
    draw_verdict_counts(project);
    if (ImGui::BeginChild("files")) draw_files(workbench, project, state);
    ImGui::EndChild();
}

} // namespace gulch::ui

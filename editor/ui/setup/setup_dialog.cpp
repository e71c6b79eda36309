#include "core/formats/setup_files.hpp"
#include "core/modes/canyon/rules/workshop.hpp"
#include "core/modes/platformer/rules/level.hpp"
#include "core/level/setup/markers.hpp"
#include "editor/app/saving.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/modes/platformer/physics_fields.hpp"
#include "editor/ui/setup/folder_setup.hpp"
#include "editor/ui/setup/kinds_table.hpp"
#include "editor/ui/setup/level_preview.hpp"
#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/tilesets/sheet_view.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::ui {
namespace {

// The other maps in a map's folder.
std::vector<Path> siblings_of(const Path& file) {
    if (file.empty()) return {};
    std::vector<Path> files = setup::maps_in(file.parent_path()).value_or(std::vector<Path>{});
    std::erase(files, file);
    return files;
}

std::vector<Map> readable_maps(const std::vector<Path>& files, const Task& task) {
    std::vector<Map> maps;
    for (const Path& file : files)
        if (Result<LoadedMap> loaded = load_map(file, task)) maps.push_back(std::move(loaded->map));
    return maps;
}

class SetupDialog : public Dialog {
public:
    SetupDialog(Workbench& workbench, Document& document)
        : workbench_(workbench), document_(document.shared_from_this()), maps_{document.map()},
          siblings_(siblings_of(document.file())), mode_(document.mode().value_or(Mode::platformer)),
          preview_(document.map()) {
        propose();
    }

    std::string title() const override { return "Set up game"; }
    ImVec2 size() const override { return {1000, 720}; }

    bool draw() override {
        draw_steps();
        const float room = ImGui::GetContentRegionAvail().y - 2 * footer_height();
        const bool placing = mode_ == Mode::platformer && step_ == Step::places;
        const float step_height =
            placing ? 2 * ImGui::GetFrameHeightWithSpacing() : room * (step_ == Step::kinds ? 0.6F : 0.3F);
        ImGui::BeginChild("step", {0, step_height});
        if (draw_step()) rebuild();
        ImGui::EndChild();
        if (const std::optional<Point> cell = preview_.draw(room - step_height, placing)) place(*cell);
        if (problem_)
            clipped(problem_->cause, colour::bad);
        else if (count_unsure(proposals_) > 0)
            draw_unsure();
        else
            preview_.draw_verdict(workbench_);

        draw_folder_choice();
        const Answer answer =
            dialog_buttons("Set up", !problem_ && count_unsure(proposals_) == 0 && !loading_.running());
        // Enter and Escape then only end the typing.
        if (ImGui::GetIO().WantTextInput) return true;
        if (answer == Answer::accept) finish();
        return answer == Answer::none;
    }

private:
    enum class Step { kinds, physics, places };

    void draw_steps() {
        constexpr std::array<std::string_view, 2> modes{"Canyon", "Platformer"};
        field_label("Game", px(50));
        ImGui::SetNextItemWidth(px(140));
        if (enum_choice("Game mode", mode_, modes)) {
            step_ = Step::kinds;
            proposals_.clear();
            propose();
        }
        const auto step_button = [&](Step step, std::string_view label) {
            ImGui::SameLine(0, step == Step::kinds ? px(24) : px(4));
            if (button(label, {}, step_ == step ? Emphasis::lit : Emphasis::flat)) step_ = step;
        };
        step_button(Step::kinds, "1. Kinds");
        if (mode_ == Mode::platformer) step_button(Step::physics, "2. Physics");
        step_button(Step::places, mode_ == Mode::platformer ? "3. Start and exit" : "2. Regions");
    }

    void draw_unsure() {
        ImGui::AlignTextToFramePadding();
        text(with_icon(icon::triangle_exclamation, formatted("No verdict until you answer {} under Kinds.",
                                                             count_of(count_unsure(proposals_), "weak clue"))),
             colour::caution);
        for (const bool accept : {true, false}) {
            ImGui::SameLine();
            if (!button(accept ? "Yes to all" : "No to all")) continue;
            answer_unsure(proposals_, accept);
            rebuild();
        }
    }

    // True if the set-up changed.
    bool draw_step() {
        if (step_ == Step::kinds) return kinds_table(proposals_, mode_);
        if (step_ == Step::physics) return draw_physics();
        return mode_ == Mode::canyon ? draw_regions() : draw_places();
    }

    bool draw_physics() {
        const Size tile = maps_.front().tile_size;
        platformer::Physics physics =
            physics_.value_or(platformer::read_physics(maps_.front()).value_or(platformer::default_physics(tile)));
        if (!platformer_physics_fields(
                physics, {tile.width * platformer::units_per_pixel, tile.height * platformer::units_per_pixel}))
            return false;
        physics_ = physics;
        return true;
    }

    bool draw_places() {
        for (const Kind kind : {Kind::start, Kind::exit}) {
            if (button(formatted("Place the {}", name_of(kind)), style_of(kind).glyph,
                       placing_ == kind ? Emphasis::lit : Emphasis::normal))
                placing_ = kind;
            ImGui::SameLine();
        }
        const bool undo = (start_ || exit_) && button("Take them back");
        if (undo) start_ = exit_ = std::nullopt;
        if (!undo && !start_ && !exit_) ImGui::NewLine();
        text(formatted("Click the cell for the {}. The wheel zooms, and the right button pans.", name_of(placing_)),
             colour::quiet);
        return undo;
    }

    bool draw_regions() {
        wrapped("A canyon is stitched from regions: rectangles of one size, drawn at random. For a grid with gaps, use "
                "the Regions panel afterwards.",
                colour::quiet);
        bool changed = checkbox("Cut the map into regions", cuts_regions_);
        const Disabled scope(!cuts_regions_);
        ImGui::BeginChild("grid", {px(340), 0});
        changed |= size_fields("Region", region_grid_.region_size, canyon::max_band_side);
        ImGui::EndChild();
        return changed;
    }

    void draw_folder_choice() {
        if (siblings_.empty()) return;
        const ImVec2 row = ImGui::GetCursorPos();
        ImGui::Spacing();
        if (checkbox(formatted("Also the {} in this folder", count_of(siblings_.size(), "other map")).c_str(),
                     whole_folder_))
            follow_folder_choice();
        tooltip("Gives them the same mode, kinds and physics, and saves them and this map");
        ImGui::SetCursorPos(row);
    }

    void follow_folder_choice() {
        maps_.resize(1);
        loading_ = {};
        if (!whole_folder_) return propose();
        loading_ = workbench_.editor.jobs.start(
            "Reading the folder", [files = siblings_](const Task& task) { return readable_maps(files, task); },
            [this](const std::vector<Map>& maps) {
                maps_.append_range(maps);
                propose();
            });
    }

    // What the designer has seen stays as it is.
    void propose() {
        const std::vector<setup::Proposal> seen = std::exchange(proposals_, setup::propose_kinds(maps_, mode_));
        for (setup::Proposal& proposal : proposals_)
            if (const auto old = std::ranges::find(seen, proposal.clue, &setup::Proposal::clue); old != seen.end())
                proposal = {old->clue,      old->kind,        old->accepted, old->reason,
                            proposal.cells, proposal.objects, old->unsure};
        rebuild();
    }

    void place(Point cell) {
        if (const Map& map = maps_.front(); !map.infinite && !Rect::at({}, map.size).contains(cell)) return;
        (placing_ == Kind::start ? start_ : exit_) = cell;
        placing_ = Kind::exit;
        rebuild();
    }

    setup::Setup choices() const { return {mode_, accepted_rules(proposals_), physics_}; }

    Result<> apply_to(Map& map) const {
        GULCH_TRY(apply_setup(map, choices()));
        if (mode_ == Mode::canyon && cuts_regions_) GULCH_TRY(canyon::add_regions_from_grid(map, region_grid_));
        if (mode_ == Mode::platformer && start_) GULCH_TRY(setup::place_start(map, *start_));
        if (mode_ == Mode::platformer && exit_) GULCH_TRY(setup::place_exit(map, *exit_));
        return {};
    }

    void rebuild() {
        Map map = maps_.front();
        const Result<> applied = apply_to(map);
        problem_ = applied ? std::nullopt : std::optional(applied.error());
        preview_.show(std::move(map));
    }

    void finish() {
        Editor& editor = workbench_.editor;
        if (!editor.edit(*document_, "Set up game", [&](Map& map) { return apply_to(map); }) || !whole_folder_) return;
        if (const auto own = platformer::read_physics(document_->map());
            own && platformer::sets_physics(document_->map()))
            physics_ = *own;
        // This map goes first, so that the others find the kinds in the tilesets that they share.
        const auto save_all = [&workbench = workbench_, kept = document_, files = siblings_, all = choices()] {
            save_document(workbench.editor, *kept, [&workbench, files, all] { set_up_files(workbench, files, all); });
        };
        editor.ask(
            {"Set up the folder",
             formatted(
                 "This saves {} and changes {} in {}, with the tileset files that they use. Undo does not reach those.",
                 document_->title(), count_of(siblings_.size(), "other map"), to_utf8(document_->file().parent_path())),
             {{"Change them", save_all}, {"Only this map"}}});
    }

    Workbench& workbench_;
    std::shared_ptr<Document> document_;
    std::vector<Map> maps_; // The document's, then those of its folder if they are set up too.
    std::vector<Path> siblings_;
    bool whole_folder_ = false;
    app::Job loading_;

    Step step_ = Step::kinds;
    Mode mode_;
    std::vector<setup::Proposal> proposals_;
    std::optional<platformer::Physics> physics_;
    Kind placing_ = Kind::start;
    std::optional<Point> start_;
    std::optional<Point> exit_;
    bool cuts_regions_ = false;
    canyon::RegionGrid region_grid_;

    std::optional<Error> problem_;
    LevelPreview preview_;
};

} // namespace

void add_setup_dialog(Workbench& workbench) {
    workbench.editor.add_action({.id = "game.setup",
                                 .title = "Set up game...",
                                 .menu = "Map",
                                 .order = 100,
                                 .icon = icon::gamepad,
                                 .run = [&workbench](Document* document) {
                                     workbench.open_dialog(std::make_unique<SetupDialog>(workbench, *document));
                                 }});
}

} // namespace gulch::ui

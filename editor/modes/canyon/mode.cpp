#include "editor/ui/mode.hpp"

#include "core/modes/canyon/proof/fix.hpp"
#include "core/modes/canyon/rules/workshop.hpp"
#include "editor/modes/canyon/playing.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/ui/widgets.hpp"

namespace gulch::ui {

void add_canyon_overlay(Workbench& workbench);
void add_grid_dialog(Workbench& workbench);
void add_regions_panel(Workbench& workbench);
void add_stitch_panel(Workbench& workbench);
void show_in_stitch(Workbench& workbench, Document& document, const Finding& finding);

namespace {

class CanyonPages final : public SetupPages {
public:
    std::vector<std::string_view> titles() const override { return {"Regions"}; }

    bool draw(int, const Map&) override {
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

    Result<> finish(Map& map) const override {
        if (cuts_regions_) GULCH_TRY(canyon::add_regions_from_grid(map, region_grid_));
        return {};
    }

private:
    bool cuts_regions_ = false;
    canyon::RegionGrid region_grid_;
};

Result<std::vector<Fix>> find_fixes(const Map& map, const Finding* finding, std::span<const Rect> latest_edits,
                                    const Task& task) {
    if (finding) return canyon::fixes_near(map, *finding, latest_edits, task);
    return canyon::fix_all_near(map, latest_edits, task).transform([](Fix fix) { return std::vector{std::move(fix)}; });
}

} // namespace

EditorRow canyon_row() {
    constexpr Colour sand = rgb(0xFFCCAA);
    return {
        .mode = Mode::canyon,
        .title = "Canyon",
        .icon = icon::mountain,
        .samples = {{"canyon/canyon.tmx", "Canyon", "15 regions, proven safe", {8, 40}, 1, sand},
                    {"canyon/broken-canyon.tmx", "Broken canyon", "Find and fix two soft-locks", {72, 72}, 1, sand}},
        .features = {add_grid_dialog, add_canyon_overlay, add_regions_panel, add_stitch_panel, add_canyon_actions},
        .setup_pages = [] -> std::unique_ptr<SetupPages> { return std::make_unique<CanyonPages>(); },
        .play_from = play_from_region_at,
        .play_buttons = {wide_setting},
        .draw_play_options = draw_canyon_options,
        .measure_side_view = measure_wide_view,
        .draw_side_view = draw_wide_view,
        .keeps_play_in_view = true,
        .show_finding = show_in_stitch,
        .find_fixes = find_fixes};
}

} // namespace gulch::ui

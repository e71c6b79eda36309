#include "core/modes/canyon/rules/workshop.hpp"
#include "editor/modes/canyon/drawing.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/ui/widgets.hpp"

namespace gulch::ui {
namespace {

// The rectangles that the open dialog would make.
struct GridPreview {
    std::vector<Rect> places;
};

// Two numbers that may be 0 or less. Tests call them "LABEL x" and "LABEL y".
bool pair_fields(std::string_view label, int& x, int& y, int least, int most) {
    field_label(label);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::SetNextItemWidth(width);
    const bool changed = int_field(formatted("{} x", label), x, least, most);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    return int_field(formatted("{} y", label), y, least, most) || changed;
}

class GridDialog : public Dialog {
public:
    GridDialog(Editor& editor, Document& document) : editor_(editor), document_(document.shared_from_this()) {
        const std::vector<canyon::Region>& regions = app::regions_of(document);
        grid_.origin = regions.empty() ? cell_bounds(document.map()).origin() : regions.front().cells.origin();
        if (!regions.empty()) grid_.region_size = regions.front().cells.size();
        update();
    }
    ~GridDialog() override { document_->attachments.get<GridPreview>() = {}; }

    std::string title() const override { return "Regions from a grid"; }

    bool draw() override {
        bool changed = size_fields("Region size", grid_.region_size, canyon::max_band_side);
        changed |= pair_fields("First cell", grid_.origin.x, grid_.origin.y, -max_coordinate / 2, max_coordinate / 2);
        changed |= pair_fields("Gap", grid_.gap.width, grid_.gap.height, 0, canyon::max_band_side);
        changed |= checkbox("Leave out rectangles with no tiles", grid_.skip_empty);
        if (changed) update();
        if (count_)
            wrapped(formatted("This makes {}.", count_of(*count_, "new region")), colour::quiet);
        else
            wrapped(count_.error().cause, colour::caution);
        const Answer answer = dialog_buttons("Make regions", count_.value_or(0) > 0);
        if (answer != Answer::accept) return answer == Answer::none;
        return !editor_.edit(*document_, "Make regions",
                             [&](Map& map) { return canyon::add_regions_from_grid(map, grid_); });
    }

private:
    void update() {
        const auto places = canyon::grid_rectangles(document_->level(), grid_);
        count_ = places.transform([](const std::vector<Rect>& all) { return all.size(); });
        document_->attachments.get<GridPreview>().places = places.value_or(std::vector<Rect>());
    }

    Editor& editor_;
    std::shared_ptr<Document> document_;
    canyon::RegionGrid grid_;
    Result<std::size_t> count_;
};

void draw_preview(Document& document, const CanvasPainter& view) {
    for (const Rect place : document.attachments.get<GridPreview>().places) {
        view.fill_cells(place, packed(colour::accent, 0.2F));
        view.outline_cells(place, packed(colour::accent), 2);
    }
}

} // namespace

void add_grid_dialog(Workbench& workbench) {
    workbench.overlays.push_back({410, draw_preview});
    workbench.editor.add_action({
        .id = region_grid_action,
        .title = "Regions from a grid...",
        .menu = "Map",
        .order = 210,
        .icon = icon::table_cells,
        .run =
            [&workbench](Document* document) {
                workbench.open_dialog(std::make_unique<GridDialog>(workbench.editor, *document));
            },
        .enabled =
            [](Document* document) {
                return document->map().orientation == Orientation::orthogonal && document->mode() != Mode::platformer;
            },
    });
}

} // namespace gulch::ui

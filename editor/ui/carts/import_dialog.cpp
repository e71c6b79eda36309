#include "editor/ui/carts/import_dialog.hpp"

#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/sheet.hpp"
#include "core/game/canyon/pool.hpp"
#include "editor/app/opening.hpp"
#include "editor/ui/carts/flag_fields.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/ui/setup/level_preview.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gulch::ui {
namespace {

class ImportDialog : public Dialog {
public:
    ImportDialog(Workbench& workbench, Path file, carts::Rom rom)
        : workbench_(workbench), file_(std::move(file)), rom_(std::move(rom)) {
        update();
    }

    std::string title() const override { return "Open a PICO-8 Cart"; }
    ImVec2 size() const override { return {1060, 0}; }

    bool draw() override {
        bool changed = false;
        if (const auto cell = preview_->draw(px(260), true)) changed = mark_sprite_at(*cell);
        draw_outcome();
        ImGui::Separator();
        ImGui::PushStyleVarX(ImGuiStyleVar_CellPadding, px(12));
        if (ImGui::BeginTable("choices", 2, ImGuiTableFlags_BordersInnerV)) {
            ImGui::TableNextColumn();
            changed |= cut_fields();
            ImGui::TableNextColumn();
            changed |= kind_fields();
            ImGui::EndTable();
        }
        ImGui::PopStyleVar();
        if (changed) update();

        const Answer answer = dialog_buttons("Open", loaded_.has_value());
        if (answer == Answer::accept) open();
        return answer == Answer::none;
    }

private:
    bool cut_fields() {
        constexpr std::array<std::string_view, 2> halves{"Sprites 128 to 255", "Map rows 32 to 63"};
        constexpr std::array<std::string_view, 3> groups{"One cell", "2 x 2 cells", "4 x 4 cells"};
        int half = cut_.lower_half ? 1 : 0, group = std::countr_zero(static_cast<unsigned>(cut_.group));
        field_label("Lower half");
        bool changed = choice("lower half", half, halves);
        field_label("A tile is");
        changed |= choice("grouping", group, groups);
        cut_.lower_half = half == 1;
        cut_.group = 1 << group;
        changed |= checkbox("Cut the map into the regions of a canyon", has_regions_);
        const Disabled disabled(!has_regions_);
        return region_fields() || changed;
    }

    bool region_fields() {
        bool changed = size_fields("Region size", region_, canyon::max_band_side);
        const int slots = carts::Cut{cut_.lower_half, cut_.group, region_}.slot_count();
        std::vector<std::string> names{"None"};
        for (int slot = slots - 1; slot >= 0; --slot)
            names.push_back(formatted("Slot {}{}", slot, slot == slots - 1 ? ", the last" : ""));
        floor_from_end_ = std::min(floor_from_end_, slots);
        field_label("Floor");
        changed |= choice("floor", floor_from_end_, std::vector<std::string_view>(names.begin(), names.end()));

        const int room = std::max(1, slots - (floor_from_end_ > 0 ? 1 : 0));
        int count = std::min(region_count_.value_or(room), room);
        field_label("Regions");
        changed |= int_field("region count", count, 1, room);
        region_count_ = count < room ? std::optional(count) : std::nullopt;

        cut_.region = has_regions_ ? region_ : Size{};
        cut_.floor = has_regions_ && floor_from_end_ > 0 ? std::optional(slots - floor_from_end_) : std::nullopt;
        cut_.region_count = has_regions_ ? region_count_ : std::nullopt;
        return changed;
    }

    bool kind_fields() {
        field_label("A click gives");
        kind_choice("kind to give", brush_);
        tooltip("Click a tile in the picture to give its sprite this kind");
        field_label("Kinds");
        const bool typed = text_field("kinds", rules_, 0, "By sprite or flag, such as 1=solid, flag2=hazard");
        if (!flag_fields(cut_.kinds, rom_)) return typed;
        rules_ = carts::to_text(cut_.kinds);
        return true;
    }

    bool mark_sprite_at(Point tile) {
        if (!Rect::at({}, cut_.map_size()).contains(tile)) return false;
        const int sprite = carts::block_at(rom_, tile, cut_.group).front();
        if (sprite == 0) return false;
        cut_.kinds.sprites.erase(sprite);
        if (brush_) cut_.kinds.sprites.emplace(sprite, *brush_);
        rules_ = carts::to_text(cut_.kinds);
        return true;
    }

    void draw_outcome() {
        if (!loaded_) return clipped(with_icon(icon::triangle_exclamation, loaded_.error().cause), colour::caution);
        if (mode_of(loaded_->map))
            preview_->draw_verdict(workbench_);
        else
            clipped(formatted("{}: {} x {} tiles. Regions, or a start, make it a level that can be checked.",
                              to_utf8(file_.filename()), loaded_->map.size.width, loaded_->map.size.height),
                    colour::quiet);
        for (const Error& warning : loaded_->warnings)
            clipped(with_icon(icon::triangle_exclamation, warning.cause), colour::caution);
    }

    void update() {
        loaded_ = carts::parse_kind_rules(rules_).and_then([&](const carts::KindRules& rules) {
            cut_.kinds = rules;
            return carts::import_cart(rom_, file_, cut_);
        });
        if (!loaded_) return;
        // The view stays where it is unless the picture changes.
        if (std::exchange(previewed_size_, loaded_->map.size) != loaded_->map.size)
            preview_ = std::make_unique<LevelPreview>(loaded_->map);
        preview_->show(loaded_->map);
    }

    void open() {
        Editor& editor = workbench_.editor;
        editor.add_untitled(loaded_->map, carts::cart_name(file_) + ".tmx").warnings = loaded_->warnings;
        app::remember_file(editor, file_);
        editor.notify(formatted("Ctrl+E writes your changes back into {}", to_utf8(file_.filename())));
    }

    Workbench& workbench_;
    Path file_;
    carts::Rom rom_;
    carts::Cut cut_;
    bool has_regions_ = false;
    Size region_ = canyon::default_region_size;
    int floor_from_end_ = 0; // 0 for no floor, 1 for the last slot.
    std::optional<int> region_count_;
    std::string rules_;
    std::optional<Kind> brush_ = Kind::solid;
    Result<LoadedMap> loaded_;
    Size previewed_size_;
    std::unique_ptr<LevelPreview> preview_;
};

} // namespace

void open_cart(Workbench& workbench, const Path& file) {
    const auto done = [&workbench, file](Result<carts::Cart> cart) {
        if (!cart) return workbench.editor.alert("Could not open " + to_utf8(file.filename()), cart.error());
        workbench.open_dialog(std::make_unique<ImportDialog>(workbench, file, std::move(cart->rom)));
    };
    const auto read = [file](const Task&) { return carts::load_cart(file); };
    workbench.editor.jobs.start("Opening " + to_utf8(file.filename()), read, done).detach();
}

} // namespace gulch::ui

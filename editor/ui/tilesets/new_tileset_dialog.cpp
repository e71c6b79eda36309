#include "core/edit/grid_guess.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/within_limits.hpp"
#include "core/level/mode.hpp"
#include "core/map/limits.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"
#include "playtest/playable.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::ui {
namespace {

struct OpenedSheet {
    ImageRef image; // With no transparent colour.
    SheetGrid grid;
    std::optional<Colour> transparent;
};

Result<OpenedSheet> open_sheet(const Path& file, Size map_tile) {
    GULCH_LET(image, ImageRef::open(file));
    const Result<Image>& pixels = image.picture->image();
    if (!pixels) return fail(pixels.error().cause, file);
    return OpenedSheet{image, guess_grid(pixels->view(), to_utf8(file.filename()), map_tile),
                       guess_transparent_colour(pixels->view())};
}

// The default screen is made for large tiles; on small ones the player would be a speck.
Map with_fitting_screen(Map map) {
    const Size screen{24 * map.tile_size.width, 14 * map.tile_size.height};
    if (std::max(map.tile_size.width, map.tile_size.height) > 40 || screen.height < 64) return map;
    set_property(map.properties, play::screen_width_property, formatted("{}", screen.width), PropertyType::integer);
    set_property(map.properties, play::screen_height_property, formatted("{}", screen.height), PropertyType::integer);
    return map;
}

class NewTilesetDialog : public Dialog {
public:
    NewTilesetDialog(Workbench& workbench, OpenedSheet opened)
        : workbench_(workbench), document_(workbench.editor.current() && !workbench.editor.current()->is_tileset()
                                               ? workbench.editor.current()->shared_from_this()
                                               : nullptr),
          plain_(std::move(opened.image)), image_(plain_), name_(to_utf8(plain_.file.path.stem())), grid_(opened.grid),
          has_key_(opened.transparent.has_value()), key_(opened.transparent.value_or(rgb(0xFF00FF))),
          target_(document_ ? Target::this_map : Target::level) {}

    std::string title() const override { return "New tileset"; }
    ImVec2 size() const override { return {900, 560}; }

    bool draw() override {
        const float height = -footer_height();
        ImGui::BeginChild("fields", {px(310), height});
        draw_grid_fields();
        draw_key_fields();
        draw_target_fields();
        const Result<Tileset> tileset = sheet_tileset(name_, image_, grid_);
        const Result<Map> map = blank_map();
        if (!tileset || !map) wrapped(tileset ? map.error().cause : tileset.error().cause, colour::bad);
        ImGui::EndChild();
        ImGui::SameLine(0, px(12));
        ImGui::BeginChild("preview", {0, height});
        draw_preview(tileset ? *tileset : Tileset{.tile_size = image_.size(), .image = image_}, tileset.has_value());
        ImGui::EndChild();

        const Answer answer = dialog_buttons("Create", tileset && map);
        if (answer == Answer::accept) create(*tileset, *map);
        return answer == Answer::none;
    }

private:
    enum class Target { level, plain_map, this_map };

    bool has_start() const { return row_of(Kind::start).works_in(mode_); }

    void draw_grid_fields() {
        field_label("Name");
        text_field("Tileset name", name_);
        size_fields("Tile", grid_.tile_size, limits::tile_side);
        field_label("Margin");
        int_field("Margin", grid_.margin, 0, limits::tile_side);
        tooltip("Pixels between the image's edge and the first tile");
        field_label("Spacing");
        int_field("Spacing", grid_.spacing, 0, limits::tile_side);
        tooltip("Pixels between tiles");
    }

    void draw_key_fields() {
        checkbox("A colour is transparent", has_key_);
        if (has_key_) {
            ImGui::SameLine();
            colour_swatch("Transparent colour", key_);
            wrapped("Click the image to pick it.", colour::quiet);
        }
        // Each new colour decodes the image again, so not while the picker is being dragged.
        const std::optional<Colour> wanted = has_key_ ? std::optional(key_) : std::nullopt;
        if (wanted == image_.transparent || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
        image_.transparent = wanted;
        image_.picture = std::make_shared<const Picture>(plain_.picture->bytes(), plain_.size(), wanted);
    }

    void draw_target_fields() {
        ImGui::Separator();
        std::vector<std::string> targets;
        for (const ModeRow& row : mode_table())
            targets.push_back(formatted("A new {}", row.name));
        const int modes = std::ssize(targets);
        targets.emplace_back("A new plain map");
        if (document_) targets.emplace_back("The open map");
        int index = target_ == Target::level ? std::to_underlying(mode_) : modes - 1 + std::to_underlying(target_);
        field_label("Use it in");
        if (choice("Use it in", index, std::vector<std::string_view>(targets.begin(), targets.end()))) {
            target_ = static_cast<Target>(std::max(0, index - modes + 1));
            if (index < modes) mode_ = static_cast<Mode>(index);
        }
        if (target_ == Target::plain_map) orientation_field(orientation_);
        if (target_ == Target::plain_map || (target_ == Target::level && has_start()))
            size_fields("Map", map_size_, limits::map_side);
    }

    void draw_preview(const Tileset& tileset, bool has_grid) {
        const Size cut{tileset.columns() * (grid_.tile_size.width + grid_.spacing) - grid_.spacing,
                       tileset.rows() * (grid_.tile_size.height + grid_.spacing) - grid_.spacing};
        const int slack = 2 * grid_.margin + grid_.spacing;
        const bool has_rest =
            has_grid && (image_.size().width - cut.width > slack || image_.size().height - cut.height > slack);
        ImGui::AlignTextToFramePadding();
        text(has_grid ? formatted("{} × {} tiles{}", tileset.columns(), tileset.rows(),
                                  has_rest ? ", and pixels are left over" : "")
                      : "No tiles",
             has_rest ? colour::caution : colour::quiet);
        ImGui::SameLine();
        zoom_buttons(view_);

        const SheetView sheet(workbench_.editor, tileset, view_, "dialog tiles", {}, true);
        sheet.for_each_visible([](TileId, RectF box) {
            ImGui::GetWindowDrawList()->AddRect(top_left(box), bottom_right(box), packed(colour::accent, 0.7F));
        });
        const Image& pixels = *plain_.picture->image();
        if (has_key_ && sheet.pressed && pixels.bounds().contains(sheet.pointed_pixel())) {
            key_ = to_colour(pixels.at(sheet.pointed_pixel()));
            key_.alpha = 255;
        }
    }

    Result<Map> blank_map() const {
        if (target_ == Target::this_map) return {};
        if (target_ == Target::level) {
            const Result<Map> level = row_of(mode_).blank_level(map_size_, grid_.tile_size);
            return has_start() ? level.transform(with_fitting_screen) : level;
        }
        Map map = new_map(orientation_, map_size_, grid_.tile_size);
        add_layer(map, LayerType::tiles);
        return check_limits(map).transform([&] { return map; });
    }

    void create(const Tileset& tileset, Map map) {
        if (target_ == Target::this_map) return add_and_show(workbench_, *document_, {.tileset = tileset});
        map.tilesets = {{.tileset = tileset}};
        Document& document = workbench_.editor.add_untitled(std::move(map), name_ + ".tmx");
        document.mark_unsaved();
        workbench_.show_panel("Tileset");
        if (target_ == Target::plain_map) return;
        panel_state(document).page = TilesetPage::kinds;
        workbench_.editor.notify(
            "In the Tileset panel, drag over the tiles that are solid. Then go to Tiles and paint.");
    }

    Workbench& workbench_;
    std::shared_ptr<Document> document_; // Null if no map is open.
    ImageRef plain_;
    ImageRef image_;
    std::string name_;
    SheetGrid grid_;
    bool has_key_;
    Colour key_;
    Target target_;
    Mode mode_ = first_mode_with(Kind::start);
    Orientation orientation_ = Orientation::orthogonal;
    Size map_size_{40, 16};
    SheetState view_;
};

} // namespace

void new_tileset_from(Workbench& workbench, const Path& image) {
    Editor& editor = workbench.editor;
    const std::string name = to_utf8(image.filename());
    const Size map_tile = editor.current() ? editor.current()->map().tile_size : Size{};
    const auto done = [&workbench, name](Result<OpenedSheet> opened) {
        if (!opened) return workbench.editor.alert("Could not open " + name, opened.error());
        workbench.open_dialog(std::make_unique<NewTilesetDialog>(workbench, *std::move(opened)));
    };
    editor.jobs.start(
                   "Opening " + name, [image, map_tile](const Task&) { return open_sheet(image, map_tile); }, done)
        .detach();
}

} // namespace gulch::ui

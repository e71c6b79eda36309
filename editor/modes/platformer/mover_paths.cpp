// Drawing the path of a moving platform, and showing it at work.
#include "core/edit/objects.hpp"
#include "core/level/setup/clues.hpp"
#include "core/modes/platformer/rules/shapes.hpp"
#include "editor/modes/platformer/drawing.hpp"
#include "editor/tools/state.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

using namespace platformer;

// The platform that waits for its path: the next polyline or polygon.
struct Waiting {
    ObjectKey platform;
    int next_id = 0;
};

struct Movers {
    std::uint64_t revision = 0;
    Result<Level> level;
};

bool is_line(const Object* object) {
    return object && (object->shape == Shape::polyline || object->shape == Shape::polygon);
}

bool can_have_path(Document* document) {
    if (!is_platformer(*document) || document->picked.objects.size() != 1) return false;
    const std::vector<PlacedObject> picked = editable_objects(document->map(), document->picked.objects);
    return !picked.empty() && picked.front().object->shape == Shape::rectangle;
}

void ask_for_path(Editor& editor, Document& document) {
    document.attachments.get<Waiting>() = {document.picked.objects.front(), document.map().next_object_id};
    editor.choose_tool("polyline");
    editor.notify("Draw its path. An open one goes back and forth, and a closed one around.");
}

void link_new_path(Editor& editor, Document& document) {
    Waiting& waiting = document.attachments.get<Waiting>();
    if (!waiting.platform) return;
    const Object* path =
        document.picked.objects.empty() ? nullptr : find_object(document.map(), document.picked.objects.front());
    if (!is_line(path) || path->id < waiting.next_id) {
        if (!tools::is_current_tool(editor, "polyline")) waiting = {};
        return;
    }
    const ObjectKey key = std::exchange(waiting, {}).platform;
    Map map = document.map();
    Object* platform = edit_object(map, key);
    if (!platform) return;
    setup::set_kind(platform->properties, Kind::platform);
    set_property(platform->properties, path_property, std::to_string(path->id), PropertyType::object);
    if (!find_property(effective_properties(map, *platform), speed_property))
        set_property(platform->properties, speed_property, "1", PropertyType::real);
    edit_object(map, path->key)->class_name.clear();
    // The line and its link are one step.
    document.undo();
    document.apply("Draw a path", std::move(map));
    tools::pick_objects(document, {key});
    editor.choose_tool("objects");
}

// It moves while it or a line is selected, so that an idle editor sleeps.
void draw_movers(Workbench& workbench, Document& document, const CanvasPainter& view) {
    const std::vector<ObjectKey>& picked = document.picked.objects;
    const Object* first = picked.size() == 1 ? find_object(document.level(), picked.front()) : nullptr;
    if (!first || !(is_line(first) || find_property(effective_properties(document.level(), *first), path_property)))
        return;
    Movers& known = document.attachments.get<Movers>();
    if (known.revision != document.revision())
        known = {document.revision(), read_part(document.level(), unit_rect({}))};
    if (!known.level) return;

    const int rate = known.level->physics.ticks_per_second();
    for (const Mover& mover : known.level->movers) {
        if (mover.object != first->key && mover.path != first->key) continue;
        const RectF box = to_real(in_pixels(mover.box_at(static_cast<std::int64_t>(ImGui::GetTime() * rate))));
        const RectF home = to_real(in_pixels(mover.box));
        std::vector<PointF> track;
        track.reserve(mover.stops.size());
        for (const Mover::Stop stop : mover.stops)
            track.push_back(home.centre() + to_real(stop.offset));
        draw_path(view, track, row_of(Kind::platform).tint);
        const ImVec2 min = view.to_screen(box.origin()), max = view.to_screen({box.right(), box.bottom()});
        view.list->AddRectFilled(min, max, packed(row_of(Kind::platform).tint, 0.6F));
        mark("The moving platform", min, max);
        view.label({home.centre().x, home.bottom() + px(10) / view.zoom},
                   formatted("{:.1f} s a round", static_cast<double>(mover.period()) / rate), colour::text, {0.5F, 0},
                   true);
        workbench.request_frame();
    }
}

} // namespace

void add_mover_paths(Workbench& workbench) {
    workbench.editor.add_action(
        {.id = "objects.draw_path",
         .title = "Draw a path for this platform",
         .menu = "Map",
         .order = 305,
         .icon = icon::wave_square,
         .run = [&editor = workbench.editor](Document* document) { ask_for_path(editor, *document); },
         .enabled = can_have_path});
    workbench.banners.emplace_back(
        [&editor = workbench.editor](Document& document) { link_new_path(editor, document); });
    workbench.overlays.push_back({460, [&workbench](Document& document, const CanvasPainter& view) {
                                      if (is_platformer(document)) draw_movers(workbench, document, view);
                                  }});
}

} // namespace gulch::ui

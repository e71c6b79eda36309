#include "editor/ui/worlds/world_view.hpp"

#include "core/edit/objects.hpp"
#include "editor/app/opening.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/worlds/map_pictures.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::ui {
namespace {

using app::OpenWorld;

// A map of the world, in the pixels of the map being edited.
struct Neighbour {
    Path file;
    Point place; // In the world.
    PointF origin;
    RectF bounds;
    bool is_current = false;
    bool is_measured = false;
};

struct Press {
    Neighbour map;
    PointF start;
    Point moved;
    bool is_drag = false;
};

struct WorldView {
    MapPictures pictures;
    std::vector<Neighbour> maps; // Of this frame, in drawing order.
    Path hovered;
    std::optional<Press> press;
    bool reveal_wanted = false;

    Path arranged;
    std::uint64_t arranged_in = 0; // A document's id.
    std::string tool;              // The one that was current then.
};

WorldView& view_of(Editor& editor) {
    return editor.attachments.get<WorldView>();
}

std::string tool_of(const Editor& editor) {
    return editor.current_tool() ? editor.current_tool()->id : "";
}

std::string name_of(const Path& file) {
    return to_utf8(file.filename());
}

std::vector<Neighbour> lay_out(const OpenWorld& world, const Document& document, const MapPictures& pictures) {
    const Point here = world.find(document.file())->area.origin();
    const RectF own = to_real(pixel_bounds(document.map()));
    std::vector<Neighbour> maps;
    for (const WorldMap& map : world.maps) {
        if (map.file.path.empty() || map.file.path == document.file()) continue;
        RectF bounds = pictures.bounds(map.file.path);
        if (bounds.empty()) bounds = RectF::at({}, to_real(map.area.size()));
        const PointF origin = to_real(map.area.origin()) - to_real(here);
        const RectF shown = (bounds.empty() ? own : bounds).moved(origin);
        if (!world.content.only_adjacent || shown.overlaps(own.grown(1)))
            maps.push_back({map.file.path, map.area.origin(), origin, shown, false, !bounds.empty()});
    }
    maps.push_back({document.file(), here, {}, own, true, true});
    return maps;
}

const Neighbour* map_at(const WorldView& state, PointF pixel) {
    for (const Neighbour& map : state.maps | std::views::reverse)
        if (map.bounds.contains(pixel)) return &map;
    return nullptr;
}

// The view stays where it is in the world.
void go_to(Editor& editor, const Document& from, const Neighbour& map) {
    const auto keep_view = [view = app::View{from.view.centre - map.origin, from.view.zoom}](Document& document) {
        document.view = view;
    };
    if (Document* open = app::find_document(editor, map.file)) keep_view(*open);
    app::open_file(editor, map.file, keep_view);
}

Point snapped_move(const Press& press, PointF pointer, Size grid) {
    const PointF wanted = to_real(press.map.place) + pointer - press.start;
    const auto nearest = [](double value, int step) { return floor_to_int(std::round(value / step) * step); };
    return Point{nearest(wanted.x, grid.width), nearest(wanted.y, grid.height)} - press.map.place;
}

void follow_drag(Editor& editor, const Document& document, const CanvasPainter& view, const OpenWorld& world) {
    WorldView& state = view_of(editor);
    Press& press = *state.press;
    press.is_drag |= ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (!press.is_drag || !arranged_world(editor) || !ImGui::IsMousePosValid()) return;
    if (const std::string reason = world.why_fixed(press.map.file); !reason.empty()) {
        editor.notify(reason, app::Notice::Kind::warning);
        return state.press.reset();
    }
    press.moved = snapped_move(press, view.to_map(ImGui::GetMousePos()),
                               ImGui::GetIO().KeyCtrl ? Size{1, 1} : document.map().tile_size);
}

void finish_press(Editor& editor, Document& document, OpenWorld& world, const Press& press) {
    if (!press.is_drag && !press.map.is_current) return go_to(editor, document, press.map);
    if (press.is_drag && !arranged_world(editor))
        return editor.notify("To move maps, choose Map > World > Arrange maps.");
    if (press.moved == Point{}) return;
    const Size size = press.map.is_measured ? enclosing(press.map.bounds).size() : Size{};
    move_in_world(editor, world, press.map.file, Rect::at(press.map.place + press.moved, size));
}

// When the map's own place changes, the rest of the world stands still on the screen.
void hold_world_still(Document& document, const OpenWorld& world) {
    struct LastPlace {
        const OpenWorld* world = nullptr;
        Point place;
        int frame = 0;
    };
    const LastPlace now{&world, world.find(document.file())->area.origin(), ImGui::GetFrameCount()};
    const LastPlace last = std::exchange(document.attachments.get<LastPlace>(), now);
    if (last.world == now.world && last.frame + 1 == now.frame)
        document.view.centre -= to_real(now.place) - to_real(last.place);
}

bool take_pointer(Workbench& workbench, Document& document, const CanvasPainter& view) {
    Editor& editor = workbench.editor;
    WorldView& state = view_of(editor);
    OpenWorld* world = world_of(editor, document);
    const bool arranging = arranged_world(editor) != nullptr;
    state.maps.clear();
    state.hovered.clear();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !state.press) arrange(editor, nullptr);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        state.press.reset();
    if (!world || !(arranging || editor.settings.flag(show_world_action, true))) {
        state.press.reset();
        return false;
    }
    hold_world_still(document, *world);
    state.maps = lay_out(*world, document, state.pictures);

    if (state.press) follow_drag(editor, document, view, *world);
    if (state.press && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        finish_press(editor, document, *world, *std::exchange(state.press, std::nullopt));
        workbench.request_frame();
        return true;
    }
    if (state.press) return true;
    const Neighbour* map = view.pointer ? map_at(state, *view.pointer) : nullptr;
    if (!map) return arranging;
    // Objects may hang over the map's edge.
    if (!arranging && (map->is_current || !objects_at(document.map(), *view.pointer, px(5) / view.zoom).empty()))
        return false;
    state.hovered = map->file;
    ImGui::SetMouseCursor(arranging ? ImGuiMouseCursor_ResizeAll : ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.press = Press{*map, *view.pointer};
    return true;
}

void outline(const CanvasPainter& view, RectF bounds, Colour tint, float thickness) {
    const RectF near = bounds.intersected(view.visible_pixels().grown(px(8) / view.zoom));
    if (near.empty()) return;
    view.list->AddRect(view.to_screen(near.origin()), view.to_screen({near.right(), near.bottom()}), packed(tint), 0, 0,
                       thickness);
}

void draw_neighbour(Editor& editor, const CanvasPainter& view, const Neighbour& map, bool lit) {
    MapPictures& pictures = view_of(editor).pictures;
    const RectF seen = map.bounds.intersected(view.visible_pixels());
    if (seen.empty()) return;
    pictures.draw(editor, map.file, view.shifted(map.origin), lit ? 0.9F : 0.6F);
    const Error* problem = pictures.problem(map.file);
    outline(view, map.bounds, problem ? colour::bad : lit ? colour::accent : colour::hovered, lit ? 2 : 1);
    const std::string name = name_of(map.file);
    mark("Map " + name, view.to_screen(seen.origin()), view.to_screen({seen.right(), seen.bottom()}));
    if (lit || (text_size(name).x + px(16) < seen.width * view.zoom && px(32) < seen.height * view.zoom))
        view.label(seen.origin() + PointF{1, 1} * (px(4) / view.zoom), name, problem ? colour::bad : colour::text,
                   {0, 0});
    if (!problem || !lit || !ImGui::BeginTooltip()) return;
    ImGui::PushTextWrapPos(px(420));
    text(describe(*problem));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool is_dragged(const WorldView& state, const Neighbour& map) {
    return state.press && state.press->moved != Point{} && state.press->map.file == map.file;
}

void draw_neighbours(Workbench& workbench, Document& document, const CanvasPainter& view) {
    WorldView& state = view_of(workbench.editor);
    RectF all;
    for (const Neighbour& map : state.maps) {
        all = all.united(map.bounds);
        if (!map.is_current && !is_dragged(state, map) && map.file != state.hovered)
            draw_neighbour(workbench.editor, view, map, false);
    }
    // Last, since its name may reach over the next map.
    for (const Neighbour& map : state.maps)
        if (!map.is_current && map.file == state.hovered) draw_neighbour(workbench.editor, view, map, true);
    // After those in view, which come first.
    for (const Neighbour& map : state.maps)
        if (!map.is_measured) state.pictures.measure(workbench.editor, map.file);
    if (!state.reveal_wanted || state.maps.empty()) return;
    workbench.request_frame();
    if (!workbench.canvas) return;
    state.reveal_wanted = false;
    workbench.reveal(document, all);
}

// In front of the map being edited.
void draw_arranging(Editor& editor, const CanvasPainter& view) {
    WorldView& state = view_of(editor);
    if (!state.maps.empty() && arranged_world(editor))
        outline(view, state.maps.back().bounds, state.hovered == state.maps.back().file ? colour::accent : colour::text,
                2);
    if (state.press && is_dragged(state, state.press->map)) {
        Neighbour ghost = state.press->map;
        ghost.origin += to_real(state.press->moved);
        ghost.bounds = ghost.bounds.moved(to_real(state.press->moved));
        draw_neighbour(editor, view, ghost, true);
        const Point place = ghost.place + state.press->moved;
        view.label(view.to_map(ImGui::GetMousePos()), formatted("{}, {}", place.x, place.y));
    }
    state.pictures.end_frame();
}

} // namespace

app::OpenWorld* arranged_world(Editor& editor) {
    WorldView& state = view_of(editor);
    const Document* document = editor.current();
    OpenWorld* world = document ? find_world(editor, state.arranged) : nullptr;
    if (!world) return nullptr;
    // It lasts from map to map of the world, until a tool is picked.
    const bool goes_on =
        document->id() == state.arranged_in ? tool_of(editor) == state.tool : world->find(document->file()) != nullptr;
    arrange(editor, goes_on ? world : nullptr);
    return goes_on ? world : nullptr;
}

void arrange(Editor& editor, const app::OpenWorld* world) {
    WorldView& state = view_of(editor);
    state.arranged = world ? world->content.file : Path();
    state.arranged_in = editor.current() ? editor.current()->id() : 0;
    state.tool = tool_of(editor);
}

void reveal_world(Editor& editor) {
    view_of(editor).reveal_wanted = true;
}

void add_world_view(Workbench& workbench) {
    Editor& editor = workbench.editor;
    workbench.pointer_takers.emplace_back([&workbench](Document& document, const CanvasPainter& view) {
        return take_pointer(workbench, document, view);
    });
    // Above the ground, which an infinite map spreads over the whole view.
    workbench.overlays.push_back({-900, [&workbench](Document& document, const CanvasPainter& view) {
                                      draw_neighbours(workbench, document, view);
                                  }});
    workbench.overlays.push_back(
        {900, [&editor](Document&, const CanvasPainter& view) { draw_arranging(editor, view); }});
    editor.chores.emplace_back([&editor] { return view_of(editor).pictures.follow_files(); });
}

} // namespace gulch::ui

#include "editor/ui/tilesets/sheet_view.hpp"

#include "editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

namespace gulch::ui {
namespace {

constexpr std::array zoom_steps{0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0};

// Below this many pixels, tiles cannot be told apart, and there would be too many to draw on.
constexpr double least_tile_side = 6;

void draw_chequers(RectF box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const RectF shown = box.intersected(box_between(list.GetClipRectMin(), list.GetClipRectMax()));
    list.AddRectFilled(top_left(shown), bottom_right(shown), packed(rgb(0x34333B)));
    const double side = px(8);
    const Point first = floored((shown.origin() - box.origin()) * (1 / side));
    for (int y = first.y; box.y + y * side < shown.bottom(); ++y)
        for (int x = first.x + ((first.x + y) & 1); box.x + x * side < shown.right(); x += 2) {
            const RectF square = RectF{box.x + x * side, box.y + y * side, side, side}.intersected(shown);
            list.AddRectFilled(top_left(square), bottom_right(square), packed(rgb(0x3D3C45)));
        }
}

} // namespace

void SheetState::step_zoom(int steps) {
    const auto next =
        steps > 0 ? std::ranges::upper_bound(zoom_steps, shown_zoom) : std::ranges::lower_bound(zoom_steps, shown_zoom);
    zoom = zoom_steps[std::clamp<std::ptrdiff_t>(next - zoom_steps.begin() - (steps > 0 ? 0 : 1), 0,
                                                 std::ssize(zoom_steps) - 1)];
}

SheetView::SheetView(Editor& editor, const Tileset& tileset, SheetState& state, std::string_view name, ImVec2 size,
                     bool fit_height)
    : tileset_(tileset), state_(state) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::backdrop));
    ImGui::BeginChild("sheet", size, 0, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    // Room for a scroll bar is always left, or the fit would flicker as the bar comes and goes.
    const ImVec2 window = ImGui::GetWindowSize();
    const SizeF all = lay_out({window.x - ImGui::GetStyle().ScrollbarSize, window.y}, fit_height);
    corner_ = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
    ImGui::InvisibleButton(
        "tiles", {std::max(1.0F, static_cast<float>(all.width)), std::max(1.0F, static_cast<float>(all.height))},
        ImGuiButtonFlags_MouseButtonMask_);
    mark(name);
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const PointF first = to_places(list.GetClipRectMin()), last = to_places(list.GetClipRectMax());
    visible_ = enclosing(RectF::from_edges(first.x, first.y, last.x, last.y)).intersected(Rect::at({}, grid_));
    follow_mouse();
    draw(editor, RectF::at(corner_, all));
}

SheetView::~SheetView() {
    ImGui::EndChild();
}

SizeF SheetView::lay_out(ImVec2 room, bool fit_height) {
    if (tileset_.is_collection()) {
        collection_.append_range(std::views::keys(tileset_.tiles));
        state_.shown_zoom = state_.zoom > 0 ? state_.zoom : 1;
        const int columns = std::max(1, floor_to_int(room.x / (px(56) * state_.shown_zoom)));
        const double side = std::max(least_tile_side, std::floor(static_cast<double>(room.x) / columns));
        tile_ = step_ = {side, side};
        grid_ = {columns, ceil_div(static_cast<int>(collection_.size()), columns)};
        return {grid_.width * side, grid_.height * side};
    }
    grid_ = {tileset_.columns(), tileset_.rows()};
    const SizeF tile = to_real(Size{std::max(1, tileset_.tile_size.width), std::max(1, tileset_.tile_size.height)});
    const SizeF step{std::max(1.0, tile.width + tileset_.spacing), std::max(1.0, tile.height + tileset_.spacing)};
    SizeF image = to_real(tileset_.image.size());
    if (image.empty()) image = {std::max(1, grid_.width) * step.width, std::max(1, grid_.height) * step.height};

    double fit =
        std::min({room.x / image.width, fit_height ? room.y / image.height : HUGE_VAL, static_cast<double>(px(6))});
    fit =
        fit >= 2 ? std::floor(fit) : std::max(fit, std::min<double>(px(1), px(12) / std::min(tile.width, tile.height)));
    const double zoom = std::max(state_.zoom > 0 ? state_.zoom : fit,
                                 least_tile_side / std::min({tile.width, tile.height, step.width, step.height}));
    state_.shown_zoom = zoom;
    margin_ = tileset_.margin * zoom;
    tile_ = {tile.width * zoom, tile.height * zoom};
    step_ = {step.width * zoom, step.height * zoom};
    return {image.width * zoom, image.height * zoom};
}

void SheetView::follow_mouse() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsWindowHovered() && io.KeyCtrl && io.MouseWheel != 0) {
        state_.step_zoom(io.MouseWheel > 0 ? 1 : -1);
        const double growth = state_.zoom / state_.shown_zoom - 1;
        ImGui::SetScrollX(ImGui::GetScrollX() + static_cast<float>((io.MousePos.x - corner_.x) * growth));
        ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>((io.MousePos.y - corner_.y) * growth));
    }
    const bool active = ImGui::IsItemActive();
    // The last move of a fast drag comes in the same frame as the release.
    const std::optional<ImGuiMouseButton> was_held = std::exchange(state_.held, std::nullopt);
    const bool let_go = was_held && ImGui::IsMouseReleased(*was_held);
    if (active && ImGui::IsMouseDown(ImGuiMouseButton_Middle)) {
        ImGui::SetScrollX(ImGui::GetScrollX() - io.MouseDelta.x);
        ImGui::SetScrollY(ImGui::GetScrollY() - io.MouseDelta.y);
        return;
    }
    if ((!active && !let_go && !ImGui::IsItemHovered()) || !ImGui::IsMousePosValid() || grid_.empty()) return;
    pointer = to_places(io.MousePos);
    hovered = tile_at(floored(*pointer));
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Right, ImGuiMouseButton_Left})
        if (active && ImGui::IsMouseDown(button)) held = button;
    pressed = held && ImGui::IsItemActivated();
    if (pressed) state_.drag_start = state_.drag_end = *pointer;
    state_.held = held;
    released = let_go && !held;
    if (released) held = was_held;
    trail_start_ = std::exchange(state_.drag_end, *pointer);
}

void SheetView::draw(Editor& editor, RectF all) const {
    draw_chequers(all);
    if (tileset_.image.picture)
        draw_image(editor, tileset_.image, Rect::at({}, tileset_.image.size()), all);
    else
        for_each_visible([&](TileId id, RectF box) { draw_tile_picture(editor, tileset_, id, box.grown(-1)); });
}

PointF SheetView::to_places(ImVec2 screen) const {
    return {(screen.x - corner_.x - margin_) / step_.width, (screen.y - corner_.y - margin_) / step_.height};
}

Point SheetView::pointed_pixel() const {
    return floored((PointF{ImGui::GetMousePos().x, ImGui::GetMousePos().y} - corner_) * (1 / state_.shown_zoom));
}

std::optional<TileId> SheetView::tile_at(Point place) const {
    if (!Rect::at({}, grid_).contains(place)) return std::nullopt;
    const std::int64_t index = std::int64_t{place.y} * grid_.width + place.x;
    if (index >= tileset_.tile_count()) return std::nullopt;
    return tileset_.is_collection() ? collection_[index] : static_cast<TileId>(index);
}

std::optional<Point> SheetView::place_of(TileId id) const {
    if (!tileset_.has_tile(id) || grid_.empty()) return std::nullopt;
    const int index = tileset_.is_collection()
                          ? static_cast<int>(std::ranges::lower_bound(collection_, id) - collection_.begin())
                          : id;
    return Point{index % grid_.width, index / grid_.width};
}

RectF SheetView::box_of(Rect places) const {
    const double left = corner_.x + margin_ + places.x * step_.width,
                 top = corner_.y + margin_ + places.y * step_.height;
    return RectF::from_edges(std::round(left), std::round(top),
                             std::round(left + (places.width - 1) * step_.width + tile_.width),
                             std::round(top + (places.height - 1) * step_.height + tile_.height));
}

void SheetView::outline(Rect places, Colour tint, float thickness) const {
    const RectF box = box_of(places).grown(-px(thickness) / 2 + 0.5);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(top_left(box), bottom_right(box), packed(colour::backdrop, 0.7F), 0, 0, px(thickness) + 2);
    list.AddRect(top_left(box), bottom_right(box), packed(tint), 0, 0, px(thickness));
}

void SheetView::reveal(Point place) const {
    const RectF box = box_of(unit_rect(place));
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {top_left(box), bottom_right(box)},
                        ImGuiScrollFlags_KeepVisibleCenterX | ImGuiScrollFlags_KeepVisibleCenterY);
}

Rect SheetView::dragged() const {
    const Rect between =
        unit_rect(floored(state_.drag_start)).united(unit_rect(floored(pointer.value_or(state_.drag_start))));
    return between.intersected(Rect::at({}, grid_));
}

std::vector<PointF> SheetView::trail() const {
    if (!held) return {};
    std::vector<PointF> points{trail_start_};
    const auto walk_to = [&](PointF end) {
        const PointF way = end - points.back();
        const int steps = 1 + floor_to_int(6 * std::hypot(way.x, way.y));
        for (int step = steps - 1; step >= 0; --step)
            points.push_back(end - way * (static_cast<double>(step) / steps));
    };
    // In a slow frame the mouse may have gone round a corner.
    for (const ImGuiInputEvent& event : GImGui->InputEventsTrail) {
        if (pressed || event.Type != ImGuiInputEventType_MousePos) continue;
        const ImVec2 screen{event.MousePos.PosX, event.MousePos.PosY};
        if (ImGui::IsMousePosValid(&screen)) walk_to(to_places(screen));
    }
    walk_to(*pointer);
    return points;
}

float footer_height() {
    return ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y;
}

void zoom_buttons(SheetState& state) {
    align_right(3 * ImGui::GetFrameHeight());
    if (icon_button(icon::magnifying_glass_minus, "Smaller tiles", false, "Ctrl+wheel")) state.step_zoom(-1);
    ImGui::SameLine(0, 0);
    if (icon_button(icon::left_right, "Fit the tiles", state.zoom == 0)) state.zoom = 0;
    ImGui::SameLine(0, 0);
    if (icon_button(icon::magnifying_glass_plus, "Larger tiles", false, "Ctrl+wheel")) state.step_zoom(1);
}

} // namespace gulch::ui

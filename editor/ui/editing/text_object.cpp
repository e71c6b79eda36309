#include "editor/ui/editing/text_object.hpp"

#include <algorithm>
#include <cfloat>
#include <ranges>
#include <string_view>
#include <vector>

namespace gulch::ui {
namespace {

constexpr float line_spacing = 1.2F; // ImGui's font size is the height of a line, and Tiled's that of the letters.

std::vector<std::string_view> lines_of(const Text& text, ImFont& font, float size, float width) {
    std::vector<std::string_view> lines;
    for (const auto paragraph : std::views::split(text.content, '\n')) {
        std::string_view rest(paragraph);
        while (text.wrap && !rest.empty()) {
            const auto fitting = static_cast<std::size_t>(
                font.CalcWordWrapPosition(size, rest.data(), rest.data() + rest.size(), width) - rest.data());
            if (fitting == 0 || fitting >= rest.size()) break;
            lines.push_back(rest.substr(0, fitting));
            rest.remove_prefix(std::min(rest.find_first_not_of(' ', fitting), rest.size()));
        }
        lines.push_back(rest);
    }
    return lines;
}

void draw_line(ImDrawList& list, ImFont& font, float size, const Text& text, std::string_view line, ImVec2 room,
               ImU32 ink) {
    const char *first = line.data(), *last = first + line.size();
    const float width = font.CalcTextSizeA(size, FLT_MAX, 0, first, last).x;
    const float share = text.horizontal == HorizontalAlign::centre ? 0.5F : text.horizontal == HorizontalAlign::right;
    const ImVec2 start{(room.x - width) * share, room.y};
    const int from = list.VtxBuffer.Size;
    font.RenderText(&list, size, start, ink, {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX}, first, last);
    for (int index = from; text.italic && index < list.VtxBuffer.Size; ++index)
        list.VtxBuffer[index].pos.x += (start.y + size * 0.8F - list.VtxBuffer[index].pos.y) * 0.2F;
    for (const auto& [drawn, height] : {std::pair(text.underline, 0.88F), {text.strikeout, 0.55F}})
        if (drawn)
            list.AddRectFilled({start.x, start.y + size * height}, {start.x + width, start.y + size * (height + 0.06F)},
                               ink);
}

} // namespace

void draw_text_object(const CanvasPainter& view, const Object& object, float opacity) {
    const Text& text = *object.text;
    const double line_height = text.pixel_size * line_spacing;
    if (line_height * view.zoom < 2) return;
    // Laid out upright at a size that the font atlas can hold, and then moved into place.
    const auto size = static_cast<float>(std::clamp(std::round(line_height * view.zoom), 8.0, 96.0));
    const double scale = size / line_height;
    const ImVec2 box{static_cast<float>(object.size.width * scale), static_cast<float>(object.size.height * scale)};
    ImFont& font = *(text.bold ? bold_font() : ImGui::GetFont());
    const std::vector<std::string_view> lines = lines_of(text, font, size, box.x);

    const int from = view.list->VtxBuffer.Size;
    float y = (box.y - size * static_cast<float>(lines.size())) * static_cast<float>(text.vertical) / 2;
    for (const std::string_view line : lines) {
        if (!line.empty()) draw_line(*view.list, font, size, text, line, {box.x, y}, packed(text.colour, opacity));
        y += size;
    }
    const ImVec2 origin = view.to_screen(object_to_pixels(*view.map, object, {}));
    const PointF across = rotated({view.zoom / scale, 0}, object.rotation), down{-across.y, across.x};
    for (int index = from; index < view.list->VtxBuffer.Size; ++index) {
        ImVec2& position = view.list->VtxBuffer[index].pos;
        const PointF moved = across * position.x + down * position.y;
        position = {origin.x + static_cast<float>(moved.x), origin.y + static_cast<float>(moved.y)};
    }
}

} // namespace gulch::ui

#include "editor/ui/play/display.hpp"

#include "core/render/blit.hpp"
#include "editor/ui/mode.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

ImVec2 to_vec2(Size size) {
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

} // namespace

Size ScaledImage::fitted(Size image, ImVec2 room) {
    const double fit = std::min(room.x / to_vec2(image).x, room.y / to_vec2(image).y);
    const double scale = fit >= 1 ? std::floor(fit) : fit;
    return {std::max(1, static_cast<int>(image.width * scale)), std::max(1, static_cast<int>(image.height * scale))};
}

void ScaledImage::draw(ConstImageView image, std::uint64_t version, Size shown) {
    // The GPU shrinks well down to a half, and beyond that skips pixels.
    const Size stored = shown.width * 2 < image.size.width ? shown : image.size;
    if (version != version_ || stored != texture_.size()) {
        if (stored == image.size)
            texture_.upload(image);
        else
            texture_.upload(resized(image, stored).view());
    }
    version_ = version;
    origin_ = ImGui::GetCursorScreenPos();
    scale_ = static_cast<double>(shown.width) / image.size.width;
    ImGui::Image(texture_.id(), to_vec2(shown));
}

ImVec2 ScaledImage::on_screen(PointF pixel) const {
    return {std::round(origin_.x + static_cast<float>(pixel.x * scale_)),
            std::round(origin_.y + static_cast<float>(pixel.y * scale_))};
}

void PlayDisplay::update(const play::Game& game) {
    const Moment moment{game.playable().get(), game.tick(), game.hash(), game.setup().practice};
    if (moment == drawn_ && tint == drawn_tinted_) return;
    if (moment != drawn_ || !tint) screen.draw(game);
    if (moment.tick != drawn_.tick) {
        if (frames.size() == remembered_frames) frames.erase(frames.begin());
        frames.push_back(screen.stats());
    }
    if (tint) screen.tint_redrawn(game);
    drawn_ = moment;
    drawn_tinted_ = tint;
    ++version;
}

void PlayDisplay::set_strategy(Strategy strategy) {
    screen.set_strategy(strategy);
    frames.clear();
    drawn_.playable = nullptr;
}

bool PlayDisplay::draw(Editor& editor, Document& document, ImVec2 room) {
    const PlaySession& session = session_of(document);
    update(session.playback->game());
    const EditorRow& mode = editor_row(session.playable()->mode);
    const ImVec2 side_size = mode.measure_side_view ? mode.measure_side_view(editor, document, room) : ImVec2();
    const float gap = side_size.x > 0 ? ImGui::GetStyle().ItemSpacing.x : 0;
    const Size shown = ScaledImage::fitted(screen.frame().size(), {room.x - side_size.x - gap, room.y});
    const ImVec2 size = to_vec2(shown), start = ImGui::GetCursorScreenPos();
    const float left = std::floor(start.x + (room.x - size.x - gap - side_size.x) / 2);
    const float height = std::max(size.y, side_size.y);

    ImGui::SetCursorScreenPos({left, std::floor(start.y + (height - size.y) / 2)});
    picture.draw(screen.frame().view(), version, shown);
    mark("game");
    if (session.has_keyboard) {
        const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRect({min.x - px(2), min.y - px(2)}, {max.x + px(2), max.y + px(2)},
                                            packed(colour::accent), px(2), 0, px(2));
    }
    if (side_size.x > 0) {
        ImGui::SetCursorScreenPos({left + size.x + gap, std::floor(start.y + (height - side_size.y) / 2)});
        mode.draw_side_view(document);
    }
    ImGui::SetCursorScreenPos(start);
    return ImGui::InvisibleButton("pictures", {std::max(1.0F, room.x), height});
}

} // namespace gulch::ui

#include "editor/ui/play/display.hpp"

#include "core/render/blit.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

constexpr float wide_share = 0.28F; // Of the room's width, at most.

Size whole(ImVec2 room) {
    return {std::max(1, static_cast<int>(room.x)), std::max(1, static_cast<int>(room.y))};
}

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

void PlayDisplay::update_wide_view(const play::Game& game, ImVec2 room) {
    if (wide_of_ == version && wide_room_ == whole(room)) return;
    wide_of_ = version;
    wide_room_ = whole(room);
    wide_.draw(game, screen, wide_room_);
    ++wide_version_;
}

void PlayDisplay::draw_wide_view() {
    wide_picture_.draw(wide_.picture().view(), wide_version_, wide_.picture().size());
    mark("wide view");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto outline = [&](RectF box, ImU32 stroke, float thickness) {
        list.AddRect(wide_picture_.on_screen(box.origin()), wide_picture_.on_screen({box.right(), box.bottom()}),
                     stroke, 0, 0, thickness);
    };
    for (const auto& [number, box] : wide_.regions()) {
        outline(box, packed(colour::backdrop, 0.55F), 1);
        const std::string label = formatted("{}", number);
        const ImVec2 corner = wide_picture_.on_screen(box.origin()), extent = text_size(label);
        if (extent.x + px(6) > box.width || extent.y > box.height) continue;
        list.AddRectFilled(corner, {corner.x + extent.x + px(6), corner.y + extent.y}, packed(colour::backdrop, 0.75F));
        draw_text({corner.x + px(3), corner.y}, label);
    }
    outline(wide_.camera(), packed(colour::backdrop), px(4));
    outline(wide_.camera(), packed(colour::info), px(2));
}

bool PlayDisplay::draw(const PlaySession& session, ImVec2 room, bool wide) {
    const play::Game& game = session.playback->game();
    update(game);
    wide = wide && game.canyon();
    if (wide) update_wide_view(game, {room.x * wide_share, room.y});
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 wide_size = wide ? to_vec2(wide_.picture().size()) : ImVec2(-gap, 0);
    const Size shown = ScaledImage::fitted(screen.frame().size(), {room.x - wide_size.x - gap, room.y});
    const ImVec2 size = to_vec2(shown), start = ImGui::GetCursorScreenPos();
    const float left = std::floor(start.x + (room.x - size.x - gap - wide_size.x) / 2);
    const float height = std::max(size.y, wide_size.y);

    ImGui::SetCursorScreenPos({left, std::floor(start.y + (height - size.y) / 2)});
    picture.draw(screen.frame().view(), version, shown);
    mark("game");
    if (session.has_keyboard) {
        const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRect({min.x - px(2), min.y - px(2)}, {max.x + px(2), max.y + px(2)},
                                            packed(colour::accent), px(2), 0, px(2));
    }
    if (wide) {
        ImGui::SetCursorScreenPos({left + size.x + gap, std::floor(start.y + (height - wide_size.y) / 2)});
        draw_wide_view();
    }
    ImGui::SetCursorScreenPos(start);
    return ImGui::InvisibleButton("pictures", {std::max(1.0F, room.x), height});
}

} // namespace gulch::ui

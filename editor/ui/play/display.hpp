#pragma once

#include "editor/ui/play/session.hpp"
#include "editor/ui/texture.hpp"
#include "playtest/screen/screen.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace gulch::ui {

inline constexpr std::size_t remembered_frames = 240;

// An image on screen: enlarged by a whole number, or shrunk smoothly if even its own size does not fit.
class ScaledImage {
public:
    static Size fitted(Size image, ImVec2 room);

    // Draws it as an item. `version` must differ whenever the pixels do.
    void draw(ConstImageView image, std::uint64_t version, Size shown);
    // Where a part of the image was drawn.
    ImVec2 on_screen(PointF pixel) const;
    const Texture& texture() const { return texture_; }

private:
    Texture texture_;
    std::uint64_t version_ = 0;
    ImVec2 origin_;
    double scale_ = 1;
};

// The pictures of one document's game, and what drawing them took.
struct PlayDisplay {
    play::Screen screen;
    bool tint = false;
    std::vector<FrameStats> frames; // The latest, oldest first.
    std::uint64_t version = 0;      // Of the screen's pixels.
    ScaledImage picture;

    // Draws the game if it has changed.
    void update(const play::Game& game);
    void set_strategy(Strategy strategy);
    // The screen, and the mode's side view, in the middle of `room`. Returns whether they were clicked.
    bool draw(Editor& editor, Document& document, ImVec2 room);

private:
    struct Moment {
        const play::Playable* playable = nullptr;
        int tick = 0;
        std::uint64_t hash = 0;
        bool practice = false;

        friend bool operator==(const Moment&, const Moment&) = default;
    };
    Moment drawn_;
    bool drawn_tinted_ = false;
};
inline PlayDisplay& display_of(Document& document) {
    return document.attachments.get<PlayDisplay>();
}

} // namespace gulch::ui

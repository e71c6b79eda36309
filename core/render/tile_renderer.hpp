#pragma once

#include "core/base/image.hpp"
#include "core/map/map.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace gulch {

// How the tile buffer follows the camera. All three give the same pixels.
enum class Strategy {
    full,   // Draws every visible tile.
    scroll, // Shifts the buffer and fills the gaps.
    ring    // Wraps around, and never moves a pixel.
};
inline constexpr std::array all_strategies{Strategy::full, Strategy::scroll, Strategy::ring};
std::string_view name_of(Strategy strategy);

// A rectangle of a tile buffer, and where on the screen it belongs.
struct BufferPiece {
    Rect source;
    Point screen;

    Rect on_screen() const { return Rect::at(screen, source.size()); }
};

// The tiles of neighbouring layers that move together, with premultiplied alpha and no background.
// It is a little larger than the screen, and valid until the renderer next changes.
struct TileBufferView {
    ConstImageView pixels;
    Point wrap;                           // Where the screen's top left corner lies in `pixels`.
    std::span<const BufferPiece> pieces;  // Up to four, which make up the screen.
    std::span<const BufferPiece> redrawn; // By the last update. They may reach past the screen's edges.
};

// What the last frame took.
struct FrameStats {
    int tiles_drawn = 0;
    int tiles_visible = 0;
    double reused_share = 0; // Of the buffers' pixels, 0 to 1.
    double tiles_us = 0;     // In update.
    double frame_us = 0;     // In update and compose.
};

// Draws a game's frames on the CPU: the map's background colour, image layers, tile layers and tile objects, with
// parallax and animation. Draw sprites and the HUD over the composed frame. A steady frame allocates nothing.
class TileRenderer {
public:
    explicit TileRenderer(Strategy strategy = Strategy::ring);
    TileRenderer(TileRenderer&&) noexcept;
    TileRenderer& operator=(TileRenderer&&) noexcept;
    ~TileRenderer();

    Strategy strategy() const;
    void set_strategy(Strategy strategy);
    // Give it each new version of the map: only what differs is redrawn. An unchanged map costs next to nothing.
    void set_map(const Map& map);

    // Brings the tile buffers up to date. `camera` is the screen, in map pixels.
    void update(Rect camera, std::int64_t time_ms = 0);
    // Writes every pixel of `frame`, which has the camera's size. A map with no background colour has a black one.
    void compose(ImageView frame);
    void render(ImageView frame, Point camera, std::int64_t time_ms = 0) {
        update(Rect::at(camera, frame.size), time_ms);
        compose(frame);
    }

    // Counts the visible tiles, so call it outside what you time.
    FrameStats stats() const;
    // Bottom first. Most maps have one; parallax, blend modes and image layers between tile layers add more.
    std::size_t buffer_count() const;
    TileBufferView buffer(std::size_t index) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace gulch

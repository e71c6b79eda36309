#include "core/render/tile_renderer.hpp"

#include "core/render/frames/compositor.hpp"
#include "core/render/frames/tile_buffer.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <utility>

namespace gulch {
namespace {

using namespace render;
using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

// Neighbouring layers that move and blend as one: an image layer, or tiles with a buffer.
struct Plane {
    std::size_t first_layer = 0;
    std::size_t layer_count = 1;
    std::optional<TileBuffer> buffer;
    Coverage image_coverage;
    Rect camera; // Moved by the plane's parallax.
};

bool is_blank(const SceneLayer& layer) {
    const auto* objects = std::get_if<ObjectPainter>(&layer.painter);
    const auto* image = std::get_if<ImagePainter>(&layer.painter);
    return (objects && objects->empty()) || (image && !image->sprite());
}

bool can_share_buffer(const SceneLayer& a, const SceneLayer& b) {
    const auto is_plain = [](const SceneLayer& layer) {
        return !std::holds_alternative<ImagePainter>(layer.painter) && layer.style.blend == BlendMode::normal;
    };
    return is_plain(a) && is_plain(b) && a.style.parallax == b.style.parallax;
}

std::vector<Plane> planes_of(std::span<const SceneLayer> layers) {
    std::vector<Plane> planes;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (is_blank(layers[index])) continue;
        if (!planes.empty() && can_share_buffer(layers[planes.back().first_layer], layers[index]))
            planes.back().layer_count = index + 1 - planes.back().first_layer;
        else
            planes.push_back({index});
    }
    return planes;
}

bool same_layers(const Plane& a, const Plane& b) {
    return a.first_layer == b.first_layer && a.layer_count == b.layer_count;
}

} // namespace

struct TileRenderer::State {
    Strategy strategy;
    Map map;
    Scene scene;
    std::vector<Plane> planes;
    std::vector<Patch> patches;
    Compositor compositor;
    std::int64_t time_ms = 0;
    FrameStats stats;

    std::span<SceneLayer> layers_of(const Plane& plane) {
        return scene.layers().subspan(plane.first_layer, plane.layer_count);
    }

    const ImagePainter* image_of(const Plane& plane) { return std::get_if<ImagePainter>(&layers_of(plane)[0].painter); }

    void start_afresh() {
        planes = planes_of(scene.layers());
        for (Plane& plane : planes) {
            if (const ImagePainter* image = image_of(plane))
                plane.image_coverage = Coverage(image->sprite()->pixels());
            else
                plane.buffer.emplace(layers_of(plane), strategy);
        }
    }

    // Enough for any place of the camera, so that no later frame allocates.
    std::size_t most_patches(Size screen) {
        std::size_t count = 0;
        for (const Plane& plane : planes) {
            const ImagePainter* image = image_of(plane);
            count += image ? image->most_copies(screen) : 4;
        }
        return count;
    }

    void add_patches(const Plane& plane, Rect screen) {
        const BlendMode blend = layers_of(plane)[0].style.blend;
        if (plane.buffer) {
            const TileBufferView view = plane.buffer->view();
            for (const BufferPiece& piece : view.pieces)
                patches.push_back({view.pixels, &plane.buffer->coverage(), piece.screen - piece.source.origin(),
                                   piece.on_screen().intersected(screen), blend});
            return;
        }
        const ImagePainter& image = *image_of(plane);
        const auto add_copy = [&](Rect place) {
            place = place.moved(-plane.camera.origin());
            patches.push_back(
                {image.sprite()->pixels(), &plane.image_coverage, place.origin(), place.intersected(screen), blend});
        };
        image.for_each_copy(plane.camera, std::cref(add_copy));
    }
};

std::string_view name_of(Strategy strategy) {
    constexpr std::array names{"full", "scroll", "ring"};
    return names[std::to_underlying(strategy)];
}

TileRenderer::TileRenderer(Strategy strategy) : state_(std::make_unique<State>(strategy)) {}
TileRenderer::TileRenderer(TileRenderer&&) noexcept = default;
TileRenderer& TileRenderer::operator=(TileRenderer&&) noexcept = default;
TileRenderer::~TileRenderer() = default;

Strategy TileRenderer::strategy() const {
    return state_->strategy;
}

void TileRenderer::set_strategy(Strategy strategy) {
    if (std::exchange(state_->strategy, strategy) != strategy) state_->start_afresh();
}

void TileRenderer::set_map(const Map& map) {
    State& state = *state_;
    if (map == state.map) return;
    state.map = map;
    const Scene::Change change = state.scene.show(map, 1, {});
    if (change == Scene::Change::in_layers &&
        std::ranges::equal(state.planes, planes_of(state.scene.layers()), same_layers)) {
        for (Plane& plane : state.planes)
            if (plane.buffer) plane.buffer->follow(state.layers_of(plane));
        return;
    }
    state.start_afresh();
    for (SceneLayer& layer : state.scene.layers())
        if (auto* cells = std::get_if<CellPainter>(&layer.painter)) cells->prepare();
}

void TileRenderer::update(Rect camera, std::int64_t time_ms) {
    const Clock::time_point start = Clock::now();
    State& state = *state_;
    const std::int64_t before_ms = std::exchange(state.time_ms, time_ms);
    const bool animated = state.scene.differs_between(time_ms, before_ms);
    state.stats = {};
    for (Plane& plane : state.planes) {
        const PointF factor = state.layers_of(plane)[0].style.parallax;
        const PointF corner = to_real(camera.origin()) - parallax_shift(state.map, factor, to_real(camera).centre());
        plane.camera = Rect::at({rounded(corner.x), rounded(corner.y)}, camera.size());
        if (!plane.buffer) continue;
        if (animated) plane.buffer->animate(before_ms, time_ms);
        state.stats.tiles_drawn += plane.buffer->update(plane.camera, time_ms);
    }
    state.stats.frame_us = state.stats.tiles_us = microseconds_since(start);
}

void TileRenderer::compose(ImageView frame) {
    const Clock::time_point start = Clock::now();
    State& state = *state_;
    state.patches.clear();
    state.patches.reserve(state.most_patches(frame.size));
    state.compositor.reserve(state.patches.capacity(), state.planes.size(), frame.size);
    for (const Plane& plane : state.planes)
        state.add_patches(plane, frame.bounds());
    const Pixel sky = to_pixel(state.map.background.value_or(Colour{})) | to_pixel(Colour{});
    state.compositor.compose(frame, sky, state.patches);
    state.stats.frame_us = state.stats.tiles_us + microseconds_since(start);
}

FrameStats TileRenderer::stats() const {
    FrameStats stats = state_->stats;
    std::int64_t held = 0, redrawn = 0;
    for (const Plane& plane : state_->planes) {
        if (!plane.buffer) continue;
        const TileBufferView view = plane.buffer->view();
        stats.tiles_visible += plane.buffer->count_visible_tiles();
        held += area(view.pixels.size);
        for (const BufferPiece& piece : view.redrawn)
            redrawn += area(piece.source.size());
    }
    if (held > 0) stats.reused_share = static_cast<double>(held - redrawn) / static_cast<double>(held);
    return stats;
}

std::size_t TileRenderer::buffer_count() const {
    return std::ranges::count_if(state_->planes, [](const Plane& plane) { return plane.buffer.has_value(); });
}

TileBufferView TileRenderer::buffer(std::size_t index) const {
    for (const Plane& plane : state_->planes)
        if (plane.buffer && index-- == 0) return plane.buffer->view();
    return {};
}

} // namespace gulch

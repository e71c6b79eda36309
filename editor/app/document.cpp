#include "editor/app/document.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/level/resolved.hpp"

namespace gulch::app {
namespace {

// The layer that a designer most likely wants to paint on.
LayerKey likeliest_layer(const Map& map) {
    const std::vector<PlacedLayer> layers = placed_layers(map);
    for (const PlacedLayer& placed : layers | std::views::reverse)
        if (placed.layer->tiles() && placed.visible && !placed.locked) return placed.layer->key;
    return layers.empty() ? LayerKey{} : layers.back().layer->key;
}

void drop_missing_objects(std::vector<ObjectKey>& keys, const Map& map) {
    if (keys.empty()) return;
    std::set<ObjectKey> missing(keys.begin(), keys.end());
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                missing.erase(object->key);
    std::erase_if(keys, [&](ObjectKey key) { return missing.contains(key); });
}

void drop_missing(Picked& picked, const Map& map) {
    std::erase_if(picked.layers, [&](LayerKey key) { return !find_layer(map, key); });
    if (!find_layer(map, picked.layer))
        picked.layer = picked.layers.empty() ? likeliest_layer(map) : picked.layers.back();
    if (picked.layer && !std::ranges::contains(picked.layers, picked.layer)) picked.layers = {picked.layer};
    drop_missing_objects(picked.objects, map);
    if (picked.tileset >= map.tilesets.size()) picked.tileset = 0;
    std::erase_if(picked.tiles, [&](TileId id) {
        return map.tilesets.empty() || !map.tilesets[picked.tileset].tileset->has_tile(id);
    });
}

} // namespace

Document::Document(Map map, Path file, std::string name)
    : history_(std::move(map)), file_(std::move(file)), name_(std::move(name)), saved_step_(history_.current().id) {
    changed();
    id_ = revision_;
}

PointF Document::current_layer_offset() const {
    for (const PlacedLayer& placed : placed_layers(map()))
        if (placed.layer->key == picked.layer) return placed.offset;
    return {};
}

const Map& Document::level() const {
    if (!level_) level_ = resolved(map()).value_or(map());
    return *level_;
}

std::optional<Mode> Document::mode() const {
    return declared_mode(level()).value_or(std::nullopt);
}

void Document::changed() {
    static std::atomic<std::uint64_t> last_revision = 0;
    revision_ = ++last_revision;
    level_.reset();
    drop_missing(picked, map());
}

void Document::apply(std::string label, Map map) {
    commit();
    stage(std::move(label), std::move(map));
    commit();
}

void Document::stage(std::string label, Map map) {
    if (map == this->map()) return;
    staged_ = Staged{std::move(label), std::move(map)};
    changed();
}

void Document::commit() {
    if (!staged_) return;
    Staged staged = *std::exchange(staged_, std::nullopt);
    if (staged.map == committed_map()) return;
    history_.push({std::move(staged.label), std::move(staged.map), settled_cells_, picked.cells});
    settle();
}

void Document::discard_staged() {
    if (!std::exchange(staged_, std::nullopt)) return;
    picked.cells = settled_cells_;
    changed();
}

void Document::amend(std::function<void(Map&)> change) {
    commit();
    history_.amend(std::move(change));
    changed();
}

void Document::undo() {
    commit();
    if (history_.can_undo()) go_to_step(history_.position() - 1);
}

void Document::redo() {
    commit();
    if (history_.can_redo()) go_to_step(history_.position() + 1);
}

void Document::go_to_step(std::size_t position) {
    commit();
    const std::size_t from = history_.position();
    history_.go_to(position);
    if (history_.position() == from) return;
    picked.cells = history_.position() < from ? history_.steps()[history_.position() + 1].selection_before
                                              : history_.current().selection_after;
    settle();
    changed();
}

std::string Document::title() const {
    return file_.empty() ? name_ : to_utf8(file_.filename());
}

void Document::mark_saved(Path file, std::uint64_t step, const Map& written) {
    file_ = std::move(file);
    saved_step_ = step;
    if (std::ranges::none_of(written.tilesets, has_unsaved_file)) return;
    const auto note_written = [tilesets = written.tilesets](Map& map) {
        for (MapTileset& entry : map.tilesets)
            for (const MapTileset& saved : tilesets)
                if (has_unsaved_file(saved) && saved.file.path == entry.file.path) entry.on_disk = saved.tileset;
    };
    history_.amend(note_written);
    if (staged_) note_written(staged_->map);
    changed();
}

} // namespace gulch::app

#include "editor/app/document.hpp"

#include "core/level/resolved.hpp"
#include "editor/app/tileset_sheet.hpp"

#include <algorithm>
#include <ranges>
#include <set>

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
    is_tileset_ = !file_.empty() && this->map().tilesets.size() == 1 && this->map().tilesets.front().file.path == file_;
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
    return is_tileset_ ? std::nullopt : declared_mode(level()).value_or(std::nullopt);
}

void Document::changed() {
    static std::atomic<std::uint64_t> last_revision = 0;
    revision_ = ++last_revision;
    level_.reset();
    drop_missing(picked, map());
}

void Document::edited(const Map& before) const {
    if (on_edit) on_edit(before);
}

void Document::apply(std::string label, Map map) {
    commit();
    stage(std::move(label), std::move(map));
    commit();
}

void Document::stage(std::string label, Map map) {
    if (is_tileset_) {
        const auto entry = std::ranges::find(map.tilesets, file_, [](const MapTileset& any) { return any.file.path; });
        if (entry == map.tilesets.end()) return;
        const Shared<Tileset> tileset = entry->tileset;
        map = this->map();
        map.tilesets.front().tileset = tileset;
        lay_out_sheet(map);
    }
    if (map == this->map()) return;
    map.home = this->map().home;
    staged_ = Staged{std::move(label), std::move(map)};
    changed();
}

void Document::stage_project(std::string label, std::shared_ptr<const Project> project) {
    Map map = this->map();
    map.home.project = std::move(project);
    staged_ = Staged{std::move(label), std::move(map)};
    changed();
    edited(committed_map());
}

void Document::commit() {
    if (!staged_) return;
    Staged staged = *std::exchange(staged_, std::nullopt);
    const Map before = committed_map();
    if (staged.map != before || staged.map.home.project != before.home.project) {
        history_.push({std::move(staged.label), std::move(staged.map), settled_cells_, picked.cells});
        settle();
    }
    edited(before);
}

void Document::discard_staged() {
    if (!std::exchange(staged_, std::nullopt)) return;
    picked.cells = settled_cells_;
    changed();
    edited(Map(committed_map()));
}

void Document::amend(std::function<void(Map&)> change) {
    commit();
    history_.amend([change = std::move(change), is_tileset = is_tileset_](Map& map) {
        change(map);
        if (is_tileset) lay_out_sheet(map);
    });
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
    const Map before = committed_map();
    history_.go_to(position);
    if (history_.position() == from) return;
    picked.cells = history_.position() < from ? history_.steps()[history_.position() + 1].selection_before
                                              : history_.current().selection_after;
    settle();
    changed();
    edited(before);
}

bool Document::has_own_edits() const {
    if (is_tileset_) return saved_step_ == 0;
    return (staged_ && staged_->map != committed_map()) || history_.current().own_edit != saved_step_;
}

bool Document::dirty() const {
    return has_own_edits() || std::ranges::any_of(map().tilesets, has_unsaved_file);
}

std::string Document::title() const {
    return file_.empty() ? name_ : to_utf8(file_.filename());
}

void Document::mark_saved(Path file, std::uint64_t step, const Map& written) {
    file_ = std::move(file);
    const auto saved = std::ranges::find(history_.steps(), step, &History::Step::id);
    saved_step_ = saved == history_.steps().end() ? step : saved->own_edit;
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

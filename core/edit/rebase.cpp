#include "core/edit/rebase.hpp"

#include <algorithm>
#include <set>

namespace gulch {
namespace {

template <class T>
void rebase(T& value, const T& before, const T& after) {
    if (before != after) value = after;
}
void rebase(ImageRef& value, const ImageRef& before, const ImageRef& after);
void rebase(Properties& value, const Properties& before, const Properties& after);
void rebase(Shared<Tile>& value, const Shared<Tile>& before, const Shared<Tile>& after);

// An entry that is absent counts as an empty one.
template <class T>
void rebase(std::map<TileId, T>& value, const std::map<TileId, T>& before, const std::map<TileId, T>& after) {
    const auto entry = [](const std::map<TileId, T>& table, TileId id) {
        const auto found = table.find(id);
        return found == table.end() ? T{} : found->second;
    };
    std::set<TileId> ids;
    for (const auto* table : {&before, &after})
        for (const auto& [id, unused] : *table)
            ids.insert(id);
    for (const TileId id : ids) {
        if (entry(before, id) == entry(after, id)) continue;
        rebase(value[id], entry(before, id), entry(after, id));
        if (!after.contains(id) && value[id] == T{}) value.erase(id);
    }
}

template <class T, class... Field>
void rebase_fields(T& value, const T& before, const T& after, Field T::*... fields) {
    (rebase(value.*fields, before.*fields, after.*fields), ...);
}

// For a list whose items are told apart by `key`.
template <class T, class Key>
void rebase_list(std::vector<T>& value, const std::vector<T>& before, const std::vector<T>& after, Key T::* key) {
    if (value == before) {
        value = after;
        return;
    }
    std::erase_if(value, [&](const T& item) {
        return std::ranges::contains(before, item.*key, key) && !std::ranges::contains(after, item.*key, key);
    });
    for (const T& item : after) {
        if (std::ranges::contains(before, item)) continue;
        if (const auto own = std::ranges::find(value, item.*key, key); own != value.end())
            *own = item;
        else
            value.insert(value.begin() + std::min(&item - after.data(), std::ssize(value)), item);
    }
}

// Each load of an image makes a Picture of its own, which is no change.
void rebase(ImageRef& value, const ImageRef& before, const ImageRef& after) {
    const bool same = before.file.path == after.file.path && before.transparent == after.transparent &&
                      before.declared_size == after.declared_size &&
                      (before.picture == after.picture ||
                       (before.picture && after.picture && before.picture->bytes() == after.picture->bytes()));
    if (!same || value == before) value = after;
}

void rebase(Properties& value, const Properties& before, const Properties& after) {
    rebase_list(value, before, after, &Property::name);
}

void rebase(Shared<Tile>& value, const Shared<Tile>& before, const Shared<Tile>& after) {
    if (value == before)
        value = after;
    else
        rebase_fields(value.edit(), *before, *after, &Tile::class_name, &Tile::probability, &Tile::properties,
                      &Tile::image, &Tile::image_part, &Tile::collision, &Tile::animation);
}

void rebase(std::vector<WangSet>& value, const std::vector<WangSet>& before, const std::vector<WangSet>& after) {
    if (before.size() != after.size() || value.size() != before.size())
        return rebase_list(value, before, after, &WangSet::name);
    for (std::size_t index = 0; index < value.size(); ++index) {
        // Marks are numbers of colours, and mean nothing with other colours.
        if (value[index].colours.size() != after[index].colours.size() && before[index] != after[index])
            value[index] = after[index];
        rebase_fields(value[index], before[index], after[index], &WangSet::name, &WangSet::class_name, &WangSet::type,
                      &WangSet::tile, &WangSet::colours, &WangSet::tiles, &WangSet::properties);
    }
}

} // namespace

Shared<Tileset> rebased(const Shared<Tileset>& value, const Shared<Tileset>& before, const Shared<Tileset>& after) {
    if (value.same_as(before)) return after;
    Tileset result = *value;
    rebase_fields(result, *before, *after, &Tileset::name, &Tileset::class_name, &Tileset::tile_size, &Tileset::spacing,
                  &Tileset::margin, &Tileset::declared_tile_count, &Tileset::declared_columns, &Tileset::tile_offset,
                  &Tileset::object_alignment, &Tileset::render_at_grid_size, &Tileset::preserve_aspect,
                  &Tileset::transformations, &Tileset::image, &Tileset::tiles, &Tileset::properties);
    rebase(result.wang_sets, before->wang_sets, after->wang_sets);
    result.origin = after->origin;
    return result == *after ? after : Shared(std::move(result));
}

Project rebased(Project value, const Project& before, const Project& after) {
    if (before.problem || after.problem) return after;
    rebase_fields(value, before, after, &Project::file, &Project::folders, &Project::automapping_rules,
                  &Project::properties, &Project::text);
    rebase_list(value.types, before.types, after.types, &CustomType::id);
    return value;
}

} // namespace gulch

#include "core/formats/tiled/dependencies.hpp"

#include "core/formats/tiled/elements.hpp"

#include <algorithm>
#include <set>

namespace gulch {
namespace {

class Collector {
public:
    std::vector<Dependency> found;

    void add(Dependency::Kind kind, const FileRef& file, bool missing) {
        if (file.empty()) return;
        Dependency dependency{kind, file, missing};
        if (names_.insert(dependency.shown_name()).second) found.push_back(std::move(dependency));
    }

    void add(const ImageRef& image) { add(Dependency::Kind::image, image.file, !image.picture); }

    void add(const Layer& layer) {
        if (layer.image()) add(layer.image()->image);
        if (!layer.objects()) return;
        for (const Shared<Object>& object : *layer.objects()->objects)
            if (!object->object_template || templates_.insert(object->object_template.get()).second)
                add(Dependency::Kind::object_template, *object->template_file, !object->object_template);
    }

private:
    std::set<std::string> names_;
    std::set<const ObjectTemplate*> templates_;
};

// Where a missing file was expected, even on another system.
Path expected_place(const FileRef& file) {
    return file.path.empty() ? path_from_utf8(tiled::replaced(file.written, "\\", "/")) : file.path;
}

// Points the references of a map at the place where a folder has moved to.
class Relinker {
public:
    Relinker(const Dependency& missing, const Path& found)
        : missing_(expected_place(missing.file)), found_(absolute_path(found)), reading_{.load = load_, .file = found} {
    }

    Result<LoadedMap> relink(Map map) {
        if (!reading_.reach(FileRef::to(found_), "file", 0)) return fail("there is no such file", found_);
        for (MapTileset& entry : map.tilesets)
            relink(entry);
        for (Layer* layer : all_layers(map)) {
            if (layer->image()) relink(layer->image()->image);
            if (layer->objects()) relink(*layer->objects(), map);
        }
        if (!load_.error) tiled::adopt_template_tiles(reading_, map);
        if (load_.error) return std::unexpected(*load_.error);
        return LoadedMap{std::move(map), std::move(load_.warnings)};
    }

private:
    // Changes `file` if it is the one that was found, or lies at the same place from it as before.
    bool follow(FileRef& file) const {
        if (file.empty()) return false;
        const Path expected = expected_place(file), step = expected.lexically_relative(missing_.parent_path());
        const Path place = expected == missing_ ? found_ : found_.parent_path() / step;
        std::error_code unreachable;
        if (step.empty() || !std::filesystem::is_regular_file(place, unreachable)) return false;
        file = FileRef::to(place);
        return true;
    }

    void relink(ImageRef& image) {
        if (image.picture || !follow(image.file)) return;
        tiled::open_picture(reading_, image);
        if (!image.picture && image.file.path == found_)
            reading_.refuse(0, Picture::open(found_).error_or(Error{}).cause);
    }

    void relink(MapTileset& entry) {
        if (entry.missing && follow(entry.file)) tiled::open_tileset(reading_, entry, entry.tileset->tile_size);
        Tileset tileset = *entry.tileset;
        relink(tileset.image);
        for (auto& [id, tile] : tileset.tiles)
            if (!tile->image.picture && !tile->image.file.empty()) relink(tile.edit().image);
        if (tileset != *entry.tileset) entry.tileset = std::move(tileset);
    }

    // What an instance takes from its template is settled by reading it, so write it out and read it again.
    void relink(ObjectGroup& group, const Map& map) {
        for (std::size_t index = 0; index < group.objects->size(); ++index) {
            const Object& old = *(*group.objects)[index];
            FileRef file = *old.template_file;
            if (old.object_template || !follow(file)) continue;
            reading_.root =
                std::make_shared<tiled::Node>(tiled::write_object({.folder = reading_.folder, .map = &map}, old));
            reading_.root->set("template", to_utf8(file.path));
            Object object = tiled::read_object(reading_, *reading_.root);
            object.key = old.key;
            object.template_file = file;
            object.properties = old.properties;
            object.origin = old.origin;
            group.objects.edit()[index] = std::move(object);
        }
    }

    Path missing_;
    Path found_;
    tiled::Load load_;
    tiled::Reading reading_;
};

} // namespace

std::vector<Dependency> dependencies_of(const Map& map) {
    Collector collector;
    for (const MapTileset& entry : map.tilesets) {
        collector.add(Dependency::Kind::tileset, entry.file, entry.missing);
        collector.add(entry.tileset->image);
        for (const auto& [id, tile] : entry.tileset->tiles)
            collector.add(tile->image);
    }
    for (const PlacedLayer& placed : placed_layers(map))
        collector.add(*placed.layer);
    return std::move(collector.found);
}

Result<LoadedMap> locate_file(Map map, const Dependency& missing, const Path& found) {
    return Relinker(missing, found).relink(std::move(map));
}

bool depends_on(const Map& map, const Path& file) {
    std::error_code missing;
    return std::ranges::any_of(dependencies_of(map), [&](const Dependency& dependency) {
        return std::filesystem::equivalent(dependency.file.path, file, missing);
    });
}

} // namespace gulch

#include "core/formats/tiled/elements.hpp"
#include "core/formats/tiled/packed_objects.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <ranges>
#include <span>
#include <utility>

namespace gulch::tiled {
namespace {

using ObjectList = std::vector<Shared<Object>>;

// One of a row of jobs that run side by side, but end in order.
class TurnToEnd {
public:
    TurnToEnd(std::atomic<std::size_t>& current, std::size_t own) : current_(current), own_(own) {}
    TurnToEnd(const TurnToEnd&) = delete;
    TurnToEnd& operator=(const TurnToEnd&) = delete;
    ~TurnToEnd() {
        wait();
        ++current_;
        current_.notify_all();
    }

    void wait() const {
        for (std::size_t now = current_; now != own_; now = current_)
            current_.wait(now);
    }

private:
    std::atomic<std::size_t>& current_;
    std::size_t own_;
};

// Runs are parsed on all cores, but read in file order, so that keys and messages are the same each time.
void read_runs(Reading& reading, std::span<Node* const> runs, int depth, ObjectList& objects) {
    std::atomic<std::size_t> current = 0;
    parallel_for(runs.size(), [&](std::size_t index) {
        Result<std::vector<Node>> nodes; // Freed after the turn.
        const TurnToEnd turn(current, index);
        Node& run = *runs[index];
        const std::string_view text = std::exchange(run.bulk, {});
        const auto packed =
            std::make_shared<PackedObjects>(text, RunPlace{run.syntax, reading.root->layout, depth, run.line});
        nodes = PackedObjects::parse(text, packed->place());
        if (nodes) packed->number(*nodes);
        turn.wait();
        if (!nodes) return reading.refuse(nodes.error().line, nodes.error().cause);
        reading.packed = packed;
        for (Node& node : *nodes)
            objects.emplace_back(read_object(reading, node));
        reading.packed = nullptr;
        packed->note_understood(*nodes);
        run.understood = true;
        run.run = reading.runs[packed.get()] = std::make_shared<ObjectRun>(packed);
    });
}

// Null if it was not read from a run.
const PackedObjects* packed_text_of(const Object& object) {
    return object.origin.verbatim ? object.origin.verbatim->packed : nullptr;
}

bool names_a_file(const Property& property) {
    return !property.file->empty() || std::ranges::any_of(*property.children, names_a_file);
}

// Whether `objects` begins with the whole run, and its text still says all that there is to say of it.
bool can_copy(const Writing& writing, const ObjectRun& run, std::span<const Shared<Object>> objects, int depth) {
    const Node* root = writing.map ? writing.old(writing.map->origin, "map") : nullptr;
    const RunPlace& place = run.text->place();
    if (!root || root->layout != place.layout || writing.syntax != place.syntax || depth != place.depth ||
        !keeps_version(writing, *root) || !run.text->is_fit_to_copy() || run.objects.empty() ||
        !std::ranges::equal(run.objects, objects | std::views::take(run.objects.size()), &Shared<Object>::same_as))
        return false;
    const bool has_moved = writing.folder != place.layout->folder;
    return std::ranges::none_of(run.objects, [&](const Shared<Object>& object) {
        if (has_moved && (!object->template_file->empty() || std::ranges::any_of(object->properties, names_a_file)))
            return true;
        const ObjectTemplate* base = object->object_template.get();
        return base && !base->tileset.empty() && template_gid(*writing.map, *base) != object->gid;
    });
}

// `text` is the run that all of them were read from, if any.
Batch<Node> batch_of(const Writing& writing, std::span<const Shared<Object>> objects, const PackedObjects* text) {
    return [&writing, objects, text](const auto& take) {
        // Where the objects of runs are mixed, each run is parsed once and kept.
        const bool is_most_of_run = text && objects.size() * 2 > text->object_count();
        const UnpackedRun run = is_most_of_run ? text->unpack() : UnpackedRun();
        Writing own = writing;
        own.unpacked = is_most_of_run ? &run : nullptr;
        for (const Shared<Object>& object : objects)
            take(write_object(own, *object));
    };
}

} // namespace

Shared<ObjectList> read_objects(Reading& reading, Node& layer, int depth) {
    ObjectList objects;
    std::vector<Node*> runs;
    const auto read_waiting_runs = [&] { read_runs(reading, std::exchange(runs, {}), depth, objects); };
    for (Node& child : layer.children) {
        if (child.name != "object") continue;
        if (!child.bulk.empty()) {
            runs.push_back(&child);
            continue;
        }
        if (!runs.empty()) read_waiting_runs();
        objects.emplace_back(read_object(reading, child));
    }
    read_waiting_runs();
    return objects.empty() ? Shared<ObjectList>() : std::move(objects);
}

void remember_objects(const Reading& reading, const Map& map) {
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (const PackedObjects* text = packed_text_of(*object))
                    reading.runs.at(text)->objects.push_back(object);
}

void write_objects(const Writing& writing, NodeWriter& layer, std::span<const Shared<Object>> objects, int depth) {
    std::map<const PackedObjects*, const Node*> old_runs;
    for (const Node& child : layer.old() ? std::span(layer.old()->children) : std::span<const Node>())
        if (child.run) old_runs[child.run->text.get()] = &child;

    constexpr std::size_t most_in_batch = 2000;
    const auto text_of = [&](const Shared<Object>& object) {
        return writing.plain ? nullptr : packed_text_of(*object);
    };
    const auto has_own_node = [&](const Shared<Object>& object) {
        return !writing.plain && object->origin.verbatim && !text_of(object);
    };
    while (!objects.empty()) {
        const PackedObjects* text = text_of(objects.front());
        const auto found = old_runs.find(text);
        const Node* run = found == old_runs.end() ? nullptr : found->second;
        std::size_t count = 1;
        if (run && can_copy(writing, *run->run, objects, depth)) {
            count = run->run->objects.size();
            layer.add({.name = "object", .run = run->run, .source = run});
        } else if (has_own_node(objects.front())) {
            layer.add(write_object(writing, *objects.front()));
        } else {
            while (count < std::min(objects.size(), most_in_batch) && text_of(objects[count]) == text &&
                   !has_own_node(objects[count]))
                ++count;
            layer.add({.name = "object", .source = run, .batch = batch_of(writing, objects.first(count), text)});
        }
        objects = objects.subspan(count);
    }
}

} // namespace gulch::tiled

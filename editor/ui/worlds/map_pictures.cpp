#include "editor/ui/worlds/map_pictures.hpp"

#include "core/formats/tiled/dependencies.hpp"
#include "core/render/draw_map.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

constexpr double whole_side = 256;
constexpr int most_running = 3;

struct Drawn {
    Map map;
    RectF area;
    double zoom = 1;
    Image image;
};

Drawn draw_part(Map map, RectF area, double zoom) {
    if (area.empty()) {
        area = to_real(pixel_bounds(map));
        if (area.empty()) area = Placement(map).pixel_bounds({0, 0, 16, 16});
        zoom = std::min(1.0, whole_side / std::max(area.width, area.height));
    }
    Image image(enclosing({0, 0, area.width * zoom, area.height * zoom}).size());
    draw_map(image.view(), map, area.origin(), zoom);
    return {std::move(map), area, zoom, std::move(image)};
}

// Not find_document, which asks the disk.
const Document* document_of(const Editor& editor, const Path& file) {
    const auto found = std::ranges::find(editor.documents(), file, &Document::file);
    return found == editor.documents().end() ? nullptr : found->get();
}

std::uint64_t revision_of(const Document* document) {
    return document ? document->revision() : 0;
}

} // namespace

void MapPictures::start(Editor& editor, const Path& file, Entry& entry, RectF area, double zoom) {
    if (entry.job.running() || running_ >= most_running) return;
    const Document* document = document_of(editor, file);
    const bool is_whole = area.empty();
    if (is_whole) {
        entry.revision = revision_of(document);
        entry.map.reset();
        stamps_[file] = stamp_of(file);
    }
    const auto work = [loader = loader_, file, area, zoom,
                       known = document ? document->map() : entry.map](const Task& task) -> Result<Drawn> {
        if (known) return draw_part(*known, area, zoom);
        GULCH_LET(loaded, loader.load(file, task));
        return draw_part(std::move(loaded.map), area, zoom);
    };
    const auto done = [this, &entry, is_whole](Result<Drawn> drawn) {
        --running_;
        entry.problem = drawn ? std::nullopt : std::optional(drawn.error());
        if (is_whole) entry.whole = {}, entry.close = {};
        if (!drawn) return;
        Part& part = is_whole ? entry.whole : entry.close;
        part = {drawn->area, drawn->zoom};
        part.texture.upload(drawn->image.view());
        entry.ground = drawn->map.background.value_or(colour::raised);
        if (!is_whole) return void(entry.map = std::move(drawn->map));
        for (const Dependency& dependency : dependencies_of(drawn->map))
            if (!stamps_.contains(dependency.file.path)) stamps_[dependency.file.path] = stamp_of(dependency.file.path);
    };
    ++running_;
    entry.job = editor.jobs.start("", work, done);
}

MapPictures::Entry& MapPictures::current(Editor& editor, const Path& file) {
    Entry& entry = entries_[file];
    if (entry.revision != revision_of(document_of(editor, file))) start(editor, file, entry, {}, 1);
    return entry;
}

void MapPictures::measure(Editor& editor, const Path& file) {
    if (!entries_[file].revision) current(editor, file);
}

void MapPictures::draw(Editor& editor, const Path& file, const CanvasPainter& view, float opacity) {
    Entry& entry = current(editor, file);
    if (entry.problem || !entry.whole.texture) return;
    const RectF visible = view.visible_pixels(), needed = visible.intersected(entry.whole.area);
    const double zoom = std::min(view.zoom, 1.0);
    entry.seen_close = zoom > entry.whole.zoom && !needed.empty();
    const bool is_covered = entry.seen_close && entry.close.texture && entry.close.area.grown(0.5).contains(needed);
    if (entry.seen_close && (!is_covered || entry.close.zoom != zoom)) {
        const Rect ahead = enclosing(visible.grown(std::max(visible.width, visible.height) / 4));
        start(editor, file, entry, to_real(ahead).intersected(entry.whole.area), zoom);
    }
    const auto show = [&](const Part& part) {
        const ImVec2 min = view.to_screen(part.area.origin());
        const ImVec2 max = view.to_screen({part.area.right(), part.area.bottom()});
        view.list->AddRectFilled(min, max, packed(entry.ground));
        view.list->AddImage(part.texture.id(), min, max);
        view.list->AddRectFilled(min, max, packed(colour::backdrop, 1 - opacity));
    };
    if (!is_covered) show(entry.whole);
    if (entry.seen_close && entry.close.texture) show(entry.close);
}

void MapPictures::end_frame() {
    for (auto& [file, entry] : entries_) {
        if (std::exchange(entry.seen_close, false)) continue;
        entry.close = {};
        entry.map.reset();
    }
}

bool MapPictures::follow_files() {
    bool changed = false, shared_changed = false;
    for (auto& [file, stamp] : stamps_) {
        const std::optional<FileStamp> now = stamp_of(file);
        if (std::exchange(stamp, now) == now) continue;
        changed = true;
        if (const auto entry = entries_.find(file); entry != entries_.end())
            entry->second.revision.reset();
        else
            shared_changed = true;
    }
    if (!shared_changed) return changed;
    loader_ = MapLoader();
    for (auto& [file, entry] : entries_)
        entry.revision.reset();
    return true;
}

RectF MapPictures::bounds(const Path& file) const {
    const auto entry = entries_.find(file);
    return entry == entries_.end() ? RectF{} : entry->second.whole.area;
}

const Error* MapPictures::problem(const Path& file) const {
    const auto entry = entries_.find(file);
    return entry == entries_.end() || !entry->second.problem ? nullptr : &*entry->second.problem;
}

} // namespace gulch::ui

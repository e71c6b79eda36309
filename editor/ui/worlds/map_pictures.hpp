#pragma once

#include "core/formats/map_loader.hpp"
#include "editor/ui/texture.hpp"
#include "editor/ui/workbench.hpp"

#include <map>
#include <optional>

namespace gulch::ui {

// Pictures of maps other than the one being edited, loaded and drawn in the background. Each map keeps a small picture
// of its whole; one that is seen up close also has a sharp one of the part in view.
class MapPictures {
public:
    // Draws what there is of it so far, and starts on what is lacking. `view` is in that map's own pixels.
    void draw(Editor& editor, const Path& file, const CanvasPainter& view, float opacity);
    // Learns its bounds, without showing it.
    void measure(Editor& editor, const Path& file);
    // Drops the sharp pictures that were not drawn since the last call.
    void end_frame();
    // True if a file that they show has changed.
    bool follow_files();

    // Empty until it is loaded.
    RectF bounds(const Path& file) const;
    // Null unless it could not be loaded.
    const Error* problem(const Path& file) const;

private:
    struct Part {
        RectF area;
        double zoom = 0;
        Texture texture;
    };
    struct Entry {
        std::optional<std::uint64_t> revision; // Of its document, or 0 for its file. Nothing if it must be loaded.
        std::optional<Map> map;                // While it is seen up close.
        std::optional<Error> problem;
        Colour ground;
        Part whole;
        Part close;
        bool seen_close = false;
        app::Job job;
    };

    Entry& current(Editor& editor, const Path& file);
    // With an empty `area`, the whole.
    void start(Editor& editor, const Path& file, Entry& entry, RectF area, double zoom);

    std::map<Path, Entry> entries_;
    std::map<Path, std::optional<FileStamp>> stamps_; // Of the maps, tilesets and images that were read.
    MapLoader loader_;
    int running_ = 0;
};

} // namespace gulch::ui

#pragma once

#include "core/base/files.hpp"
#include "core/edit/history.hpp"
#include "core/edit/stamp.hpp"
#include "core/map/unsaved_tileset.hpp"
#include "editor/app/attachments.hpp"
#include "editor/app/live_check.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gulch::app {

// What the property panel shows.
enum class Focus { map, layer, objects, tileset, tiles };

// What the designer has picked. After every change, a document drops what no longer exists.
struct Picked {
    LayerKey layer;               // The current one. Nothing only if the map has no layer.
    std::vector<LayerKey> layers; // All that are selected, the current one among them.
    CellSelection cells;
    std::vector<ObjectKey> objects;
    Stamp stamp;
    std::size_t tileset = 0;   // An index in Map::tilesets, unless that is empty.
    std::vector<TileId> tiles; // In that tileset.
    Focus focus = Focus::map;

    void choose_layer(LayerKey key) {
        layer = key;
        layers = {key};
    }
};

struct View {
    PointF centre;   // In map pixels.
    double zoom = 0; // Screen pixels to a map pixel. 0 fits the map when it is next drawn.
};

// What the document last read from or wrote to the disk.
struct DiskState {
    std::map<Path, std::optional<FileStamp>> synced;  // Writing over anything else takes a question.
    std::map<Path, std::optional<FileStamp>> noticed; // Changes already reloaded or asked about.
    bool saving = false;
    std::function<void()> after_saving; // Another save that waits for this one.
};

// An open map with its history, or a tileset that is opened alone: see tileset_sheet.hpp.
class Document : public std::enable_shared_from_this<Document> {
public:
    // `name` is its title while it has no file.
    Document(Map map, Path file, std::string name);

    // As it is now, a staged change included.
    const Map& map() const { return staged_ ? staged_->map : committed_map(); }
    // The same, resolved: read kinds and settings from this. It is map() itself if that cannot be resolved.
    const Map& level() const;
    const Map& committed_map() const { return history_.current().map; }
    // Differs after every change to map(), and between documents.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t id() const { return id_; }
    // Null only if the map has no layer.
    const Layer* current_layer() const { return find_layer(map(), picked.layer); }
    // Its groups' offsets included.
    PointF current_layer_offset() const;
    // Nothing for a plain map or an unknown mode.
    std::optional<Mode> mode() const;
    // Then only its tileset can be edited, and file() is the tileset's.
    bool is_tileset() const { return is_tileset_; }

    // One undo step, unless nothing changed.
    void apply(std::string label, Map map);
    // A change in the making, such as a stroke or a dragged slider. However often it is staged, it becomes one step.
    void stage(std::string label, Map map);
    // The only way to change the map's home. Features call those of projects.hpp.
    void stage_project(std::string label, std::shared_ptr<const Project> project);
    bool has_staged() const { return staged_.has_value(); }
    void commit();
    void discard_staged();
    // Takes in a change that is not the designer's, and so is no undo step.
    void amend(std::function<void(Map&)> change);

    const History& history() const { return history_; }
    void undo();
    void redo();
    void go_to_step(std::size_t position);

    const Path& file() const { return file_; } // Empty until it is saved.
    std::string title() const;
    // Whether saving would change its file, or that of one of its tilesets.
    bool dirty() const;
    // The same for its own file alone.
    bool has_own_edits() const;
    // `written` is the map of that step, as it went into `file`.
    void mark_saved(Path file, std::uint64_t step, const Map& written);
    void mark_unsaved() { saved_step_ = 0; }

    Picked picked;
    View view;
    // Shown on the canvas in place of the map, for one frame: set it again in each.
    std::optional<Map> preview;
    LiveCheck check;
    DiskState disk;
    Warnings warnings; // From reading the file.
    Attachments attachments;
    // Called after each change of the designer's, staged or not, with the map that was committed before it.
    std::function<void(const Map& before)> on_edit;

    // Null unless it is the check of the map as it is now.
    const Result<Report>* report() const { return check.result_for(revision_); }
    // To be called once in each frame, so that undo restores the selection that an edit began with.
    void settle() {
        if (!staged_) settled_cells_ = picked.cells;
    }

private:
    struct Staged {
        std::string label;
        Map map;
    };
    void changed();
    void edited(const Map& before) const;

    History history_;
    std::optional<Staged> staged_;
    mutable std::optional<Map> level_; // Of this revision, once it was asked for.
    CellSelection settled_cells_;
    Path file_;
    std::string name_;
    std::uint64_t saved_step_;
    std::uint64_t revision_ = 0;
    std::uint64_t id_ = 0;
    bool is_tileset_ = false;
};

} // namespace gulch::app

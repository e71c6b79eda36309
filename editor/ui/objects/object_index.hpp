#pragma once

#include "editor/app/derived.hpp"
#include "editor/app/editor.hpp"
#include "editor/ui/objects/object_tree.hpp"

#include <map>
#include <optional>

namespace gulch::ui {

// Keeps the lists of a map or of its project up to date, in the background. Open maps count with their unsaved edits.
class ObjectIndex {
public:
    // In each frame in which they are shown. True if lists() changed.
    bool follow(app::Editor& editor, const app::Document& document, bool whole_project);
    const ObjectLists& lists() const { return lists_; }
    bool is_busy() const { return found_.job().running(); }

private:
    // What a list was made from: a tab at some revision, or a file.
    struct Version {
        std::uint64_t revision = 0;
        std::optional<FileStamp> stamp;

        friend bool operator==(const Version&, const Version&) = default;
    };
    using Known = std::map<Path, std::pair<Version, std::shared_ptr<const ObjectList>>>;
    struct OpenMap {
        Map map;
        std::uint64_t id = 0;
        std::uint64_t revision = 0;
    };

    static Known gather(const std::map<Path, OpenMap>& open, const Project* project, const Known& known,
                        const Task& task);

    std::vector<std::uint64_t> wanted_; // The scope, and the revisions in it.
    std::uint64_t run_ = 0;
    std::uint64_t shown_run_ = 0;
    app::Derived<Known> found_;
    ObjectLists lists_;
};

} // namespace gulch::ui

#pragma once

#include "core/formats/map_loader.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "editor/app/projects.hpp"

#include <chrono>
#include <list>
#include <map>
#include <set>

namespace gulch::app {

struct MapStatus {
    enum class State { unsafe, faulty, undecided, waiting, safe, no_level };
    State state = State::waiting;
    std::string line; // "Unsafe: ...", or why it cannot be checked.
};

// A project's files, and the verdict of each of its maps with all unsaved edits. Both are worked out in the background.
class Survey {
public:
    // Null until the folders have been read.
    const ProjectFiles* files() const { return files_ ? &*files_ : nullptr; }
    // It is `waiting` from the moment that anything it rests on changes.
    const MapStatus& status(const Path& map) const;
    std::size_t count(MapStatus::State state) const;

    // Notices edits, and starts the work that is due.
    void follow(Editor& editor, const OpenProject& project);
    // Notices what other programs have changed. True if they have.
    bool look_at_disk();
    // Stops its work, which the next `follow` takes up again.
    void pause() { lanes_.clear(); }

    using Clock = std::chrono::steady_clock;
    using FileTime = std::filesystem::file_time_type;
    using Stamps = std::map<Path, std::optional<FileStamp>>;

    // One map's part of a job, before and after.
    struct Check {
        Path file;
        bool is_open = false;
        bool is_hard = false; // A first, short check did not finish.
        std::optional<Result<Map>> map;
        Stamps sources; // Of the files that `map` was read from.
        MapStatus status;
    };

private:
    struct Entry {
        Check check;                // Its `map` is the file's, never an open document's.
        std::uint64_t revision = 0; // Of its document. 0 while it is closed.
    };
    struct Lane {
        Job job;
        std::set<Path> maps;
    };

    void list(Editor& editor, const Project& project);
    void notice_projects(Editor& editor);
    void notice_tilesets(const Editor& editor);
    void notice_documents(const Editor& editor);
    void start_lane(Editor& editor);
    void take(Check check);
    void outdate(Entry& entry);
    void forget_what_was_read_from(const Path& file);

    std::optional<ProjectFiles> files_;
    Job listing_;
    std::optional<std::vector<FileRef>> listed_folders_; // Nothing if they must be read again.
    std::map<Path, FileTime> folder_times_;
    std::set<Path> inner_projects_;

    std::map<Path, Entry> entries_;
    std::list<Lane> lanes_;
    std::vector<std::shared_ptr<const Project>> projects_;
    std::map<Path, Shared<Tileset>> edited_tilesets_;
    MapLoader loader_;
    FileTime loader_made_ = FileTime::clock::now();
    Stamps sources_;
    std::size_t looks_ = 0;
    std::uint64_t shown_revision_ = 0;
    Clock::time_point shown_since_;
};

inline Survey& survey_of(OpenProject& project) {
    return project.attachments.get<Survey>();
}

// Keeps the current project's survey going, and rests the others.
void follow_surveys(Editor& editor);

} // namespace gulch::app

#include "editor/app/recovery.hpp"

#include "core/base/text.hpp"
#include "editor/app/file_lock.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/projects.hpp"
#include "editor/app/snapshot.hpp"

#include <algorithm>
#include <random>

namespace gulch::app {
namespace {

namespace fs = std::filesystem;

// The snapshot of one document or project. Whoever holds the lock beside its folder owns it.
struct Slot {
    Path folder;
    FileLock lock;
    std::uint64_t revision = 0;
    Job writing;
};

struct Recovery {
    std::map<std::uint64_t, Slot> slots; // By document. A project goes by its stand-in.
    bool failure_shown = false;
};

Path recovery_folder(const Editor& editor) {
    return editor.folders.state / "unsaved";
}

Path lock_file(Path folder) {
    return folder += ".lock";
}

void erase(const Path& folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    fs::remove(lock_file(folder), ignored);
}

// `snapshot_of()` is called only if there is something new to write.
template <class MakeSnapshot>
void start_writing(Editor& editor, Recovery& recovery, const Document& document, MakeSnapshot snapshot_of) {
    Slot& slot = recovery.slots[document.id()];
    if (slot.writing.running() || slot.revision == document.revision()) return;
    if (!slot.lock) {
        std::error_code reported_by_the_write;
        fs::create_directories(recovery_folder(editor), reported_by_the_write);
        fs::permissions(recovery_folder(editor), fs::perms::owner_all, reported_by_the_write);
        std::random_device device;
        slot.folder = recovery_folder(editor) / formatted("{:08x}{:08x}", device(), device());
        slot.lock = try_lock(lock_file(slot.folder));
    }
    slot.revision = document.revision();
    slot.writing = editor.jobs.start(
        "", [snapshot = snapshot_of(), folder = slot.folder](const Task&) { return write_snapshot(snapshot, folder); },
        [&editor, &recovery](const Result<>& written) {
            if (written || std::exchange(recovery.failure_shown, true)) return;
            editor.notify("Unsaved edits would not survive a crash. " + describe(written.error()),
                          Notice::Kind::warning);
        });
}

void restore_project(Editor& editor, const Path& folder, const FileLock& lock) {
    const Result<ProjectSnapshot> snapshot = read_project_snapshot(folder);
    if (!snapshot) return editor.alert("Could not recover unsaved work", snapshot.error());
    OpenProject& project = project_in_file(editor, snapshot->project.file);
    if (project.dirty())
        return editor.alert(
            "Could not recover unsaved work",
            {"it has other unsaved edits now. Gulch will offer these again at its next start", project.file()});
    replace_project(editor, project, std::make_shared<const Project>(snapshot->project));
    project.disk.synced[project.file()] = project.disk.noticed[project.file()] = snapshot->synced;
    show_project(editor, &project_in_file(editor, project.file()));
    editor.attachments.get<Recovery>().slots[project.stand_in.id()] = {folder, lock, project.stand_in.revision()};
}

void restore(Editor& editor, const Path& folder, const FileLock& lock) {
    if (holds_project(folder)) return restore_project(editor, folder, lock);
    const auto done = [&editor, folder, lock](Result<Snapshot> snapshot) {
        if (!snapshot) return editor.alert("Could not recover unsaved work", snapshot.error());
        // Two tabs must not save to one file.
        Document* open = snapshot->file.empty() ? nullptr : find_document(editor, snapshot->file);
        const bool keeps_both = open && open->has_own_edits() && !open->is_tileset();
        if (keeps_both) snapshot->file.clear();
        const auto recovered = std::make_shared<Document>(std::move(snapshot->map), snapshot->file, snapshot->title);
        recovered->mark_unsaved();
        recovered->disk.synced = recovered->disk.noticed = std::move(snapshot->synced);
        const Document& document = editor.add_document(recovered);
        if (open && !keeps_both) editor.remove_document(*open);
        editor.attachments.get<Recovery>().slots[document.id()] = {folder, lock, document.revision()};
    };
    editor.jobs.start(
                   "Recovering unsaved work", [folder](const Task&) { return read_snapshot(folder); }, done)
        .detach();
}

} // namespace

void keep_unsaved_work(Editor& editor) {
    editor.chores.emplace_back([&editor] {
        Recovery& recovery = editor.attachments.get<Recovery>();
        std::vector<std::uint64_t> needed;
        for (const auto& document : editor.documents()) {
            if (!document->dirty()) continue;
            needed.push_back(document->id());
            start_writing(editor, recovery, *document, [&] {
                return Snapshot{document->map(), document->title(), document->file(), document->disk.synced};
            });
        }
        for (const auto& project : open_projects(editor)) {
            if (!project->dirty()) continue;
            needed.push_back(project->stand_in.id());
            start_writing(editor, recovery, project->stand_in,
                          [&] { return ProjectSnapshot{project->value(), project->disk.synced[project->file()]}; });
        }
        std::erase_if(recovery.slots, [&](const auto& entry) {
            const auto& [id, slot] = entry;
            if (std::ranges::contains(needed, id) || slot.writing.running()) return false;
            erase(slot.folder);
            return true;
        });
        return false;
    });
}

void offer_unsaved_work(Editor& editor) {
    std::map<Path, FileLock> left;
    std::string titles;
    std::error_code none_yet;
    for (const fs::directory_entry& entry : fs::directory_iterator(recovery_folder(editor), none_yet)) {
        if (!entry.is_directory(none_yet)) continue;
        const FileLock lock = try_lock(lock_file(entry.path()));
        const std::optional<std::string> title = lock ? snapshot_title(entry.path()) : std::nullopt;
        if (!title) continue;
        left.emplace(entry.path(), lock);
        titles += "\n    " + *title;
    }
    if (left.empty()) return;

    const auto recover = [&editor, left] {
        for (const auto& [folder, lock] : left)
            restore(editor, folder, lock);
    };
    const auto discard = [left] {
        for (const auto& [folder, lock] : left)
            erase(folder);
    };
    editor.ask({"Recover unsaved work",
                "Gulch stopped before these were saved:\n" + titles,
                {{"Recover", recover}, {"Discard", discard}, {"Ask me next time"}}});
}

void forget_unsaved_work(Editor& editor) {
    auto& slots = editor.attachments.get<Recovery>().slots;
    for (const auto& [id, slot] : slots) {
        slot.writing.wait_for(std::chrono::minutes(1));
        erase(slot.folder);
    }
    slots.clear();
}

} // namespace gulch::app

#include "editor/app/recovery.hpp"

#include "core/base/text.hpp"
#include "editor/app/file_lock.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/snapshot.hpp"

#include <algorithm>
#include <random>

namespace gulch::app {
namespace {

namespace fs = std::filesystem;

// One document's snapshot. Whoever holds the lock beside its folder owns it.
struct Slot {
    Path folder;
    FileLock lock;
    std::uint64_t revision = 0;
    Job writing;
};

struct Recovery {
    std::map<std::uint64_t, Slot> slots; // By document.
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

void start_writing(Editor& editor, Recovery& recovery, const Document& document) {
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
    const Snapshot snapshot{document.map(), document.title(), document.file(), document.disk.synced};
    slot.writing = editor.jobs.start(
        "", [snapshot, folder = slot.folder](const Task&) { return write_snapshot(snapshot, folder); },
        [&editor, &recovery](const Result<>& written) {
            if (written || std::exchange(recovery.failure_shown, true)) return;
            editor.notify("Unsaved edits would not survive a crash. " + describe(written.error()),
                          Notice::Kind::warning);
        });
}

void restore(Editor& editor, const Path& folder, const FileLock& lock) {
    const auto done = [&editor, folder, lock](Result<Snapshot> snapshot) {
        if (!snapshot) return editor.alert("Could not recover unsaved work", snapshot.error());
        if (Document* open = snapshot->file.empty() ? nullptr : find_document(editor, snapshot->file)) {
            // Two tabs must not save to one file.
            if (open->dirty())
                snapshot->file.clear();
            else
                editor.remove_document(*open);
        }
        Document& document =
            editor.add_document(std::make_shared<Document>(std::move(snapshot->map), snapshot->file, snapshot->title));
        document.mark_unsaved();
        document.disk.synced = document.disk.noticed = std::move(snapshot->synced);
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
        std::erase_if(recovery.slots, [&](const auto& entry) {
            const auto& [id, slot] = entry;
            const bool needed = std::ranges::any_of(
                editor.documents(), [&](const auto& open) { return open->id() == id && open->dirty(); });
            if (needed || slot.writing.running()) return false;
            erase(slot.folder);
            return true;
        });
        for (const auto& document : editor.documents())
            if (document->dirty()) start_writing(editor, recovery, *document);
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

#include "editor/app/saving.hpp"

#include "core/base/text.hpp"
#include "core/formats/write_output.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/pictures.hpp"
#include "editor/app/shared_tilesets.hpp"

#include <algorithm>
#include <ranges>
#include <thread>

namespace gulch::app {
namespace {

using Stamps = std::map<Path, std::optional<FileStamp>>;

struct SaveRequest {
    std::shared_ptr<Document> document;
    Path file;
    std::function<void()> then;
    bool overwrite_changes = false;
    std::optional<std::vector<Path>> also_renumber; // Nothing until the designer has been asked.
};

struct Saved {
    // If either has any, nothing was written.
    std::vector<Path> changed_elsewhere;
    std::vector<Path> left_behind;
    Stamps stamps;
    Warnings warnings;
};

// All that a save needs of the document, for another thread.
struct SavePlan {
    Map map;
    Path file;
    std::vector<AdoptedPicture> adopted;
    Stamps expected;
    std::vector<Path> open_maps;
    std::optional<std::vector<Path>> also_renumber;
};

Result<Saved> write_map(const SavePlan& plan) {
    const auto& [map, file, adopted, expected, open_maps, also_renumber] = plan;
    GULCH_LET(format, find_format(file));
    if (!format->lossless)
        return fail("this format cannot hold a whole map: save as .tmx or .tmj, then use File > Export", file);
    GULCH_LET(output, format->write(map, file, {}));
    for (const AdoptedPicture& image : adopted)
        if (!stamp_of(image.file)) output.files.push_back({image.file, image.picture->bytes()});

    Saved saved{.warnings = std::move(output.warnings)};
    if (!also_renumber) saved.left_behind = maps_left_behind(map, file, open_maps);
    if (!saved.left_behind.empty()) return saved;
    if (also_renumber) GULCH_TRY(add_renumbered(*also_renumber, output.files));
    // The map goes last, so that it never refers to a file that is not there yet.
    std::ranges::reverse(output.files);
    for (const OutputFile& target : output.files) {
        const auto known = expected.find(target.path);
        // A file that was missing when last looked at is somebody else's if it is there now.
        output.in_place[target.path] =
            known == expected.end() ? std::nullopt : std::optional(known->second.value_or(FileStamp{}));
    }
    GULCH_LET(conflicts, write_output(output, {}));
    for (const Error& conflict : conflicts)
        saved.changed_elsewhere.push_back(conflict.file);
    for (const OutputFile& target : output.files)
        saved.stamps.emplace(target.path, stamp_of(target.path));
    return saved;
}

void start_saving(Editor& editor, const SaveRequest& request);

std::string names_of(const std::vector<Path>& files) {
    constexpr std::size_t most_listed = 8;
    std::string names;
    for (const Path& file : files | std::views::take(most_listed))
        names += formatted("{}{}", names.empty() ? "" : ", ", to_utf8(file.filename()));
    return files.size() > most_listed ? formatted("{} and {} more", names, files.size() - most_listed) : names;
}

void ask_to_renumber(Editor& editor, const SaveRequest& request, const std::vector<Path>& maps) {
    const auto save_with = [&](std::vector<Path> others) {
        SaveRequest answered = request;
        answered.also_renumber = std::move(others);
        return [&editor, answered] { start_saving(editor, answered); };
    };
    editor.ask({"Other maps use this tileset",
                formatted("Its image has a new width, so its tiles get new numbers. Unless they follow, {} will show "
                          "the wrong tiles.",
                          names_of(maps)),
                {{"Renumber them too", save_with(maps)}, {"Only this map", save_with({})}, {"Cancel"}}});
}

void ask_to_overwrite(Editor& editor, SaveRequest request, const std::vector<Path>& changed) {
    request.overwrite_changes = true;
    editor.ask(
        {"Changed on disk",
         formatted("Another program changed {}. Saving now would replace those changes with yours.", names_of(changed)),
         {{"Save as...", [&editor, request] { save_document_as(editor, *request.document, request.then); }},
          {"Overwrite", [&editor, request] { start_saving(editor, request); }},
          {"Cancel"}}});
}

void report_failure(Editor& editor, const SaveRequest& request, const Error& error) {
    editor.ask({"Could not save " + request.document->title(),
                describe(error) + "\n\nYour edits are still here.",
                {{"Save as...", [&editor, request] { save_document_as(editor, *request.document, request.then); }},
                 {"Cancel"}}});
}

// A new map must not depend on images inside the program or among its samples.
std::vector<AdoptedPicture> pictures_to_adopt(const Editor& editor, const SaveRequest& request) {
    const bool first_save = request.document->file().empty();
    return plan_adoption(request.document->map(), request.file.parent_path(), [&](const ImageRef& image) {
        return (first_save && image.file.empty()) || is_sample(editor, image.file.path);
    });
}

void start_saving(Editor& editor, const SaveRequest& request) {
    Document& document = *request.document;
    // Two saves at once could land in either order.
    if (document.disk.saving) {
        document.disk.after_saving = [&editor, weak = document.weak_from_this(), file = request.file,
                                      then = request.then] { start_saving(editor, {weak.lock(), file, then}); };
        return;
    }
    document.commit();
    document.disk.saving = true;
    SavePlan plan{.map = document.map(),
                  .file = request.file,
                  .adopted = pictures_to_adopt(editor, request),
                  .also_renumber = request.also_renumber};
    point_at_adopted(plan.map, plan.adopted);
    if (!request.overwrite_changes) plan.expected = document.disk.synced;
    for (const auto& open : editor.documents())
        plan.open_maps.push_back(open->file());

    const auto write = [plan](const Task&) { return write_map(plan); };
    const auto done = [&editor, &document, request, map = plan.map, adopted = plan.adopted,
                       step = document.history().current().id](Result<Saved> saved) {
        document.disk.saving = false;
        const std::function<void()> next = std::exchange(document.disk.after_saving, {});
        if (!saved) return report_failure(editor, request, saved.error());
        if (!saved->changed_elsewhere.empty()) return ask_to_overwrite(editor, request, saved->changed_elsewhere);
        if (!saved->left_behind.empty()) return ask_to_renumber(editor, request, saved->left_behind);

        if (!adopted.empty()) document.amend([adopted](Map& any) { point_at_adopted(any, adopted); });
        document.mark_saved(request.file, step, map);
        for (const auto& [file, stamp] : saved->stamps)
            document.disk.synced[file] = document.disk.noticed[file] = stamp;
        remember_file(editor, request.file);
        editor.notify("Saved " + document.title());
        editor.notify(saved->warnings);
        for (const auto& hook : editor.after_save)
            hook(document);
        if (request.then) request.then();
        if (next) next();
    };
    editor.jobs.start("Saving " + to_utf8(request.file.filename()), write, done).detach();
}

// Runs `then` once the document is saved or the designer gives its changes up.
void settle_unsaved(Editor& editor, Document& document, const std::function<void()>& then) {
    if (!document.dirty()) return then();
    editor.make_current(document);
    // Edits made while it was being saved bring the question back.
    const auto save = [&editor, kept = document.shared_from_this(), then] {
        save_document(editor, *kept, [&editor, kept, then] { settle_unsaved(editor, *kept, then); });
    };
    editor.ask({"Unsaved changes",
                formatted("Save the changes to {} before closing it?", document.title()),
                {{"Save", save}, {"Don't save", then}, {"Cancel"}}});
}

void quit_after(Editor& editor, std::vector<std::shared_ptr<Document>> remaining) {
    if (remaining.empty()) {
        editor.done = true;
        return;
    }
    const std::shared_ptr<Document> next = remaining.back();
    remaining.pop_back();
    settle_unsaved(editor, *next, [&editor, remaining] { quit_after(editor, remaining); });
}

} // namespace

void save_document(Editor& editor, Document& document, std::function<void()> then) {
    // The save under way may give it another name.
    if (document.disk.saving) {
        document.disk.after_saving = [&editor, &document, then] { save_document(editor, document, then); };
        return;
    }
    const auto format = find_format(document.file());
    if (!format || !(*format)->lossless) return save_document_as(editor, document, std::move(then));
    start_saving(editor, {document.shared_from_this(), document.file(), std::move(then)});
}

void save_document_as(Editor& editor, Document& document, std::function<void()> then) {
    const auto chosen = [&editor, kept = document.shared_from_this(),
                         then = std::move(then)](const std::vector<Path>& files) {
        const Path& file = files.front();
        if (const Document* other = find_document(editor, file); other && other != kept.get())
            return editor.alert("Could not save " + kept->title(),
                                {"that file is open in another tab: close it first", file});
        // The dialog has asked about replacing what is there now.
        kept->disk.synced[file] = stamp_of(file);
        start_saving(editor, {kept, file, then});
    };
    const Path name = path_from_utf8(document.title());
    editor.choose_file({.purpose = FileRequest::Purpose::save,
                        .title = "Save as",
                        .extensions = {".tmx", ".tmj", ".json"},
                        .start = document.file().empty() ? name.stem().concat(".tmx") : document.file(),
                        .chosen = chosen});
}

void close_document(Editor& editor, Document& document) {
    settle_unsaved(editor, document, [&editor, kept = document.shared_from_this()] { editor.remove_document(*kept); });
}

void quit(Editor& editor) {
    if (editor.questions.empty()) quit_after(editor, editor.documents());
}

bool ready_to_close(Editor& editor) {
    if (!editor.done) return false;
    while (editor.jobs.has_detached())
        if (!editor.jobs.deliver()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    editor.done = editor.questions.empty();
    return editor.done;
}

} // namespace gulch::app

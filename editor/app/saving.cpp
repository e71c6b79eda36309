#include "editor/app/saving.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "core/formats/write_output.hpp"
#include "editor/app/closed_maps.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/pictures.hpp"
#include "editor/app/project_saving.hpp"
#include "editor/app/tileset_sharing.hpp"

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
    bool is_tileset = false;
};

Result<Output> files_for(const SavePlan& plan) {
    if (plan.is_tileset) {
        GULCH_LET(bytes, write_tileset(*plan.map.tilesets.front().tileset, plan.file));
        return Output{.files = {{plan.file, std::move(bytes)}}};
    }
    GULCH_LET(format, find_format(plan.file));
    if (!format->lossless)
        return fail("this format cannot hold a whole map: save as .tmx or .tmj, then use File > Export", plan.file);
    return format->write(plan.map, plan.file, {});
}

Result<Saved> write_map(const SavePlan& plan) {
    const auto& [map, file, adopted, expected, open_maps, also_renumber, is_tileset] = plan;
    GULCH_LET(output, files_for(plan));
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

// Where the project's map that was used last lies.
Path folder_for_new_maps(const Editor& editor, const OpenProject& project) {
    for (const Path& file : recent_files(editor))
        if (const auto format = find_format(file);
            format && (*format)->lossless && to_utf8(file).starts_with(to_utf8(project.folder() / "")))
            return file.parent_path();
    return project.folder();
}

// A new map must not depend on images inside the program or among its samples.
std::vector<AdoptedPicture> pictures_to_adopt(const Editor& editor, const SaveRequest& request) {
    const bool first_save = request.document->file().empty();
    return plan_adoption(request.document->map(), request.file.parent_path(), [&](const ImageRef& image) {
        return (first_save && image.file.empty()) || is_sample(editor, image.file.path);
    });
}

// Two saves at once could land in either order, and both write a tileset that they share.
bool wait_for_saves(Editor& editor, std::function<void()> then) {
    const auto busy = std::ranges::find_if(editor.documents(), [](const auto& open) { return open->disk.saving; });
    if (busy == editor.documents().end()) return false;
    std::function<void()>& next = (*busy)->disk.after_saving;
    next = [first = std::move(next), then = std::move(then)] {
        if (first) first();
        then();
    };
    return true;
}

void note_saved(Editor& editor, Document& document, const Path& file, std::uint64_t step, Map written,
                const Stamps& stamps) {
    if (document.is_tileset() && file != document.file()) {
        written.tilesets.front().file = FileRef::to(file);
        written.tilesets.front().on_disk.reset();
        document.amend([file](Map& any) { any.tilesets.front().file = FileRef::to(file); });
    }
    document.mark_saved(file, step, written);
    for (const auto& [path, stamp] : stamps) {
        document.disk.synced[path] = document.disk.noticed[path] = stamp;
        share_tileset(editor, document, path);
    }
    const bool had_project = document.map().home.project != nullptr;
    join_project(editor, document);
    if (had_project && !document.map().home.project)
        editor.notify(document.title() + " now lies outside the project, and holds its own copy of the settings.",
                      Notice::Kind::warning);
}

void start_saving(Editor& editor, const SaveRequest& request) {
    Document& document = *request.document;
    if (wait_for_saves(editor, [&editor, request] { start_saving(editor, request); })) return;
    document.commit();
    leave_project_for(editor, document, request.file);
    document.disk.saving = true;
    SavePlan plan{.map = document.map(),
                  .file = request.file,
                  .adopted = pictures_to_adopt(editor, request),
                  .also_renumber = request.also_renumber,
                  .is_tileset = document.is_tileset()};
    point_at_adopted(plan.map, plan.adopted);
    if (!request.overwrite_changes) plan.expected = document.disk.synced;
    for (const auto& open : editor.documents())
        plan.open_maps.push_back(open->file());

    const auto write = [plan](const Task&) { return write_map(plan); };
    const auto conclude = [&editor, &document, request, map = plan.map, adopted = plan.adopted,
                           step = document.history().current().id](const Result<Saved>& saved) {
        if (!saved) return report_failure(editor, request, saved.error());
        if (!saved->changed_elsewhere.empty()) return ask_to_overwrite(editor, request, saved->changed_elsewhere);
        if (!saved->left_behind.empty()) return ask_to_renumber(editor, request, saved->left_behind);

        if (!adopted.empty()) document.amend([adopted](Map& any) { point_at_adopted(any, adopted); });
        note_saved(editor, document, request.file, step, map, saved->stamps);
        remember_file(editor, request.file);
        editor.notify("Saved " + document.title());
        editor.notify(saved->warnings);
        if (!document.is_tileset())
            for (const auto& hook : editor.after_save)
                hook(document);
        if (request.then) request.then();
    };
    const auto done = [&document, conclude](const Result<Saved>& saved) {
        document.disk.saving = false;
        const std::function<void()> next = std::exchange(document.disk.after_saving, {});
        conclude(saved);
        if (next) next();
    };
    editor.jobs.start("Saving " + to_utf8(request.file.filename()), write, done).detach();
}

void ask_to_save(Editor& editor, const std::string& title, std::function<void()> save, std::function<void()> give_up) {
    editor.ask({"Unsaved changes",
                formatted("Save the changes to {} before closing?", title),
                {{"Save", std::move(save)}, {"Don't save", std::move(give_up)}, {"Cancel"}}});
}

// Runs `then` once the document is saved or the designer gives its changes up.
void settle_unsaved(Editor& editor, Document& document, const std::function<void()>& then) {
    if (!document.dirty()) return then();
    editor.make_current(document);
    // Edits made while it was being saved bring the question back.
    const auto save = [&editor, kept = document.shared_from_this(), then] {
        save_document(editor, *kept, [&editor, kept, then] { settle_unsaved(editor, *kept, then); });
    };
    std::vector<Path> files;
    if (document.has_own_edits() || document.is_tileset()) files.push_back(path_from_utf8(document.title()));
    for (const MapTileset& entry : document.map().tilesets)
        if (has_unsaved_file(entry) && !document.is_tileset()) files.push_back(entry.file.path);
    ask_to_save(editor, names_of(files), save, then);
}

void settle_unsaved(Editor& editor, OpenProject& project, const std::function<void()>& then) {
    if (!project.dirty()) return then();
    ask_to_save(
        editor, project.title(),
        [&editor, kept = project.shared_from_this(), then] { save_project(editor, *kept, then); }, then);
}

// Whether its only unsaved edits are to tilesets that some of `others` have too.
bool leaves_edits_with(const Document& document, const std::vector<std::shared_ptr<Document>>& others) {
    return !document.has_own_edits() && std::ranges::all_of(document.map().tilesets, [&](const MapTileset& entry) {
        return !has_unsaved_file(entry) || std::ranges::any_of(others, [&](const auto& other) {
            return tileset_from(other->map(), entry.file.path) != nullptr;
        });
    });
}

// Asks about each in turn, the last first.
void settle_all(Editor& editor, std::vector<std::shared_ptr<Document>> documents,
                std::vector<std::shared_ptr<OpenProject>> projects, const std::function<void()>& then) {
    while (!documents.empty()) {
        const std::shared_ptr<Document> next = documents.back();
        documents.pop_back();
        if (!leaves_edits_with(*next, documents))
            return settle_unsaved(editor, *next, [=, &editor] { settle_all(editor, documents, projects, then); });
    }
    if (projects.empty()) return then();
    const std::shared_ptr<OpenProject> next = projects.back();
    projects.pop_back();
    settle_unsaved(editor, *next, [=, &editor] { settle_all(editor, {}, projects, then); });
}

// A map that is saved may save a tileset of the next ones too, which leaves nothing to do for those.
void save_in_turn(Editor& editor, std::vector<std::shared_ptr<Document>> documents) {
    std::erase_if(documents, [](const auto& document) { return !document->dirty(); });
    if (documents.empty()) return;
    const std::shared_ptr<Document> next = documents.front();
    documents.erase(documents.begin());
    if (next->file().empty()) editor.make_current(*next);
    save_document(editor, *next, [&editor, documents] { save_in_turn(editor, documents); });
}

} // namespace

void save_document(Editor& editor, Document& document, std::function<void()> then) {
    // The save under way may give it another name.
    if (wait_for_saves(editor,
                       [&editor, kept = document.shared_from_this(), then] { save_document(editor, *kept, then); }))
        return;
    const auto format = find_format(document.file());
    if (!document.is_tileset() && (!format || !(*format)->lossless))
        return save_document_as(editor, document, std::move(then));
    start_saving(editor, {document.shared_from_this(), document.file(), std::move(then)});
}

void save_current(Editor& editor) {
    Document* document = editor.current();
    OpenProject* project = current_project(editor);
    const bool saves_project = project && project->dirty();
    if (saves_project) save_project(editor, *project);
    // A project's settings are there so that its maps need not be touched.
    if (document && (!saves_project || document->dirty() || document->file().empty())) save_document(editor, *document);
}

void save_all(Editor& editor) {
    for (const auto& project : open_projects(editor))
        if (project->dirty()) save_project(editor, *project);
    std::vector<std::shared_ptr<Document>> documents = editor.documents();
    // Those with edits of their own go first, and those that need a name last.
    std::ranges::stable_sort(documents, {}, [](const auto& document) {
        return std::pair(document->file().empty(), !document->has_own_edits() && !document->is_tileset());
    });
    save_in_turn(editor, std::move(documents));
}

bool has_unsaved_work(Editor& editor) {
    return std::ranges::any_of(editor.documents(), &Document::dirty) ||
           std::ranges::any_of(open_projects(editor), &OpenProject::dirty);
}

void save_document_as(Editor& editor, Document& document, std::function<void()> then) {
    const auto chosen = [&editor, kept = document.shared_from_this(),
                         then = std::move(then)](const std::vector<Path>& files) {
        const Path& file = files.front();
        if (const Document* other = find_document(editor, file);
            (other && other != kept.get()) || (file != kept->file() && !sharers_of(editor, *kept, file).empty()))
            return editor.alert("Could not save " + kept->title(),
                                {"that file is open in another tab: close it first", file});
        // The dialog has asked about replacing what is there now.
        kept->disk.synced[file] = stamp_of(file);
        start_saving(editor, {kept, file, then});
    };
    Path start = document.file();
    if (start.empty()) start = path_from_utf8(document.title()).stem().concat(".tmx");
    if (const OpenProject* project = project_of(editor, document))
        start = folder_for_new_maps(editor, *project) / start;
    editor.choose_file({.purpose = FileRequest::Purpose::save,
                        .title = "Save as",
                        .extensions = document.is_tileset() ? std::vector<std::string>{".tsx", ".tsj"}
                                                            : std::vector<std::string>{".tmx", ".tmj", ".json"},
                        .start = start,
                        .chosen = chosen});
}

void close_document(Editor& editor, Document& document) {
    const auto close = [&editor, kept = document.shared_from_this()] {
        // A project must not drop out of sight with its last map.
        if (OpenProject* project = project_of(editor, *kept); project && project->dirty())
            show_project(editor, project);
        editor.remove_document(*kept);
    };
    // The other maps must hear of a tileset that it is writing.
    if (document.disk.saving &&
        wait_for_saves(editor, [&editor, kept = document.shared_from_this()] { close_document(editor, *kept); }))
        return;
    if (holds_only_copy(editor, document))
        settle_unsaved(editor, document, close);
    else
        close();
}

void close_project(Editor& editor, OpenProject& project) {
    std::vector<std::shared_ptr<Document>> documents = editor.documents();
    std::erase_if(documents, [&](const auto& document) { return project_of(editor, *document) != &project; });
    settle_all(editor, documents, {project.shared_from_this()},
               [&editor, documents, kept = project.shared_from_this()] {
                   for (const auto& document : documents)
                       editor.remove_document(*document);
                   if (shown_project(editor) == kept.get()) show_project(editor, nullptr);
                   reload_project(editor, *kept);
               });
}

void quit(Editor& editor) {
    if (editor.questions.empty())
        settle_all(editor, editor.documents(), open_projects(editor), [&editor] { editor.done = true; });
}

bool ready_to_close(Editor& editor) {
    if (!editor.done) return false;
    while (editor.jobs.has_detached())
        if (!editor.jobs.deliver()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    editor.done = editor.questions.empty();
    return editor.done;
}

} // namespace gulch::app

#include "editor/ui/mode.hpp"
#include "editor/ui/play/details.hpp"
#include "editor/ui/play/display.hpp"
#include "editor/ui/widgets.hpp"
#include "playtest/replay_file.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace gulch::ui {
namespace {

bool has_game(Document* document) {
    return document->mode().has_value();
}

// At the mouse, or else in the middle of the canvas.
void play_from_here(Workbench& workbench, Document& document) {
    const bool pointing = workbench.canvas && workbench.canvas->pointer;
    const Point cell = Placement(document.map()).cell_at(pointing ? *workbench.canvas->pointer : document.view.centre);
    editor_row(*document.mode()).play_from(workbench, document, cell);
}

void open_replay(Workbench& workbench, Document* document, const Path& file) {
    constexpr const char* failure = "The replay could not be opened";
    if (!document || !has_game(document)) return workbench.editor.alert(failure, {"open its map first", file});
    auto recording = play::load_replay(file);
    if (!recording) return workbench.editor.alert(failure, recording.error());
    watch(workbench, *document, *std::move(recording), to_utf8(file.filename()));
}

void ask_for_replay(Workbench& workbench, Document& document) {
    const auto chosen = [&workbench, kept = document.shared_from_this()](const std::vector<Path>& files) {
        open_replay(workbench, kept.get(), files.front());
    };
    workbench.editor.choose_file(
        {.title = "Open a replay", .extensions = {".json"}, .start = document.file().parent_path(), .chosen = chosen});
}

void save_replay(Editor& editor, Document& document) {
    constexpr const char* failure = "The replay could not be saved";
    play::Playback& playback = *session_of(document).playback;
    playback.pause();
    const auto recording = playback.run().recording();
    if (!recording) return editor.alert(failure, recording.error());
    const auto chosen = [&editor, saved = *recording](const std::vector<Path>& files) {
        if (const auto written = play::save_replay(saved, files.front()); !written)
            return editor.alert(failure, written.error());
        editor.notify(formatted("Saved {}", to_utf8(files.front().filename())));
    };
    Path suggestion = document.file().empty() ? path_from_utf8(document.title()) : document.file();
    editor.choose_file({.purpose = app::FileRequest::Purpose::save,
                        .title = "Save the replay",
                        .extensions = {".json"},
                        .start = suggestion.replace_extension(play::replay_suffix),
                        .chosen = chosen});
}

void add_controls(Workbench& workbench) {
    Editor& editor = workbench.editor;
    add_control(workbench,
                {.id = "play.toggle",
                 .title = "Play or pause",
                 .order = 1,
                 .shortcuts = {"F5"},
                 .icon = icon::play,
                 .enabled = has_game},
                [&editor](PlaySession& session) { toggle_pause(editor, session); });
    add_control(
        workbench,
        {.id = "play.restart", .title = "Restart", .order = 2, .shortcuts = {"Shift+F5"}, .icon = icon::rotate_left},
        [&editor](PlaySession& session) {
            restart(editor, session);
            session.has_keyboard = !session.playback->watching();
        });
    editor.add_action({.id = "play.here",
                       .title = "Play from here",
                       .menu = "Play",
                       .order = 3,
                       .shortcuts = {"F6"},
                       .icon = icon::location_dot,
                       .run = [&workbench](Document* document) { play_from_here(workbench, *document); },
                       .enabled = has_game});
    add_control(workbench,
                {.id = "play.step_back",
                 .title = "One tick back",
                 .order = 100,
                 .shortcuts = {"F9"},
                 .icon = icon::backward_step,
                 .repeats = true},
                [](PlaySession& session) { session.playback->seek(session.playback->run().tick() - 1); });
    add_control(workbench,
                {.id = "play.step",
                 .title = "One tick on",
                 .order = 101,
                 .shortcuts = {"F10"},
                 .icon = icon::forward_step,
                 .repeats = true},
                [](PlaySession& session) { session.playback->step(); });
    add_control(workbench,
                {.id = "play.take_over",
                 .title = "Take over",
                 .order = 102,
                 .icon = icon::gamepad,
                 .enabled = [](Document* it) { return can_play(it) && session_of(*it).playback->watching(); }},
                [](PlaySession& session) {
                    session.playback->take_over();
                    session.has_keyboard = true;
                });
}

// Two things that share one place in the panel.
void add_details_toggle(Workbench& workbench, app::Action action, std::string_view rival) {
    app::Settings& settings = workbench.editor.settings;
    action.menu = "Play";
    action.enabled = has_game;
    action.checked = [&settings, id = action.id](Document*) { return settings.flag(id); };
    action.run = [&workbench, &settings, id = action.id, rival](Document*) {
        settings.set_flag(id, !settings.flag(id));
        settings.set_flag(rival, false);
        workbench.show_panel(play_panel);
    };
    workbench.editor.add_action(std::move(action));
}

void add_file_actions(Workbench& workbench) {
    Editor& editor = workbench.editor;
    editor.openers.push_back({{std::string(play::replay_suffix)}, [&workbench](const Path& file) {
                                  open_replay(workbench, workbench.editor.current(), file);
                              }});
    editor.add_action({.id = "play.open",
                       .title = "Open replay...",
                       .menu = "Play",
                       .order = 400,
                       .icon = icon::folder_open,
                       .run = [&workbench](Document* document) { ask_for_replay(workbench, *document); },
                       .enabled = has_game});
    editor.add_action(
        {.id = "play.save",
         .title = "Save replay...",
         .menu = "Play",
         .order = 401,
         .icon = icon::floppy_disk,
         .run = [&editor](Document* document) { save_replay(editor, *document); },
         .enabled = [](Document* it) { return can_play(it) && session_of(*it).playback->run().length() > 0; }});
}

} // namespace

void add_play_actions(Workbench& workbench) {
    add_controls(workbench);
    add_details_toggle(workbench,
                       {.id = std::string(overlay_setting),
                        .title = "Renderer overlay",
                        .order = 301,
                        .shortcuts = {"F3"},
                        .icon = icon::gauge_high},
                       sprites_setting);
    add_details_toggle(workbench,
                       {.id = std::string(sprites_setting), .title = "Sprites", .order = 302, .icon = icon::images},
                       overlay_setting);
    add_file_actions(workbench);
}

} // namespace gulch::ui

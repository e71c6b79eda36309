#include "editor/ui/play/details.hpp"
#include "editor/ui/play/display.hpp"
#include "editor/ui/play/input.hpp"
#include "editor/ui/play/play.hpp"
#include "editor/ui/widgets.hpp"
#include "playtest/screen/hud.hpp"

#include <algorithm>
#include <limits>

namespace gulch::ui {
namespace {

constexpr float details_width = 360;
constexpr float details_share = 0.55F; // Of the height, when they stand under the game.

void draw_buttons(Workbench& workbench, const PlaySession& session) {
    const bool running = session.running();
    if (button(running ? "Pause" : "Play", running ? icon::pause : icon::play,
               running ? Emphasis::normal : Emphasis::primary, {button_width("Pause", icon::pause), 0}))
        workbench.run_later("play.toggle");
    tooltip(running ? "Pause" : "Play", "F5");
    for (const char* id : {"play.step_back", "play.step", "play.restart"}) {
        ImGui::SameLine(0, px(2));
        workbench.action_button(id);
    }
    std::vector<std::string_view> others{overlay_setting, sprites_setting, "play.open", "play.save"};
    if (session.playable()->pool()) others.insert(others.begin(), wide_setting);
    const float width = static_cast<float>(others.size()) * ImGui::GetFrameHeight();
    same_line_if_fits(width);
    align_right(width);
    for (const std::string_view id : others) {
        if (id != others.front()) ImGui::SameLine(0, 0);
        workbench.action_button(id);
    }
}

void draw_timeline(play::Playback& playback) {
    const play::Run& run = playback.run();
    const std::string label = formatted("{}   tick {} of {}", play::time_text(run.tick()), run.tick(), run.length());
    int tick = run.tick();
    const Disabled scope(run.length() == 0);
    ImGui::SetNextItemWidth(-std::numeric_limits<float>::min());
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, packed(colour::accent, run.length() == 0 ? 0 : 0.55F));
    if (ImGui::SliderInt("##timeline", &tick, 0, run.length(), label.c_str(), ImGuiSliderFlags_NoInput))
        playback.seek(tick);
    ImGui::PopStyleColor();
    mark("timeline");
    tooltip("Drag to rewind");
}

void draw_region_choice(Workbench& workbench, Document& document, const canyon::Pool& pool) {
    if (icon_button(icon::location_dot, "Play from a region")) ImGui::OpenPopup("regions");
    if (!ImGui::BeginPopup("regions")) return;
    for (int number = 0; number < std::ssize(pool.regions); ++number)
        if (menu_item(formatted("{}  {}", number, pool.regions[number].name)))
            play_from_region(workbench, document, number);
    ImGui::EndPopup();
}

void draw_canyon_options(Workbench& workbench, Document& document) {
    PlaySession& session = session_of(document);
    const play::SharedPlayable playable = session.playable();
    bool practice = session.setup().practice;
    if (checkbox("Practice", practice)) workbench.run_later(practice_setting);
    tooltip("No clock and no aliens");

    ImGui::SameLine(0, px(14));
    text("Seed", colour::quiet);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(60));
    std::uint32_t seed = session.setup().seed;
    if (ImGui::InputScalar("##seed", ImGuiDataType_U32, &seed))
        restart_with(workbench.editor, session, seed, session.setup().practice);
    mark("Seed");
    tooltip("The same seed gives the same canyon, drops and aliens");
    ImGui::SameLine(0, px(2));
    workbench.action_button("play.new_seed");
    same_line_if_fits(ImGui::GetFrameHeight());
    draw_region_choice(workbench, document, *playable->pool());
}

// What is being watched, or where the run began.
void draw_title(Workbench& workbench, Document& document) {
    const PlaySession& session = session_of(document);
    const bool watching = session.playback->watching();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float buttons = ImGui::GetFrameHeight() + (watching ? button_width("Take over", icon::gamepad) + gap : 0);
    ImGui::AlignTextToFramePadding();
    clipped(with_icon(watching ? icon::film : icon::location_dot, session.title), colour::info,
            ImGui::GetContentRegionAvail().x - buttons - gap);
    ImGui::SameLine();
    align_right(buttons);
    if (watching) {
        if (button("Take over", icon::gamepad)) workbench.run_later("play.take_over");
        ImGui::SameLine();
    }
    if (icon_button(icon::xmark, "Back to a plain run")) play_with(workbench, document, "");
}

void draw_hint(const PlaySession& session) {
    if (session.has_keyboard)
        clipped(key_help(session.playable()->mode()), colour::quiet);
    else
        clipped(session.playback->watching() ? "Click the game to use its keys"
                                             : "Click the game to play with the keyboard",
                colour::quiet);
}

// `room` is all that the game and its controls may take.
void draw_game(Workbench& workbench, Document& document, ImVec2 room, bool with_hint) {
    PlaySession& session = session_of(document);
    const bool has_options = session.playable()->pool() && !session.playback->watching();
    const int rows = 1 + int{has_options} + int{!session.title.empty()};
    room.y -= static_cast<float>(rows) * ImGui::GetFrameHeightWithSpacing() +
              (with_hint ? ImGui::GetTextLineHeightWithSpacing() : 0);
    room.y = std::max(room.y, px(64));
    if (display_of(document).draw(session, room, workbench.editor.settings.flag(wide_setting, true)))
        session.has_keyboard = true;
    draw_timeline(*session.playback);
    if (!session.title.empty()) draw_title(workbench, document);
    if (has_options) draw_canyon_options(workbench, document);
    if (with_hint) draw_hint(session);
}

void draw_panel(Workbench& workbench, Document& document) {
    Editor& editor = workbench.editor;
    PlaySession& session = session_of(document);
    follow_document(editor, document);
    if (session.problem) return empty_state("This map cannot be played yet: " + session.problem->cause);
    if (!session.playback) return;
    drive_game(workbench, session);
    draw_buttons(workbench, session);

    const auto details = editor.settings.flag(sprites_setting)   ? draw_sprite_list
                         : editor.settings.flag(overlay_setting) ? draw_renderer_overlay
                                                                 : nullptr;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (!details) return draw_game(workbench, document, room, true);
    if (room.x >= 2 * px(details_width)) {
        // Padded, so that the frame around the game is not cut.
        if (ImGui::BeginChild("game", {room.x - px(details_width), 0}, ImGuiChildFlags_AlwaysUseWindowPadding))
            draw_game(workbench, document, ImGui::GetContentRegionAvail(), true);
        ImGui::EndChild();
        ImGui::SameLine();
    } else {
        draw_game(workbench, document, {room.x, room.y * details_share}, false);
        ImGui::Separator();
    }
    if (ImGui::BeginChild("details", {0, std::max(ImGui::GetContentRegionAvail().y, px(120))}))
        details(editor, document);
    ImGui::EndChild();
}

// Where the player is, on the map.
void draw_player_mark(Document& document, const CanvasPainter& canvas) {
    const PlaySession& session = session_of(document);
    if (!session.can_play() || session.playback->run().tick() == 0) return;
    const play::Game& game = session.playback->game();
    RectF box;
    if (const play::CanyonState* state = game.canyon()) {
        const auto cell = state->world.map_cell(*game.playable()->pool(), state->world.player);
        if (!cell) return;
        box = canvas.placement.cell_box(*cell);
    } else {
        const platformer::UnitRect body = body_of(*game.playable()->level(), game.platformer()->body);
        const auto pixels = [](platformer::Units units) {
            return static_cast<double>(units) / platformer::units_per_pixel;
        };
        box = {pixels(body.x), pixels(body.y), pixels(body.width), pixels(body.height)};
    }
    const ImVec2 min = canvas.to_screen(box.origin()), max = canvas.to_screen({box.right(), box.bottom()});
    canvas.list->AddRect(min, max, packed(colour::backdrop), px(2), 0, px(4));
    canvas.list->AddRect(min, max, packed(colour::text), px(2), 0, px(2));
    canvas.label({box.centre().x, box.y}, icon::person_running, colour::text, {0.5F, 1.1F});
}

} // namespace

void add_play_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = std::string(play_panel),
                                .dock = Dock::middle,
                                .draw = [&workbench](Document& document) { draw_panel(workbench, document); },
                                .applies = [](const Document& document) { return document.mode().has_value(); }});
    workbench.overlays.push_back({900, draw_player_mark});
}

} // namespace gulch::ui

#include "editor/ui/play/input.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <initializer_list>

#include "playtest/mode.hpp"

namespace gulch::ui {
namespace {

// A game that the designer has turned away from stops after this long, so that the editor can sleep.
constexpr double unattended_seconds = 5;
// A gamepad sends no events, and so cannot wake the editor.
constexpr double gamepad_poll_seconds = 0.05;

struct Attention {
    int last_frame = 0; // In which the game ran.
    double unattended = 0;
};

struct KeyState {
    bool held = false;
    bool pressed = false;
    bool repeated = false;
};

// The gamepad always plays, so one hand can paint while the other walks.
KeyState read(const PlaySession& session, std::initializer_list<ImGuiKey> keys) {
    KeyState state;
    for (const ImGuiKey key : keys) {
        if (!ImGui::IsGamepadKey(key) && (!session.has_keyboard || ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt))
            continue;
        // Or else ImGui would also move between the widgets with it.
        ImGui::SetKeyOwner(key, ImGui::GetID("game keys"));
        state.held |= ImGui::IsKeyDown(key);
        state.pressed |= ImGui::IsKeyPressed(key, false);
        state.repeated |= ImGui::IsKeyPressed(key, true);
    }
    return state;
}

struct GameKeys {
    play::Keys held;
    play::Keys pressed;
};

GameKeys read_game_keys(const PlaySession& session) {
    const KeyState left =
        read(session, {ImGuiKey_LeftArrow, ImGuiKey_A, ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadLStickLeft});
    const KeyState right =
        read(session, {ImGuiKey_RightArrow, ImGuiKey_D, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadLStickRight});
    const KeyState up = read(session, {ImGuiKey_UpArrow, ImGuiKey_W, ImGuiKey_GamepadDpadUp});
    const KeyState stick_up = read(session, {ImGuiKey_GamepadLStickUp});
    const KeyState fire = read(session, {ImGuiKey_Space, ImGuiKey_X, ImGuiKey_GamepadFaceDown});
    const KeyState down =
        read(session, {ImGuiKey_DownArrow, ImGuiKey_S, ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadLStickDown});
    const auto keys = [&](bool KeyState::* state) -> play::Keys {
        return play::play_row(session.playable()->mode)
            .keys_for({left.*state, right.*state, up.*state, stick_up.*state, fire.*state, down.*state},
                      *session.playable());
    };
    return {keys(&KeyState::held), keys(&KeyState::pressed)};
}

void follow_focus(Workbench& workbench, PlaySession& session, Attention& attention) {
    const bool clicked_elsewhere =
        (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) &&
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (clicked_elsewhere) session.has_keyboard = false;
    if (workbench.maximised_panel == play_panel) session.has_keyboard = true;
    if (ImGui::GetIO().WantTextInput) session.has_keyboard = false;
    if (session.has_keyboard && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
        session.has_keyboard = false;
        session.playback->pause();
        workbench.maximised_panel.clear();
    }
    const bool attended = session.has_keyboard || session.playback->watching() || session.playback->paused();
    attention.unattended = attended ? 0 : attention.unattended + ImGui::GetIO().DeltaTime;
    if (attention.unattended > unattended_seconds) session.playback->pause();
}

} // namespace

void drive_game(Workbench& workbench, PlaySession& session) {
    Attention& attention = workbench.editor.attachments.get<Attention>();
    // The time since a frame in which nothing ran was spent asleep.
    const bool was_running = attention.last_frame == ImGui::GetFrameCount() - 1;
    const double seconds = was_running ? ImGui::GetIO().DeltaTime : 1.0 / play::ticks_per_second;
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    follow_focus(workbench, session, attention);
    if (session.has_keyboard) workbench.capture_keyboard();

    const GameKeys keys = read_game_keys(session);
    if (keys.held.any()) attention.unattended = 0;
    if (read(session, {ImGuiKey_P, ImGuiKey_GamepadStart}).pressed) toggle_pause(workbench.editor, session);
    if (read(session, {ImGuiKey_R, ImGuiKey_GamepadBack}).pressed) restart(workbench.editor, session);
    play::Playback& playback = *session.playback;
    const bool rewinding = read(session, {ImGuiKey_Backspace, ImGuiKey_GamepadL1}).held;
    if (rewinding)
        playback.rewind(seconds);
    else if (read(session, {ImGuiKey_Comma}).repeated)
        playback.seek(playback.run().tick() - 1);
    else if (read(session, {ImGuiKey_Period, ImGuiKey_GamepadR1}).repeated)
        playback.step(keys.held);
    else
        playback.update(seconds, keys.held, keys.pressed);

    if (rewinding || session.running()) {
        attention.last_frame = ImGui::GetFrameCount();
        workbench.request_frame();
    } else if (session.has_keyboard && (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_HasGamepad) != 0) {
        workbench.request_frame(gamepad_poll_seconds);
    }
}

} // namespace gulch::ui

#include "editor/modes/platformer/physics_fields.hpp"

#include "core/modes/platformer/rules/designer_units.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::ui {
namespace {

using namespace platformer;

struct Figure {
    const char* name;
    const char* format;
    const char* help;
    double (*get)(const Physics&, Size tile);
    Physics (*with)(Physics, Size tile, double value);
};

template <int Physics::* field>
constexpr Figure vertical_speed(const char* name, const char* help) {
    return {name, "%.1f px/s", help,
            [](const Physics& physics, Size) { return pixels_per_second(physics, physics.*field); },
            [](Physics physics, Size tile, double value) {
                physics.*field = speed_from(physics, value, tile.height);
                return physics;
            }};
}

template <int Physics::* field, int Size::* side>
constexpr Figure body_size(const char* name) {
    return {name, "%.2f px", "The box that collides. The sprite may be larger.",
            [](const Physics& physics, Size) { return static_cast<double>(physics.*field) / units_per_pixel; },
            [](Physics physics, Size tile, double value) {
                physics.*field =
                    std::clamp(floor_to_int(value * units_per_pixel + 0.5), 2, max_body_tiles * tile.*side);
                return physics;
            }};
}

constexpr std::array<Figure, 4> jump_figures{{
    {"Jump height", "%.2f tiles", "Sets gravity and jump speed, and keeps the length.",
     [](const Physics& physics, Size tile) { return jump_of(physics, tile).height; },
     [](Physics physics, Size tile, double value) {
         return with_jump(physics, tile, value, jump_of(physics, tile).length);
     }},
    {"Jump length", "%.2f tiles", "On flat ground at top speed. Sets gravity and jump speed, and keeps the height.",
     [](const Physics& physics, Size tile) { return jump_of(physics, tile).length; },
     [](Physics physics, Size tile, double value) {
         return with_jump(physics, tile, jump_of(physics, tile).height, value);
     }},
    vertical_speed<&Physics::jump_speed>("Jump speed", "Upward, as the feet leave the ground."),
    {"Gravity", "%.0f px/s²", "The same on the way up and down.",
     [](const Physics& physics, Size) { return pixels_per_second_squared(physics, physics.gravity); },
     [](Physics physics, Size tile, double value) {
         physics.gravity = acceleration_from(physics, value, tile.height);
         return physics;
     }},
}};

constexpr Figure run_speed{"Run speed", "%.1f px/s", "The top speed: a whole multiple of one tick's acceleration.",
                           [](const Physics& physics, Size) { return pixels_per_second(physics, physics.max_speed); },
                           with_run_speed};

constexpr std::array<Figure, 2> run_up_figures{{
    {"Acceleration", "%.0f px/s²", "The same on the ground and in the air.",
     [](const Physics& physics, Size) { return pixels_per_second_squared(physics, physics.acceleration); },
     [](Physics physics, Size tile, double value) {
         return with_acceleration(physics, tile, acceleration_from(physics, value, tile.width));
     }},
    {"Friction", "%.0f × acceleration", "How fast the player slows with no key held.",
     [](const Physics& physics, Size) { return static_cast<double>(physics.friction); },
     [](Physics physics, Size tile, double value) {
         physics.friction = std::clamp(floor_to_int(value + 0.5), 1, tile.width);
         return physics;
     }},
}};

constexpr std::array other_figures{
    vertical_speed<&Physics::max_fall_speed>("Fall speed", "A fall gets no faster than this."),
    body_size<&Physics::body_width, &Size::width>("Body width"),
    body_size<&Physics::body_height, &Size::height>("Body height"),
};

// Physics comes in whole units. Starting over from the rounded figures in each frame would make a slow drag stick and
// the other figures creep, so the one field in use goes on from where it began.
struct Gesture {
    ImGuiID field = 0;
    double value = 0;
    Physics before;
};
Gesture gesture;

void figure_field(const Figure& figure, Physics& physics, Size tile) {
    field_label(figure.name, px(92));
    ImGui::PushID(figure.name);
    const ImGuiID id = ImGui::GetID("##figure");
    Gesture now = gesture.field == id ? gesture : Gesture{id, figure.get(physics, tile), physics};
    const auto pace = static_cast<float>(std::max(figure.get(now.before, tile), 3.0) / px(250));
    const double least = 0;
    const double most = 1e9;

    const bool click_types = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    if (ImGui::DragScalar("##figure", ImGuiDataType_Double, &now.value, pace, &least, &most, figure.format,
                          ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat))
        physics = figure.with(now.before, tile, now.value);
    ImGui::GetIO().ConfigDragClickToInputText = click_types;

    if (ImGui::IsItemActive())
        gesture = now;
    else if (gesture.field == id)
        gesture = {};
    ImGui::PopID();
    mark(figure.name);
    if (ImGui::IsItemHovered() && !ImGui::GetIO().WantTextInput) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsItemActive()) tooltip(formatted("{} Drag, or click to type.", figure.help));
}

void run_fields(Physics& physics, Size tile) {
    figure_field(run_speed, physics, tile);
    bool instant = accelerates_instantly(physics);
    {
        const Disabled scope(instant && gesture.field == 0);
        for (const Figure& figure : run_up_figures)
            figure_field(figure, physics, tile);
    }
    constexpr int usual_ticks_to_top_speed = 25;
    if (checkbox("Instant acceleration", instant))
        physics = with_acceleration(physics, tile, physics.max_speed / (instant ? 1 : usual_ticks_to_top_speed));
}

} // namespace

bool platformer_physics_fields(Physics& physics, Size tile, const std::function<void()>& last_row) {
    const Physics before = physics;
    const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / px(220)), 1, 3);
    if (!ImGui::BeginTable("physics", columns, ImGuiTableFlags_SizingStretchSame)) return false;
    ImGui::TableNextColumn();
    for (const Figure& figure : jump_figures)
        figure_field(figure, physics, tile);
    ImGui::TableNextColumn();
    run_fields(physics, tile);
    ImGui::TableNextColumn();
    for (const Figure& figure : other_figures)
        figure_field(figure, physics, tile);
    last_row();
    ImGui::EndTable();
    return physics != before;
}

} // namespace gulch::ui

#include "editor/modes/platformer/physics_fields.hpp"

#include "core/modes/platformer/rules/designer_units.hpp"
#include "core/modes/platformer/rules/presets.hpp"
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
double in_effect(const Physics& physics, Size tile) {
    return std::max(0, spelled_out(physics, tile).*field);
}

template <int Physics::* field, int Size::* side = &Size::height, bool may_be_zero = false>
constexpr Figure speed(const char* name, const char* help) {
    return {name, "%.1f px/s", help,
            [](const Physics& physics, Size tile) {
                return in_effect<field>(physics, tile) * pixels_per_second(physics, 1);
            },
            [](Physics physics, Size tile, double value) {
                physics.*field = may_be_zero && value == 0 ? 0 : speed_from(physics, value, tile.*side);
                return physics;
            }};
}

template <int Physics::* field, int Size::* side = &Size::width, bool may_be_zero = false>
constexpr Figure rate(const char* name, const char* help) {
    return {name, "%.0f px/s²", help,
            [](const Physics& physics, Size tile) {
                return in_effect<field>(physics, tile) * pixels_per_second_squared(physics, 1);
            },
            [](Physics physics, Size tile, double value) {
                physics.*field = may_be_zero && value == 0 ? 0 : acceleration_from(physics, value, tile.*side);
                return physics;
            }};
}

template <int Physics::* field>
constexpr Figure count(const char* name, const char* format, const char* help) {
    return {name, format, help, in_effect<field>, [](Physics physics, Size, double value) {
                const PhysicsProperty& figure = *std::ranges::find(physics_properties, field, &PhysicsProperty::field);
                physics.*field = std::clamp(floor_to_int(value + 0.5), figure.least, figure.most);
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
     [](const Physics& physics, Size tile) { return shown_tiles(jump_of(physics, tile).height); },
     [](Physics physics, Size tile, double value) {
         return with_jump(physics, tile, value, jump_of(physics, tile).length);
     }},
    {"Jump length", "%.2f tiles", "On flat ground at top speed. Sets gravity and jump speed, and keeps the height.",
     [](const Physics& physics, Size tile) { return shown_tiles(jump_of(physics, tile).length); },
     [](Physics physics, Size tile, double value) {
         return with_jump(physics, tile, jump_of(physics, tile).height, value);
     }},
    speed<&Physics::jump_speed>("Jump speed", "Upward, as the feet leave the ground."),
    rate<&Physics::gravity, &Size::height>("Gravity", "The same on the way up and down."),
}};

constexpr Figure run_speed{"Run speed", "%.1f px/s", "The top speed.",
                           [](const Physics& physics, Size) { return pixels_per_second(physics, physics.max_speed); },
                           with_run_speed};

constexpr std::array<Figure, 2> run_up_figures{{
    {"Acceleration", "%.0f px/s²", "With a direction held.",
     [](const Physics& physics, Size) { return pixels_per_second_squared(physics, physics.acceleration); },
     [](Physics physics, Size tile, double value) {
         return with_acceleration(physics, tile, acceleration_from(physics, value, tile.width));
     }},
    count<&Physics::friction>("Friction", "%.0f × acceleration",
                              "How fast the player slows with no key held, unless Braking says."),
}};

constexpr std::array other_figures{
    speed<&Physics::max_fall_speed>("Fall speed", "A fall gets no faster than this."),
    body_size<&Physics::body_width, &Size::width>("Body width"),
    body_size<&Physics::body_height, &Size::height>("Body height"),
};

// A move that a game may lack.
struct Move {
    Figure figure;
    int Physics::* field;
    int percent_of_jump; // Its speed when it is switched on.
};
constexpr Move short_hop{
    speed<&Physics::release_speed, &Size::height, true>("Short hop", "Letting go of jump cuts the rise to this."),
    &Physics::release_speed, 35};
constexpr Move wall_jump{speed<&Physics::wall_jump_speed>("Wall jump", "Upward, on a new press beside a wall."),
                         &Physics::wall_jump_speed, 90};
constexpr Move wall_slide{
    speed<&Physics::wall_slide_speed>("Wall slide", "Holding toward a wall slows a fall to this."),
    &Physics::wall_slide_speed, 25};

constexpr std::array air_figures{
    count<&Physics::coyote_ticks>("Coyote time", "%.0f ticks", "A jump still works this long after an edge."),
    count<&Physics::air_jumps>("Air jumps", "%.0f", "1 makes a double jump."),
    speed<&Physics::air_jump_speed>("Air jump speed", "Upward, at each air jump."),
};
constexpr std::array wall_figures{
    speed<&Physics::wall_push_speed, &Size::width, true>("Wall push", "Away from the wall, at a wall jump."),
    speed<&Physics::climb_speed>("Climb speed", "On a ladder."),
};
constexpr std::array control_figures{
    rate<&Physics::braking>("Braking", "On the ground, with no key held."),
    rate<&Physics::air_acceleration>("Air control", "The acceleration in the air."),
    rate<&Physics::air_braking, &Size::width, true>("Air braking", "In the air, with no key held."),
    Figure{"Step height", "%.2f px", "A walking player goes up and down steps and slopes this high.",
           [](const Physics& physics, Size tile) {
               return in_effect<&Physics::step_height>(physics, tile) / units_per_pixel;
           },
           [](Physics physics, Size tile, double value) {
               physics.step_height = std::min(floor_to_int(value * units_per_pixel + 0.5), tile.height);
               return physics;
           }},
    count<&Physics::tick_rate>("Tick rate", "%.0f a second", "The other figures stay the same for each tick."),
};

constexpr float label_width = 100;

// Physics comes in whole units. Starting over from the rounded figures in each frame would make a slow drag stick and
// the other figures creep, so the one field in use goes on from where it began.
struct Gesture {
    ImGuiID field = 0;
    double value = 0;
    Physics before;
};
Gesture gesture;

void value_field(const Figure& figure, Physics& physics, Size tile) {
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

void figure_field(const Figure& figure, Physics& physics, Size tile) {
    field_label(figure.name, px(label_width));
    value_field(figure, physics, tile);
}

void figure_fields(std::span<const Figure> figures, Physics& physics, Size tile) {
    for (const Figure& figure : figures)
        figure_field(figure, physics, tile);
}

void move_field(const Move& move, Physics& physics, Size tile) {
    const float left = ImGui::GetCursorPosX();
    bool is_on = physics.*move.field != unset;
    if (checkbox(move.figure.name, is_on))
        physics.*move.field = is_on ? std::max(1, physics.jump_speed * move.percent_of_jump / 100) : unset;
    if (!is_on) return;
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(label_width));
    ImGui::SetNextItemWidth(-FLT_MIN);
    value_field(move.figure, physics, tile);
}

void run_fields(Physics& physics, Size tile) {
    figure_field(run_speed, physics, tile);
    bool instant = accelerates_instantly(physics);
    {
        const Disabled scope(instant && gesture.field == 0);
        figure_fields(run_up_figures, physics, tile);
    }
    constexpr int usual_ticks_to_top_speed = 25;
    if (checkbox("Instant acceleration", instant))
        physics = with_acceleration(physics, tile, physics.max_speed / (instant ? 1 : usual_ticks_to_top_speed));
}

void basic_columns(Physics& physics, Size tile) {
    ImGui::TableNextColumn();
    figure_fields(jump_figures, physics, tile);
    ImGui::TableNextColumn();
    run_fields(physics, tile);
    ImGui::TableNextColumn();
    figure_fields(other_figures, physics, tile);
}

void move_columns(Physics& physics, Size tile) {
    ImGui::TableNextColumn();
    move_field(short_hop, physics, tile);
    figure_fields(air_figures, physics, tile);
    if (bool drops = physics.drop_through > 0; checkbox("Down drops through platforms", drops))
        physics.drop_through = drops ? 1 : unset;
    ImGui::TableNextColumn();
    move_field(wall_jump, physics, tile);
    move_field(wall_slide, physics, tile);
    figure_fields(wall_figures, physics, tile);
    ImGui::TableNextColumn();
    figure_fields(control_figures, physics, tile);
}

void preset_menu(Physics& physics, Size tile) {
    if (button("Presets", icon::chevron_down)) ImGui::OpenPopup("presets");
    if (!ImGui::BeginPopup("presets")) return;
    for (const Preset& preset : presets()) {
        const std::optional<Physics> made = with_preset(physics, tile, preset);
        if (menu_item(preset.name, {}, {}, made == physics, made.has_value()) && made) physics = *made;
        tooltip(made ? preset.about : "Too fast for tiles of this size.");
    }
    ImGui::EndPopup();
}

} // namespace

bool platformer_physics_fields(Physics& physics, Size tile, const std::function<void()>& beside) {
    const Physics before = physics;
    bool& shows_moves = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("shows moves"));
    const bool was_moves = shows_moves;
    if (button("Run and jump", {}, was_moves ? Emphasis::flat : Emphasis::lit)) shows_moves = false;
    ImGui::SameLine(0, px(2));
    if (button("More moves", {}, was_moves ? Emphasis::lit : Emphasis::flat)) shows_moves = true;
    same_line_if_fits(button_width("Presets", icon::chevron_down));
    preset_menu(physics, tile);
    beside();

    const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / px(220)), 1, 3);
    if (!ImGui::BeginTable("physics", columns, ImGuiTableFlags_SizingStretchSame)) return physics != before;
    (was_moves ? move_columns : basic_columns)(physics, tile);
    ImGui::EndTable();
    return physics != before;
}

} // namespace gulch::ui

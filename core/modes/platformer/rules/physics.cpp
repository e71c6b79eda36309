#include "core/modes/platformer/rules/physics.hpp"

#include "core/base/text.hpp"
#include "core/level/resolved.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace gulch::platformer {
namespace {

// Far above any figure that the rules allow, and small enough for sums of a few to fit an int.
constexpr std::int64_t huge = 500'000'000;

constexpr double most_rounding = 0.05;

struct Rounded {
    std::int64_t value = 0;
    bool exact = true;
};

// The number times 10^shift, to the nearest whole, halves up. It works on the digits: 0.285 is no double.
std::optional<Rounded> round_decimal(std::string_view text, int shift) {
    text = trimmed(text);
    if (!parse_real(text)) return std::nullopt;
    const std::size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
    const std::int64_t exponent =
        exponent_at < text.size() ? parse_integer(text.substr(exponent_at + 1)).value_or(0) : 0;
    const std::string_view mantissa = text.substr(0, exponent_at);

    std::string digits;
    std::int64_t whole_digits = shift + std::clamp(exponent, -huge, huge);
    const std::size_t point = mantissa.find('.');
    for (std::size_t at = 0; at < mantissa.size(); ++at) {
        if (mantissa[at] < '0' || mantissa[at] > '9') continue;
        digits += mantissa[at];
        if (at < point) ++whole_digits;
    }

    Rounded rounded;
    const std::int64_t size = std::ssize(digits);
    for (std::int64_t at = 0; at < std::min(whole_digits, size + 10); ++at)
        rounded.value = std::min(rounded.value * 10 + (at < size ? digits[at] - '0' : 0), huge);
    if (whole_digits >= 0 && whole_digits < size && digits[whole_digits] >= '5') ++rounded.value;
    rounded.exact = digits.find_first_not_of('0', std::max<std::int64_t>(whole_digits, 0)) == std::string::npos;
    if (text.starts_with('-')) rounded.value = -rounded.value;
    return rounded;
}

int default_of(const PhysicsProperty& figure, Size tile_pixels) {
    if (!figure.is_length() || figure.default_value == unset) return figure.default_value;
    const std::int64_t side = figure.scale == Scale::tile_width ? tile_pixels.width : tile_pixels.height;
    return static_cast<int>(std::min((figure.default_value * side + 32) / 64, huge));
}

Result<int> read_figure(const Map& map, const PhysicsProperty& figure) {
    const Property* property = find_property(map.properties, figure.name);
    if (!property) {
        const int value = default_of(figure, map.tile_size);
        if (value != 0) return value;
        return fail(
            formatted("with tiles this small the default {} rounds to 0: set it to at least 0.01", figure.name));
    }
    const auto refuse = [&](std::string_view needs) {
        return fail(formatted("{} is \"{}\", but it must be {}", figure.name, property->value, needs), {},
                    property->origin.line);
    };
    const std::string word = lowered(trimmed(property->value));
    if (word == "none" && figure.default_value == unset) return unset;
    if (figure.scale == Scale::flag) {
        if (word == "true" || word == "1") return 1;
        return word == "false" || word == "0" ? Result<int>(0) : refuse("true or false");
    }
    const std::optional<Rounded> rounded = round_decimal(word, figure.is_length() ? 2 : 0);
    if (!rounded) return refuse("a number");
    if (figure.is_length()) {
        if (rounded->value < figure.least) return refuse(figure.least == 0 ? "0 or more" : "at least 0.01 pixels");
        const double wanted = *parse_real(word) * units_per_pixel;
        if (figure.default_value == unset && !rounded->exact &&
            std::abs(rounded->value - wanted) > most_rounding * wanted)
            return refuse("within 5 % of a whole hundredth of a pixel");
    } else if (!rounded->exact || rounded->value < figure.least) {
        return refuse(formatted("a whole number, {} or more", figure.least));
    } else if (rounded->value > figure.most) {
        return refuse(formatted("at most {}", with_commas(figure.most)));
    }
    return static_cast<int>(rounded->value);
}

Physics with_whole_steps(Physics physics) {
    if (physics.acceleration > 0 && physics.is_basic())
        physics.max_speed = ceil_div(physics.max_speed, physics.acceleration) * physics.acceleration;
    return physics;
}

int line_of(const Map& map, std::string_view name) {
    const Property* property = find_property(map.properties, name);
    return property ? property->origin.line : 0;
}

Result<> check_speed(const Map& map, std::string_view name, int speed, int tile_pixels, std::string_view note = {}) {
    if (speed <= tile_pixels * units_per_pixel) return {};
    return fail(formatted("{} is {} pixels a tick{}, but no speed may be above one tile ({} pixels) a tick. "
                          "Divide pixels per second by 60, or by gulch.tick_rate",
                          name, pixels_text(speed), note, tile_pixels),
                {}, line_of(map, name));
}

Result<> check_body(const Map& map, std::string_view name, int size, int tile_pixels) {
    if (size <= max_body_tiles * tile_pixels * units_per_pixel) return {};
    return fail(formatted("{} is above the limit of {} tiles", name, max_body_tiles), {}, line_of(map, name));
}

Result<> check_possible(const Map& map, const Physics& physics) {
    const Size tile = map.tile_size;
    GULCH_TRY(check_speed(map, "gulch.acceleration", physics.acceleration, tile.width));
    GULCH_TRY(check_speed(map, "gulch.max_speed", physics.max_speed, tile.width,
                          " once rounded up to a multiple of gulch.acceleration"));
    GULCH_TRY(check_speed(map, "gulch.jump_speed", physics.jump_speed, tile.height));
    GULCH_TRY(check_speed(map, "gulch.max_fall_speed", physics.max_fall_speed, tile.height));
    GULCH_TRY(check_body(map, "gulch.body_width", physics.body_width, tile.width));
    GULCH_TRY(check_body(map, "gulch.body_height", physics.body_height, tile.height));
    if (physics.step_height > tile.height * units_per_pixel)
        return fail(formatted("gulch.step_height may be at most one tile ({} pixels)", tile.height), {},
                    line_of(map, "gulch.step_height"));
    for (const PhysicsProperty& figure : physics_properties)
        if (figure.default_value == unset && figure.is_length())
            GULCH_TRY(check_speed(map, figure.name, physics.*figure.field,
                                  figure.scale == Scale::tile_width ? tile.width : tile.height));
    if (physics.body_width < 2)
        return fail("gulch.body_width must be at least 0.02 pixels", {}, line_of(map, "gulch.body_width"));
    return {};
}

} // namespace

bool Physics::is_basic() const {
    const Physics basic{acceleration, friction, max_speed};
    return acceleration_if(false) == acceleration && braking_if(true) == basic.braking_if(true) &&
           braking_if(false) == basic.braking_if(true) && release_speed == unset && coyote_ticks <= 0 &&
           air_jumps <= 0 && !has_wall_jump() && wall_slide_speed == unset && drop_through <= 0;
}

Result<Physics> read_physics(const Map& map) {
    if (!map.home.is_resolved) return read_resolved(map, read_physics);
    const Size tile = map.tile_size;
    if (tile.empty() || std::max(tile.width, tile.height) > max_tile_pixels)
        return fail(formatted("the tiles are {}x{} pixels, but a platformer's are 1 to {} a side", tile.width,
                              tile.height, with_commas(max_tile_pixels)),
                    {}, map.origin.line);
    Physics physics;
    for (const PhysicsProperty& figure : physics_properties) {
        GULCH_LET(value, read_figure(map, figure));
        physics.*figure.field = value;
    }
    physics = with_whole_steps(physics);
    GULCH_TRY(check_possible(map, physics));
    return physics;
}

Physics spelled_out(Physics physics, Size tile) {
    physics.tick_rate = physics.ticks_per_second();
    physics.air_acceleration = physics.acceleration_if(false);
    physics.air_braking = physics.braking_if(false);
    physics.braking = physics.braking_if(true);
    physics.step_height = physics.highest_step(tile);
    physics.air_jump_speed = physics.air_jump();
    physics.wall_push_speed = physics.wall_push();
    physics.climb_speed = physics.climb();
    for (int* count : {&physics.coyote_ticks, &physics.air_jumps, &physics.drop_through})
        *count = std::max(*count, 0);
    return physics;
}

std::vector<std::string> roundings(const Map& map, const Physics& physics) {
    std::vector<std::string> sentences;
    for (const PhysicsProperty& figure : physics_properties) {
        const Property* property = find_property(map.properties, figure.name);
        const auto rounded = property && figure.is_length() ? round_decimal(property->value, 2) : std::nullopt;
        if (rounded && (!rounded->exact || rounded->value != physics.*figure.field))
            sentences.push_back(formatted("{} is rounded from {} to {}.", figure.name, trimmed(property->value),
                                          pixels_text(physics.*figure.field)));
    }
    return sentences;
}

Result<int> read_speed(const Property& property, int most) {
    const std::optional<Rounded> rounded = round_decimal(property.value, 2);
    if (rounded && rounded->value > 0 && rounded->value <= most) return static_cast<int>(rounded->value);
    return fail(formatted("{} is \"{}\", but it must be from 0.01 to {} pixels a tick", property.name, property.value,
                          pixels_text(most)),
                {}, property.origin.line);
}

Physics default_physics(Size tile_pixels) {
    Physics physics;
    for (const PhysicsProperty& figure : physics_properties)
        physics.*figure.field = default_of(figure, tile_pixels);
    return with_whole_steps(physics);
}

bool sets_physics(const Map& map) {
    const Properties settings = resolved_settings(map).value_or(map.properties);
    return std::ranges::any_of(physics_properties, [&](const PhysicsProperty& figure) {
        return find_property(settings, figure.name) != nullptr;
    });
}

void write_physics(Map& map, const Physics& physics) {
    const Map in_effect = resolved(map).value_or(map);
    Physics stored;
    for (const PhysicsProperty& figure : physics_properties)
        stored.*figure.field = read_figure(in_effect, figure).value_or(-huge);
    // The stored top speed stands for the one that it is rounded up to, as long as the step stays the same.
    if (stored.acceleration == physics.acceleration && physics.is_basic()) stored = with_whole_steps(stored);
    for (const PhysicsProperty& figure : physics_properties) {
        const int wanted = physics.*figure.field;
        if (stored.*figure.field == wanted) continue;
        if (wanted == unset) {
            remove_property(map.properties, figure.name);
            // It may be the project's.
            if (find_property(resolved(map).value_or(map).properties, figure.name))
                set_property(map.properties, figure.name, "none");
        } else if (figure.scale == Scale::flag)
            set_property(map.properties, figure.name, wanted != 0 ? "true" : "false", PropertyType::boolean);
        else if (figure.scale == Scale::count)
            set_property(map.properties, figure.name, std::to_string(wanted), PropertyType::integer);
        else
            set_property(map.properties, figure.name, pixels_text(wanted), PropertyType::real);
    }
}

std::function<Result<>(Map&)> giving(const Physics& physics) {
    return [physics](Map& map) {
        write_physics(map, physics);
        return read_physics(map).transform([](const Physics&) {});
    };
}

std::string pixels_text(std::int64_t units) {
    return formatted("{}", static_cast<double>(units) / units_per_pixel);
}

} // namespace gulch::platformer

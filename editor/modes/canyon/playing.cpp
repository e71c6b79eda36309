#include "editor/modes/canyon/playing.hpp"

#include "editor/modes/canyon/canyon_state.hpp"
#include "editor/ui/play/display.hpp"
#include "editor/ui/widgets.hpp"
#include "playtest/canyon/game.hpp"
#include "playtest/canyon/wide_view.hpp"

#include <random>

namespace gulch::ui {
namespace {

constexpr std::uint32_t seed_range = 100'000; // Short enough to read out and type.
constexpr float wide_share = 0.28F;           // Of the room's width, at most.

struct WideDisplay {
    play::WideView view;
    ScaledImage picture;
    std::uint64_t shows = 0; // The screen's version.
    std::uint64_t version = 0;
    Size room;
};

bool is_canyon(Document* document) {
    return app::is_canyon(*document);
}

void draw_region_choice(Workbench& workbench, Document& document, const canyon::Pool& pool) {
    if (icon_button(icon::location_dot, "Play from a region")) ImGui::OpenPopup("regions");
    if (!ImGui::BeginPopup("regions")) return;
    for (int number = 0; number < std::ssize(pool.regions); ++number)
        if (menu_item(formatted("{}  {}", number, pool.regions[number].name)))
            play_from_region(workbench, document, number);
    ImGui::EndPopup();
}

} // namespace

void play_from_region(Workbench& workbench, Document& document, int region) {
    play_with(workbench, document, formatted("From region {}", region),
              [region](const play::Playable& playable, const play::Setup& setup) -> Result<play::Setup> {
                  const canyon::Pool* pool = playable.rules_as<canyon::Pool>();
                  if (!pool || std::cmp_greater_equal(region, pool->regions.size()))
                      return fail(formatted("there is no region {}", region));
                  return play::from_region(setup, *pool, region);
              });
}

void play_from_bands(Workbench& workbench, Document& document, std::vector<canyon::Band> bands) {
    play_with(workbench, document, "From the chosen regions",
              [bands = std::move(bands)](const play::Playable&, play::Setup setup) {
                  setup.bands = bands;
                  return setup;
              });
}

void play_from_region_at(Workbench& workbench, Document& document, Point cell) {
    const auto regions = canyon::read_pool(document.level()).value_or(canyon::Pool{}).regions;
    const auto region = std::ranges::find_if(regions, [&](const auto& it) { return it.cells.contains(cell); });
    if (region == regions.end()) return workbench.editor.notify("Point at a region and press F6 to play from it.");
    play_from_region(workbench, document, static_cast<int>(region - regions.begin()));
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
    draw_region_choice(workbench, document, *playable->rules_as<canyon::Pool>());
}

ImVec2 measure_wide_view(Editor& editor, Document& document, ImVec2 room) {
    if (!editor.settings.flag(wide_setting, true)) return {};
    WideDisplay& wide = document.attachments.get<WideDisplay>();
    const PlayDisplay& display = display_of(document);
    const Size pixels{std::max(1, static_cast<int>(room.x * wide_share)), std::max(1, static_cast<int>(room.y))};
    if (wide.shows != display.version || wide.room != pixels) {
        wide.shows = display.version;
        wide.room = pixels;
        wide.view.draw(session_of(document).playback->game(), display.screen, pixels);
        ++wide.version;
    }
    const Size size = wide.view.picture().size();
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

void draw_wide_view(Document& document) {
    WideDisplay& wide = document.attachments.get<WideDisplay>();
    wide.picture.draw(wide.view.picture().view(), wide.version, wide.view.picture().size());
    mark("wide view");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto outline = [&](RectF box, ImU32 stroke, float thickness) {
        list.AddRect(wide.picture.on_screen(box.origin()), wide.picture.on_screen({box.right(), box.bottom()}), stroke,
                     0, 0, thickness);
    };
    for (const auto& [number, box] : wide.view.regions()) {
        outline(box, packed(colour::backdrop, 0.55F), 1);
        const std::string label = formatted("{}", number);
        const ImVec2 corner = wide.picture.on_screen(box.origin()), extent = text_size(label);
        if (extent.x + px(6) > box.width || extent.y > box.height) continue;
        list.AddRectFilled(corner, {corner.x + extent.x + px(6), corner.y + extent.y}, packed(colour::backdrop, 0.75F));
        draw_text({corner.x + px(3), corner.y}, label);
    }
    outline(wide.view.camera(), packed(colour::backdrop), px(4));
    outline(wide.view.camera(), packed(colour::info), px(2));
}

void add_canyon_actions(Workbench& workbench) {
    Editor& editor = workbench.editor;
    add_control(workbench,
                {.id = std::string(practice_setting),
                 .title = "Practice: no clock, no aliens",
                 .order = 200,
                 .enabled = is_canyon,
                 .checked = [](Document* it) { return can_play(it) && session_of(*it).setup().practice; }},
                [&editor](PlaySession& session) {
                    editor.settings.set_flag(practice_setting, !session.setup().practice);
                    restart_with(editor, session, session.setup().seed, !session.setup().practice);
                    session.has_keyboard = true;
                });
    add_control(workbench,
                {.id = "play.new_seed", .title = "New seed", .order = 201, .icon = icon::dice, .enabled = is_canyon},
                [&editor](PlaySession& session) {
                    const std::uint32_t leap = 1 + std::random_device()() % (seed_range - 1);
                    restart_with(editor, session, (session.setup().seed + leap) % seed_range, session.setup().practice);
                    session.has_keyboard = true;
                });
    workbench.add_toggle({.id = std::string(wide_setting),
                          .title = "Wide view",
                          .menu = "Play",
                          .order = 300,
                          .icon = icon::map,
                          .enabled = is_canyon},
                         true);
}

} // namespace gulch::ui

#include "core/render/placement.hpp"
#include "editor/tools/tools.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {
namespace {

app::Pointer any_pointer(const Map& map, Random& random, app::Button button) {
    const Placement placement(map);
    const PointF pixel = placement.cell_centre({random.between(-1, 6), random.between(-1, 6)});
    return {pixel, placement.cell_at(pixel), button, random.chance(15), random.chance(15), random.chance(15)};
}

void run_any_action(app::Editor& editor, Random& random) {
    for (int tries = 0; tries < 5; ++tries)
        if (editor.run(editor.actions()[random.below(static_cast<int>(editor.actions().size()))].id)) return;
}

// Now and then a key comes in the middle of it.
void make_any_gesture(app::Editor& editor, app::Document& document, Random& random) {
    if (!editor.current_tool()) return;
    const std::shared_ptr<app::Tool> tool = editor.current_tool()->tool;
    const app::Button button = random.chance(15) ? app::Button::right : app::Button::left;
    const bool interrupted = random.chance(15);
    const std::size_t before = document.history().position();
    app::Pointer pointer = any_pointer(document.map(), random, button);
    tool->hover(editor, document, pointer);
    tool->press(editor, document, pointer);
    for (int move = random.below(3); move > 0; --move) {
        tool->drag(editor, document, pointer = any_pointer(document.map(), random, button));
        if (interrupted) run_any_action(editor, random);
        tool->marks(editor, document, &pointer);
    }
    tool->release(editor, document, pointer);
    document.commit();
    tool->marks(editor, document, &pointer);
    EXPECT_TRUE(interrupted || document.history().position() <= before + 1);
}

void expect_sound(const Map& map) {
    std::set<ObjectKey> keys;
    std::set<int> ids;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (const TileLayer* tiles = placed.layer->tiles(); tiles && !map.infinite) {
            EXPECT_TRUE(Rect::at({}, map.size).contains(tiles->cells.bounds()));
        }
        if (!placed.layer->objects()) continue;
        for (const Shared<Object>& object : *placed.layer->objects()->objects) {
            EXPECT_TRUE(keys.insert(object->key).second && ids.insert(object->id).second);
            EXPECT_TRUE(std::isfinite(object->position.x + object->position.y + object->rotation));
            EXPECT_GE(std::min(object->size.width, object->size.height), 0);
        }
    }
    EXPECT_LE(map.tilesets.size(), 1);
}

TEST(ToolsAtRandom, KeepTheMapSoundAndTakeOneStepForAGesture) {
    const TempFolder home;
    std::size_t steps = 0;
    for_seeds(15, [&](Random& random) {
        app::Editor editor({home / "config", home / "state", {}});
        tools::add_editing(editor);
        ScratchMap scratch = ScratchMap::any(random, {6, 6});
        scratch.scatter(random, {0, 0, 6, 6}, 50, 3);
        app::Document& document = editor.add_untitled(scratch.map, "untitled.tmx");
        document.picked.stamp = make_stamp(scratch.map, Gid{4});
        document.picked.tiles = {3};
        if (random.chance(50)) document.picked.choose_layer(scratch.things);
        for (int turn = 0; turn < 100; ++turn) {
            if (random.chance(40)) editor.choose_tool(editor.tools()[random.below(std::ssize(editor.tools()))].id);
            if (random.chance(30)) run_any_action(editor, random);
            make_any_gesture(editor, document, random);
            expect_sound(document.map());
        }
        steps += document.history().position();
        document.go_to_step(0);
        EXPECT_TRUE(document.map() == scratch.map);
    });
    EXPECT_GT(steps, 250);
}

} // namespace
} // namespace gulch::test

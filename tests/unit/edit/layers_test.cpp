#include "core/edit/objects.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {
namespace {

using testing::HasSubstr;

// Bottom first, such as "a G(b c)".
std::string tree_of(const std::vector<Layer>& layers) {
    std::string text;
    for (const Layer& layer : layers)
        text +=
            (text.empty() ? "" : " ") + layer.name + (layer.group() ? "(" + tree_of(layer.group()->layers) + ")" : "");
    return text;
}

struct LayerEdits : testing::Test {
    Map map = new_map(Orientation::orthogonal, {4, 4}, {16, 16});
    LayerKey a = add_layer(map, LayerType::tiles, "a");
    LayerKey b = add_layer(map, LayerType::tiles, "b");
    LayerKey c = add_layer(map, LayerType::tiles, "c");

    LayerKey group(std::initializer_list<LayerKey> members) {
        const LayerKey key = group_layers(map, std::span(members));
        find_layer(map, key)->name = "G";
        return key;
    }
    std::string tree() const { return tree_of(map.layers); }
};

TEST_F(LayerEdits, ANewLayerGoesAboveTheCurrentOneWithAFreeName) {
    group({b});
    add_layer(map, LayerType::tiles, {}, b);
    add_layer(map, LayerType::objects);
    EXPECT_EQ(tree(), "a G(b Tile Layer 4) c Object Layer 1");
}

TEST_F(LayerEdits, RaisingAndLoweringPassThroughGroups) {
    group({b});
    for (const char* expected : {"G(a b) c", "G(b a) c", "G(b) a c", "G(b) c a", "G(b) c a"}) {
        raise_layers(map, std::array{a});
        EXPECT_EQ(tree(), expected);
    }
    for (const char* expected : {"G(b) a c", "G(b a) c", "G(a b) c", "a G(b) c"}) {
        lower_layers(map, std::array{a});
        EXPECT_EQ(tree(), expected);
    }
}

TEST_F(LayerEdits, MovedLayersKeepTheirOrder) {
    must(move_layers(map, std::array{b, a}, Placing::above, c));
    EXPECT_EQ(tree(), "c a b");
    EXPECT_THAT(error_of(move_layers(map, std::array{group({a})}, Placing::below, a)), HasSubstr("into itself"));
}

TEST_F(LayerEdits, UngroupedLayersKeepTheirLookAndKind) {
    const LayerKey key = group({a, c});
    EXPECT_EQ(tree(), "b G(a c)");
    find_layer(map, key)->offset = {3, 4};
    find_layer(map, key)->opacity = find_layer(map, a)->opacity = 0.5;
    set_property(find_layer(map, key)->properties, "gulch.kind", "solid");
    ungroup_layers(map, std::array{key});
    EXPECT_NE(find_property(find_layer(map, c)->properties, "gulch.kind"), nullptr);
    EXPECT_EQ(tree(), "b a c");
    EXPECT_EQ(find_layer(map, a)->opacity, 0.25);
    EXPECT_EQ(find_layer(map, c)->offset, (PointF{3, 4}));
}

TEST_F(LayerEdits, MergingLaysTheUpperCellsOverTheLowerOnes) {
    find_layer(map, a)->tiles()->cells.fill({0, 0, 2, 1}, Gid{1});
    find_layer(map, b)->tiles()->cells.set({1, 0}, Gid{2});
    EXPECT_EQ(must(merge_down(map, b)), a);
    EXPECT_EQ(tree(), "a c");
    EXPECT_EQ(find_layer(map, a)->tiles()->cells.read({0, 0, 2, 1}), (std::vector{Gid{1}, Gid{2}}));
    EXPECT_THAT(error_of(merge_down(map, a)), HasSubstr("no layer of the same type"));
}

TEST_F(LayerEdits, MergingNeverDropsAProperty) {
    set_property(find_layer(map, c)->properties, "gulch.kind", "solid");
    EXPECT_THAT(error_of(merge_down(map, c)), HasSubstr("gulch.kind"));
    EXPECT_EQ(tree(), "a b c");
}

TEST_F(LayerEdits, ReferencesInADuplicateLeadToItsOwnObjects) {
    const LayerKey things = add_layer(map, LayerType::objects);
    Object lever;
    const int door = find_object(map, must(add_object(map, things, {})))->id;
    set_property(lever.properties, "opens", std::to_string(door), PropertyType::object);
    must(add_object(map, things, lever));
    const auto& copies = *find_layer(map, duplicate_layers(map, std::array{things}).at(0))->objects()->objects;
    EXPECT_NE(copies[0]->id, door);
    EXPECT_EQ(copies[1]->properties.at(0).value, std::to_string(copies[0]->id));
}

TEST(LayerEditsAtRandom, NeverLoseALayerOrRepeatAKeyOrId) {
    for_seeds(30, [](Random& random) {
        Map map = ScratchMap().map;
        for (int step = 0; step < 25; ++step) {
            const std::vector<Layer*> layers = all_layers(map);
            const auto any = [&] { return layers[random.below(static_cast<int>(layers.size()))]->key; };
            const std::array chosen{any(), any()};
            std::set<LayerKey> leaves;
            for (const Layer* layer : layers)
                if (!layer->group()) leaves.insert(layer->key);
            switch (random.below(6)) {
            case 0: group_layers(map, chosen); break;
            case 1: ungroup_layers(map, chosen); break;
            case 2: raise_layers(map, chosen); break;
            case 3: lower_layers(map, chosen); break;
            case 4: std::ignore = move_layers(map, chosen, static_cast<Placing>(random.below(3)), any()); break;
            default:
                if (layers.size() < 12) duplicate_layers(map, chosen);
            }
            std::set<LayerKey> keys;
            std::set<int> ids;
            for (const Layer* layer : all_layers(map))
                ASSERT_TRUE(keys.insert(layer->key).second && ids.insert(layer->id).second);
            ASSERT_TRUE(std::ranges::includes(keys, leaves));
        }
    });
}

} // namespace
} // namespace gulch::test

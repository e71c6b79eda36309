#include "editor/tools/automapping.hpp"

#include "core/edit/automap/apply.hpp"
#include "core/formats/tiled/automap_rules.hpp"
#include "editor/app/icons.hpp"
#include "editor/tools/state.hpp"

#include <algorithm>
#include <optional>

namespace gulch::tools {
namespace {

constexpr const char* while_drawing = "map.automap_while_drawing";

struct KnownRules {
    Path file;
    Path map_file;
    LoadedRules loaded;
};

// The last one that rules followed.
struct Stroke {
    std::uint64_t step = 0; // Of the history, when it began.
    Map before;
    Map drawn;
    Map mapped;
};

// Then mapping all of it again for each move could take more than a frame, so it goes on as a new one.
bool is_long(const Stroke& stroke) {
    constexpr std::size_t most_chunks = 12;
    return std::ranges::any_of(placed_layers(stroke.drawn), [&](const PlacedLayer& placed) {
        const Layer* old = find_layer(stroke.before, placed.layer->key);
        const TileLayer* tiles = placed.layer->tiles();
        return tiles && tiles->cells.differences(old ? old->tiles()->cells : CellGrid{}).size() > most_chunks;
    });
}

// As their files are now. Null if the map has none.
const LoadedRules* rules_of(Editor& editor, Document& document) {
    const Path file = rules_file_for(document.map(), document.file());
    if (file.empty()) return nullptr;
    KnownRules& known = document.attachments.get<KnownRules>();
    if (known.file != file || known.map_file != document.file() || known.loaded.is_outdated()) {
        known = {file, document.file(), load_rules(file, document.file())};
        editor.notify(known.loaded.warnings);
    }
    return &known.loaded;
}

void run_rules(Editor& editor, Document& document) {
    editor.end_gesture();
    const LoadedRules* rules = rules_of(editor, document);
    if (!rules)
        return editor.notify("This map has no rules. Use Map > Make a rule from the selection, or put a rules.txt "
                             "beside the map.",
                             app::Notice::Kind::warning);
    if (!rules->rule_maps) return editor.alert("The AutoMapping rules cannot be used", rules->rule_maps.error());
    const std::uint64_t revision = document.revision();
    const bool done = editor.edit(document, "AutoMap", [&](Map& map) {
        return apply_rules(map, *rules->rule_maps, document.picked.cells, state_of(editor).seed++);
    });
    if (done && document.revision() == revision)
        editor.notify(document.picked.cells.empty() ? "The rules changed nothing."
                                                    : "The rules changed nothing in the selection.");
}

} // namespace

Map resume_stroke(Document& document, Map& map) {
    const auto stroke = std::exchange(document.attachments.get<std::optional<Stroke>>(), std::nullopt);
    if (!stroke || !document.has_staged() || stroke->step != document.history().current().id || stroke->mapped != map ||
        is_long(*stroke))
        return map;
    map = stroke->drawn;
    return stroke->before;
}

void follow_with_rules(Editor& editor, Document& document, Map& map, const Map& before) {
    if (!editor.settings.flag(while_drawing) || map == before) return;
    const LoadedRules* rules = rules_of(editor, document);
    if (!rules) return;
    Map drawn = map;
    const Result<> done = rules->rule_maps.and_then(
        [&](const auto& rule_maps) { return follow_stroke(map, before, rule_maps, state_of(editor).seed); });
    if (!done) editor.notify("No AutoMapping: " + describe(done.error()), app::Notice::Kind::error);
    document.attachments.get<std::optional<Stroke>>() =
        Stroke{document.history().current().id, before, std::move(drawn), map};
}

void add_automapping_actions(Editor& editor) {
    editor.add_action({.id = "map.automap",
                       .title = "AutoMap",
                       .menu = "Map",
                       .order = 700,
                       .shortcuts = {"Ctrl+M"},
                       .icon = icon::wand_magic_sparkles,
                       .run = [&editor](Document* document) { run_rules(editor, *document); }});
    const auto is_on = [&editor](Document*) { return editor.settings.flag(while_drawing); };
    editor.add_action({.id = while_drawing,
                       .title = "AutoMap while drawing",
                       .menu = "Map",
                       .order = 701,
                       .run = [&editor, is_on](Document*) { editor.settings.set_flag(while_drawing, !is_on(nullptr)); },
                       .checked = is_on});
}

} // namespace gulch::tools

#include "editor/tools/automapping.hpp"

#include "core/edit/automap/apply.hpp"
#include "core/formats/tiled/automap_rules.hpp"
#include "editor/app/icons.hpp"
#include "editor/tools/state.hpp"

namespace gulch::tools {
namespace {

constexpr const char* while_drawing = "map.automap_while_drawing";

struct KnownRules {
    Path file;
    Path map_file;
    LoadedRules loaded;
};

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

void follow_with_rules(Editor& editor, Document& document, Map& map, const Map& before) {
    if (!editor.settings.flag(while_drawing) || map == before) return;
    const LoadedRules* rules = rules_of(editor, document);
    if (!rules) return;
    const Result<> done = rules->rule_maps.and_then(
        [&](const auto& rule_maps) { return follow_stroke(map, before, rule_maps, state_of(editor).seed); });
    if (!done) editor.notify("No AutoMapping: " + describe(done.error()), app::Notice::Kind::error);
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

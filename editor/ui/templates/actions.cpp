#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/property_edits.hpp"
#include "editor/app/icons.hpp"
#include "editor/app/templates.hpp"
#include "editor/tools/insert_tools.hpp"
#include "editor/tools/state.hpp"
#include "editor/ui/templates/templates.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

// Null unless exactly one is picked.
const Object* only_object(const Document& document) {
    const std::vector<PlacedObject> objects = document.picked.objects.size() == 1
                                                  ? editable_objects(document.map(), document.picked.objects)
                                                  : std::vector<PlacedObject>();
    return objects.empty() ? nullptr : objects.front().object;
}

// Null if none of the picked objects is one.
const Object* first_instance(const Document& document) {
    for (const PlacedObject& placed : editable_objects(document.map(), document.picked.objects))
        if (placed.object->object_template) return placed.object;
    return nullptr;
}

// False if the map has none that can be edited.
bool go_to_object_layer(Document& document) {
    std::vector<LayerKey> layers = listed_layers(document.map());
    layers.insert(layers.begin(), document.picked.layer);
    const auto found = std::ranges::find_if(
        layers, [&](LayerKey key) { return require_editable(document.map(), key, LayerType::objects).has_value(); });
    if (found != layers.end()) document.picked.choose_layer(*found);
    return found != layers.end();
}

void ask_for_template_file(Editor& editor, Document& document) {
    const Object& object = *only_object(document);
    if (const auto made = template_from(document.map(), object); !made)
        return editor.alert("Could not make a template", made.error());
    std::string name = object.name.empty() ? effective_class(document.map(), object) : object.name;
    std::erase_if(name, [](char letter) { return std::string_view("/\\:*?\"<>|\n").contains(letter); });
    const app::OpenTemplate* last = picked_template(editor);
    const Path folder = (last ? last->loaded.file : document.file()).parent_path();
    editor.choose_file(
        {.purpose = app::FileRequest::Purpose::save,
         .title = "Save as template",
         .extensions = {".tx", ".tj"},
         .start = folder / path_from_utf8((name.empty() ? "object" : name) + ".tx"),
         .chosen = [&editor, kept = document.shared_from_this(), key = object.key](const std::vector<Path>& files) {
             make_template(editor, *kept, key, files.front());
         }});
}

void change_instances(Editor& editor, Document& document, std::string label,
                      const std::function<Object(const Map&, const Object&)>& change) {
    tools::edit_now(editor, document, std::move(label), [&](Map& map) {
        change_objects(map, document.picked.objects, [&](Object& object, PointF) {
            if (object.object_template) object = change(document.map(), object);
        });
    });
}

Object reset(const Map& map, const Object& object) {
    return as_instance(map, object, *object.template_file, object.object_template);
}

Object detached(const Map&, const Object& object) {
    return detached_from_template(object);
}

void add_actions(Workbench& workbench) {
    Editor& editor = workbench.editor;
    int order = 700;
    const auto add = [&](std::string id, std::string title, std::string_view glyph,
                         const Object* (*subject)(const Document&), std::function<void(Document&)> run) {
        editor.add_action({.id = std::move(id),
                           .title = std::move(title),
                           .menu = "Edit/Template",
                           .order = order++,
                           .icon = glyph,
                           .run = [run = std::move(run)](Document* document) { run(*document); },
                           .enabled = [subject](Document* document) { return subject(*document) != nullptr; }});
    };
    const auto only_instance = [](const Document& document) {
        return only_object(document) ? first_instance(document) : nullptr;
    };
    add("template.make", "Save as template...", icon::clone, only_object,
        [&editor](Document& document) { ask_for_template_file(editor, document); });
    add("template.edit", "Edit template", icon::pen, first_instance, [&workbench](Document& document) {
        if (pick_template(workbench.editor, Path(first_instance(document)->template_file->path)))
            workbench.show_panel(templates_panel);
    });
    add("template.apply", "Apply to template", icon::arrow_up, only_instance, [&editor](Document& document) {
        editor.end_gesture();
        apply_to_template(editor, document, document.picked.objects.front());
    });
    add("template.reset", "Reset to template", icon::rotate_left, first_instance,
        [&editor](Document& document) { change_instances(editor, document, "Reset to template", reset); });
    add("template.detach", "Detach from template", icon::link_slash, first_instance,
        [&editor](Document& document) { change_instances(editor, document, "Detach from template", detached); });
}

} // namespace

void open_template(Workbench& workbench, const Path& file) {
    Editor& editor = workbench.editor;
    if (!pick_template(editor, file)) return;
    Document* document = editor.current();
    if (!document || document->is_tileset()) return workbench.open_dialog(make_template_dialog(workbench));
    workbench.show_panel(templates_panel);
    editor.end_gesture();
    if (!go_to_object_layer(*document))
        editor.notify("To place the template, add an object layer.", app::Notice::Kind::warning);
    editor.choose_tool("template");
}

void add_templates(Workbench& workbench) {
    Editor& editor = workbench.editor;
    watch_templates(editor);
    editor.add_tool({"template", "Insert template", "V", icon::clone, Needs::object_layer, 185,
                     tools::make_insert_template_tool()});
    editor.openers.push_back({{".tx", ".tj"}, [&workbench](const Path& file) { open_template(workbench, file); }});
    add_actions(workbench);
    add_templates_panel(workbench);
}

} // namespace gulch::ui

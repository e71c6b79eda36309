#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"
#include "editor/tools/insert_tools.hpp"
#include "editor/tools/state.hpp"
#include "editor/ui/links/placing.hpp"
#include "editor/ui/properties/form.hpp"

#include <array>
#include <cfloat>
#include <set>
#include <utility>

namespace gulch::ui {
namespace {

constexpr auto horizontal_titles = std::to_array<std::string_view>({"Left", "Centre", "Right", "Justified"});
constexpr auto vertical_titles = std::to_array<std::string_view>({"Top", "Centre", "Bottom"});

// To the next item, if it is the one that was asked for.
void offer_keyboard(const Form<Object>& form, tools::ObjectField field) {
    tools::ObjectField& wanted = tools::state_of(form.workbench->editor).field_wanted;
    if (wanted != field) return;
    wanted = tools::ObjectField::none;
    ImGui::SetKeyboardFocusHere();
}

// One of each name that the map's objects of this class have.
Properties properties_of_class(const Map& map, std::string_view class_name) {
    Properties found;
    std::set<std::string_view> names;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (!object->properties.empty() && effective_class(map, *object) == class_name)
                    for (const Property& property : object->properties)
                        if (names.insert(property.name).second) found.push_back(property);
    return found;
}

void template_row(const Form<Object>& form) {
    const FileRef& file = *form.first().template_file;
    fields::row_label("Template");
    const std::string name = file.path.empty() ? file.written : to_utf8(file.path.filename());
    if (!form.first().object_template) return clipped(name + " (missing)", colour::caution);
    const float buttons = 3 * ImGui::GetFrameHeight();
    clipped(name, colour::text, std::max(px(20), ImGui::CalcItemWidth() - buttons - px(6)));
    ImGui::SameLine();
    align_right(buttons);
    form.workbench->action_button("template.edit");
    for (const char* id : {"template.reset", "template.detach"}) {
        ImGui::SameLine(0, 0);
        form.workbench->action_button(id);
    }
}

void flip_row(const Form<Object>& form, std::string_view label, std::uint32_t flag) {
    fields::row_label(label, std::ranges::any_of(form.subjects, [&](const Object* other) {
                          return other->gid.has(flag) != form.first().gid.has(flag);
                      }));
    ImGui::PushID(static_cast<int>(flag));
    if (bool flipped = form.first().gid.has(flag); fields::flag(label, flipped))
        form.stage(std::string(label),
                   [&](Object& object) { object.gid.bits = (object.gid.bits & ~flag) | (flipped ? flag : 0); });
    ImGui::PopID();
}

void text_rows(const Form<Object>& objects) {
    Form<Text> form{objects.workbench, objects.document, {}, [&](Map& map, const auto& change) {
                        objects.for_each(map, [&](Object& object) { change(object.text.edit()); });
                    }};
    for (const Object* object : objects.subjects)
        form.subjects.push_back(&*object->text);
    fields::section("Text");
    form.row("Words", &Text::content, [&](std::string_view name, std::string& words) {
        offer_keyboard(objects, tools::ObjectField::words);
        return fields::paragraph(name, words);
    });
    form.row("Font", &Text::font_family, fields::line);
    form.row("Font size", &Text::pixel_size, fields::whole(1, 4096));
    form.row("Colour", &Text::colour, fields::colour);
    form.row("Across", &Text::horizontal, fields::one_of(horizontal_titles));
    form.row("Down", &Text::vertical, fields::one_of(vertical_titles));
    for (const auto& [label, flag] : {std::pair{"Wrap", &Text::wrap},
                                      {"Bold", &Text::bold},
                                      {"Italic", &Text::italic},
                                      {"Underline", &Text::underline},
                                      {"Strikeout", &Text::strikeout},
                                      {"Kerning", &Text::kerning}})
        form.row(label, flag, fields::flag);
}

void class_row(const Form<Object>& form, const Map& map) {
    if (!form.class_row("object", effective_class(map, form.first()))) return;
    Document& document = *form.document;
    for (const PlacedObject& placed : editable_objects(document.map(), document.picked.objects))
        tools::note_class_used(document, placed.layer, placed.object->class_name);
}

enum class Subject { object, object_template };

void built_in_rows(const Form<Object>& form, const Map& map, Subject subject) {
    const auto all = [&](const auto& holds) {
        return std::ranges::all_of(form.subjects, [&](const Object* object) { return holds(*object); });
    };
    if (form.subjects.size() > 1)
        fields::fact("Picked", count_of(form.subjects.size(), "object"));
    else if (form.first().id != 0)
        fields::fact("Id", std::to_string(form.first().id));
    if (!form.first().template_file->empty()) template_row(form);
    form.row("Name", &Object::name, [&](std::string_view name, std::string& value) {
        if (subject == Subject::object) offer_keyboard(form, tools::ObjectField::name);
        return fields::line(name, value);
    });
    class_row(form, map);
    if (subject == Subject::object) form.pair("Position", &Object::position, fields::real);
    if (all([](const Object& object) { return object.shape != Shape::point && object.points.empty(); }))
        form.pair("Size", &Object::size, fields::real_between(0, max_coordinate));
    form.row("Rotation", &Object::rotation, fields::real);
    form.row("Opacity", &Object::opacity, fields::percent);
    form.row("Visible", &Object::visible, fields::flag);
    if (all([](const Object& object) { return !object.gid.empty(); })) {
        flip_row(form, "Flip across", Gid::flip_horizontal);
        flip_row(form, "Flip down", Gid::flip_vertical);
    }
    if (all([](const Object& object) { return object.shape == Shape::text; })) text_rows(form);
}

void show_and_unlock(Map& map, LayerKey key) {
    Layer& layer = *find_layer(map, key);
    layer.visible = true;
    layer.locked = false;
    if (const Layer* group = find_placed(map, key).parent) show_and_unlock(map, group->key);
}

// The Objects panel also picks on hidden and locked layers. Returns those objects, which can only be read.
std::vector<const Object*> draw_barred_notice(Workbench& workbench, Document& document, const Map& map) {
    const std::set<ObjectKey> picked(document.picked.objects.begin(), document.picked.objects.end());
    std::vector<const Object*> objects;
    std::set<LayerKey> layers;
    bool hidden = false, locked = false;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects) {
                if (!picked.contains(object->key)) continue;
                objects.push_back(&*object);
                layers.insert(placed.layer->key);
                hidden |= !placed.visible;
                locked |= placed.locked;
            }
    if (objects.empty()) return objects;
    const std::string_view verb = !hidden ? "Unlock" : locked ? "Show and unlock" : "Show";
    const std::string title = formatted("{} the layer{}", verb, layers.size() > 1 ? "s" : "");
    if (button(title + " to edit", hidden ? icon::eye : icon::lock_open, Emphasis::normal, {-FLT_MIN, 0}))
        tools::edit_now(workbench.editor, document, title, [&](Map& next) {
            for (const LayerKey layer : layers)
                show_and_unlock(next, layer);
        });
    return objects;
}

void draw_form(Workbench& workbench, Document& document, const Map& map, Subject subject) {
    Form<Object> form{&workbench,
                      document.shared_from_this(),
                      {},
                      [keys = document.picked.objects](Map& changed, const auto& change) {
                          change_objects(changed, keys, [&](Object& object, PointF) { change(object); });
                      }};
    for (const PlacedObject& placed : editable_objects(map, document.picked.objects))
        form.subjects.push_back(placed.object);
    const bool is_barred = form.subjects.empty();
    if (is_barred) form.subjects = draw_barred_notice(workbench, document, map);
    if (form.subjects.empty()) return empty_state("Pick an object on the map.");
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, is_barred ? 0.8F : ImGui::GetStyle().DisabledAlpha);
    const Disabled scope(is_barred);
    ImGui::PopStyleVar();
    ImGui::PushID(static_cast<int>(form.first().key.value));
    built_in_rows(form, map, subject);
    form.custom_properties(inherited_by(map, document.level(), form.first()),
                           [&] { return properties_of_class(map, effective_class(map, form.first())); });
    if (take_just_placed(document)) ImGui::SetScrollHereY(1);
    ImGui::PopID();
}

} // namespace

void draw_object_form(Workbench& workbench, Document& document, const Map& map) {
    draw_form(workbench, document, map, Subject::object);
}

void draw_template_form(Workbench& workbench, Document& document, const Map& map) {
    draw_form(workbench, document, map, Subject::object_template);
}

} // namespace gulch::ui

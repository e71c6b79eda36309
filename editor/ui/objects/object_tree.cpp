#include "editor/ui/objects/object_tree.hpp"

#include "core/base/text.hpp"
#include "core/map/project.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace gulch::ui {
namespace {

void add_words(std::string& words, const std::string& prefix, const Properties& properties) {
    for (const Property& property : properties) {
        const std::string name = prefix + (prefix.empty() || property.name.empty() ? "" : ".") + property.name;
        words.append("\n").append(name).append("=");
        words += property.type == PropertyType::file ? to_utf8(property.file->path.filename()) : property.value;
        add_words(words, name, *property.children);
    }
}

ListedObject listed(const Map& map, const Object& object, std::size_t layer) {
    ListedObject entry{
        object.key,     object.id, object.shape, !object.gid.empty(), layer, object.name, effective_class(map, object),
        object.position};
    std::string words = formatted("{}\n{}\n#{}\n{}", entry.name, entry.class_name, object.id, object.text->content);
    const CustomType* type = map.home.project ? map.home.project->find_type(entry.class_name) : nullptr;
    add_words(words, "", merged(type ? type->members : Properties{}, effective_properties(map, object)));
    entry.words = lowered(words);
    return entry;
}

std::vector<std::string> words_of(std::string_view search) {
    std::vector<std::string> words;
    for (const auto word : std::views::split(search, ' '))
        if (!word.empty()) words.push_back(lowered(std::string_view(word)));
    return words;
}

// "name=value" also finds a property whose value holds that text further on.
bool has_word(std::string_view words, std::string_view word) {
    if (words.contains(word)) return true;
    const std::size_t sign = word.find('=');
    if (sign == std::string_view::npos) return false;
    return std::ranges::any_of(std::views::split(words, '\n'), [&](const auto& letters) {
        const std::string_view line(letters);
        const std::size_t name = line.find(word.substr(0, sign + 1));
        return name != std::string_view::npos && line.substr(name + sign + 1).contains(word.substr(sign + 1));
    });
}

bool add_branch(ObjectTree& tree, const TreeQuery& query, ObjectTree::Branch branch, ObjectTree::Row row) {
    branch.is_open ^= query.flipped.contains(branch.path);
    row.branch = tree.branches.size();
    tree.rows.push_back(row);
    return tree.branches.emplace_back(std::move(branch)).is_open;
}

} // namespace

ObjectList list_objects(const Map& map) {
    ObjectList list;
    for (const PlacedLayer& placed : placed_layers(map) | std::views::reverse) {
        const ObjectGroup* group = placed.layer->objects();
        if (!group) continue;
        for (const Shared<Object>& object : *group->objects)
            list.objects.push_back(listed(map, *object, list.layers.size()));
        list.layers.push_back(placed.layer->name);
    }
    return list;
}

ObjectTree grow_tree(const ObjectLists& lists, const TreeQuery& query) {
    const std::vector<std::string> words = words_of(query.search);
    const bool by_layer = query.grouping == Grouping::layer;
    const int depth = query.shows_maps ? 1 : 0;
    ObjectTree tree;
    for (const auto& list : lists) {
        std::map<std::pair<std::size_t, std::string_view>, std::vector<const ListedObject*>> groups;
        std::size_t count = 0;
        for (const ListedObject& object : list->objects) {
            if (!std::ranges::all_of(words, [&](const std::string& word) { return has_word(object.words, word); }))
                continue;
            groups[{by_layer ? object.layer : 0, by_layer ? std::string_view() : object.class_name}].push_back(&object);
            ++count;
        }
        const Path title = path_from_utf8(list->title);
        if (count == 0 && list->problem.empty()) continue;
        if (query.shows_maps &&
            !add_branch(tree, query,
                        {list->title, to_utf8(title.filename()), count, !words.empty(), to_utf8(title.parent_path())},
                        {list.get()}))
            continue;
        for (const auto& [key, members] : groups) {
            const std::string label(by_layer ? list->layers[key.first] : key.second.empty() ? "No class" : key.second);
            const std::string path = formatted("{}\n{}\n{}", list->title, key.first, label);
            if (!add_branch(tree, query, {path, label, members.size(), true}, {.list = list.get(), .depth = depth}))
                continue;
            for (const ListedObject* object : members)
                tree.rows.push_back({.list = list.get(), .object = object, .depth = depth + 1});
        }
    }
    return tree;
}

} // namespace gulch::ui

#include "core/formats/tiled/reading.hpp"

#include "core/base/letter_case.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/packed_objects.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gulch::tiled {

void Reading::refuse(int line, std::string cause) const {
    if (!load.error) load.error = Error{std::move(cause), file, line};
}

void Reading::warn(int line, std::string cause) const {
    if (std::cmp_less(load.warnings.size(), limits::warnings))
        load.warnings.push_back({std::move(cause), file, line});
    else if (std::cmp_equal(load.warnings.size(), limits::warnings))
        load.warnings.push_back({"further warnings are not listed", file});
}

Shared<FileRef> Reading::reference(std::string_view written, int line) const {
    if (const auto seen = references.find(written); seen != references.end()) return seen->second;
    FileRef reference = FileRef::parse(written, folder);
    if (!reference.path.empty()) {
        const auto [known, is_new] = load.real_files.try_emplace(reference.path);
        if (is_new) known->second = with_real_case(reference.path);
        reference.path = known->second;
        if (is_new && known->second != known->first)
            warn(line, formatted("\"{}\" is really named \"{}\": Gulch uses it, but other programs may not find it",
                                 written, reference.text_from(folder)));
    }
    return references[std::string(written)] = std::move(reference);
}

bool Reading::reach(const FileRef& reference, std::string_view what, int line) const {
    namespace fs = std::filesystem;
    std::error_code unreachable;
    const fs::file_status status = fs::status(reference.path, unreachable);
    if (fs::is_regular_file(status)) return !load.error;
    const std::string name = reference.written.empty() ? to_utf8(reference.path) : reference.written;
    if (fs::exists(status))
        refuse(line, formatted("the {} \"{}\" is {}, not a file", what, name,
                               fs::is_directory(status) ? "a folder" : "a device or a pipe"));
    else
        warn(line, formatted("the {} \"{}\" is missing", what, name));
    return false;
}

Origin NodeReader::origin() const {
    if (reading_.packed) return {reading_.packed, node_.line, node_.number};
    return {{reading_.root, &node_}, node_.line};
}

void NodeReader::field(std::string_view name, FileRef& value) {
    const std::string_view written = node_.value(name);
    value = written.empty() ? FileRef{} : *reading_.reference(written, node_.line);
}

void NodeReader::choice(std::string_view name, bool& value, std::string_view off, std::string_view on) {
    const Attribute* attribute = stated_attribute(name, Stated::unless_default, false);
    value = attribute && attribute->value == on;
    if (attribute && !value && attribute->value != off) reject_word(*attribute, std::array{off, on}, Stated::usually);
}

void NodeReader::class_field(std::string& value, const std::string& fallback, Stated stated) {
    field(node_.value("class").empty() ? "type" : "class", value, fallback, stated);
}

void NodeReader::limit(std::string_view name, int& value, int lowest, int highest) {
    if (value >= lowest && value <= highest) return;
    if (const Attribute* attribute = node_.find(name))
        reading_.refuse(attribute->line,
                        value < lowest
                            ? formatted("{} is too small: it must be at least {}", subject(*attribute), lowest)
                            : formatted("{} is above the limit of {}", subject(*attribute), with_commas(highest)));
    value = std::clamp(value, lowest, highest);
}

const Attribute* NodeReader::stated_attribute(std::string_view name, Stated stated, bool may_be_empty) const {
    const Attribute* attribute = node_.find(name);
    if (attribute && attribute->json) {
        if (!may_be_empty)
            reading_.refuse(attribute->line, formatted("\"{}\" of the {} has the wrong type", name, node_.name));
        return nullptr;
    }
    if (attribute && (may_be_empty || !attribute->value.empty())) return attribute;
    if (stated == Stated::always) reading_.refuse(node_.line, formatted("the {} has no \"{}\"", node_.name, name));
    return nullptr;
}

std::string NodeReader::subject(const Attribute& attribute) const {
    return formatted("the {}'s {} {}", node_.name, attribute.name, excerpt(attribute.value));
}

void NodeReader::warn_of_decimal_comma(const Attribute& attribute) const {
    reading_.warn(attribute.line, subject(attribute) + " is read as " + replaced(attribute.value, ",", "."));
}

void NodeReader::reject(const Attribute& attribute, int, Stated) const {
    const auto number = parse_real(attribute.value);
    reading_.refuse(attribute.line,
                    subject(attribute) + (!number ? " is not a number"
                                          : *number != std::floor(*number)
                                              ? " is not a whole number"
                                              : " is past the limit of " + with_commas(max_coordinate)));
}

void NodeReader::reject(const Attribute& attribute, double, Stated) const {
    reading_.refuse(attribute.line, subject(attribute) + " is not a number");
}

void NodeReader::reject(const Attribute& attribute, bool, Stated) const {
    reading_.refuse(attribute.line, subject(attribute) + " is neither 1 (true) nor 0 (false)");
}

void NodeReader::reject(const Attribute& attribute, Gid, Stated) const {
    reading_.refuse(attribute.line, formatted("{} {}", subject(attribute), gid_fault(attribute.value)));
}

void NodeReader::reject(const Attribute& attribute, const std::optional<Colour>&, Stated) const {
    reading_.warn(attribute.line, subject(attribute) + " is not a colour such as #ff8800, and has no effect");
}

void NodeReader::reject(const Attribute& attribute, const std::vector<PointF>&, Stated) const {
    reading_.refuse(attribute.line, subject(attribute) + " are not pairs of numbers such as \"0,0 8,16\"");
}

void NodeReader::reject(const Attribute& attribute, const WangId&, Stated) const {
    reading_.refuse(attribute.line, subject(attribute) + " is not eight colour numbers");
}

void NodeReader::reject_word(const Attribute& attribute, Names names, Stated stated) const {
    std::string cause = subject(attribute) + " is none of";
    for (const std::string_view& name : names)
        cause += formatted("{} {}", &name == names.data() ? "" : ",", name);
    if (stated == Stated::always)
        reading_.refuse(attribute.line, cause);
    else
        reading_.warn(attribute.line, cause);
}

} // namespace gulch::tiled

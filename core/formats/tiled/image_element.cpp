#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/formats/tiled/shelf.hpp"

namespace gulch::tiled {
namespace {

// A format that Gulch cannot draw leaves a placeholder, like a missing file. An image past a limit is an error.
std::shared_ptr<const Picture> usable(const Reading& reading, const ImageRef& image,
                                      const Result<std::shared_ptr<const Picture>>& picture) {
    if (picture) return *picture;
    const std::string name =
        image.file.empty() ? "the embedded image" : formatted("the image \"{}\"", image.file.text_from(reading.folder));
    const std::string cause = name + " cannot be shown: " + picture.error().cause;
    if (picture.error().cause.contains("limit"))
        reading.refuse(image.origin.line, cause);
    else
        reading.warn(image.origin.line, cause);
    return nullptr;
}

void read_embedded(const Reading& reading, const Node& data, ImageRef& image) {
    auto bytes = from_base64(data.content());
    if (!bytes) return reading.refuse(data.line, "the embedded image is not valid base64");
    image.picture = usable(reading, image, Picture::from_bytes(std::move(*bytes), image.transparent));
}

void write_embedded(const Writing& writing, NodeWriter& out, const std::string& bytes) {
    if (const Node* old = out.old_child("data"); old && from_base64(old->text) == bytes) return out.add_copy(*old);
    NodeWriter data(writing, "data", nullptr);
    data.field("encoding", std::string("base64"));
    data.set_text(to_base64(bytes));
    out.add(data.finish());
}

// Without its "#", unless the file had one.
std::string spell_transparent(const NodeWriter& out, std::optional<Colour> colour) {
    if (out.had("trans") && parse_colour(out.old()->value("trans")) == colour)
        return std::string(out.old()->value("trans"));
    return colour ? to_hex(*colour).substr(1) : "";
}

} // namespace

ImageRef read_image(Reading& reading, Node& owner) {
    Node* node = owner.child("image");
    if (!node) return {};
    NodeReader in(reading, *node);
    ImageRef image{.origin = in.origin()};
    in.field("source", image.file);
    image.transparent = parse_colour(node->value("trans"));
    in.field("width", image.declared_size.width);
    in.field("height", image.declared_size.height);
    if (!image.file.empty()) {
        open_picture(reading, image);
    } else if (Node* data = node->child("data")) {
        data->understood = true;
        read_embedded(reading, *data, image);
    }
    return image;
}

void open_picture(Reading& reading, ImageRef& image) {
    const std::string name = image.file.path.empty() ? image.file.written : to_utf8(image.file.path);
    const auto [known, is_new] = reading.load.pictures.try_emplace({name, spell(image.transparent)});
    const auto open = [&] { return Picture::open(image.file.path, image.transparent); };
    Shelf* shelf = reading.load.shelf;
    if (is_new && reading.reach(image.file, "image", image.origin.line))
        known->second = usable(reading, image, shelf ? shelf->pictures.get(known->first, open) : open());
    image.picture = known->second;
}

void write_image(const Writing& writing, NodeWriter& owner, const ImageRef& image) {
    NodeWriter out(writing, "image", image.origin);
    if (image.empty()) {
        // <image source=""/>, or an embedded image that could not be decoded.
        if (out.old() && out.old()->value("source").empty()) owner.add_copy(*out.old());
        return;
    }
    const bool embedded = image.file.empty();
    const std::string format(embedded ? image_extension_for(image.picture->bytes()).substr(1) : "");
    if (embedded && !out.had("format")) out.field("format", format, format, Stated::usually);
    out.field("source", image.file);
    out.field("trans", spell_transparent(out, image.transparent));
    const bool measure = writing.plain || (out.is_fresh() && image.declared_size.empty());
    const Size size = measure ? image.size() : image.declared_size;
    out.field("width", size.width);
    out.field("height", size.height);
    if (embedded) write_embedded(writing, out, image.picture->bytes());
    owner.add(out.finish());
}

} // namespace gulch::tiled

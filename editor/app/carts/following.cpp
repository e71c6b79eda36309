#include "editor/app/carts/following.hpp"

#include "core/base/text.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/follow.hpp"
#include "core/formats/write_output.hpp"

#include <optional>
#include <tuple>
#include <utility>

namespace gulch::app {
namespace {

// The cart as it was when last looked at.
struct SeenCart {
    std::optional<FileStamp> stamp;
};

Result<> reload_sprites(Editor& editor, Document& document, const carts::Rom& rom, const Path& cart) {
    Map fresh = document.map();
    GULCH_LET(taken, carts::take_sprites(fresh, rom));
    if (taken == 0) return {};
    // A saved map whose image file had stayed behind would take the old sprites for the designer's own.
    if (const auto image = carts::refreshed_image(document.map(), fresh)) {
        Output output{.files = {*image}};
        save_in_place(output);
        GULCH_TRY(write_or_fail(output, {}));
        document.disk.synced[image->path] = document.disk.noticed[image->path] = stamp_of(image->path);
    } else if (carts::has_image_file(fresh)) {
        return fail("its sprites were not reloaded, since the tileset's image file has changed too", cart);
    }
    document.amend([rom](Map& map) { std::ignore = carts::take_sprites(map, rom); });
    document.mark_unsaved();
    editor.notify(formatted("Reloaded {} from {}", count_of(taken, "sprite"), to_utf8(cart.filename())));
    return {};
}

Result<> follow(Editor& editor, Document& document, const Path& file) {
    GULCH_LET(cart, carts::load_cart(file));
    GULCH_TRY(reload_sprites(editor, document, cart.rom, file));
    Map trial = document.map();
    if (carts::take_cells(trial, cart.rom) && trial != document.map())
        editor.notify(formatted("The map or the flags of {} have changed. An export keeps that; to see it here, choose "
                                "Map > Take the cart's changes.",
                                to_utf8(file.filename())));
    return {};
}

} // namespace

void watch_carts(Editor& editor) {
    editor.chores.emplace_back([&editor] {
        bool changed = false;
        for (const auto& document : editor.documents()) {
            const Path cart = carts::cart_of(document->map());
            if (cart.empty() || document->disk.saving || document->has_staged()) continue;
            const std::optional<FileStamp> now = stamp_of(cart);
            if (!now || std::exchange(document->attachments.get<SeenCart>().stamp, now) == now) continue;
            if (const auto followed = follow(editor, *document, cart); !followed)
                editor.notify(Warnings{followed.error()});
            changed = true;
        }
        return changed;
    });
}

void take_cart_changes(Editor& editor, Document& document) {
    editor.edit(document, "Take the cart's changes", [&](Map& map) -> Result<> {
        GULCH_LET(cart, carts::load_cart(carts::cart_of(map)));
        GULCH_LET(taken, carts::take_cells(map, cart.rom));
        editor.notify(formatted("Took {} from the cart", count_of(taken, "changed cell")));
        return {};
    });
}

} // namespace gulch::app

#include "core/base/text.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/code.hpp"
#include "core/formats/carts/follow.hpp"
#include "core/formats/carts/merge.hpp"
#include "core/formats/carts/verdict.hpp"
#include "core/formats/carts/writers.hpp"

#include <algorithm>
#include <ranges>
#include <system_error>
#include <utility>

namespace gulch::carts {
namespace {

bool has_code(const Cart& cart) {
    const auto is_code = [](const auto& part) {
        const std::string_view line = trimmed(std::string_view(part));
        return !line.empty() && !line.starts_with("--");
    };
    return cart.is_picture || std::ranges::any_of(std::views::split(cart.code, '\n'), is_code);
}

class Export {
public:
    Export(const Map& map, const Path& file, bool is_picture, const WriteOptions& options)
        : map_(map), file_(file), is_picture_(is_picture), options_(options) {}

    Result<Output> run() {
        GULCH_LET(link, read_link(map_));
        const FileStamp stamp = stamp_of(file_).value_or(FileStamp{});
        output_.in_place[file_] = stamp;
        if (stamp.size == 0) {
            GULCH_TRY(link ? copy_or_create(*link) : create());
        } else {
            GULCH_LET(cart, load_cart(file_));
            const bool is_drawn = !link || (is_our_code(cart.code) && !is_target(link->cart));
            GULCH_TRY(is_drawn ? redraw(cart) : update(cart, *link));
        }
        output_.warnings.append_range(losses_.warnings());
        return std::move(output_);
    }

private:
    bool is_target(const Path& file) const {
        std::error_code missing;
        return std::filesystem::equivalent(file, file_, missing);
    }

    // A new file for an imported map is its cart with the changes, unless that would leave regions without a game.
    Result<> copy_or_create(const Link& link) {
        const auto source = load_cart(link.cart);
        if (source && source->is_picture == is_picture_ && (!stitching_ || has_code(*source))) {
            is_new_ = true;
            output_.notes.push_back(formatted("The new cart is a copy of {}.", to_utf8(link.cart.filename())));
            return update(*source, link);
        }
        if (!source || has_code(*source))
            losses_.add({formatted("the new cart has the map and its sprites, but not the code and sound of {}",
                                   to_utf8(link.cart.filename()))});
        return create();
    }

    Result<> create() {
        is_new_ = true;
        GULCH_LET(plan, plan_drawn(map_, stitching_, {}, losses_));
        GULCH_LET(cart, new_cart(code_for(plan, stitching_), is_picture_, plan.rom));
        return write(cart, plan, Journal(file_, {}, Rom().bytes), Rom(), {Rom().bytes});
    }

    Result<> redraw(const Cart& cart) {
        const Journal journal(file_, {}, Rom().bytes);
        const std::optional<History> recorded = journal.read(cart.rom.bytes);
        History history = recorded.value_or(History{Rom().bytes});
        const Rom last{history.last};
        const bool has_our_flags = std::ranges::max(last.bytes | std::views::drop(Rom::flags_start)) != 0;
        GULCH_LET(plan,
                  plan_drawn(map_, stitching_, {last, cart.rom, has_our_flags || is_our_code(cart.code)}, losses_));
        // The first export replaces the upper map, as far as the level reaches.
        const Size size{plan.size.width * plan.cut.group, plan.size.height * plan.cut.group};
        for (int address = Rom::map_start; address < Rom::flags_start && !recorded; ++address)
            if (Rect::at({}, size).contains(Rom::cell_at(address))) history.last[address] = cart.rom.bytes[address];
        return write(cart, plan, journal, Rom(), history);
    }

    Result<> update(const Cart& cart, const Link& link) {
        Map fresh = map_;
        if (is_target(link.cart)) {
            GULCH_LET(taken, take_sprites(fresh, cart.rom));
            if (const auto image = refreshed_image(map_, fresh)) {
                output_.files.push_back(*image);
                output_.in_place[image->path] = stamp_of(image->path);
                output_.notes.push_back(formatted("Reloaded {} from the cart.", count_of(taken, "changed sprite")));
            } else {
                fresh = map_;
            }
        }
        GULCH_LET(plan, plan_linked(fresh, link, losses_));
        const Journal journal(file_, link.id, link.base.bytes);
        const Journal source(is_new_ ? link.cart : file_, link.id, link.base.bytes);
        return write(cart, plan, journal, link.base, source.read(cart.rom.bytes).value_or(History{link.base.bytes}));
    }

    Result<> write(const Cart& cart, const Plan& plan, const Journal& journal, const Rom& base,
                   const History& history) {
        const Merge merged =
            merge(history, plan.rom.bytes, cart.rom.bytes, [&](int address) { return plan.unit_of(address); });
        const Rom rom{merged.bytes};
        GULCH_LET(bytes, updated_cart(cart, rom));
        output_.files.insert(output_.files.begin(), {file_, std::move(bytes)});
        guard_shared_half(plan, base, {history.last}, cart.rom, rom);
        describe_merge(plan, merged);
        add_verdict(output_, map_, plan, rom, options_.task);
        if (stitching_)
            for (const std::string& change : stitching_->code_changes(cart.code, plan.cut))
                losses_.add({change});
        // A cart that is made from nothing has no older copy.
        const bool is_made = is_new_ && cart.rom == Rom();
        output_.journals.push_back(
            journal.after(is_made ? History{plan.rom.bytes} : history, plan.rom.bytes, cart.rom.bytes));
        return {};
    }

    void guard_shared_half(const Plan& plan, const Rom& base, const Rom& last, const Rom& before, const Rom& after) {
        if (!plan.uses_lower_map || plan.cut.lower_half) return;
        bool changes = false, holds_art = false;
        for (int address = Rom::shared_start; address < Rom::map_start; ++address) {
            const std::uint8_t found = before.bytes[address];
            changes |= after.bytes[address] != found;
            holds_art |= found != 0 && (found != last.bytes[address] || found == base.bytes[address]);
        }
        if (changes && holds_art)
            output_.conflicts.emplace_back(
                "the map reaches into rows 32 to 63, and would overwrite sprites 128 to 255, "
                "which share their memory");
    }

    void describe_merge(const Plan& plan, const Merge& merged) {
        const auto tiles_in = [&](const std::vector<int>& units) {
            std::vector<Point> tiles;
            for (const int unit : units) {
                if (!plan.is_cell(unit)) continue;
                const Point cell = Rom::cell_at(unit), tile{cell.x / plan.cut.group, cell.y / plan.cut.group};
                if (&units != &merged.kept || Rect::at({}, plan.size).contains(tile)) tiles.push_back(tile);
            }
            return tiles;
        };
        std::vector<std::string> both;
        for (const auto& [units, words] : {std::pair{&merged.clashes, &clash_in}, {&merged.undone, &undone_in}}) {
            if (const std::vector<Point> tiles = tiles_in(*units); !tiles.empty())
                both.push_back(words(list_of(tiles)));
            for (const int unit : *units)
                if (!plan.is_cell(unit))
                    both.push_back(words(formatted("sprite {}", unit < Rom::map_start ? Rom::sprite_at(unit)
                                                                                      : unit - Rom::flags_start)));
        }
        for (const std::string& clash : both)
            losses_.add({clash + "; the map's version was written"});
        output_.conflicts.append_range(both);

        const std::size_t written =
            tiles_in(merged.written).size() + tiles_in(merged.clashes).size() + tiles_in(merged.undone).size();
        const auto is_sprite = [&](int unit) { return unit < Rom::map_start && !plan.is_cell(unit); };
        const auto sprites = std::ranges::count_if(merged.written, is_sprite);
        if (!is_new_)
            output_.notes.push_back(formatted("Changed {}{} in the cart.", count_of(written, "cell"),
                                              sprites > 0 ? " and " + count_of(sprites, "sprite") : ""));
        if (const std::vector<Point> kept = tiles_in(merged.kept); !kept.empty())
            output_.notes.push_back(formatted("Kept the cart's own changes to {}.", list_of(kept)));
    }

    const Map& map_;
    const Path& file_;
    bool is_picture_;
    const WriteOptions& options_;
    std::optional<Stitching> stitching_ = stitching_of(map_);
    bool is_new_ = false;
    engines::Losses losses_;
    Output output_;
};

} // namespace

Result<Output> write_p8(const Map& map, const Path& file, const WriteOptions& options) {
    return Export(map, file, false, options).run();
}

Result<Output> write_p8_png(const Map& map, const Path& file, const WriteOptions& options) {
    return Export(map, file, true, options).run();
}

} // namespace gulch::carts

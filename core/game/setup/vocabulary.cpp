#include "core/game/setup/vocabulary.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace gulch::setup {
namespace {

struct Entry {
    Kind kind;
    std::string_view phrases; // Between commas. "*block" is any word that ends so.
    std::optional<Mode> mode; // Nothing for both.
    bool names_art_too = false;
};

// The first entry that fits wins: "solid top" is a platform, and "spike block" a hazard.
constexpr std::array vocabulary{
    Entry{Kind::platform, "solid top,one way,oneway,semi solid,semisolid,jump through,jumpthrough,jump thru,jumpthru",
          Mode::platformer},
    Entry{Kind::hazard, "hazard,spike,lava,death,deadly,lethal,kill,killzone,damage,danger,acid,hurt,saw,trap",
          Mode::platformer},
    Entry{Kind::exit, "exit,goal,finish,level end,end of level", Mode::platformer},
    Entry{Kind::start, "start,player,hero,spawn,spawnpoint", Mode::platformer},
    Entry{Kind::breakable, "breakable,destructible,barrel,crate", Mode::canyon},
    Entry{Kind::cow, "cow", Mode::canyon},
    Entry{Kind::ammo, "ammo,bullet", Mode::canyon},
    Entry{Kind::region, "region", Mode::canyon},
    Entry{Kind::solid, "solid,collision,collide,collider,collidable,blocked,blocking,impassable,obstacle,type static"},
    Entry{Kind::platform, "platform,ledge", Mode::platformer},
    Entry{Kind::solid, "cactus,cacti,cactuses", Mode::canyon},
    Entry{Kind::solid, "ground,terrain,floor,slope", Mode::platformer, true},
    Entry{Kind::solid, "wall,*block,*brick,boulder", std::nullopt, true},
};

constexpr std::string_view decoration =
    "background,back,backdrop,bg,decor,*deco,decoration,parallax,sky,shadow,shading";
// Things that move or lead elsewhere, which the proof leaves out, and words that say the opposite.
constexpr std::string_view not_modelled = "path,moving,walking,flying,falling,warp,enemy,enemies,monster,npc,ladder,"
                                          "hiddenblock,checkpoint,no,not,non";

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

// "SolidTop_2" gives " solid top ".
std::string spaced_words(std::string_view text) {
    const std::string lower = lowered(text);
    std::string words = " ";
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool hump = index > 0 && is_lower(text[index - 1]) && !is_lower(text[index]);
        if ((hump || !is_lower(lower[index])) && words.back() != ' ') words += ' ';
        if (is_lower(lower[index])) words += lower[index];
    }
    return words + ' ';
}

// The first of the phrases that stands among the words, in the singular or plural.
std::optional<std::string_view> find_phrase(std::string_view words, std::string_view phrases) {
    for (const auto part : phrases | std::views::split(',')) {
        std::string_view phrase(part);
        const std::string_view before = phrase.starts_with('*') ? "" : " ";
        if (before.empty()) phrase.remove_prefix(1);
        if (words.contains(formatted("{}{} ", before, phrase)) || words.contains(formatted("{}{}s ", before, phrase)))
            return phrase;
    }
    return std::nullopt;
}

std::string says(std::string_view phrase) {
    if (phrase == "slope") return "a slope counts as its whole box";
    return formatted("it says \"{}\"", phrase);
}

} // namespace

std::optional<Meaning> meaning_of(const Clue& clue, Mode mode) {
    if (clue.source == Clue::Source::shape) {
        if (clue.text == ledge_shape && mode == Mode::platformer)
            return Meaning{Kind::platform, "only their top edge collides"};
        return Meaning{Kind::solid, "the game collides with them"};
    }
    const std::string words = spaced_words(clue.text);
    const bool is_layer = clue.source == Clue::Source::layer, is_tileset = clue.source == Clue::Source::tileset;
    if (find_phrase(words, not_modelled)) return std::nullopt;
    if (const auto phrase = find_phrase(words, decoration))
        return is_layer ? std::optional(Meaning{Kind::none, says(*phrase)}) : std::nullopt;
    for (const Entry& entry : vocabulary)
        if (const auto phrase = find_phrase(words, entry.phrases); phrase && entry.mode.value_or(mode) == mode)
            return Meaning{entry.kind, says(*phrase), is_tileset || (is_layer && entry.names_art_too)};
    return std::nullopt;
}

} // namespace gulch::setup

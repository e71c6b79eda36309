# Run by gulch_embed: writes the bytes of `input` to `output` as C++.
file(READ "${input}" hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
file(WRITE "${output}" "#include <string_view>
namespace gulch::embedded {
std::string_view ${name}() {
    static constexpr char bytes[] = \"${bytes}\";
    return {bytes, sizeof bytes - 1};
}
}
")

#pragma once

#include "core/map/project.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace gulch::tiled {

// Values that are each made once, by the first thread that asks. The others wait for it.
template <class Key, class Value>
class MadeOnce {
public:
    template <class Make>
    const Value& get(const Key& key, const Make& make) {
        std::unique_lock lock(mutex_);
        auto& [made, value] = slots_[key];
        lock.unlock();
        std::call_once(made, [&] { value = make(); });
        return value;
    }

private:
    std::mutex mutex_;
    std::map<Key, std::pair<std::once_flag, Value>> slots_;
};

// The files that many loads share.
struct Shelf {
    struct TilesetFile {
        Shared<Tileset> tileset;
        std::optional<Error> error;
        Warnings warnings;
    };

    MadeOnce<Path, TilesetFile> tilesets;
    MadeOnce<std::pair<std::string, std::string>, Result<std::shared_ptr<const Picture>>> pictures; // As in a Load.
    MadeOnce<Path, std::shared_ptr<const Project>> projects_by_folder;
    MadeOnce<Path, std::shared_ptr<const Project>> projects_by_file;
};

} // namespace gulch::tiled

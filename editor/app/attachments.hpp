#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace gulch::app {

// One value of any type, made on first use: where a feature keeps what it knows about a document or the editor.
class Attachments {
public:
    template <class T>
    T& get() {
        std::shared_ptr<void>& value = values_[typeid(T)];
        if (!value) value = std::make_shared<T>();
        return *static_cast<T*>(value.get());
    }

private:
    std::map<std::type_index, std::shared_ptr<void>> values_;
};

} // namespace gulch::app

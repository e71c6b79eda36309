#pragma once

#include <memory>
#include <utility>

namespace gulch {

// A value that is nearly always empty, and then takes only a pointer's room. It is used as Shared is.
template <class T>
class Rare {
public:
    Rare() = default;
    Rare(T value) : value_(value.empty() ? nullptr : std::make_unique<T>(std::move(value))) {}
    Rare(const Rare& other) : Rare(*other) {}
    Rare(Rare&&) noexcept = default;
    Rare& operator=(Rare other) noexcept {
        value_.swap(other.value_);
        return *this;
    }
    ~Rare() = default;

    const T& operator*() const {
        static const T nothing{};
        return value_ ? *value_ : nothing;
    }
    const T* operator->() const { return &**this; }
    T& edit() {
        if (!value_) value_ = std::make_unique<T>();
        return *value_;
    }

    bool operator==(const Rare& other) const { return **this == *other; }

private:
    std::unique_ptr<T> value_;
};

} // namespace gulch

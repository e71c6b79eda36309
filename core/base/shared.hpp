#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace gulch {

// A value whose copies share storage until one of them is edited. Copies may go to other threads.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : value_(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return value_ ? *value_ : empty(); }
    const T* operator->() const { return &**this; }

    // Do not keep the reference across a copy of this value.
    T& edit() {
        if (value_.use_count() != 1) value_ = std::make_shared<T>(**this);
        // Pairs with the release of the last other owner, which may have been reading on another thread.
#ifdef __SANITIZE_THREAD__
        std::shared_ptr<T>(value_).reset(); // It knows no fences, and dropping an owner acquires too.
#else
        std::atomic_thread_fence(std::memory_order_acquire);
#endif
        return *value_;
    }

    // True if neither was edited since one was copied from the other.
    bool same_as(const Shared& other) const { return value_ == other.value_; }
    bool operator==(const Shared& other) const { return same_as(other) || **this == *other; }

private:
    static const T& empty() {
        static const T value{};
        return value;
    }

    std::shared_ptr<T> value_;
};

} // namespace gulch

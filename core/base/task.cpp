#include "core/base/task.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gulch {
namespace {

// Threads that wait to help with whichever loop has work left.
class Helpers {
public:
    Helpers() {
        for (std::size_t index = 1; index < worker_count(); ++index)
            std::thread([this] { serve(); }).detach();
    }

    // Calls `work` here and on up to `wanted` threads that are free, and waits for those that began.
    void share(const std::function<void()>& work, std::size_t wanted) {
        Offer offer{&work};
        std::unique_lock lock(mutex_);
        offers_.insert(offers_.end(), wanted, &offer);
        lock.unlock();
        offered_.notify_all();
        work();
        lock.lock();
        std::erase(offers_, &offer);
        finished_.wait(lock, [&] { return offer.taken == 0; });
    }

private:
    struct Offer {
        const std::function<void()>* work;
        int taken = 0;
    };

    void serve() {
        for (std::unique_lock lock(mutex_);;) {
            offered_.wait(lock, [&] { return !offers_.empty(); });
            Offer& offer = *offers_.back();
            offers_.pop_back();
            ++offer.taken;
            lock.unlock();
            (*offer.work)();
            lock.lock();
            if (--offer.taken == 0) finished_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable offered_;
    std::condition_variable finished_;
    std::vector<Offer*> offers_;
};

} // namespace

std::size_t worker_count() {
    static const std::size_t count = std::max(1U, std::thread::hardware_concurrency());
    return count;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto take_work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            if (!failed.test_and_set()) failure = std::current_exception();
        }
    };
    if (count > 1) {
        static Helpers& helpers = *new Helpers; // Never destroyed, so that a job may still call this at exit.
        helpers.share(take_work, std::min(count, worker_count()) - 1);
    } else {
        take_work();
    }
    if (failure) std::rethrow_exception(failure);
}

} // namespace gulch

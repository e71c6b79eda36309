#include "core/render/tile_renderer.hpp"
#include "tests/support/property.hpp"
#include "tests/unit/render/maps.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local int allocations = 0;
}

// Every form that the standard library pairs with the plain operator delete.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

namespace gulch::test {
namespace {

TEST(TileRenderer, ASteadyFrameAllocatesNothing) {
    for_seeds(30, [](Random& random) {
        const Map map = random_map(random);
        Image frame({120, 80});
        TileRenderer renderer(all_strategies[random.below(3)]);
        allocations = 0;
        renderer.set_map(map);
        renderer.render(frame.view(), {});
        ASSERT_GT(allocations, 0);

        allocations = 0;
        for (int tick = 0; tick < 40; ++tick) {
            renderer.set_map(map);
            renderer.render(frame.view(), {tick * 13, tick * 5}, tick * 16);
            renderer.stats();
        }
        EXPECT_EQ(allocations, 0);
    });
}

} // namespace
} // namespace gulch::test

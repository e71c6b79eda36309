#pragma once

#include "core/modes/canyon/rules/world.hpp"
#include "editor/app/editor.hpp"

#include <optional>
#include <vector>

namespace gulch::app {

// The two bands that a document's stitch preview shows, and a stroke across them.
class Stitching {
public:
    // Its bands fit the pool: those of a newly selected finding, or else the last ones as far as they still exist.
    static Stitching& of(Document& document, const canyon::Pool& pool);

    std::vector<canyon::Band> bands; // Lower, then upper.

    void shuffle(const canyon::Pool& pool);
    // Stages the stamp, or the eraser, from the stroke's last place to this one. It stays inside each place's region.
    void paint_to(Editor& editor, Document& document, const canyon::Pool& pool, Point place, bool erase);
    void end_stroke() { last_place_.reset(); }

private:
    Random random_;
    std::optional<int> shown_finding_;
    std::optional<Point> last_place_;
};

} // namespace gulch::app

#include "editor/ui/play/details.hpp"
#include "editor/ui/play/display.hpp"
#include "editor/ui/widgets.hpp"
#include "playtest/screen/measure.hpp"

#include <implot.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace gulch::ui {
namespace {

constexpr Colour redrawn_colour = rgb(0xFF2BD6);

struct OverlayState {
    bool show_buffer = false;
    std::vector<ScaledImage> buffers;
    app::Job comparing;
    std::optional<play::Comparison> comparison;
    bool is_new = false; // The comparison is yet to be scrolled into view.
};

std::string duration_text(double microseconds) {
    if (microseconds >= 1000) return formatted("{:.2f} ms", microseconds / 1000);
    return formatted("{:.{}f} µs", microseconds, microseconds < 100 ? 1 : 0);
}

std::string percent_text(double share) {
    return formatted("{:.{}f} %", 100 * share, share < 0.01 ? 2 : 1);
}

std::string_view purpose_of(Strategy strategy) {
    switch (strategy) {
    case Strategy::full: return "Draw every visible tile in every frame";
    case Strategy::scroll: return "Shift the last frame's tiles and fill the gaps";
    case Strategy::ring: return "Wrap around, and never move a pixel";
    }
    std::unreachable();
}

void draw_choices(PlayDisplay& display, OverlayState& state) {
    for (const Strategy strategy : all_strategies) {
        const bool current = strategy == display.screen.renderer().strategy();
        if (strategy != all_strategies.front()) ImGui::SameLine(0, px(2));
        if (button(name_of(strategy), {}, current ? Emphasis::lit : Emphasis::normal)) display.set_strategy(strategy);
        tooltip(purpose_of(strategy));
    }
    same_line_if_fits(px(60));
    checkbox("Tint", display.tint);
    tooltip("Tint what was redrawn in this frame");
    same_line_if_fits(px(76));
    checkbox("Buffer", state.show_buffer);
    tooltip("Show the tile buffer itself, with its wrap lines");
}

void draw_actors(const PlayDisplay& display) {
    const play::FrameSummary summary = play::summarise(display.frames);
    const FrameStats& last = display.frames.back();
    const auto row = [](std::string_view name, const std::string& figure, const std::string& remark) {
        ImGui::TableNextColumn();
        text(name, colour::quiet);
        ImGui::TableNextColumn();
        text(figure);
        ImGui::TableNextColumn();
        text(remark, colour::quiet);
    };
    ImGui::PushStyleVarY(ImGuiStyleVar_CellPadding, px(1));
    if (ImGui::BeginTable("figures", 3, ImGuiTableFlags_SizingStretchSame)) {
        row("Tiles drawn", formatted("{} of {}", last.tiles_drawn, last.tiles_visible),
            formatted("mean {:.1f}", summary.tiles_drawn));
        row("Pixels reused", percent_text(last.reused_share), "mean " + percent_text(summary.reused_share));
        row("Tiles, mean", duration_text(summary.tiles.mean_us), "99th " + duration_text(summary.tiles.p99_us));
        row("Frame, mean", duration_text(summary.frame.mean_us), "99th " + duration_text(summary.frame.p99_us));
        row("60 fps budget", percent_text(summary.budget_share()), count_of(summary.frames, "frame"));
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

void draw_plot(const std::vector<FrameStats>& frames) {
    ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, px(2, 4));
    ImPlot::PushStyleVar(ImPlotStyleVar_LegendPadding, px(4, 2));
    ImPlot::PushStyleVar(ImPlotStyleVar_LegendInnerPadding, px(4, 1));
    if (ImPlot::BeginPlot("##recent frames", {-1, px(72)}, ImPlotFlags_NoFrame | ImPlotFlags_NoInputs)) {
        ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoGridLines);
        // Scaled to the usual frame, so that one slow one does not flatten the rest.
        const double top = 1.5 * play::summarise(frames).frame.p99_us;
        ImPlot::SetupAxesLimits(0, remembered_frames - 1, 0, std::max(top, 1.0), ImPlotCond_Always);
        ImPlot::SetupAxisFormat(ImAxis_Y1, "%g µs");
        ImPlot::SetupLegend(ImPlotLocation_NorthWest, ImPlotLegendFlags_Horizontal | ImPlotLegendFlags_NoButtons);
        const int count = static_cast<int>(frames.size());
        const auto first = static_cast<double>(remembered_frames - frames.size());
        ImPlot::SetNextLineStyle(to_vec4(colour::info));
        ImPlot::PlotLine("frame", &frames.front().frame_us, count, 1, first, 0, 0, sizeof(FrameStats));
        ImPlot::SetNextLineStyle(to_vec4(colour::accent));
        ImPlot::SetNextFillStyle(to_vec4(colour::accent), 0.5F);
        ImPlot::PlotLine("tiles", &frames.front().tiles_us, count, 1, first, ImPlotLineFlags_Shaded, 0,
                         sizeof(FrameStats));
        ImPlot::EndPlot();
    }
    mark("recent frames");
    ImPlot::PopStyleVar(3);
}

void draw_buffer(const TileBufferView& buffer, ScaledImage& picture, std::uint64_t version) {
    const Size size = buffer.pixels.size;
    if (size.empty()) return;
    picture.draw(buffer.pixels, version, ScaledImage::fitted(size, {ImGui::GetContentRegionAvail().x, px(260)}));
    mark("tile buffer");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](int x, int y) { return picture.on_screen(to_real(Point{x, y})); };
    list.AddRect(at(0, 0), at(size.width, size.height), packed(colour::hovered));
    for (const BufferPiece& piece : buffer.redrawn)
        list.AddRectFilled(at(piece.source.x, piece.source.y), at(piece.source.right(), piece.source.bottom()),
                           packed(redrawn_colour, 0.5F));
    for (const auto& [stroke, thickness] : {std::pair{colour::backdrop, px(3)}, {colour::text, px(1)}}) {
        list.AddLine(at(buffer.wrap.x, 0), at(buffer.wrap.x, size.height), packed(stroke), thickness);
        list.AddLine(at(0, buffer.wrap.y), at(size.width, buffer.wrap.y), packed(stroke), thickness);
    }
    tooltip("The lines cross at the screen's top left corner. Pink was redrawn in this frame.");
}

void start_comparison(Editor& editor, const PlaySession& session, OverlayState& state) {
    state.comparison.reset();
    state.is_new = true;
    state.comparing = editor.jobs.start(
        "Comparing the renderers",
        [playable = session.playable(), recording = session.playback->run().script()](const Task& task) {
            return play::compare_strategies(playable, recording, task);
        },
        [&editor, &state](const Result<play::Comparison>& comparison) {
            if (comparison)
                state.comparison = *comparison;
            else
                editor.notify(describe(comparison.error()), app::Notice::Kind::warning);
        });
}

void draw_comparison(const play::Comparison& comparison) {
    using Summary = play::FrameSummary;
    const auto row = [&](std::string_view name, const std::function<std::string(const Summary&)>& figure) {
        ImGui::TableNextColumn();
        text(name, colour::quiet);
        for (const Summary& summary : comparison.summaries) {
            ImGui::TableNextColumn();
            text(figure(summary));
        }
    };
    if (!ImGui::BeginTable("comparison", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) return;
    ImGui::TableNextColumn();
    for (const Strategy strategy : all_strategies) {
        ImGui::TableNextColumn();
        heading(name_of(strategy));
    }
    row("Tiles drawn", [](const Summary& it) { return formatted("{:.1f}", it.tiles_drawn); });
    row("Pixels reused", [](const Summary& it) { return percent_text(it.reused_share); });
    row("Tiles, mean", [](const Summary& it) { return duration_text(it.tiles.mean_us); });
    row("Tiles, 99th", [](const Summary& it) { return duration_text(it.tiles.p99_us); });
    row("Frame, mean", [](const Summary& it) { return duration_text(it.frame.mean_us); });
    row("Frame, 99th", [](const Summary& it) { return duration_text(it.frame.p99_us); });
    ImGui::EndTable();
    const std::string frames = count_of(comparison.summaries.front().frames, "frame");
    if (comparison.same_pixels)
        wrapped(with_icon(icon::check, "The same pixels in all of " + frames), colour::good);
    else
        wrapped(with_icon(icon::triangle_exclamation, "The pixels differ in some of " + frames), colour::bad);
}

} // namespace

void draw_renderer_overlay(Editor& editor, Document& document) {
    PlaySession& session = session_of(document);
    PlayDisplay& display = display_of(document);
    auto& state = document.attachments.get<OverlayState>();
    draw_choices(display, state);
    if (state.show_buffer) {
        const TileRenderer& renderer = display.screen.renderer();
        state.buffers.resize(renderer.buffer_count());
        for (std::size_t index = 0; index < state.buffers.size(); ++index)
            draw_buffer(renderer.buffer(index), state.buffers[index], display.version);
    }
    if (display.frames.empty()) {
        wrapped("Play to measure the frames.", colour::quiet);
    } else {
        draw_actors(display);
        draw_plot(display.frames);
    }

    {
        const Disabled scope(state.comparing.running() || session.playback->run().length() == 0);
        if (button("Compare all three", icon::scale_balanced)) {
            session.playback->pause(); // The game would take time from the measurement.
            start_comparison(editor, session, state);
        }
        tooltip("Draw this run again with each strategy");
    }
    if (!state.comparison) return;
    draw_comparison(*state.comparison);
    if (std::exchange(state.is_new, false)) ImGui::SetScrollHereY(1);
}

} // namespace gulch::ui

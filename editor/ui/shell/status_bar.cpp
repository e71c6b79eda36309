#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

namespace gulch::ui {
namespace {

struct Status {
    std::string_view glyph;
    Colour tint;
    std::string words;
};

std::string duration_text(std::chrono::duration<double> time) {
    const double milliseconds = time.count() * 1000;
    if (milliseconds >= 1000) return formatted("{:.1f} s", time.count());
    return formatted("{:.{}f} ms", milliseconds, milliseconds < 10 ? 1 : 0);
}

std::optional<Status> verdict_status(const Document& document) {
    const Result<Report>* report = document.report();
    if (!report && !document.check.running()) return std::nullopt;
    if (!report)
        return Status{icon::spinner, colour::quiet, formatted("Checking... {:.0f}%", document.check.progress() * 100)};
    if (!*report)
        return Status{icon::triangle_exclamation, colour::caution, "Cannot be checked: " + report->error().cause};
    const std::string words =
        formatted("{}  ·  checked in {}", headline(**report), duration_text(document.check.duration()));
    switch ((*report)->verdict()) {
    case Verdict::safe: return Status{icon::circle_check, colour::good, words};
    case Verdict::unsafe: return Status{icon::circle_xmark, colour::bad, words};
    case Verdict::undecided: break;
    }
    return Status{icon::circle_question, colour::caution, words};
}

void draw_jobs(Workbench& workbench) {
    // Most work ends before a progress bar would help.
    constexpr std::chrono::milliseconds quiet_time(150);
    for (app::Jobs::Status& job : workbench.editor.jobs.labelled()) {
        workbench.request_frame(0.1);
        if (std::chrono::steady_clock::now() - job.started < quiet_time) continue;
        text(job.label);
        ImGui::SameLine();
        const float moving = -static_cast<float>(ImGui::GetTime());
        ImGui::ProgressBar(job.progress > 0 ? job.progress : moving, {px(90), 0}, "");
        ImGui::SameLine();
        if (icon_button(icon::xmark, "Stop " + job.label)) job.stop.request_stop();
        ImGui::SameLine();
    }
}

std::string position_text(const Workbench& workbench, const Document& document) {
    std::string zoom = formatted("{:.4g}%", std::round(document.view.zoom * 1000) / 10);
    if (!workbench.pointer) return zoom;
    return formatted("cell {}, {}  ·  {}", workbench.pointer->cell.x, workbench.pointer->cell.y, zoom);
}

} // namespace

void draw_status_bar(Workbench& workbench) {
    ImGui::SetCursorPos(px(8, 0));
    ImGui::AlignTextToFramePadding();
    draw_jobs(workbench);
    const Document* document = workbench.editor.current();
    if (!document) return ImGui::Dummy({});

    const std::string position = position_text(workbench, *document);
    const float position_width = text_size(position).x + px(10);
    const auto room = [&] { return ImGui::GetContentRegionAvail().x - std::max(px(170), position_width); };
    if (const std::optional<Status> status = verdict_status(*document)) {
        text(status->glyph, status->tint);
        ImGui::SameLine();
        clipped(status->words, status->tint, std::max(1.0F, room()));
        if (ImGui::IsItemClicked()) workbench.show_panel("Problems");
        ImGui::SameLine(0, px(24));
    }
    if (document->check.running()) workbench.request_frame(0.1);
    if (room() > px(40)) {
        clipped(workbench.hint, colour::quiet, room());
        ImGui::SameLine();
    }
    align_right(position_width);
    text(position, colour::quiet);
}

} // namespace gulch::ui

#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/base/win32.hpp"
#include "editor/app/recovery.hpp"
#include "editor/app/saving.hpp"
#include "editor/app/session.hpp"
#include "editor/desktop/window.hpp"
#include "editor/ui/workbench.hpp"

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <shellapi.h>
#endif

namespace gulch::desktop {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr const char* usage =
    "Usage: gulch-editor [FILE...] [--screenshot OUT.png]\n\n"
    "Opens a folder, a project, maps, tilesets, carts or images in the editor. With none, it opens those of last "
    "time.\n"
    "--screenshot waits until they are loaded, checked and drawn, saves a picture of the window, and exits.\n";

struct Options {
    std::vector<Path> files;
    Path screenshot;
    bool help = false;
};

Result<Options> parse(std::span<Path::value_type*> words) {
    Options options;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string word = to_utf8(words[index]);
        if (word == "--help" || word == "-h")
            options.help = true;
        else if (word == "--screenshot" && index + 1 < words.size())
            options.screenshot = words[++index];
        else if (word.starts_with('-'))
            return fail(formatted("{} is not an option, or lacks its value.\n{}", word, usage));
        else
            options.files.emplace_back(words[index]);
    }
    return options;
}

// The editor in its window.
class Desktop {
public:
    Desktop(Window& window, const app::Folders& folders)
        : window_(window), editor_(folders, Window::wake), workbench_(editor_) {}

    // Files are read while the window opens.
    Result<> start(const Options& options) {
        if (options.files.empty() && options.screenshot.empty())
            restore_session(editor_);
        else
            open_files(editor_, options.files);
        const auto side = [&](std::string_view name, double usual) {
            return static_cast<int>(std::clamp(editor_.settings.number(name, usual), 500.0, 16'000.0));
        };
        return window_.open({side("window width", 1440), side("window height", 900)});
    }

    Result<> take_screenshot(const Options& options) {
        // Panels take a few frames to find their sizes.
        for (int calm_frames = 0; calm_frames < settling_frames;) {
            window_.wait(editor_.jobs.idle() ? 0 : 0.05);
            lay_out();
            calm_frames = editor_.jobs.idle() && workbench_.pages_finished ? calm_frames + 1 : 0;
        }
        if (editor_.documents().size() < options.files.size() && !editor_.questions.empty())
            return fail(editor_.questions.front().text);
        window_.paint();
        const Image picture = window_.read_pixels();
        editor_.settings.forget_changes();
        return write_file(options.screenshot, encode_png(picture.view()));
    }

    void run() {
        offer_unsaved_work(editor_);
        prepare_first_frame();
        window_.paint();
        window_.present();
        while (!ready_to_close(editor_)) {
            wait_for_work();
            open_files(editor_, window_.take_dropped_files());
            if (window_.take_close_request()) quit(editor_);
            lay_out();
            window_.paint();
            window_.present();
        }
        remember_session(editor_);
        editor_.settings.set_number("window width", window_.size().width);
        editor_.settings.set_number("window height", window_.size().height);
        forget_unsaved_work(editor_);
    }

private:
    static constexpr int settling_frames = 4;

    // Painting takes far longer than laying out, so the frames that would only flash by are not painted.
    void prepare_first_frame() {
        const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(100);
        const auto time_left = [&] { return Seconds(deadline - Clock::now()).count(); };
        for (editor_.update(); !editor_.current() && !editor_.jobs.idle() && time_left() > 0; editor_.update())
            window_.wait(time_left());
        lay_out();
        do
            lay_out();
        while (!workbench_.pages_finished && time_left() > 0);
        frames_owed_ = settling_frames;
    }

    void lay_out() {
        const app::Document* document = editor_.current();
        const app::OpenProject* project = current_project(editor_);
        std::string title;
        if (document) title += formatted("{}{} - ", document->title(), document->dirty() ? "*" : "");
        if (project) title += formatted("{}{} - ", to_utf8(project->file().stem()), project->dirty() ? "*" : "");
        window_.set_title(title + "Gulch");
        window_.user_scale = static_cast<float>(std::clamp(editor_.settings.number(ui::scale_setting, 1), 0.75, 3.0));
        last_frame_ = Clock::now();
        window_.lay_out([this] { workbench_.frame(); });
        frames_owed_ = std::max(0, frames_owed_ - 1);
    }

    // When the next frame is due if nothing happens, in seconds after the last one.
    double frame_due() const {
        // Not every driver waits for the screen.
        constexpr double shortest = 1.0 / 120;
        // Tooltips come some time after the mouse stops, and a text field's cursor blinks.
        const bool lingering =
            Clock::now() - last_input_ < std::chrono::milliseconds(900) || ImGui::GetIO().WantTextInput;
        double due = frames_owed_ > 0 || ImGui::IsAnyMouseDown() ? 0 : workbench_.next_frame_in;
        if (lingering) due = std::min(due, 0.1);
        return std::max(due, shortest);
    }

    void wait_for_work() {
        const double due = frame_due();
        while (true) {
            const double to_frame = due - Seconds(Clock::now() - last_frame_).count();
            const double to_chores = 1 - Seconds(Clock::now() - last_chores_).count();
            bool changed = window_.wait(std::min(to_frame, to_chores));
            if (changed) last_input_ = Clock::now();
            if (to_chores <= 0) {
                last_chores_ = Clock::now();
                changed |= editor_.do_chores();
            }
            changed |= editor_.update();
            if (changed) frames_owed_ = settling_frames;
            if (changed || to_frame <= 0) return;
        }
    }

    Window& window_;
    app::Editor editor_;
    ui::Workbench workbench_;
    int frames_owed_ = settling_frames;
    Clock::time_point last_frame_;
    Clock::time_point last_input_;
    Clock::time_point last_chores_ = Clock::now();
};

Result<> run(std::span<Path::value_type*> words) {
    GULCH_LET(options, parse(words));
    if (options.help) {
        std::fputs(usage, stdout);
        return {};
    }
    const app::Folders folders = app::Folders::of_this_user();
    GULCH_LET(window, Window::connect(!options.screenshot.empty()));
    GULCH_TRY(ui::load_fonts(folders.resources / "fonts"));
    Desktop desktop(*window, folders);
    GULCH_TRY(desktop.start(options));
    if (!options.screenshot.empty()) return desktop.take_screenshot(options);
    desktop.run();
    return {};
}

} // namespace
} // namespace gulch::desktop

#ifdef _WIN32
int main(int argc, char**) {
    wchar_t** argv =
        CommandLineToArgvW(GetCommandLineW(), &argc); // The narrow ones lose letters outside the code page.
#else
int main(int argc, char** argv) {
#endif
    const gulch::Result<> result = gulch::desktop::run(std::span(argv, argc).subspan(1));
    if (result) return 0;
    std::fprintf(stderr, "gulch-editor: %s\n", gulch::describe(result.error()).c_str());
    return 2;
}

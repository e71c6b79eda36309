#pragma once

#include "editor/app/actions.hpp"
#include "editor/app/document.hpp"
#include "editor/app/jobs.hpp"
#include "editor/app/settings.hpp"
#include "editor/app/tool.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <type_traits>

namespace gulch::app {

struct Folders {
    Path config;
    Path state;
    Path resources; // Holds fonts/ and samples/.

    static Folders of_this_user();
};

Path settings_file(const Folders& folders);

// The last answer is the safe one, and what Escape gives.
struct Question {
    struct Answer {
        std::string label;
        std::function<void()> then; // Optional.
    };
    std::string title;
    std::string text;
    std::vector<Answer> answers;
};

// A message that fades by itself.
struct Notice {
    enum class Kind { info, warning, error };
    std::string text;
    Kind kind = Kind::info;
    std::chrono::steady_clock::time_point shown = std::chrono::steady_clock::now();
};

struct FileRequest {
    enum class Purpose { open, open_many, save, folder };
    Purpose purpose = Purpose::open;
    std::string title;
    std::vector<std::string> extensions; // With their dots. Empty for all. Saving adds the first to a bare name.
    Path start;                          // A folder, or a file to suggest. Empty for the last folder used.
    bool ask_to_replace = true;
    std::function<void(const std::vector<Path>&)> chosen; // Never with none.
};

// Opens a kind of file that is not a Tiled map.
struct Opener {
    std::vector<std::string> extensions; // The longest that matches wins.
    std::function<void(const Path&)> open;
};

// The editor without its window: documents, actions, tools and background work.
class Editor {
public:
    // `wake` is called from other threads when update() has something to do.
    explicit Editor(Folders user_folders, std::function<void()> wake = [] {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    // Delivers results and starts the checks that are due. True if anything changed.
    bool update();

    const std::vector<std::shared_ptr<Document>>& documents() const { return documents_; }
    Document* current() const { return current_; }
    Document& add_document(std::shared_ptr<Document> document);
    // A new map with no file yet, to be called `name`.
    Document& add_untitled(Map map, std::string name);
    void make_current(Document& document);
    // Leaves the maps open, behind the welcome page.
    void show_no_document();
    // Puts the tabs of these files last, in this order.
    void order_documents(const std::vector<Path>& files);
    // With no question: see close_document.
    void remove_document(Document& document);

    // Runs `change(Map&)` on a copy and makes that one undo step. If `change` returns a Result and it holds an error,
    // the error is shown and nothing changes.
    template <class Change>
    bool edit(Document& document, std::string label, Change&& change) {
        std::optional<Map> map = changed_copy(document.map(), change);
        if (!map) return false;
        document.apply(std::move(label), *std::move(map));
        return true;
    }
    // The same for each moment of a drag or of typing. All becomes one step when the mouse and the widget let go.
    template <class Change>
    bool stage(Document& document, std::string label, Change&& change) {
        std::optional<Map> map = changed_copy(document.map(), change);
        if (!map) return false;
        document.stage(std::move(label), *std::move(map));
        return true;
    }

    void add_action(Action action);
    const std::deque<Action>& actions() const { return actions_; }
    const Action& action(std::string_view id) const;
    // False if it is not enabled.
    bool run(std::string_view id);

    // Adds its action too.
    void add_tool(ToolEntry entry);
    const std::vector<ToolEntry>& tools() const { return tools_; }
    // The tool last chosen that fits the current layer. Null if none does.
    const ToolEntry* current_tool() const;
    void choose_tool(std::string_view id);
    // Keeps what the current tool has staged, and makes it forget its gesture.
    void end_gesture();
    // True once after end_gesture: the canvas then ignores the rest of the press.
    bool take_gesture_ended() { return std::exchange(gesture_ended_, false); }

    void notify(std::string text, Notice::Kind kind = Notice::Kind::info);
    void notify(const Warnings& warnings);
    // For failures that must not be missed: it stays until it is answered.
    void alert(std::string title, const Error& error);
    void ask(Question question) { questions.push_back(std::move(question)); }
    void choose_file(FileRequest request) { file_requests.push_back(std::move(request)); }

    const Folders folders;
    Settings settings;
    Jobs jobs;
    std::deque<Question> questions;
    std::deque<FileRequest> file_requests;
    std::deque<Notice> notices;
    std::vector<Opener> openers;
    std::vector<std::function<void(Document&)>> after_save;
    // Called about once a second, also while the editor sleeps. Each returns true if it changed what is shown.
    std::vector<std::function<bool()>> chores;
    Attachments attachments;
    bool done = false; // The window should close.

    // Runs the chores and stores changed settings. True if anything that is shown changed.
    bool do_chores();

private:
    template <class Change>
    std::optional<Map> changed_copy(Map map, Change& change) {
        if constexpr (std::is_void_v<decltype(change(map))>) {
            change(map);
        } else if (const auto result = change(map); !result) {
            notify(describe(result.error()), Notice::Kind::error);
            return std::nullopt;
        }
        return is_acceptable(map) ? std::optional(std::move(map)) : std::nullopt;
    }
    bool is_acceptable(const Map& map);
    void store_settings();

    std::vector<std::shared_ptr<Document>> documents_;
    Document* current_ = nullptr;
    std::deque<Action> actions_;
    std::vector<ToolEntry> tools_;
    std::vector<std::string> chosen_tools_; // The latest first.
    bool gesture_ended_ = false;
    bool settings_failed_ = false;
};

} // namespace gulch::app

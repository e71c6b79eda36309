#include "core/base/edit_distance.hpp"
#include "core/base/text.hpp"
#include "editor/cli/command.hpp"
#include "editor/cli/console.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace gulch::cli {
namespace {

Error unknown_command(std::string_view word) {
    const auto distance = [&](const Command& command) { return edit_distance(lowered(word), command.name); };
    const Command& nearest = *std::ranges::min_element(all_commands(), {}, distance);
    std::string hint = "Run \"gulch --help\" for the list.";
    if (distance(nearest) <= 2)
        hint = formatted("Did you mean \"gulch {}\"?", nearest.name);
    else if (word.contains('.'))
        hint = formatted("Did you mean \"gulch edit {}\"?", word);
    return {formatted("there is no command \"{}\". {}", word, hint), "gulch"};
}

void declare(CLI::App& app, const Command& command) {
    CLI::App* parser = app.add_subcommand(std::string(command.name), std::string(command.summary));
    for (const Parameter& parameter : command.parameters) {
        const std::string name(parameter.name), help(parameter.help);
        const bool positional = !name.starts_with('-');
        CLI::Option* option =
            positional || !parameter.value.empty() ? parser->add_option(name, help) : parser->add_flag(name, help);
        option->type_name(std::string(parameter.value))->required(parameter.required);
        if (parameter.repeats) option->take_all();
        if (parameter.repeats && positional) option->expected(1, -1)->allow_extra_args();
    }
    std::string footer = "Examples:";
    for (const std::string_view example : command.examples)
        footer += formatted("\n  {}", example);
    parser->footer(footer);
}

Arguments arguments_of(const CLI::App& parser, const Command& command) {
    Arguments arguments;
    for (const Parameter& parameter : command.parameters) {
        const CLI::Option* option = parser.get_option(std::string(parameter.name.substr(0, parameter.name.find(','))));
        if (option->count() > 0) arguments.given.emplace(parameter.name, option->results());
    }
    return arguments;
}

Result<ExitStatus> run(int argc, char** argv) {
    CLI::App app("Gulch edits Tiled maps, proves that players cannot get stuck in them, and exports them.\n"
                 "With no command it opens the editor.",
                 "gulch");
    app.set_version_flag("--version", "gulch " GULCH_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    app.footer("Run \"gulch COMMAND --help\" for its options and examples.\n"
               "Exit status: 0 done or safe, 1 unsafe, 2 bad usage or input, 3 undecided.");
    for (const Command& command : all_commands())
        declare(app, command);

    const std::string_view word = argc > 1 ? argv[1] : "edit";
    const auto command = std::ranges::find(all_commands(), word, &Command::name);
    if (command == all_commands().end() && !word.starts_with('-')) return std::unexpected(unknown_command(word));
    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::Success& shown) {
        app.exit(shown);
        return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
        const std::string scope = command == all_commands().end() ? "gulch" : formatted("gulch {}", word);
        return fail(formatted("{}. Run \"{} --help\" for examples.", error.what(), scope), "gulch");
    }
    if (command == all_commands().end()) return std::unexpected(unknown_command(word));
    return command->run(arguments_of(*app.get_subcommand(std::string(word)), *command));
}

} // namespace
} // namespace gulch::cli

int main(int argc, char** argv) {
    using namespace gulch;
    Result<cli::ExitStatus> status;
    try {
        status = cli::run(argc, argv);
    } catch (const std::bad_alloc&) {
        status = fail("there is not enough memory", "gulch");
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) status = fail("the output could not be written", "gulch");
    if (!status) cli::print_error(status.error());
    return std::to_underlying(status.value_or(cli::ExitStatus::bad_input));
}

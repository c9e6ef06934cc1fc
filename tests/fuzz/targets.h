#pragma once

#include <QMap>
#include <QString>

#include <string_view>

// Each target hands any bytes to a family of parsers. It ends the program if one of them breaks a promise.
namespace tw::fuzz {

using Target = void (*)(std::string_view input);

/// By the names of their folders in tests/data/fuzz.
[[nodiscard]] const QMap<QString, Target>& targets();

void insist(bool isTrue, const char* promise);

// In run_targets.cpp.
void events(std::string_view input);
void logs(std::string_view input);
void dicts(std::string_view input);
void lines(std::string_view input);
void runs(std::string_view input);

// In logger_targets.cpp.
void wandb(std::string_view input);
void swanlab(std::string_view input);
void mlflow(std::string_view input);
void csv(std::string_view input);
void jsonLines(std::string_view input);

// In database_target.cpp.
void databases(std::string_view input);

// In printed_target.cpp.
void printedLines(std::string_view input);

// In pane_target.cpp.
void panes(std::string_view input);

// In media_target.cpp.
void media(std::string_view input);

// In pickle_target.cpp.
void pickles(std::string_view input);

// In stacks_target.cpp.
void stacks(std::string_view input);

// In host_targets.cpp.
void arguments(std::string_view input);
void argumentAreas(std::string_view input);
void schedulers(std::string_view input);
void ssh(std::string_view input);

} // namespace tw::fuzz

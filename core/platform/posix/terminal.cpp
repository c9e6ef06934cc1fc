#include "platform/this_program.h"

#include <iostream>
#include <string>

namespace tw {

QStringList expandWildcards(const QStringList& words) { return words; }

void writeText(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

void showUnseenText() {}

QString readTypedLine() {
    std::string line;
    std::getline(std::cin, line);
    return QString::fromStdString(line);
}

} // namespace tw

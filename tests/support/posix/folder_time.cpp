#include "support/folder_time.h"

#include <filesystem>

namespace tw::test {

void setFolderTime(const QString& folder, const QDateTime& time) {
    const std::chrono::milliseconds fromNow(QDateTime::currentDateTime().msecsTo(time));
    std::filesystem::last_write_time(folder.toStdString(), std::filesystem::file_time_type::clock::now() + fromNow);
}

} // namespace tw::test

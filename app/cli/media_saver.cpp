#include "media_saver.h"

#include "base/paths.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace tw::cli {

QString MediaSaver::folderNameOf(const QString& tag) {
    constexpr qsizetype kLongestFolderName = 60; // Four bytes a character still fit a file name.
    static const QRegularExpression unsafe(uR"([^\p{L}\p{N}_.-]|^[.-]|\.$)"_s);
    // Windows takes these names for devices, with any suffix.
    static const QRegularExpression device(uR"(^(?=(aux|con|nul|prn|com\d|lpt\d)(\.|$)))"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    QString& name = m_folderNames[tag];
    if (name.isEmpty()) {
        const QString plain = tag.isEmpty() ? u"_"_s
                                            : QString::fromUtf8(tag.left(kLongestFolderName).toUtf8())
                                                  .replace(unsafe, u"_"_s)
                                                  .replace(device, u"_"_s);
        name = plain;
        for (int number = 2; m_takenNames.contains(name.toCaseFolded()); ++number)
            name = plain + u'-' + QString::number(number);
        m_takenNames += name.toCaseFolded();
    }
    return name;
}

QString MediaSaver::save(const QString& tag, qint64 step, const QString& extension, const QByteArray& bytes) {
    if (m_folder.isEmpty() || m_failure)
        return {};
    const QString folder = joinPath(m_folder, folderNameOf(tag));
    const QString stem = joinPath(folder, u"step-%1"_s.arg(step));
    QDir().mkpath(folder);
    for (int& number = m_lastNumbers[stem + extension];;) {
        ++number;
        QFile file(stem + (number > 1 ? u"-%1"_s.arg(number) : QString()) + u'.' + extension);
        if (const QFileInfo there(file); there.exists() || there.isSymLink()) {
            if (!there.isFile() || there.size() != bytes.size() || !file.open(QIODevice::ReadOnly) ||
                file.readAll() != bytes)
                continue;
        } else if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly) || file.write(bytes) != bytes.size() ||
                   !file.flush()) {
            m_failure = Problem{Problem::NotWritten, file.fileName(), file.errorString()};
            if (file.isOpen())
                file.remove();
            return {};
        }
        ++m_savedCount;
        return file.fileName();
    }
}

} // namespace tw::cli

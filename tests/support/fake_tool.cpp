// Stands in for a program that Trainwatch runs, on any system. See fake_tool.h.

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QThread>
#include <QVariantMap>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace {

void print(FILE* stream, const QVariant& text) {
    QFile file;
    if (file.open(stream, QIODevice::WriteOnly))
        file.write(text.toString().toUtf8());
}

} // namespace

int main(int argc, char** argv) {
#ifdef Q_OS_WIN // Or each line would end in a carriage return.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
#endif
    const QCoreApplication application(argc, argv);
    const QString call = QCoreApplication::arguments().mid(1).join('|');
    QFile answers(QCoreApplication::applicationFilePath() + ".answers");
    QFile calls(QCoreApplication::applicationFilePath() + ".calls");
    if (!answers.open(QIODevice::ReadOnly) || !calls.open(QIODevice::Append | QIODevice::Unbuffered))
        return 99;
    calls.write(QByteArray::number(QCoreApplication::applicationPid()) + ' ' + call.toUtf8() + '\n');
    const QVariantMap all = QJsonDocument::fromJson(answers.readAll()).object().toVariantMap();
    const QVariantMap answer = all.value(call, all.value("*")).toMap();
    print(stdout, answer["output"]);
    print(stderr, answer["errors"]);
    QThread::sleep(answer["seconds"].toInt());
    return answer["status"].toInt();
}
